//! Puzzles that players make. Each is stored as a scene, and is checked before it is played.

use vivarium_engine::annotations::Markup;
use vivarium_engine::puzzle::Goal;
use vivarium_engine::{JobContext, Pattern, Scene};

use super::definition::{Challenge, Level, Refusal};
use super::limits::*;
use super::trial::{Loss, Trial, Verdict};
use crate::file_names::fingerprint;

vivarium_engine::messages! {
    /// Why a puzzle cannot be played.
    pub enum Flaw {
        Absent = "flaw-absent": "the scene sets no puzzle",
        WideArea { most: u64 } = "flaw-wide-area": "the area is more than {most} cells across",
        Sprawling { most: u64 } = "flaw-sprawling":
            "the cells, the area and the goal are spread more than {most} cells across",
        OffBoard = "flaw-off-board": "the area or the goal is beyond the edge of the board",
        Budget { most: u32 } = "flaw-budget": "the number of cells to add must be from 1 to {most}",
        ManyGiven { most: u128 } = "flaw-many-given": "there are more than {most} given cells",
        ManyMarked { most: u32 } = "flaw-many-marked": "the goal marks more than {most} cells",
        NoneGiven = "flaw-none-given": "this goal needs some given cells",
        NoneMarked = "flaw-none-marked": "the goal marks no cells for the board to become",
        Lengthy { most: u32 } = "flaw-lengthy": "the goal takes more than {most} generations",
        Period { most: u32 } = "flaw-period": "the period must be from 1 to {most}",
        Wordy { most: usize } = "flaw-wordy":
            "the task or the hint has more than {most} characters",
        LongRange { most: u32 } = "flaw-long-range": "the rule looks more than {most} cells away",
        OddGeneration = "flaw-odd-generation":
            "under this rule, a puzzle has to start at an even generation",
        Outside = "flaw-outside": "its solution has cells outside the area",
        OnGiven = "flaw-on-given": "its solution has cells on top of given ones",
        OverBudget = "flaw-over-budget": "its solution has more cells than a player may add",
        Unsolved { loss: Loss } = "flaw-unsolved": "its solution does not win. {loss}",
        Misscored { count: u32, expected: u32 } = "flaw-misscored":
            "its solution scores {count}, but the puzzle says {expected}",
    }
}

impl Challenge {
    /// The puzzle that `scene` sets, if it is within the limits. This is quick, and does not judge
    /// the solution: [`Challenge::verified`] does.
    pub fn of(scene: &Scene) -> Result<Self, Flaw> {
        let mut puzzle = *scene.puzzle.clone().ok_or(Flaw::Absent)?;
        require(scene.pattern.population() <= MAX_GIVEN, Flaw::ManyGiven { most: MAX_GIVEN })?;
        require(scene.rule.at(scene.generation) == scene.rule, Flaw::OddGeneration)?;
        // A trail would keep the board from ever being empty, or repeating.
        let (mut given, rule) = scene.rule.for_analysis(&scene.pattern);
        if let Goal::Predict { from } = &mut puzzle.goal
            && from.is_empty()
        {
            *from = std::mem::take(&mut given);
        }
        let annotations = scene.markup.annotations.iter();
        let challenge = Self {
            id: String::new(),
            name: scene.name.clone(),
            level: Level::Own,
            rule,
            given,
            annotations: annotations.filter_map(|it| it.retimed(scene.generation, 0)).collect(),
            puzzle,
        };
        challenge.check()?;
        Ok(Self { id: challenge.own_id(), ..challenge })
    }

    /// The scene that sets this puzzle.
    pub fn scene(&self) -> Scene {
        let mut puzzle = self.puzzle.clone();
        let pattern = match &mut puzzle.goal {
            Goal::Predict { from } if self.given.is_empty() => std::mem::take(from),
            _ => self.given.clone(),
        };
        Scene { pattern, puzzle: Some(Box::new(puzzle)), ..self.opening(&Pattern::new()) }
    }

