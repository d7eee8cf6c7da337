//! Mixing sounds. The device is open only while there are some, so an idle game uses no time.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::speaker;
use crate::game::platform::sound::SAMPLE_RATE;

/// The device stays open for this long after a sound was asked for.
const LINGER: Duration = Duration::from_secs(5);

struct Mixer {
    samples: VecDeque<f32>,
    /// When the last sound came, while a thread is playing them.
    latest: Option<Instant>,
}

fn mixer() -> MutexGuard<'static, Mixer> {
    static MIXER: Mutex<Mixer> = Mutex::new(Mixer { samples: VecDeque::new(), latest: None });
    MIXER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Plays `samples` over those that are waiting.
pub fn play(samples: Vec<f32>) {
    let mut mixer = mixer();
    let is_stalled = mixer.latest.is_none_or(|latest| latest.elapsed() > Duration::from_secs(1));
    let kept = if is_stalled { 0 } else { mixer.samples.len() };
    mixer.samples.truncate(kept);
    mixer.samples.resize(kept.max(samples.len()), 0.0);
    mixer.samples.iter_mut().zip(samples).for_each(|(sum, sample)| *sum += sample);
    if mixer.latest.replace(Instant::now()).is_none() {
        std::thread::Builder::new().name("sound".into()).spawn(keep_open).ok();
    }
}

fn keep_open() {
    let _stream = speaker::open(SAMPLE_RATE, || mixer().samples.pop_front().unwrap_or(0.0));
    while mixer().latest.take_if(|latest| latest.elapsed() > LINGER).is_none() {
        std::thread::sleep(LINGER);
    }
}
