//! The player's other boards, which wait in tabs while the sandbox is on show.

use vivarium_engine::timeline::Timeline;
use vivarium_engine::{Budget, Camera, Halt, Limit, Options, Scene};
use vivarium_library::StoredBoard;

use crate::command::Comparison;

#[derive(Default)]
pub struct Tabs {
    /// The sandbox's number. Tabs stand in the order of their numbers.
    pub shown: u64,
    pub parked: Vec<Parked>,
    pub compared: Option<(u64, Comparison)>,
    /// A generation of the sandbox, and the one of the compared board that goes with it.
    pub anchor: (u128, u128),
    /// How many times a board has been parked, or changed while parked.
    pub parkings: u64,
}

pub struct Parked {
    pub number: u64,
    /// The value of `parkings` at its last change.
    pub serial: u64,
    pub timeline: Timeline,
    pub is_unsaved: bool,
    pub camera: Option<Camera>,
    pub speed: Option<f64>,
}

/// A parked board, for storing.
pub struct ParkedBoard {
    /// Its tab.
    pub number: u64,
    /// It changes whenever the board may have been edited.
    pub serial: u64,
    /// The board and its run.
    pub board: StoredBoard,
}

/// What a bar of tabs shows of one.
pub struct TabLabel<'a> {
    /// Tabs stand in the order of their numbers.
    pub number: u64,
    /// Its scene's name.
    pub name: &'a str,
    /// Whether it is the sandbox.
    pub is_shown: bool,
}

impl Tabs {
    pub fn next_number(&self) -> u64 {
        self.parked.iter().map(|it| it.number).fold(self.shown, u64::max) + 1
    }

    pub fn park(&mut self, board: Parked) -> u64 {
        self.parkings += 1;
        let at = self.parked.partition_point(|other| other.number < board.number);
        self.parked.insert(at, Parked { serial: self.parkings, ..board });
        self.parkings
    }

    /// Applies `change` to each parked board with this name, and says whether there was one.
    pub fn change_named(&mut self, name: &str, change: impl Fn(&mut Parked)) -> bool {
        let before = self.parkings;
        for parked in self.parked.iter_mut().filter(|it| it.timeline.details().name == name) {
            change(parked);
            self.parkings += 1;
            parked.serial = self.parkings;
        }
        self.parkings != before
    }

    pub fn take(&mut self, number: u64) -> Option<Parked> {
        let at = self.parked.iter().position(|it| it.number == number)?;
        Some(self.parked.remove(at))
    }

    pub fn compared(&self) -> Option<&Timeline> {
        let (number, _) = self.compared?;
        self.parked.iter().find(|it| it.number == number).map(|it| &it.timeline)
    }

    fn compared_mut(&mut self) -> Option<&mut Timeline> {
        let (number, _) = self.compared?;
        self.parked.iter_mut().find(|it| it.number == number).map(|it| &mut it.timeline)
    }

    /// Keeps the compared board as far from `now`, the sandbox's generation, as it is.
    pub fn anchor(&mut self, now: u128) {
        self.anchor = (now, self.compared().map_or(now, Timeline::generation));
    }

    /// Where the compared board is to be when the sandbox is at `now`, unless it is there.
    pub fn goal(&self, now: u128) -> Option<u128> {
        let (timeline, (here, there)) = (self.compared()?, self.anchor);
        let goal = match now.checked_sub(here) {
            Some(ahead) => there.saturating_add(ahead),
            None => there.saturating_sub(here - now).max(*timeline.span().start()),
        };
        (goal != timeline.generation()).then_some(goal)
    }

    /// A limit ends the comparison.
    pub fn seek(&mut self, goal: u128, budget: Budget) -> Result<(), Limit> {
        match self.compared_mut().and_then(|timeline| timeline.seek(goal, budget).halt) {
            Some(Halt::Limit(limit)) => {
                self.compared = None;
                Err(limit)
            }
            _ => Ok(()),
        }
    }

    /// Gives each parked board its part of `whole` MiB, and returns what is left for the sandbox.
    ///
    /// A board that waits keeps room for its cells and its history, up to an equal share. One that
    /// is compared has to run, and gets that share. One whose cells need more gets more.
    pub fn share_memory(&mut self, whole: u64) -> u64 {
        const LEAST_MIB: u64 = 4;
        let (equal, mut left) = ((whole / (self.parked.len() as u64 + 1)).max(1), whole);
        for Parked { number, timeline, .. } in &mut self.parked {
            // A timeline gives as little as a 32nd of its limit to undo.
            let bytes = 2 * timeline.simulation().memory_bytes() as u64
                + 32 * timeline.memory_bytes() as u64;
            let is_compared = self.compared.is_some_and(|(other, _)| other == *number);
            let (had, wanted) = (limit_of(timeline), (bytes >> 20) + LEAST_MIB);
            let mut mib = if is_compared { equal } else { wanted.min(equal).min(had) };
            while set_limit(timeline, mib).is_err() && mib < had {
                mib = (2 * mib).min(had);
            }
            left = left.saturating_sub(limit_of(timeline));
        }
        left.max(1)
    }
}

impl Parked {
    pub fn board(&self) -> StoredBoard {
        let scene = Scene { camera: self.camera, speed: self.speed, ..self.timeline.scene() };
        StoredBoard { scene, journal: self.timeline.journal(), is_unedited: !self.is_unsaved }
    }
}

fn limit_of(timeline: &Timeline) -> u64 {
    timeline.simulation().options().memory_mib
}

/// A new limit costs the engine its caches, so the same one is left alone.
pub fn set_limit(timeline: &mut Timeline, memory_mib: u64) -> Result<(), Limit> {
    if limit_of(timeline) == memory_mib {
        return Ok(());
    }
    timeline.set_options(Options { memory_mib, ..timeline.simulation().options().clone() })
}
