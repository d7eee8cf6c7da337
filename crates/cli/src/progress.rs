//! Progress bars. One appears on a terminal when work has gone on for a while, and then goes away.

use std::io::IsTerminal;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use vivarium_engine::job::{Job, JobContext};
use vivarium_engine::{Budget, Halt, Limit, Simulation};
use vivarium_library::signals;

use super::number::grouped;
use super::output::INTERRUPTED;

/// How long work runs between two updates of the bar.
pub const SLICE: Duration = Duration::from_millis(250);
/// How often a long search saves its progress.
pub const BETWEEN_SAVES: Duration = Duration::from_secs(60);
const STEPS: u64 = 10_000;

/// From now on Ctrl+C only makes this say true, so that a search can report what it has. A second
/// one ends the program, and so does the first if there can be no handler.
pub fn interruption() -> impl Fn() -> bool + Sync {
    static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
    let _ = signals::on_stop(|| {
        if IS_INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(INTERRUPTED);
        }
    });
    || IS_INTERRUPTED.load(Relaxed)
}

/// Says whether so many seconds have passed since this call.
pub fn deadline(seconds: Option<u32>) -> impl Fn() -> bool + Sync {
    let start = Instant::now();
    move || seconds.is_some_and(|it| start.elapsed().as_secs() >= it.into())
}

/// Runs a job to its end, under a bar.
pub fn with_bar<T>(label: &str, work: impl AsyncFnOnce(&JobContext) -> T) -> T {
    let cx = JobContext::default();
    let (mut job, mut bar) = (Job::new(cx.clone(), work), Bar::default());
    loop {
        match slice(|budget| job.run(budget)) {
            Some(result) => return result,
            None => bar.show(label.to_owned(), cx.progress().into()),
        }
    }
}

/// The same for a job that has something to clean up. A request to stop the program drops the job
/// first, and later ones are ignored.
pub fn with_bar_until_stopped<T>(label: &str, work: impl AsyncFnOnce(&JobContext) -> T) -> T {
    static IS_STOPPED: AtomicBool = AtomicBool::new(false);
    // Without a handler, the program just ends.
    let _ = signals::on_stop(|| IS_STOPPED.store(true, Relaxed));
    let cx = JobContext::default();
    let (mut job, mut bar) = (Job::new(cx.clone(), work), Bar::default());
    loop {
        let deadline = Instant::now() + SLICE;
        let is_due = || IS_STOPPED.load(Relaxed) || Instant::now() >= deadline;
        let result = job.run(Budget::until(&is_due));
        if IS_STOPPED.load(Relaxed) {
            drop((job, bar));
            std::process::exit(INTERRUPTED);
        }
        match result {
            Some(result) => return result,
            None => bar.show(label.to_owned(), cx.progress().into()),
        }
    }
}

/// Runs work that does not yield to its caller, while another thread draws its bar.
pub fn beside_bar<T>(label: &str, work: impl FnOnce(&JobContext) -> T) -> T {
    let (cx, (running, ended)) = (&JobContext::default(), channel::<()>());
    std::thread::scope(|scope| {
        // If the system will not start the thread, the work goes on with no bar.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            let mut bar = Bar::default();
            while ended.recv_timeout(SLICE) == Err(RecvTimeoutError::Timeout) {
                bar.show(label.to_owned(), cx.progress().into());
            }
        });
        let _running = running;
        work(cx)
    })
}

/// Advances a simulation, under a bar.
pub fn advance(simulation: &mut Simulation, generations: u128) -> Result<(), Limit> {
    let (mut left, mut bar) = (generations, Bar::default());
    loop {
        let progress = slice(|budget| simulation.advance(left, budget));
        left -= progress.generations;
        match progress.halt {
            None => return Ok(()),
            Some(Halt::Limit(limit)) => return Err(limit),
            Some(Halt::OutOfTime) => bar.show(
                format!("Generation {}", grouped(simulation.generation())),
                1.0 - left as f64 / generations as f64,
            ),
        }
    }
}

/// Gives `work` one slice of time, or unlimited time if standard error is not a terminal.
fn slice<T>(work: impl FnOnce(Budget) -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work(Budget::unlimited());
    }
    let deadline = Instant::now() + SLICE;
    work(Budget::until(&|| Instant::now() >= deadline))
}

#[derive(Default)]
pub struct Bar(Option<ProgressBar>);

impl Bar {
    /// Lets `print` write lines above the bar.
    pub fn above(&self, print: impl FnOnce()) {
        match &self.0 {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn show(&mut self, message: String, done: f64) {
        let bar = self.0.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {elapsed:>3} {msg}");
            ProgressBar::new(STEPS)
                .with_style(style.expect("the template is valid"))
                .with_finish(ProgressFinish::AndClear)
        });
        bar.set_position((done * STEPS as f64) as u64);
        bar.set_message(message);
    }
}
