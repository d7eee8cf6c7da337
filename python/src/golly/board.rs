//! A layer's cells, kept in whichever form the last call needed.
//!
//! Single cells are written to a table, which joins the pattern when all of it is next read. After
//! a run the cells stay in the engine until they are edited, or many are read.

use pyo3::prelude::*;
use rustc_hash::FxHashMap;
use vivarium_engine::{Cell, Limit, Options, Pattern, Rect, Rule, Scene, Simulation};

use super::cell_list::pattern_of;
use crate::error::limit;
use crate::waiting::advance;

/// The table of edits joins the pattern at this size, while it still fits in the processor's cache.
const MOST_EDITS: usize = 1 << 14;
/// After a run, this many parts are read from the engine before all of its cells are.
const MOST_PARTS: usize = 32;
/// A pattern that would leave the engine's coordinates is moved back to 0, 0 this often.
const LEG: u128 = 1 << 61;
const MOST_LEGS: u128 = 1 << 16;

#[derive(Default)]
pub struct Board {
    scene: Scene,
    /// Newer than the scene's pattern.
    edits: FxHashMap<Cell, u8>,
    simulation: Option<Simulation>,
    newest: Newest,
    /// Since the last run.
    parts_read: usize,
    /// Whether the cells have travelled past the coordinate limit, so that only their shape is known.
    is_out_of_range: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Newest {
    #[default]
    Scene,
    Simulation,
    Both,
}

impl Board {
    /// Replaces everything, and keeps the engine for its caches.
    pub fn replace(&mut self, scene: Scene) {
        self.edits.clear();
        (self.scene, self.newest, self.is_out_of_range) = (scene, Newest::Scene, false);
    }

    /// A copy with no engine.
    pub fn duplicate(&mut self) -> Self {
        let scene = self.scene().clone();
        Self { scene, is_out_of_range: self.is_out_of_range, ..Self::default() }
    }

    pub fn scene(&mut self) -> &Scene {
        self.read_engine();
        self.apply_edits();
        &self.scene
    }

    pub fn rule(&self) -> &Rule {
        &self.scene.rule
    }

    pub fn generation(&self) -> u128 {
        self.scene.generation
    }

    pub fn pattern(&mut self) -> PyResult<&Pattern> {
        self.check_range()?;
        Ok(&self.scene().pattern)
    }

    /// The number of cells that are not in state 0.
    pub fn population(&mut self) -> u128 {
        match self.running() {
            Some(simulation) => simulation.occupied(),
            None => self.scene().pattern.population(),
        }
    }

    pub fn bounds(&mut self) -> Option<Rect> {
        match self.running() {
            Some(simulation) => simulation.bounds(),
            None => self.scene().pattern.bounds(),
        }
    }

    pub fn state(&mut self, cell: Cell) -> PyResult<u8> {
        if self.running().is_some() {
            return Ok(self.part(Rect::new(cell, cell))?.state(cell));
        }
        self.check_range()?;
        Ok(self.edits.get(&cell).copied().unwrap_or_else(|| self.scene.pattern.state(cell)))
    }

    /// The cells in `area`.
    pub fn part(&mut self, area: Rect) -> PyResult<Pattern> {
        self.check_range()?;
        self.parts_read += 1;
        Ok(match self.running().filter(|_| self.parts_read <= MOST_PARTS) {
            Some(simulation) => simulation.part(area),
            None => self.scene().pattern.cropped(area),
        })
    }

    /// The cell and the state must suit the rule.
    pub fn set_state(&mut self, cell: Cell, state: u8) -> PyResult<()> {
        self.check_range()?;
        self.read_engine();
        self.newest = Newest::Scene;
        self.edits.insert(cell, state);
        if self.edits.len() >= MOST_EDITS {
            self.apply_edits();
        }
        Ok(())
    }

    /// Replaces the pattern with what `change` makes of it, which must suit the rule.
    pub fn edit(&mut self, change: impl FnOnce(&Pattern) -> Pattern) -> PyResult<()> {
        let pattern = change(self.pattern()?);
        self.scene_mut().pattern = pattern;
        Ok(())
    }

    pub fn set_rule(&mut self, rule: Rule) {
        if rule != self.scene.rule {
            let scene = self.scene_mut();
            scene.pattern = fitted(&scene.pattern, &rule);
            (scene.rule, scene.behaviour) = (rule, None);
        }
    }

