//! What the built-in tours say is true, and their labels are where they should be.

use vivarium::library::{built_in, find_built_in};
use vivarium::life::analysis::identify;
use vivarium::life::{Cell, Pattern, Rect, Rule, Scene, Transform};
use vivarium_engine::annotations::{Annotation, Point, Shape};

use crate::annotated_pictures::{CELLS, png};
use crate::names::name_in_life;
use crate::scenes::after;

/// WireWorld's states.
const HEAD: u8 = 1;
const TAIL: u8 = 2;
const WIRE: u8 = 3;

#[derive(Clone, Copy)]
struct Tour(&'static Scene);

fn all() -> impl Iterator<Item = Tour> {
    built_in().iter().filter(|it| it.stem.starts_with("tour-")).map(|it| Tour(&it.scene))
}

impl Tour {
    /// The tour with this stem, whose stops must be at the generations that its test goes on to use.
    fn new(stem: &str, generations: &[u128]) -> Self {
        let scene = find_built_in(&format!("tour-{stem}")).unwrap();
        let stops = Vec::from_iter(scene.markup.tour.iter().flat_map(|stop| stop.generation));
        assert_eq!(stops, generations);
        Self(scene)
    }

    fn at(self, generation: u128) -> Pattern {
        after(&self.0.pattern, &self.0.rule, generation as u64)
    }

    fn shown(self, generation: u128) -> impl Iterator<Item = &'static Annotation> {
        self.0.markup.annotations.iter().filter(move |it| it.is_on_at(generation))
    }

    /// The box that is nearest to a label. One that moves as the label does comes first.
    fn box_of(self, label: &Annotation, generation: u128) -> &'static Annotation {
        let at = label.points_at(generation).next().unwrap().cell();
        let boxes = self.shown(generation).filter(|it| matches!(it.shape, Shape::Box { .. }));
        let distance = |it: &&Annotation| {
            let area = inside(it, generation);
            let (first, last) = (area.top_left(), area.bottom_right());
            (at.x - at.x.clamp(first.x, last.x)).pow(2)
                + (at.y - at.y.clamp(first.y, last.y)).pow(2)
        };
        boxes.min_by_key(|it| (it.velocity != label.velocity, distance(it))).unwrap()
    }

    /// The cells in the box of each label that is `wanted`, with its text.
    fn labelled(self, generation: u128, wanted: impl Fn(&str) -> bool) -> Vec<(String, Pattern)> {
        let board = self.at(generation);
        let labels = self.shown(generation).filter(|it| it.text().is_some_and(&wanted));
        let cells = |label| board.cropped(inside(self.box_of(label, generation), generation));
        labels.map(|label| (label.text().unwrap().into(), cells(label))).collect()
    }

    /// The cells in the box of the first label with this text.
    fn boxed(self, text: &str, generation: u128) -> Pattern {
        self.labelled(generation, |own| own == text).remove(0).1
    }

    /// The digits on show, from the front. Each 1 has a glider in its box, and each 0 nothing.
    fn digits(self, generation: u128) -> String {
        let labels = self.labelled(generation, |text| text.ends_with(['0', '1']));
        for (text, cells) in &labels {
            let expected = if text.ends_with('1') { "Glider" } else { "Nothing" };
            assert_eq!(name(cells), expected, "{text} at {generation}");
        }
        labels.iter().flat_map(|(text, _)| text.chars().last()).collect()
    }
}

/// The cells whose middles are in a box.
fn inside(annotation: &Annotation, generation: u128) -> Rect {
    let [from, to] = annotation.shape_at(generation).points()[..] else { panic!("it is no box") };
    Rect::new(from.plus_hundredths((50, 50)).cell(), to.plus_hundredths((-51, -51)).cell())
}

fn name(cells: &Pattern) -> &'static str {
    let identity = identify(cells, &Rule::life()).unwrap();
    if cells.is_empty() { "Nothing" } else { name_in_life(&identity).unwrap_or("?") }
}

