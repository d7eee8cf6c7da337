//! Named scenes: those that come with Vivarium, and those that the player saves.
//!
//! ```
//! let glider = vivarium::library::find_built_in("glider").expect("it is built in");
//! assert_eq!(glider.pattern.population(), 5);
//! ```

pub use vivarium_library::{BuiltIn, Names, Record, built_in, find_built_in};