    /// The board that a player works on, with the cells `added` so far. It sets no puzzle.
    pub fn opening(&self, added: &Pattern) -> Scene {
        Scene {
            name: self.name.clone(),
            rule: self.rule.clone(),
            markup: Markup { annotations: self.annotations.clone(), ..Markup::default() },
            ..Scene::new(self.board_with(added))
        }
    }

    /// The puzzle that `scene` sets, if its solution wins with the score that it claims.
    pub async fn verified(scene: &Scene, cx: &JobContext) -> Result<Self, Flaw> {
        let challenge = Self::of(scene)?;
        let trial =
            Trial::new(&challenge, &challenge.solution).map_err(|refusal| match refusal {
                Refusal::Outside => Flaw::Outside,
                Refusal::Given => Flaw::OnGiven,
                Refusal::OverBudget => Flaw::OverBudget,
            })?;
        match trial.finish_async(cx).await {
            Verdict::Won { score } if score == challenge.score => Ok(challenge),
            Verdict::Won { score: count } => {
                Err(Flaw::Misscored { count, expected: challenge.score })
            }
            Verdict::Lost(loss) => Err(Flaw::Unsolved { loss }),
        }
    }

    fn check(&self) -> Result<(), Flaw> {
        let (area, bounds) = (self.area, self.bounds());
        let (side, most) = (area.width().max(area.height()), MAX_AREA_SIDE);
        require(side <= most, Flaw::WideArea { most })?;
        let (side, most) = (bounds.width().max(bounds.height()), MAX_SIDE);
        require(side <= most, Flaw::Sprawling { most })?;
        require(self.rule.grid().area().intersection(bounds) == Some(bounds), Flaw::OffBoard)?;
        require((1..=MAX_BUDGET).contains(&self.budget), Flaw::Budget { most: MAX_BUDGET })?;
        require(self.rule.range() <= MAX_RANGE, Flaw::LongRange { most: MAX_RANGE.into() })?;
        let is_short = |text: &str| text.chars().nth(MAX_TEXT).is_none();
        require(is_short(&self.task) && is_short(&self.hint), Flaw::Wordy { most: MAX_TEXT })?;
        let most = MAX_GENERATIONS;
        require(self.goal.generations() <= most, Flaw::Lengthy { most })?;
        match &self.goal {
            Goal::Repeat { period, .. } => {
                require((1..=MAX_PERIOD).contains(period), Flaw::Period { most: MAX_PERIOD })
            }
            Goal::Become { cells, .. } if cells.is_empty() => Err(Flaw::NoneMarked),
            Goal::Predict { from } if from.is_empty() => Err(Flaw::NoneGiven),
            Goal::Eat { .. } if self.given.is_empty() => Err(Flaw::NoneGiven),
            Goal::Predict { from: cells }
            | Goal::Become { cells, .. }
            | Goal::Signal { forbidden: cells, .. } => require(
                cells.population() <= MAX_BUDGET.into(),
                Flaw::ManyMarked { most: MAX_BUDGET },
            ),
            _ => Ok(()),
        }
    }

    /// It depends on all that decides a score and on nothing else, so a puzzle keeps its record
    /// when it is renamed or reworded. No built-in id has a colon.
    fn own_id(&self) -> String {
        let mut given: Vec<_> =
            self.given.states().map(|(cell, state)| (cell.x, cell.y, state)).collect();
        given.sort_unstable();
        let area = [self.area.top_left(), self.area.bottom_right()].map(|cell| (cell.x, cell.y));
        let rule = (self.rule.to_string(), self.rule.file().map(|file| file.text()));
        let facts = (rule, given, area, self.budget, &self.goal, self.scoring);
        let text = ron::to_string(&facts).expect("a puzzle holds only plain data");
        format!("own:{}", fingerprint(text.as_bytes()))
    }
}

fn require(holds: bool, otherwise: Flaw) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(otherwise) }
}
