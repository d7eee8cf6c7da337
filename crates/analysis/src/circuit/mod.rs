//! Circuits of [parts](vivarium_engine::parts): measuring a part, predicting what signals do, and
//! placing parts so that they fit.
//!
//! Generations count from the board that a [`Circuit`] was made of, and so do its parts' phases.

mod bench;
mod board;
mod error;
mod flights;
mod leads;
mod legs;
mod measure;
mod medium;
mod meeting;
mod ports;
mod prediction;
mod recognise;
mod ring;
mod route;
mod snap;
mod terminals;
mod timing;
mod wiring;

pub use board::{Circuit, cells_of};
pub use error::CircuitError;
pub use flights::Flight;
pub use leads::trim_leads;
pub use legs::{End, Leg, Trouble};
pub use measure::measure;
pub use medium::Medium;
pub use ports::find_ports;
pub use prediction::{Loop, Prediction};
pub use recognise::{MOST_SEARCHED, recognise};
pub use ring::ring;
pub use terminals::{Terminals, input_stub, output_stub};
pub use wiring::Wiring;
