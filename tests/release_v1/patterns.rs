//! `Cell`, `Rect`, `Transform` and `Pattern`.

use std::collections::HashSet;

use vivarium::life::{Cell, Limit, Pattern, Rect, Transform};

use crate::{blinker, block, cells, glider};

#[test]
fn a_cell_is_a_column_and_a_row_and_sorts_by_column_first() {
    const CELL: Cell = Cell::new(3, -4);
    let Cell { x, y } = CELL;
    assert_eq!((x, y), (3i64, -4i64));
    assert_eq!(Cell::from((3, -4)), CELL);
    assert_eq!(Cell::default(), Cell { x: 0, y: 0 });
    assert!(Cell::new(0, 9) < Cell::new(1, 0) && Cell::new(1, 0) < Cell::new(1, 1));
    assert_eq!(Cell::LIMIT, 1i64 << 62);
}

#[test]
fn a_rectangle_includes_both_corners() {
    let rect = Rect::new(Cell::new(4, -1), (1, 1));
    assert_eq!((rect.top_left(), rect.bottom_right()), (Cell::new(1, -1), Cell::new(4, 1)));
    assert_eq!((rect.width(), rect.height(), rect.area()), (4u64, 3u64, 12u128));
    assert_eq!(rect.centre(), Cell::new(3, 0));
    assert!(rect.contains(Cell::new(4, 1)) && !rect.contains(Cell::new(5, 1)));
}

#[test]
fn rectangles_combine_and_grow_within_the_coordinate_limit() {
    let (a, b) = (Rect::new((0, 0), (3, 3)), Rect::new((2, -1), (5, 2)));
    assert_eq!(a.union(b), Rect::new((0, -1), (5, 3)));
    assert_eq!(a.intersection(b), Some(Rect::new((2, 0), (3, 2))));
    assert_eq!(a.intersection(Rect::new((4, 0), (4, 0))), None);
    assert_eq!(a.grown(2u64), Rect::new((-2, -2), (5, 5)));
    assert_eq!(a.grown(u64::MAX), Rect::EVERYWHERE);
    assert_eq!(Rect::EVERYWHERE.top_left(), Cell::new(-Cell::LIMIT, -Cell::LIMIT));
    assert_eq!(Rect::EVERYWHERE.bottom_right(), Cell::new(Cell::LIMIT, Cell::LIMIT));
}

#[test]
fn the_eight_transforms_move_cells_and_patterns_alike() {
    let all: [Transform; 8] = Transform::ALL;
    assert_eq!(HashSet::from(all).len(), 8);
    for transform in all {
        // y grows down, so a clockwise turn takes right to down.
        let expected = match transform {
            Transform::Identity => (2, 1),
            Transform::Clockwise => (-1, 2),
            Transform::HalfTurn => (-2, -1),
            Transform::Anticlockwise => (1, -2),
            Transform::FlipX => (-2, 1),
            Transform::FlipY => (2, -1),
            Transform::Transpose => (1, 2),
            Transform::AntiTranspose => (-1, -2),
        };
        assert_eq!(transform.apply(Cell::new(2, 1)), Cell::from(expected));
        assert_eq!(cells(&[(0, 0), (2, 1)]).transformed(transform), Ok(cells(&[(0, 0), expected])));
    }
}

#[test]
fn a_new_pattern_is_empty() {
    let empty = const { Pattern::new() };
    assert!(empty.is_empty());
    assert_eq!((empty.population(), empty.bounds()), (0u128, None));
    assert_eq!(empty, Pattern::default());
}

#[test]
fn a_pattern_is_a_set_of_cells() {
    let (a, b) = (Cell::new(-70, 2), Cell::new(5, 900));
    let pattern = Pattern::from_cells::<Cell>(vec![b, a, b]).unwrap();
    assert!(!pattern.is_empty());
    assert_eq!((pattern.population(), pattern.bounds()), (2, Some(Rect::new(a, b))));
    assert!(pattern.contains(a) && !pattern.contains(Cell::new(5, 2)));
    assert_eq!(pattern.cells().collect::<HashSet<Cell>>(), HashSet::from([a, b]));
}

#[test]
fn a_filled_area_is_not_expanded() {
    let field = Pattern::filled(Rect::new((1, 1), (1_000_000_000, 1_000_000)));
    assert_eq!(field.population(), 1_000_000_000_000_000);
}

#[test]
fn patterns_have_the_set_operations() {
    let (a, b) = (block(), blinker());
    assert_eq!(a.union(&b), cells(&[(-1, 0), (0, 0), (1, 0), (0, 1), (1, 1)]));
    assert_eq!(a.intersection(&b), cells(&[(0, 0), (1, 0)]));
    assert_eq!(a.difference(&b), cells(&[(0, 1), (1, 1)]));
    assert_eq!(a.symmetric_difference(&b), cells(&[(-1, 0), (0, 1), (1, 1)]));
    assert_eq!(glider().cropped(Rect::new((2, 0), (9, 9))), cells(&[(2, 1), (2, 2)]));
}

#[test]
fn patterns_move_as_far_as_the_coordinate_limit() {
    let moved = cells(&[(9, -5), (10, -5), (11, -5)]);
    assert_eq!(blinker().translated(10i64, -5i64).unwrap(), moved);
    assert_eq!(blinker().moved_to(Cell::new(9, -5)).unwrap(), moved);
    assert!(matches!(blinker().translated(Cell::LIMIT, 0), Err(Limit::Coordinates { .. })));
    assert!(matches!(Pattern::from_cells([(0, Cell::LIMIT + 1)]), Err(Limit::Coordinates { .. })));
}
