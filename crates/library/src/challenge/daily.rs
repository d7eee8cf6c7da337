//! The daily puzzle. It is made from its number alone, so that everyone gets the same one.
//!
//! Each is made by taking cells away from a board that meets its goal. It is kept only if the judge
//! accepts those cells, and no answer with fewer than two.

use std::ops::RangeInclusive;

use fastrand::Rng;
use vivarium_engine::puzzle::{Goal, Puzzle, Scoring};
use vivarium_engine::{Cell, Pattern, Rect, Rule, Transform, step};

use super::definition::{Challenge, Level};
use super::trial::{Trial, Verdict};
use crate::commonest;
use crate::earlier::now;

/// The days from 1970 to 2027, whose first day has puzzle 1.
const FIRST_DAY: u64 = 20_819;

/// The number of today's puzzle. Days are those of UTC, so a time zone changes nothing.
pub fn today() -> u32 {
    number_at(now().as_secs())
}

/// The number of the puzzle at so many seconds after the start of 1970.
pub fn number_at(seconds: u64) -> u32 {
    u32::try_from((seconds / 86_400).saturating_sub(FIRST_DAY) + 1).unwrap_or(u32::MAX)
}

/// The solved days in a row that include `today` or the day before.
pub fn streak(today: u32, is_solved: impl Fn(u32) -> bool) -> u32 {
    let before = (1..today).rev().take_while(|&day| is_solved(day)).count();
    // A clock that was put back may have left solved days ahead.
    let since = (today..u32::MAX).take_while(|&day| is_solved(day)).count();
    (before + since) as u32
}

/// The puzzle with this number.
pub fn puzzle(number: u32) -> Challenge {
    let mut random = Rng::with_seed(number.into());
    let make = [mend, predict, rewind, clear][number as usize % 4];
    loop {
        if let Some(challenge) = make(&mut random).filter(is_fair) {
            return challenge;
        }
    }
}

fn is_fair(challenge: &Challenge) -> bool {
    let wins = |cells: &Pattern| {
        Trial::new(challenge, cells).is_ok_and(|it| matches!(it.finish(), Verdict::Won { .. }))
    };
    let free = Pattern::filled(challenge.area).difference(&challenge.given);
    wins(&challenge.solution)
        && !wins(&Pattern::new())
        && !free.cells().any(|cell| Pattern::from_cells([cell]).is_ok_and(|one| wins(&one)))
}

fn mend(random: &mut Rng) -> Option<Challenge> {
    let still_lifes = Vec::from_iter(commonest().filter(|apgcode| apgcode.starts_with("xs")));
    let whole = vivarium_formats::read(pick(random, &still_lifes).as_bytes()).ok()?.scene.pattern;
    let whole = whole.transformed(pick(random, &Transform::ALL)).ok()?;
    let cells = u32::try_from(whole.population()).ok().filter(|cells| (10..=18).contains(cells))?;
    let texts = [
        "daily-mend",
        "Mend it",
        "This still life has lost three cells. Put them back, so that nothing changes.",
        "Look for cells with fewer than two neighbours, and for empty squares with three.",
    ];
    let goal = Goal::Repeat { period: 1, cells, within: 0 };
    Some(challenge(texts, goal, whole.bounds()?, &whole, some_of(random, &whole, 3)?))
}

fn predict(random: &mut Rng) -> Option<Challenge> {
    let from = scattered(random, 4, 6..=9)?;
    let next = next(&from).filter(|next| next.population() >= 6)?;
    let texts = [
        "daily-predict",
        "One step ahead",
        "The dots are alive now. Fill in every square that will be alive one step later.",
        "A dot stays with two or three neighbours, and an empty square fills with three.",
    ];
    let mut made =
        challenge(texts, Goal::Predict { from }, square(4).grown(1), &next, next.clone());
    // The exact number would give part of the answer away.
    made.puzzle.budget = 20;
    Some(made)
}

fn rewind(random: &mut Rng) -> Option<Challenge> {
    let whole = scattered(random, 5, 9..=11)?;
    let cells = next(&whole).filter(|next| next.population() >= 8)?;
    let texts = [
        "daily-rewind",
        "One step back",
        "Add two cells, so that one step later the board is exactly the rings.",
        "Find a ring that would stay empty. One of your cells has to be beside it.",
    ];
    let goal = Goal::Become { cells, within: 1 };
    Some(challenge(texts, goal, square(5), &whole, some_of(random, &whole, 2)?))
}

fn clear(random: &mut Rng) -> Option<Challenge> {
    let whole = scattered(random, 5, 8..=12)?;
    let texts = [
        "daily-clear",
        "Clear the board",
        "Add two cells, so that every cell is gone within three steps.",
        "Crowd the cells in the middle, and leave those at the edge alone.",
    ];
    let goal = Goal::Vanish { after: 0, within: 3 };
    Some(challenge(texts, goal, square(5), &whole, some_of(random, &whole, 2)?))
}

/// The player gets `whole` without the cells of `solution`.
fn challenge(
    texts: [&str; 4],
    goal: Goal,
    area: Rect,
    whole: &Pattern,
    solution: Pattern,
) -> Challenge {
    let [id, name, task, hint] = texts.map(String::from);
    let (given, budget) = (whole.difference(&solution), solution.population() as u32);
    let scoring = Scoring::FewestCells;
    let puzzle = Puzzle { task, hint, area, budget, goal, scoring, solution, score: budget };
    let (level, rule) = (Level::Puzzle, Rule::life());
    Challenge { id, name, level, rule, given, annotations: Vec::new(), puzzle }
}

fn next(cells: &Pattern) -> Option<Pattern> {
    Some(step(cells, &Rule::life()).ok()?.0)
}

fn square(side: i64) -> Rect {
    Rect::new((0, 0), (side - 1, side - 1))
}

fn scattered(random: &mut Rng, side: i64, counts: RangeInclusive<u8>) -> Option<Pattern> {
    let count = random.u8(counts).into();
    some_of(random, &Pattern::filled(square(side)), count)
}

fn some_of(random: &mut Rng, cells: &Pattern, count: usize) -> Option<Pattern> {
    let mut cells: Vec<Cell> = cells.cells().collect();
    cells.sort_by_key(|cell| (cell.y, cell.x));
    Pattern::from_cells((0..count).map(|_| cells.remove(index(random, cells.len())))).ok()
}

fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[index(random, items.len())]
}

/// A random `usize` would differ between a browser and a desktop.
fn index(random: &mut Rng, length: usize) -> usize {
    random.u32(..length as u32) as usize
}
