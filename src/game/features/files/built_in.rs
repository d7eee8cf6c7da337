//! The built-in scene that a board came from.

use vivarium_engine::Scene;
use vivarium_library::{BuiltIn, built_in};

use crate::game::core::Translations;

/// The stem of the built-in scene whose name and description `scene` has, and that scene in the
/// same language.
pub fn built_in_source(
    scene: &Scene,
    translations: &Translations,
) -> Option<(&'static str, Scene)> {
    let is_named = |it: &&BuiltIn| {
        it.scene.name == scene.name || translations.scene_name(&it.scene.name) == scene.name
    };
    let BuiltIn { stem, scene: english, .. } = built_in().iter().find(is_named)?;
    let is_it = |own: &Scene| own.name == scene.name && own.description == scene.description;
    let own = [translations.scene(english.clone()), english.clone()].into_iter().find(is_it)?;
    Some((stem, own))
}
