//! When a script starts the board, stops it and sends it back, and a camera that tracks it.

use vivarium_engine::timeline::Timeline;

use super::moment::Moment;
use super::waypoints::Progress;
use crate::controls::Controls;
use crate::look::Look;
use crate::playback::Playback;
use crate::tour::Touring;
use crate::transport::{Hold, Transport};
use crate::view::View;

const OWNER: &str = "script";
/// Scripts are written for LifeViewer's speed.
const USUAL_SPEED: f64 = 60.0;

/// How far the script of one board has got.
#[derive(Default)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::prelude::Resource))]
pub struct Director {
    /// Whether the player has switched the script off.
    pub is_ignored: bool,
    /// Play begins once the journey to this generation is over.
    plays_from: Option<u128>,
    /// The generation that a tracking view is for.
    tracked: Option<u128>,
    progress: Progress,
}

impl Director {
    /// Call it once the scene is open at its own view. With reduced motion, nothing starts by itself.
    pub fn start(
        &mut self,
        timeline: &Timeline,
        reduced_motion: bool,
        controls: &mut impl Controls,
    ) {
        let details = timeline.details();
        let script = &details.script;
        if let Some(camera) =
            details.camera.filter(|_| script.has_view && !Touring::starts(details))
        {
            controls.look(Look::Frame(camera));
        }
        // A box that grows or shrinks is left to the camera, which draws back as the pattern needs.
        if script.autofit || script.track.is_some_and(|[first, last]| first != last) {
            controls.look(Look::ToggleFollow);
        }
        if details.speed.is_none() && (script.autostart || !script.waypoints.is_empty()) {
            controls.transport(Transport::SetSpeed(USUAL_SPEED));
        }
        let from = script.start_from.unwrap_or(0).max(timeline.generation());
        if from > timeline.generation() {
            controls.transport(Transport::GoTo(from));
        }
        self.plays_from = (script.autostart && !reduced_motion).then_some(from);
    }

    /// Call it every frame.
    pub fn direct(
        &mut self,
        moment: Moment,
        playback: &mut Playback,
        view: &mut View,
        controls: &mut impl Controls,
    ) {
        let is_active = !self.is_ignored && !moment.is_touring;
        match is_active && !moment.timeline.details().script.waypoints.is_empty() {
            true => self.progress.travel(moment, playback.running, view, controls),
            false => self.progress = Progress::default(),
        }
        self.time(moment.timeline, is_active, playback, controls);
        self.track(moment.timeline, is_active && !moment.is_following, view, controls);
    }

    /// A view that is jumped to is for the generation on show.
    pub fn note(&mut self, look: Look) {
        self.tracked.take_if(|_| matches!(look, Look::At(_)));
    }

    /// What the script is saying, unless that has been dismissed.
    pub fn caption(&self) -> Option<&str> {
        let Progress { caption, dismissed, .. } = &self.progress;
        (!caption.is_empty() && caption != dismissed).then_some(caption)
    }

    pub fn dismiss_caption(&mut self) {
        self.progress.dismissed = self.progress.caption.clone();
    }

    /// Lets play go as far as the next generation at which the script has something to do.
    fn time(
        &mut self,
        timeline: &Timeline,
        is_active: bool,
        playback: &mut Playback,
        controls: &mut impl Controls,
    ) {
        let (script, now) = (&timeline.details().script, timeline.generation());
        let held_at = playback.held_by(OWNER);
        playback.hold(OWNER, None);
        if self.plays_from.take_if(|_| playback.journey.is_none()) == Some(now) {
            return controls
                .transport(Transport::PlayTo(Hold { owner: OWNER, generation: now }, None));
        }
        if !playback.running || !is_active {
            return;
        }
        let first = *timeline.span().start();
        let loop_at = script.loop_at.filter(|&at| at > first);
        let waypoint = self.progress.ahead(script).map(|waypoint| waypoint.generation);
        if waypoint != Some(now) && loop_at == Some(now) {
            self.plays_from = Some(first);
            controls.transport(Transport::GoTo(first));
        } else if waypoint != Some(now) && held_at == Some(now) && script.stop_at == Some(now) {
            return controls.transport(Transport::Pause);
        }
        let ahead = [script.stop_at, loop_at].into_iter().flatten().filter(|&at| at > now);
        playback.hold(OWNER, ahead.chain(waypoint).min());
    }

    /// Moves the view by so many cells a generation, from wherever the player has put it.
    fn track(
        &mut self,
        timeline: &Timeline,
        moves: bool,
        view: &mut View,
        controls: &mut impl Controls,
    ) {
        let (now, (dx, dy)) = (timeline.generation(), timeline.details().script.drift());
        let passed = self.tracked.replace(now).and_then(|then| now.checked_signed_diff(then));
        if let Some(passed) = passed.map(|it| it as f64)
            && (dx * passed, dy * passed) != (0.0, 0.0)
            && moves
        {
            view.pan(((dx * passed).clamp(-1e19, 1e19), (dy * passed).clamp(-1e19, 1e19)));
            controls.look(Look::Unframe);
        }
    }
}