fn life(cells: &Pattern, generations: u64) -> Pattern {
    after(cells, &Rule::life(), generations)
}

fn neighbours(board: &Pattern, cell: Cell) -> u128 {
    board.cropped(Rect::new(cell, cell).grown(1)).population() - u128::from(board.contains(cell))
}

fn period(cells: &Pattern) -> Option<u64> {
    (1..=60).find(|&period| life(cells, period) == *cells)
}

fn state(board: &Pattern, x: i64, y: i64) -> u8 {
    board.states().find(|(cell, _)| *cell == Cell::new(x, y)).map_or(0, |(_, state)| state)
}

fn heads(board: &Pattern) -> usize {
    board.states().filter(|&(_, state)| state == HEAD).count()
}

#[test]
fn there_are_a_dozen_tours_of_a_few_short_stops() {
    assert!(all().count() >= 12);
    for Tour(scene) in all() {
        let stops = &scene.markup.tour;
        assert_eq!((scene.tags[0].as_str(), scene.camera), ("tour", stops[0].view));
        assert!((4..=8).contains(&stops.len()) && stops.is_sorted_by_key(|stop| stop.generation));
        for stop in stops {
            let sentences = stop.caption.matches(['.', '!', '?']).count();
            assert!((1..=2).contains(&sentences) && stop.view.is_some(), "{}", stop.caption);
        }
    }
    for other in built_in().iter().filter(|it| !it.stem.starts_with("tour-")) {
        assert_eq!(find_built_in(other.stem), Some(&other.scene));
    }
}

#[test]
fn no_label_covers_a_live_cell_at_any_stop() {
    for tour in all().filter(|tour| tour.0.rule == Rule::life()) {
        for stop in &tour.0.markup.tour {
            let (view, generation) = (stop.view.unwrap(), stop.generation.unwrap());
            let [x, y] = [360.0, 200.0].map(|points| (points / view.zoom) as i64);
            let area = Rect::new((view.x - x, view.y - y), (view.x + x - 1, view.y + y - 1));
            let picture = vivarium::picture::Picture::new().area(area).size(722);
            let mut scene = Scene::new(tour.at(generation));
            assert!(!scene.pattern.cropped(area).is_empty() || tour.shown(generation).count() > 0);
            let plain = png(&picture, &scene);
            scene.generation = generation;
            scene.markup.annotations =
                tour.shown(generation).filter(|it| it.text().is_some()).cloned().collect();
            let labelled = png(&picture, &scene);
            let covered = plain.pixels.iter().zip(&labelled.pixels);
            let covered = covered.filter(|&(before, after)| *before == CELLS && after != before);
            assert_eq!(covered.count(), 0, "{}", stop.caption);
        }
    }
}

#[test]
fn a_box_holds_the_object_that_its_label_names() {
    let mut checked = 0;
    for tour in all().filter(|tour| tour.0.rule == Rule::life()) {
        for generation in tour.0.markup.tour.iter().flat_map(|stop| stop.generation) {
            let annotations = &tour.0.markup.annotations;
            for pair in annotations.windows(2).filter(|pair| pair[1].is_on_at(generation)) {
                let (Shape::Box { .. }, Some(text)) = (&pair[0].shape, pair[1].text()) else {
                    continue;
                };
                let expected = match text {
                    "Block" | "Beehive" | "Loaf" | "Boat" | "Blinker" | "Toad" | "Beacon"
                    | "Pulsar" | "Pentadecathlon" | "Dart" | "Loafer" | "Copperhead" | "Glider"
                    | "Nothing" => text,
                    "Lightweight" => "Lightweight spaceship",
                    "Wrong lane" => "Glider",
                    "Gap" | "The eater was here" => "Nothing",
                    // The eater's own tour shows it in mid-bite.
                    "Eater" if generation != 26 => "Eater 1",
                    _ => continue,
                };
                let cells = tour.at(generation).cropped(inside(&pair[0], generation));
                assert_eq!(name(&cells), expected, "{} at {generation}", tour.0.name);
                checked += 1;
            }
        }
    }
    assert!(checked > 100);
}

