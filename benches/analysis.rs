//! What a census and a hover cost: `cargo bench --bench analysis`.

use std::time::{Duration, Instant};

use vivarium::life::analysis::{CENSUS_GENERATIONS, census, object_at, take_census};
use vivarium::life::job::{Job, Pace};
use vivarium::life::{Budget, Options, Pattern, Rect, Rule, Scene, Simulation};

fn main() {
    let life = Rule::life();
    let soup = |side: i64| Pattern::random(Rect::new((1, 1), (side, side)), 0.5, 1).unwrap();
    let r_pentomino = Pattern::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]).unwrap();
    let acorn = [(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)];
    let acorn = Pattern::from_cells(acorn).unwrap();

    println!("census of      settles at  objects   time (ms)  ÷ a plain run that far");
    for (name, pattern) in
        [("R-pentomino", r_pentomino), ("acorn", acorn), ("1024² soup", soup(1024))]
    {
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
    let mut simulation = Simulation::new(&soup(2048), &life).unwrap();
    for (name, generations) in [("hover, young 2048² soup", 300), ("hover, its ash", 20_000)] {
        simulation.run(generations).unwrap();
        let board = simulation.pattern();
        let cells = board.cells().step_by(board.population() as usize / 1000);
        print_spread(name, cells.map(|cell| timed(|| object_at(&board, &life, cell)).0).collect());
    }
    print_spread("slice of the 1024² census", slices(&Scene::new(soup(1024))));
}

/// How long each of a census's slices keeps the game waiting.
fn slices(scene: &Scene) -> Vec<Duration> {
    let mut job = Job::new(Pace::default(), async |pace: &Pace| {
        take_census(scene, CENSUS_GENERATIONS, Options::default(), pace).await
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

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (start.elapsed(), result)
}

fn fastest<T>(work: impl Fn() -> T) -> (Duration, T) {
    (0..3).map(|_| timed(&work)).min_by_key(|&(time, _)| time).expect("there are three runs")
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}
