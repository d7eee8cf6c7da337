//! Judging an attempt. Each step is one generation, so the game can show the run that is being
//! judged and stop between any two frames.

use std::collections::VecDeque;

use vivarium_analysis::translation;
use vivarium_engine::parts::Parts;
use vivarium_engine::puzzle::{Costs, Goal};
use vivarium_engine::{Cell, JobContext, Limit, Pattern, Simulation};

use super::checker::Checker;
use super::definition::{Challenge, HEAD, Refusal};
use super::limits::{MAX_PERIOD, MAX_POPULATION};
use super::loss::Loss;

/// Escaping gliders keep a settled board from ever repeating, but its population does repeat. It
/// counts as settled once that has held for this many generations with this period, which the
/// periods of all common objects divide.
const STEADY: usize = 120;

/// A board that has not settled by now is scored as lasting this long.
const LONGEST_LIFE: u32 = 30_000;

/// The end of a trial.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The goal was met.
    Won {
        /// The cells added, a generation or the pars met, as the challenge is scored.
        score: u32,
    },
    /// It never will be.
    Lost(Loss),
}

/// A board that is the same as it was `period` generations ago, perhaps somewhere else.
#[derive(Clone, Copy)]
struct Cycle {
    period: u32,
    shift: (i64, i64),
}

/// One attempt at a challenge.
pub struct Trial {
    challenge: Challenge,
    added: Pattern,
    simulation: Result<Simulation, Limit>,
    board: Pattern,
    /// The boards before this one, latest first.
    earlier: VecDeque<Pattern>,
    /// The population of every generation up to the verdict.
    populations: Vec<u128>,
    generation: u32,
    /// The first generation with an electron on the target.
    arrival: Option<u32>,
    /// What a machine has done so far.
    checker: Option<Checker>,
    verdict: Option<Verdict>,
}

impl Trial {
    /// A trial at generation 0 with the player's cells `added`.
    pub fn new(challenge: &Challenge, added: &Pattern) -> Result<Self, Refusal> {
        challenge.allows(added)?;
        let board = match &challenge.goal {
            Goal::Predict { from } => from.clone(),
            Goal::Table(_) => return Self::of_machine(challenge, &Parts::default()),
            _ => challenge.board_with(added),
        };
        Ok(Self::on(board, challenge, added))
    }

    /// A trial at generation 0 with the player's `parts`.
    pub fn of_machine(challenge: &Challenge, parts: &Parts) -> Result<Self, Refusal> {
        challenge.allows_parts(parts)?;
        let opening = challenge.opening_with(parts);
        let mut trial = Self::on(opening.pattern, challenge, &Pattern::new());
        if let Ok(simulation) = &mut trial.simulation {
            simulation.set_pastes(&opening.script.pastes);
        }
        trial.checker = challenge.table().map(|table| Checker::new(challenge, table, parts));
        Ok(trial)
    }

    fn on(board: Pattern, challenge: &Challenge, added: &Pattern) -> Self {
        Self {
            challenge: challenge.clone(),
            added: added.clone(),
            simulation: Simulation::new(&board, &challenge.rule),
            populations: vec![board.population()],
            board,
            earlier: VecDeque::new(),
            generation: 0,
            arrival: None,
            checker: None,
            verdict: None,
        }
    }

    /// The output bits that a machine has sent so far, in each row that has begun.
    pub fn seen(&self) -> &[u8] {
        self.checker.as_ref().map_or(&[], |checker| &checker.seen)
    }

    /// What a machine took, once it has won.
    pub fn costs(&self) -> Option<Costs> {
        let has_won = matches!(self.verdict, Some(Verdict::Won { .. }));
        self.checker.as_ref().filter(|_| has_won).map(|checker| checker.costs)
    }

    /// The cells now.
    pub fn board(&self) -> &Pattern {
        &self.board
    }

    /// The generations run.
    pub fn generation(&self) -> u32 {
        self.generation
    }

