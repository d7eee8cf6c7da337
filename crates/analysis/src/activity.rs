//! Which cells of an object change, and how often.

use serde::{Deserialize, Serialize};
use vivarium_engine::{Cell, Pattern};

use super::motion::Motion;

/// The changes from each phase to the next.
pub(super) struct Activity {
    latest: Pattern,
    rotor: Pattern,
    changes: u128,
}

/// What those add up to in a period.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Measures {
    pub heat: f64,
    /// The stator and the rotor, together at the origin, unless the object moves.
    pub parts: Option<[Pattern; 2]>,
}

impl Activity {
    pub fn new(first: Pattern) -> Self {
        Self { latest: first, rotor: Pattern::new(), changes: 0 }
    }

    pub fn add(&mut self, next: Pattern) {
        let changed = self.latest.symmetric_difference(&next);
        self.changes += changed.population();
        (self.rotor, self.latest) = (self.rotor.union(&changed), next);
    }

    /// The measures, once a whole period has been added.
    pub fn measures(self, motion: Motion) -> Measures {
        let corner = self.latest.union(&self.rotor).bounds().map(|bounds| bounds.top_left());
        let parts = corner.filter(|_| !motion.moves()).and_then(|Cell { x, y }| {
            let stator = self.latest.difference(&self.rotor);
            Some([stator.translated(-x, -y).ok()?, self.rotor.translated(-x, -y).ok()?])
        });
        Measures { heat: self.changes as f64 / motion.period as f64, parts }
    }
}
