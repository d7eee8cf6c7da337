//! Labels, fields and plain buttons, in the look of the theme.

use std::ops::RangeInclusive;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align, Align2, Color32, FontId, Layout, Painter, Pos2, Response, RichText, Sense, Ui,
    WidgetInfo, WidgetType,
};

use crate::game::core::{Action, CommandRegistry, Gui, ObjectNames, Theme, Translations, View};

pub const BUTTON: f32 = 34.0;

/// Text, colours, commands, and the way to send actions.
#[derive(SystemParam)]
pub struct Widgets<'w> {
    pub translations: Res<'w, Translations>,
    pub theme: Res<'w, Theme>,
    pub names: Res<'w, ObjectNames>,
    pub commands: Res<'w, CommandRegistry>,
    actions: MessageWriter<'w, Action>,
}

impl Widgets<'_> {
    pub fn send(&mut self, action: impl Into<Action>) {
        self.actions.write(action.into());
    }

    /// The message `id`.
    pub fn text(&self, id: &str) -> String {
        self.translations.get(id)
    }

    /// The message `id`, which has a `$count`.
    pub fn counted(&self, id: &str, count: impl Into<u128>) -> String {
        self.translations.with(id, &[("count", &self.translations.number(count))])
    }

    /// An icon, and then the message `id`.
    pub fn titled(&self, icon: &str, id: &str) -> String {
        format!("{icon}  {}", self.text(id))
    }

    /// A button with an icon and the message `id`, which sends `action`.
    pub fn titled_action(&mut self, ui: &mut Ui, icon: &str, id: &str, action: impl Into<Action>) {
        if ui.button(self.titled(icon, id)).clicked() {
            self.send(action);
        }
    }

    /// A [`Widgets::icon_button`] that sends `action`.
    pub fn icon_action(&mut self, ui: &mut Ui, icon: &str, id: &str, action: impl Into<Action>) {
        if self.icon_button(ui, icon, id, false).clicked() {
            self.send(action);
        }
    }

    /// A [`Widgets::icon`] with the message `id` as its tooltip and its accessible label.
    pub fn icon_button(&self, ui: &mut Ui, icon: &str, id: &str, on: bool) -> Response {
        let response = self.icon(ui, icon, on);
        self.set_label(&response, || self.text(id));
        response.on_hover_text(self.text(id))
    }

    /// Gives a button that paints its own face a label, for assistive tools and tests.
    pub fn set_label(&self, button: &Response, label: impl Fn() -> String) {
        button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, button.enabled(), label()));
    }

    /// Gives any other control with no words of its own the message `id` as its name.
    pub fn named(&self, control: Response, id: &str) -> Response {
        control.ctx.accesskit_node_builder(control.id, |node| node.set_label(self.text(id)));
        control
    }

    /// A slider, and its number to type in, both named by the message `id`.
    pub fn slider(&self, ui: &mut Ui, value: &mut u32, range: RangeInclusive<u32>, id: &str) {
        ui.horizontal(|ui| {
            let is_long = *range.end() >= 1000;
            let slider = egui::Slider::new(value, range.clone()).logarithmic(is_long);
            self.named(ui.add(slider.show_value(false)), id);
            self.number(ui, value, range, id);
        });
    }

    /// A number to drag or type in, named by the message `id`.
    pub fn number(&self, ui: &mut Ui, value: &mut u32, range: RangeInclusive<u32>, id: &str) {
        let number = egui::DragValue::new(value)
            .range(range)
            .custom_formatter(|count, _| self.translations.number(count as u32))
            .custom_parser(|text| Some(self.translations.read_number(text).ok()? as f64));
        self.named(ui.add(number), id);
    }

    /// The message `id` on the left, and a [`Widgets::number`] on the right.
    pub fn number_row(&self, ui: &mut Ui, value: &mut u32, range: RangeInclusive<u32>, id: &str) {
        self.row(ui, id, |ui| self.number(ui, value, range, id));
    }

    /// The message `id` on the left, and controls from the right.
    pub fn row(&self, ui: &mut Ui, id: &str, controls: impl FnOnce(&mut Ui)) {
        ui.horizontal(|ui| {
            ui.weak(self.text(id));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), controls);
        });
    }

    /// A square button that shows an icon and does nothing by itself.
    pub fn icon(&self, ui: &mut Ui, icon: &str, on: bool) -> Response {
        let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(BUTTON), Sense::click());
        let (fill, ink) = match (on, response.hovered() || response.has_focus()) {
            (true, _) => (self.theme.accent, self.theme.on_accent),
            (false, true) => (ui.style().interact(&response).weak_bg_fill, self.theme.text),
            (false, false) => (Color32::TRANSPARENT, self.theme.text),
        };
        ui.painter().rect_filled(rect, 8, fill);
        paint_centred(ui.painter(), rect.center(), icon, 19.0, ink);
        response
    }

    /// The button that a panel or dialog is mainly for.
    pub fn primary(&self, ui: &mut Ui, label: impl Into<String>) -> Response {
        ui.add(
            egui::Button::new(RichText::new(label).color(self.theme.on_accent))
                .fill(self.theme.accent),
        )
    }

    /// A heading within a panel.
    pub fn section(&self, ui: &mut Ui, id: &str) {
        ui.add_space(8.0);
        ui.label(
            RichText::new(self.text(id).to_uppercase())
                .size(11.5)
                .extra_letter_spacing(0.8)
                .color(self.theme.accent),
        );
    }

    /// A line of explanation.
    pub fn note(&self, ui: &mut Ui, text: impl Into<String>) {
        ui.add(egui::Label::new(RichText::new(text).size(13.0).weak()).wrap());
    }

    /// A line that says what is wrong.
    pub fn problem(&self, ui: &mut Ui, text: String) {
        ui.label(RichText::new(text).size(13.0).color(self.theme.danger));
    }

    /// Paints a number of this `size` under the message `id`. A fixed `rect` keeps its neighbours
    /// from shifting as it changes.
    pub fn figure(&self, ui: &Ui, rect: egui::Rect, id: &str, value: &str, size: f32) {
        let (painter, theme, rect) =
            (ui.painter(), &self.theme, rect.shrink2(egui::vec2(6.0, 0.0)));
        let [small, large] = [11.0, size].map(FontId::proportional);
        painter.text(rect.left_top(), Align2::LEFT_TOP, self.text(id), small, theme.faint_text);
        painter.text(rect.left_bottom(), Align2::LEFT_BOTTOM, value, large, theme.text);
    }

    /// The message `id` on the left, and a value on the right.
    pub fn fact(&self, ui: &mut Ui, id: &str, value: impl Into<String>) {
        self.pair(ui, self.text(id), value);
    }

    /// Any text on the left, and a value on the right.
    pub fn pair(&self, ui: &mut Ui, label: String, value: impl Into<String>) {
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 18.0;
            ui.horizontal(|ui| {
                ui.weak(label);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add(egui::Label::new(value.into()).truncate())
                });
            });
        });
    }

    /// A row of buttons, labelled by Fluent ids, of which one is lit. Returns the one clicked.
    pub fn choice<T: PartialEq + Copy>(
        &self,
        ui: &mut Ui,
        current: T,
        options: &[(T, &str)],
    ) -> Option<T> {
        self.choice_of(ui, current, options.iter().map(|&(value, id)| (value, self.text(id))))
    }

    /// [`Widgets::choice`], with any labels.
    pub fn choice_of<T: PartialEq>(
        &self,
        ui: &mut Ui,
        current: T,
        options: impl IntoIterator<Item = (T, String)>,
    ) -> Option<T> {
        let mut picked = None;
        ui.horizontal_wrapped(|ui| {
            for (value, label) in options {
                if ui.add(egui::Button::new(label).selected(value == current)).clicked() {
                    picked = Some(value);
                }
            }
        });
        picked
    }

    /// One of a list of things to choose from: its name, a detail, and a line about it.
    pub fn option(
        &self,
        ui: &mut Ui,
        chosen: bool,
        name: &str,
        detail: &str,
        about: &str,
    ) -> Response {
        let row = ui.scope_builder(egui::UiBuilder::new().sense(Sense::click()), |ui| {
            let response = ui.response();
            let fill = if chosen || response.hovered() || response.has_focus() {
                self.theme.raised
            } else {
                Color32::TRANSPARENT
            };
            let edge = if chosen { self.theme.accent } else { Color32::TRANSPARENT };
            egui::Frame::new()
                .fill(fill)
                .stroke((1.5, edge))
                .corner_radius(8)
                .inner_margin(6)
                .show(ui, |ui| {
                    ui.spacing_mut().interact_size.y = 16.0;
                    ui.spacing_mut().item_spacing.y = 2.0;
                    egui::Sides::new().show(
                        ui,
                        |ui| ui.label(name),
                        |ui| ui.label(RichText::new(detail).small().weak()),
                    );
                    self.note(ui, about);
                });
        });
        self.set_label(&row.response, || format!("{name}. {about}"));
        row.response
    }

    /// A checkbox labelled with the message `id`.
    pub fn checkbox(&self, ui: &mut Ui, on: &mut bool, id: &str) -> Response {
        ui.scope(|ui| {
            // With a button's corners, it would pass for a radio button.
            let widgets = &mut ui.visuals_mut().widgets;
            for look in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
                look.corner_radius = 4.into();
                if *on {
                    (look.bg_fill, look.fg_stroke.color) =
                        (self.theme.accent, self.theme.on_accent);
                }
            }
            ui.checkbox(on, RichText::new(self.text(id)).color(self.theme.text))
        })
        .inner
    }

    /// A line over the board, above `subject` if there is room. Clicks go through it.
    pub fn caption(&self, gui: &Gui, view: &View, subject: egui::Rect, text: String) {
        let painter = gui.caption_painter();
        let widest = (view.free.width() - 20.0).clamp(100.0, 320.0);
        let galley = painter.layout(text, FontId::proportional(14.0), self.theme.text, widest);
        let size = galley.size() + egui::vec2(20.0, 12.0);
        let above = subject.top() - 6.0 - size.y;
        let top = if above >= view.free.top() { above } else { subject.bottom() + 6.0 };
        let corner = egui::pos2(subject.center().x - size.x / 2.0, top)
            .min(view.free.max - size)
            .max(view.free.min);
        let frame = egui::Rect::from_min_size(corner, size);
        let edge = (1.0, self.theme.faint_text.gamma_multiply(0.4));
        painter.rect(frame, 8, self.theme.panel, edge, egui::StrokeKind::Inside);
        painter.galley(corner + egui::vec2(10.0, 6.0), galley, self.theme.text);
    }
}

/// A list that drops down from a button as wide as `ui`, which shows what is `chosen`.
pub fn drop_down(
    ui: &mut Ui,
    name: String,
    chosen: String,
    list: impl FnOnce(&mut Ui),
) -> Response {
    let menu = egui::ComboBox::from_id_salt(&name).width(ui.available_width()).height(520.0);
    let button = menu.truncate().selected_text(chosen).show_ui(ui, list).response;
    ui.ctx().accesskit_node_builder(button.id, |node| node.set_label(name));
    button
}

/// Paints text or an icon with its middle `at` a point.
pub fn paint_centred(painter: &Painter, at: Pos2, text: &str, size: f32, colour: Color32) {
    painter.text(at, Align2::CENTER_CENTER, text, FontId::proportional(size), colour);
}
