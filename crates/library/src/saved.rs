//! The scenes that the player has saved under a name.
//!
//! A name is any text, and it lives inside the file. The file is called something like
//! `gleiter-9f2c4e0a7b31d658.ron`: a readable ASCII prefix, and a hash of the exact
//! name. That is short, legal everywhere, and distinct even where the file system ignores case.
//! A file that somebody copies into the folder is found too, under any name and in any format.

use rustc_hash::FxHashSet;
use vivarium_engine::{JobContext, Scene};
use vivarium_formats::{ReadError, Reader};

use super::file_names::{file_stem, may_be_pattern};
use super::names::Names;
use super::scene_file::{decode, encode};
use super::{Library, LibraryError};

pub(super) const FOLDER: &str = "scenes";

/// What to do when a saved scene already has the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Fail with [`LibraryError::Exists`].
    Keep,
    /// Replace it.
    Overwrite,
}

/// The contents of a folder of scenes.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// The scenes that could be read.
    pub scenes: Vec<Scene>,
    /// What is wrong with each other file.
    pub problems: Vec<LibraryError>,
}

impl Listing {
    /// The names of objects, with those that these scenes give.
    pub async fn names(&self, cx: &JobContext) -> Names {
        let mut names = Names::default();
        for scene in &self.scenes {
            names.add(scene);
            cx.yield_now().await;
        }
        names
    }
}

impl Library {
    /// Every saved scene, by name.
    pub async fn list(&self, cx: &JobContext) -> Result<Listing, LibraryError> {
        let (mut listing, mut names) = (Listing::default(), FxHashSet::default());
        for file in self.saved_files().await? {
            match self.read_scene(&file, cx).await {
                Ok(None) => {}
                // A copied file goes by its file's name where another has its scene's.
                Ok(Some(scene)) if !names.insert(scene.name.clone()) => {
                    listing.scenes.push(Scene { name: file_name(&file).into(), ..scene })
                }
                Ok(Some(scene)) => listing.scenes.push(scene),
                Err(problem) => listing.problems.push(problem),
            }
            cx.yield_now().await;
        }
        listing.scenes.sort_by_cached_key(|scene| scene.name.to_lowercase());
        Ok(listing)
    }

    /// The scene saved under exactly this name.
    pub async fn load(&self, name: &str, cx: &JobContext) -> Result<Scene, LibraryError> {
        Ok(self.find(name, cx).await?.1)
    }

    /// Saves a scene under its name.
    pub async fn save(
        &self,
        scene: &Scene,
        existing: Existing,
        cx: &JobContext,
    ) -> Result<(), LibraryError> {
        let name = &scene.name;
        if name.trim().is_empty() {
            return Err(LibraryError::Unnamed);
        }
        let bytes = encode(scene, cx).await?;
        let own = file_for(name);
        let taken = match self.read_scene(&own, cx).await {
            Ok(Some(found)) if found.name == *name => Some(own.clone()),
            Ok(Some(_)) => return Err(LibraryError::Occupied { file: own }),
            Ok(None) => {
                let mut files = self.saved_files().await?;
                files.retain(|file| !has_hash(file));
                self.search(files, name, cx).await.map(|(file, _)| file)
            }
            Err(LibraryError::Damaged { .. }) => Some(own.clone()),
            Err(error) => return Err(error),
        };
        match (taken, existing) {
            (None, Existing::Keep) if self.storage.create(&own, &bytes).await? => Ok(()),
            (_, Existing::Keep) => Err(LibraryError::Exists { name: name.clone() }),
            (Some(foreign), Existing::Overwrite) if !is_scene_file(&foreign) => {
                self.storage.write(&own, &bytes).await?;
                Ok(self.storage.remove(&foreign).await?)
            }
            (taken, Existing::Overwrite) => {
                Ok(self.storage.write(&taken.unwrap_or(own), &bytes).await?)
            }
        }
    }