#[test]
fn a_riding_label_and_its_box_keep_up_with_their_ship() {
    for tour in all().filter(|tour| tour.0.rule == Rule::life()) {
        for rider in tour.0.markup.annotations.iter().filter(|it| it.velocity != (0.0, 0.0)) {
            let (first, last) = rider.span.unwrap_or((0, u128::MAX));
            if rider.text().is_some() {
                let is_its_box = |it: &Annotation| {
                    it.text().is_none() && (it.span, it.velocity) == (rider.span, rider.velocity)
                };
                assert!(tour.shown(first).any(is_its_box), "{rider:?}");
                continue;
            }
            let ship = tour.at(first).cropped(inside(rider, first));
            let last = last.min(first + 2000);
            for generation in (first..first + 10).chain([last]).filter(|&it| it <= last) {
                let alone = life(&ship, (generation - first) as u64);
                let boxed = tour.at(generation).cropped(inside(rider, generation));
                assert!(alone.difference(&boxed).is_empty(), "{rider:?} at {generation}");
            }
        }
    }
}

#[test]
fn each_rule_has_its_example() {
    let tour = Tour::new("rules", &[0, 0, 0, 0, 0, 1, 2]);
    let (before, next) = (tour.at(0), tour.at(1));
    let text = |x: i64, generation| {
        let is_under = |it: &&Annotation| it.shape.points()[0].cell().x == x;
        tour.shown(generation).filter(is_under).find_map(Annotation::text).unwrap()
    };
    for (x, count, lives, fate) in [
        (0, 1, [true, false], "Died"),
        (7, 2, [true, true], "Lived on"),
        (14, 4, [true, false], "Died"),
        (21, 3, [false, true], "Born"),
    ] {
        let cell = Cell::new(x, 0);
        assert_eq!(neighbours(&before, cell), count);
        assert_eq!([&before, &next].map(|board| board.contains(cell)), lives);
        assert!(text(x, 0).starts_with(&count.to_string()) && text(x, 1) == fate);
    }
    assert_eq!(tour.at(2), tour.at(2).cropped(Rect::new((12, -2), (16, 2))));
    assert_eq!(name(&tour.at(20)), "Traffic light");
}

#[test]
fn the_glider_swaps_two_cells_a_step_and_goes_a_square_in_four() {
    let tour = Tour::new("glider", &[0, 1, 2, 3, 4, 40, 44]);
    for generation in 0..4 {
        let (now, next) = (tour.at(generation), tour.at(generation + 1));
        assert_eq!(
            [now.difference(&next), next.difference(&now)].map(|it| it.population()),
            [2, 2]
        );
    }
    let born = tour.at(1).difference(&tour.at(0));
    assert_eq!(born, Pattern::from_cells([(0, 1), (1, 3)]).unwrap());
    let mirrored = Pattern::from_cells(tour.at(0).cells().map(|cell| (cell.y, cell.x + 1)));
    assert_eq!(tour.at(2), mirrored.unwrap());
    assert_eq!(tour.at(4), tour.at(0).translated(1, 1).unwrap());
    assert_eq!(tour.at(40), tour.at(0).translated(10, 10).unwrap());
}

#[test]
fn the_nine_shapes_have_the_periods_that_are_given() {
    let tour = Tour::new("oscillators", &[0, 10, 12, 30, 45, 60]);
    let periods = tour.labelled(0, |_| true).into_iter().flat_map(|(_, cells)| period(&cells));
    assert_eq!(Vec::from_iter(periods), [1, 1, 1, 1, 2, 2, 2, 3, 15]);
    assert_eq!(period(&tour.at(0)), Some(30));
}

