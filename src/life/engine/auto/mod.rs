//! The default engine: tiles or HashLife, whichever is getting on faster.
//!
//! One of the two holds the board. The `ledger` says when HashLife is to have a trial, and when it
//! has lost one. The way to HashLife is a snapshot. The way to tiles is a *scout*: the board is
//! unpacked in slices and run for a few generations, and tiles keep it only if their rate is the
//! better one. Until then HashLife holds it, so it can be read at any time.
//!
//! A new board waits in HashLife, which takes nothing in until it has to move. So a load is quick
//! and cannot fail, and a pattern that is mostly repeats is never unpacked.

mod ledger;

use ledger::{Ledger, SAMPLE_GENERATIONS};

use super::hashlife::HashLife;
use super::size::{Size, changed_leaves};
use super::tiles::{Tiles, Unpacking};
use super::{Engine, EngineKind, Halt, Options, Progress, Turnover};
use crate::life::raster::Raster;
use crate::life::{Budget, Limit, Pattern, Rect, Rule};

/// What HashLife may spend before it is looked at again.
const HASHLIFE_TURN: u64 = 200_000;
/// A load that changes more leaves than this is a new board, of which nothing is known.
const EDIT_LEAVES: u64 = 256;
/// The snapshots that count a step's births and deaths cost about twice as much as the step.
const COUNTING_FACTOR: u64 = 3;

/// The engine. It is for endless grids: on a bounded one there is no choice to make.
pub struct Auto {
    tiles: Tiles,
    hashlife: HashLife,
    stage: Stage,
    ledger: Ledger,
    limit_bytes: u64,
    /// Whether the other engine has run out of memory at this generation.
    is_last_resort: bool,
    moves: u64,
}

/// HashLife holds the board in every stage but the last.
enum Stage {
    /// A board that suits tiles, and has yet to move.
    New,
    HashLife,
    Scouting(Scout),
    Tiles,
}

struct Scout {
    /// `None` once the board is on tiles.
    unpacking: Option<Unpacking>,
    /// Whether tiles are to have the board whatever their rate.
    is_sure: bool,
    /// How far tiles are ahead of the board.
    lead: u128,
    /// Their effort since their first pass, in which everything is awake.
    effort: u64,
}

/// What the caller wants.
struct Request<'a> {
    left: u128,
    budget: Budget<'a>,
    /// For a single step, its changes.
    turnover: Option<Turnover>,
}

impl Auto {
    /// An engine with an empty board.
    pub fn new(rule: &Rule, options: &Options) -> Result<Self, Limit> {
        Ok(Self {
            tiles: Tiles::new(rule, options),
            hashlife: HashLife::new(rule, options.memory_mib)?,
            stage: Stage::New,
            ledger: Ledger::new(0, 0),
            limit_bytes: options.memory_mib.saturating_mul(1 << 20),
            is_last_resort: false,
            moves: 0,
        })
    }

