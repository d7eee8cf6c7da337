//! Patterns and rasters against plain sets of cells.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use vivarium::life::{Cell, Limit, Pattern, Rect, Transform};
use vivarium_engine::raster::Raster;

use crate::support::seeded;

type Cells = BTreeSet<Cell>;
type States = BTreeMap<Cell, u8>;

fn cell() -> impl Strategy<Value = Cell> {
    let coordinate = || prop_oneof![20 => -70..70i64, 1 => -(1i64 << 61)..1 << 61];
    (coordinate(), coordinate()).prop_map(Cell::from)
}

fn cells() -> impl Strategy<Value = Cells> {
    prop::collection::btree_set(cell(), 0..200)
}

fn states() -> impl Strategy<Value = States> {
    prop::collection::btree_map(cell(), prop_oneof![1..4u8, 1..=255u8], 0..200)
}

fn pattern(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.iter().copied()).unwrap()
}

fn assert_holds(pattern: &Pattern, expected: impl Iterator<Item = Cell>) {
    let expected: Cells = expected.collect();
    assert_eq!(pattern.cells().collect::<Cells>(), expected);
    assert_eq!(pattern.population(), expected.len() as u128);
    assert_eq!(
        pattern.bounds(),
        expected.iter().map(|&cell| Rect::new(cell, cell)).reduce(Rect::union)
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn set_operations_match_sets(a in cells(), b in cells(), corners in (cell(), cell())) {
        let (p, q, area) = (pattern(&a), pattern(&b), Rect::new(corners.0, corners.1));
        assert_holds(&p.union(&q), a.union(&b).copied());
        assert_holds(&p.intersection(&q), a.intersection(&b).copied());
        assert_holds(&p.difference(&q), a.difference(&b).copied());
        assert_holds(&p.symmetric_difference(&q), a.symmetric_difference(&b).copied());
        assert_holds(&p.cropped(area), a.iter().copied().filter(|&cell| area.contains(cell)));
        prop_assert!(a.union(&b).all(|&cell| p.contains(cell) == a.contains(&cell)));
    }

    #[test]
    fn moves_and_turns_match_each_cell(a in cells(), by in cell()) {
        let moved = pattern(&a).translated(by.x, by.y).unwrap();
        assert_holds(&moved, a.iter().map(|cell| Cell::new(cell.x + by.x, cell.y + by.y)));
        for transform in Transform::ALL {
            assert_holds(&pattern(&a).transformed(transform).unwrap(), a.iter().map(|&cell| transform.apply(cell)));
        }
    }

    #[test]
    fn states_go_with_their_cells(a in states(), b in states(), by in cell()) {
        let of = |states: &States| Pattern::from_states(states.clone()).unwrap();
        let (p, q, area) = (of(&a), of(&b), Rect::new((-9, -40), by));
        let kept = |keeps: &dyn Fn(&Cell) -> bool| {
            of(&a.clone().into_iter().filter(|(cell, _)| keeps(cell)).collect())
        };
        let moved = |to: &dyn Fn(Cell) -> Cell| {
            of(&a.iter().map(|(&cell, &state)| (to(cell), state)).collect())
        };
        prop_assert_eq!(&p.states().collect::<States>(), &a);
        prop_assert_eq!(p.union(&q), of(&a.clone().into_iter().chain(b.clone()).collect()));
        prop_assert_eq!(p.intersection(&q), kept(&|cell| b.contains_key(cell)));
        prop_assert_eq!(p.difference(&q), kept(&|cell| !b.contains_key(cell)));
        prop_assert_eq!(p.cropped(area), kept(&|&cell| area.contains(cell)));
        prop_assert_eq!(&p.symmetric_difference(&q).symmetric_difference(&q), &p);
        let shifted = moved(&|cell| Cell::new(cell.x + by.x, cell.y + by.y));
        prop_assert_eq!(p.translated(by.x, by.y).unwrap(), shifted);
        for transform in Transform::ALL {
            prop_assert_eq!(p.transformed(transform).unwrap(), moved(&|cell| transform.apply(cell)));
        }
    }

    #[test]
    fn a_raster_holds_each_texel_s_density(a in cells(), scale in 0..8u32, left in -90..0i64) {
        let mut raster = Raster::default();
        raster.reset(Rect::new((left, -50), (40, 30)), scale);
        raster.add_pattern(&pattern(&a));
        let mut expected = vec![0; raster.texels().len()];
        for cell in a.iter().filter(|&&cell| raster.area().contains(cell)) {
            let (x, y) = ((cell.x - raster.corner().x) >> scale, (cell.y - raster.corner().y) >> scale);
            expected[y as usize * raster.size().0 + x as usize] += Raster::FULL >> (2 * scale);
        }
        prop_assert_eq!(raster.texels(), expected);
    }
}

#[test]
fn clockwise_takes_east_to_south() {
    assert_eq!(Transform::Clockwise.apply(Cell::new(1, 0)), Cell::new(0, 1));
}

#[test]
fn the_coordinate_limit_is_inclusive() {
    let corners =
        Pattern::from_cells([(Cell::LIMIT, Cell::LIMIT), (-Cell::LIMIT, -Cell::LIMIT)]).unwrap();
    assert_eq!(corners.bounds(), Some(Rect::EVERYWHERE));
    assert_eq!(corners.transformed(Transform::HalfTurn).unwrap(), corners);
    assert!(matches!(corners.translated(1, 0), Err(Limit::Coordinates)));
    assert!(matches!(Pattern::from_cells([(0, Cell::LIMIT + 1)]), Err(Limit::Coordinates)));
    assert_eq!(Pattern::filled(Rect::EVERYWHERE).population(), Rect::EVERYWHERE.area());
}

#[test]
fn a_lone_cell_shows_at_the_largest_scale() {
    let mut raster = Raster::default();
    raster.reset(Rect::EVERYWHERE, 59);
    raster.add_pattern(&Pattern::from_cells([(7, -7)]).unwrap());
    assert_eq!(raster.texels().iter().filter(|&&texel| texel > 0).count(), 1);
}

#[test]
fn a_soup_has_its_density_and_stays_in_its_area() {
    let area = Rect::new((-7, 3), (492, 402));
    let soup = Pattern::random(area, 0.3, 1).unwrap();
    assert_eq!(soup.bounds(), Some(area));
    assert!((59_000..61_500).contains(&soup.population()));
    assert_ne!(soup, Pattern::random(area, 0.3, 2).unwrap());
}

#[test]
fn a_rectangle_that_is_read_has_its_corners_in_order() {
    let text = r#"{"min": {"x": 5, "y": 1}, "max": {"x": 2, "y": 3}}"#;
    let area: Rect = serde_json::from_str(text).unwrap();
    assert_eq!(area, Rect::new((2, 1), (5, 3)));
    assert_eq!(serde_json::from_value::<Rect>(serde_json::json!(area)).unwrap(), area);
}
