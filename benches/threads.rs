//! How HashLife shares its work among threads.
//!
//! `cargo bench --bench threads -- [FILE GENERATIONS]...` takes more patterns.
//!
//! The first columns are of real threads, one a core: the speed-up, the windows that were stepped
//! twice, and how often two threads met at a bucket of the store. The rest are of workers that take
//! turns on one thread, with time counted in work. They show how much there is to share, and leave
//! out what a larger machine would lose to its memory.

mod support;

use support::{built_in, fastest, soup};
use vivarium::life::{Budget, Pattern, Rule, format, parse_generations};
use vivarium_engine::ThreadCount;
use vivarium_engine::engine::hashlife::HashLife;
use vivarium_engine::engine::{Engine, TreeEngine};

const WORKERS: [usize; 4] = [2, 4, 8, 16];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("pattern                  speed-up  stepped twice  clashes  in turns: {WORKERS:?}");
    measure("1024² soup", &soup(1024, 0.5), &Rule::life(), 1 << 20);
    measure("acorn", &built_in("Acorn"), &Rule::life(), 1 << 20);
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    for [file, generations] in words.as_chunks().0 {
        let scene = format::read(&std::fs::read(file)?)?.scene;
        let name = file.rsplit(std::path::is_separator).next().unwrap_or(file);
        measure(name, &scene.pattern, &scene.rule, parse_generations(generations)?);
    }
    Ok(())
}

fn measure(name: &str, pattern: &Pattern, rule: &Rule, generations: u128) {
    let run = |thread_count| {
        let mut engine: HashLife = HashLife::with_threads(rule, 4096, thread_count);
        engine.load(pattern).expect("a load cannot fail");
        assert_eq!(engine.advance(generations, Budget::unlimited()).halt, None);
        (
            engine.effort() as f64,
            engine.status().cells_examined as f64,
            engine.worker_stats().clashes,
        )
    };
    let (alone, (effort, cells, _)) = fastest(|| run(ThreadCount::AtMost(1)));
    let (together, (_, shared_cells, clashes)) = fastest(|| run(ThreadCount::AtMost(0)));
    let (speed_up, twice) =
        (alone.div_duration_f64(together), 100.0 * (shared_cells / cells - 1.0));
    let in_turns = WORKERS.map(|workers| effort / run(ThreadCount::InTurns(workers)).0);
    println!("{name:24.24} {speed_up:8.2} {twice:13.2}% {clashes:8}  {in_turns:.1?}");
}
