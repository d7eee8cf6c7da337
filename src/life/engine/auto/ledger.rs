//! The accounts that decide when the board changes engines.
//!
//! Tiles cost much the same from one generation to the next, so a few passes tell their rate.
//! HashLife starts slowly and may then become faster without bound, so it has to be given a
//! *trial*. Its *loss* is what it has spent beyond what tiles would have, and a trial lasts until
//! that passes a *stake*. A stake is a share of tiles' own work, and after a failure the next must
//! be twice as high. So trials take a bounded share of the time, and the moves grow with the
//! logarithm of it.
//!
//! All costs are efforts: nanoseconds on a typical machine, as the engines estimate them from
//! counts of their own work. No clock is read.

/// A request that tiles would finish within this is left to them.
const WORTH_A_TRIAL: f64 = 2e6;
/// Too low a stake teaches nothing. The least is what tiles spend on this many generations...
const STAKE_GENERATIONS: f64 = 1000.0;
/// ...and this for each leaf, because HashLife has to learn even the parts that sleep.
const STAKE_PER_LEAF: f64 = 3000.0;
/// The highest first stake, unless the least is higher. It is enough for most guns and breeders.
const FIRST_STAKE: f64 = 2e7;
/// A stake is at most this share of what tiles have spent since the last trial and have yet to...
const STAKE_SHARE: f64 = 1.0 / 12.0;
/// ...or this share of the latter, unless the board is calming down as a soup does.
const BOLD_SHARE: f64 = 1.0 / 3.0;
/// A board is calming down once its rate or its population has fallen to this share.
const CALMING: f64 = 0.75;
/// With this many stakes of work ahead, only HashLife has a hope, so it is soon tried again.
const FAR: f64 = 64.0;
/// The least that an engine spends before it is looked at again, even on an empty board.
const LEAST_TURN: f64 = 1e5;
/// Tiles' rate is trusted after this many generations.
pub const SAMPLE_GENERATIONS: u128 = 24;
/// What a leaf that is awake costs tiles in a generation.
const RATE_PER_LEAF: f64 = 16.0;
/// How much more a generation costs tiles when it is taken alone.
const SINGLE_STEP_FACTOR: f64 = 4.0;
/// What it costs to bring a leaf onto tiles and take their rate.
const SCOUTING_PER_LEAF: f64 = 800.0;

/// Some effort, and the generations that it bought.
#[derive(Clone, Copy, Default)]
struct Account {
    spent: f64,
    gained: f64,
}

#[derive(Default)]
pub struct Ledger {
    /// What a generation costs tiles, as last measured or guessed.
    tile_rate: f64,
    /// Since the rate was last worked out.
    sample: Account,
    /// Since the board came to its engine.
    stay: Account,
    /// Since HashLife was last ahead of tiles.
    behind: Account,
    /// Since the board came to tiles.
    highest_rate: f64,
    first_population: f64,
    has_thinned: bool,
    /// What both engines have spent since a trial last paid its way.
    sunk: f64,
    stake: f64,
    /// The stake of the last trial, if that failed.
    lost_stake: f64,
    /// How far into HashLife's stay tiles were last thought of.
    last_scouted: f64,
}

impl Ledger {
    /// For a new board, whose leaves are all taken to be awake.
    pub fn new(leaves: u64, population: u128) -> Self {
        let (tile_rate, first_population) = (leaves as f64 * RATE_PER_LEAF, population as f64);
        let mut ledger = Self { tile_rate, first_population, ..Self::default() };
        ledger.begin_trial(leaves, u128::MAX);
        ledger
    }

    /// How much tiles may spend before they are looked at again.
    pub fn tile_turn(&self) -> u64 {
        (self.stay.spent / 8.0).max(LEAST_TURN) as u64
    }

    pub fn note_tiles(&mut self, effort: u64, generations: u128) {
        for account in [&mut self.sample, &mut self.stay] {
            account.spent += effort as f64;
            account.gained += generations as f64;
        }
        if self.sample.gained >= 8.0 {
            self.tile_rate = self.sample.spent / self.sample.gained;
            self.highest_rate = self.highest_rate.max(self.tile_rate);
            self.sample = Account::default();
        }
    }

    pub fn note_population(&mut self, population: u128) {
        self.has_thinned = (population as f64) < CALMING * self.first_population;
    }

