//! Answering a query.

use vivarium_analysis::{SMALL, in_shares};
use vivarium_engine::job::finish;
use vivarium_engine::{Budget, JobContext, Memory, Options, Pattern, Simulation};

use super::encoding::{Edge, Encoding};
use super::query::{Answer, Query, Wanted};
use super::thinning;
use crate::FindError;
use crate::constraints::{Clauses, satisfy};

/// How often to go back step by step, and the solver's turns for each step.
const ATTEMPTS: usize = 8;
const TURNS_PER_STEP: u64 = 10;

impl Query {
    /// Solves it on as many threads as `options` allow. They race, so with more than one, the answer
    /// may be another from run to run.
    pub fn solve(&self, options: &Options) -> Result<Answer, FindError> {
        self.solve_watched(options, &JobContext::default(), Budget::unlimited())
            .expect("an unlimited budget is never spent")
    }

    /// The same, with progress in `cx`. It gives up with `None` once the budget is spent.
    pub fn solve_watched(
        &self,
        options: &Options,
        cx: &JobContext,
        budget: Budget,
    ) -> Option<Result<Answer, FindError>> {
        let racer = async |(seed, _), cx: &_| self.race(seed, options.memory_mib, cx).await;
        in_shares(options.threads, cx, budget, Option::is_some, racer)
            .into_iter()
            .flatten()
            .flatten()
            .next()
    }

    /// Solves it as the racer with this number, from 0. One gives `None` if it would not fit in the
    /// memory beside those before it.
    pub async fn race(
        &self,
        racer: usize,
        memory_mib: u64,
        cx: &JobContext,
    ) -> Option<Result<Answer, FindError>> {
        let memory = Memory::new(memory_mib).share(racer as u64 + 1);
        match self.answer(racer, memory, cx).await {
            Err(_) if racer > 0 => None,
            result => Some(result),
        }
    }

    async fn answer(
        &self,
        seed: usize,
        memory: Memory,
        cx: &JobContext,
    ) -> Result<Answer, FindError> {
        let encoding = Encoding::new(self, Edge::Dead)?;
        let solve =
            async |encoding: &Encoding| satisfy(&encoding.network, seed, None, memory, cx).await;
        let found = match self.step_by_step(seed, memory, cx).await? {
            Some(found) => Some(encoding.cells(&found)),
            None => solve(&encoding).await?,
        };
        let Some(cells) = found else {
            let is_possible = solve(&Encoding::new(self, Edge::Free)?).await?.is_some();
            return Ok(if is_possible { Answer::NoneWithinMargin } else { Answer::Impossible });
        };
        Ok(Answer::Found(self.finish(&encoding, cells, cx).await?))
    }

    /// Tries for an ancestor as a sparse parent of a sparse parent. Where that works it takes a moment,
    /// while all generations at once can take minutes.
    async fn step_by_step(
        &self,
        seed: usize,
        memory: Memory,
        cx: &JobContext,
    ) -> Result<Option<Pattern>, FindError> {
        let Wanted::Parent(generations @ 2..) = self.wanted else { return Ok(None) };
        'attempts: for attempt in 0..ATTEMPTS {
            let mut step = Self {
                wanted: Wanted::Parent(1),
                margin: self.margin / generations,
                ..self.clone()
            };
            for generation in (0..generations).rev() {
                step.rule = self.rule.at(generation.into());
                step.has_few_cells = generation > 0;
                let (encoding, seed) =
                    (Encoding::new(&step, Edge::Dead)?, seed * ATTEMPTS + attempt);
                let found =
                    satisfy(&encoding.network, seed, Some(TURNS_PER_STEP), memory, cx).await?;
                let Some(cells) = found else { continue 'attempts };
                step.pattern = step.finish(&encoding, cells, &cx.muted()).await?;
            }
            return Ok(Some(step.pattern));
        }
        Ok(None)
    }

    /// The query as DIMACS, for another SAT solver.
    pub fn dimacs(&self) -> Result<String, FindError> {
        let Encoding { network, places } = Encoding::new(self, Edge::Dead)?;
        let cells =
            places.iter().zip(&network.shown[0]).map(|(cell, &it)| ([0, cell.x, cell.y], it));
        Ok(Clauses::new(&network).dimacs(cells))
    }

    /// The pattern in what a SAT solver printed for [`dimacs`](Self::dimacs).
    pub fn read_model(&self, output: &str) -> Result<Pattern, FindError> {
        let encoding = Encoding::new(self, Edge::Dead)?;
        let cells = encoding.network.read_model(output)?;
        finish(async |cx| self.finish(&encoding, cells, cx).await)
    }

    /// Thins a solution if that is wanted, and runs it on the engine.
    async fn finish(
        &self,
        encoding: &Encoding,
        mut cells: Vec<Option<bool>>,
        cx: &JobContext,
    ) -> Result<Pattern, FindError> {
        if self.has_few_cells {
            let required =
                if self.wanted == Wanted::StillLife { &self.pattern } else { &Pattern::new() };
            cells = thinning::thin(encoding, required, cells, cx).await?;
        }
        let found = encoding.pattern(&cells)?;
        let expected = match self.wanted {
            Wanted::Parent(_) => self.pattern.clone(),
            Wanted::StillLife => found.union(&self.pattern),
        };
        let mut simulation = Simulation::with_options(&found, &self.rule, SMALL)?;
        cx.advance(&mut simulation, self.generations().into()).await?;
        (simulation.pattern() == expected).then_some(found).ok_or(FindError::Unverified)
    }
}
