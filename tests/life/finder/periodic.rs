//! Spaceships and oscillators.

use std::collections::BTreeSet;

use vivarium::life::analysis::identify;
use vivarium::life::finder::FindError;
use vivarium::life::finder::periodic::{Find, Finder, Goal, Known, Problem, Symmetry};
use vivarium::life::{Budget, Options, Pattern};

use super::{one_thread, random_rule, rule};
use crate::reference::TwoState;
use crate::scenes::after;

fn run(finder: &mut Finder) -> Vec<Find> {
    let mut finds = Vec::new();
    while !finder.checkpoint().is_finished() {
        finds.extend(finder.run(Budget::unlimited()).unwrap());
    }
    finds
}

fn find(problem: &Problem, goal: Goal) -> Vec<Find> {
    run(&mut Finder::new(problem, goal, &Options::default()).unwrap())
}

fn first(problem: &Problem) -> Find {
    let mut finder = Finder::new(problem, Goal::First, &one_thread()).unwrap();
    finder.run(Budget::unlimited()).unwrap().remove(0)
}

fn codes(finds: &[Find]) -> BTreeSet<String> {
    finds.iter().map(|it| it.identity.apgcode().unwrap().to_owned()).collect()
}

fn ship(width: u32, height: u32, period: u32, [dx, dy]: [i32; 2]) -> Problem {
    Problem { dx, dy, ..Problem::new(width, height, period) }
}

/// A box and a ring of cells round it, row by row.
type States = Vec<u8>;

/// Runs every filling of the box, and gives each solution with the fewest cells that it has.
struct BruteForce<'a> {
    problem: &'a Problem,
    base: TwoState,
    states: u8,
}

impl BruteForce<'_> {
    fn places(&self) -> impl Iterator<Item = (i64, i64)> + use<> {
        let (width, height) = (i64::from(self.problem.width), i64::from(self.problem.height));
        (-1..=height).flat_map(move |y| (-1..=width).map(move |x| (x, y)))
    }

    fn is_inside(&self, (x, y): (i64, i64)) -> bool {
        (0..self.problem.width.into()).contains(&x) && (0..self.problem.height.into()).contains(&y)
    }

    fn at(&self, board: &States, (x, y): (i64, i64)) -> u8 {
        let width = i64::from(self.problem.width);
        let is_on = (-1..=width).contains(&x) && y >= -1;
        board.get(((y + 1) * (width + 2) + x + 1) as usize).filter(|_| is_on).copied().unwrap_or(0)
    }

    fn step(&self, board: &States, time: u32) -> States {
        let flashes = self.base.lives(|_| false);
        let [now, next] = [time % 2 == 1, time.is_multiple_of(2)].map(|it| it && flashes);
        let cell = |(x, y)| {
            let lives = self.base.lives(|(dx, dy)| (self.at(board, (x + dx, y + dy)) == 1) != now);
            match self.at(board, (x, y)) {
                0 | 1 if lives != next => 1,
                0 => 0,
                state => (state + 1) % self.states,
            }
        };
        self.places().map(cell).collect()
    }

    fn is_allowed(&self, board: &States, time: u32) -> bool {
        let Problem { width, height, symmetry, known, .. } = self.problem;
        let (right, bottom) = (i64::from(*width) - 1, i64::from(*height) - 1);
        let is_symmetric = |(x, y): (i64, i64)| {
            symmetry.transforms().iter().all(|transform| {
                let image = transform.apply((2 * x - right, 2 * y - bottom).into());
                self.at(board, ((image.x + right) / 2, (image.y + bottom) / 2))
                    == self.at(board, (x, y))
            })
        };
        let holds =
            |it: &Known| self.at(board, (it.x.into(), it.y.into())) == u8::from(it.is_alive);
        self.places()
            .all(|it| if self.is_inside(it) { is_symmetric(it) } else { self.at(board, it) == 0 })
            && known.iter().filter(|it| it.generation == time).all(holds)
    }

    fn solutions(&self) -> Vec<(Pattern, u32)> {
        let Problem { width, height, period, dx, dy, .. } = *self.problem;
        let solution = |mut digits: u64| {
            let start = States::from_iter(self.places().map(|it| {
                let base = if self.is_inside(it) { u64::from(self.states) } else { 1 };
                let state = (digits % base) as u8;
                digits /= base;
                state
            }));
            let (mut board, mut fewest) = (start.clone(), u32::MAX);
            for time in 0..period {
                self.is_allowed(&board, time).then_some(())?;
                fewest = fewest.min(board.iter().filter(|&&it| it == 1).count() as u32);
                board = self.step(&board, time);
            }
            let pattern = |board: States| Pattern::from_states(self.places().zip(board)).unwrap();
            let (start, end) = (pattern(start), pattern(board));
            let motion = |it| identify(it, &self.problem.rule).unwrap().motion().unwrap();
            (start.translated(dx.into(), dy.into()) == Ok(end)
                && motion(&start).period == u64::from(period))
            .then(|| (start.clone(), fewest))
        };
        (1..u64::from(self.states).pow(width * height)).filter_map(solution).collect()
    }
}

