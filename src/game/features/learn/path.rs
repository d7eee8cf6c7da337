//! The chapters and their steps.

use vivarium_engine::Scene;
use vivarium_library::challenge::{self, Challenge, Level};
use vivarium_library::find_built_in;

use crate::game::core::{Action, ChangeBoard, Translations};
use crate::game::features::challenges::{BestScores, Move, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The stem of a built-in scene.
    Tour(&'static str),
    /// The id of a built-in challenge.
    Challenge(&'static str),
}

/// The id of each chapter's title, and its steps. A tour comes before the challenges that use it.
pub const CHAPTERS: [(&str, &[Step]); 13] = {
    use Step::{Challenge, Tour};
    [
        (
            "learn-rules",
            &[
                Tour("tour-rules"),
                Challenge("company"),
                Challenge("birth"),
                Challenge("crowd"),
                Challenge("predict"),
                Challenge("fortune"),
            ],
        ),
        (
            "learn-shapes",
            &[
                Tour("tour-oscillators"),
                Challenge("heartbeat"),
                Challenge("statue"),
                Challenge("seed"),
                Challenge("demolition"),
            ],
        ),
        (
            "learn-spaceships",
            &[
                Tour("tour-glider"),
                Challenge("glider"),
                Challenge("bullseye"),
                Tour("tour-race"),
                Challenge("fish"),
            ],
        ),
        (
            "learn-machines",
            &[
                Tour("tour-collisions"),
                Challenge("village"),
                Tour("tour-eater"),
                Challenge("eater"),
                Tour("tour-gun"),
                Challenge("queen"),
            ],
        ),
        (
            "learn-records",
            &[
                Tour("tour-methuselah"),
                Challenge("thousand"),
                Challenge("farewell"),
                Challenge("fifteen"),
                Challenge("garden"),
            ],
        ),
        ("learn-finding", &[Tour("tour-backwards"), Tour("tour-finder")]),
        ("learn-logic", &[Tour("tour-signals"), Tour("tour-not-gate"), Tour("tour-and-gate")]),
        (
            "learn-circuits",
            &[
                Tour("tour-wireworld"),
                Challenge("mend"),
                Challenge("delay"),
                Challenge("diode"),
                Tour("tour-adder"),
            ],
        ),
        (
            "learn-steering",
            &[
                Challenge("stop"),
                Challenge("turn"),
                Challenge("mirror"),
                Challenge("sidestep"),
                Challenge("colour"),
                Challenge("too-soon"),
                Challenge("detour"),
                Challenge("find-a-way"),
            ],
        ),
        (
            "learn-glider-logic",
            &[
                Challenge("split"),
                Challenge("cross"),
                Challenge("cancel"),
                Challenge("glider-not"),
                Challenge("glider-and"),
                Challenge("glider-or"),
            ],
        ),
        (
            "learn-wires",
            &[
                Challenge("first-wire"),
                Challenge("fork"),
                Challenge("one-way"),
                Challenge("long-wire"),
                Challenge("wire-or"),
                Challenge("wire-and"),
                Challenge("wire-not"),
                Challenge("wire-xor"),
                Challenge("swap"),
                Challenge("choose"),
            ],
        ),
        (
            "learn-memory",
            &[
                Challenge("echo"),
                Challenge("remember"),
                Challenge("latch"),
                Challenge("toggle"),
                Challenge("counter"),
            ],
        ),
        ("learn-adding", &[Challenge("half-adder"), Challenge("full-adder"), Challenge("adder")]),
    ]
};

pub fn steps() -> impl Iterator<Item = Step> + Clone {
    CHAPTERS.into_iter().flat_map(|(_, steps)| steps.iter().copied())
}

/// The first step after `current` that is not done, going round from the end to the start.
pub fn next_step(current: Option<Step>, scores: &BestScores) -> Option<Step> {
    let start = steps().position(|step| Some(step) == current).map_or(0, |index| index + 1);
    steps().skip(start).chain(steps().take(start)).find(|step| !step.is_done(scores))
}

impl Step {
    pub fn tour(self) -> Option<&'static Scene> {
        let Self::Tour(stem) = self else { return None };
        find_built_in(stem)
    }

    /// The challenge, and its index among the built-in ones.
    pub fn challenge(self) -> Option<(usize, &'static Challenge)> {
        let Self::Challenge(id) = self else { return None };
        challenge::built_in().iter().enumerate().find(|(_, challenge)| challenge.id == id)
    }

    /// Whether it is one of the first steps, which need no tool but the pencil.
    pub fn is_lesson(self) -> bool {
        let is_early = CHAPTERS[..2].iter().any(|(_, steps)| steps.contains(&self));
        self.challenge().map_or(is_early, |(_, challenge)| challenge.level == Level::Lesson)
    }

    pub fn is_done(self, scores: &BestScores) -> bool {
        match self {
            Self::Tour(stem) => scores.tours.contains(stem),
            Self::Challenge(_) => self.challenge().is_some_and(|(_, it)| scores.of(it).is_some()),
        }
    }

    pub fn name(self, translations: &Translations) -> String {
        let tour = self.tour().map(|scene| translations.scene_name(&scene.name));
        let challenge = self.challenge().map(|(_, challenge)| text(translations, challenge, ""));
        tour.or(challenge).unwrap_or_default()
    }

    /// The action that starts it.
    pub fn action(self, translations: &Translations) -> Action {
        match self.challenge() {
            Some((index, _)) => Move::Enter(index).into(),
            None => {
                let scene = translations.scene(self.tour().cloned().unwrap_or_default());
                ChangeBoard::Open(Box::new(scene)).into()
            }
        }
    }
}
