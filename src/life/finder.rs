//! Asking for a pattern: a spaceship, an oscillator, a parent, a still life, catalysts or copies.
//!
//! Each search runs on the threads that [`Options`](super::Options) allow. The engine checks what it
//! finds.

/// Spaceships, oscillators and still lifes that fit in a box.
///
/// ```
/// use vivarium::life::finder::periodic::{Finder, Goal, Problem};
/// use vivarium::life::{Budget, Options};
///
/// let problem = Problem { dx: 1, dy: 1, ..Problem::new(5, 5, 4) };
/// let mut finder = Finder::new(&problem, Goal::All, &Options::default())?;
/// let mut finds = Vec::new();
/// while !finder.checkpoint().is_finished() {
///     finds.extend(finder.run(Budget::unlimited())?);
/// }
///
/// assert_eq!(finds.len(), 1);
/// assert_eq!(finds[0].identity.apgcode(), Some("xq4_153"));
/// # Ok::<(), vivarium::life::finder::FindError>(())
/// ```
pub mod periodic {
    pub use vivarium_finder::periodic::{
        Checkpoint, Find, Finder, Goal, Known, Partial, Problem, Symmetry,
    };
}

/// Parents, and still lifes round given cells.
///
/// ```
/// use vivarium::life::finder::solve::{Answer, Query, Wanted};
/// use vivarium::life::{Options, Pattern, Rule, step};
///
/// let (cross, life) = (Pattern::from_cells([(0, 0), (2, 0), (1, 1), (0, 2), (2, 2)])?, Rule::life());
/// let answer = Query::new(&cross, &life, Wanted::Parent(1)).solve(&Options::default())?;
///
/// let Answer::Found(parent) = answer else { panic!("so small a pattern has one") };
/// assert_eq!(step(&parent, &life)?.0, cross);
/// # Ok::<(), vivarium::life::finder::FindError>(())
/// ```
pub mod solve {
    pub use vivarium_finder::solve::{Answer, Query, Wanted};
}

/// Still lifes that change a reaction, and survive it.
///
/// ```
/// use vivarium::life::finder::catalysts::Placer;
/// use vivarium::life::{Options, Pattern, Rule};
///
/// let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?;
/// let results = Placer::new(&glider, &Rule::life()).find(&Options::default())?;
///
/// assert_eq!(results[0].parts[0].apgcode(), Some("xs7_178c"), "an eater stops it");
/// # Ok::<(), vivarium::life::finder::FindError>(())
/// ```
pub mod catalysts {
    pub use vivarium_finder::catalysts::{Catalysis, Leaves, Placer};
}

/// Finding and replacing the copies of a pattern, in any orientation and phase.
///
/// ```
/// use vivarium::life::finder::copies::Lookup;
/// use vivarium::life::{Options, Pattern, Rule};
///
/// let blinker = Pattern::from_cells([(0, 0), (1, 0), (2, 0)])?;
/// let board = blinker.union(&Pattern::from_cells([(9, 0), (9, 1), (9, 2)])?);
/// let mut lookup = Lookup::new(&blinker, &Rule::life());
/// lookup.replacement = Some(Pattern::from_cells([(0, 0)])?);
/// let copies = lookup.find(&board, &Options::default())?;
///
/// assert_eq!(copies.count(), 2);
/// assert_eq!(copies.replaced(&board), Pattern::from_cells([(1, 0), (9, 1)])?);
/// # Ok::<(), vivarium::life::finder::FindError>(())
/// ```
pub mod copies {
    pub use vivarium_finder::copies::{Copies, Form, Lookup, Orientation};
}

pub use vivarium_finder::{FindError, RuleRange, RuleRanges};
