//! A tour as a film: when it reaches each stop, and where the camera stands there.

use vivarium_engine::annotations::Stop;
use vivarium_engine::{Camera, JobContext, Limit, Rect, Scene};

use super::run::Run;
use super::view::View;

/// The generations up to a stop are played in this many seconds, or at the slowest speed.
const SECONDS_BETWEEN: f64 = 2.0;
const SLOWEST: f64 = 4.0;
const GLIDE_SECONDS: f64 = 1.0;
/// A stop lasts this long, and longer for each letter of its caption.
const LEAST_SECONDS: f64 = 1.5;
const LETTERS_A_SECOND: f64 = 20.0;
/// Generations a second at a stop that plays on, unless the scene has a finite speed.
const USUAL_SPEED: f64 = 10.0;
/// A stop's zoom is meant for at least this many pixels.
const LEAST_ROOM: [f64; 2] = [720.0, 400.0];
/// A stop with no view of its own fills this share of the frame, at no more than this zoom.
const FIT_SHARE: f64 = 0.85;
const CLOSEST_FIT: f64 = 24.0;

pub struct Tour(Vec<Leg>);

/// The way to a stop, and the stay there. Generations count from the scene's.
struct Leg {
    /// In seconds from the start of the tour.
    starts: f64,
    arrives: f64,
    ends: f64,
    /// The generations at those three times.
    generations: [u128; 3],
}

/// A moment of a tour.
#[derive(Clone, Copy, PartialEq)]
pub struct Position {
    pub stop: usize,
    /// How far the camera has come from the stop before, from 0 to 1.
    pub glided: f64,
    /// The generations since the scene's.
    pub elapsed: u128,
}

impl Tour {
    /// It is `None` if the scene has no stops.
    pub fn of(scene: &Scene) -> Option<Self> {
        let stops = &scene.markup.tour;
        let speed = scene.speed.filter(|it| it.is_finite() && *it > 0.0).unwrap_or(USUAL_SPEED);
        let wanted = |stop: &Stop| stop.generation.map(|it| it.saturating_sub(scene.generation));
        let (mut legs, mut starts, mut now) =
            (Vec::new(), 0.0, wanted(stops.first()?).unwrap_or(0));
        for (index, stop) in stops.iter().enumerate() {
            let to = wanted(stop).unwrap_or(now);
            let from = now.min(to);
            let arrives = starts + ((to - from) as f64 / SLOWEST).min(SECONDS_BETWEEN);
            let stay = LEAST_SECONDS + stop.caption.chars().count() as f64 / LETTERS_A_SECOND;
            now = to.saturating_add(if stop.plays { (stay * speed) as u128 } else { 0 });
            // Playing past the next stop would make the film jump back.
            let next = stops.get(index + 1).and_then(wanted).filter(|&next| next >= to);
            now = now.min(next.unwrap_or(now));
            legs.push(Leg { starts, arrives, ends: arrives + stay, generations: [from, to, now] });
            starts = arrives + stay;
        }
        Some(Self(legs))
    }

    /// Its natural length.
    pub fn seconds(&self) -> f64 {
        self.0.last().map_or(0.0, |leg| leg.ends)
    }

    /// Where it is after a `share` of its length, from 0 up to 1.
    pub fn position(&self, share: f64) -> Position {
        let time = share * self.seconds();
        let stop = self.0.partition_point(|leg| leg.starts <= time).saturating_sub(1);
        let Leg { starts, arrives, ends, generations: [from, to, last] } = self.0[stop];
        let between = |first: u128, last: u128, share: f64| {
            first + (((last - first) as f64 * share) as u128).min(last - first)
        };
        let elapsed = match time < arrives {
            true => between(from, to, (time - starts) / (arrives - starts)),
            false => between(to, last, (time - arrives) / (ends - arrives)),
        };
        let gone = if stop == 0 { 1.0 } else { ((time - starts) / GLIDE_SECONDS).min(1.0) };
        Position { stop, glided: gone * gone * (3.0 - 2.0 * gone), elapsed }
    }

    /// The view at each stop, in a frame like that of `view` whose last `covered` rows are taken.
    pub async fn views(
        &self,
        scene: &Scene,
        mut run: Run,
        view: View,
        covered: f64,
        cx: &JobContext,
    ) -> Result<Vec<View>, Limit> {
        let room = [view.size[0] as f64, (view.size[1] as f64 - covered).max(1.0)];
        let magnification = f64::from(view.magnification());
        let factor = (room[0] / LEAST_ROOM[0]).min(room[1] / LEAST_ROOM[1]).min(magnification);
        let mut views = Vec::new();
        for (stop, leg) in scene.markup.tour.iter().zip(&self.0) {
            let seen = match stop.view.filter(Camera::is_usable) {
                Some(camera) => view.looking_at(Camera { zoom: camera.zoom * factor, ..camera }),
                None => {
                    let board = run.go_to(leg.generations[1], cx).await?;
                    let area = subject(scene, board.bounds(), board.generation());
                    view.fitted(area, room.map(|it| it * FIT_SHARE), CLOSEST_FIT * magnification)
                }
            };
            views.push(seen.raised((covered / 2.0).round()));
        }
        Ok(views)
    }
}

/// The live `cells`, and the annotations that show at `generation`.
fn subject(scene: &Scene, cells: Option<Rect>, generation: u128) -> Rect {
    let shown = scene.markup.annotations.iter().filter(|it| it.is_on_at(generation));
    let marked = shown.filter_map(|it| it.bounds_at(generation)).map(|area| area.grown(2));
    marked.chain(cells).reduce(Rect::union).unwrap_or(Rect::new((-18, -18), (18, 18)))
}
