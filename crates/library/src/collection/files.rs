//! The files of a collection, whether it is a folder or a zip.

use std::path::PathBuf;

use vivarium_engine::job::{JobContext, finish};
use vivarium_engine::{MAX_RULE_FILE_BYTES, Memory, RuleFileError};
use vivarium_formats::{Archive, nearest_rule_file};

use crate::LibraryError;
use crate::file_names::is_collected;

pub(super) struct Files<'a> {
    /// Patterns and rule files, in the order of their paths.
    pub list: Vec<File>,
    /// The subfolders that could not be listed.
    pub problems: Vec<LibraryError>,
    archive: Option<Archive<'a>>,
}

pub(super) struct File {
    /// From the top of the collection, with `/` between folders.
    pub path: String,
    pub size: u64,
    place: Place,
}

enum Place {
    InZip(usize),
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "a browser has no folders"))]
    OnDisk(PathBuf),
}

impl<'a> Files<'a> {
    pub fn of_zip(name: &str, bytes: &'a [u8]) -> Result<Self, LibraryError> {
        let archive = Archive::open(bytes).map_err(|it| LibraryError::unreadable(name, &it))?;
        let file = |(index, (path, size)): (usize, (&str, u64))| {
            is_collected(path).then(|| File { path: path.into(), size, place: Place::InZip(index) })
        };
        let mut list = Vec::from_iter(archive.files().enumerate().filter_map(file));
        list.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Self { list, problems: Vec::new(), archive: Some(archive) })
    }

    /// Follows links, and leaves out what is hidden.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn of_folder(root: &str) -> Result<Self, LibraryError> {
        const MOST_FILES: usize = 50_000;
        if !std::path::Path::new(root).is_dir() {
            return Err(LibraryError::Gone { file: root.into() });
        }
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let walk = walkdir::WalkDir::new(root).follow_links(true).sort_by_file_name();
        let mut files = Self { list: Vec::new(), problems: Vec::new(), archive: None };
        for (count, entry) in walk.into_iter().filter_entry(is_shown).enumerate() {
            if count > MOST_FILES {
                return Err(LibraryError::TooManyFiles { file: root.into(), most: MOST_FILES });
            }
            match entry {
                Err(error) => {
                    files.problems.push(LibraryError::unreadable(root, &error.to_string()))
                }
                Ok(entry) if entry.file_type().is_file() => {
                    let path = entry.path().strip_prefix(root).unwrap_or(entry.path());
                    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
                    if is_collected(&path) {
                        let size = entry.metadata().map_or(0, |it| it.len());
                        let place = Place::OnDisk(entry.into_path());
                        files.list.push(File { path, size, place });
                    }
                }
                Ok(_) => {}
            }
        }
        Ok(files)
    }

    #[cfg(target_arch = "wasm32")]
    pub fn of_folder(root: &str) -> Result<Self, LibraryError> {
        Err(LibraryError::Gone { file: root.into() })
    }

    pub async fn read(&self, file: &File, cx: &JobContext) -> Result<Vec<u8>, LibraryError> {
        match (&file.place, &self.archive) {
            (&Place::InZip(index), Some(archive)) => {
                let bytes = archive.contents(index, Memory::UNLIMITED, cx).await;
                bytes.map_err(|it| LibraryError::unreadable(&file.path, &it))
            }
            #[cfg(not(target_arch = "wasm32"))]
            (Place::OnDisk(path), _) => Ok(crate::read_file(path)?),
            _ => Err(LibraryError::Gone { file: file.path.clone() }),
        }
    }

    /// The contents of the rule file of this stem, from as near to the file `beside` as there is one.
    pub fn rule_file(&self, stem: &str, beside: &File) -> Result<Option<Vec<u8>>, RuleFileError> {
        let paths = self.list.iter().map(|file| file.path.as_str());
        let Some(index) = nearest_rule_file(paths, stem, &beside.path) else { return Ok(None) };
        let file = &self.list[index];
        if file.size > MAX_RULE_FILE_BYTES as u64 {
            return Err(RuleFileError::TooLarge);
        }
        let bytes = finish(async |cx| self.read(file, cx).await);
        bytes.map(Some).map_err(|error| RuleFileError::Unreadable { reason: error.to_string() })
    }
}
