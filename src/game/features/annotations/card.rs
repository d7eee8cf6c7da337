//! The bar of the annotation tools, and the card of the annotation that is being edited.

use bevy::prelude::*;
use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{self, Align2, TextEdit, Ui};
use vivarium_engine::annotations::{Annotation, Colour, MAX_TEXT};

use super::chosen::{ARROW, Amend, BOX, Chosen, Finish, LABEL, is_annotating};
use super::painting::{Painted, colour_of};
use super::riding::Ride;
use crate::game::core::{Gui, Interface, InterfaceSystems, Summary, Tools, View, icon};
use crate::game::widgets::{BUTTON, GAP, Widgets, card, edit_bar};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Interface, (bar, show).in_set(InterfaceSystems::Cards));
}

const WIDTH: f32 = 280.0;
/// About what the card and the bar take.
const HEIGHT: f32 = 190.0;
const BAR_HEIGHT: f32 = 84.0;
const COLOURS: [Colour; 4] = [[255, 107, 107], [255, 169, 77], [105, 219, 124], [116, 192, 252]];

fn bar(mut widgets: Widgets, tools: Res<Tools>, gui: Res<Gui>, view: Res<View>) {
    if !is_annotating(&tools) {
        return;
    }
    edit_bar(&gui, &view, "annotation bar", 8, None, |ui| {
        ui.horizontal(|ui| {
            [LABEL.id, ARROW.id, BOX.id].into_iter().for_each(|id| widgets.button(ui, id));
            ui.separator();
            widgets.button(ui, "add-stop");
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if widgets.primary(ui, widgets.text("annotating-done")).clicked() {
                    widgets.send(Finish);
                }
            });
        });
        let tip = widgets.text(&format!("{}-tip", tools.active().id));
        ui.vertical_centered(|ui| widgets.note(ui, tip));
    });
}

fn show(
    mut widgets: Widgets,
    mut chosen: ResMut<Chosen>,
    (summary, painted): (Res<Summary>, Res<Painted>),
    (gui, view): (Res<Gui>, Res<View>),
    mut place: Local<Option<(Option<usize>, egui::Rect)>>,
) {
    let annotations = &summary.details.markup.annotations;
    let Some(annotation) = chosen.of(annotations).filter(|_| chosen.drag.is_none()) else {
        return *place = None;
    };
    // The card stays where it opened, though the annotation may grow or ride away.
    place.take_if(|(index, _)| *index != chosen.index);
    let figure = painted.0.iter().find(|(index, _)| Some(*index) == chosen.index);
    let bounds = figure.map_or(view.free, |(_, figure)| figure.bounds());
    let subject = place.get_or_insert((chosen.index, bounds)).1;
    let room = view.free.with_min_y(view.free.top() + BAR_HEIGHT);
    let width = WIDTH.min(room.width() - 2.0 * GAP);
    // It takes the corner that is furthest from the annotation, and so from what that names.
    let corners = [Align2::LEFT_TOP, Align2::RIGHT_TOP, Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM];
    let clearance = |corner: &Align2| {
        let card = corner.align_size_within_rect(egui::vec2(width, HEIGHT), room);
        // The bottom is for the tour's card and for messages, if the top will do.
        let bonus = if corner.y() == egui::Align::Min { 2.0 } else { 1.0 };
        (bonus * card.distance_to_pos(subject.center())) as u32
    };
    let pivot = corners.into_iter().max_by_key(clearance).unwrap_or(Align2::LEFT_TOP);
    card(&gui.context, "annotation card", pivot, pivot.pos_in_rect(&room), |ui| {
        ui.set_width(width);
        if let Some(text) = annotation.text() {
            // A card's first frame only measures it.
            let is_new = !ui.is_sizing_pass() && std::mem::take(&mut chosen.is_new);
            text_field(ui, &mut widgets, text, is_new);
        }
        span(ui, &mut widgets, annotation, summary.generation());
        looks(ui, &mut widgets, annotation);
    });
}

fn text_field(ui: &mut Ui, widgets: &mut Widgets, text: &str, is_new: bool) {
    let (mut text, id) = (text.to_owned(), egui::Id::new("label text"));
    if is_new {
        let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
        state.cursor.set_char_range(Some(all));
        state.store(ui.ctx(), id);
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let editor = TextEdit::multiline(&mut text).id(id).desired_rows(1).char_limit(MAX_TEXT);
    let (response, is_ended) = widgets.short_text(ui, editor);
    if response.changed() {
        widgets.send(Amend::Text(text));
    }
    if is_ended {
        widgets.send(Amend::LetGo);
    }
}

/// When it shows, and whether it rides.
fn span(ui: &mut Ui, widgets: &mut Widgets, annotation: &Annotation, now: u128) {
    let (first, last) = annotation.span.unwrap_or((0, u128::MAX));
    let [from, to] = [first, last].map(|generation| widgets.translations.short_number(generation));
    let id = match (first, last) {
        (0, u128::MAX) => "span-always",
        (_, u128::MAX) => "span-from",
        _ => "span-between",
    };
    widgets.note(ui, widgets.translations.with(id, &[("first", &from), ("last", &to)]));
    let change = |widgets: &mut Widgets, span, velocity| {
        let mut changed = annotation.clone();
        changed.set_motion(span, velocity, now);
        widgets.send(Amend::Replace(changed.into()));
    };
    let choices = [
        (None, "show-always"),
        (Some((now, if last < now { u128::MAX } else { last })), "show-from-now"),
        (Some((if first > now { 0 } else { first }, now)), "show-until-now"),
    ];
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        for (span, id) in choices {
            if ui.button(widgets.text(id)).clicked() {
                change(widgets, span, annotation.velocity);
            }
        }
    });
    let mut rides = annotation.velocity != (0.0, 0.0);
    match (widgets.checkbox(ui, &mut rides, "ride").changed(), rides) {
        (true, true) => widgets.send(Ride),
        (true, false) => change(widgets, annotation.span, (0.0, 0.0)),
        _ => {}
    }
}

/// Its colour, and the way to remove it.
fn looks(ui: &mut Ui, widgets: &mut Widgets, annotation: &Annotation) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for colour in [None].into_iter().chain(COLOURS.map(Some)) {
            let (rect, response) = ui.allocate_exact_size([BUTTON; 2].into(), egui::Sense::click());
            let fill = colour_of(&Annotation { colour, ..annotation.clone() }, &widgets.theme);
            ui.painter().circle_filled(rect.center(), 9.0, fill);
            if colour == annotation.colour || response.has_focus() {
                ui.painter().circle_stroke(rect.center(), 13.0, (1.5, widgets.theme.text));
            }
            widgets.set_label(&response, || widgets.text("annotation-colour"));
            if response.on_hover_text(widgets.text("annotation-colour")).clicked() {
                widgets.send(Amend::Replace(Annotation { colour, ..annotation.clone() }.into()));
            }
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            widgets.icon_action(ui, icon::TRASH, "annotation-remove", Amend::Remove);
        });
    });
}
