//! The card above the puzzle: the task or the result, and what to do next.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, Layout, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::framing::Framing;
use super::list::{amount, records, stars};
use super::{Attempt, BestScores, Move, text};
use crate::game::Life;
use crate::game::actions::Action;
use crate::game::camera::View;
use crate::game::ui::{Gui, Interface, Kit, card};
use crate::library::challenge::{self, Verdict};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Interface, show.run_if(resource_exists::<Attempt>));
}

const WIDEST: f32 = 560.0;
/// More cells than this are counted, and not drawn one by one.
const MOST_PIPS: u32 = 12;

fn show(
    mut kit: Kit,
    mut framing: ResMut<Framing>,
    attempt: Res<Attempt>,
    scores: Res<BestScores>,
    life: Res<Life>,
    view: Res<View>,
    gui: Res<Gui>,
) {
    let running = life.generation() > 0;
    let rect = card(&gui.context, "challenge", Align2::CENTER_TOP, view.free.center_top(), |ui| {
        egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 4)).show(ui, |ui| {
            ui.set_width((view.free.width() - 30.0).clamp(100.0, WIDEST));
            match &attempt.verdict {
                None => task(ui, &kit, &attempt),
                Some(Verdict::Won { score }) => win(ui, &kit, &attempt, *score),
                Some(Verdict::Lost(loss)) => {
                    ui.label(
                        RichText::new(kit.text("challenge-lost")).heading().color(kit.theme.danger),
                    );
                    ui.label(kit.words.explain(loss));
                }
            }
            if attempt.verdict.is_none() {
                budget(ui, &kit, &attempt);
            }
            ui.label(RichText::new(records(&kit, attempt.challenge, &scores)).small().weak());
            buttons(ui, &mut kit, &attempt, running);
        });
    });
    // The board holds still when a result takes the task's place.
    if attempt.verdict.is_none() {
        framing.banner_height = rect.height();
    }
}

fn task(ui: &mut Ui, kit: &Kit, attempt: &Attempt) {
    ui.label(RichText::new(text(&kit.words, attempt.challenge, "-task")).size(15.0));
    if attempt.hints > 0 {
        let hint = format!("{}  {}", icon::LIGHTBULB, text(&kit.words, attempt.challenge, "-hint"));
        ui.label(RichText::new(hint).color(kit.theme.born));
    }
}

fn win(ui: &mut Ui, kit: &Kit, attempt: &Attempt, score: u32) {
    let lit = attempt.challenge.stars(score);
    ui.horizontal(|ui| {
        ui.label(stars(kit, lit, 30.0));
        let cheer = kit.text(if lit == 3 { "challenge-perfect" } else { "challenge-won" });
        ui.label(RichText::new(cheer).heading().color(kit.theme.accent));
    });
    ui.label(
        kit.words.with("challenge-score", &[("score", &amount(kit, attempt.challenge, score))]),
    );
}

fn budget(ui: &mut Ui, kit: &Kit, attempt: &Attempt) {
    let budget = attempt.challenge.budget;
    let left = budget.saturating_sub(attempt.added.population() as u32);
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.horizontal_wrapped(|ui| {
            ui.label(kit.words.with("challenge-cells-left", &[("count", &kit.words.number(left))]));
            ui.spacing_mut().item_spacing.x = 3.0;
            for pip in (0..budget).filter(|_| budget <= MOST_PIPS) {
                let (rect, _) = ui.allocate_exact_size(vec2(11.0, 11.0), Sense::hover());
                let spent = kit.theme.faint_text.gamma_multiply(0.3);
                ui.painter().rect_filled(rect, 3, if pip < left { kit.theme.cell } else { spent });
            }
        });
    });
}

fn buttons(ui: &mut Ui, kit: &mut Kit, attempt: &Attempt, running: bool) {
    let won = matches!(attempt.verdict, Some(Verdict::Won { .. }));
    let next = attempt.index + 1;
    let offered = [
        (
            won && next < challenge::built_in().len(),
            icon::ARROW_RIGHT,
            "challenge-next",
            Action::Challenge(Move::Enter(next)),
        ),
        (running, icon::ARROW_COUNTER_CLOCKWISE, "challenge-again", Action::Reset),
        (!running && !attempt.is_prediction(), icon::PLAY, "challenge-run", Action::Play),
        (!won && attempt.is_prediction(), icon::CHECK, "challenge-check", Action::Play),
        (
            attempt.verdict.is_none() && !running && attempt.has_more_hints(),
            icon::LIGHTBULB,
            if attempt.hints == 0 { "challenge-hint" } else { "challenge-show-cell" },
            Action::Challenge(Move::Hint),
        ),
    ];
    ui.horizontal(|ui| {
        for (place, (_, icon, id, action)) in
            offered.into_iter().filter(|button| button.0).enumerate()
        {
            let label = format!("{icon}  {}", kit.text(id));
            let button = if place == 0 { kit.primary(ui, label) } else { ui.button(label) };
            if button.clicked() {
                kit.send(action);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let leave = match ui.available_width() > 110.0 {
                true => ui.button(format!("{}  {}", icon::SIGN_OUT, kit.text("challenge-leave"))),
                false => ui.button(icon::SIGN_OUT),
            };
            if leave.on_hover_text(kit.text("challenge-leave-tip")).clicked() {
                kit.send(Action::Challenge(Move::Leave));
            }
        });
    });
}