    pub fn set_generation(&mut self, generation: u128) {
        self.scene_mut().generation = generation;
    }

    /// Whether running would do nothing. In Golly an empty board does not age.
    pub fn is_idle(&mut self) -> bool {
        self.scene.script.pastes.is_empty() && self.population() == 0
    }

    /// However this ends, the board is at a whole generation.
    pub fn run(&mut self, py: Python, generations: u128, options: &Options) -> PyResult<()> {
        let end = self.generation().checked_add(generations).ok_or(Limit::Generations);
        let end = end.map_err(limit)?;
        let outcome = self.advance(py, generations, options);
        let is_too_far = |error: &PyErr| {
            error.value(py).to_string() == Limit::Coordinates.to_string()
                && generations / LEG <= MOST_LEGS
        };
        if !outcome.as_ref().is_err_and(is_too_far) {
            return outcome;
        }
        while self.generation() < end {
            py.check_signals()?;
            self.centre().map_err(limit)?;
            self.advance(py, LEG.min(end - self.generation()), options)?;
        }
        Ok(())
    }

    /// Fails if the cells' places are no longer known.
    pub fn check_range(&self) -> PyResult<()> {
        if self.is_out_of_range { Err(limit(Limit::Coordinates)) } else { Ok(()) }
    }

    fn advance(&mut self, py: Python, generations: u128, options: &Options) -> PyResult<()> {
        self.apply_edits();
        let scene = &mut self.scene;
        let simulation = match &mut self.simulation {
            Some(simulation) if self.newest != Newest::Scene => simulation,
            Some(simulation) => {
                simulation.restore(&scene.pattern, &scene.rule, scene.generation).map_err(limit)?;
                simulation.set_pastes(&scene.script.pastes);
                simulation
            }
            none => none.insert(Simulation::from_scene(scene, options.clone()).map_err(limit)?),
        };
        let outcome = advance(py, &None, simulation, generations);
        (scene.generation, self.newest) = (simulation.generation(), Newest::Simulation);
        self.parts_read = 0;
        if !scene.script.pastes.is_empty() {
            scene.rule = simulation.rule().clone();
        }
        outcome
    }

    /// Moves a small pattern that is far off back to 0, 0, by an even distance for Margolus rules.
    fn centre(&mut self) -> Result<(), Limit> {
        let Some(bounds) = self.bounds() else { return Ok(()) };
        if self.rule().grid().is_bounded() || u128::from(bounds.width().max(bounds.height())) > LEG
        {
            return Err(Limit::Coordinates);
        }
        let (Cell { x, y }, scene) = (bounds.centre(), self.scene_mut());
        scene.pattern = scene.pattern.translated(-(x & !1), -(y & !1))?;
        self.is_out_of_range = true;
        Ok(())
    }

    fn scene_mut(&mut self) -> &mut Scene {
        self.scene();
        self.newest = Newest::Scene;
        &mut self.scene
    }

    /// The simulation, if it alone has the cells.
    fn running(&self) -> Option<&Simulation> {
        self.simulation.as_ref().filter(|_| self.newest == Newest::Simulation)
    }

    fn read_engine(&mut self) {
        if let Some(simulation) = self.running() {
            (self.scene.pattern, self.newest) = (simulation.pattern(), Newest::Both);
        }
    }

    fn apply_edits(&mut self) {
        if self.edits.is_empty() {
            return;
        }
        // Taken rather than drained, since a large empty table is slow to go through.
        let edits = std::mem::take(&mut self.edits);
        let dead = edits.iter().filter(|(_, state)| **state == 0).map(|(cell, _)| *cell);
        // Each cell was checked as it was written, so neither fails.
        let dead = Pattern::from_cells(dead).unwrap_or_default();
        let live = pattern_of(edits.into_iter()).unwrap_or_default();
        self.scene.pattern = self.scene.pattern.difference(&dead).union(&live);
    }
}

/// The cells on the grid of `rule`. As in Golly, a state that it lacks becomes its highest.
pub fn fitted(pattern: &Pattern, rule: &Rule) -> Pattern {
    let (inside, top) = (pattern.cropped(rule.grid().area()), top_state(rule));
    if inside.highest_state() > top { inside.map_states(|state| state.min(top)) } else { inside }
}

pub fn top_state(rule: &Rule) -> u8 {
    (rule.states() - 1) as u8
}
