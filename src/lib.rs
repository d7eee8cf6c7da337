//! Conway's Game of Life, and the rules like it, on an endless board.
//!
//! ```
//! use vivarium::life::{Pattern, Rule, step};
//!
//! let blinker = Pattern::from_cells([(0, 1), (1, 1), (2, 1)])?;
//! let (next, statistics) = step(&blinker, &Rule::life())?;
//!
//! assert_eq!(next, Pattern::from_cells([(1, 0), (1, 1), (1, 2)])?);
//! assert_eq!(statistics.population, 3);
//! # Ok::<(), vivarium::life::Limit>(())
//! ```
//!
//! These pages gather the stable names of Vivarium's crates. Whatever else those crates export
//! serves Vivarium's own programs, and any release may change it. Structs may gain fields, so end
//! a struct expression or pattern with `..`.

pub mod library;
pub mod life;
pub mod picture;

#[cfg(feature = "game")]
#[doc(hidden)]
pub mod game;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
