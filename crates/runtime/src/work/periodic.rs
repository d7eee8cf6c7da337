//! Searching a box for a spaceship or an oscillator.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use vivarium_engine::{Budget, JobContext, Limit, Options};
use vivarium_finder::FindError;
use vivarium_finder::periodic::{Checkpoint, Find, Finder, Goal, Partial, Problem};
use web_time::Instant;

use crate::pool::{Program, Task, Work, spare_cores};

/// A search for all of them pauses after this many more.
const BATCH: usize = 100;
/// The time between a part's reports grows with the search, since a hidden page takes none in.
const BETWEEN_REPORTS: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(5)];

/// A search that every spare core works on. It can be paused, and dropping it cancels it.
pub struct BoxSearch {
    /// What is asked for.
    pub problem: Problem,
    /// Which solutions are wanted.
    pub goal: Goal,
    /// Each object once, in the order in which they came. Of the smallest, there is only the best yet.
    pub finds: Vec<Find>,
    /// The furthest that any part has come.
    pub partial: Partial,
    options: Options,
    parts: Vec<Part>,
    /// It pauses once it has this many finds.
    wanted: usize,
}

#[derive(Default)]
struct Part {
    task: Option<Task<Result<Report, FindError>>>,
    /// As of its last report.
    checkpoint: Option<Checkpoint>,
}

impl BoxSearch {
    /// Starts a search, unless its numbers rule it out.
    pub fn start(problem: Problem, goal: Goal, options: &Options) -> Result<Self, FindError> {
        problem.check()?;
        let parts = Vec::from_iter((0..spare_cores()).map(|_| Part::default()));
        let (options, finds, partial) =
            (Options { threads: 1, ..options.clone() }, vec![], Partial::default());
        let mut search = Self { problem, goal, finds, partial, options, parts, wanted: 0 };
        search.go_on();
        Ok(search)
    }

    /// Goes on to the next find, or the next batch of them.
    pub fn go_on(&mut self) {
        self.wanted = match self.goal {
            Goal::First => self.finds.len() + 1,
            Goal::All => self.finds.len() + BATCH,
            Goal::Smallest => usize::MAX,
        };
        (0..self.parts.len()).for_each(|part| self.start_part(part));
    }

    /// Stops the work. What each part has done since its last report is done again later.
    pub fn pause(&mut self) {
        self.parts.iter_mut().for_each(|part| part.task = None);
    }

    /// Whether it is at work.
    pub fn is_running(&self) -> bool {
        self.parts.iter().any(|part| part.task.is_some())
    }

    /// Whether the whole box has been searched.
    pub fn is_finished(&self) -> bool {
        self.parts.iter().all(|part| part.checkpoint.as_ref().is_some_and(Checkpoint::is_finished))
    }

    /// The share that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let done = self.parts.iter().flat_map(|part| &part.checkpoint).map(Checkpoint::progress);
        done.sum::<f64>() as f32 / self.parts.len() as f32
    }

    /// Takes in what the parts have reported. After an error it is paused.
    pub fn poll(&mut self) -> Result<(), FindError> {
        for part in 0..self.parts.len() {
            while let Some(report) = self.parts[part].task.as_mut().and_then(Task::poll) {
                let report = report.inspect_err(|_| self.pause())?;
                self.take_in(part, report);
            }
        }
        Ok(())
    }

    fn take_in(&mut self, part: usize, Report { finds, partial, checkpoint, is_last }: Report) {
        self.parts[part].checkpoint = Some(checkpoint);
        if let Some(partial) = partial.filter(|it| it.depth > self.partial.depth) {
            self.partial = partial;
        }
        let best = self.fewest_cells();
        for find in finds {
            let is_same = |it: &Find| {
                it.identity.spellings().iter().min() == find.identity.spellings().iter().min()
            };
            if self.goal == Goal::Smallest {
                self.finds.retain(|it| it.population <= find.population);
            }
            if !self.finds.iter().any(|it| self.goal == Goal::Smallest || is_same(it)) {
                self.finds.push(find);
            }
        }
        if self.finds.len() >= self.wanted {
            self.pause();
        } else if self.fewest_cells() != best {
            (0..self.parts.len()).for_each(|part| self.start_part(part));
        } else if is_last {
            self.start_part(part);
        }
    }

    /// The population to beat, in a search for the smallest.
    fn fewest_cells(&self) -> Option<u32> {
        self.finds.first().filter(|_| self.goal == Goal::Smallest).map(|it| it.population)
    }

    fn start_part(&mut self, part: usize) {
        let work = BoxPart {
            problem: self.problem.clone(),
            goal: self.goal,
            part: (part as u32, self.parts.len() as u32),
            checkpoint: self.parts[part].checkpoint.clone(),
            bound: self.fewest_cells(),
            options: self.options.clone(),
        };
        let is_finished = work.checkpoint.as_ref().is_some_and(Checkpoint::is_finished);
        self.parts[part].task = (!is_finished).then(|| Task::start(work));
    }
}

/// One part of a search, as far as its next find or batch of them.
#[derive(Serialize, Deserialize)]
pub(crate) struct BoxPart {
    problem: Problem,
    goal: Goal,
    part: (u32, u32),
    checkpoint: Option<Checkpoint>,
    bound: Option<u32>,
    options: Options,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Report {
    finds: Vec<Find>,
    partial: Option<Partial>,
    checkpoint: Checkpoint,
    is_last: bool,
}

impl Work for BoxPart {
    const SUBJECT: &str = "box";
    const PROGRAM: Program = Program::Finder;

    type Output = Result<Report, FindError>;

    async fn run(self, cx: &JobContext, send: &dyn Fn(Self::Output)) {
        if let Err(error) = self.search(cx, &|report| send(Ok(report))).await {
            send(Err(error));
        }
    }

    fn lost() -> Self::Output {
        Err(Limit::WorkerLost.into())
    }
}

impl BoxPart {
    async fn search(self, cx: &JobContext, send: &dyn Fn(Report)) -> Result<(), FindError> {
        let mut finder = Finder::new(&self.problem, self.goal, &self.options)?;
        if self.checkpoint.is_none() && self.part.1 > 1 {
            finder.keep_part(self.part.0, self.part.1)?;
        }
        let mut checkpoint = self.checkpoint.unwrap_or_else(|| finder.checkpoint().clone());
        self.bound.into_iter().for_each(|population| checkpoint.beat(population));
        finder.resume(checkpoint)?;
        let (start, mut reported_at, mut depth) = (Instant::now(), Duration::ZERO, 0);
        let (mut finds, mut left) = (Vec::new(), if self.goal == Goal::First { 1 } else { BATCH });
        loop {
            finds.extend(finder.run(Budget::until(&|| true))?);
            let (now, is_last) =
                (start.elapsed(), finds.len() >= left || finder.checkpoint().is_finished());
            if is_last
                || now - reported_at >= (now / 20).clamp(BETWEEN_REPORTS[0], BETWEEN_REPORTS[1])
            {
                let partial = Some(finder.partial()).filter(|it| it.depth > depth).cloned();
                (reported_at, depth, left) =
                    (now, finder.partial().depth, left.saturating_sub(finds.len()));
                let (finds, checkpoint) = (std::mem::take(&mut finds), finder.checkpoint().clone());
                send(Report { finds, partial, checkpoint, is_last });
            }
            if is_last {
                return Ok(());
            }
            cx.yield_now().await;
        }
    }
}