#[test]
fn the_ships_finish_in_the_order_and_times_that_are_given() {
    let tour = Tour::new("race", &[0, 60, 120, 180, 420, 600]);
    let run =
        |ship, generation| tour.boxed(ship, generation).bounds().unwrap().bottom_right().x + 1;
    for (ship, time) in [("Lightweight", 120), ("Dart", 180), ("Loafer", 420), ("Copperhead", 600)]
    {
        assert_eq!([run(ship, 0), run(ship, time / 2), run(ship, time)], [0, 30, 60], "{ship}");
    }
    assert_eq!(run("Dart", 120), 40);
    let finish = tour.shown(0).find(|it| it.text() == Some("Finish")).unwrap();
    assert_eq!(finish.shape.points()[0].offset_from(Cell::default()).0, 59.5);
}

#[test]
fn the_gun_is_two_bees_and_two_blocks_and_makes_a_glider_from_its_cloud() {
    let tour = Tour::new("gun", &[0, 5, 15, 20, 30, 120]);
    let gun = tour.at(0);
    let parts = tour.labelled(0, |_| true);
    assert_eq!(parts.iter().fold(Pattern::new(), |all, (_, part)| all.union(part)), gun);
    assert!(tour.boxed("Cloud", 5).population() > 5);
    assert_eq!(life(&tour.boxed("Glider", 15), 15), tour.boxed("Glider", 30));
    assert!(!parts[0].1.difference(&tour.boxed("Knock", 20)).is_empty());
    assert_eq!(tour.at(30), gun.union(&tour.boxed("Glider", 30)));
    assert_eq!(tour.at(3000).difference(&gun).population(), 5 * 100);
    let bees = parts[2].1.union(&parts[3].1);
    assert!(life(&bees, 3000).population() < 300 && !bees.difference(&life(&bees, 60)).is_empty());
}

#[test]
fn the_eater_eats_two_gliders_and_is_wrecked_by_the_third() {
    let tour = Tour::new("eater", &[0, 26, 28, 68, 150]);
    let eater = tour.boxed("Eater", 0);
    let state = |generation| {
        let board = tour.at(generation);
        (eater.difference(&board).is_empty(), board.population())
    };
    assert_eq!([0, 28, 68, 150].map(state), [(true, 22), (true, 17), (true, 12), (false, 0)]);
    assert!(!state(26).0);
    let aimed = tour.boxed("Wrong lane", 68).translated(-2, 0).unwrap();
    assert_eq!(life(&aimed.union(&eater), 100), eater);
}

#[test]
fn each_pair_of_gliders_leaves_what_is_said_and_nothing_else() {
    let tour = Tour::new("collisions", &[0, 31, 32, 63, 64, 95, 96, 127]);
    let pair = |generation, x: i64| {
        let cells = tour.at(generation).cropped(Rect::new((x - 3, -3), (x + 17, 9)));
        cells.translated(-x, 0).unwrap()
    };
    let pairs = [pair(0, 0), pair(32, 40), pair(64, 85), pair(96, 140)];
    let left = pairs.each_ref().map(|pair| (pair.population(), name(&life(pair, 31))));
    assert_eq!(left, [(10, "Nothing"), (10, "Block"), (10, "Blinker"), (10, "Eater 1")]);
    assert_eq!(tour.at(1000).population(), 4 + 3 + 7);

    let right = pairs.each_ref().map(|pair| pair.cropped(Rect::new((6, -9), (20, 9))));
    assert_eq!(pairs[0].difference(&right[0]), pairs[1].difference(&right[1]));
    assert_eq!(life(&right[0], 4), right[1]);
    assert_eq!(life(&right[2], 6), right[0]);
}

