//! The cell cursor: the arrow keys move it, and Enter is its button.

use bevy::prelude::*;
use bevy_egui::egui::{self, Event, Key, Pos2};
use vivarium_engine::{Cell, Rect};

use super::presses::Situation;
use crate::game::core::{
    Action, AddCommands, AddEscape, ChallengeLeft, Command, Group, Gui, Interface,
    InterfaceSystems, Look, Notices, Place, Replaced, Stroke, Theme, TooSmallToDraw, View, icon,
};

pub(super) fn plugin(app: &mut App) {
    let is_on = |world: &World| world.resource::<CellCursor>().is_on;
    let toggle = Command::new("cell-cursor", icon::CURSOR, ToggleCursor).key(Key::U);
    app.init_resource::<CellCursor>()
        .add_commands(Group::Tools, 40, vec![toggle.at(Place::EditMenu, 25).on_when(is_on)])
        .add_observer(toggle_cursor)
        .add_observer(|_: On<Replaced>, mut cursor: ResMut<CellCursor>| cursor.cell = None)
        .add_observer(|_: On<Stroke>, mut notices: Notices| notices.withdraw("cell-cursor-help"))
        .add_observer(|_: On<ChallengeLeft>, mut cursor: ResMut<CellCursor>| *cursor = default())
        .on_escape(is_on, ToggleCursor)
        .add_systems(Interface, draw.in_set(InterfaceSystems::Cards));
}

/// Where cells are smaller than this many points, a key moves it by several.
const SHORTEST_MOVE: f64 = 2.0;

#[derive(Resource, Default)]
pub struct CellCursor {
    is_on: bool,
    /// Until it has been used on this board, it stays in the middle of the view.
    cell: Option<Cell>,
    is_pressed: bool,
    is_enter_down: bool,
    /// With Shift the button stays down, for those who cannot hold one key and press another.
    stays_pressed: bool,
}

#[derive(Event, Clone)]
struct ToggleCursor;

fn toggle_cursor(
    _: On<ToggleCursor>,
    mut cursor: ResMut<CellCursor>,
    mut notices: Notices,
    mut commands: Commands,
    gui: Res<Gui>,
) {
    if cursor.is_pressed {
        commands.trigger(Stroke::Release);
    }
    *cursor = CellCursor { is_on: !cursor.is_on, ..default() };
    if cursor.is_on {
        gui.drop_focus();
        notices.say("cell-cursor-help", &[]);
    } else {
        notices.withdraw("cell-cursor-help");
    }
}

impl CellCursor {
    /// The middle of its cell on the screen, if it is on.
    pub fn point(&self, view: &View) -> Option<Pos2> {
        self.is_on.then(|| self.square(view).center())
    }

    fn cell(&self, view: &View) -> Cell {
        self.cell.unwrap_or_else(|| view.cell_from_screen(view.free.center()))
    }

    fn square(&self, view: &View) -> egui::Rect {
        view.screen_from_rect(Rect::new(self.cell(view), self.cell(view)))
    }

    /// Says whether `event` was its own. A puzzle is framed already, so there an arrow turns it on.
    pub(super) fn read(
        &mut self,
        event: &Event,
        (situation, in_challenge): (&Situation, bool),
        sent: &mut Vec<Action>,
    ) -> bool {
        let Situation { gui, view, tools } = *situation;
        let &Event::Key { key, pressed, modifiers, .. } = event else {
            if self.is_on
                && matches!(*event, Event::PointerButton { pos, pressed: true, .. } if gui.is_board(pos))
            {
                sent.push(ToggleCursor.into());
            }
            return false;
        };
        if key == Key::Enter && !pressed && std::mem::take(&mut self.is_enter_down) {
            if !self.stays_pressed && std::mem::take(&mut self.is_pressed) {
                sent.push(Stroke::Release.into());
            }
            return false;
        }
        if !pressed || gui.wants_keys() || gui.has_focus() {
            return false;
        }
        let (dx, dy) = match key {
            Key::Enter if self.is_on && tools.temporary.is_none() => {
                if !std::mem::replace(&mut self.is_enter_down, true) {
                    self.stays_pressed = modifiers.shift;
                    if !self.is_pressed {
                        self.press(situation, sent);
                    }
                }
                return true;
            }
            _ if !modifiers.is_none() && !self.is_pressed => return false,
            Key::ArrowLeft => (-1, 0),
            Key::ArrowRight => (1, 0),
            Key::ArrowUp => (0, -1),
            Key::ArrowDown => (0, 1),
            _ => return false,
        };
        if !self.is_on {
            sent.extend(in_challenge.then(|| ToggleCursor.into()));
            return in_challenge;
        }
        let ((x, y), length) =
            (self.cell(view).wide(), (SHORTEST_MOVE / view.zoom()).ceil() as i128);
        let cell = *self.cell.insert(Cell::clamped(x + dx * length, y + dy * length));
        if !view.free.contains(self.square(view).center()) {
            sent.push(Look::CentreOn(cell).into());
        }
        sent.extend(self.is_pressed.then(|| Stroke::Drag(cell).into()));
        true
    }

    fn press(&mut self, &Situation { view, tools, .. }: &Situation, sent: &mut Vec<Action>) {
        let cell = *self.cell.insert(self.cell(view));
        self.is_pressed = !tools.pans(view);
        if self.is_pressed {
            sent.push(Stroke::Press(cell).into());
        } else if tools.active().draws() {
            sent.push(TooSmallToDraw.into());
        }
    }
}

fn draw(cursor: Res<CellCursor>, gui: Res<Gui>, view: Res<View>, theme: Res<Theme>) {
    if cursor.is_on {
        let square = cursor.square(&view);
        let square = square.expand((5.0 - square.width() / 2.0).max(0.0));
        let ink = if cursor.is_pressed { theme.born } else { theme.text };
        for pen in [(4.0, theme.board), (2.0, ink)] {
            gui.caption_painter().rect_stroke(square, 3, pen, egui::StrokeKind::Middle);
        }
    }
}
