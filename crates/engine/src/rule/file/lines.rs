//! Reading a `@TABLE`: three settings, variables, and then a transition to a line.
//!
//! A transition lists a cell, its neighbours and its new state. The first that matches wins, and
//! with none the cell stays as it is. A variable that a line uses twice is *bound*: it has one value
//! in all its places, so the line stands for one transition for each value.

use rustc_hash::FxHashMap;

use super::matcher::{self, Matcher, StateSet};
use super::symmetry::{Orders, Ring};
use super::syntax::{Fault, Line, code, setting, states};
use crate::Memory;
use crate::message::excerpt;
use crate::rule::error::RuleFileError;
use crate::rule::table::{Kind, Table};

/// The most transitions, once bound variables and symmetries are written out.
const MAX_TRANSITIONS: usize = 1_000_000;
/// The most transitions times states. A matcher takes a little over a byte for each.
const MAX_ENTRIES: usize = 32_000_000;
const KEYS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

/// Reads the section whose heading is on line `heading`, and says how much memory the table takes.
pub fn read(
    name: &str,
    heading: usize,
    lines: &[Line],
    memory: Memory,
) -> Result<(Table, usize), Fault> {
    let mut settings = [None; 3];
    let lines = lines.iter().map(|&(number, line)| (number, code(line)));
    let setting_in = |line| (0..3).find_map(|key| Some((key, setting(line, KEYS[key])?)));
    for (number, line) in lines.clone() {
        match setting_in(line) {
            Some((key, value)) if settings[key].is_some_and(|(_, old)| old != value) => {
                return Err((number, RuleFileError::Repeated { key: KEYS[key] }));
            }
            Some((key, value)) => settings[key] = Some((number, value)),
            None => {}
        }
    }
    let body = lines.filter(|(_, line)| !line.is_empty() && setting_in(line).is_none());
    let first = body.clone().next().map_or(heading, |line| line.0);
    let given =
        |key: usize| settings[key].ok_or((first, RuleFileError::Missing { key: KEYS[key] }));
    let (count, ring, symmetry) = (given(0)?, given(1)?, given(2)?);
    let states = states(KEYS[0], count.1).map_err(|cause| (count.0, cause))?;
    let ring = Ring::named(ring.1).map_err(|cause| (ring.0, cause))?;
    let orders = ring.orders(symmetry.1).map_err(|cause| (symmetry.0, cause))?;

    let mut reader = Reader::new(states, ring, &orders);
    for (number, line) in body {
        reader.add(line).map_err(|cause| (number, cause))?;
        let sorted = reader.written_out * size_of::<matcher::Transition>();
        memory
            .check(reader.bytes + sorted + reader.matcher_bytes())
            .map_err(|it| (number, it.into()))?;
    }
    let bytes = reader.matcher_bytes();
    let matcher = reader.into_matcher();
    let table = Table {
        name: name.to_owned(),
        states,
        neighbourhood: ring.neighbourhood,
        symmetry: orders.symmetry,
        kind: Kind::Plain,
        transition: Box::new(move |window| matcher.next_state(window)),
    };
    Ok((table, bytes))
}

/// A line, as the numbers of the lists of states that its entries stand for.
struct Transition {
    entries: Vec<usize>,
    /// For each bound variable, its places among the entries. The first changes fastest.
    bound: Vec<Vec<usize>>,
}

struct Reader<'a> {
    states: u16,
    ring: Ring,
    orders: &'a Orders,
    /// Each state by itself, and then every list that a variable has stood for.
    lists: Vec<Vec<u8>>,
    variables: FxHashMap<&'a str, usize>,
    transitions: Vec<Transition>,
    written_out: usize,
    /// The memory of the variables and the transitions, with the room that their lists grow into.
    bytes: usize,
}

impl<'a> Reader<'a> {
    fn new(states: u16, ring: Ring, orders: &'a Orders) -> Self {
        let lists = (0..states).map(|state| vec![state as u8]).collect();
        let (variables, transitions) = Default::default();
        Self { states, ring, orders, lists, variables, transitions, written_out: 0, bytes: 0 }
    }

    fn add(&mut self, line: &'a str) -> Result<(), RuleFileError> {
        match line.strip_prefix("var").filter(|rest| rest.starts_with(char::is_whitespace)) {
            Some(definition) => self.define(definition),
            None => self.add_transition(line),
        }
    }