    /// The result, once there is one. Further steps move the board but leave this alone.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    /// The cells that make this generation a loss. Ask when the verdict has just come.
    pub fn wrong_cells(&self) -> Pattern {
        let Some(Verdict::Lost(loss)) = &self.verdict else { return Pattern::new() };
        if let Some(checker) = &self.checker {
            return checker.wrong.clone();
        }
        let board = &self.board;
        let earlier =
            |generations: u32| self.earlier.get(generations as usize - 1).unwrap_or(board);
        let heads = |cells: &Pattern| cells.map_states(|state| (state == HEAD).into());
        match (&self.challenge.goal, loss) {
            (Goal::Predict { .. } | Goal::Eat { .. }, _) => board.symmetric_difference(&self.added),
            (Goal::Become { cells, .. }, _) => board.symmetric_difference(cells),
            (Goal::Signal { forbidden, .. }, Loss::Leaked) => heads(board).intersection(forbidden),
            (Goal::Signal { .. }, _) => {
                let mut latest_first = [board].into_iter().chain(&self.earlier).map(heads);
                latest_first.find(|heads| !heads.is_empty()).unwrap_or_default()
            }
            (_, Loss::Died { .. }) => earlier(1).clone(),
            (&Goal::Repeat { period, .. }, Loss::Changed | Loss::TooLate { .. }) => {
                board.symmetric_difference(earlier(period))
            }
            (Goal::Travel { .. }, Loss::Changed) => {
                let moved = board.bounds().and_then(|it| earlier(4).moved_to(it.top_left()).ok());
                board.symmetric_difference(&moved.unwrap_or_default())
            }
            _ => board.clone(),
        }
    }

    /// Runs and judges one generation.
    pub fn step(&mut self) {
        let next = self.simulation.as_mut().map_err(|limit| limit.clone()).and_then(|simulation| {
            simulation.run(1)?;
            Ok(simulation.pattern())
        });
        match next {
            Ok(next) => {
                self.earlier.truncate(MAX_PERIOD as usize - 1);
                self.earlier.push_front(std::mem::replace(&mut self.board, next));
                self.generation = self.generation.saturating_add(1);
                if self.verdict.is_none() {
                    self.populations.push(self.board.population());
                    if let Goal::Signal { target, .. } = self.challenge.goal
                        && self.has_head_at(target)
                    {
                        self.arrival.get_or_insert(self.generation);
                    }
                    self.verdict = self.judge().map(|outcome| self.scored(outcome));
                }
            }
            Err(limit) => _ = self.verdict.get_or_insert(Verdict::Lost(Loss::Limit { limit })),
        }
    }

    /// Steps until there is a verdict. Every goal has a last generation, so there will be one.
    pub fn finish(mut self) -> Verdict {
        loop {
            match self.verdict {
                Some(verdict) => return verdict,
                None => self.step(),
            }
        }
    }

    /// Like [`Trial::finish`], and yields after each generation.
    pub async fn finish_async(mut self, cx: &JobContext) -> Verdict {
        self.run(cx).await
    }

    /// Like [`Trial::finish_async`], and keeps the trial.
    pub async fn run(&mut self, cx: &JobContext) -> Verdict {
        let expected = self.challenge.goal.generations().max(1) as f32;
        loop {
            if let Some(verdict) = &self.verdict {
                return verdict.clone();
            }
            self.step();
            cx.report((self.generation as f32 / expected).min(1.0));
            cx.yield_now().await;
        }
    }

    fn scored(&self, outcome: Result<u32, Loss>) -> Verdict {
        match outcome {
            Ok(_) if self.challenge.scoring.counts_cells() => {
                Verdict::Won { score: self.added.population() as u32 }
            }
            Ok(generation) => Verdict::Won { score: generation },
            Err(loss) => Verdict::Lost(loss),
        }
    }

