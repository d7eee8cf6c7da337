//! Tiles, symmetric soups and polygons.

use proptest::prelude::*;
use vivarium::life::{Cell, Pattern, Rect, Transform};

use crate::support::{at_origin, seeded};

#[test]
fn tiles_are_whole_and_evenly_spaced() {
    let tile = Pattern::from_cells([(7, 7), (8, 7), (9, 8)]).unwrap();
    let tiled = tile.tiled(Rect::new((-5, 10), (20, 17)), 2).unwrap();
    let corners = (0..5).flat_map(|column| (0..2).map(move |row| (-5 + 5 * column, 10 + 4 * row)));
    let cells = corners.flat_map(|(x, y)| [(x, y), (x + 1, y), (x + 2, y + 1)]);
    assert_eq!(tiled, Pattern::from_cells(cells).unwrap());
}

#[test]
fn a_soup_has_its_symmetry_and_no_other_in_boxes_of_either_parity() {
    use Transform::*;
    let groups: [&[Transform]; 5] = [
        &[FlipX],
        &[HalfTurn],
        &[FlipX, FlipY, HalfTurn],
        &[Clockwise, HalfTurn, Anticlockwise],
        &Transform::ALL,
    ];
    for (group, side) in groups.into_iter().flat_map(|group| [(group, 40), (group, 41)]) {
        let area = Rect::new((-7, 3), (side - 8, side + 2));
        let soup = Pattern::symmetric_soup(area, 0.5, 1, group).unwrap();
        assert_eq!(soup.bounds(), Some(area));
        assert!((0.4..0.6).contains(&(soup.population() as f64 / area.area() as f64)));
        for transform in Transform::ALL.into_iter().skip(1) {
            let is_kept = at_origin(&soup.transformed(transform).unwrap()) == at_origin(&soup);
            assert_eq!(is_kept, group.contains(&transform), "{group:?} {transform:?}");
        }
    }
}

#[test]
fn a_fill_past_its_limit_is_refused() {
    let (block, vast) =
        (Pattern::filled(Rect::new((0, 0), (1, 1))), Rect::new((0, 0), (1 << 40, 9)));
    assert!(block.tiled(vast, 0).unwrap_err().to_string().contains("16384"));
    let soup = Pattern::symmetric_soup(vast, 0.5, 1, &[Transform::FlipX]);
    assert!(soup.unwrap_err().to_string().contains("2048"));
}

#[test]
fn a_polygon_cuts_a_vast_pattern_to_within_its_grain() {
    let side = 1 << 40;
    let square = Pattern::filled(Rect::new((0, 0), (side, side)));
    let half = square.within_polygon(&[(0, 0), (side, 0), (0, side)].map(Cell::from), 1 << 32);
    assert!((0.5..0.51).contains(&(half.population() as f64 / square.population() as f64)));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_triangle_takes_the_cells_inside_it_and_none_far_outside(corners in prop::array::uniform3((-20..20i64, -20..20i64))) {
        let board = Pattern::filled(Rect::new((-25, -25), (25, 25)));
        let taken = board.within_polygon(&Vec::from_iter(corners.iter().map(|&it| Cell::from(it))), 1);
        for Cell { x, y } in board.cells() {
            // Twice the area between the cell and each edge, and how much of it a cell's width makes.
            let edges = [0, 1, 2].map(|at| {
                let ((ax, ay), (bx, by)) = (corners[at], corners[(at + 1) % 3]);
                ((bx - ax) * (y - ay) - (by - ay) * (x - ax), (bx - ax).abs() + (by - ay).abs())
            });
            let is_inside = |sign: i64| edges.iter().all(|(area, _)| sign * area > 0);
            let is_near = |sign: i64| edges.iter().all(|(area, cell)| sign * area + cell >= 0);
            let is_taken = taken.contains(Cell::new(x, y));
            prop_assert!(is_taken || !(is_inside(1) || is_inside(-1)));
            prop_assert!(!is_taken || is_near(1) || is_near(-1));
        }
    }
}
