//! The lane of a floating or selected spaceship, and moving it back and forth in time along that.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Shape};
use vivarium_analysis::Cycle;
use vivarium_analysis::collision::plain;
use vivarium_engine::job::finish;
use vivarium_engine::{Cell, Pattern, Rule};

use crate::game::core::{
    AddCommands, Command, GameSystems, Group, Gui, Interface, InterfaceSystems, Notices, Playback,
    Theme, View, Workspace, icon,
};
use crate::game::features::selection::{Become, SHIFTS, Selection};
use crate::game::features::stamps::Stamp;

pub(super) fn plugin(app: &mut App) {
    let shift = |id, icon, key, by| {
        Command::new(id, icon, ShiftInTime(by))
            .shift(key)
            .repeating()
            .enabled_when(|world| world.resource::<Lane>().ship().is_some())
    };
    let commands = vec![
        shift(SHIFTS[0], icon::REWIND, Key::B, -1),
        shift(SHIFTS[1], icon::FAST_FORWARD, Key::N, 1),
    ];
    app.init_resource::<Lane>()
        .add_commands(Group::Edit, 35, commands)
        .add_observer(shift_in_time)
        .add_systems(Update, watch.in_set(GameSystems::Overlay))
        .add_systems(Interface, draw.in_set(InterfaceSystems::Marks));
}

/// By so many generations.
#[derive(Event, Clone)]
struct ShiftInTime(i64);

#[derive(Resource, Default)]
pub struct Lane {
    /// The cells that were last looked at, with their rule, and their cycle if they are a spaceship.
    known: Option<(Pattern, Rule, Option<Cycle>)>,
    /// Where on the board the origin of those cells is.
    origin: Cell,
}

impl Lane {
    pub fn ship(&self) -> Option<&Cycle> {
        self.known.as_ref()?.2.as_ref()
    }

    fn update(&mut self, stamp: &Stamp, selection: &Selection, workspace: &Workspace) {
        let subject = match stamp.floating() {
            Some((cells, at)) => Some((cells.clone(), at)),
            None => selection.cells(workspace).map(|cells| (cells, Cell::default())),
        };
        let Some((cells, origin)) = subject else { return self.known = None };
        let (rule, known) = (workspace.rule_now(), self.known.as_ref());
        if known.is_none_or(|(old, old_rule, _)| *old != cells || *old_rule != rule) {
            let (live, plain) = plain(&cells, &rule);
            let cycle = finish(async |cx| Cycle::find(&live, &plain, cx).await);
            self.known = Some((cells, rule, cycle.filter(Cycle::moves)));
        }
        self.origin = origin;
    }
}

fn watch(
    mut lane: ResMut<Lane>,
    workspace: Res<Workspace>,
    (stamp, selection, playback): (Res<Stamp>, Res<Selection>, Res<Playback>),
) {
    // What is in a selection then changes in every frame.
    if stamp.floating().is_none() && (playback.is_moving() || selection.is_being_dragged()) {
        lane.known = None;
    } else {
        lane.update(&stamp, &selection, &workspace);
    }
}

fn shift_in_time(
    shift: On<ShiftInTime>,
    mut lane: ResMut<Lane>,
    workspace: Res<Workspace>,
    (stamp, selection): (Res<Stamp>, Res<Selection>),
    mut notices: Notices,
    mut commands: Commands,
) {
    lane.update(&stamp, &selection, &workspace);
    let Some(ship) = lane.ship() else { return notices.say("no-ship", &[]) };
    // Under a rule that alternates, only every other phase is in step with the board.
    let by = shift.0 * if workspace.rule().alternates() { 2 } else { 1 };
    if let Some(cells) = notices.check(ship.at(by)) {
        commands.trigger(Become(cells));
    }
}

/// A band as wide as all of the ship's phases, which is fainter behind it.
fn draw(lane: Res<Lane>, view: Res<View>, gui: Res<Gui>, theme: Res<Theme>) {
    let Some(ship) = lane.ship() else { return };
    let Some(middle) = ship.phases()[0].bounds().map(|bounds| bounds.centre()) else { return };
    let from_middle = |cell: Cell| view.screen_from_way((cell.x - middle.x, cell.y - middle.y));
    let ((x, y), (dx, dy)) = (middle.wide(), lane.origin.wide());
    let start = view.screen_from_point(Cell::clamped(x + dx, y + dy).into());
    let ahead = view.screen_from_way((ship.motion.dx, ship.motion.dy)).normalized();
    let aside = ahead.rot90();
    let margin = (aside.x.abs() + aside.y.abs()) * view.zoom() as f32 / 2.0;
    let cells = ship.phases().iter().flat_map(Pattern::cells);
    let (least, most) = cells
        .map(|cell| from_middle(cell).dot(aside))
        .fold((0f32, 0f32), |(least, most), it| (least.min(it), most.max(it)));
    let sides = [least - margin, most + margin].map(|it| start + aside * it);
    let length = view.window.size().length() + start.distance(view.window.center());
    for (way, strength) in [(ahead * length, 1.0), (-ahead * length, 0.4)] {
        let colour = |share: f32| theme.born.gamma_multiply(share * strength);
        let corners = vec![sides[0], sides[1], sides[1] + way, sides[0] + way];
        let band = Shape::convex_polygon(
            corners,
            colour(if theme.dark { 0.025 } else { 0.1 }),
            egui::Stroke::NONE,
        );
        let edges = sides.map(|side| Shape::line_segment([side, side + way], (1.0, colour(0.45))));
        gui.board_painter().extend([band].into_iter().chain(edges));
    }
}
