//! The interface: cards that float over the board, and where they go.
//!
//! Each part is a system that takes the `Ui` to draw in. It reads state and sends actions.

mod dialogs;
mod edit_bar;
mod help;
pub mod kit;
mod marks;
mod notices;
mod palette;
mod preferences;
mod rules_tab;
mod scene_tab;
mod side_panel;
mod timeline;
mod tool_strip;
mod top_bar;
mod transport;

use bevy::prelude::*;
pub use bevy_egui::EguiPrimaryContextPass as Interface;
use bevy_egui::egui::{self, Align2, Pos2, Ui, pos2, vec2};

use super::camera::View;
pub use dialogs::Dialog;
pub use kit::Kit;
pub use notices::Hint;
pub use side_panel::{AddTab, SidePanel, Tab};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Gui>().add_systems(Interface, lay_out);
    app.add_plugins((
        side_panel::plugin,
        scene_tab::plugin,
        rules_tab::plugin,
        dialogs::plugin,
        notices::plugin,
        marks::plugin,
    ));
}

/// The gap between cards, and round them.
const GAP: f32 = 8.0;
const PANEL_WIDTH: f32 = 340.0;

/// egui, and this frame's input.
#[derive(Resource)]
pub struct Gui {
    pub context: egui::Context,
    /// Keys and pointers, in order, until `input` takes them.
    pub events: Vec<egui::Event>,
    /// Where the mouse is, if it is over the board and not a panel.
    pub hover: Option<Pos2>,
    had_focus: bool,
}

impl Default for Gui {
    fn default() -> Self {
        let mut gui =
            Self { context: default(), events: Vec::new(), hover: None, had_focus: false };
        gui.set_up();
        gui
    }
}

impl Gui {
    /// Switches to the window's own context.
    pub fn attach(&mut self, context: &egui::Context) {
        if self.context != *context {
            self.context = context.clone();
            self.set_up();
        }
    }

    fn set_up(&mut self) {
        self.context.set_fonts(super::theme::fonts());
        self.context.options_mut(|options| options.zoom_with_keyboard = false);
    }

    /// Whether a click at `point` is the board's: no panel is there, and no menu is open to close.
    pub fn is_board(&self, point: Pos2) -> bool {
        self.context.layer_id_at(point).is_none_or(|layer| layer.order == egui::Order::Background)
            && !self.is_modal()
    }

    /// Whether a text field, dialog or menu has the keyboard.
    pub fn wants_keys(&self) -> bool {
        self.context.text_edit_focused() || self.is_modal()
    }

    /// Whether the Tab key has picked out a widget.
    pub fn has_focus(&self) -> bool {
        self.had_focus
    }

    /// At phone width, the side panel is a sheet and the bars drop their extras.
    pub fn is_narrow(&self) -> bool {
        self.context.content_rect().width() < 760.0
    }

    /// Paints over the board and under the panels.
    pub fn board_painter(&self) -> egui::Painter {
        self.context.layer_painter(egui::LayerId::background())
    }

    /// Paints over whatever [`Gui::board_painter`] does, and still under the panels.
    pub fn caption_painter(&self) -> egui::Painter {
        self.context.layer_painter(egui::LayerId::new(egui::Order::Background, "captions".into()))
    }

    fn is_modal(&self) -> bool {
        egui::Popup::is_any_open(&self.context)
            || self.context.memory(|memory| memory.top_modal_layer().is_some())
    }
}

/// Shows a floating card, and returns the space that it took.
pub fn card(
    context: &egui::Context,
    id: &str,
    pivot: Align2,
    at: Pos2,
    contents: impl FnOnce(&mut Ui),
) -> egui::Rect {
    let area = egui::Area::new(egui::Id::new(id))
        .pivot(pivot)
        .fixed_pos(at)
        .fade_in(false)
        .constrain(false);
    area.show(context, |ui| {
        egui::Frame::window(ui.style()).inner_margin(kit::CARD_MARGIN).show(ui, contents)
    })
    .response
    .rect
}

/// Runs a part of the interface.
pub fn draw<Marker>(
    world: &mut World,
    ui: &mut Ui,
    part: impl IntoSystem<InMut<'static, Ui>, (), Marker> + 'static,
) {
    if let Err(error) = world.run_system_cached_with(part, ui) {
        error!("{error}");
    }
}

fn lay_out(world: &mut World) {
    let gui = world.resource::<Gui>();
    let (context, narrow) = (gui.context.clone(), gui.is_narrow());
    let window = context.content_rect();
    let mut free = window.shrink(GAP);
    let inner = |outer: f32| (outer - 2.0 * (kit::CARD_MARGIN + 1.0)).max(0.0);
    let panel_open = world.resource::<SidePanel>().is_open(narrow);

    if panel_open && !narrow {
        let size = vec2(inner(PANEL_WIDTH), inner(free.height()));
        let panel = card(&context, "side panel", Align2::RIGHT_TOP, free.right_top(), |ui| {
            side_panel::show(world, ui, size)
        });
        free.max.x = panel.left() - GAP;
    }
    let width = free.width();
    let menu = card(&context, "menu", Align2::LEFT_TOP, free.left_top(), |ui| {
        ui.set_width(inner(width));
        draw(world, ui, top_bar::show);
    });
    let transport =
        card(&context, "transport", Align2::CENTER_BOTTOM, free.center_bottom(), |ui| {
            ui.set_width(inner(width.min(960.0)));
            draw(world, ui, timeline::show);
            draw(world, ui, transport::show);
        });
    (free.min.y, free.max.y) = (menu.bottom() + GAP, transport.top() - GAP);

    if panel_open && narrow {
        let size = vec2(inner(width), inner(free.height() * 0.62));
        let sheet = card(&context, "sheet", Align2::LEFT_BOTTOM, free.left_bottom(), |ui| {
            side_panel::show(world, ui, size)
        });
        free.max.y = sheet.top() - GAP;
    }
    let strip = card(&context, "tools", Align2::LEFT_TOP, free.left_top(), |ui| {
        let scroller = egui::ScrollArea::vertical()
            .max_height(inner(free.height()))
            .min_scrolled_height(inner(free.height()));
        scroller.show(ui, |ui| draw(world, ui, tool_strip::show));
    });
    free.min.x = strip.right() + GAP;

    let view = &mut *world.resource_mut::<View>();
    let usable = free.width() > 50.0 && free.height() > 50.0;
    (view.window, view.free, view.pixels_per_point) =
        (window, if usable { free } else { window }, context.pixels_per_point());
    view.is_laid_out = context.cumulative_frame_nr() > 1;

    let top = pos2(free.center().x, free.top());
    world.run_system_cached_with(edit_bar::show, top).ok();
    world.run_system_cached(notices::show).ok();
    dialogs::show(world, &context);
    world.resource_mut::<Gui>().had_focus = context.memory(|memory| memory.focused().is_some());
}
