//! Random rule files, each with its meaning.

use std::cell::RefCell;
use std::ops::Range;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::model::Model;
use crate::reference::{HEXAGONAL, MOORE, Offset, VON_NEUMANN};

pub const NEIGHBOURHOODS: [(&str, &[Offset], &str); 4] = [
    ("vonNeumann", VON_NEUMANN, "none permute rotate4 rotate4reflect reflect_horizontal"),
    (
        "Moore",
        MOORE,
        "none permute rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect",
    ),
    ("hexagonal", HEXAGONAL, "none permute rotate2 rotate3 rotate6 rotate6reflect"),
    ("oneDimensional", &[(-1, 0), (1, 0)], "none permute reflect"),
];

/// A state or a variable: its name, and the states that it stands for.
type Entry = (String, Vec<u8>);

/// Whether the states can be dealt out to the sets, one to each.
fn can_deal(states: &mut [u8], sets: &[Vec<u8>]) -> bool {
    (0..states.len()).any(|at| {
        let is_new = !states[..at].contains(&states[at]);
        states.swap(0, at);
        let fits = is_new && sets[0].contains(&states[0]) && can_deal(&mut states[1..], &sets[1..]);
        states.swap(0, at);
        fits
    }) || states.is_empty()
}

fn fits(near: &[u8], sets: &[Vec<u8>], symmetry: &str) -> bool {
    let size = near.len();
    let turns = symmetry.chars().find_map(|c| c.to_digit(10)).unwrap_or(1) as usize;
    let in_order = |place: &dyn Fn(usize) -> usize| {
        (0..size).all(|at| sets[at].contains(&near[place(at) % size]))
    };
    match symmetry {
        "permute" => can_deal(&mut near.to_vec(), sets),
        "reflect" => in_order(&|at| at) || in_order(&|at| at + 1),
        _ => (0..size).step_by(size / turns).any(|by| {
            in_order(&|at| by + at)
                || symmetry.contains("reflect") && in_order(&|at| by + size - at)
        }),
    }
}

/// A line for each value of the variables that `line` has twice, of which `a` changes fastest.
fn written_out(line: &[Entry]) -> Vec<Vec<Vec<u8>>> {
    let mut lines = vec![Vec::from_iter(line.iter().map(|entry| entry.1.clone()))];
    for name in ["b", "a"] {
        let places = Vec::from_iter((0..line.len()).filter(|&at| line[at].0 == name));
        if places.len() > 1 {
            let bind = |mut sets: Vec<Vec<u8>>, value: u8| {
                places.iter().for_each(|&at| sets[at] = vec![value]);
                sets
            };
            let values = &line[places[0]].1;
            let bound =
                lines.iter().flat_map(|sets| values.iter().map(|&it| bind(sets.clone(), it)));
            lines = bound.collect();
        }
    }
    lines
}

pub fn table(
    random: &mut Rng,
    name: &str,
    ring: &'static [Offset],
    symmetry: &'static str,
    length: Range<usize>,
) -> Model {
    let states = random.choice([2, 3, 3, 4, 5, 12]).unwrap();
    let mut file = format!(
        "@RULE Trial\n@TABLE\nn_states:{states}\nneighborhood:{name}\nsymmetries:{symmetry}\n"
    );
    let names =
        ["a".to_owned(), "b".to_owned()].into_iter().chain((0..9).map(|at| format!("v{at}")));
    let variables = Vec::from_iter(names.map(|name| {
        let mut values = Vec::from_iter(0..states);
        random.shuffle(&mut values);
        values.truncate(values.len() - random.usize(..2));
        file += &format!("var {name}={{{}}}\n", format!("{values:?}").trim_matches(['[', ']']));
        (name, values)
    }));
    let fixed = |state: u8| (state.to_string(), vec![state]);
    let mut lines = vec![vec![fixed(0); ring.len() + 2]];
    for _ in 0..random.usize(length) {
        let mut line = Vec::from_iter((0..=ring.len()).map(|at| match random.u8(..9) {
            0 | 1 => variables[random.usize(..2)].clone(),
            2 | 3 => fixed(random.u8(..states) * random.u8(..2)),
            _ => variables[2 + at].clone(),
        }));
        let input =
            line.iter().find(|entry| ["a", "b"].contains(&entry.0.as_str()) && random.bool());
        line.push(input.cloned().unwrap_or_else(|| fixed(random.u8(..states))));
        lines.push(line);
    }
    for line in &lines {
        file += &(Vec::from_iter(line.iter().map(|entry| entry.0.as_str())).join(",") + "\n");
    }
    let lines = Vec::from_iter(lines.iter().flat_map(|line| written_out(line)));
    let known = RefCell::new(FxHashMap::default());
    let model = Model::new("Trial".to_owned(), states.into(), move |view| {
        let (centre, near) = (view.centre(), Vec::from_iter(ring.iter().map(|&at| view.at(at))));
        *known.borrow_mut().entry((centre, near)).or_insert_with_key(|(_, near)| {
            let matches = |sets: &&Vec<Vec<u8>>| {
                sets[0].contains(&centre) && fits(near, &sets[1..=near.len()], symmetry)
            };
            lines.iter().find(matches).map_or(centre, |sets| sets[near.len() + 1][0])
        })
    });
    model.with_file(file)
}

pub fn tree(random: &mut Rng) -> Model {
    const ORDER: [Offset; 9] =
        [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];
    const NODES_PER_LEVEL: usize = 4;
    let order = if random.bool() { &ORDER[..] } else { &ORDER[4..] };
    let states = random.choice([2, 3, 4, 7, 40, 256]).unwrap();
    let mut nodes: Vec<(usize, Vec<usize>)> = Vec::new();
    for level in 1..=order.len() {
        let choices =
            if level == 1 { 0..states } else { nodes.len() - NODES_PER_LEVEL..nodes.len() };
        for node in 0..if level == order.len() { 1 } else { NODES_PER_LEVEL } {
            let mut entries = Vec::from_iter((0..states).map(|_| random.usize(choices.clone())));
            // Empty space leads through the first node of each level, to state 0.
            if node == 0 {
                entries[0] = choices.start;
            }
            nodes.push((level, entries));
        }
    }
    let (neighbours, count) = (order.len() - 1, nodes.len());
    let mut file = format!(
        "@RULE Trial\n@TREE\nnum_states={states}\nnum_neighbors={neighbours}\nnum_nodes={count}\n"
    );
    for (level, entries) in &nodes {
        file += &format!(
            "{level} {}\n",
            Vec::from_iter(entries.iter().map(usize::to_string)).join(" ")
        );
    }
    let model = Model::new("Trial".to_owned(), states as u16, move |view| {
        order.iter().fold(count - 1, |node, &at| nodes[node].1[usize::from(view.at(at))]) as u8
    });
    model.with_file(file)
}
