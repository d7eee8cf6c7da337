//! The circuit parts in `assets/parts`, which are part of the program.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use vivarium_analysis::circuit::Medium;
use vivarium_engine::parts::Design;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/parts");

/// The built-in parts of `medium`, in the order of their file names.
pub fn tray(medium: Medium) -> &'static [Arc<Design>] {
    static LIFE: LazyLock<Vec<Arc<Design>>> = LazyLock::new(|| read("life"));
    static WIREWORLD: LazyLock<Vec<Arc<Design>>> = LazyLock::new(|| read("wireworld"));
    match medium {
        Medium::Life => &LIFE,
        Medium::WireWorld => &WIREWORLD,
    }
}

/// The parts that are recognised on a board: the tray's, and other forms of them.
pub fn known_parts(medium: Medium) -> Vec<Arc<Design>> {
    static VARIANTS: LazyLock<Vec<Arc<Design>>> = LazyLock::new(|| read("life-variants"));
    [tray(medium), if medium == Medium::Life { &VARIANTS } else { &[] }].concat()
}

fn read(folder: &str) -> Vec<Arc<Design>> {
    let mut files = Vec::from_iter(FILES.get_dir(folder).into_iter().flat_map(Dir::files));
    files.sort_by_key(|file| file.path());
    let read = |file: &include_dir::File| match ron::de::from_bytes(file.contents()) {
        Ok(design) => Arc::new(design),
        Err(error) => panic!("the built-in part {:?} is damaged: {error}", file.path()),
    };
    files.into_iter().map(read).collect()
}