    /// Takes the rate that a scout has found.
    pub fn note_sample(&mut self, effort: u64, generations: u128) {
        self.tile_rate = effort as f64 / generations as f64;
    }

    pub fn note_hashlife(&mut self, effort: u64, generations: u128, is_single: bool) {
        let worth = generations as f64 * if is_single { SINGLE_STEP_FACTOR } else { 1.0 };
        for account in [&mut self.behind, &mut self.stay] {
            account.spent += effort as f64;
            account.gained += worth;
        }
        if self.loss(0) < 0.0 {
            self.behind = Account::default();
        }
    }

    fn tile_cost(&self, generations: u128) -> f64 {
        self.tile_rate * generations as f64
    }

    fn loss(&self, in_hand: u128) -> f64 {
        self.behind.spent - self.tile_rate * (self.behind.gained + in_hand as f64)
    }

    fn least_stake(&self, leaves: u64) -> f64 {
        let learning =
            self.tile_rate * STAKE_GENERATIONS + leaves as f64 * STAKE_PER_LEAF + LEAST_TURN;
        learning.max(2.0 * self.lost_stake)
    }

    fn affordable_stake(&self, left: u128) -> f64 {
        let is_calming = self.has_thinned || self.tile_rate < CALMING * self.highest_rate;
        let share = if is_calming { STAKE_SHARE } else { BOLD_SHARE };
        STAKE_SHARE * self.stay.spent + share * self.tile_cost(left)
    }

    /// Whether a trial would be as nothing beside taking tiles through the generations `left`.
    pub fn is_far(&self, left: u128) -> bool {
        self.tile_cost(left) >= FAR * self.stake
    }

    pub fn may_try_again(&self, left: u128) -> bool {
        BOLD_SHARE * self.tile_cost(left) >= 2.0 * self.stake
    }

    pub fn is_trial_due(&self, leaves: u64, left: u128) -> bool {
        // After a failure, tiles go far enough to show whether the board is calming down.
        let has_rested = self.stay.spent >= self.lost_stake
            && (self.lost_stake == 0.0
                || self.is_far(left)
                || self.stay.gained >= left as f64 / 8.0);
        has_rested
            && self.stay.gained >= SAMPLE_GENERATIONS as f64
            && self.tile_cost(left) >= WORTH_A_TRIAL
            && self.least_stake(leaves) <= self.affordable_stake(left)
    }

    pub fn begin_trial(&mut self, leaves: u64, left: u128) {
        self.sunk += self.stay.spent;
        let highest = FIRST_STAKE.max(self.sunk).min(self.affordable_stake(left));
        self.stake = highest.max(self.least_stake(leaves));
        (self.stay, self.behind, self.last_scouted) = Default::default();
    }

    /// Whether HashLife has lost its stake, even if it gains the generations that it has `in_hand`.
    pub fn is_trial_lost(&self, in_hand: u128) -> bool {
        self.loss(in_hand) > self.stake
    }

    /// Whether to take tiles' rate again: soon if HashLife seems to have lost, and now and then
    /// even if not, since the board may have grown quiet.
    pub fn is_scouting_due(&self, in_hand: u128) -> bool {
        match self.is_trial_lost(in_hand) {
            true => self.stay.spent >= 1.5 * self.last_scouted,
            false => self.stay.spent >= 8.0 * self.last_scouted.max(self.stake),
        }
    }

    /// Notes that tiles were thought of, and says whether HashLife has spent enough to justify
    /// bringing so many leaves onto them.
    pub fn afford_scouting(&mut self, leaves: u64, in_hand: u128) -> bool {
        self.last_scouted = self.stay.spent;
        let share = if self.is_trial_lost(in_hand) { 0.5 } else { 1.0 / 16.0 };
        leaves as f64 * SCOUTING_PER_LEAF <= share * self.stay.spent
    }

    pub fn return_to_tiles(&mut self) {
        // A trial that paid its way before it ended is no reason to be shy of the next.
        let has_paid = self.stay.spent <= self.tile_rate * self.stay.gained;
        (self.lost_stake, self.sunk) =
            if has_paid { (0.0, 0.0) } else { (self.stake, self.sunk + self.stay.spent) };
        (self.stay, self.sample, self.highest_rate) = Default::default();
    }
}
