//! The card of the stop on show: its caption, the way on and back, and its editor.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, TextEdit, Ui};
use vivarium_engine::annotations::{MAX_TEXT, Stop};
use vivarium_viewer::{Touring, Visit};

use super::editing::{EditTour, Typing};
use crate::game::core::{Action, GameSystems, Gui, InLesson, Summary, View, icon};
use crate::game::shell::{AddPart, Slot};
use crate::game::widgets::{GAP, Widgets, announce, scroller};

pub(super) fn plugin(app: &mut App) {
    let is_shown = |world: &World| world.resource::<Touring>().stop.is_some();
    app.add_part(Slot::Notice("tour", is_shown), show).add_systems(
        Update,
        (|touring: Res<Touring>, mut view: ResMut<View>| {
            if touring.stop.is_none() && view.captioned != 0.0 {
                view.captioned = 0.0;
            }
        })
        .in_set(GameSystems::Overlay),
    );
}

const WIDTH: f32 = 520.0;

fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    (touring, summary, gui, lesson): (Res<Touring>, Res<Summary>, Res<Gui>, Res<InLesson>),
    (mut typing, mut view): (ResMut<Typing>, ResMut<View>),
) {
    let tour = &summary.details.markup.tour;
    let Some((index, stop)) = touring.stop.and_then(|index| Some((index, tour.get(index)?))) else {
        return;
    };
    ui.set_width(ui.available_width().min(WIDTH));
    ui.spacing_mut().item_spacing = egui::vec2(2.0, 4.0);
    announce(ui.ctx(), ui.id().with(0), || stop.caption.clone());
    let tallest = view.free.height() / 3.0;
    if touring.is_editing {
        let is_new = !ui.is_sizing_pass() && std::mem::take(&mut typing.is_new);
        edit(ui, &mut widgets, (index, stop), tour.len(), is_new);
    } else if !stop.caption.is_empty() {
        let size = if gui.is_narrow() { 14.0 } else { 16.0 };
        scroller(tallest).show(ui, |ui| {
            ui.add(egui::Label::new(RichText::new(&stop.caption).size(size)).wrap())
        });
    }
    ui.horizontal(|ui| {
        widgets.cancel_button(ui, Visit::End);
        let (pencil, is_on) = (icon::PENCIL_SIMPLE, touring.is_editing);
        if !lesson.0 && widgets.icon_button(ui, pencil, "edit-stop", is_on).clicked() {
            widgets.send(Action::change(|touring: &mut Touring| touring.is_editing ^= true));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if index + 1 < tour.len() {
                widgets.bind(widgets.primary(ui, widgets.text("tour-onward")), "tour-next");
            } else if widgets.is_on("learn-next") {
                let id = if ui.available_width() > 220.0 { "learn-next" } else { "tour-onward" };
                widgets.bind(widgets.primary(ui, widgets.text(id)), "learn-next");
            } else if widgets.primary(ui, widgets.text("tour-finish")).clicked() {
                widgets.send(Visit::End);
            }
            widgets.button(ui, "tour-back");
            if ui.available_width() > 48.0 {
                list(ui, &mut widgets, index, tour);
            }
        });
    });
    // The view is not moved about under someone who is choosing it.
    if !touring.is_editing {
        view.captioned = ui.min_rect().height() + 3.0 * GAP;
    }
}

/// "2 / 6", which opens the list of stops.
fn list(ui: &mut Ui, widgets: &mut Widgets, shown: usize, tour: &[Stop]) {
    let button = ui.add(egui::Button::new(format!("{} / {}", shown + 1, tour.len())).frame(false));
    egui::Popup::menu(&button.on_hover_text(widgets.text("tour-stops"))).show(|ui| {
        ui.set_max_width(280.0);
        let height = ui.spacing().interact_size.y;
        egui::ScrollArea::vertical().max_height(240.0).show_rows(
            ui,
            height,
            tour.len(),
            |ui, rows| {
                for index in rows {
                    let caption = tour[index].caption.lines().next().unwrap_or_default();
                    let row = egui::Button::new(format!("{}   {caption}", index + 1));
                    if ui.add(row.truncate().selected(index == shown)).clicked() {
                        widgets.send(Visit::Stop(index));
                    }
                }
            },
        );
    });
}

fn edit(
    ui: &mut Ui,
    widgets: &mut Widgets,
    (index, stop): (usize, &Stop),
    count: usize,
    is_new: bool,
) {
    let mut caption = stop.caption.clone();
    let editor = (TextEdit::multiline(&mut caption).desired_rows(2).char_limit(MAX_TEXT))
        .hint_text(widgets.text("stop-caption"));
    let (field, _) = widgets.short_text(ui, editor);
    if is_new {
        field.request_focus();
    }
    if field.changed() {
        widgets.send(EditTour::Caption(caption));
    }
    ui.horizontal_wrapped(|ui| {
        let actions = [
            (icon::CROSSHAIR, "stop-move-here", Some(EditTour::MoveHere)),
            (icon::ARROW_LEFT, "stop-earlier", index.checked_sub(1).map(EditTour::SwapWith)),
            (
                icon::ARROW_RIGHT,
                "stop-later",
                (index + 1 < count).then_some(EditTour::SwapWith(index + 1)),
            ),
            (icon::TRASH, "stop-remove", Some(EditTour::Remove)),
        ];
        for (icon, id, action) in actions {
            let button = |ui: &mut Ui| widgets.icon_button(ui, icon, id, false);
            if ui.add_enabled(action.is_some(), button).clicked()
                && let Some(action) = action
            {
                widgets.send(action);
            }
        }
        let mut plays = stop.plays;
        if widgets.checkbox(ui, &mut plays, "stop-plays").changed() {
            widgets.send(EditTour::Plays(plays));
        }
    });
    ui.horizontal_wrapped(|ui| {
        widgets.labelled(ui, "add-stop");
        if let Some(generation) = stop.generation.map(|it| widgets.translations.short_number(it)) {
            ui.add_space(GAP);
            let note = widgets.translations.with("stop-at", &[("generation", &generation)]);
            ui.add(egui::Label::new(RichText::new(note).size(13.0).weak()).extend());
        }
    });
}
