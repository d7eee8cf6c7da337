//! What a pattern is, how it grows, and what it turns into.

use serde::{Deserialize, Serialize};
use vivarium_engine::Pattern;

use super::activity::{Activity, Measures};
use super::apgcode::{ApgcodeEncoder, precedence};
use super::motion::Motion;
use super::state_cell::StateCell;

vivarium_engine::messages! {
    /// Why a pattern did not come back.
    #[derive(Serialize, Deserialize)]
    pub enum Hint {
        Edges { rule: String, period: u64 } = "identify-edges":
            "the board's dead edges stop it from repeating: on an endless board ({rule}) it has a period of {period}",
    }
}

/// How a pattern behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// No cell is alive.
    Empty,
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back somewhere else.
    Spaceship,
    /// It did not come back while it was watched.
    Unsettled,
}

impl Kind {
    /// Its name in the command line's JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Unsettled => "unsettled",
        }
    }
}

/// What a pattern is. Only its direction depends on its phase and orientation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    motion: Option<Motion>,
    population: u128,
    apgcode: Option<String>,
    spellings: Vec<String>,
    watched: u64,
    pub(super) hint: Option<Hint>,
    pub(super) growth: Option<Growth>,
    pub(super) becomes: Option<Box<Becomes>>,
    measures: Option<Measures>,
    #[serde(default)]
    pub(super) is_breeder: bool,
}

impl Identity {
    /// How it behaves.
    pub fn kind(&self) -> Kind {
        match self.motion {
            _ if self.population == 0 => Kind::Empty,
            None => Kind::Unsettled,
            Some(motion) if motion.moves() => Kind::Spaceship,
            Some(Motion { period: 1, .. }) => Kind::StillLife,
            Some(_) => Kind::Oscillator,
        }
    }

    /// Its period and displacement, unless it is empty or unsettled.
    pub fn motion(&self) -> Option<Motion> {
        self.motion
    }

    /// Its name in Catagolue, unless it is unsettled. An object that is too large for one gets
    /// Catagolue's stand-in, such as `ov_p30`. A gun, rake or puffer has one only as a search's find.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// How it grows, if it is unsettled because it is, or turns into, one gun, rake or puffer.
    pub fn growth(&self) -> Option<&Growth> {
        self.growth.as_ref()
    }

    /// What makes it grow. A breeder has no [`growth`](Self::growth), since it adds more in each
    /// period than in the last.
    pub fn growth_kind(&self) -> Option<GrowthKind> {
        if self.is_breeder { Some(GrowthKind::Breeder) } else { self.growth().map(Growth::kind) }
    }

    /// What it turns into, if it is unsettled because the whole of it only repeats later, or dies out.
    pub fn becomes(&self) -> Option<&Becomes> {
        self.becomes.as_deref()
    }

    /// The mean number of cells that change in a generation, unless it is unsettled, empty or huge.
    pub fn heat(&self) -> Option<f64> {
        self.measures.as_ref().map(|measures| measures.heat)
    }

    /// The share of the cells that are ever alive which change, for an object that stays put.
    pub fn volatility(&self) -> Option<f64> {
        let [stator, rotor] = self.stator_and_rotor()?.each_ref().map(Pattern::population);
        Some(rotor as f64 / (stator + rotor) as f64)
    }

    /// The cells that never change and those that do, for an object that stays put.
    pub fn stator_and_rotor(&self) -> Option<&[Pattern; 2]> {
        self.measures.as_ref()?.parts.as_ref()
    }

    /// The live cells in the phase that was examined.
    pub fn population(&self) -> u128 {
        self.population
    }

    /// Each phase as in an apgcode, without the prefix: keys for a table of names.
    pub fn spellings(&self) -> &[String] {
        &self.spellings
    }

    /// For how many generations it was run.
    pub fn watched(&self) -> u64 {
        self.watched
    }

    /// Why it is unsettled, if a reason is known.
    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    /// An object none of whose phases has been added yet.
    pub(super) fn repeating(motion: Motion, population: u128) -> Self {
        let apgcode = Some(format!("ov_{}", prefix(motion, population)));
        Self { motion: Some(motion), apgcode, ..Self::unsettled(population, motion.period) }
    }

    pub(super) fn growing(growth: Growth, population: u128, apgcode: Option<String>) -> Self {
        Self { growth: Some(growth), apgcode, ..Self::unsettled(population, 0) }
    }

    pub(super) fn unsettled(population: u128, watched: u64) -> Self {
        Self {
            motion: None,
            population,
            apgcode: (population == 0).then(|| "xs0_0".to_owned()),
            spellings: vec![],
            watched,
            hint: None,
            growth: None,
            becomes: None,
            measures: None,
            is_breeder: false,
        }
    }

    /// Takes in the changes of one whole period.
    pub(super) fn with_activity(self, activity: Activity) -> Self {
        Self { measures: self.motion.map(|motion| activity.measures(motion)), ..self }
    }

    pub(super) fn add_phase(
        &mut self,
        cells: impl Iterator<Item = StateCell>,
        time: u64,
        encoder: &ApgcodeEncoder,
    ) {
        let Some(spelling) = encoder.spell_at(cells, time) else { return };
        if let (Some(motion), Some(best)) = (self.motion, &mut self.apgcode) {
            let code = format!("x{}_{}", prefix(motion, self.population), spelling.text);
            if spelling.catalogued && (best.starts_with("ov_") || precedence(&code, best).is_lt()) {
                *best = code;
            }
        }
        self.spellings.push(spelling.text);
    }
}

fn prefix(motion: Motion, population: u128) -> String {
    match motion.period {
        period if motion.moves() => format!("q{period}"),
        1 => format!("s{population}"),
        period => format!("p{period}"),
    }
}

/// The still life, oscillator or spaceship that a pattern turns into, or the empty board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Becomes {
    pub(super) after: u64,
    pub(super) identity: Identity,
}

impl Becomes {
    /// The generations that pass before it first is that.
    pub fn after(&self) -> u64 {
        self.after
    }

    /// What it then is.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }
}

/// The sort of emitter that makes a pattern grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GrowthKind {
    /// It stays put.
    Gun,
    /// It moves, and makes only spaceships.
    Rake,
    /// It moves, and leaves something behind.
    Puffer,
    /// It makes emitters, so its population grows with the square of time.
    Breeder,
}

impl GrowthKind {
    /// Its name in the command line's JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gun => "gun",
            Self::Rake => "rake",
            Self::Puffer => "puffer",
            Self::Breeder => "breeder",
        }
    }
}

/// How a pattern grows, once it does so periodically.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Growth {
    pub(super) motion: Motion,
    pub(super) makes: Vec<(Identity, u64)>,
    pub(super) signature: String,
}

impl Growth {
    /// Whether it is a gun, a rake or a puffer.
    pub fn kind(&self) -> GrowthKind {
        let flies = |(identity, _): &(Identity, _)| identity.kind() == Kind::Spaceship;
        match self.motion.moves() {
            false => GrowthKind::Gun,
            true if self.makes.iter().all(flies) => GrowthKind::Rake,
            true => GrowthKind::Puffer,
        }
    }

    /// The emitter's period, and how far it moves in that time.
    pub fn motion(&self) -> Motion {
        self.motion
    }

    /// The objects that it adds in each period, and how many of each, commonest first.
    pub fn makes(&self) -> &[(Identity, u64)] {
        &self.makes
    }

    /// A text that is the same in every phase and orientation, however much has been made.
    pub fn signature(&self) -> &str {
        &self.signature
    }
}