#[test]
fn the_message_turns_the_corner_unchanged_and_is_eaten() {
    let tour = Tour::new("signals", &[0, 24, 116, 264, 268]);
    assert_eq!([0, 24, 264, 268].map(|generation| tour.digits(generation)), ["1011"; 4]);
    assert_eq!(tour.digits(116), "111");
    let gliders = tour.labelled(0, |text| text == "1");
    let rest = gliders.iter().fold(tour.at(0), |rest, (_, glider)| rest.difference(glider));
    assert!(period(&rest) == Some(1) && rest.difference(&tour.at(116)).is_empty());
    assert_eq!(tour.at(500), rest);
    let mirror = rest.difference(&tour.boxed("Eater", 0)).transformed(Transform::HalfTurn).unwrap();
    let snark = mirror.moved_to(Cell::new(20, 0)).unwrap();
    assert!(snark.difference(&find_built_in("snark-loop").unwrap().pattern).is_empty());
}

#[test]
fn the_not_gate_gives_the_opposite_of_every_input() {
    let tour = Tour::new("not-gate", &[0, 60, 88, 118, 178, 180]);
    let shown = [0, 60, 88, 118, 178].map(|generation| tour.digits(generation));
    assert_eq!(shown, ["1001", "1001", "0001", "0101", "0110"]);

    let (gun, first) = (tour.boxed("Gun", 0), tour.boxed("1", 0));
    // One glider is 30 generations behind the one before.
    let input = |place: i64| life(&first, 120 - 30 * place as u64).translated(-30, -30).unwrap();
    assert_eq!(tour.at(0), gun.union(&input(0)).union(&input(3)));
    let boxes = tour.shown(178).filter(|it| it.text().is_none() && it.velocity != (0.0, 0.0));
    let outputs = Vec::from_iter(boxes.map(|it| inside(it, 178)));
    for bits in 0..16 {
        let is_one = [0, 1, 2, 3].map(|place| bits >> place & 1 == 1);
        let ones = (0..4).filter(|&place| is_one[place as usize]);
        let board = life(&ones.fold(gun.clone(), |board, at| board.union(&input(at))), 178);
        let out = outputs.iter().map(|&area| name(&board.cropped(area)));
        assert!(out.eq(is_one.map(|one| if one { "Nothing" } else { "Glider" })), "{bits:04b}");
    }
    assert_eq!(tour.at(480).population(), tour.at(180).population() + 5 * 10);
}

#[test]
fn the_and_gate_lets_a_glider_out_only_for_two() {
    let tour = Tour::new("and-gate", &[0, 72, 176, 296, 364, 416]);
    // The last output, and then the next A and B.
    let shown = [72, 176, 296, 364, 416].map(|generation| tour.digits(generation));
    assert_eq!(shown, ["10", "001", "011", "1", "1"]);

    let inputs = [tour.boxed("A = 1", 240), tour.boxed("B = 1", 240)];
    let gate = life(&tour.at(0).cropped(Rect::new((-70, -1), (5, 60))), 240);
    assert_eq!(period(&gate), Some(30));
    for [a, b] in [[false, false], [true, false], [false, true], [true, true]] {
        let given = inputs.iter().zip([a, b]).filter(|(_, is_one)| *is_one);
        let board = given.fold(gate.clone(), |board, (input, _)| board.union(input));
        let output = if a && b { life(&inputs[0], 600) } else { Pattern::new() };
        assert_eq!(life(&board, 600), gate.union(&output), "{a} and {b}");
    }
}

#[test]
fn the_r_pentomino_has_the_numbers_that_are_given() {
    let tour = Tour::new("methuselah", &[0, 70, 300, 821, 1103, 1104]);
    assert_eq!(tour.at(0), find_built_in("r-pentomino").unwrap().pattern);
    assert_eq!([0, 70, 300, 821].map(|at| tour.at(at).population()), [5, 53, 168, 319]);
    let mut board = tour.at(0);
    for generation in 1..1200 {
        board = life(&board, 1);
        assert!(board.population() < 319 || generation == 821);
    }
    assert!(life(&tour.boxed("Glider", 70), 2000).difference(&tour.at(2070)).is_empty());
    let ash = tour.at(1104).cropped(Rect::new((-50, -50), (80, 50)));
    assert_eq!((period(&ash), tour.at(1104).difference(&ash).population()), (Some(2), 6 * 5));
    let riding = tour.shown(1104).filter(|it| it.text().is_none() && it.velocity != (0.0, 0.0));
    let boxed = riding.map(|it| name(&tour.at(1104).cropped(inside(it, 1104))));
    assert_eq!(Vec::from_iter(boxed), ["Glider"; 6]);
}

