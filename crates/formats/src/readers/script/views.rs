//! The camera and the speed: at the start, at each waypoint, and at each point of interest.

use vivarium_engine::annotations::{Point, Stop, Waypoint};
use vivarium_engine::{Camera, Cell, Rect, Scene};

use super::words::{Command, generation, hundredths, is_string, number, text, zoom};

/// A zoom that is not given is the one that fits a viewer of this many pixels, up to 32.
const VIEWER: f64 = 560.0;

/// What the commands apply to: the start, until a `T`, a `PAUSE` or a `POI`.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    Start,
    Waypoint,
    Stop,
}

pub struct Views {
    origin: Cell,
    target: Target,
    /// As the commands so far have left them.
    camera: Camera,
    steps_a_second: f64,
    step: f64,
}

impl Views {
    pub fn new(origin: Cell, scene: &Scene) -> Self {
        let bounds = scene.pattern.bounds().unwrap_or(Rect::new(origin, origin));
        let (centre, side) = (bounds.centre(), bounds.width().max(bounds.height()));
        let camera = Camera::new(centre.x, centre.y, (VIEWER / side as f64).min(32.0));
        Self { origin, target: Target::Start, camera, steps_a_second: 60.0, step: 1.0 }
    }

    /// Follows a command or keeps it, unless its arguments are wrong.
    pub fn follow(&mut self, command: &Command, scene: &mut Scene) -> Option<()> {
        let is_at_stop = self.target == Target::Stop;
        if (command.name != "POI" && command.arguments == ["INITIAL"])
            || (is_at_stop && ["GPS", "STEP", "STOP", "LOOP"].contains(&command.name))
        {
            self.keep(command, scene);
            return Some(());
        }
        let origin = Point::from(self.origin);
        let positive = |word| number(word).filter(|&number| number > 0.0 && number < 1e12);
        match (command.name, &command.arguments[..]) {
            ("X", [x]) => self.camera.x = origin.plus_hundredths((hundredths(x)?, 0)).cell().x,
            ("Y", [y]) => self.camera.y = origin.plus_hundredths((0, hundredths(y)?)).cell().y,
            ("ZOOM" | "Z", [word]) => self.camera.zoom = zoom(word)?,
            ("GPS", [rate]) => self.steps_a_second = positive(rate)?,
            ("STEP", [step]) => self.step = positive(step)?,
            ("STOP", ["OFF"]) => scene.script.stop_at = None,
            ("LOOP", ["OFF"]) => scene.script.loop_at = None,
            ("STOP", [at]) => scene.script.stop_at = Some(generation(at, scene)?),
            ("LOOP", [at]) => scene.script.loop_at = Some(generation(at, scene)?),
            ("AUTOFIT", []) if is_at_stop => scene.markup.tour.last_mut()?.view = None,
            ("AUTOFIT", [] | ["OFF"]) if self.target == Target::Start => {
                scene.script.autofit = command.arguments.is_empty();
            }
            ("T", [at]) => self.add_waypoint(generation(at, scene)?, 0.0, scene)?,
            ("PAUSE", [seconds]) => {
                let last =
                    scene.script.waypoints.last().map_or(scene.generation, |it| it.generation);
                self.add_waypoint(last, number(seconds).filter(|&it| it >= 0.0)?, scene)?;
            }
            ("POI", [] | ["INITIAL"]) => {
                scene.markup.tour.push(Stop::default());
                self.target = Target::Stop;
            }
            ("POIT", [at]) => {
                let at = generation(at, scene)?;
                scene.markup.tour.last_mut()?.generation = Some(at);
            }
            ("POIRESET", []) => scene.markup.tour.last_mut()?.generation = Some(scene.generation),
            ("POIPLAY" | "POISTOP", []) => {
                scene.markup.tour.last_mut()?.plays = command.name == "POIPLAY";
            }
            (string, _) if is_string(string) => self.set_caption(text(string, scene)?, scene)?,
            ("X" | "Y" | "ZOOM" | "Z" | "GPS" | "STEP" | "STOP" | "LOOP" | "T" | "PAUSE", _) => {
                return None;
            }
            _ => self.keep(command, scene),
        }
        match command.name {
            "X" | "Y" | "ZOOM" | "Z" => *self.view(scene)? = Some(self.camera),
            "GPS" | "STEP" => *self.speed(scene)? = Some(self.steps_a_second * self.step),
            _ => {}
        }
        Some(())
    }

    /// Keeps a command that is not followed with what it applies to.
    pub fn keep(&self, command: &Command, scene: &mut Scene) {
        let Scene { markup, script, .. } = scene;
        let ignored = match (self.target, script.waypoints.last_mut(), markup.tour.last_mut()) {
            (Target::Waypoint, Some(waypoint), _) => &mut waypoint.ignored,
            (Target::Stop, _, Some(stop)) => &mut stop.ignored,
            _ => &mut script.ignored,
        };
        ignored.push(command.written());
    }

    fn add_waypoint(&mut self, generation: u128, pause: f64, scene: &mut Scene) -> Option<()> {
        let waypoints = &mut scene.script.waypoints;
        waypoints.last().is_none_or(|last| last.generation <= generation).then(|| {
            waypoints.push(Waypoint { generation, pause, ..Waypoint::default() });
            self.target = Target::Waypoint;
        })
    }

    /// What is said at the start belongs to a waypoint there.
    fn set_caption(&self, caption: String, scene: &mut Scene) -> Option<()> {
        let waypoints = &mut scene.script.waypoints;
        if self.target == Target::Stop {
            scene.markup.tour.last_mut()?.caption = caption;
            return Some(());
        } else if waypoints.is_empty() {
            waypoints.push(Waypoint { generation: scene.generation, ..Waypoint::default() });
        }
        waypoints.last_mut()?.caption = Some(caption);
        Some(())
    }

    fn view<'a>(&self, scene: &'a mut Scene) -> Option<&'a mut Option<Camera>> {
        scene.script.has_view |= self.target == Target::Start;
        Some(match self.target {
            Target::Start => &mut scene.camera,
            Target::Waypoint => &mut scene.script.waypoints.last_mut()?.view,
            Target::Stop => &mut scene.markup.tour.last_mut()?.view,
        })
    }

    fn speed<'a>(&self, scene: &'a mut Scene) -> Option<&'a mut Option<f64>> {
        scene.script.has_view |= self.target == Target::Start;
        Some(match self.target {
            Target::Waypoint => &mut scene.script.waypoints.last_mut()?.speed,
            _ => &mut scene.speed,
        })
    }
}
