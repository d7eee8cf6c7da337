//! A film with its frames, their generations and the camera's motion worked out.
//!
//! An oscillator loops after one period. A spaceship does too if the camera keeps pace with it,
//! and the camera moves by fractions of a cell, so the motion is smooth.

use vivarium_analysis::{Motion, StateCell, identify_async, unwrapped};
use vivarium_engine::{Cell, Grid, JobContext, Limit, Options, Pattern, Rect, Rule, Scene};

use super::annotations::Moment;
use super::error::PictureError;
use super::film::{CameraWork, Film, Kind, check_frames};
use super::look::REMEMBERED_GENERATIONS;
use super::medium::Medium;
use super::run::Run;
use super::tour::{Position, Tour};

pub struct Plan {
    /// The board in the first frame. A loop's counts its generations from 0.
    pub start: Scene,
    /// The generation in the first frame.
    generation: u128,
    pub frames: u32,
    pace: Pace,
    /// How far the camera moves over the whole film.
    travel: (i64, i64),
    /// What the first frame must show, so that what is followed still fits in the last.
    pub followed: Option<Rect>,
    /// A board that becomes `start`, and in how many generations.
    pub past: Option<(Scene, u128)>,
}

enum Pace {
    Still,
    Steps { step: u64, steps_per_frame: f64 },
    Tour(Tour),
}

impl Plan {
    /// The scene as it is.
    pub fn still(scene: &Scene) -> Self {
        Self::new(scene, 1, Pace::Still)
    }

    fn new(scene: &Scene, frames: u32, pace: Pace) -> Self {
        let (start, generation) = (scene.clone(), scene.generation);
        Self { start, generation, frames, pace, travel: (0, 0), followed: None, past: None }
    }

    /// `film` has been checked.
    pub async fn of_film(
        film: Film,
        medium: Medium,
        scene: &Scene,
        options: &Options,
        cx: &JobContext,
    ) -> Result<Self, PictureError> {
        let rate = f64::from(film.frames_per_second);
        match film.kind {
            Kind::Loop => Self::of_loop(scene, medium.most_frames(), options, cx).await,
            Kind::Tour { frames } => {
                let tour = Tour::of(scene).ok_or(PictureError::NoTour)?;
                let frames = frames.unwrap_or((tour.seconds() * rate).ceil() as u32);
                check_frames(frames, medium)?;
                Ok(Self::new(scene, frames, Pace::Tour(tour)))
            }
            Kind::Steps { frames, step, steps_per_second } => {
                let steps_per_frame = steps_per_second.map_or(1.0, |speed| speed / rate);
                let mut plan = Self::new(scene, frames, Pace::Steps { step, steps_per_frame });
                match film.camera {
                    CameraWork::Pan(dx, dy) => plan.travel = (dx, dy),
                    // The seam of a grid that wraps cannot be followed.
                    CameraWork::Follow(_) if scene.rule.grid().wraps() => {}
                    CameraWork::Follow(area) => plan.follow(area, options, cx).await?,
                }
                Ok(plan)
            }
        }
    }

    /// Pans from where the cells in `area` start to where they end, unless they die.
    async fn follow(
        &mut self,
        area: Option<Rect>,
        options: &Options,
        cx: &JobContext,
    ) -> Result<(), Limit> {
        let mut followed = self.start.clone();
        if let Some(area) = area {
            followed.pattern = followed.pattern.cropped(area);
            followed.script.pastes.clear();
        }
        let mut run = Run::new(&followed, options);
        let end = run.go_to(self.elapsed(self.frames), cx).await?.bounds();
        if let Some((start, end)) = followed.pattern.bounds().zip(end) {
            let (from, to) = (start.centre(), end.centre());
            let side = |rect: Rect| rect.width().max(rect.height());
            self.travel = (to.x.saturating_sub(from.x), to.y.saturating_sub(from.y));
            self.followed = Some(start.grown(side(end).saturating_sub(side(start)) / 2));
        }
        Ok(())
    }

