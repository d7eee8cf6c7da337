//! The ladder from `naive` to HashLife, and the longest generation that each classic can be given.

use std::time::{Duration, Instant};

use vivarium::life::job::finish;
use vivarium::life::race::{Race, dissenters};
use vivarium::life::{EngineKind, Grid, Limit, Options, Pattern, Rule, Simulation};

fn main() -> Result<(), Limit> {
    let acorn = Pattern::from_cells([(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)])?;
    ladder("acorn, 2,000 generations", acorn, 2000);
    ladder("256 × 256 soup, 200 generations", soup(256)?, 200);
    longest_generations()
}

fn soup(side: u32) -> Result<Pattern, Limit> {
    Pattern::random(Grid::plane(side, side).area(), 0.375, 1)
}

fn options(engine: EngineKind) -> Options {
    let mut options = Options::default();
    (options.engine, options.threads) = (engine, 1);
    options
}

/// Each engine's best time in three races.
fn ladder(title: &str, pattern: Pattern, generations: u128) {
    let (rule, options) = (Rule::life(), options(EngineKind::Auto));
    let race = Race { pattern, rule, generations, options, time_limit: Duration::MAX };
    let start = Instant::now();
    let races = [(); 3].map(|()| finish(async |pace| race.run(&|| start.elapsed(), pace).await));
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
            lane.time.as_secs_f64() * 1e3,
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
                Simulation::with_options(&soup(side)?, &rule, options(engine))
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
