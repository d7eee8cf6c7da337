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
//!
//! # A budget, progress and cancelling
//!
//! Each of those may take seconds. A `Job` runs the same work for as long as a
//! [`Budget`](super::Budget) lasts, and goes on where it stopped. Drop the job to cancel it.
//!
//! ```
//! use std::time::{Duration, Instant};
//!
//! use vivarium::life::analysis::{CENSUS_GENERATIONS, census_async};
//! use vivarium::life::{Budget, Options};
//! use vivarium::life::job::{Job, JobContext};
//!
//! let acorn = vivarium::library::find_built_in("acorn").expect("it is built in");
//! let progress = JobContext::default();
//! let mut job = Job::new(progress.clone(), async |cx: &JobContext| {
//!     census_async(acorn, CENSUS_GENERATIONS, Options::default(), cx).await
//! });
//! let ash = loop {
//!     let deadline = Instant::now() + Duration::from_millis(5);
//!     match job.run(Budget::until(&|| Instant::now() >= deadline)) {
//!         Some(ash) => break ash?,
//!         None => println!("{:.0}% of the way to giving up", 100.0 * progress.progress()),
//!     }
//! };
//! assert_eq!(ash.settled_at(), Some(5206));
//! # Ok::<(), vivarium::life::Limit>(())
//! ```

pub use vivarium_analysis::{
    Becomes, CENSUS_GENERATIONS, Census, GaveUp, Growth, GrowthKind, Heading, Hint, Identity, Kind,
    Motion, Object, StateCell, Tally, census, census_async, identify, identify_async, object_at,
};

/// Every way in which a spaceship can hit a target, and what comes of each.
///
/// `finish` runs the work to its end, and a `Job` runs it [within a budget](super::analysis).
///
/// ```
/// use vivarium::life::analysis::collision::{Skip, explore, headings, target};
/// use vivarium::life::{Pattern, Rule};
/// use vivarium::life::job::finish;
///
/// let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?;
/// let life = Rule::life();
/// let collisions = finish(async |cx| {
///     let targets = [target(&glider, &life, cx).await?];
///     let ships = headings(&glider, &life, cx).await?;
///     explore(&targets, &ships, &life, Skip::Images, cx).await
/// })?;
///
/// assert_eq!(collisions.len(), 71);
/// let mut outcomes = collisions.iter().filter_map(|it| it.outcome.as_ref());
/// assert!(outcomes.any(|it| it.makes("xs7_178c")), "two gliders can make an eater");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod collision {
    pub use vivarium_analysis::Cycle;
    pub use vivarium_analysis::collision::{
        Collision, ExploreError, Outcome, Product, Shot, Skip, compass_point, explore, headings,
        plain, target,
    };
}

/// A run in numbers: each generation's population, births, deaths, bounding box and states.
///
/// ```
/// use std::num::NonZero;
///
/// use vivarium::life::analysis::series::Series;
/// use vivarium::life::{Options, Pattern, Scene};
///
/// let blinker = Scene::new(Pattern::from_cells([(0, 1), (1, 1), (2, 1)])?);
/// let series = Series::new(&blinker, Options::default())?;
/// for row in series.rows(100, NonZero::new(10).unwrap()).skip(1) {
///     let row = row?;
///     assert_eq!((row.population, row.births, row.deaths), (3, Some(2), Some(2)));
/// }
/// # Ok::<(), vivarium::life::Limit>(())
/// ```
pub mod series {
    pub use vivarium_analysis::series::{Row, Series};
}

/// The mean and spread of the population of many seeded soups, over densities and rules.
///
/// ```
/// use std::num::NonZero;
///
/// use vivarium::life::analysis::experiment::{Density, Experiment};
/// use vivarium::life::{Options, Rule};
///
/// let experiment = Experiment {
///     seed: "class".into(),
///     soups: 20,
///     size: 16,
///     rules: vec![Rule::life()],
///     densities: Density::parse_list("0.3,1")?,
///     generations: 10,
///     step: NonZero::<u128>::MIN,
/// };
/// let table = experiment.run(&Options::default())?;
///
/// let full = &table.settings[1].points[0];
/// assert_eq!((full.mean, full.deviation), (256.0, Some(0.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod experiment {
    pub use vivarium_analysis::experiment::{
        Density, Experiment, ExperimentError, Point, Setting, Table, soup,
    };
}
