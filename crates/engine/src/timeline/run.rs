//! What is known about one run: its first board, its edits, its keyframes and its populations.

use serde::{Deserialize, Serialize};

use crate::{Pattern, Rule, Simulation};

const MAX_KEYFRAMES: usize = 128;
const MAX_SAMPLES: u128 = 512;

/// A generation in full, after any edit made at it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Keyframe {
    pub generation: u128,
    pub pattern: Pattern,
    pub rule: Rule,
    pub bytes: usize,
}

impl Keyframe {
    pub fn of(simulation: &Simulation) -> Self {
        Self::new(simulation.generation(), simulation.pattern(), simulation.rule().clone())
    }

    pub fn new(generation: u128, pattern: Pattern, rule: Rule) -> Self {
        Self { generation, bytes: size_of::<Self>() + pattern.memory_bytes(), pattern, rule }
    }

    pub fn population(&self) -> u128 {
        self.rule.population_of(&self.pattern)
    }
}

/// All that was changed at one generation.
#[derive(Clone, Serialize, Deserialize)]
pub struct Edit {
    pub generation: u128,
    /// The cells that differ from what the step to this generation gave.
    pub flipped: Pattern,
    /// The rule from here on.
    pub rule: Rule,
    pub bytes: usize,
}

/// A point of the population plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// When it was taken.
    pub generation: u128,
    /// The live cells then.
    pub population: u128,
}

/// A stretch of history. Each list is in order of generation.
#[derive(Clone, Default)]
pub struct Record {
    pub edits: Vec<Edit>,
    pub keyframes: Vec<Keyframe>,
    pub samples: Vec<Sample>,
}

impl Record {
    /// Takes away everything after `last`, or everything if that is `None`.
    pub fn split_after(&mut self, last: Option<u128>) -> Self {
        fn split<T>(list: &mut Vec<T>, stays: impl Fn(&T) -> bool) -> Vec<T> {
            list.drain(list.partition_point(stays)..).collect()
        }
        Self {
            edits: split(&mut self.edits, |edit| Some(edit.generation) <= last),
            keyframes: split(&mut self.keyframes, |keyframe| Some(keyframe.generation) <= last),
            samples: split(&mut self.samples, |sample| Some(sample.generation) <= last),
        }
    }

    pub fn append(&mut self, later: Self) {
        self.edits.extend(later.edits);
        self.keyframes.extend(later.keyframes);
        self.samples.extend(later.samples);
    }

    pub fn edit_bytes(&self) -> usize {
        self.edits.iter().map(|edit| edit.bytes).sum()
    }

    pub fn keyframe_bytes(&self) -> usize {
        self.keyframes.iter().map(|keyframe| keyframe.bytes).sum()
    }

    pub fn bytes(&self) -> usize {
        self.edit_bytes() + self.keyframe_bytes() + size_of_val(&*self.samples)
    }
}

#[derive(Clone)]
pub struct Run {
    /// The first generation, with the edits made at it. It is never dropped.
    pub origin: Keyframe,
    pub furthest: u128,
    pub record: Record,
}

impl Run {
    pub fn new(origin: Keyframe) -> Self {
        let first = Sample { generation: origin.generation, population: origin.population() };
        let record = Record { samples: vec![first], ..Record::default() };
        Self { furthest: origin.generation, origin, record }
    }

    /// The last keyframe that is not after `generation`.
    pub fn keyframe_for(&self, generation: u128) -> &Keyframe {
        let keyframes = &self.record.keyframes;
        let count = keyframes.partition_point(|keyframe| keyframe.generation <= generation);
        keyframes[..count].last().unwrap_or(&self.origin)
    }

    /// The first edit that is not before `generation`.
    pub fn edit_from(&self, generation: u128) -> Option<&Edit> {
        let edits = &self.record.edits;
        edits.get(edits.partition_point(|edit| edit.generation < generation))
    }

    pub fn add_keyframe(&mut self, new: Keyframe) {
        let keyframes = &mut self.record.keyframes;
        keyframes.insert(keyframes.partition_point(|old| old.generation < new.generation), new);
    }

    /// Drops the keyframes whose loss leaves the smallest gap for their distance from `now`, so
    /// that the time a seek takes stays in proportion to how far it goes.
    pub fn thin_keyframes(&mut self, now: u128, max_bytes: usize) {
        while self.record.keyframes.len() > MAX_KEYFRAMES
            || self.record.keyframe_bytes() > max_bytes
        {
            let mut generations = vec![self.origin.generation];
            generations.extend(self.record.keyframes.iter().map(|keyframe| keyframe.generation));
            generations.push(self.furthest);
            let losses = generations.windows(3).map(|around| {
                (around[2] - around[0]) as f64 / (around[1].abs_diff(now) as f64 + 1.0)
            });
            let Some((least, _)) = losses.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)) else {
                return;
            };
            self.record.keyframes.remove(least);
        }
    }

    /// Notes that the run has reached `generation`. The span is cut into equal buckets, which
    /// merge in pairs as it grows, and `population` is only asked for if this one has no sample.
    pub fn reach(&mut self, generation: u128, population: impl FnOnce() -> u128) {
        self.furthest = self.furthest.max(generation);
        let start = self.origin.generation;
        let width_bits = u128::BITS - ((self.furthest - start) / MAX_SAMPLES).leading_zeros();
        let bucket = |generation: u128| (generation - start) >> width_bits;
        let samples = &mut self.record.samples;
        let found = samples.binary_search_by_key(&bucket(generation), |old| bucket(old.generation));
        if let Err(index) = found {
            samples.insert(index, Sample { generation, population: population() });
        }
        if samples.len() > MAX_SAMPLES as usize {
            samples.dedup_by_key(|sample| bucket(sample.generation));
        }
    }
}
