//! One board that is being watched: its time, its camera, its script and its tour.

use std::collections::VecDeque;
use std::time::Duration;

use emath::{Pos2, Rect, Vec2};
use vivarium_engine::timeline::Timeline;
use vivarium_engine::{Budget, Halt, Limit};
use vivarium_runtime::{Goal, Revision, Stepper};
use vivarium_viewer::{
    Controls, Director, Following, Handover, Look, Moment, Motion, Playback, Spread, Touring,
    Transport, View, Visit,
};

use crate::screen::Screen;

/// As in the game, so that each tick of a fast speed is one HashLife step.
const TICKS_A_SECOND: f64 = 64.0;
/// A view that was chosen for a smaller box, in CSS pixels, is of no use once that has grown.
const LEAST_SIDE: f32 = 80.0;

pub struct Player {
    pub timeline: Timeline,
    pub playback: Playback,
    pub view: View,
    pub touring: Touring,
    pub director: Director,
    pub screen: Screen,
    /// The limit that last stopped the board.
    pub limit: Option<Limit>,
    pub time: Duration,
    stepper: Stepper,
    /// Where play is heading.
    goal: Option<Goal>,
    motion: Motion,
    following: Following,
    spread: Spread,
    /// Whether the visitor has moved the view.
    is_view_chosen: bool,
    /// Requests that wait for the journey to end.
    deferred: Vec<Transport>,
    /// What to take up once the journey is over.
    handover: Option<Handover>,
    requests: Requests,
}

#[derive(Default)]
struct Requests(VecDeque<Request>);

enum Request {
    Transport(Transport),
    Look(Look),
}

impl Controls for Requests {
    fn transport(&mut self, request: Transport) {
        self.0.push_back(Request::Transport(request));
    }

    fn look(&mut self, request: Look) {
        self.0.push_back(Request::Look(request));
    }
}

impl Player {
    /// Starts as the scene asks.
    pub fn new(timeline: Timeline, screen: Screen) -> Self {
        let (playback, view, touring, director, stepper, motion, following, spread, requests) =
            Default::default();
        let mut player = Self {
            timeline,
            playback,
            view,
            touring,
            director,
            screen,
            limit: None,
            time: Duration::ZERO,
            stepper,
            goal: None,
            motion,
            following,
            spread,
            is_view_chosen: false,
            deferred: Vec::new(),
            handover: None,
            requests,
        };
        player.lay_out();
        if let Some(speed) = player.timeline.details().speed {
            player.requests.transport(Transport::SetSpeed(speed));
        }
        player.start(screen.reduced_motion);
        if Touring::starts(player.timeline.details()) {
            player.visit(Visit::Stop(0));
        }
        player
    }

    /// Carries on from where another player of the scene left off.
    pub fn resume(&mut self, handover: Handover) {
        self.visit(handover.visit());
        self.transport(Transport::GoTo(handover.generation));
        (self.handover, self.is_view_chosen) = (Some(handover), handover.is_view_chosen);
    }

    pub fn is_resuming(&self) -> bool {
        self.handover.is_some()
    }

    pub fn handover(&self) -> Handover {
        let Self { timeline, playback, touring, following, view, is_view_chosen, .. } = self;
        let generation = timeline.generation();
        let now = Handover::new(generation, playback, touring, following, view, *is_view_chosen);
        self.handover.unwrap_or(now)
    }

    /// Carries out the command with this id, which is the game's for the same thing.
    pub fn command(&mut self, id: &str) {
        match id {
            "play-pause" => self.transport(Transport::PlayPause),
            "play" => self.after_journey(Transport::Play),
            "pause" => self.transport(Transport::Pause),
            "step" => self.after_journey(Transport::Step),
            "step-back" => self.transport(Transport::StepBack),
            "faster" => self.transport(Transport::Faster),
            "slower" => self.transport(Transport::Slower),
            "reset" => self.reset(),
            "zoom-in" => self.look(Look::ZoomIn),
            "zoom-out" => self.look(Look::ZoomOut),
            "fit" => self.look(Look::Fit),
            "follow" => self.look(Look::ToggleFollow),
            "pan-left" => self.look(Look::Pan(-1, 0)),
            "pan-right" => self.look(Look::Pan(1, 0)),
            "pan-up" => self.look(Look::Pan(0, -1)),
            "pan-down" => self.look(Look::Pan(0, 1)),
            "start-tour" => self.visit(Visit::Stop(0)),
            "tour-next" => self.visit(Visit::Next),
            "tour-back" if self.touring.stop.is_some() => self.visit(Visit::Back),
            "end-tour" => self.visit(Visit::End),
            "dismiss" => self.director.dismiss_caption(),
            _ => {}
        }
    }

    pub fn transport(&mut self, request: Transport) {
        if !matches!(request, Transport::SetSpeed(_) | Transport::Faster | Transport::Slower) {
            self.limit = None;
            self.deferred.clear();
        }
        self.requests.transport(request);
        self.direct(0.0);
    }

    fn after_journey(&mut self, request: Transport) {
        match self.playback.journey.is_some() && !self.playback.is_taking_steps() {
            true => self.deferred.push(request),
            false => self.transport(request),
        }
    }

    /// Moves the view at the visitor's wish.
    pub fn look(&mut self, request: Look) {
        self.is_view_chosen = true;
        self.requests.look(request);
        self.carry_out_requests();
    }

