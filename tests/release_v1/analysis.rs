//! `life::analysis`.

use vivarium::life::analysis::{
    Census, GaveUp, Identity, Kind, Motion, Tally, census, identify, object_at,
};
use vivarium::life::{Cell, Pattern, Rect, Rule};

use crate::{blinker, block, glider, r_pentomino};

fn identity(pattern: &Pattern) -> Identity {
    identify(pattern, &Rule::life()).unwrap()
}

#[test]
fn patterns_get_their_kind_and_apgcode() {
    for (pattern, kind, apgcode) in [
        (Pattern::new(), Kind::Empty, Some("xs0_0")),
        (block(), Kind::StillLife, Some("xs4_33")),
        (blinker(), Kind::Oscillator, Some("xp2_7")),
        (glider(), Kind::Spaceship, Some("xq4_153")),
        (r_pentomino(), Kind::Unsettled, None),
    ] {
        let identity = identity(&pattern);
        assert_eq!((identity.kind(), identity.apgcode()), (kind, apgcode));
    }
}

#[test]
fn a_motion_has_a_period_a_displacement_and_a_speed() {
    let motion = |pattern| {
        let motion: Motion = identity(&pattern).motion()?;
        Some((motion.period, motion.dx, motion.dy, motion.speed()))
    };
    assert_eq!(motion(glider()), Some((4u64, 1i64, 1i64, Some(String::from("c/4")))));
    assert_eq!(motion(blinker()), Some((2, 0, 0, None)));
    assert_eq!(motion(Pattern::new()), None);
}

#[test]
fn the_r_pentomino_leaves_its_published_ash() {
    let ash: Census = census(&r_pentomino(), &Rule::life()).unwrap();
    assert_eq!((ash.settled_at(), ash.generation()), (Some(1103u128), 1103u128));
    assert_eq!((ash.gave_up(), ash.pattern().population()), (None, 116));

    let tallies: &[Tally] = ash.tallies();
    let counts: Vec<usize> = tallies.iter().map(Tally::count).collect();
    assert_eq!(counts, [8, 6, 4, 4, 1, 1, 1]);
    assert_eq!(tallies[0].identity().apgcode(), Some("xs4_33"));
    assert_eq!(tallies[1].identity().apgcode(), Some("xq4_153"));
}

#[test]
fn a_census_of_too_many_cells_gives_up() {
    let field = Pattern::filled(Rect::new((0, 0), (999_999, 999_999)));
    let census = census(&field, &Rule::life()).unwrap();
    assert!(matches!(census.gave_up(), Some(GaveUp::Crowded { .. })));
    assert_eq!((census.settled_at(), census.tallies().len()), (None, 0));
}

#[test]
fn the_object_at_a_cell_leaves_out_the_others() {
    let board = glider().union(&block().translated(-20, 0).unwrap());
    assert_eq!(object_at(&board, &Rule::life(), Cell::new(1, 0)), Some(glider()));
    assert_eq!(object_at(&board, &Rule::life(), Cell::new(0, 0)), None);
}
