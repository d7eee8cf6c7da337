//! How fast a 4096 × 4096 soup is written and read in each format, and against bgolly if it is
//! installed: `cargo bench --no-default-features --features cli --bench formats`.

mod support;

use std::time::{Duration, Instant};

use support::{milliseconds, process, soup};
use vivarium::life::format::Format;
use vivarium::life::{Budget, Scene};
use vivarium_engine::job::{Job, JobContext};

const RUNS: usize = 3;

/// The result of some work, its best time, and its longest slice in the run where that was least.
fn timed<T>(work: impl AsyncFn(&JobContext) -> T) -> (T, Duration, Duration) {
    let run = || {
        let (mut job, start) = (Job::new(JobContext::default(), &work), Instant::now());
        let mut longest = Duration::ZERO;
        loop {
            let slice = Instant::now();
            let result = job.run(Budget::until(&|| true));
            longest = longest.max(slice.elapsed());
            if let Some(result) = result {
                return (result, start.elapsed(), longest);
            }
        }
    };
    (1..RUNS).fold(run(), |best, _| {
        let (result, total, longest) = run();
        (result, total.min(best.1), longest.min(best.2))
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scene = Scene::new(soup(4096, 0.5));
    let folder = tempfile::tempdir()?;
    let file = |format: Format| folder.path().join(format!("soup.{}", format.extension()));

    println!("format         MB   write ms  (slice)    read ms  (slice)");
    for &format in Format::WRITABLE {
        let (written, writing, write_slice) = timed(async |cx| {
            vivarium_formats::write_async(&scene, format, vivarium_engine::Memory::UNLIMITED, cx)
                .await
        });
        let bytes = written?.bytes;
        let (opened, reading, read_slice) =
            timed(async |cx| vivarium_formats::Reader::new().read_async(&bytes, cx).await);
        assert_eq!(opened?.scene.pattern.population(), scene.pattern.population());
        let [writing, write_slice, reading, read_slice] =
            [writing, write_slice, reading, read_slice].map(milliseconds);
        let megabytes = bytes.len() as f64 / 1e6;
        println!(
            "{format:10} {megabytes:6.1} {writing:10.0} {write_slice:8.1} {reading:10.0} {read_slice:8.1}"
        );
        std::fs::write(file(format), bytes)?;
    }

    println!("\nwhole process   ours ms   bgolly ms   ratio");
    for (format, algorithm) in [(Format::Rle, "QuickLife"), (Format::Macrocell, "HashLife")] {
        let ours = process(env!("CARGO_BIN_EXE_vivarium-cli"), &["run"], &file(format));
        let golly = process("bgolly", &["-a", algorithm, "-m", "0"], &file(format));
        match ours.map(milliseconds).zip(golly.map(milliseconds)) {
            Some((ours, golly)) => {
                println!("{format:12} {ours:10.0} {golly:11.0} {:7.1}", golly / ours)
            }
            None => println!("{format:12} needs bgolly on the PATH"),
        }
    }
    Ok(())
}
