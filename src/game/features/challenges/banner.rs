//! The card above the puzzle: the task or the result, and what to do next. It takes its room from
//! the free part of the view, so other cards stand clear of it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, Layout, RichText, Sense, Ui, vec2};
use vivarium_library::challenge::{Goal, Level, Verdict};

use super::attempt::{Attempt, Move, Origin, text};
use super::goal::describe;
use super::model;
use super::records::{amount, records, stars};
use super::scores::BestScores;
use super::table;
use crate::game::core::{
    Action, ChangeBoard, Gui, Interface, InterfaceSystems, Summary, Transport, View, Workspace,
    icon, in_challenge,
};
use crate::game::features::parts::{PartsCard, side_column};
use crate::game::widgets::{BUTTON, GAP, Widgets, announce, card, scroller};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Interface,
        show.after(PartsCard).before(InterfaceSystems::Cards).run_if(in_challenge),
    );
}

const WIDEST: f32 = 560.0;
/// What stays free for the puzzle in the lowest window.
const LEAST_ROOM: f32 = 30.0;
/// The height that a task or a hint may take in any window before it scrolls.
const LEAST_TEXT: f32 = 60.0;
/// With less width left, a second button shows only its icon, so that the way out still fits.
const ROOM_FOR_WORDS: f32 = 170.0;
/// In a side column, the height of the buttons and of the tray under them.
const UNDER_COLUMN: f32 = 148.0;
const ROOM_FOR_BUTTONS: f32 = 330.0;
/// More cells than this are counted, and not drawn one by one.
const MOST_PIPS: u32 = 12;

fn show(
    mut widgets: Widgets,
    mut task_height: Local<f32>,
    attempt: Res<Attempt>,
    scores: Res<BestScores>,
    (summary, workspace): (Res<Summary>, Res<Workspace>),
    mut view: ResMut<View>,
    gui: Res<Gui>,
) {
    // On a phone, the panel leaves room for the puzzle or for this.
    if gui.is_narrow() && widgets.is_on("panel") {
        return;
    }
    let running = summary.generation() > 0 || attempt.replay.is_some();
    let column = side_column(&gui, &view, &workspace);
    let pivot = if column.is_some() { Align2::RIGHT_TOP } else { Align2::CENTER_TOP };
    let rect = card(&gui.context, "challenge", pivot, pivot.pos_in_rect(&view.free), |ui| {
        egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 4)).show(ui, |ui| {
            ui.set_width((column.unwrap_or(view.free.width()) - 30.0).clamp(100.0, WIDEST));
            if let Origin::Daily(number) = attempt.origin {
                let title = widgets.counted("challenge-daily", number);
                ui.label(RichText::new(title).small().color(widgets.theme.accent));
            }
            let words = |ui: &mut Ui| match &attempt.verdict {
                None => {
                    let room = view.free.height();
                    ui.horizontal_top(|ui| {
                        model::show(ui, &widgets, &attempt.challenge);
                        ui.vertical(|ui| {
                            scroll(ui, 0.3 * room, "task", |ui| task(ui, &widgets, &attempt))
                        });
                    });
                    hint(ui, &widgets, &attempt, 0.2 * room);
                }
                Some(Verdict::Won { score }) => win(ui, &widgets, &attempt, *score),
                Some(Verdict::Lost(loss)) => {
                    ui.label(headline(&widgets, "challenge-lost").color(widgets.theme.danger));
                    ui.label(widgets.translations.explain(loss));
                    if attempt.wrong.as_ref().is_some_and(|(_, cells)| !cells.is_empty()) {
                        widgets.note(ui, widgets.text(legend(&attempt.challenge.goal)));
                    }
                }
            };
            if column.is_some() {
                scroll(ui, view.free.height() - UNDER_COLUMN, "column", |ui| {
                    words(ui);
                    table::show(ui, &widgets, &attempt, summary.generation());
                });
                return buttons(ui, &mut widgets, &attempt, running);
            }
            words(ui);
            let is_machine = attempt.challenge.table().is_some();
            if attempt.verdict.is_none() && !is_machine {
                budget(ui, &widgets, &attempt);
            }
            if matches!(attempt.origin, Origin::BuiltIn(_) | Origin::Scene(_)) && !is_machine {
                let records = records(&widgets, &attempt.challenge, &scores);
                ui.label(RichText::new(records).small().weak());
            }
            // A short table stands beside the buttons, and leaves the board more room.
            let is_beside = table::width(&attempt)
                .is_some_and(|it| it + ROOM_FOR_BUTTONS < ui.available_width());
            let mut last = |ui: &mut Ui| {
                table::show(ui, &widgets, &attempt, summary.generation());
                buttons(ui, &mut widgets, &attempt, running);
            };
            if is_beside { ui.horizontal_top(last).inner } else { last(ui) }
        });
    });
    announce(&gui.context, egui::Id::new("verdict"), || match &attempt.verdict {
        None => text(&widgets.translations, &attempt.challenge, "-task"),
        Some(Verdict::Won { .. }) => widgets.text("challenge-won"),
        Some(Verdict::Lost(loss)) => widgets.translations.explain(loss),
    });
    if column.is_some() {
        return view.free.max.x = rect.left() - GAP;
    }
    // The board holds still when a result takes the task's place.
    if attempt.verdict.is_none() {
        *task_height = rect.height();
    }
    view.free.min.y = (view.free.top() + *task_height + GAP).min(view.free.bottom() - LEAST_ROOM);
}

