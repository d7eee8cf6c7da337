//! A run in numbers, one generation to a row.

use std::collections::VecDeque;
use std::iter::successors;
use std::num::NonZeroU128;

use serde::{Deserialize, Serialize};
use vivarium_engine::job::finish;
use vivarium_engine::paste::Paste;
use vivarium_engine::timeline::Entry;
use vivarium_engine::{JobContext, Limit, Options, Rect, Scene, Simulation};
use vivarium_formats::Csv;

/// One generation in numbers, after any paste or edit that is made at it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// The generation.
    pub generation: u128,
    /// The live cells, as `Rule::population_of` counts them.
    pub population: u128,
    /// The cells that are alive now and were not one generation ago. The first row has none.
    pub births: Option<u128>,
    /// The cells that were alive one generation ago and are not now. The first row has none.
    pub deaths: Option<u128>,
    /// The smallest rectangle around the cells that are not in state 0.
    pub bounds: Option<Rect>,
    /// The counts from state 1 up to the highest in use. It is empty under a two-state rule.
    states: Vec<u128>,
}

impl Row {
    /// The number of cells in `state`, which is at least 1.
    pub fn in_state(&self, state: u8) -> u128 {
        match usize::from(state).checked_sub(1) {
            Some(0) if self.states.is_empty() => self.population,
            index => index.and_then(|index| self.states.get(index)).copied().unwrap_or(0),
        }
    }
}

/// A run that is measured as it goes. It keeps no rows, so its memory is that of the board.
pub struct Series {
    simulation: Simulation,
    pastes: Vec<Paste>,
    /// Those that are still to come, in order.
    edits: VecDeque<Entry>,
    /// The births and deaths that made the current generation.
    changes: Option<(u128, u128)>,
}

impl Series {
    /// Starts at the scene's generation. Its script's pastes are made as it runs.
    pub fn new(scene: &Scene, options: Options) -> Result<Self, Limit> {
        let (simulation, pastes) = (Simulation::from_scene(scene, options)?, &scene.script.pastes);
        Ok(Self { simulation, pastes: pastes.clone(), edits: VecDeque::new(), changes: None })
    }

    /// The rows of the current generation, of every `step`th one after it, and of the one that is
    /// `generations` later. A limit is the last item.
    pub fn rows(
        mut self,
        generations: u128,
        step: NonZeroU128,
    ) -> impl Iterator<Item = Result<Row, Limit>> {
        let (first, mut has_failed) = (self.generation(), false);
        sampled(generations, step).map_while(move |offset| {
            if has_failed {
                return None;
            }
            let generation = first.checked_add(offset).ok_or(Limit::Generations);
            let row = generation.and_then(|it| finish(async |cx| self.row_at(it, cx).await));
            has_failed = row.is_err();
            Some(row)
        })
    }

    /// The generation that it has reached.
    pub fn generation(&self) -> u128 {
        self.simulation.generation()
    }

    /// Runs on to `generation`, and measures it. If that has passed, the row is the current one.
    pub async fn row_at(&mut self, generation: u128, cx: &JobContext) -> Result<Row, Limit> {
        while self.generation() < generation {
            let stop = self.edits.front().map_or(generation, |it| it.generation.min(generation));
            // Only the last step is counted, so an engine can leap over the others.
            let gap = stop.saturating_sub(self.generation() + 1);
            cx.advance(&mut self.simulation, gap).await?;
            self.changes = Some(self.step(cx).await?);
            cx.yield_now().await;
        }
        let Self { simulation, changes, .. } = self;
        let mut states = Vec::new();
        if simulation.rule().states() > 2 {
            for (state, count) in simulation.pattern().state_counts() {
                states.resize(usize::from(state) - 1, 0);
                states.push(count);
            }
        }
        let (births, deaths) = changes.unzip();
        let (population, bounds) = (simulation.population(), simulation.bounds());
        Ok(Row { generation: self.generation(), population, births, deaths, bounds, states })
    }

