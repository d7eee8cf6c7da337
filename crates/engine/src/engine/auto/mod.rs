//! The default engine: tiles or HashLife, whichever is faster on the current board.
//!
//! One of the two holds the board. `SwitchPolicy` decides when HashLife gets a trial, and when
//! the trial has failed. Switching to HashLife takes a snapshot. Switching to tiles takes a
//! *probe*: the board is unpacked in slices and run for a few generations, and tiles keep it only
//! if they are faster. Until then HashLife holds it, so it can be read at any time.
//!
//! Where streams of gliders pass each other, StreamLife stands in for HashLife (`trees`).
//!
//! A new board starts in HashLife, which imports nothing until the first step. So a load is quick
//! and cannot fail, and a pattern that is mostly repeats is never unpacked. A sparse one is unpacked
//! only if HashLife fails its trial, since making its tiles takes longer than importing it.

mod policy;
mod trees;

use policy::{SAMPLE_GENERATIONS, Slowness, SwitchPolicy};
use trees::Trees;

use super::capabilities::Build;
use super::hashlife::{BitLeaf, HashLife, Leaf, Plain};
use super::interface::{Engine, Status, View};
use super::size::{Size, changed_leaves};
use super::tiled;
use super::tiled::{TileStore, Tiled};
use super::tiles::Tiles;
use super::unpacking::Unpacking;
use crate::{Budget, EngineKind, Halt, Limit, Options, Pattern, Progress, Rule, Turnover};

/// A load that changes more leaves than this counts as a new board, and resets the policy.
const EDIT_LEAVES: u64 = 256;
/// The snapshots that count a step's births and deaths cost about twice as much as the step.
const COUNTING_FACTOR: u64 = 3;

/// The engine. It is for rules that HashLife runs: with others there is no choice to make.
pub struct Auto<T = Tiles, L: Leaf = BitLeaf> {
    tiles: T,
    /// Here, StreamLife is just a form of HashLife.
    hashlife: Trees<L>,
    stage: Stage,
    policy: SwitchPolicy,
    limit_bytes: u64,
    /// Whether the other engine has run out of memory at this generation.
    is_fallback: bool,
    /// The generations that the caller has said are to come.
    expected: u128,
    moves: u64,
}

/// HashLife holds the board in every stage but the last.
enum Stage {
    /// A board that suits tiles, and has yet to move.
    New,
    HashLife,
    Probing(Probe),
    Tiles,
}

struct Probe {
    /// `None` once the board is on tiles.
    unpacking: Option<Unpacking>,
    /// Whether to switch to tiles whatever the measurement shows.
    is_forced: bool,
    /// How far tiles are ahead of the board.
    lead: u128,
    /// The effort on tiles, excluding the first pass, in which every tile is awake.
    effort: u64,
}

/// A call of `advance` or `step` that is in progress.
struct Request<'a> {
    left: u128,
    budget: Budget<'a>,
    /// For a single step, its changes.
    turnover: Option<Turnover>,
}

impl<T: Tiled, L: Leaf> Build for Auto<T, L> {
    fn runs(rule: &Rule) -> bool {
        T::runs(rule) && HashLife::<Plain<L>>::runs(rule)
    }

    fn new(rule: &Rule, options: &Options) -> Self {
        let tiles = T::new(rule, options);
        Self {
            policy: SwitchPolicy::new(Slowness { tiles: tiles.slowness(), hashlife: L::SLOWNESS }),
            tiles,
            hashlife: Trees::new(rule, options),
            stage: Stage::New,
            limit_bytes: options.memory_mib.saturating_mul(1 << 20),
            is_fallback: false,
            expected: 0,
            moves: 0,
        }
    }
}

