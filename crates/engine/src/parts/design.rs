//! A kind of part, with all that was measured of it.

use serde::{Deserialize, Serialize};

use super::rows::{self, MAX_PART_SIDE, MOST_CELLS};
use super::signal::Signal;
use crate::{Pattern, Rect};

/// The most characters in a name.
const MAX_NAME: usize = 200;
/// The most inputs of a part, and the most outputs.
pub const MAX_PORTS: usize = 8;
/// The longest period, repeat time or delay of a part, in generations.
pub const MAX_TIME: u32 = 16_384;

/// Cells with ports, about their own middle. Times count from a generation that shows `cells`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Design {
    /// Any text. A wire has no name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Its cells with no signal in it.
    #[serde(with = "rows")]
    pub cells: Pattern,
    /// The generations after which those cells come round again.
    #[serde(skip_serializing_if = "is_one")]
    pub period: u32,
    /// The least gap between two signals from which on every gap works.
    #[serde(skip_serializing_if = "is_one")]
    pub repeat: u32,
    /// Where signals go in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<Input>,
    /// Where they come out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outputs: Vec<Signal>,
    /// What it does. Nothing is known of inputs that are not listed together.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<Case>,
    /// Those of its cells that are never empty while it works. None stands for all of them.
    #[serde(with = "rows", skip_serializing_if = "Pattern::is_empty")]
    pub stator: Pattern,
    /// Every cell that it uses while it works. None stands for `cells`.
    #[serde(with = "rows", skip_serializing_if = "Pattern::is_empty")]
    pub envelope: Pattern,
}

/// An input port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// The signal, just before the part affects it.
    pub signal: Signal,
    /// When it is there, if it is in step with the part and with the other inputs.
    pub time: u32,
}

/// What comes out of a part when some of its inputs each get a signal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// A bit for each input. A gun has a case with none, which happens once a period.
    pub inputs: u8,
    /// The index of an output, and when a signal is there. One that a gun sends then is held back.
    pub outputs: Vec<(u8, u32)>,
}

fn is_one(number: &u32) -> bool {
    *number == 1
}

impl Default for Design {
    fn default() -> Self {
        let (name, cells, inputs, outputs, cases, stator, envelope) = Default::default();
        Self { name, cells, period: 1, repeat: 1, inputs, outputs, cases, stator, envelope }
    }
}

impl Design {
    /// Whether it is a length of wire, which has no ports of its own.
    pub fn is_wire(&self) -> bool {
        self.name.is_empty()
    }

    /// The cells that are never empty while it works.
    pub fn stator(&self) -> &Pattern {
        if self.stator.is_empty() { &self.cells } else { &self.stator }
    }

    /// Every cell that it uses while it works.
    pub fn envelope(&self) -> &Pattern {
        if self.envelope.is_empty() { &self.cells } else { &self.envelope }
    }

    /// The outputs of the case with these `inputs`, if it is known.
    pub fn case(&self, inputs: u8) -> Option<&[(u8, u32)]> {
        self.cases.iter().find(|case| case.inputs == inputs).map(|case| &*case.outputs)
    }

    /// Whether its numbers make sense, and it is within the limits.
    pub fn is_usable(&self) -> bool {
        let room = Rect::new((0, 0), (0, 0)).grown(MAX_PART_SIDE);
        let fits = |cells: &Pattern| {
            cells.population() <= MOST_CELLS as u128
                && cells.bounds().is_none_or(|it| room.union(it) == room)
        };
        let is_port = |it: Signal| it.is_usable() && room.contains(it.cell());
        let is_output =
            |&(port, time): &(u8, u32)| usize::from(port) < self.outputs.len() && time <= MAX_TIME;
        let is_case = |it: &Case| it.outputs.len() <= 64 && it.outputs.iter().all(is_output);
        (!self.cells.is_empty() && self.name.chars().nth(MAX_NAME).is_none())
            && [&self.cells, &self.stator, &self.envelope].into_iter().all(fits)
            && [self.period, self.repeat].iter().all(|it| (1..=MAX_TIME).contains(it))
            && self.inputs.len().max(self.outputs.len()) <= MAX_PORTS
            && self.inputs.iter().all(|it| is_port(it.signal) && it.time <= MAX_TIME)
            && self.outputs.iter().copied().all(is_port)
            && (self.cases.len() <= 1 << MAX_PORTS && self.cases.iter().all(is_case))
    }
}
