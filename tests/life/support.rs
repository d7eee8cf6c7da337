//! What the test modules share.

use proptest::test_runner::{Config, RngSeed};
use vivarium::library::find_built_in;
use vivarium::life::{Budget, Cell, EngineKind, Halt, Options, Pattern, Rect, Rule};
use vivarium_engine::engine::{self, Engine};
use vivarium_engine::raster::Raster;

/// Property tests draw the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}

pub fn at_origin(pattern: &Pattern) -> Pattern {
    pattern.moved_to(Cell::new(0, 0)).unwrap()
}

pub fn built_in(name: &str) -> Pattern {
    find_built_in(name).unwrap().pattern.clone()
}

pub fn soup(x: i64, y: i64, side: i64, seed: u64) -> Pattern {
    Pattern::random(Rect::new((x, y), (x + side - 1, y + side - 1)), 0.4, seed).unwrap()
}

/// A glider at a place, which moves by 1 or −1 along each axis every four generations.
pub fn glider_at([x, y]: [i64; 2], [right, down]: [i64; 2]) -> [(i64, i64); 5] {
    [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)].map(|(dx, dy)| (x + right * dx, y + down * dy))
}

/// An engine on one thread.
pub fn build(kind: EngineKind, pattern: &Pattern, rule: &Rule, mib: u64) -> Box<dyn Engine> {
    engine::build(pattern, rule, &Options { engine: kind, threads: 1, memory_mib: mib }).unwrap()
}

pub fn run(engine: &mut dyn Engine, generations: u128) {
    assert_eq!(engine.advance(generations, Budget::unlimited()).halt, None);
}

/// Asks for some generations on a spent budget, at most `calls` times, and says how many it got.
pub fn run_interrupted(engine: &mut dyn Engine, generations: u128, calls: u32) -> u128 {
    (0..calls).fold(0, |gained, _| {
        let progress = engine.advance(generations - gained, Budget::until(&|| true));
        assert!(!matches!(progress.halt, Some(Halt::Limit(_))), "{:?}", progress.halt);
        gained + progress.generations
    })
}

/// Checks what the engine says without a snapshot, and then its snapshot.
pub fn assert_holds(engine: &mut dyn Engine, expected: &Pattern, scale: u32) {
    let centre = expected.bounds().map_or(Cell::default(), Rect::centre);
    let middle = Rect::new(centre, centre).grown(30);
    assert_eq!(engine.view().part(middle), expected.cropped(middle));
    assert_eq!(engine.view().population(), expected.population());
    assert_eq!(engine.view().bounds(), expected.bounds());
    let [mut ours, mut theirs] = [(); 2].map(|()| Raster::default());
    for raster in [&mut ours, &mut theirs] {
        raster.reset(Rect::new(centre, centre).grown(20 << scale), scale);
    }
    engine.view().paint(&mut ours);
    theirs.add_pattern(expected);
    assert_eq!(ours.texels(), theirs.texels());
    assert_eq!(&engine.view().snapshot(), expected);
}
