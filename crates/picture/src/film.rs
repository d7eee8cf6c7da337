//! Animated GIFs.
//!
//! An oscillator loops after one period. A spaceship does too if the camera keeps pace with it,
//! and the camera moves by fractions of a cell, so the motion is smooth.

use vivarium_analysis::{Motion, StateCell, identify_async, unwrapped};
use vivarium_engine::job::{JobContext, finish};
use vivarium_engine::{Grid, Limit, Memory, Options, Pattern, Rect, Rule, Scene, Simulation};

use super::annotations::{Annotations, Moment};
use super::painting::Painting;
use super::quantise::quantised;
use super::{Picture, PictureError, encoder_error};

const MAX_FRAMES: u32 = 2000;
const MAX_FILE_MIB: u64 = 128;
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
}

/// A film with its frame count, step and camera motion worked out.
struct FilmPlan {
    start: Scene,
    frames: u32,
    step: u64,
    /// How far the camera moves over the whole film.
    travel: (i64, i64),
}

impl Picture {
    /// A GIF file of `pattern` running under `rule`, which repeats for ever.
    pub fn gif(&self, pattern: &Pattern, rule: &Rule, film: Film) -> Result<Vec<u8>, PictureError> {
        let scene = Scene { rule: rule.clone(), ..Scene::new(pattern.clone()) };
        finish(async |cx| self.gif_async(&scene, film, Options::default(), cx).await)
    }

    /// [`Picture::gif`] in slices, with the scene's annotations, colours and pastes.
    #[doc(hidden)]
    pub async fn gif_async(
        &self,
        scene: &Scene,
        film: Film,
        options: Options,
        cx: &JobContext,
    ) -> Result<Vec<u8>, PictureError> {
        let filming = self.film(scene, film, options, cx).await;
        filming.map_err(|error| match error {
            PictureError::Stopped { limit } if self.memory != Memory::UNLIMITED => {
                self.memory.restate(limit).into()
            }
            other => other,
        })
    }

    async fn film(
        &self,
        scene: &Scene,
        film: Film,
        options: Options,
        cx: &JobContext,
    ) -> Result<Vec<u8>, PictureError> {
        // Of what the scene leaves, a half is for the engine and its board, and a half for the GIF.
        let half = self.memory_beside(scene)?.share(2);
        let memory_mib = options.memory_mib.min((half.free() as u64 / 3 * 2) >> 20).max(1);
        let options = if self.memory == Memory::UNLIMITED {
            options
        } else {
            Options { memory_mib, ..options }
        };
        let plan = match film.length {
            Some((frames @ 1..=MAX_FRAMES, step)) => {
                FilmPlan { start: scene.clone(), frames, step, travel: film.travel }
            }
            Some(_) => return Err(PictureError::Frames { most: MAX_FRAMES }),
            None => FilmPlan::of_loop(scene, &options, cx).await?,
        };
        let content =
            if self.area.is_some() { None } else { plan.reach(&options, half, cx).await? };
        let moments = |zoom| (0..plan.frames).map(|at| plan.moment(at, scene, zoom)).collect();
        let coarse: Vec<_> = moments(1);
        let annotations = Annotations::new(&scene.guide.annotations, &coarse, cx).await;
        let mut canvas = self.canvas_with(content, &annotations)?;
        let rule = &plan.start.rule;
        let for_file =
            half.less(canvas.working_bytes(rule.states() > 2, !annotations.is_empty()))?;
        let palette = self.clone().rule(rule).palette(scene, rule.states() - 1);
        let [width, height] = canvas.size().map(|side| side as u16);
        let delay = (100.0 / film.frames_per_second).round().max(MIN_DELAY) as u16;

        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette.colours())
            .map_err(encoder_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(encoder_error)?;
        let mut simulation = Simulation::from_scene(&plan.start, options)?;
        for (frame, moment) in (0..).zip(moments(canvas.zoom() as i64)) {
            let board = plan.shoot(frame, &mut simulation, half, cx).await?;
            // The palette is the first rule's, and a paste may bring another.
            let image = canvas.draw(&rule.with_known_states(&board), moment.pan);
            let mut picture = gif::Frame { width, height, delay, ..gif::Frame::default() };
            if annotations.is_empty() {
                picture.buffer = palette.indices(&image).into();
            } else {
                let mut painting = Painting::new(canvas.size(), palette.pixels(&image));
                annotations.paint(&mut painting, &canvas, moment, self.background, cx).await?;
                let (colours, indices) = quantised(&painting.pixels);
                (picture.palette, picture.buffer) =
                    (Some(colours.into_flattened()), indices.into());
            }
            cx.yield_now().await;
            // The file's buffer may be about to double.
            for_file.check(2 * encoder.get_ref().len() + picture.buffer.len())?;
            encoder.write_frame(&picture).map_err(encoder_error)?;
            if encoder.get_ref().len() as u64 > MAX_FILE_MIB << 20 {
                return Err(PictureError::TooHeavy { mib: MAX_FILE_MIB });
            }
            cx.report((frame + 1) as f32 / plan.frames as f32);
        }
        encoder.into_inner().map_err(encoder_error)
    }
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
    fn moment(&self, frame: u32, scene: &Scene, zoom: i64) -> Moment {
        let (x, y) = self.camera(frame, zoom);
        Moment {
            generation: scene.generation.saturating_add(u128::from(frame) * u128::from(self.step)),
            camera: self.camera(frame, 1),
            pan: (x.rem_euclid(zoom) as usize, y.rem_euclid(zoom) as usize),
        }
    }

    /// Runs on from the frame before, and gives the board as the camera sees it.
    async fn shoot(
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
    async fn reach(
        &self,
        options: &Options,
        memory: Memory,
        cx: &JobContext,
    ) -> Result<Option<Rect>, Limit> {
        let mut simulation = Simulation::from_scene(&self.start, options.clone())?;
        let mut all = Vec::new();
        for frame in 0..self.frames {
            all.extend(self.shoot(frame, &mut simulation, memory, cx).await?.bounds());
        }
        // The camera is up to a cell ahead of where these bounds have it.
        Ok(all.into_iter().reduce(Rect::union).map(|all| all.grown((self.travel != (0, 0)).into())))
    }
}
