//! Stacks of generations: their cubes, how they are seen, and the solids made of them.

use rustc_hash::{FxHashMap, FxHashSet};
use vivarium::life::job::finish;
use vivarium::life::{Budget, Cell, Pattern, Rect, Rule, Scene, Simulation};
use vivarium_picture::stack::Projection;
use vivarium_picture::{Orbit, Stack, StackError};
use vivarium_runtime::{Command, Edit, Runtime, Stacker};

use crate::reference;
use crate::support::{built_in, glider_at, soup};

fn square(reach: i64) -> Rect {
    Rect::new((-reach, -reach), (reach - 1, reach - 1))
}

fn stacked(pattern: &Pattern, rule: &str, area: Rect, generations: usize) -> Stack {
    let mut simulation = Simulation::new(pattern, &rule.parse().unwrap()).unwrap();
    let mut stack = Stack::new(area, 1);
    for _ in 0..generations {
        stack.push(&simulation);
        simulation.run(1).unwrap();
    }
    stack
}

/// Each layer's generation and cells.
fn layers(stack: &Stack) -> Vec<(u128, Pattern)> {
    let cells = |layer: &vivarium_picture::stack::Layer| {
        Pattern::from_cells(layer.cubes().map(|cube| stack.cell(cube))).unwrap()
    };
    stack.layers().iter().map(|layer| (layer.generation, cells(layer))).collect()
}

fn glider() -> Pattern {
    Pattern::from_cells(glider_at([0, 0], [1, 1])).unwrap()
}

#[test]
fn the_last_256_generations_of_a_view_of_256_cells_a_side_are_all_there() {
    let (start, area) = (soup(-8, -8, 16, 5), Rect::new((-201, -5), (253, 250)));
    let stack = stacked(&start, "B3/S23", area, 260);
    let boards = std::iter::successors(Some(start), |it| reference::next(it, &Rule::life()).ok());
    let expected = (0..260).zip(boards.map(|board| board.cropped(area))).skip(4);
    assert_eq!(layers(&stack), Vec::from_iter(expected));
}

#[test]
fn a_stack_that_follows_keeps_a_glider_s_last_generations() {
    for heading in [[1, 1], [-1, 1], [1, -1]] {
        let start = Pattern::from_cells(glider_at([0, 0], heading)).unwrap();
        let mut simulation = Simulation::new(&start, &Rule::life()).unwrap();
        let mut stack = Stack::new(square(6), 1).with_depth(60).following();
        for _ in 0..200 {
            stack.push(&simulation);
            simulation.run(1).unwrap();
        }
        let boards =
            std::iter::successors(Some(start), |it| reference::next(it, &Rule::life()).ok());
        let expected = (0..200).zip(boards.map(|board| board.cropped(stack.area()))).skip(140);
        assert_eq!(layers(&stack), Vec::from_iter(expected));
        assert_eq!(stack.layers()[59].cubes().len(), 5);
    }
}

#[test]
fn cubes_keep_their_states_and_stand_for_several_cells_in_a_large_area() {
    let stack = stacked(&Pattern::from_cells([(0, 0), (1, 0)]).unwrap(), "/2/3", square(4), 2);
    let states = Vec::from_iter(stack.layers()[1].cubes().map(|cube| cube.state));
    assert_eq!(states, [1, 1, 2, 2, 1, 1]);

    for area in [square(500), Rect::EVERYWHERE, Rect::new((-9, 0), (9000, 0))] {
        let stack = stacked(&Pattern::from_cells([(5, 0)]).unwrap(), "B3/S23", area, 1);
        let ([columns, rows], scale) = (stack.size(), stack.scale());
        assert!(scale > 0 && columns * rows <= 1 << 18);
        let first = Cell::new(5 >> scale << scale, 0);
        assert_eq!(layers(&stack), [(0, Pattern::from_cells([first]).unwrap())]);
        assert!(stack.cube_at(Cell::new(5, 0), 0).is_some());
    }
}

#[test]
fn a_stacker_follows_edits_and_rewinding_whatever_its_budget() {
    let (mut runtime, mut stacker) = (Runtime::default(), Stacker::default());
    let block = Pattern::from_cells([(-9, 9), (-8, 9), (-9, 8), (-8, 8)]).unwrap();
    let mut check = |runtime: &mut Runtime, command, stride, top: u128, has_block: bool| {
        runtime.apply(command).unwrap();
        while runtime.is_stepping() {
            runtime.poll();
        }
        stacker.aim(runtime, Stack::new(square(64), stride).with_depth(12), false);
        while stacker.progress().is_some() {
            stacker.work(runtime, Budget::until(&|| true)).unwrap();
        }
        stacker.work(runtime, Budget::unlimited()).unwrap();
        let board = |generation: u128| {
            let mut simulation = Simulation::from_scene(&Scene::new(glider()), Default::default());
            simulation.as_mut().unwrap().run(generation).unwrap();
            let cells = simulation.unwrap().pattern();
            (generation, if has_block && generation >= 20 { cells.union(&block) } else { cells })
        };
        let generations = (0..12).rev().filter_map(|at| top.checked_sub(at * u128::from(stride)));
        assert_eq!(layers(stacker.stack().unwrap()), Vec::from_iter(generations.map(board)));
    };
    check(&mut runtime, Command::Edit(Edit::adding(glider())), 1, 0, false);
    check(&mut runtime, Command::GoTo(20), 1, 20, false);
    check(&mut runtime, Command::Edit(Edit::adding(block.clone())), 1, 20, true);
    for (stride, top) in [(1, 25), (1, 26), (1, 23), (1, 150), (4, 30), (1, 3)] {
        check(&mut runtime, Command::GoTo(top), stride, top, true);
    }
}

