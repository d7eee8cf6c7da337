//! All the saved scenes as one zip, which is how they move to another computer or to a browser.
//!
//! The zip holds the files of `scenes/` as they are, in a folder of that name, and the field guide.

use rustc_hash::FxHashMap;
use vivarium_engine::{JobContext, Memory, Scene};
use vivarium_formats::{Archive, ZipWriter};

use super::field_guide::FieldGuide;
use super::saved::FOLDER;
use super::{Document, Existing, Library, LibraryError, document};

/// What came of an import.
#[derive(Debug, Default)]
pub struct Imported {
    /// The scenes that are now saved.
    pub added: usize,
    /// The scenes that were saved already, just as they are.
    pub known: usize,
    /// The species that were added to the field guide.
    pub species: usize,
    /// What is wrong with each other file.
    pub problems: Vec<LibraryError>,
}

/// Whether `archive` is laid out as an export is.
pub fn is_export(archive: &Archive) -> bool {
    let is_saved = |path: &str| path.split_once('/').is_some_and(|(folder, _)| folder == FOLDER);
    archive.files().next().is_some()
        && archive.files().all(|(path, _)| is_saved(path) || path == FieldGuide::FILE)
}

impl Library {
    /// The zip, unless no scene is saved and nothing has been found.
    pub async fn export_scenes(&self, cx: &JobContext) -> Result<Option<Vec<u8>>, LibraryError> {
        let (mut files, mut zip) = (self.saved_files().await?, ZipWriter::default());
        files.extend(self.storage.read(FieldGuide::FILE).await?.map(|_| FieldGuide::FILE.into()));
        let unwritable = |cause| LibraryError::Unwritable { cause };
        for (done, file) in files.iter().enumerate() {
            if let Some(bytes) = self.storage.read(file).await? {
                zip.add(file, &bytes).map_err(unwritable)?;
            }
            cx.report(done as f32 / files.len() as f32);
            cx.yield_now().await;
        }
        (!files.is_empty()).then(|| zip.finish().map_err(unwritable)).transpose()
    }

    /// Saves each scene in `zip`, and replaces none: one whose name is taken gets a number.
    pub async fn import_scenes(
        &self,
        zip: &[u8],
        cx: &JobContext,
    ) -> Result<Imported, LibraryError> {
        let archive =
            Archive::open(zip).map_err(|cause| LibraryError::unreadable("zip", &cause))?;
        let (quiet, count) = (&cx.muted(), archive.files().count());
        let saved = self.list(quiet).await?.scenes.into_iter();
        let mut saved = FxHashMap::from_iter(saved.map(|scene| (scene.name.clone(), scene)));
        let mut imported = Imported::default();
        for (index, (path, _)) in archive.files().enumerate() {
            cx.report(index as f32 / count as f32);
            let scene = match archive.contents(index, Memory::UNLIMITED, quiet).await {
                Ok(bytes) if path == FieldGuide::FILE => {
                    match self.import_field_guide(&bytes).await {
                        Ok(species) => imported.species = species,
                        Err(problem) => imported.problems.push(problem),
                    }
                    continue;
                }
                Ok(bytes) => self.decode_saved(path, &bytes, quiet).await,
                Err(cause) => Err(LibraryError::damaged(path, &cause)),
            };
            let scene = match scene {
                Ok(scene) => free_name(scene, &saved),
                Err(problem) => {
                    imported.problems.push(problem);
                    continue;
                }
            };
            if saved.contains_key(&scene.name) {
                imported.known += 1;
                continue;
            }
            match self.save(&scene, Existing::Keep, quiet).await {
                Ok(()) => imported.added += 1,
                Err(problem) => imported.problems.push(problem),
            }
            saved.insert(scene.name.clone(), scene);
        }
        Ok(imported)
    }

    async fn import_field_guide(&self, bytes: &[u8]) -> Result<usize, LibraryError> {
        let before = self.merge_field_guide(&FieldGuide::default()).await?.count();
        Ok(self.merge_field_guide(&document::decode(bytes)?).await?.count().saturating_sub(before))
    }
}

/// `scene` under the first of "Name", "Name (2)" and so on that is free, or that is this very scene.
fn free_name(mut scene: Scene, saved: &FxHashMap<String, Scene>) -> Scene {
    let (name, mut number) = (scene.name.clone(), 1);
    while saved.get(&scene.name).is_some_and(|other| *other != scene) {
        number += 1;
        scene.name = format!("{name} ({number})");
    }
    scene
}
