//! Pictures of scenes. Only those in view are drawn, a few each frame, and only one moves.

use std::time::Duration;

use bevy::platform::collections::HashMap;
use bevy_egui::egui;
use vivarium_engine::{Behaviour, Budget, Halt, Options, Rect, Scene, Simulation};

use crate::game::widgets::Thumbnail;

const MOST_KEPT: usize = 200;
/// Starting an engine on a larger scene could cost a frame, so its picture stays still.
const MOST_CELLS_MOVING: u128 = 20_000;
/// A film starts again after this many generations.
const FILM_LENGTH: u128 = 480;

/// Pictures by the index of their entry.
#[derive(Default)]
pub struct Thumbnails {
    stills: HashMap<usize, Thumbnail>,
    film: Option<Film>,
}

struct Film {
    entry: usize,
    simulation: Simulation,
    /// What is in view, as if the pattern stayed in place. It widens as the pattern does.
    stage: Rect,
    picture: Thumbnail,
    next_at: Duration,
}

impl Thumbnails {
    pub fn count(&self) -> usize {
        self.stills.len()
    }

    /// The entry's picture, unless it has none yet and the frame's time is `spent`.
    pub fn get(
        &mut self,
        context: &egui::Context,
        entry: usize,
        scene: &Scene,
        spent: &dyn Fn() -> bool,
    ) -> Option<&Thumbnail> {
        if let Some(film) = self.film.as_ref().filter(|film| film.entry == entry) {
            return Some(&film.picture);
        }
        if !self.stills.contains_key(&entry) && !spent() {
            if self.stills.len() >= MOST_KEPT {
                self.stills.retain(|kept, _| kept.abs_diff(entry) < MOST_KEPT / 3);
            }
            self.stills.insert(entry, Thumbnail::new(context, &scene.pattern, &scene.rule));
        }
        self.stills.get(&entry)
    }

    /// Runs one entry's picture, or none, at up to `top_speed`. Says when it next changes.
    pub fn play(
        &mut self,
        context: &egui::Context,
        subject: Option<(usize, &Scene)>,
        top_speed: f64,
        now: Duration,
        budget: Budget,
    ) -> Option<Duration> {
        let moves = |(_, scene): &(usize, &Scene)| {
            scene.behaviour != Some(Behaviour::Still)
                && (1..=MOST_CELLS_MOVING).contains(&scene.pattern.population())
        };
        let subject = subject.filter(moves);
        self.film.take_if(|film| subject.is_none_or(|(entry, _)| entry != film.entry));
        let (entry, scene) = subject?;
        let interval =
            Duration::from_secs_f64(1.0 / scene.speed.unwrap_or(10.0).max(4.0).min(top_speed));
        if self.film.is_none() {
            let options = Options { threads: 1, memory_mib: 64, ..Options::default() };
            let simulation =
                Simulation::with_options(&scene.pattern, &scene.rule.at(scene.generation), options)
                    .ok()?;
            let (stage, picture) = (
                Thumbnail::stage(&scene.pattern),
                Thumbnail::new(context, &scene.pattern, &scene.rule),
            );
            self.film = Some(Film { entry, simulation, stage, picture, next_at: now + interval });
        }
        let film = self.film.as_mut()?;
        if now >= film.next_at {
            film.next_at = now + interval;
            if !film.advance(scene, budget) {
                self.film = None;
            }
        }
        Some(self.film.as_ref().map_or(interval, |film| film.next_at - now))
    }
}

impl Film {
    /// Shows the next generation, and says whether the film goes on.
    fn advance(&mut self, scene: &Scene, budget: Budget) -> bool {
        let limited = matches!(self.simulation.advance(1, budget).halt, Some(Halt::Limit(_)));
        let (mut pattern, generation) = (self.simulation.pattern(), self.simulation.generation());
        if let Some(
            Behaviour::Spaceship { period, dx, dy } | Behaviour::Puffer { period, dx, dy },
        ) = scene.behaviour
        {
            // The camera flies along, a whole period at a time if that is short.
            let flown = if period <= 4 {
                generation - generation % u128::from(period.max(1))
            } else {
                generation
            };
            let back =
                |step: i64| (-i128::from(step) * flown as i128 / i128::from(period.max(1))) as i64;
            pattern = pattern.translated(back(dx), back(dy)).unwrap_or(pattern);
        }
        let widest = Thumbnail::stage(&scene.pattern).grown(24);
        let in_reach = pattern.cropped(widest).bounds();
        self.stage = in_reach.map_or(self.stage, |bounds| self.stage.union(bounds));
        self.picture.redraw(&pattern, self.stage);
        !limited
            && in_reach.is_some()
            && generation < FILM_LENGTH
            && pattern.population() <= 4 * MOST_CELLS_MOVING
    }
}
