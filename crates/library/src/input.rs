//! Opening whatever the user named, for the command line and for Python: a file, a picture, a scene, a
//! link or an apgcode.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use vivarium_engine::{JobContext, Limit, Memory, Rule, RuleError};
use vivarium_formats::{
    Format, MAX_FILE_BYTES, Opened, ReadError, Reader, Warning, is_address, is_apgcode, is_link,
};
use vivarium_picture::tracing::{TraceError, Traced, is_png, trace, tracing_bytes};

use crate::{Folder, Library, LibraryError, find_built_in, rule_file};

/// Where a pattern comes from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// A file, or else a link, a scene's name or an apgcode.
    Name(&'a Path),
    /// A file's contents.
    Bytes(&'a [u8]),
    /// The program's standard input.
    StandardInput,
}

/// How to read a [`Source`].
#[derive(Clone, Default)]
pub struct ReadOptions {
    /// The rule to use in place of the source's own.
    pub rule: Option<String>,
    /// The format, where the contents do not tell.
    pub format: Option<Format>,
    /// Which of several patterns to read, from 0.
    pub index: Option<usize>,
    /// Whether a History or Super pattern opens under its base rule.
    pub drops_marks: bool,
    /// Folders of rule files, beside the pattern's own and the user's.
    pub rule_folders: Vec<PathBuf>,
}

/// Why a [`Source`] could not be opened.
#[derive(Debug)]
pub enum InputError {
    /// The rule in the options is not one.
    Rule(RuleError),
    /// That rule's file takes more than the memory limit.
    RuleMemory(Limit),
    /// No file or scene has the name.
    Missing,
    /// The name is a folder's.
    Folder,
    /// The system would not read the file.
    Io(io::Error),
    /// The saved scene is damaged.
    Saved(LibraryError),
    /// The contents are not a pattern.
    Read(ReadError),
    /// The contents are a PNG that gives no cells.
    Picture(TraceError),
    /// The first of several patterns is not one, and none was chosen.
    FirstOfSeveral(ReadError),
}

impl fmt::Display for InputError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(cause) => cause.fmt(formatter),
            Self::RuleMemory(cause) => cause.fmt(formatter),
            Self::Missing => formatter.write_str("no such file or scene"),
            Self::Folder => formatter.write_str("this is a folder, not a pattern file"),
            Self::Io(cause) => cause.fmt(formatter),
            Self::Saved(cause) => cause.fmt(formatter),
            Self::Read(ReadError::Named { name }) => {
                write!(formatter, "no built-in scene is named \"{name}\"")
            }
            Self::Read(cause) => cause.fmt(formatter),
            Self::Picture(cause) => cause.fmt(formatter),
            Self::FirstOfSeveral(cause) => write!(formatter, "{cause}; it holds other patterns"),
        }
    }
}

impl std::error::Error for InputError {}

impl ReadOptions {
    /// Reads `source`. Its text, its rule and its cells must fit in `memory`.
    pub async fn open(
        &self,
        source: Source<'_>,
        memory: Memory,
        cx: &JobContext,
    ) -> Result<Opened, InputError> {
        let beside = match source {
            Source::Name(path) if path.is_file() => path.parent().map(PathBuf::from),
            _ => None,
        };
        let folders = Vec::from_iter(beside.into_iter().chain(self.rule_folders.clone()));
        let find = |stem: &str| rule_file(stem, &folders, memory);
        let reader = Reader::new().rule_folders(&find).named_scenes(find_built_in).memory(memory);
        let reader = if self.drops_marks { reader.drop_marks() } else { reader };
        let reader = self.index.into_iter().fold(reader, Reader::pattern);
        let reader = self.format.into_iter().fold(reader, Reader::format);
        let rule = self.rule.as_deref().map(|text| reader.parse_rule(text));
        let rule = rule.transpose().map_err(InputError::Rule)?;
        let left = memory.less(rule.as_ref().map_or(0, Rule::memory_bytes));
        let left = left.map_err(InputError::RuleMemory)?;
        let reader = &rule.iter().fold(reader.memory(left), Reader::rule);
        match source {
            Source::Name(path) => self.open_name(path, reader, left, cx).await,
            Source::Bytes(bytes) => self.read(bytes, reader, left, cx).await,
            Source::StandardInput => {
                self.read(&read_limited(io::stdin(), 0, left)?, reader, left, cx).await
            }
        }
    }

