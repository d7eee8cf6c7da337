//! Searching random soups for rare objects. The soups are Catagolue's, so a find can be reported by
//! its seed and index.
//!
//! ```
//! use vivarium::life::search::{Search, Symmetry, soup};
//! use vivarium::life::{Budget, Rule, analysis::census};
//!
//! let mut search = Search::new("k_example", Symmetry::C1, &Rule::life());
//! let names = vivarium::library::Names::default();
//! search.name_with(move |object, rule| Some(names.find(object, rule)?.name.to_owned()));
//! search.run(0..100, Budget::unlimited());
//! let rarest = *search.haul().objects().last().expect("soups leave ash");
//!
//! let ash = census(&soup("k_example", rarest.soups[0], Symmetry::C1), &Rule::life())?;
//! assert!(ash.tallies().iter().any(|it| it.identity().apgcode() == Some(&rarest.apgcode)));
//! # Ok::<(), vivarium::life::Limit>(())
//! ```

pub use vivarium_analysis::search::{
    Find, GENERATIONS, Haul, Lifespan, Search, SearchError, Symmetry, soup,
};
