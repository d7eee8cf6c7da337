//! The board being played, and the actions that change it as a whole.

use std::ops::{Deref, DerefMut};

use bevy::prelude::*;

use super::GameSystems;
use super::actions::Action;
use super::camera::View;
use super::settings::Settings;
use super::toasts::Notices;
use crate::life::raster::Raster;
use crate::life::timeline::Timeline;
use crate::life::{Limit, Options, Pattern, Rect, Rule, Scene, Simulation};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Life>().add_observer(change_board).add_systems(
        Update,
        apply_memory_limit.run_if(resource_changed::<Settings>).in_set(GameSystems::Work),
    );
}

const SOUP_DENSITY: f64 = 0.35;
const LARGEST_SOUP: u64 = 4096;

/// Vets an edit. Given the generation and the board before and after, it returns the board to
/// use, or the Fluent id of the reason for refusing.
pub type Guard =
    Box<dyn Fn(u128, &Pattern, &Pattern) -> Result<Pattern, &'static str> + Send + Sync>;

/// The timeline on show: the player's sandbox, or a guarded board that stands in for it.
#[derive(Resource)]
pub struct Life {
    sandbox: Timeline,
    guarded: Option<(Timeline, Guard)>,
    swaps: u64,
}

impl Default for Life {
    fn default() -> Self {
        let simulation = Simulation::new(&Pattern::new(), &Rule::life())
            .expect("an empty board is within every limit");
        Self { sandbox: Timeline::new(simulation), guarded: None, swaps: 0 }
    }
}

impl Life {
    pub fn rule(&self) -> &Rule {
        self.simulation().rule()
    }

    /// A value that changes whenever the cells on show may have.
    pub fn revision(&self) -> (u64, u64) {
        (self.swaps, Timeline::revision(self))
    }

    /// A value that changes whenever the board leaves the course that the rule alone gave it.
    pub fn course(&self) -> (u64, u64) {
        (self.swaps, self.interventions())
    }

    /// The live cells of a small `area`, and perhaps others. It spares a large, running board the
    /// cost of a snapshot.
    pub fn cells_around(&mut self, area: Rect) -> Pattern {
        let grid = self.rule().grid();
        if grid.wraps() && area.intersection(grid.area()) != Some(area) {
            return self.pattern();
        }
        let mut raster = Raster::default();
        self.simulation_mut().paint(&mut raster, area, 0);
        let (corner, columns) = (raster.corner(), raster.size().0);
        let live = raster.texels().iter().enumerate().filter(|(_, texel)| **texel != 0);
        let cells = live
            .map(|(at, _)| (corner.x + (at % columns) as i64, corner.y + (at / columns) as i64));
        Pattern::from_cells(cells).unwrap_or_default()
    }

    /// The options for a simulation beside this one, such as a census's.
    pub fn side_options(&self) -> Options {
        Options { engine: default(), ..self.sandbox.simulation().options().clone() }
    }

    /// Replaces the cells with what `change` makes of them, and says why if that is refused.
    /// With `amend`, the change joins the last undo step.
    pub fn change(
        &mut self,
        amend: bool,
        notices: &mut Notices,
        change: impl FnOnce(&Pattern) -> Result<Pattern, Limit>,
    ) -> bool {
        let before = self.pattern();
        let Some(mut after) = notices.check(change(&before)) else { return false };
        if let Some((timeline, guard)) = &self.guarded {
            match guard(timeline.generation(), &before, &after) {
                Ok(allowed) => after = allowed,
                Err(reason) => {
                    notices.say(reason, &[]);
                    return false;
                }
            }
        }
        notices.check(if amend { self.amend(&after) } else { self.edit(&after) }).is_some()
    }

    /// The player's own board, even while a guarded one is on show.
    pub fn sandbox(&mut self) -> &mut Timeline {
        &mut self.sandbox
    }

    /// Starts the sandbox afresh from `scene`, with nothing to undo.
    pub fn start(&mut self, scene: &Scene) -> Result<(), Limit> {
        self.sandbox = self.timeline_of(scene)?;
        self.swaps += 1;
        Ok(())
    }

    /// Sets the sandbox aside for `scene`, whose every edit `guard` vets.
    pub fn enter(&mut self, scene: &Scene, guard: Guard) -> Result<(), Limit> {
        self.guarded = Some((self.timeline_of(scene)?, guard));
        self.swaps += 1;
        Ok(())
    }

