//! What the benchmarks share.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use vivarium::library::find_built_in;
use vivarium::life::{EngineKind, Grid, Options, Pattern};

/// A square of random cells around the origin.
pub fn soup(side: u32, density: f64) -> Pattern {
    Pattern::random(Grid::plane(side, side).area(), density, 1).expect("the soup fits in memory")
}

pub fn built_in(name: &str) -> Pattern {
    find_built_in(name).expect("there is such a scene").pattern.clone()
}

pub fn on_one_thread(engine: EngineKind) -> Options {
    let mut options = Options::default();
    (options.engine, options.threads) = (engine, 1);
    options
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (start.elapsed(), result)
}

/// The best of three runs.
pub fn fastest<T>(work: impl Fn() -> T) -> (Duration, T) {
    (0..3).map(|_| timed(&work)).min_by_key(|&(time, _)| time).expect("there are three runs")
}

/// The best time of a whole process that is given `file`, unless it is missing or fails.
pub fn process(program: &str, arguments: &[&str], file: &Path) -> Option<Duration> {
    let (time, status) =
        fastest(|| Command::new(program).args(arguments).arg(file).stdout(Stdio::null()).status());
    status.ok()?.success().then_some(time)
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}
