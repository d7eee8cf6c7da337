//! The board as a post for the forum, whose pages show RLE in code tags with LifeViewer.

use vivarium_engine::annotations::{Markup, Script};
use vivarium_engine::{Camera, Scene};

use super::super::built_in::built_in_source;
use crate::game::core::Translations;

/// The board seen from `camera`, without its tour, its script's directions, or the words that a
/// built-in scene came with. Pastes stay, as they decide what happens, and so do colours.
pub fn for_forum(mut scene: Scene, camera: Camera, translations: &Translations) -> Scene {
    if let Some((_, own)) = built_in_source(&scene, translations) {
        scene.markup.annotations.retain(|it| !own.markup.annotations.contains(it));
        scene.description.clear();
    }
    let Script { pastes, colours, .. } = scene.script;
    Scene {
        camera: Some(camera),
        markup: Markup { annotations: scene.markup.annotations, ..Markup::default() },
        script: Script { has_view: true, pastes, colours, ..Script::default() },
        ..scene
    }
}

/// No name or comment can close the tags early.
pub fn in_code_tags(rle: &[u8]) -> String {
    format!("[code]\n{}[/code]", String::from_utf8_lossy(rle).replace("[/", "[ /"))
}
