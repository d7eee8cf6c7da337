//! What a run's population says about how it grows.

use md5::{Digest, Md5};

use super::cells::sorted;

/// The population of a run, generation by generation.
#[derive(Default)]
pub(super) struct Populations(Vec<i64>);

impl Populations {
    pub fn push(&mut self, population: u128) {
        self.0.push(population.min(1 << 60) as i64);
    }

    /// The further generations to watch a population that is rising but shows no trend yet.
    pub fn more_needed(&self) -> Option<u128> {
        const MAX_GENERATIONS: usize = 20_000;
        let length = self.0.len();
        let is_rising =
            (2..MAX_GENERATIONS).contains(&length) && self.gain(length - 1, length / 2) > 0;
        (is_rising && self.trend().is_none()).then(|| length.div_ceil(2) as u128)
    }

    /// How much the population rose in the `lag` generations up to `time`.
    fn gain(&self, time: usize, lag: usize) -> i64 {
        self.0[time] - self.0[time - lag]
    }

    /// Whether gains over `lag` have repeated with `period` at each of the last `span` generations.
    fn repeats(&self, lag: usize, period: usize, span: usize) -> bool {
        let mut times = (self.0.len().saturating_sub(span)..self.0.len()).rev();
        self.0.len() >= span + period + lag
            && times.all(|time| self.gain(time, lag) == self.gain(time - period, lag))
    }

    /// The shortest period whose gain has repeated for a quarter of the run, and that gain.
    pub fn trend(&self) -> Option<(usize, i64)> {
        let length = self.0.len();
        let period = (1..=length / 3).find(|&it| self.repeats(it, it, it.max(length / 4)))?;
        Some((period, self.gain(length - 1, period)))
    }

    /// The few lags after which the latest changes in the population are most alike. There are none
    /// unless those stand out from the rest, as they do not in chaos.
    ///
    /// An emitter's period is among them long before there is a trend, whatever the periods of its
    /// products: after that lag, only the oldest of those has no counterpart.
    pub fn likely_lags(&self) -> Vec<usize> {
        const LAGS: usize = 3;
        const WINDOW: usize = 512;
        let changes = Vec::from_iter(self.0.windows(2).map(|pair| pair[1] - pair[0]));
        let start = changes.len() - WINDOW.min(changes.len() / 3);
        let mismatch = |lag: usize| {
            let pairs = changes[start..].iter().zip(&changes[start - lag..]);
            pairs.fold(0u64, |sum, (now, then)| sum.saturating_add(now.abs_diff(*then)))
        };
        let ranked = sorted((1..=start / 8 * 7).map(|lag| (mismatch(lag), lag)));
        let Some(&(median, _)) = ranked.get(ranked.len() / 2) else { return vec![] };
        let mut lags = Vec::<usize>::new();
        for (_, lag) in ranked.into_iter().take_while(|&(mismatch, _)| mismatch <= median / 2) {
            if lags.len() < LAGS && !lags.iter().any(|&it| lag.is_multiple_of(it)) {
                lags.push(lag);
            }
        }
        lags
    }

    /// How many times as much the population rose late in the run as just before, if it rose in both.
    /// That is 1 for steady growth, and up to 1.5 for quadratic growth.
    pub fn acceleration(&self) -> Option<f64> {
        let quarters = self.0.rchunks_exact((self.0.len() / 4).max(1));
        let mut sums = quarters.map(|it| it.iter().map(|&it| it as f64).sum::<f64>());
        let (last, third, second) = (sums.next()?, sums.next()?, sums.next()?);
        (last > third && third > second).then(|| (last - third) / (third - second))
    }

    /// Catagolue's code for steady growth, `ylP_Q_SUM_HASH`.
    ///
    /// P is the trend's period, and Q is the period of the gain over P. The gains over Q are taken at
    /// P generations in a row. SUM is their sum, and HASH is the MD5 of the sums of their squares
    /// and of their cubes, with a `#` between.
    pub fn apgcode(&self) -> Option<String> {
        let (period, 1..) = self.trend()? else { return None };
        let lag = (1..=period).find(|&lag| self.repeats(period, lag, period))?;
        let gains = (self.0.len() - period..self.0.len()).map(|time| self.gain(time, lag));
        let [sum, squares, cubes] =
            [1, 2, 3].map(|power| gains.clone().map(|it| i128::from(it).pow(power)).sum::<i128>());
        Some(format!("yl{period}_{lag}_{sum}_{:x}", Md5::digest(format!("{squares}#{cubes}"))))
    }

    /// The emitter's own gains in one period, sorted. Oscillators that it has made have
    /// theirs too, which a longer lag leaves out.
    pub fn own_gains(&self, period: usize) -> Vec<i64> {
        let lag = [1, 2, 4, 12, 60].into_iter().find(|&lag| self.repeats(lag, period, period));
        let times = self.0.len() - period..self.0.len();
        sorted(times.map(|time| self.gain(time, lag.unwrap_or(period))))
    }

    /// The generations until the population next changes fastest, when the emitter is surely active.
    pub fn until_busiest(&self, period: usize) -> usize {
        let start = self.0.len() - period;
        let change = |&wait: &usize| self.gain(start + wait, 4.min(period)).abs();
        (0..period).max_by_key(change).map_or(0, |wait| wait + 1)
    }
}