    /// How often the board has changed engines.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    fn holder(&mut self) -> &mut dyn Engine {
        match self.stage {
            Stage::Tiles => &mut self.tiles,
            _ => &mut self.hashlife,
        }
    }

    fn run(&mut self, request: &mut Request) -> Result<(), Halt> {
        while request.left > 0 {
            let before = request.left;
            let outcome = match self.stage {
                Stage::New => self.set_out(request.left),
                Stage::HashLife => self.run_hashlife(request),
                Stage::Scouting(_) => self.scout(request),
                Stage::Tiles => self.run_tiles(request),
            };
            self.is_last_resort &= request.left == before;
            self.keep_within_limit();
            outcome.or_else(|limit| self.hand_over(limit)).map_err(Halt::Limit)?;
            if request.left > 0 && request.budget.is_spent() {
                return Err(Halt::OutOfTime);
            }
        }
        Ok(())
    }

    fn set_out(&mut self, left: u128) -> Result<(), Limit> {
        match self.ledger.is_far(left) {
            true => self.stage = Stage::HashLife,
            false => self.send_scout(true),
        }
        Ok(())
    }

    fn run_tiles(&mut self, request: &mut Request) -> Result<(), Limit> {
        if self.is_trial_due(request.left) {
            self.move_to_hashlife(request.left);
            return Ok(());
        }
        let effort = self.tiles.effort();
        let progress = match request.turnover {
            Some(_) => request.step(&mut self.tiles),
            None => self.tiles.advance_for(request.left, request.budget, self.ledger.tile_turn()),
        };
        self.ledger.note_tiles(self.tiles.effort() - effort, progress.generations);
        request.settle(progress)
    }

    /// Cells are counted only when their number could call a trial off.
    fn is_trial_due(&mut self, left: u128) -> bool {
        self.ledger.is_trial_due(self.tiles.leaves(), left) && {
            self.ledger.note_population(self.tiles.population());
            self.ledger.is_trial_due(self.tiles.leaves(), left)
        }
    }

    fn run_hashlife(&mut self, request: &mut Request) -> Result<(), Limit> {
        let in_hand = self.hashlife.generations_in_hand();
        if self.ledger.is_scouting_due(in_hand) {
            let size = Size::of(&self.hashlife.snapshot());
            let is_lost = self.ledger.is_trial_lost(in_hand);
            let can_sample = request.left >= SAMPLE_GENERATIONS;
            let is_affordable = self.ledger.afford_scouting(size.leaves, in_hand);
            if is_affordable && self.suits_tiles(size) && (is_lost || can_sample) {
                self.send_scout(!can_sample);
                return Ok(());
            }
        }
        let effort = self.hashlife.effort();
        let (progress, factor) = match request.turnover {
            Some(_) => (request.step(&mut self.hashlife), COUNTING_FACTOR),
            None => (self.hashlife.advance_for(request.left, request.budget, HASHLIFE_TURN), 1),
        };
        let effort = (self.hashlife.effort() - effort) * factor;
        self.ledger.note_hashlife(effort, progress.generations, request.left < 8);
        request.settle(progress)
    }

    fn suits_tiles(&self, size: Size) -> bool {
        !size.is_mostly_repeats() && size.leaves <= self.tiles.most_leaves()
    }

    fn send_scout(&mut self, is_sure: bool) {
        let unpacking = Some(Unpacking::new(&self.hashlife.snapshot()));
        self.stage = Stage::Scouting(Scout { unpacking, is_sure, lead: 0, effort: 0 });
    }

    /// Does a slice of the scout's work.
    fn scout(&mut self, request: &mut Request) -> Result<(), Limit> {
        let Stage::Scouting(scout) = &mut self.stage else { return Ok(()) };
        if let Some(unpacking) = &mut scout.unpacking {
            if unpacking.slice(&mut self.tiles)? {
                scout.unpacking = None;
            }
        } else if scout.is_sure {
            self.move_to_tiles(request.left);
        } else if request.left < SAMPLE_GENERATIONS {
            self.recall_scout();
        } else if scout.lead < SAMPLE_GENERATIONS {
            let effort = self.tiles.effort();
            let progress = self.tiles.advance(8 - scout.lead % 8, request.budget);
            scout.effort += if scout.lead < 8 { 0 } else { self.tiles.effort() - effort };
            scout.lead += progress.generations;
            if let Some(Halt::Limit(_)) = progress.halt {
                self.recall_scout();
            }
        } else {
            self.ledger.note_sample(scout.effort, SAMPLE_GENERATIONS - 8);
            if self.ledger.is_trial_lost(self.hashlife.generations_in_hand()) {
                request.left -= SAMPLE_GENERATIONS;
                self.move_to_tiles(request.left);
            } else {
                self.recall_scout();
            }
        }
        Ok(())
    }

    fn recall_scout(&mut self) {
        self.tiles.clear();
        self.stage = Stage::HashLife;
    }

    fn move_to_tiles(&mut self, left: u128) {
        // The cache is worth its memory if there may be another trial soon.
        if !self.ledger.may_try_again(left) {
            self.hashlife.clear();
        }
        self.ledger.return_to_tiles();
        (self.stage, self.moves) = (Stage::Tiles, self.moves + 1);
    }

    fn move_to_hashlife(&mut self, left: u128) {
        self.ledger.begin_trial(self.tiles.leaves(), left);
        self.hashlife.start_from(&self.tiles.snapshot());
        self.tiles.clear();
        (self.stage, self.moves) = (Stage::HashLife, self.moves + 1);
    }

    /// Each engine keeps within the limit by itself. If the two together do not, the cache goes,
    /// unless the tiles are only a scout's that HashLife is likely to beat.
    fn keep_within_limit(&mut self) {
        if self.memory_bytes() as u64 <= self.limit_bytes {
            return;
        }
        let is_lost = self.ledger.is_trial_lost(self.hashlife.generations_in_hand());
        match &self.stage {
            Stage::Tiles => self.hashlife.clear(),
            Stage::Scouting(scout) if scout.is_sure || is_lost => {
                let board = self.hashlife.snapshot();
                self.hashlife.clear();
                self.hashlife.start_from(&board);
            }
            Stage::Scouting(_) => self.recall_scout(),
            Stage::New | Stage::HashLife => {}
        }
    }

    /// Lets the other engine try where one has run out of memory, or gives the limit back.
    fn hand_over(&mut self, limit: Limit) -> Result<(), Limit> {
        let is_memory = matches!(limit, Limit::Memory { .. });
        if let Stage::Scouting(_) = self.stage {
            self.recall_scout();
        } else if is_memory && !std::mem::replace(&mut self.is_last_resort, true) {
            if let Stage::Tiles = self.stage {
                self.move_to_hashlife(0);
                return Ok(());
            }
            let size = Size::of(&self.hashlife.snapshot());
            if !self.suits_tiles(size) {
                return Err(limit);
            }
            self.send_scout(true);
        } else {
            return Err(limit);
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

impl Engine for Auto {
    fn kind(&self) -> EngineKind {
        match self.stage {
            Stage::New | Stage::Tiles | Stage::Scouting(Scout { is_sure: true, .. }) => {
                EngineKind::Tiles
            }
            _ => EngineKind::HashLife,
        }
    }

    fn load(&mut self, pattern: &Pattern) -> Result<(), Limit> {
        self.is_last_resort = false;
        let leaves = self.tiles.leaves();
        if let Stage::Tiles = self.stage
            && let Some(changes) = self.tiles.edit(pattern)
        {
            if 8 * changes >= leaves {
                self.ledger = Ledger::new(self.tiles.leaves(), pattern.population());
            }
            return Ok(());
        }
        let is_an_edit = self.kind() == EngineKind::HashLife
            && changed_leaves(self.hashlife.last_pattern(), pattern, EDIT_LEAVES).is_some()
            && self.hashlife.last_pattern().population() / 2 <= pattern.population()
            && pattern.population() / 2 <= self.hashlife.last_pattern().population();
        self.recall_scout();
        if is_an_edit {
            return self.hashlife.load(pattern);
        }
        let size = Size::of(pattern);
        self.hashlife.start_from(pattern);
        self.ledger = Ledger::new(size.leaves, pattern.population());
        if self.suits_tiles(size) {
            self.stage = Stage::New;
        }
        Ok(())
    }

    fn snapshot(&mut self) -> Pattern {
        self.holder().snapshot()
    }

    fn advance(&mut self, generations: u128, budget: Budget) -> Progress {
        let mut request = Request { left: generations, budget, turnover: None };
        let halt = self.run(&mut request).err();
        Progress { generations: generations - request.left, halt }
    }

    fn step(&mut self, budget: Budget) -> Result<Turnover, Halt> {
        let mut request = Request { left: 1, budget, turnover: Some(Turnover::default()) };
        self.run(&mut request)?;
        Ok(request.turnover.unwrap_or_default())
    }

    fn population(&mut self) -> u128 {
        self.holder().population()
    }

    fn bounds(&mut self) -> Option<Rect> {
        self.holder().bounds()
    }

    fn paint(&mut self, raster: &mut Raster) {
        self.holder().paint(raster);
    }

    fn memory_bytes(&self) -> usize {
        self.tiles.memory_bytes() + self.hashlife.memory_bytes()
    }

    fn cells_examined(&self) -> u128 {
        self.tiles.cells_examined() + self.hashlife.cells_examined()
    }

    fn watch_work(&mut self, on: bool) {
        self.tiles.watch_work(on);
        self.hashlife.watch_work(on);
    }

    fn work(&mut self) -> Pattern {
        self.holder().work()
    }
}
