//! Circuit parts: what is measured of them, what is predicted, and how they are connected.

mod connecting;
mod measuring;
mod predicting;
mod storing;

use std::sync::Arc;

use vivarium_analysis::circuit::{Circuit, Medium, cells_of};
use vivarium_engine::parts::{Design, Part, Parts};
use vivarium_engine::{Cell, Pattern, Simulation};
use vivarium_library::tray;

/// Of two gates with one name, it is WireWorld's.
fn design(name: &str) -> Arc<Design> {
    let mut all = tray(Medium::WireWorld).iter().chain(tray(Medium::Life));
    all.find(|it| it.name == name).unwrap_or_else(|| panic!("no part is named {name}")).clone()
}

fn part(name: &str, at: (i64, i64)) -> Part {
    Part { at: at.into(), ..Part::new(design(name)) }
}

fn run(cells: &Pattern, medium: Medium, generations: i64) -> Pattern {
    let mut simulation = Simulation::new(cells, &medium.rule()).unwrap();
    simulation.run(generations as u128).unwrap();
    simulation.pattern()
}

fn circuit(medium: Medium, parts: &[Part]) -> Circuit {
    Circuit::new(medium, Parts(parts.to_vec()), &cells_of(parts, medium), Cell::default())
}
