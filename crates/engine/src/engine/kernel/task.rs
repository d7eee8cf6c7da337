//! Code that is written once for every instruction set and rule.

use super::logic::Logic;
use super::vector::Vector;

/// Work that is compiled once for each instruction set and circuit.
///
/// `run`, and all that it calls with a vector, must be `#[inline(always)]` and keep vectors out of
/// closures. Otherwise it is compiled without the instruction set: right, but very slow.
pub trait Task {
    type Output;

    fn run<V: Vector, L: Logic>(self, logic: &L) -> Self::Output;
}
