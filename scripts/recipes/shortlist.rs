//! For each object, the attempts that leave least beside it, by the quick census.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use vivarium::life::Rule;
use vivarium_analysis::search::SmallCensus;
use vivarium_library::Glider;

use crate::attempt::{Attempt, apart_until};

pub const GLIDER: &str = "xq4_153";
/// Some debris cannot be cleared without harm to the object, so several attempts are kept.
const LENGTH: usize = 32;
/// An attempt that leaves more objects is not worth clearing.
const MOST_OBJECTS: usize = 16;

/// The least is the best. No two are equal, so the order in which they come makes no difference.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// 1 for each glider that it leaves, and 2 for each other object.
    leavings: usize,
    generations: i64,
    gliders: Vec<Glider>,
}

#[derive(Default)]
pub struct Shortlist(BTreeMap<String, Vec<Entry>>);

impl Shortlist {
    /// It leaves out the objects that are `done`.
    pub fn of(attempts: impl ParallelIterator<Item = Attempt>, done: &BTreeSet<String>) -> Self {
        thread_local! {
            static CENSUS: RefCell<SmallCensus> =
                SmallCensus::new(&Rule::life()).into();
        }
        let add = |mut list: Self, attempt| {
            CENSUS.with_borrow_mut(|census| list.run(attempt, census, done));
            list
        };
        attempts.fold(Self::default, add).reduce(Self::default, Self::merged)
    }

    /// Each with the apgcode of its object.
    pub fn into_attempts(self) -> Vec<(String, Vec<Glider>)> {
        let each = |(apgcode, entries): (String, Vec<Entry>)| {
            entries.into_iter().map(move |entry| (apgcode.clone(), entry.gliders))
        };
        self.0.into_iter().flat_map(each).collect()
    }

    fn run(&mut self, attempt: Attempt, census: &mut SmallCensus, done: &BTreeSet<String>) {
        let Attempt { gliders, cells, time, generations } = attempt;
        if has_close_pair(&gliders) {
            return;
        }
        let Some((settled_by, objects)) = census.take(&cells, generations) else { return };
        let objects = Vec::from_iter(objects.map(|it| it.apgcode().unwrap_or_default()));
        if objects.len() > MOST_OBJECTS {
            return;
        }
        let leavings = objects.iter().map(|&it| if it == GLIDER { 1 } else { 2 }).sum();
        let generations = settled_by as i64 + i64::from(time - apart_until(&gliders));
        for apgcode in objects.into_iter().filter(|&it| !done.contains(it)) {
            self.add(apgcode, Entry { leavings, generations, gliders: gliders.clone() });
        }
    }

    fn add(&mut self, apgcode: &str, entry: Entry) {
        let entries = self.0.entry(apgcode.to_owned()).or_default();
        if let Err(place) = entries.binary_search(&entry) {
            entries.insert(place, entry);
            entries.truncate(LENGTH);
        }
    }

    fn merged(mut self, other: Self) -> Self {
        for (apgcode, entries) in other.0 {
            entries.into_iter().for_each(|entry| self.add(&apgcode, entry));
        }
        self
    }
}

/// Whether two gliders fly the same way with less than two empty cells between them.
fn has_close_pair(gliders: &[Glider]) -> bool {
    let are_near = |[a, b]: [i32; 2], [c, d]: [i32; 2]| (a - c).abs() < 3 && (b - d).abs() < 3;
    let touch = |a: Glider, b: Glider, time| {
        a.cells(time).iter().any(|&it| b.cells(time).iter().any(|&other| are_near(it, other)))
    };
    gliders.iter().enumerate().any(|(index, &a)| {
        let mut others = gliders[..index].iter().filter(|b| a.direction == b.direction);
        others.any(|&b| (0..4).any(|time| touch(a, b, time)))
    })
}
