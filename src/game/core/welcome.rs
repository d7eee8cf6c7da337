//! A first launch.

use std::sync::OnceLock;

use bevy::prelude::*;
use vivarium_engine::{Cell, Pattern, Rule, Simulation, Transform};
use vivarium_library::find_built_in;

/// While this holds, the board has the whole window, with no bars.
#[derive(Resource, Default)]
pub struct Welcoming(pub bool);

/// Four guns whose gliders meet in the middle and vanish. It repeats from its first generation.
pub fn welcome_board() -> Pattern {
    let build = || {
        let gun = find_built_in("gosper-glider-gun")?.pattern.moved_to(Cell::new(-34, -24)).ok()?;
        let turn = |gun: &Pattern| gun.transformed(Transform::Clockwise).ok();
        let guns = std::iter::successors(Some(gun), turn).take(4);
        let guns = guns.fold(Pattern::new(), |all, gun| all.union(&gun));
        let mut simulation = Simulation::new(&guns, &Rule::life()).ok()?;
        simulation.run(120).ok()?;
        Some(simulation.pattern())
    };
    static BOARD: OnceLock<Pattern> = OnceLock::new();
    BOARD.get_or_init(|| build().unwrap_or_default()).clone()
}
