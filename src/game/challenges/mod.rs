//! Playing a challenge, on a guarded board that stands in for the sandbox.
//!
//! The usual tools and transport all work. The judge follows the board on show with a run of its
//! own, so pausing, stepping and rewinding cannot change the verdict.

mod banner;
mod framing;
mod list;
mod marks;
mod scores;

use bevy::prelude::*;

use super::actions::Action;
use super::camera::View;
use super::stepping::{FrameBudget, Playback};
use super::toasts::Notices;
use super::tools::{Brush, Symmetry, Tool, Tools};
use super::ui::{AddTab, Gui, SidePanel, Tab};
use super::words::Words;
use super::{Awake, GameSystems, Guard, Life};
use crate::library::challenge::{self, Challenge, Goal, Refusal, Trial, Verdict};
use crate::life::{Camera, Pattern, Scene};
pub use scores::BestScores;

pub(super) fn plugin(app: &mut App) {
    app.add_tab(Tab::Challenges, list::show)
        .add_observer(enter_or_leave)
        .add_observer(watch)
        .add_systems(Update, judge.in_set(GameSystems::Overlay));
    app.add_plugins((banner::plugin, framing::plugin, marks::plugin, scores::plugin));
}

/// What the player can ask of the challenges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Starts the built-in challenge with this index.
    Enter(usize),
    /// Shows the hint, and after that one more cell of the solution.
    Hint,
    Leave,
}

/// The challenge being played. There is no such resource in the sandbox.
#[derive(Resource)]
pub struct Attempt {
    pub challenge: &'static Challenge,
    pub verdict: Option<Verdict>,
    index: usize,
    /// The player's cells, as they were when the board was last at generation 0.
    added: Pattern,
    trial: Option<Trial<'static>>,
    hints: usize,
    sandbox: Habits,
}

/// How the player had things in the sandbox.
#[derive(Clone, Copy)]
struct Habits {
    camera: Camera,
    speed: f64,
    tool: Tool,
    brush: Brush,
}

impl Attempt {
    /// A prediction is compared with the next generation, and never run.
    fn is_prediction(&self) -> bool {
        matches!(self.challenge.goal, Goal::Predict { .. })
    }

    /// The text, and then half of the solution.
    fn has_more_hints(&self) -> bool {
        self.hints as u128 <= self.challenge.solution.population() / 2
    }

    /// At generation 0, notes the player's cells and forgets the last run.
    fn note_cells(&mut self, life: &mut Life) {
        if life.generation() == 0 {
            let added = life.pattern().difference(&self.challenge.given);
            if added != self.added || !self.is_prediction() {
                (self.added, self.trial, self.verdict) = (added, None, None);
            }
        }
    }

    fn start_trial(&mut self) {
        if self.trial.is_none() {
            self.trial = Trial::new(self.challenge, &self.added).ok();
        }
    }
}

/// A challenge's name (`part` is empty), `-task` or `-hint` in the player's language.
fn text(words: &Words, challenge: &Challenge, part: &str) -> String {
    words.find(&format!("puzzle-{}{part}", challenge.id), &[]).unwrap_or_else(|| match part {
        "-task" => challenge.task.clone(),
        "-hint" => challenge.hint.clone(),
        _ => challenge.name.clone(),
    })
}

fn guard(challenge: &'static Challenge) -> Guard {
    Box::new(move |generation, before, after| match challenge.vet(before, after) {
        _ if generation > 0 => Err("challenge-rewind-first"),
        Ok(allowed) => Ok(allowed),
        Err(Refusal::Outside) => Err("challenge-outside"),
        Err(Refusal::Given) => Err("challenge-given"),
        Err(Refusal::OverBudget) => Err("challenge-over-budget"),
    })
}

/// Slow enough to follow, and fast enough that the verdict comes within seconds.
fn speed(goal: &Goal) -> f64 {
    match *goal {
        Goal::Last { .. } => 120.0,
        Goal::Repeat { within, .. }
        | Goal::Reach { within, .. }
        | Goal::Become { within, .. }
        | Goal::Vanish { within, .. }
        | Goal::Eat { within } => {
            if within <= 10 {
                2.0
            } else {
                15.0
            }
        }
        Goal::Predict { .. } | Goal::Travel { .. } => 4.0,
    }
}