/// A rule of any kind: its text, its births and survivals, and its number of states.
type AnyRule = (String, TwoState, u8);

fn any_rule(random: &mut fastrand::Rng) -> AnyRule {
    let text = random_rule(random);
    let is_moore = text.starts_with('B') && !text.ends_with(['H', 'V']);
    let (text, states) = match random.u8(0..8) {
        0 if is_moore => (text.replace('B', "B0"), 2),
        states @ (3 | 4) if is_moore => (text, states),
        _ => (text, 2),
    };
    let base = TwoState::parse(&text);
    (if states > 2 { format!("{text}/C{states}") } else { text }, base, states)
}

/// The tightest problem that some small pattern solves, if one of a few random ones repeats.
fn planted(
    (text, base, states): &AnyRule,
    moves: bool,
    random: &mut fastrand::Rng,
) -> Option<Problem> {
    let field = BruteForce { problem: &Problem::new(7, 7, 1), base: base.clone(), states: *states };
    let pattern = |board: &States| Pattern::from_states(field.places().zip(board.clone())).unwrap();
    (0..12).find_map(|_| {
        let soup =
            |(x, y)| u8::from((2..5).contains(&x) && (2..5).contains(&y) && random.u8(0..5) < 2);
        let mut board =
            (0..2).fold(field.places().map(soup).collect(), |it, time| field.step(&it, time));
        let start = pattern(&board);
        let mut bounds = start.bounds().filter(|it| it.area() <= 16)?;
        for period in 1..=6 {
            board = field.step(&board, period - 1);
            let now = pattern(&board);
            let (from, to) =
                (start.bounds()?.top_left(), now.bounds().filter(|it| it.area() <= 20)?.top_left());
            if start.moved_to(to).as_ref() == Ok(&now) {
                let way = [(to.x - from.x) as i32, (to.y - from.y) as i32];
                let problem = ship(bounds.width() as u32, bounds.height() as u32, period, way);
                return (moves == (from != to)).then(|| Problem { rule: rule(text), ..problem });
            }
            bounds = bounds.union(now.bounds()?);
        }
        None
    })
}

fn with_empty_row_below(problem: &Problem) -> Problem {
    let Problem { width, height, period, .. } = *problem;
    let cell = |it| Known { generation: it / width, x: it % width, y: height, is_alive: false };
    Problem {
        height: height + 1,
        known: (0..period * width).map(cell).collect(),
        ..problem.clone()
    }
}

