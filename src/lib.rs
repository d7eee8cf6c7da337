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
//! What these pages show is stable. Items hidden from them serve Vivarium's own programs, tests
//! and benchmarks: they are no API, and any release may change them.

#[macro_use]
pub mod life;
pub mod library;

#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
#[doc(hidden)]
pub mod cli;
pub mod picture;

#[cfg(feature = "game")]
#[doc(hidden)]
pub mod game;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
