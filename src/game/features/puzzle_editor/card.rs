//! The card above the board, which holds one step at a time, and the draft's marks on the board.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, Layout, RichText, Ui};
use vivarium_engine::Rect;

use super::draft::Draft;
use super::pages::{Facts, Page};
use super::session::{MakePuzzle, Session, Step};
use super::standing::Standing;
use crate::game::core::{
    Action, Gui, Interface, InterfaceSystems, Look, Summary, Theme, View, icon, in_challenge,
};
use crate::game::features::challenges::Marker;
use crate::game::widgets::{BUTTON, GAP, Widgets, card, scroller};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Interface,
        (
            mark_board.in_set(InterfaceSystems::Marks),
            show.after(InterfaceSystems::Panels).before(InterfaceSystems::Cards),
        )
            .run_if(resource_exists::<Session>.and_then(not(in_challenge))),
    );
}

const WIDEST: f32 = 560.0;
/// A narrower card names only the step on show.
const ROOM_FOR_NAMES: f32 = 500.0;
/// What stays free for the board in the lowest window.
const LEAST_ROOM: f32 = 30.0;
/// Points to a cell.
const COMFORTABLE: f64 = 22.0;

fn mark_board(draft: Res<Draft>, gui: Res<Gui>, view: Res<View>, theme: Res<Theme>) {
    if draft.is_begun {
        let marker = Marker::new(&gui, &view, &theme);
        marker.area(draft.puzzle.area);
        marker.goal(&draft.puzzle.goal, true);
    }
}

fn show(
    mut widgets: Widgets,
    mut draft: ResMut<Draft>,
    mut session: ResMut<Session>,
    mut view: ResMut<View>,
    facts: Facts,
    gui: Res<Gui>,
) {
    let (step, mut edited) = (session.step, draft.clone());
    let rect = card(&gui.context, "editor", Align2::CENTER_TOP, view.free.center_top(), |ui| {
        egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 4)).show(ui, |ui| {
            ui.set_width((view.free.width() - 30.0).clamp(100.0, WIDEST));
            steps(ui, &mut widgets, step);
            // The steps that point at the board leave it half of the room.
            let share = if matches!(step, Step::Words | Step::Solve) { 0.9 } else { 0.55 };
            let room = (view.free.height() * share - 2.0 * (BUTTON + GAP)).max(2.0 * BUTTON);
            scroller(room).id_salt(step.label()).auto_shrink([false, true]).show(ui, |ui| {
                Page { widgets: &mut widgets, draft: &mut edited, facts: &facts }.show(ui, step);
            });
            back_and_next(ui, &mut widgets, step, &facts.standing);
        });
    });
    draft.set_if_neq(edited);
    view.free.min.y = (rect.bottom() + GAP).min(view.free.bottom() - LEAST_ROOM);

    if session.is_new {
        session.is_new = false;
        if step != Step::Words {
            widgets.send(look_at_puzzle(&draft, &facts.summary, &view));
        }
    }
}

/// Brings the puzzle out from under the card, and close enough to point at its cells.
fn look_at_puzzle(draft: &Draft, summary: &Summary, view: &View) -> Look {
    let marks = [Some(draft.puzzle.area), draft.puzzle.goal.bounds()].into_iter().flatten();
    let parts = marks.filter(|_| draft.is_begun).chain(summary.statistics.bounds);
    let middle = view.uncovered().centre();
    let all = parts.reduce(Rect::union).unwrap_or(Rect::new(middle, middle));
    let close = view.fitted(all.grown(2), COMFORTABLE);
    if close.zoom() > 1.5 * view.zoom() {
        Look::At(Some(close.camera()))
    } else {
        Look::Reveal(all)
    }
}

fn steps(ui: &mut Ui, widgets: &mut Widgets, current: Step) {
    let names_all = ui.available_width() >= ROOM_FOR_NAMES;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            widgets.icon_action(ui, icon::X, "draft-close", MakePuzzle::Close);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                for (number, step) in (1..).zip(Step::ALL) {
                    let name = widgets.text(step.label());
                    let label = match names_all || step == current {
                        true => RichText::new(format!("{number}  {name}")),
                        false => RichText::new(format!("{number}")),
                    };
                    let ink =
                        if step == current { widgets.theme.accent } else { widgets.theme.text };
                    let button =
                        egui::Button::new(label.color(ink)).frame_when_inactive(step == current);
                    if ui.add(button).clicked() {
                        widgets.send(step);
                    }
                }
            });
        });
    });
}

fn back_and_next(ui: &mut Ui, widgets: &mut Widgets, step: Step, standing: &Standing) {
    let neighbour = |by| Step::ALL.get((step as usize).wrapping_add_signed(by)).copied();
    ui.horizontal(|ui| {
        if let Some(back) = neighbour(-1) {
            widgets.titled_action(ui, icon::ARROW_LEFT, "draft-back", back);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (icon, id, action) = match neighbour(1) {
                Some(next) => (icon::ARROW_RIGHT, "challenge-next", Action::from(next)),
                None if standing.proved.is_some() => {
                    (icon::PLAY, "draft-solve-again", MakePuzzle::Solve.into())
                }
                None => (icon::PLAY, "draft-solve-now", MakePuzzle::Solve.into()),
            };
            let label = widgets.titled(icon, id);
            let button = |ui: &mut Ui| match step == Step::Solve && standing.proved.is_some() {
                true => ui.button(label),
                false => widgets.primary(ui, label),
            };
            if ui.add_enabled(step != Step::Solve || standing.challenge.is_ok(), button).clicked() {
                widgets.send(action);
            }
        });
    });
}
