//! The scenes in `assets/patterns`, which are part of the program.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use vivarium_engine::Scene;
use vivarium_formats::{Format, Reader};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/patterns");

/// What else scenes are called, by their stems.
const NICKNAMES: [(&str, &str); 5] = [
    ("lightweight-spaceship", "LWSS"),
    ("middleweight-spaceship", "MWSS"),
    ("heavyweight-spaceship", "HWSS"),
    ("eater-1", "fishhook"),
    ("r-pentomino", "F-pentomino"),
];

/// What else the built-in scene with this stem is called.
pub fn nickname(stem: &str) -> Option<&'static str> {
    NICKNAMES.iter().find(|(own, _)| *own == stem).map(|found| found.1)
}

/// A scene that comes with Vivarium.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuiltIn {
    /// A short name without spaces, such as `gosper-glider-gun`: the stem of its file.
    pub stem: &'static str,
    /// The scene.
    pub scene: Scene,
}

/// Every built-in scene, in order of [`BuiltIn::stem`].
pub fn built_in() -> &'static [BuiltIn] {
    static SCENES: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
        let read = |file: &include_dir::File<'static>| {
            let stem = file.path().to_str()?.strip_suffix(".ron")?;
            match Reader::new().format(Format::Ron).read(file.contents()) {
                Ok(opened) => Some(BuiltIn { stem, scene: opened.scene }),
                Err(error) => panic!("the built-in scene {stem} is damaged: {error}"),
            }
        };
        let mut scenes: Vec<_> = FILES.files().filter_map(read).collect();
        scenes.sort_by_key(|built_in| built_in.stem);
        scenes
    });
    &SCENES
}

/// The built-in scene with this name, stem or nickname, such as `lwss`. Case, spaces, hyphens and
/// underscores do not matter.
pub fn find_built_in(name: &str) -> Option<&'static Scene> {
    let plain = |text: &str| text.to_lowercase().replace([' ', '-', '_'], "");
    let wanted = plain(name);
    let found = built_in().iter().find(|found| plain(&found.scene.name) == wanted);
    let is_called =
        |stem| plain(stem) == wanted || nickname(stem).is_some_and(|it| plain(it) == wanted);
    let found = found.or_else(|| built_in().iter().find(|found| is_called(found.stem)));
    found.map(|found| &found.scene)
}