    async fn open_name(
        &self,
        path: &Path,
        reader: &Reader<'_>,
        memory: Memory,
        cx: &JobContext,
    ) -> Result<Opened, InputError> {
        let name = path.to_string_lossy();
        if path.exists() && !path.is_dir() {
            let file = File::open(path).map_err(InputError::Io)?;
            let length = file.metadata().map_err(InputError::Io)?.len();
            return self.read(&read_limited(file, length, memory)?, reader, memory, cx).await;
        } else if is_link(&name) {
            return self.read(name.as_bytes(), reader, memory, cx).await;
        }
        let library = Library::new(Arc::new(Folder::home()));
        match library.find_scene(&name, cx).await.map_err(InputError::Saved)? {
            Some(scene) => reader.open_named(scene).map_err(InputError::Read),
            None if is_apgcode(&name) || is_address(&name) => {
                self.read(name.as_bytes(), reader, memory, cx).await
            }
            None => Err(match fs::metadata(path) {
                Ok(_) => InputError::Folder,
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                    InputError::Io(error)
                }
                Err(_) => InputError::Missing,
            }),
        }
    }

    async fn read(
        &self,
        bytes: &[u8],
        reader: &Reader<'_>,
        memory: Memory,
        cx: &JobContext,
    ) -> Result<Opened, InputError> {
        if is_png(bytes) {
            return read_picture(bytes, reader, memory, cx).await;
        }
        let error = match reader.read_async(bytes, cx).await {
            Ok(opened) => return Ok(opened),
            Err(error) => error,
        };
        let has_others = self.index.is_none()
            && !matches!(error, ReadError::Named { .. })
            && reader.pattern_names_async(bytes, cx).await.is_ok_and(|names| names.len() > 1);
        Err(if has_others { InputError::FirstOfSeveral(error) } else { InputError::Read(error) })
    }
}

/// The other readings that the game would offer count as further patterns.
async fn read_picture(
    png: &[u8],
    reader: &Reader<'_>,
    memory: Memory,
    cx: &JobContext,
) -> Result<Opened, InputError> {
    memory.check(png.len() + tracing_bytes(png)).map_err(|limit| InputError::Read(limit.into()))?;
    let Traced { cells, enlarged, inverse } = trace(png, cx).await.map_err(InputError::Picture)?;
    let (mut readings, mut doubts) = (vec![cells], Vec::new());
    if let Some((pitch, pixels)) = enlarged {
        readings.push(pixels);
        doubts.push(Warning::Enlarged { pitch });
    }
    if let Some(inverse) = inverse {
        readings.push(inverse);
        doubts.push(Warning::NoMargin { number: readings.len() });
    }
    reader.open_picture(&readings, doubts).map_err(InputError::Read)
}

/// Reads at most one byte more than a file or the memory may hold, which is enough to have it refused.
fn read_limited(reader: impl Read, expected: u64, memory: Memory) -> Result<Vec<u8>, InputError> {
    let most = MAX_FILE_BYTES as u64;
    if expected > most {
        return Err(InputError::Read(ReadError::FileTooLarge));
    }
    memory.check(expected as usize).map_err(|limit| InputError::Read(limit.into()))?;
    let mut bytes = Vec::with_capacity(expected as usize + 1);
    let mut reader = reader.take(most.min(memory.free() as u64) + 1);
    reader.read_to_end(&mut bytes).map_err(InputError::Io)?;
    Ok(bytes)
}
