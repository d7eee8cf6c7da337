//! Reading a collection: all of it for the gallery, or one file to open it.

use vivarium_engine::raster::Raster;
use vivarium_engine::{JobContext, Memory, Pattern, RuleFile, Scene};
use vivarium_formats::{Opened, ReadError, Reader, has_pattern_ending};

use super::files::{File, Files};
use super::sources::{Source, zip_key};
use crate::file_names::{file_stem, may_be_pattern};
use crate::{Library, LibraryError};

/// Larger files are read last, so that they hold up no thumbnails.
const QUICK_BYTES: u64 = 64 << 10;
/// What a scan may take for one file.
const MEMORY_MIB: u64 = 512;
/// A pattern that takes more memory is kept as a small picture of itself.
const LARGEST_KEPT_BYTES: usize = 16 << 10;
const PICTURE_SIDE: u64 = 160;
const LONGEST_TEXT_BYTES: usize = 2400;

/// What the gallery keeps of a file.
#[derive(Clone, Debug)]
pub struct Found {
    /// From the top of the collection.
    pub path: String,
    /// Its details, and its cells or a thumbnail of them.
    pub scene: Scene,
    /// Of the file's own cells.
    pub population: u128,
}

impl Library {
    /// Reports each pattern in a collection as it is read, or what is wrong with its file.
    pub async fn scan(
        &self,
        source: &Source,
        rules: &[RuleFile],
        report: &dyn Fn(Result<Found, LibraryError>),
        cx: &JobContext,
    ) -> Result<(), LibraryError> {
        let zip = self.zip_of(source).await?;
        let mut files = files_of(source, &zip)?;
        files.problems.drain(..).for_each(|problem| report(Err(problem)));
        let mut patterns = Vec::from_iter(files.list.iter().filter(|it| may_be_pattern(&it.path)));
        patterns.sort_by_key(|file| file.size.max(QUICK_BYTES));
        for (done, file) in patterns.iter().enumerate() {
            match read(&files, file, rules, Memory::new(MEMORY_MIB), &cx.muted()).await {
                Ok(Some(opened)) => report(Ok(Found::of(&file.path, opened.scene))),
                Ok(None) => {}
                Err(problem) => report(Err(problem)),
            }
            cx.report(done as f32 / patterns.len() as f32);
            cx.yield_now().await;
        }
        Ok(())
    }

    /// Reads one file of a collection as it is now.
    pub async fn open_collected(
        &self,
        source: &Source,
        path: &str,
        rules: &[RuleFile],
        cx: &JobContext,
    ) -> Result<Opened, LibraryError> {
        let gone = || LibraryError::Gone { file: path.into() };
        let zip = self.zip_of(source).await?;
        let files = files_of(source, &zip)?;
        let file = files.list.iter().find(|file| file.path == path).ok_or_else(gone)?;
        read(&files, file, rules, Memory::UNLIMITED, cx).await?.ok_or_else(gone)
    }

    async fn zip_of(&self, source: &Source) -> Result<Vec<u8>, LibraryError> {
        let Source::Zip { name, fingerprint } = source else { return Ok(Vec::new()) };
        let bytes = self.storage.read(&zip_key(fingerprint)).await?;
        bytes.ok_or_else(|| LibraryError::Gone { file: name.clone() })
    }
}

fn files_of<'a>(source: &Source, zip: &'a [u8]) -> Result<Files<'a>, LibraryError> {
    match source {
        Source::Folder(root) => Files::of_folder(root),
        Source::Zip { name, .. } => Files::of_zip(name, zip),
    }
}

/// Gives `None` for a file, such as a README, that neither is a pattern nor claims to be one.
async fn read(
    files: &Files<'_>,
    file: &File,
    rules: &[RuleFile],
    memory: Memory,
    cx: &JobContext,
) -> Result<Option<Opened>, LibraryError> {
    let find = |stem: &str| files.rule_file(stem, file);
    let reader = Reader::new().rule_files(rules).rule_folders(&find).memory(memory);
    let mut opened = match reader.read_async(&files.read(file, cx).await?, cx).await {
        Ok(opened) => opened,
        Err(
            ReadError::Unrecognised
            | ReadError::ZipWithoutPattern
            | ReadError::Empty
            | ReadError::Address,
        ) if !has_pattern_ending(&file.path) => {
            return Ok(None);
        }
        Err(cause) => return Err(LibraryError::unreadable(&file.path, &cause)),
    };
    let name = opened.scene.name.trim();
    // Many files give their own file's name.
    if name.is_empty() || file.path.ends_with(name) {
        opened.scene.name = file_stem(&file.path).into();
    }
    Ok(Some(opened))
}

impl Found {
    fn of(path: &str, mut scene: Scene) -> Self {
        for text in [&mut scene.name, &mut scene.author, &mut scene.description] {
            *text = text[..text.floor_char_boundary(LONGEST_TEXT_BYTES)].into();
        }
        (scene.markup, scene.script) = Default::default();
        let population = scene.pattern.population();
        if scene.pattern.memory_bytes() > LARGEST_KEPT_BYTES {
            scene.pattern = thumbnail(&scene.pattern).unwrap_or_default();
        }
        Self { path: path.into(), scene, population }
    }
}

/// A cell for each square of `pattern` that has one.
fn thumbnail(pattern: &Pattern) -> Option<Pattern> {
    let (bounds, mut raster) = (pattern.bounds()?, Raster::default());
    let side = bounds.width().max(bounds.height());
    raster.reset(bounds, side.div_ceil(PICTURE_SIDE).next_power_of_two().ilog2());
    raster.add_pattern(pattern);
    let columns = raster.size().0;
    let live = raster.texels().iter().enumerate().filter(|(_, texel)| **texel != 0);
    let cell = |at: usize| ((at % columns) as i64, (at / columns) as i64);
    let state = |at: usize| raster.states().get(at).copied().unwrap_or(1);
    Pattern::from_states(live.map(|(at, _)| (cell(at), state(at)))).ok()
}
