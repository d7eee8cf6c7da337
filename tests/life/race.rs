//! The race, on a clock that ticks a millisecond whenever it is read.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use vivarium::life::{Budget, EngineKind, Grid, Halt, Limit, Options, Pattern, Rule};
use vivarium_engine::job::{Job, JobContext, finish};
use vivarium_engine::race::{Race, dissenters};

fn ticking() -> impl Fn() -> Duration + Sync {
    let ticks = AtomicU64::new(0);
    move || Duration::from_millis(ticks.fetch_add(1, Relaxed))
}

fn glider_race(generations: u128) -> Race {
    Race {
        pastes: Vec::new(),
        pattern: Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap(),
        rule: Rule::life(),
        generations,
        options: Options::default(),
        time_limit: Duration::from_secs(1),
    }
}

#[test]
fn every_engine_runs_in_slices_and_they_agree() {
    let (race, clock, cx) = (glider_race(400), ticking(), JobContext::default());
    let mut job = Job::new(cx.clone(), async |cx: &JobContext| race.run(&clock, cx).await);
    let mut progress = Vec::new();
    let lanes = loop {
        match job.run(Budget::until(&|| true)) {
            Some(lanes) => break lanes,
            None => progress.push(cx.progress()),
        }
    };
    assert!(progress.is_sorted() && progress.last() > Some(&0.9));
    assert!(lanes.iter().map(|lane| &lane.engine).eq(EngineKind::ALL));
    for lane in lanes {
        assert_eq!((lane.generations, lane.halt, lane.agrees), (400, None, Some(true)));
        assert_eq!(lane.pattern, race.pattern.translated(100, 100).ok());
        assert!(lane.time > Duration::ZERO && lane.memory_bytes > 0);
    }
}

#[test]
fn a_slow_engine_is_stopped_and_checked_where_it_stands() {
    let race = Race { time_limit: Duration::from_millis(50), ..glider_race(1 << 40) };
    let lanes = finish(async |cx| race.run(&ticking(), cx).await);
    let naive = lanes.iter().find(|lane| lane.engine == EngineKind::Naive).unwrap();
    assert_eq!((&naive.halt, naive.agrees), (&Some(Halt::OutOfTime), Some(true)));
    assert!(naive.generations > 0 && naive.time < Duration::from_millis(60));
}

#[test]
fn an_engine_that_cannot_run_the_rule_sits_out() {
    let race = Race { rule: Rule::life().with_grid(Grid::torus(16, 16)), ..glider_race(64) };
    let lanes = finish(async |cx| race.run(&ticking(), cx).await);
    let lane = |engine| lanes.iter().find(|lane| lane.engine == engine).unwrap();
    assert_eq!(lane(EngineKind::Tiles).pattern.as_ref(), Some(&race.pattern));
    let vlife = lane(EngineKind::VLife);
    assert!(matches!(vlife.halt, Some(Halt::Limit(Limit::UnsupportedRule { .. }))));
    assert_eq!(vlife.agrees, None);
}

#[test]
fn a_wrong_board_is_caught() {
    let race = glider_race(8);
    let mut lanes = finish(async |cx| race.run(&ticking(), cx).await);
    (lanes[4].pattern, lanes[4].time) = (Some(race.pattern.clone()), Duration::MAX);
    finish(async |cx| race.judge(&mut lanes, &ticking(), cx).await);
    assert!(dissenters(&lanes).eq([lanes[4].engine]));
}