fn enter_or_leave(
    action: On<Action>,
    attempt: Option<Res<Attempt>>,
    mut life: ResMut<Life>,
    mut tools: ResMut<Tools>,
    mut notices: Notices,
    mut commands: Commands,
    (view, playback, gui, panel): (Res<View>, Res<Playback>, Res<Gui>, Res<SidePanel>),
) {
    match (&*action, attempt) {
        (&Action::Challenge(Move::Enter(index)), attempt) => {
            let Some(challenge) = challenge::built_in().get(index) else { return };
            let name = text(&notices.words, challenge, "");
            let scene = Scene { name, ..Scene::new(challenge.given.clone()) };
            if notices.check(life.enter(&scene, guard(challenge))).is_none() {
                return;
            }
            let (camera, brush) = (view.camera(), tools.brush);
            let now = Habits { camera, speed: playback.speed, tool: tools.tool, brush };
            commands.insert_resource(Attempt {
                challenge,
                verdict: None,
                index,
                added: Pattern::new(),
                trial: None,
                hints: 0,
                sandbox: attempt.map_or(now, |attempt| attempt.sandbox),
            });
            tools.brush = Brush { size: 1, symmetry: Symmetry::None, ..brush };
            commands.trigger(Action::UseTool(Tool::Pencil));
            commands.trigger(Action::Cancel);
            commands.trigger(Action::Pause);
            commands.trigger(Action::SetSpeed(speed(&challenge.goal)));
            if gui.is_narrow() && panel.is_open(true) {
                commands.trigger(Action::TogglePanel);
            }
        }
        (Action::Challenge(Move::Leave), Some(attempt)) => {
            commands.remove_resource::<Attempt>();
            tools.brush = attempt.sandbox.brush;
            if life.is_guarded() {
                life.leave();
                commands.trigger(Action::UseTool(attempt.sandbox.tool));
                commands.trigger(Action::Cancel);
                commands.trigger(Action::Pause);
                commands.trigger(Action::SetSpeed(attempt.sandbox.speed));
                commands.trigger(Action::LookAt(Some(attempt.sandbox.camera)));
            }
        }
        _ => {}
    }
}

/// An edit and the start of a run can come in the same frame, so cells are noted at every action.
fn watch(
    action: On<Action>,
    attempt: Option<ResMut<Attempt>>,
    mut life: ResMut<Life>,
    mut commands: Commands,
) {
    let Some(mut attempt) = attempt.filter(|_| life.is_guarded()) else { return };
    attempt.note_cells(&mut life);
    match *action {
        Action::Challenge(Move::Hint) if attempt.has_more_hints() => attempt.hints += 1,
        Action::Play | Action::PlayPause | Action::Step | Action::GoTo(1..)
            if attempt.is_prediction() =>
        {
            attempt.start_trial();
            commands.trigger(Action::Pause);
        }
        _ => {}
    }
}

/// Brings the trial up to the generation on show, and acts on its verdict.
fn judge(
    attempt: Option<ResMut<Attempt>>,
    mut life: ResMut<Life>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
    budget: Res<FrameBudget>,
) {
    let Some(mut attempt) = attempt else { return };
    if !life.is_guarded() {
        // Opening a scene has brought the sandbox back.
        return commands.trigger(Action::Challenge(Move::Leave));
    }
    attempt.note_cells(&mut life);
    if life.generation() > 0 {
        attempt.start_trial();
    }
    let Attempt { challenge, trial: Some(trial), verdict: verdict @ None, .. } = &mut *attempt
    else {
        return;
    };
    let spent = budget.for_side_work();
    while trial.verdict().is_none() && u128::from(trial.generation()) < life.generation().max(1) {
        trial.step();
        if spent() {
            awake.for_a_frame();
            break;
        }
    }
    *verdict = trial.verdict().cloned();
    match *verdict {
        Some(Verdict::Won { score }) => commands.trigger(scores::Won { challenge, score }),
        Some(Verdict::Lost(_)) => commands.trigger(Action::Pause),
        None => {}
    }
    // A winner keeps running, to be admired, unless it won by a hit or there is nothing left to see.
    let is_a_hit = matches!(challenge.goal, Goal::Reach { .. });
    if verdict.is_some() && (is_a_hit || life.pattern().is_empty()) {
        commands.trigger(Action::Pause);
    }
}
