//! Decides when the board changes engines.
//!
//! The cost of a generation on tiles changes slowly, so a few passes measure it. HashLife starts
//! slowly and may then become faster without bound, so it can be judged only by running it: a
//! *trial*. Its *loss* is what it has spent beyond what tiles would have, and the trial fails when
//! that exceeds an *allowance*. The allowance is a share of the work on tiles, and must double
//! after each failure. So trials take a bounded share of the run time, and the number of switches
//! is logarithmic in it.
//!
//! All costs are efforts: nanoseconds on a typical machine, as the engines estimate them from
//! counts of their own work. No clock is read.

/// No trial is started for a request that costs tiles less than this.
const MIN_TRIAL_WORK: f64 = 2e6;
/// The minimum allowance includes the cost of this many generations on tiles, so that HashLife has
/// time to fill its cache.
const ALLOWANCE_GENERATIONS: f64 = 1000.0;
/// The minimum allowance also includes this for each leaf, because HashLife must compute even the
/// parts of the board that tiles skip.
const ALLOWANCE_PER_LEAF: f64 = 3000.0;
/// The cap on the first allowance, unless the minimum is higher. It covers most guns and breeders.
const FIRST_ALLOWANCE: f64 = 2e7;
/// The share of the work on tiles, since the last trial and still to come, that a trial may lose.
const BASE_SHARE: f64 = 1.0 / 12.0;
/// The share of the work still to come that applies instead while the board is not settling.
const ACTIVE_SHARE: f64 = 1.0 / 3.0;
/// A board is settling once its cost per generation or its population has fallen to this share.
const SETTLING: f64 = 0.75;
/// A settling board is still thinning if its population falls to this share as its age doubles.
const THINNING: f64 = 0.92;
/// A run is long if it would cost tiles this many allowances. HashLife is then retried sooner.
const LONG_RUN: f64 = 64.0;
/// The least effort that an engine spends between two decisions, even on an empty board.
const MIN_TURN: f64 = 1e5;
/// The generations needed to measure the cost of a generation on tiles.
pub const SAMPLE_GENERATIONS: u128 = 24;
/// What a leaf that is awake costs tiles in a generation.
const RATE_PER_LEAF: f64 = 16.0;
/// How much more a generation costs tiles when it is taken alone.
const SINGLE_STEP_FACTOR: f64 = 4.0;
/// What it costs a probe to unpack one leaf onto tiles and run it.
const PROBE_COST_PER_LEAF: f64 = 800.0;

/// Effort spent, and the generations gained by it.
#[derive(Clone, Copy, Default)]
struct Tally {
    spent: f64,
    gained: f64,
}

/// A leaf's cost to each engine, relative to Life.
#[derive(Clone, Copy, Default)]
pub struct Slowness {
    pub tiles: f64,
    pub hashlife: f64,
}

#[derive(Default)]
pub struct SwitchPolicy {
    slowness: Slowness,
    /// What a generation costs tiles, as last measured or guessed.
    tile_rate: f64,
    /// The work since `tile_rate` was last updated.
    sample: Tally,
    /// The work since the last switch.
    current: Tally,
    /// HashLife's work since it was last ahead of tiles.
    behind: Tally,
    /// The highest `tile_rate` since the last switch to tiles.
    highest_rate: f64,
    first_population: f64,
    last_population: f64,
    has_thinned: bool,
    /// A thinning board will cost tiles far less than it does now, so it keeps to them for this
    /// many generations from the last switch.
    thinning_until: f64,
    /// What both engines have spent since the last trial that was cheaper than tiles.
    spent_since_success: f64,
    allowance: f64,
    /// The allowance of the last trial if it failed, and otherwise 0.
    failed_allowance: f64,
    /// The value of `current.spent` when a probe was last considered.
    last_probe_check: f64,
}

impl SwitchPolicy {
    /// The policy for an empty board.
    pub fn new(slowness: Slowness) -> Self {
        let mut policy = Self { slowness, ..Self::default() };
        policy.restart(0, 0);
        policy
    }

    /// Forgets all about the last board. It assumes that every leaf of the new one is awake.
    pub fn restart(&mut self, leaves: u64, population: u128) {
        let Self { slowness, .. } = *self;
        let tile_rate = leaves as f64 * RATE_PER_LEAF * slowness.tiles;
        let [first_population, last_population] = [population as f64; 2];
        *self = Self { slowness, tile_rate, first_population, last_population, ..Self::default() };
        self.begin_trial(leaves, u128::MAX);
    }

    /// The effort that tiles may spend before the next decision.
    pub fn tile_turn(&self) -> u64 {
        (self.current.spent / 8.0).max(MIN_TURN) as u64
    }

    /// The same for HashLife, whose threads have to be woken for each turn.
    pub fn hashlife_turn(&self) -> u64 {
        (self.current.spent / 16.0).max(2.0 * MIN_TURN) as u64
    }

