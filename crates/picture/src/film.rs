//! The frames of an animated GIF.
//!
//! An oscillator loops after one period. A spaceship does too if the camera keeps pace with it,
//! and the camera moves by fractions of a cell, so the motion is smooth.

use vivarium_analysis::{Motion, StateCell, identify_async, unwrapped};
use vivarium_engine::{
    Grid, JobContext, Limit, Memory, Options, Pattern, Rect, Rule, Scene, Simulation,
};

use super::annotations::Moment;
use super::error::PictureError;

const MAX_FRAMES: u32 = 2000;
/// Browsers slow down any GIF that asks for a shorter delay, in hundredths of a second.
const MIN_DELAY: f32 = 2.0;

/// Which generations a GIF shows, and how fast.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Film {
    /// The frames and the generations between them, unless it is a perfect loop.
    length: Option<(u32, u64)>,
    frames_per_second: f32,
    /// How far the camera moves over the frames of `length`.
    travel: (i64, i64),
}

impl Film {
    /// Up to 2,000 frames that are `step` generations apart, at 10 frames a second.
    pub fn new(frames: u32, step: u64) -> Self {
        Self { length: Some((frames, step)), frames_per_second: 10.0, travel: (0, 0) }
    }

    /// One period of an oscillator or spaceship, so that the first frame follows from the last.
    pub fn perfect_loop() -> Self {
        Self { length: None, frames_per_second: 10.0, travel: (0, 0) }
    }

    /// Sets the speed. Above 50 frames a second, it stays at 50.
    pub fn frames_per_second(self, frames_per_second: f32) -> Self {
        Self { frames_per_second, ..self }
    }

    /// Moves the camera steadily, by this many cells over the whole film. A loop ignores it.
    pub fn panning(self, dx: i64, dy: i64) -> Self {
        Self { travel: (dx, dy), ..self }
    }

    /// The time between frames, in hundredths of a second.
    pub(super) fn delay(self) -> u16 {
        (100.0 / self.frames_per_second).round().max(MIN_DELAY) as u16
    }

    pub(super) async fn plan(
        self,
        scene: &Scene,
        options: &Options,
        cx: &JobContext,
    ) -> Result<FilmPlan, PictureError> {
        match self.length {
            Some((frames @ 1..=MAX_FRAMES, step)) => {
                Ok(FilmPlan { start: scene.clone(), frames, step, travel: self.travel })
            }
            Some(_) => Err(PictureError::Frames { most: MAX_FRAMES }),
            None => FilmPlan::of_loop(scene, options, cx).await,
        }
    }
}

/// A film with its frame count, step and camera motion worked out.
pub struct FilmPlan {
    pub start: Scene,
    pub frames: u32,
    step: u64,
    /// How far the camera moves over the whole film.
    travel: (i64, i64),
}

impl FilmPlan {
    async fn of_loop(
        scene: &Scene,
        options: &Options,
        cx: &JobContext,
    ) -> Result<Self, PictureError> {
        if scene.script.pastes.iter().any(|paste| paste.next_after(scene.generation).is_some()) {
            return Err(PictureError::NoLoop);
        }
        let (pattern, rule) = (&scene.pattern, scene.rule.at(scene.generation));
        let motion_of = async |pattern: &Pattern, rule: &Rule| {
            let identity = identify_async(pattern, rule, options.clone(), cx).await?;
            identity.motion().ok_or(PictureError::NoLoop)
        };
        let (mut start, mut rule) = rule.for_analysis(&pattern.cropped(rule.grid().area()));
        let mut motion = motion_of(&start, &rule).await?;
        if motion.speed().is_some() && rule.grid().is_torus() {
            // A spaceship would break in two at the seam, so it is run on an endless board.
            if start.population() < 1 << 20 {
                start = StateCell::pattern(unwrapped(StateCell::all(&start), rule.grid()))?;
            }
            rule = rule.with_grid(Grid::ENDLESS);
            motion = motion_of(&start, &rule).await?;
        }
        let Motion { period, dx, dy } = motion;
        match u32::try_from(period) {
            Ok(frames @ ..=MAX_FRAMES) => Ok(Self {
                start: Scene { rule, ..Scene::new(start) },
                frames,
                step: 1,
                travel: (dx, dy),
            }),
            _ => Err(PictureError::LongLoop { period, most: MAX_FRAMES }),
        }
    }

    /// How far the camera has moved, in pixels of which `zoom` make a cell.
    fn camera(&self, frame: u32, zoom: i64) -> (i64, i64) {
        let along = |travel: i64| (travel * zoom * i64::from(frame)).div_euclid(self.frames.into());
        (along(self.travel.0), along(self.travel.1))
    }

    /// What a frame of the film of `scene` shows, at `zoom` pixels a cell.
    pub fn moment(&self, frame: u32, scene: &Scene, zoom: i64) -> Moment {
        let (x, y) = self.camera(frame, zoom);
        Moment {
            generation: scene.generation.saturating_add(u128::from(frame) * u128::from(self.step)),
            camera: self.camera(frame, 1),
            pan: (x.rem_euclid(zoom) as usize, y.rem_euclid(zoom) as usize),
        }
    }

    /// Runs on from the frame before, and gives the board as the camera sees it.
    pub async fn next_board(
        &self,
        frame: u32,
        simulation: &mut Simulation,
        memory: Memory,
        cx: &JobContext,
    ) -> Result<Pattern, Limit> {
        cx.advance(simulation, if frame == 0 { 0 } else { self.step.into() }).await?;
        cx.yield_now().await;
        let board = simulation.pattern_within(memory)?;
        match self.camera(frame, 1) {
            (0, 0) => Ok(board),
            (x, y) => board.translated(-x, -y),
        }
    }

    /// The rectangle around every frame.
    pub async fn bounds(
        &self,
        options: &Options,
        memory: Memory,
        cx: &JobContext,
    ) -> Result<Option<Rect>, Limit> {
        let mut simulation = Simulation::from_scene(&self.start, options.clone())?;
        let mut all = Vec::new();
        for frame in 0..self.frames {
            all.extend(self.next_board(frame, &mut simulation, memory, cx).await?.bounds());
        }
        // The camera is up to a cell ahead of where these bounds have it.
        Ok(all.into_iter().reduce(Rect::union).map(|all| all.grown((self.travel != (0, 0)).into())))
    }
}