    fn define(&mut self, definition: &'a str) -> Result<(), RuleFileError> {
        let (name, values) = definition.split_once('=').ok_or(RuleFileError::Variable)?;
        let (mut list, mut seen) = (Vec::new(), StateSet::default());
        for word in words(values, "{}") {
            list.extend(self.lists[self.list(word)?].iter().filter(|&&state| seen.insert(state)));
        }
        if list.is_empty() || words(name, "").count() != 1 {
            return Err(RuleFileError::Variable);
        }
        self.bytes += 160 + list.capacity();
        self.variables.insert(name.trim(), self.lists.len());
        self.lists.push(list);
        self.spend(1)
    }

    fn list(&self, word: &str) -> Result<usize, RuleFileError> {
        let state = || word.parse().ok().filter(|&state| state < usize::from(self.states));
        let unknown = || RuleFileError::Entry { found: excerpt(word), states: self.states.into() };
        self.variables.get(word).copied().or_else(state).ok_or_else(unknown)
    }

    fn add_transition(&mut self, line: &str) -> Result<(), RuleFileError> {
        let expected = self.ring.places.len() + 2;
        let mut entries = Vec::from_iter(words(line, "").take(expected));
        if self.states <= 10 && entries[..].first().is_some_and(|first| is_packed(first)) {
            entries = entries[0].split_inclusive(|_| true).take(expected).collect();
        }
        if entries.len() < expected {
            return Err(RuleFileError::ShortLine { found: entries.len(), expected });
        }
        let lists = entries.iter().map(|word| self.list(word)).collect::<Result<Vec<_>, _>>()?;
        let mut names = entries.clone();
        names.sort_unstable();
        names.dedup();
        let places = |name| Vec::from_iter((0..expected).filter(|&at| entries[at] == name));
        let is_bound =
            |places: &Vec<usize>| places.len() > 1 && self.lists[lists[places[0]]].len() > 1;
        let bound = Vec::from_iter(names.into_iter().map(places).filter(is_bound));
        let output = expected - 1;
        if self.lists[lists[output]].len() > 1 && !bound.iter().any(|it| it.contains(&output)) {
            return Err(RuleFileError::Output { found: excerpt(entries[output]) });
        }
        let values = bound.iter().map(|places| self.lists[lists[places[0]]].len());
        self.spend(values.fold(self.orders.listed.len().max(1), usize::saturating_mul))?;
        self.bytes += 2 * size_of::<Transition>() + 144 + 144 * bound.len();
        self.transitions.push(Transition { entries: lists, bound });
        Ok(())
    }

    fn spend(&mut self, transitions: usize) -> Result<(), RuleFileError> {
        let most = MAX_TRANSITIONS.min(MAX_ENTRIES / usize::from(self.states));
        self.written_out = self.written_out.saturating_add(transitions);
        if self.written_out > most { Err(RuleFileError::TooMany { most }) } else { Ok(()) }
    }

    /// The most memory that the matcher will take.
    fn matcher_bytes(&self) -> usize {
        let (states, places) = (usize::from(self.states), self.ring.places.len());
        let unordered = if self.orders.listed.is_empty() { 2 * 4 * places } else { 0 };
        let masks = self.written_out.div_ceil(64) * (places + 1) * states * 8;
        // The levels above the first add less than a fiftieth.
        (masks + self.written_out * (4 + unordered)) / 50 * 51 + self.lists.len() * (80 + states)
    }

    fn into_matcher(self) -> Matcher {
        let mut all = Vec::with_capacity(self.written_out);
        for Transition { entries, bound } in &self.transitions {
            let values = |places: &Vec<usize>| &self.lists[entries[places[0]]];
            for mut choice in 0..bound.iter().map(|places| values(places).len()).product::<usize>()
            {
                let mut chosen = entries.clone();
                for places in bound {
                    let value = values(places)[choice % values(places).len()];
                    places.iter().for_each(|&place| chosen[place] = value.into());
                    choice /= values(places).len();
                }
                if let [entries @ .., output] = &chosen[..] {
                    matcher::Transition::add(
                        &mut all,
                        entries,
                        self.orders,
                        self.lists[*output][0],
                    );
                }
            }
        }
        Matcher::new(self.states, self.ring, &self.lists, all, !self.orders.listed.is_empty())
    }
}

fn words<'a>(text: &'a str, brackets: &'static str) -> impl Iterator<Item = &'a str> {
    let is_gap = move |c: char| c == ',' || c.is_whitespace() || brackets.contains(c);
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// With at most ten states, a line may be written as `012345`.
fn is_packed(word: &str) -> bool {
    word.len() > 3 && word.bytes().all(|byte| byte.is_ascii_digit())
}
