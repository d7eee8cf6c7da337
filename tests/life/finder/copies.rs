//! Finding and replacing.

use std::collections::BTreeSet;

use vivarium::life::finder::copies::{Copies, Lookup};
use vivarium::life::{Cell, Options, Pattern, Rect, Rule, Transform};

use super::{drawn, rule};
use crate::scenes::after;
use crate::support::{at_origin, built_in, soup};

fn find(lookup: &Lookup, board: &Pattern) -> Copies {
    lookup.find(board, &Options::default()).unwrap()
}

/// The cells of each copy of any of `phases`, by trying every place.
fn by_hand(board: &Pattern, phases: &[Pattern], may_touch: bool) -> BTreeSet<Vec<(Cell, u8)>> {
    let forms =
        phases.iter().flat_map(|it| Transform::ALL.map(|turn| it.transformed(turn).unwrap()));
    let mut copies = BTreeSet::new();
    for form in forms {
        let (cells, first) = (BTreeSet::from_iter(form.states()), form.cells().next().unwrap());
        for at in board.cells() {
            let moved = |(cell, state): &(Cell, u8)| {
                (Cell::new(cell.x + at.x - first.x, cell.y + at.y - first.y), *state)
            };
            if cells.iter().map(moved).all(|(cell, state)| board.state(cell) == state) {
                let copy = Vec::from_iter(cells.iter().map(moved));
                let near = copy.iter().flat_map(|it| {
                    Vec::from_iter(board.cropped(Rect::new(it.0, it.0).grown(1)).cells())
                });
                if may_touch || BTreeSet::from_iter(near).len() == copy.len() {
                    copies.insert(copy);
                }
            }
        }
    }
    copies
}

#[test]
fn the_copies_in_soups_are_those_that_trying_every_place_gives() {
    let mut total = 0;
    for (seed, (text, rows)) in (0..).zip([
        ("B3/S23", &["OO", "OO"][..]),
        ("B3/S23", &["OOO"]),
        ("B3/S23", &[".O.", "..O", "OOO"]),
        ("B3/S23", &[".OO", "OO.", ".O."]),
        ("/2/3", &["OO"]),
    ]) {
        let (rule, wanted) =
            (rule(text), after(&drawn(rows), &rule(text), u64::from(text == "/2/3")));
        let wanted =
            if text == "/2/3" { wanted.cropped(Rect::new((0, 0), (1, 1))) } else { wanted };
        let board = after(&soup(-40, -70, 90, seed), &rule, 60);
        let phases = Vec::from_iter(
            (0..if rows[0] == ".OO" { 1 } else { 4 }).map(|it| after(&wanted, &rule, it)),
        );
        for may_touch in [false, true] {
            let mut lookup = Lookup::new(&wanted, &rule);
            lookup.may_touch = may_touch;
            let (copies, expected) = (find(&lookup, &board), by_hand(&board, &phases, may_touch));
            let listed = copies.list(usize::MAX).into_iter().map(|(bounds, form)| {
                Vec::from_iter(BTreeSet::from_iter(
                    form.cells.moved_to(bounds.top_left()).unwrap().states(),
                ))
            });
            assert_eq!(
                (BTreeSet::from_iter(listed), copies.count()),
                (expected.clone(), expected.len() as u128)
            );
            assert_eq!(
                copies.cells,
                Pattern::from_states(expected.iter().flatten().copied()).unwrap()
            );
            total += expected.len();
        }
    }
    assert!(total > 500, "{total}");
}

#[test]
fn a_pattern_of_several_leaves_is_not_found_where_one_cell_touches_its_far_side() {
    let large = Pattern::from_cells([(0, 0), (30, 3), (31, 62), (62, 30), (70, 94)]).unwrap();
    let at = |x, y| large.translated(x, y).unwrap();
    for (x, y) in [(63, 31), (71, 95), (32, 63), (-1, -1)] {
        let board = at(-200, 7).union(&at(0, 0)).union(&Pattern::from_cells([(x, y)]).unwrap());
        assert_eq!(
            find(&Lookup::new(&large, &Rule::life()), &board).cells,
            at(-200, 7),
            "{x}, {y}"
        );
    }
}

#[test]
fn a_trillion_copies_are_counted_and_replaced() {
    let mut lookup = Lookup::new(&built_in("block"), &Rule::life());
    lookup.replacement = Some(built_in("beehive"));
    let doubled = |it: Pattern, dx, dy| it.union(&it.translated(dx, dy).unwrap());
    let board = (3..23).fold(at_origin(&built_in("block")), |it, level| {
        doubled(doubled(it, 1 << level, 0), 0, 1 << level)
    });
    let copies = find(&lookup, &board);
    assert_eq!((copies.count(), copies.replaced(&board).population()), (1 << 40, 6 << 40));
}

#[test]
fn a_replacement_is_turned_as_its_copy_is_and_is_in_its_phase() {
    let (life, [small, large]) =
        (Rule::life(), ["lightweight-spaceship", "heavyweight-spaceship"].map(built_in));
    let mut lookup = Lookup::new(&small, &life);
    lookup.replacement = Some(large);
    let plain = find(&lookup, &small).replaced(&small);
    for transform in Transform::ALL {
        let place = |it: &Pattern| {
            after(it, &life, 1).transformed(transform).unwrap().translated(77, -5).unwrap()
        };
        let board = place(&small);
        assert_eq!(find(&lookup, &board).replaced(&board), place(&plain), "{transform:?}");
    }
}

#[test]
fn marks_are_not_compared_and_hexagons_turn_by_a_sixth() {
    let history = rule("LifeHistory");
    let board = after(&built_in("glider"), &history, 9);
    assert_eq!(find(&Lookup::new(&built_in("glider"), &history), &board).count(), 1);
    let lines = drawn(&["OOO.O....O", ".....O...O", "......O..O"]);
    assert_eq!(find(&Lookup::new(&drawn(&["OOO"]), &rule("B/S012H")), &lines).count(), 3);
}
