//! Small promises of the public types that no larger test pins.

use std::collections::HashSet;

use serde_json::{from_value, json, to_value};
use vivarium::life::format::{self, Format, Opened, ReadError, Written, write};
use vivarium::life::{
    Behaviour, Cell, Grid, Limit, Pattern, Rect, Rule, Scene, Simulation, Statistics, Transform,
    Turnover,
};
use vivarium::picture::{Picture, PictureError};

fn cells(cells: &[(i64, i64)]) -> Pattern {
    Pattern::from_cells(cells.iter().copied()).unwrap()
}

fn changes(turnover: Turnover) -> (u128, u128) {
    (turnover.births, turnover.deaths)
}

#[test]
fn values_and_errors_can_go_to_other_threads() {
    fn check<T: Send + Sync + 'static>() {}
    check::<(Simulation, Scene, Opened, Picture, Limit, ReadError, PictureError)>();
}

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
fn a_grid_is_centred_on_the_origin() {
    const PLANE: Grid = Grid::plane(4, 3);
    const TORUS: Grid = Grid::torus(5, 0);
    assert_eq!((PLANE.width(), PLANE.height(), PLANE.wraps()), (4u32, 3u32, false));
    assert_eq!((TORUS.width(), TORUS.height(), TORUS.wraps()), (5, 0, true));
    assert!(PLANE.is_bounded() && TORUS.is_bounded() && !Grid::ENDLESS.is_bounded());
    assert_eq!(PLANE.area(), Rect::new((-2, -1), (1, 1)));
    assert_eq!(Grid::ENDLESS.area(), Rect::EVERYWHERE);
}

#[test]
fn totals_add_up_over_single_steps_and_restart_after_a_jump() {
    let mut simulation = Simulation::new(&cells(&[(0, 0), (1, 0), (2, 0)]), &Rule::life()).unwrap();
    (0..3).for_each(|_| simulation.run(1).unwrap());
    assert_eq!(changes(simulation.statistics().totals), (6, 6));
    simulation.run(10).unwrap();
    let Statistics { last, totals, totals_since, .. } = simulation.statistics();
    assert_eq!((last, totals, totals_since), (None, Turnover::default(), 13));
}

#[test]
fn a_behaviour_is_serialised_by_its_variant_and_fields() {
    let (period, dx, dy, lifespan, population) = (4u64, 1i64, -2i64, 130u64, 116u64);
    let motion = json!({"period": 4, "dx": 1, "dy": -2});
    for (behaviour, json) in [
        (Behaviour::Still, json!("Still")),
        (Behaviour::Oscillator { period }, json!({"Oscillator": {"period": 4}})),
        (Behaviour::Spaceship { period, dx, dy }, json!({"Spaceship": motion})),
        (
            Behaviour::Methuselah { lifespan, population },
            json!({"Methuselah": {"lifespan": 130, "population": 116}}),
        ),
        (Behaviour::Vanishes { lifespan }, json!({"Vanishes": {"lifespan": 130}})),
        (Behaviour::Gun { period }, json!({"Gun": {"period": 4}})),
        (Behaviour::Puffer { period, dx, dy }, json!({"Puffer": motion})),
        (Behaviour::Grows, json!("Grows")),
    ] {
        assert_eq!(to_value(behaviour).unwrap(), json);
        assert_eq!(from_value::<Behaviour>(json).unwrap(), behaviour);
    }
}

#[test]
fn every_format_has_its_names() {
    let (all, writable): (&'static [Format], &'static [Format]) = (Format::ALL, Format::WRITABLE);
    for (format, name, shown, extension) in [
        (Format::Ron, "ron", "RON", "ron"),
        (Format::Rle, "rle", "RLE", "rle"),
        (Format::Macrocell, "macrocell", "macrocell", "mc"),
        (Format::Plaintext, "plaintext", "plaintext", "cells"),
        (Format::Life105, "life105", "Life 1.05", "lif"),
        (Format::Life106, "life106", "Life 1.06", "lif"),
        (Format::Board, "board", "0/1 rows", "json"),
        (Format::List, "list", "x,y list", "csv"),
        (Format::Apgcode, "apgcode", "apgcode", "txt"),
        (Format::Link, "link", "link", "txt"),
    ] {
        assert!(all.contains(&format));
        assert_eq!((format.name(), Format::from_name(name)), (name, Some(format)));
        assert_eq!((format.to_string().as_str(), format.extension()), (shown, extension));
    }
    assert!(writable.contains(&Format::Rle));
    assert_eq!(Format::from_name("nonsense"), None);
    assert_eq!(Format::from_file_name("glider"), None);
    assert_eq!(format::MAX_FILE_BYTES, 256usize << 20);
}

#[test]
fn rle_is_written_as_other_programs_write_it() {
    let Written { bytes, warnings, .. } =
        write(&Scene::new(cells(&[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])), Format::Rle).unwrap();
    assert_eq!(bytes, b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    assert_eq!(warnings, []);
}