    pub fn note_tiles(&mut self, effort: u64, generations: u128) {
        for tally in [&mut self.sample, &mut self.current] {
            tally.spent += effort as f64;
            tally.gained += generations as f64;
        }
        if self.sample.gained >= 8.0 {
            self.tile_rate = self.sample.spent / self.sample.gained;
            self.highest_rate = self.highest_rate.max(self.tile_rate);
            self.sample = Tally::default();
        }
    }

    pub fn note_population(&mut self, population: u128) {
        let population = population as f64;
        self.has_thinned = population < SETTLING * self.first_population;
        if self.has_thinned && population < THINNING * self.last_population {
            self.thinning_until = 2.0 * self.current.gained;
        }
        self.last_population = population;
    }

    /// Records the cost that a probe has measured.
    pub fn note_sample(&mut self, effort: u64, generations: u128) {
        self.tile_rate = effort as f64 / generations as f64;
    }

    pub fn note_hashlife(&mut self, effort: u64, generations: u128, is_single: bool) {
        let worth = generations as f64 * if is_single { SINGLE_STEP_FACTOR } else { 1.0 };
        for tally in [&mut self.behind, &mut self.current] {
            tally.spent += effort as f64;
            tally.gained += worth;
        }
        if self.loss(0) < 0.0 {
            self.behind = Tally::default();
        }
    }

    fn tile_cost(&self, generations: u128) -> f64 {
        self.tile_rate * generations as f64
    }

    fn loss(&self, pending: u128) -> f64 {
        self.behind.spent - self.tile_rate * (self.behind.gained + pending as f64)
    }

    fn min_allowance(&self, leaves: u64) -> f64 {
        let first_look = leaves as f64 * ALLOWANCE_PER_LEAF * self.slowness.hashlife;
        let learning = self.tile_rate * ALLOWANCE_GENERATIONS + first_look + MIN_TURN;
        learning.max(2.0 * self.failed_allowance)
    }

    fn max_allowance(&self, left: u128) -> f64 {
        let is_settling = self.has_thinned || self.tile_rate < SETTLING * self.highest_rate;
        let share = if is_settling { BASE_SHARE } else { ACTIVE_SHARE };
        BASE_SHARE * self.current.spent + share * self.tile_cost(left)
    }

    /// Whether the allowance is negligible beside the cost of `left` generations on tiles.
    pub fn is_long_run(&self, left: u128) -> bool {
        self.tile_cost(left) >= LONG_RUN * self.allowance
    }

    pub fn may_try_again(&self, left: u128) -> bool {
        ACTIVE_SHARE * self.tile_cost(left) >= 2.0 * self.allowance
    }

    pub fn is_trial_due(&self, leaves: u64, left: u128) -> bool {
        // After a failure, tiles run long enough to show whether the board is settling.
        let has_waited = self.current.spent >= self.failed_allowance
            && (self.failed_allowance == 0.0
                || self.is_long_run(left)
                || self.current.gained >= left as f64 / 8.0);
        has_waited
            && (self.current.gained >= self.thinning_until || self.is_long_run(left))
            && self.current.gained >= SAMPLE_GENERATIONS as f64
            && self.tile_cost(left) >= MIN_TRIAL_WORK
            && self.min_allowance(leaves) <= self.max_allowance(left)
    }

    pub fn begin_trial(&mut self, leaves: u64, left: u128) {
        self.spent_since_success += self.current.spent;
        let highest = FIRST_ALLOWANCE.max(self.spent_since_success).min(self.max_allowance(left));
        self.allowance = highest.max(self.min_allowance(leaves));
        (self.current, self.behind, self.last_probe_check) = Default::default();
    }

    /// Whether HashLife's loss exceeds the allowance, counting its `pending` generations as done.
    pub fn is_trial_lost(&self, pending: u128) -> bool {
        self.loss(pending) > self.allowance
    }

    /// Whether to measure tiles again: soon if the trial seems lost, and occasionally otherwise,
    /// since the board may have settled.
    pub fn is_probe_due(&self, pending: u128) -> bool {
        match self.is_trial_lost(pending) {
            true => self.current.spent >= 1.5 * self.last_probe_check,
            false => self.current.spent >= 8.0 * self.last_probe_check.max(self.allowance),
        }
    }

    /// Records that a probe was considered, and returns whether unpacking `leaves` is cheap enough
    /// beside what HashLife has spent.
    pub fn check_probe_cost(&mut self, leaves: u64, pending: u128) -> bool {
        self.last_probe_check = self.current.spent;
        let share = if self.is_trial_lost(pending) { 0.5 } else { 1.0 / 16.0 };
        leaves as f64 * PROBE_COST_PER_LEAF * self.slowness.tiles <= share * self.current.spent
    }

    pub fn return_to_tiles(&mut self) {
        // A trial that cost less than tiles overall does not count as a failure.
        let was_cheaper = self.current.spent <= self.tile_rate * self.current.gained;
        (self.failed_allowance, self.spent_since_success) = if was_cheaper {
            (0.0, 0.0)
        } else {
            (self.allowance, self.spent_since_success + self.current.spent)
        };
        (self.current, self.sample, self.highest_rate, self.thinning_until) = Default::default();
    }
}
