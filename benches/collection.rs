//! HashLife at its memory limit, given 8 ms at a time as in the game: how long the longest call
//! takes, and how long stepping waits for a table to grow or for garbage to be collected.
//!
//! `cargo bench --bench collection -- [MIB]...` takes the limits to try.

mod support;

use std::time::{Duration, Instant};

use support::{built_in, milliseconds, soup};
use vivarium::life::{Budget, Halt, Pattern, Rule};
use vivarium_engine::ThreadCount;
use vivarium_engine::engine::Engine;
use vivarium_engine::engine::hashlife::HashLife;

const BUDGET: Duration = Duration::from_millis(8);
const COLLECTIONS: u64 = 2;

fn main() {
    let mut limits: Vec<u64> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    if limits.is_empty() {
        limits = vec![64, 512, 2048];
    }
    println!(
        "pattern  limit MiB  peak MiB  longest call  longest growth  longest collection  share"
    );
    for mib in limits {
        // Each is large enough to fill the memory before it settles.
        measure("soup", &soup(256 * mib.isqrt() as u32, 0.5), mib);
        measure("fleet", &fleet(64 * mib as i64), mib);
    }
}

/// Scattered spaceships of many speeds, which make far more branches than leaves.
fn fleet(ships: i64) -> Pattern {
    let kinds = ["Copperhead", "Loafer", "Weekender", "Spider", "Dart", "Turtle"];
    let row = ships.isqrt();
    let mut random = fastrand::Rng::with_seed(1);
    (0..ships).fold(Pattern::new(), |fleet, index| {
        let ship = built_in(kinds[random.usize(..kinds.len())]);
        let place =
            (index % row * 300 + random.i64(0..200), index / row * 300 + random.i64(0..200));
        fleet.union(&ship.moved_to(place.into()).unwrap())
    })
}

fn measure(name: &str, pattern: &Pattern, mib: u64) {
    let mut engine: HashLife = HashLife::with_threads(&Rule::life(), mib, ThreadCount::AtMost(0));
    engine.load(pattern).unwrap();
    let [mut call, mut growth, mut collection, mut wait, mut waited] = [Duration::ZERO; 5];
    let (mut peak, mut collections) = (0, 0);
    let begun = Instant::now();
    while collections < COLLECTIONS {
        let (start, was_waiting) = (Instant::now(), engine.is_making_room());
        let progress = engine.advance(1 << 60, Budget::until(&|| start.elapsed() >= BUDGET));
        let took = start.elapsed();
        assert!(!matches!(progress.halt, Some(Halt::Limit(_))));
        (call, peak) = (call.max(took), peak.max(engine.status().memory_bytes));

        // A call counts whole if any of it was spent waiting.
        let collected = engine.collections() > collections;
        if was_waiting || collected || engine.is_making_room() {
            wait += took;
        }
        if !engine.is_making_room() {
            let longest = if collected { &mut collection } else { &mut growth };
            *longest = wait.max(*longest);
            waited += std::mem::take(&mut wait);
            collections = engine.collections();
        }
        if progress.halt.is_none() {
            break;
        }
    }
    assert!(collections > 0, "the {name} never filled the memory");
    let [call, growth, collection] = [call, growth, collection].map(milliseconds);
    let share = 100.0 * waited.div_duration_f64(begun.elapsed());
    let peak = peak >> 20;
    println!(
        "{name:7} {mib:10} {peak:9} {call:10.1} ms {growth:12.0} ms {collection:16.0} ms {share:5.0}%"
    );
}
