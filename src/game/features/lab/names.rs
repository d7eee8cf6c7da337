//! The engines' names.

use vivarium_engine::EngineKind;

use crate::game::core::Translations;

/// In English, an engine has the name that `--engine` takes.
pub(super) fn engine_name(translations: &Translations, engine: EngineKind) -> String {
    let translated = translations.find(&format!("engine-name-{}", engine.name()), &[]);
    translated.unwrap_or_else(|| engine.name().to_owned())
}
