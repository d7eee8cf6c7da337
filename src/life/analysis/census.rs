//! Running a pattern until it settles, and counting what is left.

use rustc_hash::FxHashMap;

use super::watcher::MAX_POPULATION;
use super::{Identity, Object, Speller, Watcher};
use crate::life::job::{Pace, finish};
use crate::life::{Cell, Limit, Options, Pattern, Rule, Scene, Simulation};

/// How long a census runs a small pattern before it gives up.
pub const CENSUS_GENERATIONS: u128 = 1_000_000;
/// For each generation allowed, this many live cells may be stepped: a large board gives up sooner.
const CELLS_PER_GENERATION: u128 = 30_000;
/// A soup starts with many times the cells that it leaves behind.
const MAX_STARTING_POPULATION: u128 = 16 * MAX_POPULATION;
/// A board that is too large to count may shrink for this long.
const GRACE_GENERATIONS: u128 = 2000;

messages! {
    /// Why a census stopped before its pattern settled.
    pub enum GaveUp {
        Restless { generation: u128 } = "census-restless":
            "gave up at generation {generation}: the pattern has not settled",
        Crowded { generation: u128, limit: u128 } = "census-crowded":
            "gave up at generation {generation}: more than {limit} cells are alive",
    }
}

/// What a pattern turned into.
#[derive(Clone, Debug)]
pub struct Census {
    generation: u128,
    pattern: Pattern,
    tallies: Vec<Tally>,
    gave_up: Option<GaveUp>,
}

/// All the copies of one object.
#[derive(Clone, Debug)]
pub struct Tally {
    identity: Identity,
    objects: Vec<Object>,
}

impl Tally {
    /// What the first copy is. Others may be heading another way.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// The number of copies.
    pub fn count(&self) -> usize {
        self.objects.len()
    }

    /// The copies, whose time 0 is the generation at which the pattern settled.
    #[doc(hidden)]
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }
}

impl Census {
    /// The first generation at which the board held only still lifes, oscillators and spaceships
    /// that never affect each other; `None` if the census gave up.
    pub fn settled_at(&self) -> Option<u128> {
        self.gave_up.is_none().then_some(self.generation)
    }

    /// Why it gave up, if it did.
    pub fn gave_up(&self) -> Option<&GaveUp> {
        self.gave_up.as_ref()
    }

    /// The generation at which the pattern settled or the census gave up.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// The board at that generation.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The objects that make up a settled board, commonest first.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// The census of a board that `objects` make up when their clocks read `time`.
    pub(super) async fn settled(
        generation: u128,
        pattern: Pattern,
        objects: &[Object],
        time: i128,
        rule: &Rule,
        pace: &Pace,
    ) -> Self {
        let speller = Speller::new(rule);
        let mut tallies = Vec::<Tally>::new();
        // Spelling is slow, and ash has few shapes. Near an edge, though, one shape may behave in
        // several ways.
        let mut by_shape = FxHashMap::default();
        let mut by_apgcode = FxHashMap::default();
        for (index, object) in
            objects.iter().filter_map(|object| object.rewound_to(time)).enumerate()
        {
            let first = object.cells()[0];
            let from_first =
                |cell: Cell| (cell.x.wrapping_sub(first.x), cell.y.wrapping_sub(first.y));
            let shape: Vec<_> = object.trace().map(from_first).collect();
            let tally = *by_shape.entry((shape, object.motion())).or_insert_with(|| {
                let identity = object.identity(&speller);
                *by_apgcode.entry(identity.apgcode().map(str::to_owned)).or_insert_with(|| {
                    tallies.push(Tally { identity, objects: Vec::new() });
                    tallies.len() - 1
                })
            });
            tallies[tally].objects.push(object);
            if index % 512 == 511 {
                pace.yield_now().await;
            }
        }
        tallies.sort_by(|a, b| {
            (b.count(), a.identity.apgcode()).cmp(&(a.count(), b.identity.apgcode()))
        });
        Self { generation, pattern, tallies, gave_up: None }
    }
}

/// Runs `pattern` until it has settled, escaping spaceships and all, and counts its objects.
///
/// It gives up after a million generations, or sooner on a large or growing board.
pub fn census(pattern: &Pattern, rule: &Rule) -> Result<Census, Limit> {
    let scene = Scene { rule: rule.clone(), ..Scene::new(pattern.clone()) };
    finish(async |pace| take_census(&scene, CENSUS_GENERATIONS, Options::default(), pace).await)
}

/// [`census`], in slices, from the scene's generation on and for at most `generations`.
pub async fn take_census(
    scene: &Scene,
    generations: u128,
    options: Options,
    pace: &Pace,
) -> Result<Census, Limit> {
    let mut simulation = Simulation::from_scene(scene, options.clone())?;
    let mut watcher = Watcher::new(simulation.pattern(), &scene.rule, scene.generation, options);
    let allowed_work = generations.max(CENSUS_GENERATIONS).saturating_mul(CELLS_PER_GENERATION);
    let (mut elapsed, mut work, mut next_look) = (0, 0u128, 0);
    loop {
        let (generation, population) = (simulation.generation(), simulation.population());
        let limit =
            if elapsed < GRACE_GENERATIONS { MAX_STARTING_POPULATION } else { MAX_POPULATION };
        let gave_up = if population > limit {
            Some(GaveUp::Crowded { generation, limit: MAX_POPULATION })
        } else {
            (elapsed >= generations || work >= allowed_work)
                .then_some(GaveUp::Restless { generation })
        };
        if elapsed >= next_look || gave_up.is_some() {
            watcher.show(simulation.pattern(), generation);
            if let Some(census) = watcher.look(pace).await? {
                return Ok(census);
            }
            next_look = elapsed.saturating_add(elapsed / 2).saturating_add(128);
        }
        if gave_up.is_some() {
            return Ok(Census {
                generation,
                pattern: simulation.pattern(),
                tallies: vec![],
                gave_up,
            });
        }
        // Short leaps, so that an explosion is caught before it outgrows the budget.
        let leap = (elapsed / 8).max(128).next_multiple_of(8).min(generations - elapsed);
        pace.advance(&mut simulation, leap).await?;
        elapsed += leap;
        work = work.saturating_add(leap.saturating_mul(simulation.population()));
        pace.report(
            (work as f32 / allowed_work as f32).max(elapsed as f32 / generations as f32).min(1.0),
        );
        pace.yield_now().await;
    }
}