#[test]
fn every_goal_agrees_with_brute_force_on_small_boxes_under_random_rules() {
    let (mut random, mut solved, mut unsolved) = (fastrand::Rng::with_seed(30), [0; 2], 0);
    while solved.iter().any(|&count| count < 40) {
        let (rule, moves) = (any_rule(&mut random), solved[1] < solved[0]);
        let Some(mut problem) = planted(&rule, moves, &mut random) else { continue };
        let (_, base, states) = rule;
        let mut nudge =
            |side: u32| side.saturating_add_signed([-1, 0, 0, 0, 1, 1][random.usize(..6)]).max(1);
        (problem.width, problem.height) = (nudge(problem.width), nudge(problem.height));
        problem.period = if random.u8(0..8) == 0 { 2 * problem.period } else { problem.period };
        if random.u8(0..3) == 0 {
            problem.symmetry = Symmetry::ALL[random.usize(..Symmetry::ALL.len())];
        }
        let Problem { width, height, period, .. } = problem;
        for _ in 0..random.u8(0..8).saturating_sub(5) {
            let (generation, x, y) =
                (random.u32(..period), random.u32(..width), random.u32(..height));
            problem.known.push(Known { generation, x, y, is_alive: random.bool() });
        }
        let refusal = Finder::new(&problem, Goal::All, &one_thread()).err();
        let is_ill_formed = matches!(
            refusal,
            Some(FindError::NotSquare { .. } | FindError::CannotMove { .. } | FindError::OddPeriod)
        );
        if is_ill_formed || f64::from(states).powi((width * height) as i32) > 20_000.0 {
            continue;
        }
        let solutions = BruteForce { problem: &problem, base, states }.solutions();
        *if solutions.is_empty() { &mut unsolved } else { &mut solved[usize::from(moves)] } += 1;
        if let Some(refusal) = refusal {
            assert_eq!(solutions, [], "{refusal}: {problem:?}");
            continue;
        }
        let code = |it| identify(it, &problem.rule).unwrap().apgcode().unwrap().to_owned();
        let expected = BTreeSet::from_iter(solutions.iter().map(|it| code(&it.0)));
        for goal in [Goal::All, Goal::First] {
            let finds = run(&mut Finder::new(&problem, goal, &one_thread()).unwrap());
            assert_eq!(
                (codes(&finds), finds.len()),
                (expected.clone(), expected.len()),
                "{problem:?}"
            );
            assert!(
                finds.iter().all(|it| solutions.contains(&(it.pattern.clone(), it.population)))
            );
        }
        let smallest = find(&problem, Goal::Smallest).pop().map(|it| it.population);
        assert_eq!(smallest, solutions.iter().map(|it| it.1).min(), "{problem:?}");
    }
    assert!(unsolved > 30, "{unsolved}");
}

/// A cell that is given turns off the search by rows, and all leaving out of images.
#[test]
fn the_search_by_rows_and_leaving_out_images_lose_nothing_in_larger_boxes() {
    let (mut random, mut boxes, mut found) = (fastrand::Rng::with_seed(31), 0, 0);
    while boxes < 90 {
        let Some(mut problem) = planted(&any_rule(&mut random), boxes % 3 > 0, &mut random) else {
            continue;
        };
        (problem.width, problem.height) =
            (problem.width + random.u32(0..3), problem.height + random.u32(0..2));
        if problem.dx == 0 && random.u8(0..3) == 0 {
            (problem.symmetry, problem.width) =
                (Symmetry::LeftRight, problem.width + random.u32(0..4));
        }
        let given = with_empty_row_below(&problem);
        let is_small = problem.width * problem.height <= if boxes % 3 > 0 { 36 } else { 20 };
        if is_small && Finder::new(&given, Goal::All, &one_thread()).is_ok() {
            let expected = codes(&find(&given, Goal::All));
            assert_eq!(codes(&find(&problem, Goal::All)), expected, "{problem:?}");
            (boxes, found) = (boxes + 1, found + expected.len());
        }
    }
    assert!(found > 150, "{found}");
}

#[test]
fn the_smallest_ships_of_life_are_found_in_every_direction() {
    for [dx, dy] in [[0, 2], [0, -2], [2, 0], [-2, 0]] {
        let smallest = find(&ship(7, 7, 4, [dx, dy]), Goal::Smallest).pop().unwrap();
        assert_eq!((smallest.identity.apgcode(), smallest.population), (Some("xq4_6frc"), 9));
        let moved = smallest.pattern.translated(dx.into(), dy.into()).unwrap();
        assert_eq!(after(&smallest.pattern, &rule("B3/S23"), 4), moved);
    }
    assert_eq!(find(&ship(16, 6, 3, [0, 1]), Goal::Smallest).pop().unwrap().population, 25);
}

#[test]
fn the_first_find_in_a_large_box_is_a_small_object_alone() {
    assert_eq!(first(&ship(30, 30, 4, [1, -1])).identity.apgcode(), Some("xq4_153"));
    assert_eq!(first(&Problem::new(20, 20, 2)).identity.apgcode(), Some("xp2_7"));
}

