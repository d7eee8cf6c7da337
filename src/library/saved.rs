//! The scenes that the player has saved under a name.
//!
//! A name is any text, and it lives inside the file. The file is called something like
//! `gleiter-9f2c4e0a7b31d658.ron`: a readable ASCII prefix, and a hash of the exact
//! name. That is short, legal everywhere, and distinct even where the file system ignores case.
//! A scene that somebody copies into the folder under another file name is found too.

use super::{Library, LibraryError, decode, encode};
use crate::life::Scene;
use crate::life::job::Pace;

const FOLDER: &str = "scenes";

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

impl Library {
    /// Every saved scene, by name.
    pub async fn list(&self, pace: &Pace) -> Result<Listing, LibraryError> {
        let mut listing = self.read_all(self.scene_files(FOLDER).await?, pace).await;
        listing.scenes.sort_by_cached_key(|scene| scene.name.to_lowercase());
        Ok(listing)
    }

    /// The scene saved under exactly this name.
    pub async fn load(&self, name: &str, pace: &Pace) -> Result<Scene, LibraryError> {
        Ok(self.find(name, pace).await?.1)
    }

    /// Saves a scene under its name.
    pub async fn save(
        &self,
        scene: &Scene,
        existing: Existing,
        pace: &Pace,
    ) -> Result<(), LibraryError> {
        let name = &scene.name;
        if name.trim().is_empty() {
            return Err(LibraryError::Unnamed);
        }
        let bytes = encode(scene, pace).await?;
        let own = file_for(name);
        let taken = match self.read_scene(&own, pace).await {
            Ok(Some(found)) if found.name == *name => Some(own.clone()),
            Ok(Some(_)) => return Err(LibraryError::Occupied { file: own }),
            Ok(None) => {
                let mut files = self.scene_files(FOLDER).await?;
                files.retain(|file| !has_hash(file));
                self.search(files, name, pace).await.map(|(file, _)| file)
            }
            Err(LibraryError::Damaged { .. }) => Some(own.clone()),
            Err(error) => return Err(error),
        };
        match (taken, existing) {
            (None, Existing::Keep) if self.storage.create(&own, &bytes).await? => Ok(()),
            (_, Existing::Keep) => Err(LibraryError::Exists { name: name.clone() }),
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
        pace: &Pace,
    ) -> Result<(), LibraryError> {
        let (file, mut scene) = self.find(name, pace).await?;
        if name == new_name {
            return Ok(());
        }
        scene.name = new_name.into();
        if file == file_for(new_name) {
            // The name in the file was edited, and is being changed back.
            return Ok(self.storage.write(&file, &encode(&scene, pace).await?).await?);
        }
        self.save(&scene, existing, pace).await?;
        Ok(self.storage.remove(&file).await?)
    }

    /// Deletes a saved scene.
    pub async fn delete(&self, name: &str, pace: &Pace) -> Result<(), LibraryError> {
        let (file, _) = self.find(name, pace).await?;
        Ok(self.storage.remove(&file).await?)
    }

    async fn find(&self, name: &str, pace: &Pace) -> Result<(String, Scene), LibraryError> {
        let own = file_for(name);
        let problem = match self.read_scene(&own, pace).await {
            Ok(Some(scene)) if scene.name == name => return Ok((own, scene)),
            Ok(_) => LibraryError::Missing { name: name.into() },
            Err(error) => error,
        };
        self.search(self.scene_files(FOLDER).await?, name, pace).await.ok_or(problem)
    }

    async fn search(&self, files: Vec<String>, name: &str, pace: &Pace) -> Option<(String, Scene)> {
        for file in files {
            if let Ok(Some(scene)) = self.read_scene(&file, pace).await
                && scene.name == name
            {
                return Some((file, scene));
            }
        }
        None
    }

    pub(super) async fn scene_files(&self, folder: &str) -> Result<Vec<String>, LibraryError> {
        let mut files = self.storage.list(folder).await?;
        files.retain(|file| file.ends_with(".ron"));
        Ok(files)
    }

    async fn read_all(&self, files: Vec<String>, pace: &Pace) -> Listing {
        let mut listing = Listing::default();
        for file in files {
            match self.read_scene(&file, pace).await {
                Ok(scene) => listing.scenes.extend(scene),
                Err(problem) => listing.problems.push(problem),
            }
            pace.yield_now().await;
        }
        listing
    }

    async fn read_scene(&self, file: &str, pace: &Pace) -> Result<Option<Scene>, LibraryError> {
        let Some(bytes) = self.storage.read(file).await? else { return Ok(None) };
        let mut scene = decode(file, &bytes, pace).await?;
        if scene.name.is_empty()
            && let Some((_, file_name)) = file.split_once('/')
        {
            scene.name = file_name.trim_end_matches(".ron").into();
        }
        Ok(Some(scene))
    }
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
