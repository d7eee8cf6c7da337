//! A simulation that can be rewound to any generation, and whose edits can be undone.
//!
//! ```
//! use vivarium::life::timeline::Timeline;
//! use vivarium::life::{Budget, Pattern, Rule, Simulation};
//!
//! let r_pentomino = Pattern::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])?;
//! let mut timeline = Timeline::new(Simulation::new(&r_pentomino, &Rule::life())?);
//! timeline.seek(1103, Budget::unlimited());
//!
//! timeline.edit(&Pattern::new())?;
//! timeline.undo()?;
//! assert_eq!(timeline.pattern().population(), 116);
//!
//! timeline.seek(0, Budget::unlimited());
//! assert_eq!(timeline.pattern(), r_pentomino);
//! # Ok::<(), vivarium::life::Limit>(())
//! ```

pub use vivarium_engine::timeline::{Details, EditHistory, Entry, Journal, Sample, Timeline};