#[test]
fn given_cells_are_kept_in_their_places_in_the_middle_of_a_large_box() {
    let cell = |generation, x, y, is_alive| Known { generation, x, y, is_alive };
    let known = vec![cell(0, 10, 12, true), cell(1, 10, 12, false), cell(1, 11, 13, true)];
    let found = first(&Problem { known, ..Problem::new(24, 20, 2) }).pattern;
    let next = after(&found, &rule("B3/S23"), 1);
    assert!(
        found.contains((10, 12).into())
            && !next.contains((10, 12).into())
            && next.contains((11, 13).into())
    );
}

#[test]
fn parts_and_a_search_that_is_saved_at_every_turn_find_what_the_whole_does() {
    let by_rows = Problem { rule: rule("B2-a3/S12-i3"), ..ship(5, 9, 2, [0, 1]) };
    let by_rows = [by_rows, Problem { rule: rule("B3/S23"), ..ship(6, 16, 4, [0, 2]) }];
    for problem in [Problem::new(6, 7, 2), Problem::new(6, 6, 1)].into_iter().chain(by_rows) {
        let (whole, mut finds) = (codes(&find(&problem, Goal::All)), Vec::new());
        for part in 0..3 {
            let new = || Finder::new(&problem, Goal::All, &one_thread()).unwrap();
            let mut finder = new();
            finder.keep_part(part, 3).unwrap();
            for _ in 0..20 {
                finds.extend(finder.run(Budget::until(&|| true)).unwrap());
                let saved = serde_json::to_string(finder.checkpoint()).unwrap();
                finder = new();
                finder.resume(serde_json::from_str(&saved).unwrap()).unwrap();
            }
            finds.extend(run(&mut finder));
        }
        assert_eq!(codes(&finds), whole, "{problem:?}");
    }
}

#[test]
fn a_search_that_is_stopped_is_not_finished_and_has_a_partial_result() {
    let mut finder = Finder::new(&ship(9, 20, 7, [0, 1]), Goal::All, &Options::default()).unwrap();
    assert_eq!(finder.run(Budget::until(&|| true)), Ok(vec![]));
    assert!(!finder.checkpoint().is_finished() && finder.checkpoint().progress() < 1.0);
    let generations = &finder.partial().generations;
    assert_eq!((generations.len(), generations[0].len()), (7, 180));
    assert!(generations[0].contains(&Some(true)) && generations[0].contains(&None));
}

#[test]
fn a_faulty_problem_is_refused_with_its_cause() {
    let refusal =
        |problem| Finder::new(&problem, Goal::First, &one_thread()).err().unwrap().to_string();
    let alive = |x, y| Known { generation: 0, x, y, is_alive: true };
    let crowd = vec![alive(2, 2), alive(1, 1), alive(2, 1), alive(3, 1), alive(1, 2)];
    let plain = Problem::new(6, 6, 1);
    for (problem, cause) in [
        (ship(9, 9, 3, [0, 2]), "at least 4 generations"),
        (ship(9, 9, 3, [1, 1]), "at least 4 generations"),
        (Problem { rule: rule("B2/S"), ..ship(9, 9, 2, [i32::MIN, 0]) }, "that fast"),
        (Problem::new(0, 4, 2), "from 1 to 128"),
        (Problem::new(100, 100, 2), "at most 16384"),
        (Problem::new(4, 4, 65), "from 1 to 64"),
        (Problem { rule: rule("WireWorld"), ..plain.clone() }, "WireWorld is neither"),
        (Problem { rule: rule("B03/S23"), ..plain.clone() }, "must be even"),
        (Problem { symmetry: Symmetry::Full, ..Problem::new(5, 6, 2) }, "square"),
        (Problem { symmetry: Symmetry::LeftRight, ..ship(6, 6, 4, [1, 0]) }, "cannot move"),
        (
            Problem { known: vec![alive(6, 0)], ..plain.clone() },
            "(6, 0) of generation 0 is outside",
        ),
        (Problem { known: crowd, ..plain.clone() }, "of generation 0 contradicts"),
    ] {
        assert!(refusal(problem.clone()).contains(cause), "{}", refusal(problem));
    }
}