    /// The generation at which the goal was met, or why it never will be, or `None` for not yet.
    fn judge(&mut self) -> Option<Result<u32, Loss>> {
        let (board, now) = (&self.board, self.generation);
        if board.population() > MAX_POPULATION {
            return Some(Err(Loss::Overgrown { most: MAX_POPULATION }));
        }
        let until = |met: bool, within| if met { Some(Ok(now)) } else { self.certain_loss(within) };
        match &self.challenge.goal {
            Goal::Predict { .. } => match board.symmetric_difference(&self.added).population() {
                0 => Some(Ok(now)),
                count => Some(Err(Loss::Mistakes { count })),
            },
            &Goal::Repeat { period, cells, within } => match self.cycle() {
                Some(Cycle { period: found, shift: (0, 0) }) if found == period => {
                    let big_enough = board.population() >= cells.into();
                    Some(big_enough.then_some(now - period).ok_or(Loss::TooSmall { cells }))
                }
                _ => self.missed_cycle(period, within),
            },
            &Goal::Travel { straight } => match self.cycle() {
                Some(Cycle { shift: (0, 0), .. }) | None => self.missed_cycle(4, 0),
                Some(Cycle { shift: (dx, dy), .. }) if straight && dx != 0 && dy != 0 => {
                    Some(Err(Loss::Diagonal))
                }
                Some(_) => Some(Ok(0)),
            },
            &Goal::Reach { target, within } => {
                let hit = !board.cropped(target).is_empty();
                if hit && board.population() > self.populations[0] {
                    return Some(Err(Loss::Explosion));
                }
                until(hit, within)
            }
            Goal::Become { cells, within } => match until(board == cells, *within) {
                Some(Err(Loss::TooLate { .. })) => Some(Err(Loss::Mistakes {
                    count: board.symmetric_difference(cells).population(),
                })),
                outcome => outcome,
            },
            &Goal::Vanish { after, within } => until(board.is_empty() && now >= after, within),
            &Goal::Eat { within } => until(!board.is_empty() && *board == self.added, within),
            &Goal::Last { generations } => self.lifespan().map(|generation| {
                (generation >= generations)
                    .then_some(generation)
                    .ok_or(Loss::Settled { generation })
            }),
            Goal::Signal { at, forbidden, within, .. } => self.signal(*at, forbidden, *within),
            Goal::Table(table) => self.checker.as_mut()?.judge(table, board, now),
        }
    }

    /// What `judge` says about a [`Goal::Signal`].
    fn signal(
        &self,
        at: Option<u32>,
        forbidden: &Pattern,
        within: u32,
    ) -> Option<Result<u32, Loss>> {
        if forbidden.cells().any(|cell| self.has_head_at(cell)) {
            return Some(Err(Loss::Leaked));
        }
        match (self.arrival, at) {
            (Some(generation), Some(wanted)) if generation != wanted => {
                Some(Err(Loss::Mistimed { generation, wanted }))
            }
            (Some(generation), _) => {
                let is_safe =
                    forbidden.is_empty() || self.cycle().is_some() || self.generation >= within;
                is_safe.then_some(Ok(generation))
            }
            (None, _) => match self.certain_loss(within) {
                Some(Err(Loss::Froze)) => Some(Err(Loss::Fizzled)),
                outcome => outcome,
            },
        }
    }

    fn has_head_at(&self, cell: Cell) -> bool {
        self.board.state(cell) == HEAD
    }

    /// The loss, if the board is dead, stuck or out of time.
    fn certain_loss(&self, within: u32) -> Option<Result<u32, Loss>> {
        let generation = self.generation;
        Some(Err(match self.cycle() {
            _ if self.board.is_empty() => Loss::Died { generation },
            Some(Cycle { period: 1, shift: (0, 0) }) => Loss::Froze,
            Some(Cycle { period, shift: (0, 0) }) => Loss::Looped { period },
            _ if generation < within => return None,
            Some(_) => Loss::FlewAway,
            None => Loss::TooLate { generation },
        }))
    }

    /// The loss, if a cycle of `period` can no longer have begun by generation `within`.
    fn missed_cycle(&self, period: u32, within: u32) -> Option<Result<u32, Loss>> {
        match self.certain_loss(within.saturating_add(period)) {
            Some(Err(Loss::TooLate { .. })) if within == 0 => Some(Err(Loss::Changed)),
            outcome => outcome,
        }
    }

    /// The shortest cycle that ends at this generation. An empty board has none.
    fn cycle(&self) -> Option<Cycle> {
        (1..).zip(&self.earlier).find_map(|(period, earlier)| {
            Some(Cycle { period, shift: translation(earlier, &self.board).ok()?? })
        })
    }

    /// The generation at which the board settled, once that is certain.
    fn lifespan(&self) -> Option<u32> {
        if self.board.is_empty() || self.generation >= LONGEST_LIFE {
            return Some(self.generation);
        }
        if let Some(cycle) = self.cycle() {
            return Some(self.generation - cycle.period);
        }
        let pairs = self.populations.iter().zip(self.populations.get(STEADY..)?);
        let steady = pairs.rev().take_while(|(then, later)| then == later).count();
        (steady >= STEADY).then(|| (self.populations.len() - STEADY - steady) as u32)
    }
}
