//! The timer that wakes an idle game.

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::game::platform::events::wake;

/// Asks for a frame once `delay` has passed.
pub fn wake_after(delay: Duration) {
    static TIMER: LazyLock<Sender<Instant>> = LazyLock::new(|| {
        let (sender, receiver) = channel();
        thread::spawn(move || keep_time(&receiver));
        sender
    });
    if let Some(deadline) = Instant::now().checked_add(delay) {
        TIMER.send(deadline).ok();
    }
}

fn keep_time(requests: &Receiver<Instant>) {
    /// Waiting this much longer lets one frame serve many requests.
    const SLACK: Duration = Duration::from_millis(15);
    let mut deadlines = BTreeSet::new();
    loop {
        let wait = deadlines.first().map_or(Duration::MAX, |&first: &Instant| {
            (first + SLACK).saturating_duration_since(Instant::now())
        });
        if let Ok(deadline) = requests.recv_timeout(wait) {
            deadlines.insert(deadline);
        } else {
            deadlines = deadlines.split_off(&Instant::now());
            wake();
        }
    }
}