fn task(ui: &mut Ui, widgets: &Widgets, attempt: &Attempt) {
    let (translations, challenge) = (&widgets.translations, &attempt.challenge);
    if attempt.origin == Origin::Draft {
        ui.label(RichText::new(widgets.text("challenge-prove")).color(widgets.theme.accent));
    }
    let task = text(translations, challenge, "-task");
    let goal = || describe(translations, &challenge.goal);
    if task.trim().is_empty() {
        ui.label(RichText::new(goal()).size(15.0));
    } else {
        ui.label(RichText::new(task.trim()).size(15.0));
        // An author's words may leave out what the judge will insist on.
        if challenge.level == Level::Own {
            widgets.note(ui, goal());
        }
    }
}

/// Only a goal that names its cells has wrong and missing ones.
fn legend(goal: &Goal) -> &'static str {
    match goal {
        Goal::Predict { .. } | Goal::Become { .. } | Goal::Eat { .. } => "challenge-marks",
        Goal::Signal { .. } => "challenge-marks-signal",
        Goal::Table(_) => "challenge-marks-machine",
        _ => "challenge-marks-run",
    }
}

fn hint(ui: &mut Ui, widgets: &Widgets, attempt: &Attempt, room: f32) {
    let hint = text(&widgets.translations, &attempt.challenge, "-hint");
    if attempt.hints > 0 && !hint.trim().is_empty() {
        let hint = format!("{}  {}", icon::LIGHTBULB, hint.trim());
        scroll(ui, room, "hint", |ui| _ = ui.colored_label(widgets.theme.born, hint));
    }
}

/// An author's words may be long, and the board comes first.
fn scroll(ui: &mut Ui, room: f32, id: &str, contents: impl FnOnce(&mut Ui)) {
    scroller(room.max(LEAST_TEXT)).id_salt(id).show(ui, contents);
}

fn headline(widgets: &Widgets, id: &str) -> RichText {
    RichText::new(widgets.text(id)).heading().color(widgets.theme.accent)
}

fn win(ui: &mut Ui, widgets: &Widgets, attempt: &Attempt, score: u32) {
    if attempt.origin == Origin::Draft {
        ui.label(headline(widgets, "challenge-proved"));
    } else if let Origin::Daily(_) = attempt.origin {
        ui.label(headline(widgets, "challenge-won"));
        return;
    } else {
        let lit = attempt.challenge.stars(score);
        ui.horizontal(|ui| {
            ui.label(stars(widgets, lit, 30.0));
            let cheer = if lit == 3 { "challenge-perfect" } else { "challenge-won" };
            ui.label(headline(widgets, cheer));
        });
    }
    let costs = attempt.trial.as_ref().and_then(|it| it.costs());
    if let Some((costs, table)) = costs.zip(attempt.challenge.table()) {
        return table::costs(ui, widgets, costs, table.par);
    }
    let score = amount(widgets, &attempt.challenge, score);
    ui.label(widgets.translations.with("challenge-score", &[("score", &score)]));
}

