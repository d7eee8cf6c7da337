//! HashLife and StreamLife on several threads, held to tiles.

use proptest::prelude::*;
use vivarium::life::{EngineKind, Pattern, Rect, Rule};
use vivarium_engine::ThreadCount;
use vivarium_engine::engine::hashlife::{BitLeaf, ByteLeaf, HashLife, Method, Plain, Streams};
use vivarium_engine::engine::{Engine, TreeEngine};

use crate::streamlife::two_way_streams;
use crate::support::{assert_holds, build, built_in, run, run_interrupted, seeded, soup};

/// The generations to ask for, the calls to allow, what to do then, and where.
type Turn = (u128, u32, u8, i64);

fn turns(most_generations: u128) -> impl Strategy<Value = Vec<Turn>> {
    prop::collection::vec((1..most_generations, 1..300u32, 0..4u8, -300..300i64), 3..9)
}

/// Real threads, or jobs that take short turns, which interleave more finely than a few cores can.
fn thread_count() -> impl Strategy<Value = ThreadCount> {
    prop_oneof![
        3 => (1..=8usize).prop_map(ThreadCount::Exactly),
        1 => (2..=8usize).prop_map(ThreadCount::InTurns),
    ]
}

fn engine<M: Method>(
    start: &Pattern,
    rule: &Rule,
    mib: u64,
    thread_count: ThreadCount,
) -> HashLife<M> {
    let mut engine = HashLife::with_threads(rule, mib, thread_count);
    engine.load(start).unwrap();
    engine
}

fn follow_tiles<M: Method>(
    start: &Pattern,
    rule: &Rule,
    mib: u64,
    thread_count: ThreadCount,
    turns: Vec<Turn>,
) {
    let mut ours = engine::<M>(start, rule, mib, thread_count);
    let mut tiles = build(EngineKind::Tiles, start, rule, 2048);
    for (generations, calls, action, x) in turns {
        let gained = run_interrupted(&mut ours, generations, calls);
        run(&mut *tiles, gained);
        assert!(ours.status().memory_bytes as u64 <= mib << 20);
        let edited = match action {
            0 => ours.view().snapshot().union(&soup(x, x, 20, generations as u64)),
            1 => ours.view().snapshot().cropped(Rect::new((-9 * x, -9 * x), (9 * x, 9 * x))),
            2 => continue,
            _ => {
                assert_holds(&mut ours, &tiles.view().snapshot(), calls % 8);
                continue;
            }
        };
        assert_eq!(ours.view().snapshot(), tiles.view().snapshot());
        ours.load(&edited).unwrap();
        tiles.load(&edited).unwrap();
    }
    assert_holds(&mut ours, &tiles.view().snapshot(), 0);
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn hashlife_follows_tiles_through_tiny_limits_interruptions_and_edits(
        (seed, thread_count, turns) in (any::<u64>(), thread_count(), turns(1500)),
        mib in prop::sample::select(&[1, 2, 64][..]),
        rule in prop::sample::select(&["B3/S23", "B36/S23", "B3/S2-i34q"][..]),
    ) {
        let start = soup(-150, -150, 300, seed);
        follow_tiles::<Plain<BitLeaf>>(&start, &rule.parse().unwrap(), mib, thread_count, turns);
    }

    #[test]
    fn so_it_does_with_more_states(
        (seed, thread_count, turns) in (any::<u64>(), thread_count(), turns(40)),
        mib in prop::sample::select(&[2, 64][..]),
        rule in prop::sample::select(&["23/3/4", "LifeHistory", "/2/3"][..]),
    ) {
        let start = soup(-20, -20, 40, seed);
        follow_tiles::<Plain<ByteLeaf>>(&start, &rule.parse().unwrap(), mib, thread_count, turns);
    }

    #[test]
    fn so_does_streamlife_whether_or_not_the_streams_collide(
        (seed, thread_count, turns) in (any::<u64>(), thread_count(), turns(3000)),
        mib in prop::sample::select(&[1, 2, 64][..]),
        gap in prop_oneof![-12..12i64, 12..300i64],
    ) {
        let start = two_way_streams(60, gap, seed);
        follow_tiles::<Streams>(&start, &Rule::life(), mib, thread_count, turns);
    }
}

#[test]
fn eight_threads_share_the_work_through_collections_and_get_the_same_cells() {
    let start =
        soup(0, 0, 400, 1).union(&built_in("Gosper glider gun").translated(0, 900).unwrap());
    let [mut one, mut eight] = [1, 8].map(|threads| {
        engine::<Plain<BitLeaf>>(&start, &Rule::life(), 4, ThreadCount::Exactly(threads))
    });
    run(&mut one, 1 << 14);
    run(&mut eight, 1 << 14);
    assert!(eight.collections() > 0);
    assert_eq!(eight.view().snapshot(), one.view().snapshot());
}

#[test]
fn workers_seldom_do_the_same_work_twice() {
    let start = soup(0, 0, 1024, 1);
    let [one, eight] = [1, 8].map(|jobs| {
        let mut engine =
            engine::<Plain<BitLeaf>>(&start, &Rule::life(), 256, ThreadCount::InTurns(jobs));
        run(&mut engine, 512);
        (engine.status().cells_examined, engine.effort())
    });
    assert!(eight.0 < one.0 * 11 / 10, "{eight:?} against {one:?}");
    assert!(eight.1 < one.1 / 2, "{eight:?} against {one:?}");
}
