//! What a census and a hover cost: `cargo bench --bench analysis`.

mod support;

use std::time::Duration;

use support::{built_in, fastest, milliseconds, soup, timed};
use vivarium::life::analysis::{CENSUS_GENERATIONS, census, census_async, object_at};
use vivarium::life::{Budget, Cell, Options, Pattern, Rect, Rule, Scene, Simulation};
use vivarium_analysis::emitter_at;
use vivarium_engine::job::{Job, JobContext, finish};

fn main() {
    let life = Rule::life();

    println!("census of      settles at  objects   time (ms)  ÷ a plain run that far");
    for (name, pattern) in [
        ("R-pentomino", built_in("r-pentomino")),
        ("acorn", built_in("acorn")),
        ("1024² soup", soup(1024, 0.5)),
    ] {
        let (time, ash) = fastest(|| census(&pattern, &life).unwrap());
        let settled_at = ash.settled_at().expect("it settles");
        let (plain, ()) =
            fastest(|| Simulation::new(&pattern, &life).unwrap().run(settled_at).unwrap());
        let objects: usize = ash.tallies().iter().map(|tally| tally.count()).sum();
        let ratio = time.div_duration_f64(plain);
        println!(
            "{name:14} {settled_at:>10} {objects:>8} {:>11.1} {ratio:>8.1}",
            milliseconds(time)
        );
    }

    println!("\nmilliseconds                    median  99th percentile  longest");
    let mut simulation = Simulation::new(&soup(2048, 0.5), &life).unwrap();
    for (name, generations) in [("hover, young 2048² soup", 300), ("hover, its ash", 20_000)] {
        simulation.run(generations).unwrap();
        let board = simulation.pattern();
        let cells = board.cells().step_by(board.population() as usize / 200);
        print_spread(name, cells.map(|cell| timed(|| hover(&board, &life, cell)).0).collect());
    }
    print_spread("slice of the 1024² census", slices(&Scene::new(soup(1024, 0.5))));
}

/// What the game does: it looks nearby for an emitter, and then for an object.
fn hover(board: &Pattern, rule: &Rule, cell: Cell) -> bool {
    let near = board.cropped(Rect::new(cell, cell).grown(96));
    finish(async |cx| emitter_at(&near, rule, cell, cx).await).is_some()
        || object_at(&near, rule, cell).is_some()
}

/// How long each of a census's slices keeps the game waiting.
fn slices(scene: &Scene) -> Vec<Duration> {
    let mut job = Job::new(JobContext::default(), async |cx: &JobContext| {
        census_async(scene, CENSUS_GENERATIONS, Options::default(), cx).await
    });
    let mut times = Vec::new();
    loop {
        let (time, outcome) = timed(|| job.run(Budget::until(&|| true)));
        times.push(time);
        if outcome.is_some() {
            return times;
        }
    }
}

fn print_spread(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, high, longest] =
        [50, 99, 100].map(|at| milliseconds(times[(times.len() - 1) * at / 100]));
    println!("{name:28} {median:>9.3} {high:>16.3} {longest:>8.3}");
}