impl<T: Tiled, L: Leaf> Auto<T, L> {
    /// How often the board has changed engines.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    fn kind(&self) -> EngineKind {
        match self.stage {
            Stage::New | Stage::Tiles | Stage::Probing(Probe { is_forced: true, .. }) => {
                EngineKind::Tiles
            }
            _ => self.hashlife.status().kind,
        }
    }

    fn leaves(&mut self) -> u64 {
        self.tiles.parts().0.leaves()
    }

    /// The generations that a change of engine would have in which to pay off.
    fn ahead(&self, request: &Request) -> u128 {
        request.left.max(self.expected)
    }

    fn run(&mut self, request: &mut Request) -> Result<(), Halt> {
        while request.left > 0 {
            let before = request.left;
            let outcome = match self.stage {
                Stage::New => self.choose_engine(self.ahead(request)),
                Stage::HashLife => self.run_hashlife(request),
                Stage::Probing(_) => self.probe(request),
                Stage::Tiles => self.run_tiles(request),
            };
            self.is_fallback &= request.left == before;
            self.keep_within_limit();
            outcome.or_else(|limit| self.fall_back(limit)).map_err(Halt::Limit)?;
            if request.left > 0 && request.budget.is_spent() {
                return Err(Halt::OutOfTime);
            }
        }
        Ok(())
    }

    fn choose_engine(&mut self, left: u128) -> Result<(), Limit> {
        match self.policy.is_long_run(left) {
            true => self.stage = Stage::HashLife,
            false => self.start_probe(true),
        }
        Ok(())
    }

    fn run_tiles(&mut self, request: &mut Request) -> Result<(), Limit> {
        if self.is_trial_due(self.ahead(request)) {
            self.move_to_hashlife(self.ahead(request));
            return Ok(());
        }
        let (effort, turn) = (self.tiles.effort(), self.policy.tile_turn());
        let progress = match request.turnover {
            Some(_) => request.step(&mut self.tiles),
            None => tiled::advance(&mut self.tiles, request.left, request.budget, turn),
        };
        self.policy.note_tiles(self.tiles.effort() - effort, progress.generations);
        request.settle(progress)
    }

    /// The population is counted only when it could prevent a trial.
    fn is_trial_due(&mut self, left: u128) -> bool {
        let leaves = self.leaves();
        self.policy.is_trial_due(leaves, left) && {
            self.policy.note_population(self.tiles.view().population());
            self.policy.is_trial_due(leaves, left)
        }
    }

    fn run_hashlife(&mut self, request: &mut Request) -> Result<(), Limit> {
        let pending = self.hashlife.pending_generations();
        if self.policy.is_probe_due(pending) {
            let size = Size::of(&self.hashlife.view().snapshot());
            let is_lost = self.policy.is_trial_lost(pending);
            let can_sample = request.left >= SAMPLE_GENERATIONS;
            let is_affordable = self.policy.check_probe_cost(size.leaves, pending);
            if is_affordable && self.suits_tiles(size) && (is_lost || can_sample) {
                self.start_probe(!can_sample);
                return Ok(());
            }
        }
        self.hashlife.review(self.ahead(request));
        let (effort, turn) = (self.hashlife.effort(), self.policy.hashlife_turn());
        let (progress, factor) = match request.turnover {
            Some(_) => (request.step(&mut *self.hashlife), COUNTING_FACTOR),
            None => (self.hashlife.advance_for(request.left, request.budget, turn), 1),
        };
        let effort = (self.hashlife.effort() - effort) * factor;
        self.policy.note_hashlife(effort, progress.generations, request.left < 8);
        self.hashlife.note_progress(progress.generations, progress.generations == request.left);
        request.settle(progress)
    }

    fn suits_tiles(&mut self, size: Size) -> bool {
        !size.is_mostly_repeats() && size.leaves <= self.tiles.parts().0.most_leaves()
    }

    fn start_probe(&mut self, is_forced: bool) {
        let unpacking = Some(Unpacking::new(&self.hashlife.view().snapshot()));
        self.stage = Stage::Probing(Probe { unpacking, is_forced, lead: 0, effort: 0 });
    }

    /// Does one slice of the probe.
    fn probe(&mut self, request: &mut Request) -> Result<(), Limit> {
        let Stage::Probing(probe) = &mut self.stage else { return Ok(()) };
        if let Some(unpacking) = &mut probe.unpacking {
            if tiled::unpack_slice(&mut self.tiles, unpacking)? {
                probe.unpacking = None;
            }
        } else if probe.is_forced {
            self.move_to_tiles(self.ahead(request));
        } else if request.left < SAMPLE_GENERATIONS {
            self.cancel_probe();
        } else if probe.lead < SAMPLE_GENERATIONS {
            let effort = self.tiles.effort();
            let progress = self.tiles.advance(8 - probe.lead % 8, request.budget);
            probe.effort += if probe.lead < 8 { 0 } else { self.tiles.effort() - effort };
            probe.lead += progress.generations;
            if let Some(Halt::Limit(_)) = progress.halt {
                self.cancel_probe();
            }
        } else {
            self.policy.note_sample(probe.effort, SAMPLE_GENERATIONS - 8);
            if self.policy.is_trial_lost(self.hashlife.pending_generations()) {
                request.left -= SAMPLE_GENERATIONS;
                self.move_to_tiles(self.ahead(request));
            } else {
                self.cancel_probe();
            }
        }
        Ok(())
    }

    fn cancel_probe(&mut self) {
        tiled::clear(&mut self.tiles);
        self.stage = Stage::HashLife;
    }

    fn move_to_tiles(&mut self, left: u128) {
        // The cache is kept only if another trial may follow soon.
        if !self.policy.may_try_again(left) {
            self.hashlife.clear();
        }
        self.policy.return_to_tiles();
        (self.stage, self.moves) = (Stage::Tiles, self.moves + 1);
    }

    fn move_to_hashlife(&mut self, left: u128) {
        let leaves = self.leaves();
        self.policy.begin_trial(leaves, left);
        self.hashlife.start_from(&self.tiles.view().snapshot());
        tiled::clear(&mut self.tiles);
        (self.stage, self.moves) = (Stage::HashLife, self.moves + 1);
    }

    /// Each engine keeps within the memory limit by itself. If the two together exceed it, this
    /// drops HashLife's cache, or else cancels a probe that is unlikely to end in a switch.
    fn keep_within_limit(&mut self) {
        let bytes = self.tiles.status().memory_bytes + self.hashlife.status().memory_bytes;
        if bytes as u64 <= self.limit_bytes {
            return;
        }
        let is_lost = self.policy.is_trial_lost(self.hashlife.pending_generations());
        match &self.stage {
            Stage::Tiles => self.hashlife.clear(),
            Stage::Probing(probe) if probe.is_forced || is_lost => {
                let board = self.hashlife.view().snapshot();
                self.hashlife.clear();
                self.hashlife.start_from(&board);
            }
            Stage::Probing(_) => self.cancel_probe(),
            Stage::New | Stage::HashLife => {}
        }
    }

    /// Switches to the other engine if one has run out of memory. Any other limit is returned,
    /// unless a probe met it.
    fn fall_back(&mut self, limit: Limit) -> Result<(), Limit> {
        let is_memory = matches!(limit, Limit::Memory { .. });
        match self.stage {
            Stage::Probing(_) => self.cancel_probe(),
            _ if !is_memory || std::mem::replace(&mut self.is_fallback, true) => return Err(limit),
            Stage::Tiles => self.move_to_hashlife(0),
            Stage::New | Stage::HashLife => {
                let size = Size::of(&self.hashlife.view().snapshot());
                if !self.suits_tiles(size) {
                    return Err(limit);
                }
                self.start_probe(true);
            }
        }
        Ok(())
    }
}

