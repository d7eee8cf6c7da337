//! The ladder from `naive` to HashLife, and the longest generation that each classic can be given.

mod support;

use std::time::{Duration, Instant};

use support::{built_in, milliseconds, on_one_thread, soup};
use vivarium::life::{EngineKind, Grid, Limit, Pattern, Rule, Simulation};
use vivarium_engine::job::finish;
use vivarium_engine::race::{Race, dissenters};

fn main() -> Result<(), Limit> {
    ladder("acorn, 2,000 generations", built_in("acorn"), 2000);
    ladder("256 × 256 soup, 200 generations", soup(256, 0.375), 200);
    longest_generations()
}

/// Each engine's best time in three races.
fn ladder(title: &str, pattern: Pattern, generations: u128) {
    let (rule, options) = (Rule::life(), on_one_thread(EngineKind::Auto));
    let race =
        Race { pattern, rule, pastes: Vec::new(), generations, options, time_limit: Duration::MAX };
    let start = Instant::now();
    let races = [(); 3].map(|()| finish(async |cx| race.run(&|| start.elapsed(), cx).await));
    assert!(races.iter().all(|lanes| dissenters(lanes).next().is_none()));
    let best = |engine| {
        let lanes = races.iter().flatten().filter(|lane| lane.engine == engine);
        lanes.min_by_key(|lane| lane.time).expect("every engine races")
    };

    println!("\n{title}");
    println!("{:<16}{:>10}{:>10}{:>14}{:>8}", "engine", "ms", "× naive", "examined", "KiB");
    for lane in EngineKind::ALL.iter().map(|&engine| best(engine)) {
        assert_eq!(lane.halt, None);
        println!(
            "{:<16}{:>10.2}{:>10.1}{:>14}{:>8}",
            lane.engine.name(),
            milliseconds(lane.time),
            best(EngineKind::Naive).time.div_duration_f64(lane.time),
            lane.cells_examined,
            lane.memory_bytes.div_ceil(1024),
        );
    }
}

fn longest_generations() -> Result<(), Limit> {
    println!("\nthe first generation of the largest soup accepted");
    for &engine in EngineKind::ALL.iter().skip_while(|&&engine| engine != EngineKind::Naive) {
        for side in (1..=128).rev().map(|sixteens| 16 * sixteens) {
            let rule = Rule::life().with_grid(Grid::plane(side, side));
            if let Ok(mut simulation) =
                Simulation::with_options(&soup(side, 0.375), &rule, on_one_thread(engine))
            {
                let start = Instant::now();
                simulation.run(1)?;
                println!("{:<16}{side:>5} cells a side {:>8.1?}", engine.name(), start.elapsed());
                break;
            }
        }
    }
    Ok(())
}
