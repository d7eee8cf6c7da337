//! A pattern that the player has typed or pasted into a field.

use vivarium_engine::{Pattern, Rule, Scene};
use vivarium_formats::{ReadError, Reader};
use vivarium_library::{built_in, find_built_in};

use crate::game::core::{Translations, folded, shortened};

/// The cells of a built-in scene by its name, or of a pattern in any format, as cells of `rule`.
pub fn typed_cells(
    text: &str,
    rule: &Rule,
    translations: &Translations,
) -> Result<Pattern, ReadError> {
    let name = folded(&shortened(text));
    let is_it = |scene: &&Scene| folded(&translations.scene_name(&scene.name)) == name;
    let cells = |scene: &Scene| scene.rule.convert(&scene.pattern, rule);
    match find_built_in(&name).or_else(|| built_in().iter().map(|it| &it.scene).find(is_it)) {
        Some(scene) => Ok(cells(scene)),
        None => Reader::new().read(text.as_bytes()).map(|opened| cells(&opened.scene)),
    }
}
