//! From a block's text, a link or a file to a board.

use vivarium_engine::timeline::Timeline;
use vivarium_engine::{Memory, Options, Scene};
use vivarium_formats::{Opened, ReadError, Reader};
use vivarium_library::find_built_in;
use vivarium_viewer::{Language, Translations};

/// No built-in scene has a longer name.
const LONGEST_NAME: usize = 100;

/// The board and any warnings, or else why there is no board. A puzzle gives only its cells.
pub fn open(bytes: &[u8], tag: &str, memory_mib: u64) -> Result<(Timeline, Vec<String>), String> {
    let reader = Reader::new().memory(Memory::new(memory_mib));
    let start =
        |scene: &Scene| Timeline::from_scene(scene, Options { memory_mib, ..Options::default() });
    if cfg!(small_player) {
        let is_common = |opened: &Opened| {
            let changes_rule = opened.scene.script.pastes.iter().any(|paste| paste.rule.is_some());
            opened.warnings.is_empty() && !changes_rule && !needs_translation(&opened.scene, tag)
        };
        let timeline =
            reader.read(bytes).ok().filter(is_common).and_then(|it| start(&it.scene).ok());
        return timeline.map(|timeline| (timeline, Vec::new())).ok_or_else(String::new);
    }
    let translations = Translations::new(Language::of_tag(tag));
    let name = str::from_utf8(bytes).ok().filter(|text| text.len() <= LONGEST_NAME);
    let opened = match name.and_then(|name| find_built_in(name.trim())) {
        Some(scene) => reader.open_named(scene.clone()),
        None => reader.named_scenes(find_built_in).read(bytes),
    };
    let started = opened.and_then(|Opened { scene, warnings, .. }| {
        let warnings = warnings.iter().map(|warning| translations.explain(warning)).collect();
        Ok((start(&translations.scene(scene))?, warnings))
    });
    started.map_err(|error: ReadError| translations.explain(&error))
}

/// A link may hold a whole built-in scene, in English. They all have tags.
fn needs_translation(scene: &Scene, tag: &str) -> bool {
    Language::of_tag(tag) != Language::English && !scene.tags.is_empty() && !scene.markup.is_empty()
}