    pub fn set_screen(&mut self, screen: Screen) {
        let before = std::mem::replace(&mut self.screen, screen).size;
        self.lay_out();
        let is_at_start = self.timeline.generation() == *self.timeline.span().start();
        let is_untouched = !self.is_view_chosen && self.touring.stop.is_none();
        let had_no_room = before.iter().any(|side| *side < LEAST_SIDE);
        let is_waiting = is_at_start && !self.playback.is_moving();
        if before != screen.size && is_untouched && (is_waiting || had_no_room) {
            self.start(true);
        }
    }

    /// Moves on by a frame, and says whether another is wanted.
    pub fn tick(&mut self, seconds: f64, budget: Budget) -> bool {
        let ticks = |time: Duration| (time.as_secs_f64() * TICKS_A_SECOND).floor();
        let before = ticks(self.time);
        self.time += Duration::from_secs_f64(seconds);
        if self.playback.running {
            let board = (self.timeline.generation(), Revision::default());
            let due = (ticks(self.time) - before) / TICKS_A_SECOND;
            let aim = |goal| {
                self.goal = Some(goal);
                board.1
            };
            self.limit = self.playback.play(board, due, self.time, aim).err();
        }
        self.work(budget);
        self.direct(seconds);
        if let Some(handover) = self.handover.take_if(|_| self.playback.journey.is_none()) {
            handover.finish(&mut self.requests);
            self.direct(0.0);
        }
        if self.playback.journey.is_none() {
            std::mem::take(&mut self.deferred).into_iter().for_each(|it| self.transport(it));
        }
        self.spread.keep_in_view(&mut self.motion, &self.view, &self.timeline);
        let (view, at_once) = (&mut self.view, self.screen.reduced_motion);
        let glides = self.motion.glide(view, &self.following, &self.timeline, seconds, at_once);
        glides || self.playback.is_moving()
    }

    /// Steps while the budget lasts, and says whether there is more to do before the next frame.
    pub fn work(&mut self, budget: Budget) -> bool {
        let journey = self.playback.journey.map(|journey| Goal::seek(journey.to));
        let Some(goal) = journey.or(self.goal) else { return false };
        let halt = self.stepper.work(&mut self.timeline, goal, budget);
        self.playback.travel(self.timeline.generation(), halt.is_none());
        if halt != Some(Halt::OutOfTime) {
            self.goal = None;
        }
        if let Some(Halt::Limit(limit)) = &halt {
            self.playback.pause();
            self.deferred.clear();
            (self.limit, self.handover) = (Some(limit.clone()), None);
        }
        halt == Some(Halt::OutOfTime)
    }

    fn lay_out(&mut self) {
        let Screen { size, covered: [bar, card], .. } = self.screen;
        let window = Rect::from_min_size(Pos2::ZERO, Vec2::from(size).max(Vec2::splat(1.0)));
        self.view.window = window;
        self.view.free = window.with_max_y((window.bottom() - bar).max(1.0));
        self.view.captioned = card;
        self.view.suit(self.timeline.simulation().rule());
    }

    /// Takes the scene's opening view, and starts its script.
    fn start(&mut self, stays_paused: bool) {
        let details = self.timeline.details().clone();
        self.is_view_chosen = false;
        self.requests.look(Look::At(details.camera));
        self.carry_out_requests();
        if details.camera.is_some() && !details.script.has_view {
            self.motion.adapt(&self.view, &self.timeline);
        }
        if self.playback.journey.is_some() {
            return;
        }
        self.director = Director::default();
        self.director.start(&self.timeline, stays_paused, &mut self.requests);
        self.direct(0.0);
    }

    fn reset(&mut self) {
        self.visit(Visit::End);
        self.transport(Transport::Pause);
        self.limit = self.timeline.jump_towards(0).err();
        if self.following.0.is_none() {
            self.start(true);
        }
    }

    fn visit(&mut self, visit: Visit) {
        let at_once = self.screen.reduced_motion;
        if self.touring.visit(visit, &self.timeline, at_once, &mut self.requests) {
            self.is_view_chosen = false;
        }
        self.carry_out_requests();
    }

    /// Lets the script and the tour have their say.
    fn direct(&mut self, seconds: f64) {
        self.carry_out_requests();
        self.view.suit(self.timeline.simulation().rule());
        // The script may start the board, which it must then tell where to stop.
        for seconds in [seconds, 0.0] {
            let moment = Moment {
                timeline: &self.timeline,
                seconds,
                reduced_motion: self.screen.reduced_motion,
                is_touring: self.touring.stop.is_some(),
                is_following: self.following.0.is_some(),
            };
            self.director.direct(moment, &mut self.playback, &mut self.view, &mut self.requests);
            self.touring.arrive(&self.timeline, &self.playback, &mut self.requests);
            self.carry_out_requests();
        }
    }

    fn carry_out_requests(&mut self) {
        while let Some(request) = self.requests.0.pop_front() {
            match request {
                Request::Transport(request) => {
                    self.goal = None;
                    self.playback.control(request, &self.timeline, self.time);
                }
                Request::Look(look) => {
                    self.director.note(look);
                    self.spread = Spread::after(look, &self.timeline);
                    self.motion.steer(look, &mut self.view, &mut self.following, &self.timeline);
                }
            }
        }
    }
}
