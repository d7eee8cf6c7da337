//! MCell's families, from its files, against a plain array that follows their definitions.

use fastrand::Rng;
use vivarium::life::analysis::identify;
use vivarium::life::{Cell, Grid, Limit, Pattern, Rect, Rule, Simulation};

use super::for_seeds;

const GENERATIONS: usize = 9;
/// The neighbours in reading order, and clockwise from the north.
const READING: [(i32, i32); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
const CLOCKWISE: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// The state of the cell that is this far to the right and down.
type Near<'a> = &'a dyn Fn(i32, i32) -> usize;

struct Definition {
    game: &'static str,
    text: String,
    states: usize,
    next: Box<dyn Fn(Near) -> usize>,
}

fn list<T: ToString>(items: &[T], separator: &str) -> String {
    Vec::from_iter(items.iter().map(T::to_string)).join(separator)
}

fn keyed(key: &str, items: &[i32]) -> String {
    items.iter().map(|item| format!(",{key}{item}")).collect()
}

fn some_of(random: &mut Rng, most: i32) -> Vec<i32> {
    (0..=most).filter(|_| random.u8(..3) == 0).collect()
}

fn decay(state: usize, is_born: bool, survives: bool, states: usize) -> usize {
    match state {
        0 => is_born.into(),
        1 if survives => 1,
        _ => (state + 1) % states,
    }
}

fn weighted_life(random: &mut Rng) -> Definition {
    let (weights, own, states) =
        ([(); 8].map(|()| random.i32(-2..5)), random.i32(-3..4), random.usize(2..6));
    let (survivals, births) = (some_of(random, 14), some_of(random, 14));
    let names = ["NW", "NN", "NE", "WW", "EE", "SW", "SS", "SE"].iter().zip(weights);
    let named = Vec::from_iter(names.map(|(name, weight)| format!("{name}{weight}"))).join(",");
    let text =
        format!("{named},ME{own},HI{states}{}{}", keyed("RS", &survivals), keyed("RB", &births));
    let next = move |near: Near| {
        let live = READING.iter().zip(weights).filter(|&(&(x, y), _)| near(x, y) == 1);
        let sum = (live.map(|it| it.1).sum::<i32>() + own * i32::from(near(0, 0) == 1)).max(0);
        decay(near(0, 0), sum != 0 && births.contains(&sum), survivals.contains(&sum), states)
    };
    Definition { game: "Weighted Life", text, states, next: Box::new(next) }
}

fn weighted_generations(random: &mut Rng) -> Definition {
    let (places, states) = ([(); 8].map(|()| random.i32(0..3)), random.usize(2..9));
    let weights = Vec::from_iter((0..states).map(|it| random.i32(0..if it == 0 { 1 } else { 4 })));
    let (survivals, births) = (some_of(random, 20), some_of(random, 20));
    let [sw, pw, rs, rb] = [&weights[..], &places, &survivals, &births].map(|it| list(it, ";"));
    let text = format!("WeightedGen,C{states},SW{sw},PW{pw},RS{rs},RB{rb}");
    let next = move |near: Near| {
        let sum = READING.iter().zip(places).map(|(&(x, y), it)| it * weights[near(x, y)]).sum();
        decay(near(0, 0), births.contains(&sum), survivals.contains(&sum), states)
    };
    Definition { game: "Weighted Generations", text, states, next: Box::new(next) }
}

fn rules_table(random: &mut Rng) -> Definition {
    let (is_diamond, counts_centre, counts_odd) = (random.bool(), random.bool(), random.bool());
    let states = random.usize(2..7);
    let rows = Vec::from_iter((0..10 * states - 12).map(|_| random.usize(..states)));
    let settings = [1 + u8::from(is_diamond), counts_centre.into(), counts_odd.into()];
    let text = format!("{},{}", list(&settings, ","), list(&rows, ","));
    let next = move |near: Near| {
        let places = READING.into_iter().filter(|(x, y)| !is_diamond || x * y == 0);
        let cells = places.chain(counts_centre.then_some((0, 0))).map(|(x, y)| near(x, y));
        let at = 10 * near(0, 0) + cells.filter(|&it| it == 1 || counts_odd && it % 2 == 1).count();
        if at == 0 { 0 } else { rows.get(at).copied().unwrap_or(0) }
    };
    Definition { game: "Rules table", text, states, next: Box::new(next) }
}

fn general_binary(random: &mut Rng) -> Definition {
    let (stride, states) = (random.usize(1..3), random.usize(2..5));
    let [survivals, births] = [(); 2].map(|()| [(); 256].map(|()| random.u8(..3) == 0));
    let [s, b] = [survivals, births].map(|all| {
        let runs = all[..1 << (8 / stride)].chunk_by(|a, b| a == b);
        String::from_iter(
            runs.map(|run| format!("{}{}", run.len(), if run[0] { 'b' } else { 'a' })),
        )
    });
    let text = format!("C{states},N{},S{s},B{b}", if stride == 1 { 'M' } else { 'N' });
    let next = move |near: Near| {
        let places = CLOCKWISE.into_iter().step_by(stride).enumerate();
        let at: usize = places.map(|(bit, (x, y))| usize::from(near(x, y) == 1) << bit).sum();
        decay(near(0, 0), births[at], survivals[at], states)
    };
    Definition { game: "General binary", text, states, next: Box::new(next) }
}

fn neumann_binary(random: &mut Rng) -> Definition {
    let states = random.usize(2..4);
    let digits = Vec::from_iter((0..states.pow(5)).map(|_| random.usize(..states)));
    let text = format!("{states}{}", list(&digits, ""));
    let next = move |near: Near| {
        let cells = [near(-1, 0), near(0, 1), near(1, 0), near(0, -1), near(0, 0)];
        digits[cells.iter().zip(0..).map(|(it, power)| it * states.pow(power)).sum::<usize>()]
    };
    Definition { game: "Neumann binary", text, states, next: Box::new(next) }
}

fn vote(random: &mut Rng) -> Definition {
    let counts = [some_of(random, 8), vec![9]].concat();
    let text = list(&counts, "");
    let next = move |near: Near| {
        let count = near(0, 0) + READING.iter().map(|&(x, y)| near(x, y)).sum::<usize>();
        counts.contains(&(count as i32)).into()
    };
    Definition { game: "Vote for Life", text, states: 2, next: Box::new(next) }
}

fn cyclic(random: &mut Rng) -> Definition {
    let (range, states) = (random.choice([1i32, 2, 3, 9]).unwrap(), random.usize(2..7));
    let (is_diamond, only_zero_waits) = (random.bool(), random.bool());
    let threshold = random.usize(1..=2 + 3 * (range * range) as usize / states);
    let (shape, end) =
        (if is_diamond { 'N' } else { 'M' }, if only_zero_waits { "/GH" } else { "" });
    let text = format!("R{range}/T{threshold}/C{states}/N{shape}{end}");
    let next = move |near: Near| {
        let (own, following) = (near(0, 0), (near(0, 0) + 1) % states);
        let square = (-range..=range).flat_map(|y| (-range..=range).map(move |x| (x, y)));
        let places = square.filter(|(x, y)| !is_diamond || x.abs() + y.abs() <= range);
        let count = places.filter(|&(x, y)| near(x, y) == following).count();
        if count >= threshold || only_zero_waits && own != 0 { following } else { own }
    };
    Definition { game: "Cyclic CA", text, states, next: Box::new(next) }
}

fn binary_row(random: &mut Rng) -> Definition {
    let range = random.i32(1..5);
    let digits = Vec::from_iter((0..1 << (2 * range - 1)).map(|_| random.usize(..16)));
    let text =
        format!("R{range},W{}", String::from_iter(digits.iter().map(|it| format!("{it:X}"))));
    let next = move |near: Near| {
        let bit: usize = (-range..=range).map(|x| near(x, 0) << (range - x)).sum();
        digits[digits.len() - 1 - bit / 4] >> (bit % 4) & 1
    };
    Definition { game: "1-D binary", text, states: 2, next: Box::new(next) }
}

fn totalistic_row(random: &mut Rng) -> Definition {
    let (range, states, middle) = (random.i32(1..11), random.usize(2..8), random.i32(0..2));
    let (survivals, births) = (some_of(random, 2 * range), some_of(random, 2 * range));
    let text =
        format!("R{range},C{states},M{middle}{}{}", keyed("S", &survivals), keyed("B", &births));
    let next = move |near: Near| {
        let live = (-range..=range).filter(|&x| near(x, 0) == 1 && (x != 0 || middle == 1));
        let count = live.count() as i32;
        decay(near(0, 0), births.contains(&count), survivals.contains(&count), states)
    };
    Definition { game: "1-D totalistic", text, states, next: Box::new(next) }
}

type Cells = Vec<Vec<usize>>;

fn opened(game: &str, rule: &str, cells: &Cells, height: usize, wraps: bool) -> Simulation {
    let letters =
        |row: &Vec<usize>| String::from_iter(row.iter().map(|&it| char::from(b".ABCDEFGH"[it])));
    let rows = Vec::from_iter(cells.iter().map(letters)).join("$");
    let (width, wraps) = (cells[0].len(), u8::from(wraps));
    let text = format!(
        "#MCell 4.20\n#GAME {game}\n#RULE {rule}\n#BOARD {width}x{height}\n#WRAP {wraps}\n#L {rows}"
    );
    let scene = crate::formats::open(text).scene;
    assert_eq!(scene.rule.to_string().parse::<Rule>().unwrap(), scene.rule);
    Simulation::new(&scene.pattern, &scene.rule).unwrap()
}

fn pattern(cells: &Cells, corner: Cell) -> Pattern {
    let rows = cells.iter().zip(corner.y..);
    let all = rows
        .flat_map(|(row, y)| row.iter().zip(corner.x..).map(move |(&it, x)| ((x, y), it as u8)));
    Pattern::from_states(all).unwrap()
}

fn stepped(rule: &Definition, cells: &Cells, wraps: bool) -> Cells {
    let (width, height) = (cells[0].len() as i32, cells.len() as i32);
    let next = |x: i32, y: i32| {
        (rule.next)(&|dx, dy| match (x + dx, y + dy) {
            (x, y) if wraps || (0..width).contains(&x) && (0..height).contains(&y) => {
                cells[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize]
            }
            _ if rule.game == "Neumann binary" => cells[y as usize][x as usize],
            _ => 0,
        })
    };
    Vec::from_iter((0..height).map(|y| Vec::from_iter((0..width).map(|x| next(x, y)))))
}

/// Random cells on the left of a board, and one in its last corner, so that it is not moved.
fn soup(random: &mut Rng, [width, height]: [usize; 2], states: usize) -> Cells {
    let mut state = |x| if x < 30 { random.usize(..states) } else { 0 };
    let mut cells = Vec::from_iter((0..height).map(|_| Vec::from_iter((0..width).map(&mut state))));
    cells[height - 1][width - 1] = 1;
    cells
}

#[test]
fn two_dimensional_families_follow_their_definitions() {
    let families = [
        weighted_life,
        weighted_generations,
        rules_table,
        general_binary,
        neumann_binary,
        vote,
        cyclic,
    ];
    for family in families {
        for_seeds(12, |random| {
            let (rule, wraps) = (family(random), random.bool());
            let sides = [random.choice([21, 40, 150]).unwrap(), random.usize(19..24)];
            let mut cells = soup(random, sides, rule.states);
            let mut simulation = opened(rule.game, &rule.text, &cells, sides[1], wraps);
            let corner = simulation.rule().grid().area().top_left();
            for generation in 1..=GENERATIONS {
                if generation == 6 {
                    cells.iter_mut().for_each(|row| row.fill(0));
                    cells[3][2..5].fill(random.usize(..2));
                    simulation.set_pattern(&pattern(&cells, corner)).unwrap();
                }
                cells = stepped(&rule, &cells, wraps);
                simulation.run(1).unwrap();
                assert!(
                    simulation.pattern() == pattern(&cells, corner),
                    "{} at {generation}",
                    rule.text
                );
            }
        });
    }
}

#[test]
fn one_dimensional_families_add_a_row_in_each_generation() {
    for family in [binary_row, totalistic_row] {
        for_seeds(40, |random| {
            let (rule, wraps) = (family(random), random.bool());
            let width = random.choice([21, 40, 150]).unwrap();
            let mut rows = soup(random, [width, 1], rule.states);
            let mut simulation = opened(rule.game, &rule.text, &rows, 5, wraps);
            let top = simulation.pattern().bounds().unwrap().top_left().y;
            let corner = Cell::new(simulation.rule().grid().area().top_left().x, top);
            let is_blank = |row: &Vec<usize>| row.iter().all(|&state| state == 0);
            for generations in [1, 2, 7] {
                for _ in 0..generations {
                    // An empty row takes no generation.
                    for _ in 0..2 {
                        rows.extend(stepped(&rule, &rows[rows.len() - 1..].to_vec(), wraps));
                        if !rows.last().is_some_and(is_blank) {
                            break;
                        }
                    }
                }
                simulation.run(generations).unwrap();
                assert!(simulation.pattern() == pattern(&rows, corner), "{}", rule.text);
            }
        });
    }
}

#[test]
fn a_margolus_block_with_a_wall_stays_as_it_is() {
    for_seeds(16, |random| {
        let mut results = [(); 16].map(|()| random.usize(..16));
        (results[0], results[15]) = if random.bool() { (0, results[15]) } else { (15, 0) };
        let (mut cells, text) = (soup(random, [132, 8], 2), format!("MS,D{}", list(&results, ";")));
        (0..12).for_each(|_| cells[random.usize(..8)][random.usize(..30)] = random.usize(2..5));
        let mut simulation = opened("Margolus", &text, &cells, 8, false);
        for shift in [0, 1, 0, 1, 0] {
            for (x, y) in (0..66).flat_map(|x| (0..4).map(move |y| (2 * x + shift, 2 * y + shift)))
            {
                let places = [0, 1, 2, 3].map(|it| ((x + it % 2) % 132, (y + it / 2) % 8));
                let states = places.map(|(x, y)| cells[y][x]);
                if states.iter().all(|&state| state < 2) {
                    let result = results[(0..4).map(|it| states[it] << it).sum::<usize>()];
                    (0..4).zip(places).for_each(|(bit, (x, y))| cells[y][x] = result >> bit & 1);
                }
            }
            simulation.run(1).unwrap();
            assert!(simulation.pattern() == pattern(&cells, Cell::new(-66, -4)), "{text}");
        }
    });
}

#[test]
fn a_rule_that_fills_empty_space_always_has_a_bounded_board() {
    let rule: Rule = "VoteForLife,0".parse().unwrap();
    assert_eq!(rule.grid(), Grid::torus(256, 256));
    assert_eq!(rule.with_grid(Grid::plane(0, 9999)).grid(), Grid::plane(256, 4096));
    let mut simulation = Simulation::new(&Pattern::new(), &rule).unwrap();
    simulation.run(1_000_000_001).unwrap();
    assert_eq!(simulation.pattern(), Pattern::filled(rule.grid().area()));
    // An empty board has not died out.
    assert_eq!(identify(&Pattern::new(), &rule), Err(Limit::FillsSpace));
    let refusal = "VoteForLife,0:T5000".parse::<Rule>().unwrap_err().to_string();
    assert!(refusal.contains("fills empty space"), "{refusal}");
}

#[test]
fn a_notation_like_no_other_needs_no_family_and_a_wrong_one_is_shown_an_example() {
    let spelled =
        |text: &str| text.parse::<Rule>().map(|it| it.to_string()).map_err(|it| it.to_string());
    for (text, spelling) in [
        ("NW1,RS2,RS3,RB3", "B3/S23"),
        ("Vote for Life, 56789", "B5678/S45678"),
        ("r2/t4/c5/nn", "R2/T4/C5/NN"),
        ("R2/T4/C5/NM/GH", "R2,C5,S,B4-24"),
        ("R1,W1E", "W30"),
        ("R2,W6C", "R2,W0000006C"),
        ("C0,NN,S16b,Babbab3ab", "B1/S01234V"),
    ] {
        assert_eq!(spelled(text).as_deref(), Ok(spelling));
    }
    for text in
        ["R11/T4/C5", "R1,W1FF", "NW1,XX2", "RulesTable,1,0", "NeumannBinary,22", "C0,NM,S3"]
    {
        let refusal = spelled(text).unwrap_err();
        let (_, example) = refusal.split_once("should be like ").expect(&refusal);
        assert!(spelled(example).is_ok(), "{example}");
    }
}

#[test]
fn a_soup_for_a_cyclic_rule_has_every_state() {
    let (rule, area) = ("R1/T1/C4".parse::<Rule>().unwrap(), Rect::new((0, 0), (99, 99)));
    let counts = rule.soup(area, 0.1, 1).unwrap().state_counts();
    assert!((1..4).all(|state| (2300..2700).contains(&counts[&state])), "{counts:?}");
}
