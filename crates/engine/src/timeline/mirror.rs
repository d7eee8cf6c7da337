//! Sending a detached timeline to and from a program that shares no memory with this one.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::run::{Edit, Keyframe, Record, Run, Sample};
use super::state::Timeline;
use crate::paste::Paste;
use crate::pattern::NodeTable;
use crate::simulation::Particulars;
use crate::{Pattern, Rule, Simulation};

/// What both sides of a connection have, so that each cell, rule and paste is sent once.
///
/// The sides must take turns: one packs only when it has unpacked all that the other has packed.
#[derive(Default)]
pub struct Mirror {
    nodes: NodeTable,
    rules: Vec<Rule>,
    pastes: Vec<Paste>,
}

/// A timeline with no engine, details or undo steps, less what the other side has.
#[derive(Serialize, Deserialize)]
pub struct Packed {
    news: News,
    particulars: Particulars,
    board: (u32, usize),
    work: u32,
    origin: Entry,
    edits: Vec<Entry>,
    keyframes: Vec<Entry>,
    samples: Vec<(u128, u128)>,
    furthest: u128,
    counters: (u128, u64, u64),
}

/// The changes to a mirror.
#[derive(Default, Serialize, Deserialize)]
struct News {
    nodes: ByteBuf,
    rules: Vec<Rule>,
    pastes: Option<Vec<Paste>>,
}

/// A keyframe's or an edit's generation, the numbers of its cells and its rule, and its size.
type Entry = (u128, (u32, usize), usize);

impl Mirror {
    /// What the other side needs to make a frozen copy of `timeline`.
    pub fn pack(&mut self, timeline: &Timeline) -> Packed {
        let (simulation, mut news) = (timeline.simulation.frozen(), News::default());
        self.nodes.remove_unused(&mut news.nodes);
        if self.pastes != simulation.pastes() {
            self.pastes = simulation.pastes().to_vec();
            news.pastes = Some(self.pastes.clone());
        }
        let work = self.nodes.add(&simulation.work(), &mut news.nodes);
        let mut add = |pattern: &Pattern, rule: &Rule| {
            let rule = self.rules.iter().rposition(|known| known == rule).unwrap_or_else(|| {
                self.rules.push(rule.clone());
                news.rules.push(rule.clone());
                self.rules.len() - 1
            });
            (self.nodes.add(pattern, &mut news.nodes), rule)
        };
        let Run { origin, furthest, record } = &timeline.run;
        let edits =
            record.edits.iter().map(|it| (it.generation, add(&it.flipped, &it.rule), it.bytes));
        let edits = edits.collect();
        let board = add(&simulation.pattern(), simulation.rule());
        let mut entry = |it: &Keyframe| (it.generation, add(&it.pattern, &it.rule), it.bytes);
        Packed {
            particulars: simulation.particulars(),
            board,
            work,
            origin: entry(origin),
            edits,
            keyframes: record.keyframes.iter().map(entry).collect(),
            samples: record.samples.iter().map(|it| (it.generation, it.population)).collect(),
            furthest: *furthest,
            counters: (timeline.effort, timeline.revision, timeline.interventions),
            news,
        }
    }

    /// The copy, unless it was packed out of turn.
    pub fn unpack(&mut self, packed: Packed) -> Option<Timeline> {
        self.nodes.apply(&packed.news.nodes)?;
        self.rules.extend(packed.news.rules);
        if let Some(pastes) = packed.news.pastes {
            self.pastes = pastes;
        }
        let find = |(cells, rule): (u32, usize)| {
            Some((self.nodes.pattern(cells)?, self.rules.get(rule)?.clone()))
        };
        let keyframe = |(generation, numbers, bytes): Entry| {
            find(numbers).map(|(pattern, rule)| Keyframe { generation, pattern, rule, bytes })
        };
        let edit = |(generation, numbers, bytes): Entry| {
            find(numbers).map(|(flipped, rule)| Edit { generation, flipped, rule, bytes })
        };
        let sample = |(generation, population)| Sample { generation, population };
        let record = Record {
            edits: packed.edits.into_iter().map(edit).collect::<Option<_>>()?,
            keyframes: packed.keyframes.into_iter().map(keyframe).collect::<Option<_>>()?,
            samples: packed.samples.into_iter().map(sample).collect(),
        };
        let run = Run { origin: keyframe(packed.origin)?, furthest: packed.furthest, record };
        let ((pattern, rule), work) = (find(packed.board)?, self.nodes.pattern(packed.work)?);
        let simulation = Simulation::from_particulars(
            packed.particulars,
            pattern,
            work,
            rule,
            self.pastes.clone(),
        );
        let mut timeline = Timeline::with_run(simulation, run);
        (timeline.effort, timeline.revision, timeline.interventions) = packed.counters;
        timeline.details_mut().script.pastes.clone_from(&self.pastes);
        Some(timeline)
    }
}