    /// Takes one step, and gives its births and deaths.
    async fn step(&mut self, cx: &JobContext) -> Result<(u128, u128), Limit> {
        let Self { simulation, pastes, edits, .. } = self;
        let now = simulation.generation();
        let edit = edits.pop_front_if(|edit| edit.generation <= now + 1);
        if edit.is_none() && pastes.iter().all(|paste| paste.next_after(now) != Some(now + 1)) {
            cx.advance(simulation, 1).await?;
            let turnover = simulation.turnover().expect("a step of one is counted");
            return Ok((turnover.births, turnover.deaths));
        }
        // The engine counts only what the rule changes.
        let before = simulation.rule().live_cells(&simulation.pattern());
        cx.advance(simulation, 1).await?;
        if let Some(Entry { rule, flipped, .. }) = edit {
            let edited = simulation.pattern().symmetric_difference(&flipped);
            simulation.restore(&edited, &rule, now + 1)?;
        }
        let after = simulation.rule().live_cells(&simulation.pattern());
        Ok((after.difference(&before).population(), before.difference(&after).population()))
    }
}

// For the game, whose runs have edits.
#[doc(hidden)]
impl Series {
    /// Starts at `board`, which holds a whole generation, and makes the later `edits` as it runs.
    pub fn with_edits(
        board: &Entry,
        edits: Vec<Entry>,
        pastes: Vec<Paste>,
        options: Options,
    ) -> Result<Self, Limit> {
        let mut simulation =
            Simulation::starting_at(board.generation, &board.flipped, &board.rule, options)?;
        simulation.set_pastes(&pastes);
        Ok(Self { simulation, pastes, edits: edits.into(), changes: None })
    }
}

/// 0, each multiple of `step` below `last`, and `last`.
pub fn sampled(last: u128, step: NonZeroU128) -> impl Iterator<Item = u128> {
    successors(Some(0), move |&at: &u128| {
        (at < last).then(|| at.saturating_add(step.get()).min(last))
    })
}

/// The columns of a table of rows.
#[derive(Clone, Copy)]
pub struct Columns {
    /// Whether the third one names the row's pattern.
    pub has_names: bool,
    /// The most states that any of the rules has. With more than two, each but 0 has a column.
    pub states: u16,
}

impl Columns {
    /// Writes the row of headings.
    pub fn write_headings(self, csv: &mut Csv) {
        csv.text("generation").text("population");
        if self.has_names {
            csv.text("name");
        }
        for heading in ["births", "deaths", "x", "y", "width", "height"] {
            csv.text(heading);
        }
        for state in counted_states(self.states) {
            csv.text(&format!("state_{state}"));
        }
        csv.end_row();
    }

    /// Writes a row of the pattern `name`.
    pub fn write(self, csv: &mut Csv, row: &Row, name: &str) {
        csv.number(row.generation).number(row.population);
        if self.has_names {
            csv.text(name);
        }
        csv.optional(row.births).optional(row.deaths);
        let corner = row.bounds.map(Rect::top_left);
        csv.optional(corner.map(|it| it.x)).optional(corner.map(|it| it.y));
        csv.number(row.bounds.map_or(0, Rect::width)).number(row.bounds.map_or(0, Rect::height));
        for state in counted_states(self.states) {
            csv.number(row.in_state(state));
        }
        csv.end_row();
    }
}

/// The states that are counted one by one, under a rule with so many `states`.
pub fn counted_states(states: u16) -> impl Iterator<Item = u8> {
    (1..=u8::MAX).take_while(move |&state| states > 2 && u16::from(state) < states)
}

/// The most states that any rule has which `pastes` change to, or 0 if they change none.
pub fn pasted_states(pastes: &[Paste]) -> u16 {
    let rules = pastes.iter().filter_map(|paste| paste.rule.as_ref()?.parse());
    rules.map(|rule| rule.states()).max().unwrap_or(0)
}
