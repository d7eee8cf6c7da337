//! What is on the board: still lifes, oscillators and spaceships, and when a pattern settles.
//!
//! ```
//! use vivarium::life::analysis::{Kind, census, identify};
//! use vivarium::life::{Pattern, Rule};
//!
//! let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?;
//! let identity = identify(&glider, &Rule::life())?;
//! assert_eq!((identity.kind(), identity.apgcode()), (Kind::Spaceship, Some("xq4_153")));
//!
//! let r_pentomino = Pattern::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])?;
//! let ash = census(&r_pentomino, &Rule::life())?;
//! assert_eq!(ash.settled_at(), Some(1103));
//! assert_eq!(ash.tallies()[0].identity().apgcode(), Some("xs4_33"));
//! assert_eq!(ash.tallies()[0].count(), 8);
//! # Ok::<(), vivarium::life::Limit>(())
//! ```

pub use vivarium_analysis::{
    Becomes, Census, GaveUp, Growth, GrowthKind, Identity, Kind, Motion, Tally, census, identify,
    object_at,
};
