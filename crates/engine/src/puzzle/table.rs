//! A truth table that a machine of parts has to follow.
//!
//! It is checked in one run. Row k goes in at generation k × `every`, so a machine may remember.

use serde::{Deserialize, Serialize};

use crate::Rect;
use crate::parts::{Parts, Signal};

/// What goes into a machine, what must come out, and what it may be built of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    /// Where signals are put on the board.
    pub inputs: Vec<Pin>,
    /// Where they are watched for. Each is the input port of a fixed part.
    pub outputs: Vec<Pin>,
    /// A bit for each input, and one for each output. The first pin has the lowest bit.
    pub rows: Vec<(u8, u8)>,
    /// The generations from one row to the next.
    pub every: u32,
    /// The parts among the given cells.
    pub fixed: Parts,
    /// Names of built-in designs, ids of levels whose machines are offered, `route` and `wire`.
    pub tray: Vec<String>,
    /// Parts that win.
    pub machine: Parts,
    /// The costs to match.
    pub par: Costs,
}

/// An input or an output of a machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    /// Pins that share a name are the digits of one number.
    pub name: String,
    /// What a signal here adds to that number.
    pub worth: u32,
    /// The signal as it sets out or arrives.
    pub signal: Signal,
    /// The generations into its row at which an output must arrive, or an input sets out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<u32>,
}

/// What a machine takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Costs {
    /// Its parts. Wires do not count.
    pub parts: u32,
    /// The cells of the rectangle round its parts and wires.
    pub area: u32,
    /// The most generations from the start of a row to one of its outputs.
    pub time: u32,
}

impl Costs {
    /// How many of the three are no more than those of `par`.
    pub fn pars_met(self, par: Self) -> u32 {
        u32::from(self.parts <= par.parts)
            + u32::from(self.area <= par.area)
            + u32::from(self.time <= par.time)
    }
}

impl Table {
    /// Each signal that goes in, with its generation, in the order of the rows.
    pub fn signals(&self) -> impl Iterator<Item = (Signal, i64)> {
        self.rows.iter().zip(0..).flat_map(move |(&(bits, _), row)| {
            let start = row * i64::from(self.every);
            let pins = self.inputs.iter().zip(0..8).filter(move |it| bits >> it.1 & 1 == 1);
            pins.map(move |(pin, _)| (pin.signal, start + i64::from(pin.time.unwrap_or(0))))
        })
    }

    /// The generations from the start of a row to that of an output's window, which is `every`
    /// long. It is 0 unless the output is due after the next row has begun.
    pub fn lag(&self, output: &Pin) -> u32 {
        output.time.filter(|&time| time >= self.every).map_or(0, |time| time - self.every / 2)
    }

    /// The generation at which the last window ends.
    pub fn generations(&self) -> u32 {
        let lag = self.outputs.iter().map(|pin| self.lag(pin)).max().unwrap_or(0);
        let rows = u32::try_from(self.rows.len()).unwrap_or(u32::MAX);
        rows.saturating_mul(self.every).saturating_add(lag)
    }

    /// The rectangle round the pins and the fixed parts.
    pub fn bounds(&self) -> Option<Rect> {
        let pins = self.inputs.iter().chain(&self.outputs).filter(|pin| pin.signal.is_usable());
        let pins = pins.filter_map(|pin| pin.signal.cells().bounds());
        pins.chain(self.fixed.bounds()).reduce(Rect::union)
    }

    /// A pin's name, with its worth if it is one of several digits.
    pub fn label(&self, pin: &Pin) -> String {
        let mut pins = self.inputs.iter().chain(&self.outputs);
        match pins.any(|other| other.name == pin.name && other.worth != pin.worth) {
            true => format!("{} ({})", pin.name, pin.worth),
            false => pin.name.clone(),
        }
    }
}