impl Request<'_> {
    fn step(&mut self, engine: &mut dyn Engine) -> Progress {
        match engine.step(self.budget) {
            Ok(turnover) => {
                self.turnover = Some(turnover);
                Progress { generations: 1, halt: None }
            }
            Err(halt) => Progress { generations: 0, halt: Some(halt) },
        }
    }

    fn settle(&mut self, progress: Progress) -> Result<(), Limit> {
        self.left -= progress.generations;
        match progress.halt {
            Some(Halt::Limit(limit)) => Err(limit),
            _ => Ok(()),
        }
    }
}

impl<T: Tiled, L: Leaf> Engine for Auto<T, L> {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Limit> {
        self.is_fallback = false;
        let leaves = self.leaves();
        if let Stage::Tiles = self.stage
            && let Some(changes) = self.tiles.edit(pattern)
        {
            if 8 * changes >= leaves {
                let leaves = self.leaves();
                self.policy.restart(leaves, pattern.population());
            }
            return Ok(());
        }
        let is_an_edit = self.kind() != EngineKind::Tiles
            && changed_leaves(self.hashlife.last_pattern(), pattern, EDIT_LEAVES).is_some()
            && self.hashlife.last_pattern().population() / 2 <= pattern.population()
            && pattern.population() / 2 <= self.hashlife.last_pattern().population();
        self.cancel_probe();
        if is_an_edit {
            return self.hashlife.load(pattern);
        }
        let size = Size::of(pattern);
        self.hashlife.restart();
        self.hashlife.start_from(pattern);
        self.policy.restart(size.leaves, pattern.population());
        if self.suits_tiles(size) && !size.is_sparse(pattern.population()) {
            self.stage = Stage::New;
        }
        Ok(())
    }

    fn advance(&mut self, generations: u128, budget: Budget) -> Progress {
        let mut request = Request { left: generations, budget, turnover: None };
        let halt = self.run(&mut request).err();
        Progress { generations: generations - request.left, halt }
    }

    fn expect(&mut self, generations: u128) {
        self.expected = generations;
        self.hashlife.both_mut().for_each(|engine| engine.expect(generations));
    }

    fn step(&mut self, budget: Budget) -> Result<Turnover, Halt> {
        let mut request = Request { left: 1, budget, turnover: Some(Turnover::default()) };
        self.run(&mut request)?;
        Ok(request.turnover.unwrap_or_default())
    }

    fn view(&mut self) -> &mut dyn View {
        match self.stage {
            Stage::Tiles => self.tiles.view(),
            _ => self.hashlife.view(),
        }
    }

    fn status(&self) -> Status {
        let mut all = Status { kind: self.kind(), ..self.tiles.status() };
        for tree in self.hashlife.both().map(|tree| tree.status()) {
            all.memory_bytes += tree.memory_bytes;
            all.cells_examined += tree.cells_examined;
            all.cost += tree.cost;
        }
        all
    }

    fn watch_work(&mut self, on: bool) {
        self.tiles.watch_work(on);
        self.hashlife.both_mut().for_each(|engine| engine.watch_work(on));
    }
}
