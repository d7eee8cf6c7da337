//! Puzzles that players make. Each is stored as a scene, and is checked before it is played.

use vivarium_analysis::circuit::Medium;
use vivarium_engine::annotations::Markup;
use vivarium_engine::parts::{MAX_PORTS, SignalKind};
use vivarium_engine::puzzle::{Goal, Pin, Scoring, Table};
use vivarium_engine::{JobContext, Pattern, Scene};

use super::definition::{Challenge, Level, Refusal};
use super::limits::*;
use super::loss::Loss;
use super::machine::is_small;
use super::trial::{Trial, Verdict};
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
        Scoring = "flaw-scoring": "a truth table is scored by pars, and no other goal is",
        NoParts = "flaw-no-parts": "only Life and WireWorld have parts, on a board with no edges",
        Rows { most: usize } = "flaw-rows":
            "the table must have from 1 to {most} rows, with a bit for each pin and time between them",
        Pins { most: usize } = "flaw-pins":
            "a pin is damaged, or there are more than {most} inputs or outputs",
        Fixed = "flaw-fixed": "the fixed parts do not match the given cells",
        Tray { most: usize } = "flaw-tray": "the tray has more than {most} entries",
        NotInTray = "flaw-not-in-tray": "its solution uses something that is not in the tray",
        NoMachine = "flaw-no-machine": "the board has no machine of parts with an open input",
        ManyInputs { most: usize } = "flaw-many-inputs": "the machine has more than {most} open inputs",
    }
}

impl From<Refusal> for Flaw {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Outside => Self::Outside,
            Refusal::Given => Self::OnGiven,
            Refusal::OverBudget => Self::OverBudget,
            Refusal::PartsOnly => Self::NotInTray,
        }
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
        let trial = match challenge.table() {
            Some(table) => Trial::of_machine(&challenge, &table.machine),
            None => Trial::new(&challenge, &challenge.solution),
        }?;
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
        let is_machine = self.table().is_some();
        let side = area.width().max(area.height());
        let most = if is_machine { MAX_SIDE } else { MAX_AREA_SIDE };
        require(side <= most, Flaw::WideArea { most })?;
        let side = bounds.width().max(bounds.height());
        let most = if is_machine { MAX_SIDE + 2 * MAX_BORDER } else { MAX_SIDE };
        require(side <= most, Flaw::Sprawling { most })?;
        require(self.rule.grid().area().intersection(bounds) == Some(bounds), Flaw::OffBoard)?;
        require((1..=MAX_BUDGET).contains(&self.budget), Flaw::Budget { most: MAX_BUDGET })?;
        require(self.rule.range() <= MAX_RANGE, Flaw::LongRange { most: MAX_RANGE.into() })?;
        let is_short = |text: &str| text.chars().nth(MAX_TEXT).is_none();
        require(is_short(&self.task) && is_short(&self.hint), Flaw::Wordy { most: MAX_TEXT })?;
        require(is_machine == (self.scoring == Scoring::Pars), Flaw::Scoring)?;
        let most = if is_machine { MAX_RUN } else { MAX_GENERATIONS };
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
            Goal::Table(table) => self.check_table(table),
            _ => Ok(()),
        }
    }

    fn check_table(&self, table: &Table) -> Result<(), Flaw> {
        let kind = match Medium::of(&self.rule).ok_or(Flaw::NoParts)? {
            Medium::Life => SignalKind::Glider,
            Medium::WireWorld => SignalKind::Electron,
        };
        let is_pin = |pin: &Pin| {
            (pin.signal.kind == kind && pin.signal.is_usable())
                && (kind == SignalKind::Glider || self.given.contains(pin.signal.cell()))
                && (1..=MAX_PIN_NAME).contains(&pin.name.chars().count())
                && (pin.worth <= 1 << MAX_PORTS && pin.time <= Some(MAX_RUN))
        };
        let are_pins = |pins: &[Pin]| pins.len() <= MAX_PORTS && pins.iter().all(is_pin);
        require(
            are_pins(&table.inputs) && are_pins(&table.outputs),
            Flaw::Pins { most: MAX_PORTS },
        )?;
        let fits = |bits: u8, pins: &[Pin]| u32::from(bits) >> pins.len() == 0;
        let is_row = |row: &(u8, u8)| fits(row.0, &table.inputs) && fits(row.1, &table.outputs);
        let are_rows = (1..=MAX_ROWS).contains(&table.rows.len()) && table.rows.iter().all(is_row);
        require(are_rows && table.every > 0, Flaw::Rows { most: MAX_ROWS })?;
        require(table.tray.len() <= MAX_TRAY, Flaw::Tray { most: MAX_TRAY })?;
        let are_given = table.fixed.iter().all(|part| part.is_on(&self.given));
        require(are_given && is_small(&table.fixed), Flaw::Fixed)?;
        require(is_small(&table.machine), Flaw::OverBudget)
    }

    /// It depends on all that decides a score and on nothing else, so a puzzle keeps its record
    /// when it is renamed or reworded. No built-in id has a colon.
    fn own_id(&self) -> String {
        let mut given: Vec<_> =
            self.given.states().map(|(cell, state)| (cell.x, cell.y, state)).collect();
        given.sort_unstable();
        let area = [self.area.top_left(), self.area.bottom_right()].map(|cell| (cell.x, cell.y));
        let rule = (self.rule.to_string(), self.rule.file().map(|file| file.text()));
        let mut goal = self.goal.clone();
        if let Goal::Table(table) = &mut goal {
            table.machine.clear();
        }
        let facts = (rule, given, area, self.budget, goal, self.scoring);
        let text = ron::to_string(&facts).expect("a puzzle holds only plain data");
        format!("own:{}", fingerprint(text.as_bytes()))
    }
}

fn require(holds: bool, otherwise: Flaw) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(otherwise) }
}
