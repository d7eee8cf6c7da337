//! The side panel, which the features fill: four tabs, and pages that open over them on demand.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui};

use super::focus::scroll_into_view;
use super::parts::{Part, draw_part};
use crate::game::core::{Action, AddCommands, Command, Group, Gui, Replaced, icon};
use crate::game::widgets::{BUTTON, Widgets, draw, paint_centred};

pub(super) fn plugin(app: &mut App) {
    let toggle =
        Command::new("panel", icon::SIDEBAR_SIMPLE, TogglePanel).key(Key::B).on_when(|world| {
            world.resource::<SidePanel>().is_open(world.resource::<Gui>().is_narrow())
        });
    app.init_resource::<SidePanel>()
        .add_commands(Group::Interface, 0, vec![toggle])
        .add_observer(|_: On<TogglePanel>, mut panel: ResMut<SidePanel>, gui: Res<Gui>| {
            panel.open = Some(!panel.is_open(gui.is_narrow()));
        })
        .add_observer(|show: On<ShowTab>, mut panel: ResMut<SidePanel>| {
            panel.open = Some(true);
            match panel.tabs.iter().position(|(_, tab)| *tab == show.0) {
                Some(index) => (panel.chosen, panel.page) = (index, None),
                None => panel.page = Some(show.0),
            }
        })
        .add_observer(hide_sheet)
        .add_observer(
            |replaced: On<Replaced>, mut panel: ResMut<SidePanel>, mut commands: Commands| {
                if replaced.is_opened {
                    panel.lift = 0.0;
                    commands.trigger(HideSheet);
                }
            },
        );
}

/// A tab or a page. Its feature declares it as a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tab {
    /// The id of its name, and of the command that shows it. A tab prefers the message `ID-short`.
    pub id: &'static str,
    pub icon: &'static str,
}

impl Tab {
    /// The command that shows it, with the key of this digit.
    pub fn command(self, digit: u8) -> Command {
        let command = Command::new(self.id, self.icon, ShowTab(self));
        Key::from_name(&digit.to_string()).into_iter().fold(command, Command::key)
    }
}

#[derive(Event, Clone, Copy)]
pub struct ShowTab(pub Tab);

#[derive(Event, Clone)]
struct TogglePanel;

/// Closes the panel on a phone, where it would hide what was just asked for.
#[derive(Event, Clone)]
pub struct HideSheet;

#[derive(Resource, Default)]
pub(super) struct SidePanel {
    /// Each with its number, in order.
    tabs: Vec<(u8, Tab)>,
    chosen: usize,
    page: Option<Tab>,
    /// Until the player says otherwise, the panel is open where there is room for it.
    open: Option<bool>,
    contents: Vec<(Tab, Part)>,
    /// Where it is, while it takes most of a phone's board.
    pub sheet: Option<egui::Rect>,
    /// How far the view has been moved up, to keep its middle above the sheet.
    pub lift: f32,
}

impl SidePanel {
    pub fn is_open(&self, narrow: bool) -> bool {
        self.open.unwrap_or(!narrow)
    }

    fn current(&self) -> Option<(Tab, Part)> {
        let shown = self.page.or(self.tabs.get(self.chosen).map(|(_, tab)| *tab))?;
        self.contents.iter().find(|(tab, _)| *tab == shown).copied()
    }
}

/// How a feature gets a place in the side panel. `contents` draws in a column that scrolls.
pub trait AddTab {
    /// `number` is its place from the left, from 1, and its key.
    fn add_tab<Marker>(
        &mut self,
        number: u8,
        tab: Tab,
        contents: impl IntoSystem<InMut<'static, Ui>, (), Marker> + 'static,
    ) -> &mut Self;

    /// It has no button, and opens with [`ShowTab`].
    fn add_page<Marker>(
        &mut self,
        page: Tab,
        contents: impl IntoSystem<InMut<'static, Ui>, (), Marker> + 'static,
    ) -> &mut Self;
}

impl AddTab for App {
    fn add_tab<Marker>(
        &mut self,
        number: u8,
        tab: Tab,
        contents: impl IntoSystem<InMut<'static, Ui>, (), Marker> + 'static,
    ) -> &mut Self {
        let tabs = &mut self.world_mut().resource_mut::<SidePanel>().into_inner().tabs;
        tabs.insert(tabs.partition_point(|(other, _)| *other < number), (number, tab));
        let command = tab.command(number);
        self.add_page(tab, contents).add_commands(Group::Interface, number, vec![command])
    }

    fn add_page<Marker>(
        &mut self,
        page: Tab,
        contents: impl IntoSystem<InMut<'static, Ui>, (), Marker> + 'static,
    ) -> &mut Self {
        let system = self.world_mut().register_system(contents);
        self.world_mut().resource_mut::<SidePanel>().contents.push((page, system));
        self
    }
}

fn hide_sheet(_: On<HideSheet>, mut panel: ResMut<SidePanel>, gui: Res<Gui>) {
    if gui.is_cramped() && panel.is_open(gui.is_narrow()) {
        panel.open = Some(false);
    }
}

pub(super) fn show(world: &mut World, ui: &mut Ui, size: egui::Vec2) {
    ui.set_min_size(size);
    ui.set_max_size(size);
    draw(world, ui, header);
    let Some((tab, contents)) = world.resource::<SidePanel>().current() else { return };
    // The scroll bar lies in the margin. If it took room, a grid that only just overflows would
    // shrink to fit, lose the bar, and grow again without end.
    ui.spacing_mut().scroll.floating_allocated_width = 0.0;
    egui::ScrollArea::vertical().id_salt(tab.id).auto_shrink(false).show(ui, |ui| {
        egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 2)).show(ui, |ui| {
            draw_part(world, ui, contents);
        });
        scroll_into_view(ui);
    });
}

fn header(InMut(ui): InMut<Ui>, mut widgets: Widgets, panel: Res<SidePanel>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        if let Some(page) = panel.page {
            let back = Action::change(|panel: &mut SidePanel| panel.page = None);
            widgets.icon_action(ui, icon::ARROW_LEFT, "panel-back", back);
            ui.add_space(6.0);
            let title = egui::RichText::new(widgets.text(page.id)).size(16.0);
            ui.add(egui::Label::new(title.color(widgets.theme.accent)).truncate());
            return;
        }
        let width = ui.available_width() / panel.tabs.len() as f32;
        for (index, &(_, tab)) in panel.tabs.iter().enumerate() {
            tab_button(ui, &mut widgets, tab, width, index == panel.chosen);
        }
    });
    ui.separator();
}

/// Its icon over its name, which fits the narrowest panel.
fn tab_button(ui: &mut Ui, widgets: &mut Widgets, tab: Tab, width: f32, is_chosen: bool) {
    let size = egui::vec2(width, BUTTON + 6.0);
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::click());
    let (theme, painter) = (&widgets.theme, ui.painter());
    if is_chosen || response.hovered() {
        painter.rect_filled(rect, 8, theme.raised);
    }
    let ink = if is_chosen { theme.accent } else { theme.text };
    let short = widgets.translations.find(&format!("{}-short", tab.id), &[]);
    let name = short.unwrap_or_else(|| widgets.text(tab.id));
    paint_centred(painter, rect.center_top() + egui::vec2(0.0, 13.0), tab.icon, 18.0, ink);
    paint_centred(painter, rect.center_bottom() - egui::vec2(0.0, 9.0), &name, 12.0, ink);
    widgets.bind(response, tab.id);
}
