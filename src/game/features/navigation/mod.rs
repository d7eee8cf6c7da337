//! Finding your way: coordinates, bookmarks, a map and a ruler.

mod bookmarks;
mod go_to;
mod minimap;
mod readout;
mod ruler;

use bevy::prelude::*;
use bevy_egui::egui::Key;
pub use minimap::Minimap;

use crate::game::core::{
    Action, AddCommands, Command, Group, InLesson, Interface, InterfaceSystems, Place, Settings,
    Welcoming, board_is_shown, icon,
};
use crate::game::shell::Dialog;

pub(super) fn plugin(app: &mut App) {
    let toggle = Action::change(|settings: &mut Settings| settings.minimap ^= true);
    let is_wanted = |welcoming: Res<Welcoming>, lesson: Res<InLesson>| !welcoming.0 && !lesson.0;
    let commands = vec![
        Command::new("go-to-place", icon::MAP_PIN, Dialog::asking("go-to-place", go_to::ask))
            .shift(Key::J)
            .at(Place::PlacesMenu, 0),
        Command::new(
            "bookmarks",
            icon::BOOKMARKS_SIMPLE,
            Dialog::new("bookmarks", bookmarks::show),
        )
        .shift(Key::K)
        .at(Place::PlacesMenu, 10),
        ruler::RULER.unplaced_command(icon::RULER).key(Key::M).at(Place::PlacesMenu, 20),
        Command::new("minimap", icon::MAP_TRIFOLD, toggle)
            .at(Place::PlacesMenu, 30)
            .on_when(|world| world.resource::<Settings>().minimap),
    ];
    app.add_commands(Group::View, 5, commands)
        .add_plugins((bookmarks::plugin, ruler::plugin, minimap::plugin))
        .add_systems(
            Interface,
            readout::show.in_set(InterfaceSystems::Cards).run_if(is_wanted).run_if(board_is_shown),
        );
}