#[test]
fn electrons_move_fork_tick_and_pass_one_diode() {
    let tour = Tour::new("wireworld", &[0, 1, 14, 20, 40, 60]);
    for (generation, expected) in [(0, [TAIL, HEAD, WIRE]), (1, [WIRE, TAIL, HEAD])] {
        let board = tour.at(generation);
        assert_eq!([1, 2, 3].map(|x| state(&board, x, -20)), expected);
        let tips = tour.shown(generation).filter_map(|it| match it.shape {
            Shape::Arrow { to, .. } if it.span.is_some() => Some(Point::cell(to).x),
            _ => None,
        });
        assert!(tips.map(|x| state(&board, x, -20)).eq([TAIL, HEAD]));
    }
    assert_eq!([-22, -18].map(|y| state(&tour.at(14), 16, y)), [HEAD; 2]);
    let ticks = |x, y| Vec::from_iter((20..60).filter(|&at| state(&tour.at(at), x, y) == HEAD));
    assert_eq!([ticks(6, 0), ticks(6, 9), ticks(16, 0)], [[21, 31, 41, 51]; 3]);
    assert_eq!(ticks(16, 9), [0; 0]);
    let flipped = tour.boxed("Diode", 0).transformed(Transform::FlipX).unwrap();
    assert_eq!(flipped.moved_to(Cell::new(11, 8)).unwrap(), tour.boxed("Backwards diode", 0));
}

#[test]
fn the_adder_gives_each_sum_on_the_wire_that_is_worth_it() {
    let tour = Tour::new("adder", &[0, 25, 30, 55, 60, 85]);
    for (start, a, b) in [(0, 1, 0), (30, 0, 1), (60, 1, 1)] {
        let inputs = tour.labelled(start, |text| text.len() == 1);
        let inputs = inputs.iter().map(|(text, cells)| (text.parse().unwrap(), heads(cells)));
        assert_eq!(Vec::from_iter(inputs), [(a, a), (b, b)]);
        let board = tour.at(start + 25);
        let [twos, ones] = [-2, 3].map(|y| heads(&board.cropped(Rect::new((20, y), (30, y)))));
        assert_eq!(2 * twos + ones, a + b);
        assert_eq!(heads(&tour.boxed(&format!("{a} + {b} = {}", a + b), start + 25)), 1);
    }
    assert_eq!(heads(&tour.at(100)), 0);
}

#[test]
fn the_soup_turns_into_a_word() {
    let word =
        Tour::new("backwards", &[0, 0, 1, 2, 2]).at(2).cropped(Rect::new((-30, -30), (40, 30)));
    let row = |y| {
        String::from_iter((0..15).map(|x| if word.contains(Cell::new(x, y)) { 'O' } else { ' ' }))
    };
    let letters = [
        "O   OOO OOO OOO",
        "O    O  O   O  ",
        "O    O  OO  OO ",
        "O    O  O   O  ",
        "OOO OOO O   OOO",
    ];
    assert_eq!(([0, 1, 2, 3, 4].map(row), word.population()), (letters.map(String::from), 34));
}

#[test]
fn the_finder_s_ship_oscillator_and_catalyst_do_what_was_asked() {
    let tour = Tour::new("finder", &[0, 3, 6, 6, 36]);
    let part =
        |generation, x: i64| tour.at(generation).cropped(Rect::new((x - 20, -30), (x + 30, 30)));
    assert_eq!(part(0, 0).translated(0, -1), Ok(part(3, 0)));
    assert_eq!(period(&part(6, 60)), Some(3));
    assert_eq!((part(6, 120).population(), name(&part(36, 120))), (12, "Eater 1"));
}