    async fn of_loop(
        scene: &Scene,
        most: u32,
        options: &Options,
        cx: &JobContext,
    ) -> Result<Self, PictureError> {
        if scene.rule.fills_space()
            || scene.script.pastes.iter().any(|paste| paste.next_after(scene.generation).is_some())
        {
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
        let frames = u32::try_from(period).ok().filter(|&frames| frames <= most);
        let frames = frames.ok_or(PictureError::LongLoop { period, most })?;
        // With some laps behind them, the first frame's ages and trails follow from the last's.
        let laps = REMEMBERED_GENERATIONS.div_ceil(frames);
        let earlier = start.translated(-dx * i64::from(laps), -dy * i64::from(laps)).ok();
        let board = |cells| Scene { rule: rule.clone(), ..Scene::new(cells) };
        Ok(Self {
            generation: scene.generation,
            travel: (dx, dy),
            past: earlier.map(|cells| (board(cells), (laps * frames).into())),
            ..Self::new(&board(start), frames, Pace::Steps { step: 1, steps_per_frame: 1.0 })
        })
    }

    pub fn is_still(&self) -> bool {
        matches!(self.pace, Pace::Still)
    }

    pub fn tour(&self) -> Option<&Tour> {
        if let Pace::Tour(tour) = &self.pace { Some(tour) } else { None }
    }

    /// Where a frame is in the tour, if the film is one.
    pub fn position(&self, frame: u32) -> Option<Position> {
        Some(self.tour()?.position(f64::from(frame) / f64::from(self.frames)))
    }

    /// The generations from the start to a frame.
    pub fn elapsed(&self, frame: u32) -> u128 {
        match self.pace {
            Pace::Steps { step, steps_per_frame } => {
                // A rounding error must not hold a step back for a frame.
                let steps = f64::from(frame) * steps_per_frame * (1.0 + 4.0 * f64::EPSILON);
                (steps as u128).saturating_mul(step.into())
            }
            Pace::Still | Pace::Tour(_) => self.position(frame).map_or(0, |it| it.elapsed),
        }
    }

    /// A frame's generation, and the whole cells by which the camera has moved.
    pub fn moment(&self, frame: u32) -> Moment {
        let [x, y] = self.travelled(frame).map(|it| it.div_euclid(self.frames.into()) as i64);
        Moment { generation: self.generation.saturating_add(self.elapsed(frame)), camera: (x, y) }
    }

    /// How far beyond those the camera is, in whole parts of which `parts` make a cell.
    pub fn pan(&self, frame: u32, parts: usize) -> [usize; 2] {
        let frames = i128::from(self.frames);
        self.travelled(frame).map(|it| (it.rem_euclid(frames) * parts as i128 / frames) as usize)
    }

    /// The cells by which the camera has moved, times the film's frames.
    fn travelled(&self, frame: u32) -> [i128; 2] {
        [self.travel.0, self.travel.1].map(|cells| i128::from(cells) * i128::from(frame))
    }

    /// The rectangle around the cells of every frame, as the camera sees them.
    pub async fn bounds(&self, options: &Options, cx: &JobContext) -> Result<Option<Rect>, Limit> {
        if self.is_still() {
            return Ok(self.start.pattern.bounds());
        }
        let (mut run, mut all) = (Run::new(&self.start, options), None);
        for frame in 0..self.frames {
            let (dx, dy) = self.moment(frame).camera;
            let seen = |cell: Cell| {
                Cell::checked(cell.wide().0 - i128::from(dx), cell.wide().1 - i128::from(dy))
            };
            if let Some(cells) = run.go_to(self.elapsed(frame), cx).await?.bounds() {
                let cells = Rect::new(seen(cells.top_left())?, seen(cells.bottom_right())?);
                all = Some(cells.union(all.unwrap_or(cells)));
            }
        }
        // The camera is up to a cell ahead of where these bounds have it.
        Ok(all.map(|all| all.grown((self.travel != (0, 0)).into())))
    }
}
