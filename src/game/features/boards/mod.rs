//! The board as a whole: undo and redo, clearing it, and a random soup.

use bevy::prelude::*;
use bevy_egui::egui::Key;
use egui_phosphor::regular as icon;

use crate::game::core::{
    AddCommands, ChangeBoard, Command, Edit, Editor, Group, Mode, Place, Replacement, Summary,
    Transport, View,
};
use crate::life::{Limit, Pattern, Rect, Rule, Scene};

pub(super) fn plugin(app: &mut App) {
    let history = vec![
        Command::new("undo", icon::ARROW_U_UP_LEFT, ChangeBoard::Undo)
            .ctrl(Key::Z)
            .at(Place::TopLeft, 0)
            .enabled_when(|world| world.resource::<Summary>().can_undo),
        Command::new("redo", icon::ARROW_U_UP_RIGHT, ChangeBoard::Redo)
            .ctrl_shift(Key::Z)
            .ctrl(Key::Y)
            .at(Place::TopLeft, 10)
            .enabled_when(|world| world.resource::<Summary>().can_redo),
    ];
    let fresh = vec![
        Command::new("soup", icon::DICE_FIVE, Soup).key(Key::D).at(Place::BelowTools, 10),
        Command::new("clear", icon::TRASH, Clear).shift(Key::Delete).at(Place::BelowTools, 20),
    ];
    app.add_commands(Group::Edit, 0, history)
        .add_commands(Group::Tools, 40, fresh)
        .add_observer(clear)
        .add_observer(soup);
}

const SOUP_DENSITY: f64 = 0.35;
const LARGEST_SOUP: u64 = 4096;

#[derive(Event, Clone)]
pub struct Clear;

#[derive(Event, Clone)]
struct Soup;

fn clear(_: On<Clear>, mut editor: Editor, mode: Res<State<Mode>>, mut commands: Commands) {
    commands.trigger(Transport::Pause);
    if *mode == Mode::Challenge {
        editor.reset();
        editor.edit(|board| Ok(Edit::removing(board.clone())));
    } else {
        start_afresh(&mut editor, Ok(Pattern::new()));
    }
}

fn soup(
    _: On<Soup>,
    mut editor: Editor,
    mode: Res<State<Mode>>,
    view: Res<View>,
    time: Res<Time<Real>>,
) {
    if *mode == Mode::Challenge {
        return editor.notices.say("not-while-guarded", &[]);
    }
    let (area, seed) = (soup_area(&view, editor.rule()), time.elapsed().as_nanos() as u64);
    start_afresh(&mut editor, Pattern::random(area, SOUP_DENSITY, seed));
}

fn start_afresh(editor: &mut Editor, cells: Result<Pattern, Limit>) {
    let rule = editor.rule().clone();
    let result = cells.and_then(|pattern| {
        editor.replace(&Scene { rule, pattern, ..default() }, Replacement::Fresh)
    });
    editor.notices.check(result);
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