#[test]
fn the_cube_that_is_picked_is_the_one_that_is_drawn_there() {
    let mut colours = [[0; 3]; 256];
    (colours[1], colours[2]) = ([255, 0, 0], [0, 255, 0]);
    let stack = stacked(&soup(-3, -3, 6, 2), "/2/3", square(5), 4).with_depth(4);
    for (turn, tilt) in [(-20.0, 28.0), (140.0, 60.0), (0.0, 90.0), (270.0, 0.0)] {
        let orbit = Orbit { turn, tilt, ..Orbit::default() };
        let pixels = stack.pixels(orbit, [600, 600], &colours);
        let projection = Projection::new(&stack, orbit, [600.0; 2]);
        let (mut agreed, mut cubes) = (0, 0);
        for (at, [red, green, _]) in pixels.into_iter().enumerate().step_by(97) {
            let point = [at % 600, at / 600].map(|along| along as f32 + 0.5);
            let picked = projection.pick(&stack, point, 0.0);
            if red > 0 || green > 0 {
                cubes += 1;
                agreed += usize::from(picked.is_some_and(|it| (it.0.state == 1) == (red > green)));
            }
        }
        // They differ only on the cubes' edges.
        assert!(cubes > 100 && agreed * 10 > cubes * 9, "{agreed} of {cubes} from {turn}, {tilt}");
    }
}

/// Checks that an STL file is closed, and gives the volume within each of its surfaces. That of a
/// hollow is negative.
fn volumes(stl: &[u8]) -> Vec<f64> {
    let count = u32::from_le_bytes(stl[80..84].try_into().unwrap()) as usize;
    assert_eq!(stl.len(), 84 + 50 * count);
    let triangles = Vec::from_iter(stl[84..].chunks(50).map(|bytes| {
        let number = |at: usize| f32::from_le_bytes(bytes[4 * at..][..4].try_into().unwrap());
        [1, 2, 3].map(|corner| [0, 1, 2].map(|axis| (10.0 * number(3 * corner + axis)) as i64))
    }));
    let edges = |[a, b, c]: [[i64; 3]; 3]| [(a, b), (b, c), (c, a)];
    let mut owners = FxHashMap::default();
    for (index, &triangle) in triangles.iter().enumerate() {
        for edge in edges(triangle) {
            assert_eq!(owners.insert(edge, index), None, "{edge:?} is used twice in one direction");
        }
    }
    let (mut seen, mut volumes) = (FxHashSet::default(), Vec::new());
    for first in 0..count {
        let (mut waiting, mut volume) = (vec![first], None);
        while let Some(index) = waiting.pop() {
            if seen.insert(index) {
                let [a, b, c] = triangles[index];
                let term = |at: usize| {
                    let (next, last) = ((at + 1) % 3, (at + 2) % 3);
                    a[at] * (b[next] * c[last] - b[last] * c[next])
                };
                *volume.get_or_insert(0) += (0..3).map(term).sum::<i64>();
                let across = |(from, to)| *owners.get(&(to, from)).expect("an edge is open");
                waiting.extend(edges([a, b, c]).map(across));
            }
        }
        volumes.extend(volume.map(|sum| sum as f64 / 6000.0));
    }
    volumes
}

fn stl(stack: &Stack) -> Result<Vec<u8>, StackError> {
    finish(async |cx| stack.stl(cx).await)
}

#[test]
fn one_cell_is_a_cube_on_a_base() {
    let stack = stacked(&Pattern::from_cells([(0, 0)]).unwrap(), "B3/S23", square(4), 3);
    // Cubes are 4 mm apart and 5.5 mm wide, and the base has 3 × 3 of them.
    assert_eq!(volumes(&stl(&stack).unwrap()), [13.5 * 13.5 * 5.5 + 5.5 * 5.5 * 4.0]);
}

#[test]
fn a_solid_is_closed_and_in_one_piece() {
    let incoming = Pattern::from_cells(glider_at([-12, -12], [1, 1])).unwrap();
    let visited = incoming.union(&built_in("block").translated(3, -6).unwrap());
    for (name, stack) in [
        ("glider", stacked(&glider(), "B3/S23", square(20), 40)),
        ("gun", stacked(&built_in("gosper-glider-gun"), "B3/S23", square(50), 32)),
        ("soup", stacked(&soup(-10, -10, 20, 7), "B3/S23", square(8), 24)),
        ("a glider that flies in", stacked(&visited, "B3/S23", square(8), 40)),
        ("births far away", stacked(&glider(), "R3,C2,S40-40,B3-3", square(12), 4)),
    ] {
        let volumes = volumes(&stl(&stack).unwrap());
        assert_eq!(volumes.iter().filter(|&&it| it > 0.0).count(), 1, "{name}");
    }
}

#[test]
fn an_empty_stack_and_a_huge_one_are_refused() {
    assert_eq!(stl(&stacked(&Pattern::new(), "B3/S23", square(4), 3)), Err(StackError::Empty));
    let apart = Pattern::from_cells([(-150, -150), (149, 149)]).unwrap();
    for pattern in [soup(-150, -150, 300, 1), apart] {
        let refusal = stl(&stacked(&pattern, "B3/S23", square(150), 2));
        assert_eq!(refusal, Err(StackError::TooLarge { most: 40_000 }));
    }
}
