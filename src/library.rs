//! Named scenes, the names of objects, and [`recipes`] that make them from gliders.
//!
//! ```
//! let glider = vivarium::library::find_built_in("glider").expect("it is built in");
//! assert_eq!(glider.pattern.population(), 5);
//! ```

pub use vivarium_library::{BuiltIn, Names, Recipe, Record, built_in, find_built_in, recipes};
