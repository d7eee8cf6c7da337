//! Small films of the presets. Each runs for a while after it comes into view or is pointed at.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_egui::egui;
use vivarium_engine::{Budget, Options, Preset, Rect, Scene, Simulation, Start};

use super::starts;
use crate::game::core::{Awake, FrameBudget, Settings};
use crate::game::widgets::Thumbnail;

const INTERVAL: Duration = Duration::from_millis(100);
const FILM_LENGTH: u128 = 120;
/// With reduced motion, a preview runs unseen to this generation, and stays there.
const STILL_GENERATION: u128 = 30;

#[derive(SystemParam)]
pub struct Previews<'w, 's> {
    films: Local<'s, HashMap<&'static str, Film>>,
    awake: ResMut<'w, Awake>,
    budget: Res<'w, FrameBudget>,
    settings: Res<'w, Settings>,
    time: Res<'w, Time<Real>>,
}

pub struct Film {
    simulation: Simulation,
    stage: Rect,
    picture: Thumbnail,
    next_at: Duration,
}

impl Previews<'_, '_> {
    /// The picture of a preset that is in view. One that has ended starts again if `is_wanted`.
    pub fn get(
        &mut self,
        context: &egui::Context,
        preset: &Preset,
        is_wanted: bool,
    ) -> Option<&Thumbnail> {
        let (now, is_calm) = (self.time.elapsed(), self.settings.reduced_motion);
        let length = if is_calm { STILL_GENERATION } else { FILM_LENGTH };
        let has_ended = |film: &Film| film.simulation.generation() >= length;
        if self.films.get(preset.name).is_none_or(|film| is_wanted && !is_calm && has_ended(film)) {
            self.films.insert(preset.name, Film::new(context, preset)?);
        }
        let film = self.films.get_mut(preset.name)?;
        if !has_ended(film) {
            if now >= film.next_at {
                film.next_at = now + INTERVAL;
                let steps = if is_calm { length - film.simulation.generation() } else { 1 };
                // What is left over waits for the next frame.
                _ = film.simulation.advance(steps, Budget::until(&self.budget.for_side_work()));
                if !is_calm || has_ended(film) {
                    film.picture.redraw(&film.simulation.pattern(), film.stage);
                }
            }
            self.awake.after(film.next_at - now);
        }
        Some(&film.picture)
    }
}

impl Film {
    fn new(context: &egui::Context, preset: &Preset) -> Option<Self> {
        let Scene { pattern, rule, .. } = starts::of_preset(preset, 1)?;
        let reach = if rule.range() > 1 { 47 } else { 23 };
        let stage = match preset.start {
            Start::Soup(1, _) | Start::Row(_) => Rect::new((-reach, 0), (reach, 2 * reach)),
            Start::Soup(..) | Start::Torus(_) => Rect::new((-reach, -reach), (reach, reach)),
            Start::Scene(_) => Thumbnail::stage(&pattern).grown(6),
        };
        let options = Options { threads: 1, memory_mib: 64, ..Options::default() };
        let simulation = Simulation::with_options(&pattern, &rule, options).ok()?;
        let picture = Thumbnail::new(context, &pattern, &rule);
        Some(Self { simulation, stage, picture, next_at: Duration::ZERO })
    }
}