fn budget(ui: &mut Ui, widgets: &Widgets, attempt: &Attempt) {
    let budget = attempt.challenge.budget;
    let left = budget.saturating_sub(attempt.added.population() as u32);
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.horizontal_wrapped(|ui| {
            ui.label(widgets.counted("challenge-cells-left", left));
            ui.spacing_mut().item_spacing.x = 3.0;
            for pip in (0..budget).filter(|_| budget <= MOST_PIPS) {
                let (rect, _) = ui.allocate_exact_size(vec2(11.0, 11.0), Sense::hover());
                let spent = widgets.theme.faint_text.gamma_multiply(0.3);
                let fill = if pip < left { widgets.theme.cell } else { spent };
                ui.painter().rect_filled(rect, 3, fill);
            }
        });
    });
}

fn buttons(ui: &mut Ui, widgets: &mut Widgets, attempt: &Attempt, running: bool) {
    let won = matches!(attempt.verdict, Some(Verdict::Won { .. }));
    let is_draft = attempt.origin == Origin::Draft;
    let (label, command) = match attempt.origin {
        Origin::BuiltIn(_) if won => ("challenge-next", "learn-next"),
        Origin::Daily(_) if won => ("share-daily", "share-daily"),
        _ => ("", ""),
    };
    let onward = widgets.commands.get(command).map(|it| (true, it.icon, label, it.action.clone()));
    let offered = [
        (won && is_draft, icon::ARROW_RIGHT, "challenge-share", Action::from(Move::Leave)),
        (running, icon::ARROW_COUNTER_CLOCKWISE, "challenge-again", ChangeBoard::Reset.into()),
        (
            attempt.wrong.is_some() && !attempt.is_prediction(),
            icon::REWIND,
            "challenge-replay",
            Move::Replay.into(),
        ),
        (!running && !attempt.is_prediction(), icon::PLAY, "challenge-run", Transport::Play.into()),
        (!won && attempt.is_prediction(), icon::CHECK, "challenge-check", Transport::Play.into()),
        (
            attempt.verdict.is_none() && !running && attempt.has_more_hints(),
            icon::LIGHTBULB,
            match attempt.challenge.table() {
                _ if attempt.hints == 0 => "challenge-hint",
                Some(_) => "challenge-show-part",
                None => "challenge-show-cell",
            },
            Move::Hint.into(),
        ),
    ];
    ui.horizontal(|ui| {
        for (place, (_, icon, id, action)) in
            onward.into_iter().chain(offered).filter(|button| button.0).enumerate()
        {
            let label = widgets.titled(icon, id);
            let button = match place {
                0 => widgets.primary(ui, label),
                _ if ui.available_width() > ROOM_FOR_WORDS => ui.button(label),
                _ => widgets.icon_button(ui, icon, id, false),
            };
            if button.clicked() {
                widgets.send(action);
            }
        }
        if !(won && is_draft) {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| leave(ui, widgets, attempt));
        }
    });
}

/// The way out, and beside it a way to keep a puzzle that came from a file or a link.
fn leave(ui: &mut Ui, widgets: &mut Widgets, attempt: &Attempt) {
    let (id, tip) = match attempt.origin {
        Origin::Draft => ("challenge-edit", "challenge-edit-tip"),
        _ => ("challenge-leave", "challenge-leave-tip"),
    };
    let leave = match ui.available_width() > 110.0 {
        true => ui.button(widgets.titled(icon::SIGN_OUT, id)),
        false => widgets.named(ui.button(icon::SIGN_OUT), id),
    };
    if leave.on_hover_text(widgets.text(tip)).clicked() {
        widgets.send(Move::Leave);
    }
    if matches!(attempt.origin, Origin::Scene(_)) && ui.available_width() > BUTTON {
        widgets.bind(ui.button(icon::FLOPPY_DISK), "save");
    }
}