    /// Brings the sandbox back.
    pub fn leave(&mut self) {
        self.guarded = None;
        self.swaps += 1;
    }

    pub fn is_guarded(&self) -> bool {
        self.guarded.is_some()
    }

    fn timeline_of(&self, scene: &Scene) -> Result<Timeline, Limit> {
        let mut timeline = Timeline::new(Simulation::from_scene(scene, self.side_options())?);
        *timeline.details_mut() = Scene { pattern: Pattern::new(), ..scene.clone() };
        Ok(timeline)
    }

    /// Opens `scene` as an undoable change. An engine picked by hand gives way if it cannot cope.
    fn open(&mut self, scene: &Scene, notices: &mut Notices) -> Result<(), Limit> {
        if let Err(limit) = self.sandbox.load(scene) {
            if self.sandbox.simulation().options().engine == default() {
                return Err(limit);
            }
            self.sandbox.set_options(self.side_options())?;
            notices.warn("engine-gave-way", &limit);
            self.sandbox.load(scene)?;
        }
        self.leave();
        Ok(())
    }
}

impl Deref for Life {
    type Target = Timeline;

    fn deref(&self) -> &Timeline {
        self.guarded.as_ref().map_or(&self.sandbox, |(timeline, _)| timeline)
    }
}

impl DerefMut for Life {
    fn deref_mut(&mut self) -> &mut Timeline {
        self.guarded.as_mut().map_or(&mut self.sandbox, |(timeline, _)| timeline)
    }
}

fn change_board(
    action: On<Action>,
    mut life: ResMut<Life>,
    mut notices: Notices,
    mut commands: Commands,
    view: Res<View>,
    time: Res<Time<Real>>,
) {
    let fresh = |rule: &Rule, pattern| Scene { rule: rule.clone(), pattern, ..default() };
    let result = match &*action {
        Action::Soup | Action::SetRule(_) if life.is_guarded() => {
            return notices.say("not-while-guarded", &[]);
        }
        Action::Clear if life.is_guarded() => {
            let rewound = life.reset();
            life.change(false, &mut notices, |_| Ok(Pattern::new()));
            rewound
        }
        Action::Undo => life.undo(),
        Action::Redo => life.redo(),
        Action::Reset => life.reset(),
        Action::Clear => {
            let scene = fresh(life.rule(), Pattern::new());
            life.load(&scene)
        }
        Action::Soup => {
            let (rule, seed) = (life.rule().clone(), time.elapsed().as_nanos() as u64);
            Pattern::random(soup_area(&view, &rule), SOUP_DENSITY, seed)
                .and_then(|soup| life.load(&fresh(&rule, soup)))
        }
        Action::Open(scene) => life.open(scene, &mut notices).map(|()| {
            commands.trigger(Action::Pause);
            commands.trigger(Action::LookAt(scene.camera));
            if let Some(speed) = scene.speed {
                commands.trigger(Action::SetSpeed(speed));
            }
        }),
        Action::SetRule(rule) => life.set_rule(rule),
        Action::SetEngine(engine) => {
            let options = Options { engine: *engine, ..life.simulation().options().clone() };
            life.set_options(options)
        }
        Action::Describe(fields) => {
            let details = life.details_mut();
            return [details.name, details.author, details.description] = fields.clone();
        }
        _ => return,
    };
    notices.check(result);
}

/// The middle of the view, within the grid.
fn soup_area(view: &View, rule: &Rule) -> Rect {
    let inner = view.free.scale_from_center(0.75);
    let area = Rect::new(view.cell_from_screen(inner.min), view.cell_from_screen(inner.max));
    let grid = rule.grid().area();
    let area = area.intersection(grid).unwrap_or(grid);
    let largest = Rect::new(area.centre(), area.centre()).grown(LARGEST_SOUP / 2);
    area.intersection(largest).unwrap_or(largest)
}

fn apply_memory_limit(settings: Res<Settings>, mut life: ResMut<Life>, mut notices: Notices) {
    let mut options = life.sandbox().simulation().options().clone();
    if std::mem::replace(&mut options.memory_mib, settings.memory_mib) != settings.memory_mib {
        notices.check(life.sandbox().set_options(options));
    }
}