    /// Gives a saved scene another name. The old file is removed only once the new one is written.
    pub async fn rename(
        &self,
        name: &str,
        new_name: &str,
        existing: Existing,
        cx: &JobContext,
    ) -> Result<(), LibraryError> {
        let (file, mut scene) = self.find(name, cx).await?;
        if name == new_name {
            return Ok(());
        }
        scene.name = new_name.into();
        if file == file_for(new_name) {
            // The name in the file was edited, and is being changed back.
            return Ok(self.storage.write(&file, &encode(&scene, cx).await?).await?);
        }
        self.save(&scene, existing, cx).await?;
        Ok(self.storage.remove(&file).await?)
    }

    /// Deletes a saved scene.
    pub async fn delete(&self, name: &str, cx: &JobContext) -> Result<(), LibraryError> {
        let (file, _) = self.find(name, cx).await?;
        Ok(self.storage.remove(&file).await?)
    }

    async fn find(&self, name: &str, cx: &JobContext) -> Result<(String, Scene), LibraryError> {
        let own = file_for(name);
        let problem = match self.read_scene(&own, cx).await {
            Ok(Some(scene)) if scene.name == name => return Ok((own, scene)),
            Ok(_) => LibraryError::Missing { name: name.into() },
            Err(error) => error,
        };
        self.search(self.saved_files().await?, name, cx).await.ok_or(problem)
    }

    async fn search(
        &self,
        files: Vec<String>,
        name: &str,
        cx: &JobContext,
    ) -> Option<(String, Scene)> {
        for file in files {
            if let Ok(Some(scene)) = self.read_scene(&file, cx).await
                && (scene.name == name || file_name(&file) == name)
            {
                return Some((file, Scene { name: name.into(), ..scene }));
            }
        }
        None
    }

    pub(super) async fn scene_files(&self, folder: &str) -> Result<Vec<String>, LibraryError> {
        let mut files = self.storage.list(folder).await?;
        files.retain(|file| is_scene_file(file));
        Ok(files)
    }

    /// The files that may hold a saved scene. Vivarium's own come first, and so keep their names.
    pub(super) async fn saved_files(&self) -> Result<Vec<String>, LibraryError> {
        let mut files = self.storage.list(FOLDER).await?;
        files.retain(|file| may_be_pattern(file));
        files.sort_by_key(|file| !has_hash(file));
        Ok(files)
    }

    async fn read_scene(&self, file: &str, cx: &JobContext) -> Result<Option<Scene>, LibraryError> {
        let Some(bytes) = self.storage.read(file).await? else { return Ok(None) };
        self.decode_saved(file, &bytes, cx).await.map(Some)
    }

    pub(super) async fn decode_saved(
        &self,
        file: &str,
        bytes: &[u8],
        cx: &JobContext,
    ) -> Result<Scene, LibraryError> {
        let damaged = |cause| LibraryError::damaged(file, &cause);
        let mut scene = match is_scene_file(file) {
            true => decode(file, bytes, cx).await?,
            false => self.decode_foreign(bytes, cx).await.map_err(damaged)?,
        };
        if scene.name.trim().is_empty() {
            scene.name = file_stem(file).into();
        }
        Ok(scene)
    }

    /// Reading the player's rule files is slow, so it waits for a pattern that needs one.
    async fn decode_foreign(&self, bytes: &[u8], cx: &JobContext) -> Result<Scene, ReadError> {
        let reader = Reader::new();
        let opened = match reader.read_async(bytes, cx).await {
            Err(error) if matches!(error.cause(), ReadError::Rule { .. }) => {
                let (files, _) = self.rule_files(cx).await.unwrap_or_default();
                reader.rule_files(&files).read_async(bytes, cx).await
            }
            read => read,
        };
        Ok(opened?.scene)
    }
}

fn is_scene_file(file: &str) -> bool {
    file.ends_with(".ron")
}

fn file_name(file: &str) -> &str {
    file.split_once('/').map_or(file, |(_, name)| name)
}

fn file_for(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut letters: String = words.map(|word| word.to_ascii_lowercase() + "-").collect();
    letters.truncate(40);
    // FNV-1a, which unlike the standard library's hash will never change.
    let hash = name.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{FOLDER}/{letters}{hash:016x}.ron")
}

/// Whether [`file_for`] chose this file's name.
fn has_hash(file: &str) -> bool {
    file.trim_end_matches(".ron").bytes().rev().take_while(u8::is_ascii_hexdigit).count() >= 16
}
