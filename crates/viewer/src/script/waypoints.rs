//! A camera that goes from waypoint to waypoint as the board plays, and what is said on the way.

use vivarium_engine::Camera;
use vivarium_engine::annotations::{Script, Waypoint};

use super::moment::Moment;
use crate::controls::Controls;
use crate::look::Look;
use crate::transport::Transport;
use crate::view::View;

#[derive(Default)]
pub struct Progress {
    /// The index of the waypoint that is still to be reached.
    next: usize,
    /// The seconds spent in its pause.
    waited: f64,
    /// The generation and waypoint that the camera was last set for.
    shown: Option<(u128, usize)>,
    /// The view that play began from, for a script that states none.
    start: Option<Camera>,
    pub caption: String,
    /// The caption that the player has clicked away.
    pub dismissed: String,
    /// The speed that was last asked for. The player may have changed it since.
    speed: Option<f64>,
}

impl Progress {
    pub fn ahead<'a>(&self, script: &'a Script) -> Option<&'a Waypoint> {
        script.waypoints.get(self.next)
    }

    /// How much of the way to `next` lies behind, from 0 to 1. It began at generation `since`.
    fn share(&self, next: &Waypoint, since: u128, now: u128) -> f64 {
        match next.generation.saturating_sub(since) {
            0 => (self.waited / next.pause).min(1.0),
            length => now.saturating_sub(since) as f64 / length as f64,
        }
    }

    /// Moves on to the first waypoint that is not over at `now`.
    fn catch_up(&mut self, waypoints: &[Waypoint], now: u128) {
        let first = waypoints.partition_point(|it| it.generation < now);
        if self.shown.is_none_or(|(generation, _)| generation != now) || self.next < first {
            (self.next, self.waited) = (first, 0.0);
        }
        while waypoints
            .get(self.next)
            .is_some_and(|it| it.generation == now && self.waited >= it.pause)
        {
            (self.next, self.waited) = (self.next + 1, 0.0);
        }
    }

    pub fn travel(
        &mut self,
        Moment { timeline, seconds, reduced_motion, .. }: Moment,
        is_running: bool,
        view: &mut View,
        controls: &mut impl Controls,
    ) {
        let (details, now) = (timeline.details(), timeline.generation());
        let waypoints = &details.script.waypoints;
        let is_waiting =
            is_running && self.ahead(&details.script).is_some_and(|it| it.generation == now);
        if is_waiting {
            self.waited += seconds;
        }
        self.catch_up(waypoints, now);
        let (next, first) = (self.next, *timeline.span().start());
        let before = self.shown.replace((now, next));
        let (passed, ahead) = waypoints.split_at(next);
        // The waypoint ahead counts once the board is on its way there.
        let is_under_way = is_running || passed.last().is_none_or(|last| last.generation < now);
        let begun = &waypoints[..waypoints.len().min(next + usize::from(is_under_way))];
        self.caption = begun.iter().rev().find_map(|it| it.caption.clone()).unwrap_or_default();

        let speed = begun.iter().rev().find_map(|it| it.speed).or(details.speed);
        if let Some(speed) = speed.filter(|_| std::mem::replace(&mut self.speed, speed) != speed) {
            controls.transport(Transport::SetSpeed(speed));
        }

        if before.is_none() || (now == first && !is_running) {
            self.start = details.camera.or(Some(view.frame()));
        }
        // The view is the player's while the board stands still, and after the last waypoint.
        let moves = match before {
            None => passed.iter().any(|it| it.view.is_some()),
            Some((then, index)) => {
                index != next || (!ahead.is_empty() && (then != now || is_waiting))
            }
        };
        let Some(from) = passed.iter().rev().find_map(|it| it.view).or(self.start) else { return };
        if moves && waypoints.iter().any(|it| it.view.is_some()) {
            let since = passed.last().map_or(first, |last| last.generation);
            let mut way = view.framed(from);
            if let Some(next) = ahead.first().filter(|_| !reduced_motion) {
                let share = self.share(next, since, now);
                way.approach(
                    &view.framed(next.view.unwrap_or(from)),
                    share * share * (3.0 - 2.0 * share),
                );
            }
            *view = way;
            controls.look(Look::Stop);
        }
    }
}
