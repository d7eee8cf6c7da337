//! Levels that are played with parts: their boards, their trays, and which parts they allow.

use std::collections::BTreeMap;
use std::sync::Arc;

use vivarium_analysis::circuit::{Circuit, Medium, cells_of};
use vivarium_engine::parts::{Design, Part, Parts};
use vivarium_engine::paste::Paste;
use vivarium_engine::puzzle::{Goal, Table};
use vivarium_engine::{Pattern, Scene};

use super::definition::{Challenge, Refusal};
use super::file::built_in;
use super::limits::{MAX_PHASE_WORK, MAX_POPULATION};
use crate::tray;

impl Challenge {
    /// Its truth table, if it is played with parts.
    pub fn table(&self) -> Option<&Table> {
        match &self.goal {
            Goal::Table(table) => Some(table),
            _ => None,
        }
    }

    pub(super) fn medium(&self) -> Medium {
        Medium::of(&self.rule).unwrap_or(Medium::Life)
    }

    /// The board at generation 0: the given cells, those of `parts`, and the first signals.
    pub fn board_of(&self, parts: &Parts) -> Pattern {
        let cells = cells_of(parts, self.medium()).union(&self.given);
        let first = self.pastes().filter(|paste| paste.generation == 0);
        first.fold(cells, |cells, paste| paste.make(&cells, 0, &self.rule).unwrap_or(cells))
    }

    fn pastes(&self) -> impl Iterator<Item = Paste> {
        let signals = self.table().into_iter().flat_map(Table::signals);
        signals.map(|(signal, time)| Medium::paste(signal, time as u128))
    }

    /// The board that a player works on, with the `parts` placed so far. It sets no puzzle.
    pub fn opening_with(&self, parts: &Parts) -> Scene {
        let mut scene = Scene { pattern: self.board_of(parts), ..self.opening(&Pattern::new()) };
        scene.markup.parts = parts.clone();
        scene.script.pastes = self.pastes().filter(|paste| paste.generation > 0).collect();
        scene.script.pastes.sort_by_key(|paste| paste.generation);
        scene
    }

    /// The circuit of `parts` and then the fixed ones, with the signals of every row.
    pub fn circuit(&self, parts: &Parts) -> Circuit {
        let none = Table::default();
        let table = self.table().unwrap_or(&none);
        Circuit {
            medium: self.medium(),
            parts: parts
                .iter()
                .cloned()
                .chain(table.fixed.iter().map(|it| timed(it, table)))
                .collect(),
            loose: table
                .fixed
                .iter()
                .fold(self.given.clone(), |all, it| all.difference(&it.envelope())),
            signals: table.signals().collect(),
            area: Some(self.area),
            beat: Some(table.every.into()),
        }
    }

    /// Checks that the player may place all of `parts`.
    pub fn allows_parts(&self, parts: &Parts) -> Result<(), Refusal> {
        let table = self.table().ok_or(Refusal::PartsOnly)?;
        let is_offered = |part: &Part| match &*part.design.name {
            "" => table.tray.iter().any(|it| it == "wire"),
            name => {
                table.tray.iter().any(|it| it == name || level_name(it) == Some(name))
                    || table.machine.iter().any(|it| it.design.name == name)
            }
        };
        if !is_small(parts) || count(parts) > self.budget {
            Err(Refusal::OverBudget)
        } else if !parts.iter().all(is_offered) {
            Err(Refusal::PartsOnly)
        } else if parts.bounds().is_some_and(|it| self.area.union(it) != self.area) {
            Err(Refusal::Outside)
        } else if parts.iter().any(|it| it.covers(&self.given)) {
            Err(Refusal::Given)
        } else {
            Ok(())
        }
    }

    /// The designs in its tray. `built` has the player's machines, by the ids of their levels.
    pub fn offered(&self, built: &BTreeMap<String, Arc<Design>>) -> Vec<Arc<Design>> {
        let Some(table) = self.table() else { return Vec::new() };
        let stored = table.machine.designs();
        let find = |entry: &String| match level_name(entry) {
            Some(name) => built.get(entry).or(stored.iter().copied().find(|it| it.name == name)),
            None => tray(self.medium()).iter().find(|it| it.name == *entry),
        };
        let mut offered = Vec::from_iter(table.tray.iter().filter_map(find).cloned());
        for &design in &stored {
            let is_earlier = table.tray.iter().any(|it| level_name(it) == Some(&design.name));
            if !design.is_wire() && !is_earlier && !offered.contains(design) {
                offered.push(design.clone());
            }
        }
        offered
    }
}

/// The name of the built-in level with this id, which its machine has as a part.
pub(super) fn level_name(id: &str) -> Option<&'static str> {
    built_in().iter().find(|it| it.id == id).map(|it| &*it.name)
}

/// The parts that are not wires.
pub(super) fn count(parts: &Parts) -> u32 {
    parts.iter().filter(|it| !it.design.is_wire()).count() as u32
}

/// Whether the cells of `parts` are few, and quick to bring to their phases.
pub(super) fn is_small(parts: &Parts) -> bool {
    let cells = |part: &Part| part.design.cells.population();
    let work = |part: &Part| cells(part).max(100) * u128::from(part.phase);
    parts.is_usable()
        && parts.iter().map(cells).sum::<u128>() <= MAX_POPULATION
        && parts.iter().map(work).sum::<u128>() <= MAX_PHASE_WORK
}

/// At an output with a time, a fixed part acts as one that takes a signal only once a row.
fn timed(part: &Part, table: &Table) -> Part {
    let due = part.inputs().enumerate().find_map(|(input, port)| {
        Some((input, table.outputs.iter().find(|pin| pin.signal == port)?.time?))
    });
    let Some((input, time)) = due else { return part.clone() };
    let mut design = Design { period: table.every, ..Design::clone(&part.design) };
    design.inputs[input].time = time;
    Part { design: Arc::new(design), phase: 0, ..part.clone() }
}
