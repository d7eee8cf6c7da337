//! The features. Each is a folder, and a line in the list below.

use bevy::prelude::*;

use crate::game::core::AddStrings;

/// For each name: declares the module, and adds its strings and its `plugin`.
macro_rules! features {
    ($($name:ident,)*) => {
        $(pub mod $name;)*

        pub fn plugin(app: &mut App) {
            $(
                app.add_strings(
                    include_str!(concat!(stringify!($name), "/en.ftl")),
                    include_str!(concat!(stringify!($name), "/es.ftl")),
                )
                .add_plugins($name::plugin);
            )*
        }
    };
}

features! {
    annotations,
    boards,
    camera,
    cells,
    challenges,
    collisions,
    daily,
    drawing,
    field_guide,
    files,
    finder,
    graphs,
    handover,
    lab,
    lanes,
    learn,
    library,
    navigation,
    objects,
    parts,
    playback,
    preferences,
    puzzle_editor,
    python,
    recipes,
    rules,
    scene,
    scripts,
    selection,
    sound,
    stack,
    stamps,
    tabs,
    tours,
    welcome,
}
