//! Zip archives, in which a pattern comes with its rule file. Nothing is unpacked to a disk: a name
//! in an archive is only ever compared and quoted.

use std::io::Read;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

use super::gzip::CHUNK;
use super::opened::Opened;
use crate::life::format::shared::error::{ReadError, Warning};
use crate::life::format::shared::limits::{MAX_FILE_BYTES, MAX_ZIP_ENTRIES};
use crate::life::job::{Pace, finish};
use crate::life::message::excerpt;
use crate::life::{MAX_RULE_FILE_BYTES, Memory, RuleFileError};

/// The endings of pattern files. Files with no ending, and then texts, are tried if there is none.
const ENDINGS: [&str; 9] = ["rle", "mc", "mcl", "lif", "life", "l", "cells", "ron", "gz"];
/// How many of those others are tried.
const MAX_GUESSES: usize = 8;

/// Whether a file of this name is meant to hold a pattern.
pub fn has_pattern_ending(name: &str) -> bool {
    name.to_lowercase().rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.contains(&ending))
}

/// Whether a file starts as a zip does.
pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// The list of a zip's files.
pub struct Archive<'a> {
    zip: ZipSliceArchive<&'a [u8]>,
    entries: Vec<Entry>,
}

struct Entry {
    /// Its name, without its folders.
    name: String,
    path: String,
    depth: usize,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
}

impl Entry {
    fn rule_stem(&self) -> Option<&str> {
        let (stem, ending) = self.name.rsplit_once('.')?;
        ending.eq_ignore_ascii_case("rule").then_some(stem)
    }

    /// 0 for a pattern, and more for what may be one.
    fn rank(&self) -> Option<u8> {
        match self.name.to_lowercase().rsplit_once('.') {
            _ if has_pattern_ending(&self.name) => Some(0),
            None => Some(1),
            Some((_, "txt")) => Some(2),
            Some(_) => None,
        }
    }
}

impl<'a> Archive<'a> {
    /// Reads the list, and no file.
    pub fn open(bytes: &'a [u8]) -> Result<Self, ReadError> {
        let zip = ZipArchive::from_slice(bytes).map_err(|_| ReadError::Zip)?;
        let mut entries = Vec::new();
        for (header, count) in zip.entries().zip(1..) {
            let header = header.map_err(|_| ReadError::Zip)?;
            let path = String::from_utf8_lossy(header.file_path().as_bytes()).replace('\\', "/");
            let name = path.rsplit('/').next().unwrap_or_default().to_owned();
            if count > MAX_ZIP_ENTRIES {
                return Err(ReadError::ZipEntries);
            } else if name == "[Content_Types].xml" || name == "mimetype" {
                return Err(ReadError::Foreign { kind: "zip (.xlsx, .docx or .ods)" });
            } else if !name.is_empty() && !name.starts_with('.') {
                let (place, method) = (header.wayfinder(), header.compression_method());
                entries.push(Entry { name, depth: path.matches('/').count(), path, place, method });
            }
        }
        Ok(Self { zip, entries })
    }

    /// The path and the stated size of each file that is not hidden.
    pub fn files(&self) -> impl Iterator<Item = (&str, u64)> {
        self.entries.iter().map(|it| (it.path.as_str(), it.place.uncompressed_size_hint()))
    }

    /// The contents of the file at this place in [`Archive::files`].
    pub async fn file(&self, index: usize, pace: &Pace) -> Result<Vec<u8>, ReadError> {
        self.contents(&self.entries[index], Memory::UNLIMITED, pace).await
    }

    /// Reads the pattern that is nearest the top, and of those the first.
    pub(super) async fn first_pattern(
        &self,
        memory: Memory,
        pace: &Pace,
        read: impl AsyncFn(&[u8]) -> Result<Opened, ReadError>,
    ) -> Result<Opened, ReadError> {
        let mut candidates = Vec::from_iter(self.entries.iter().filter(|it| it.rank().is_some()));
        candidates.sort_by_key(|entry| (entry.rank(), entry.depth));
        let count = candidates.iter().filter(|entry| entry.rank() == Some(0)).count();
        for entry in candidates.into_iter().take(MAX_GUESSES) {
            let name = excerpt(&entry.name);
            let opened = async { read(&self.contents(entry, memory, pace).await?).await }.await;
            match opened {
                Ok(mut opened) => {
                    opened
                        .warnings
                        .extend((count > 1).then_some(Warning::OneOfSeveral { name, count }));
                    return Ok(opened);
                }
                Err(ReadError::Unrecognised | ReadError::Empty | ReadError::Binary)
                    if count == 0 => {}
                Err(cause) => return Err(ReadError::InZip { name, cause: Box::new(cause) }),
            }
        }
        let rule = self.entries.iter().find_map(|entry| entry.rule_stem());
        Err(rule
            .map_or(ReadError::ZipWithoutPattern, |it| ReadError::RuleAlone { name: excerpt(it) }))
    }

    pub(super) fn rule_file(&self, stem: &str) -> Result<Option<Vec<u8>>, RuleFileError> {
        let found = self.entries.iter().find(|entry| entry.rule_stem() == Some(stem));
        let Some(entry) = found else { return Ok(None) };
        if entry.place.uncompressed_size_hint() > MAX_RULE_FILE_BYTES as u64 {
            return Err(RuleFileError::TooLarge);
        }
        let bytes = finish(async |pace| self.contents(entry, Memory::UNLIMITED, pace).await);
        bytes.map(Some).map_err(|error| RuleFileError::Unreadable { reason: error.to_string() })
    }

    /// A file is refused by the size that it states, and is never read beyond that.
    async fn contents(
        &self,
        entry: &Entry,
        memory: Memory,
        pace: &Pace,
    ) -> Result<Vec<u8>, ReadError> {
        let size = entry.place.uncompressed_size_hint();
        if size > MAX_FILE_BYTES as u64 {
            return Err(ReadError::FileTooLarge);
        }
        memory.check(size as usize)?;
        let stored = self.zip.get_entry(entry.place).map_err(|_| ReadError::Zip)?;
        let unpacking: Box<dyn Read> = match entry.method {
            CompressionMethod::STORE => Box::new(stored.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(stored.data())),
            _ => return Err(ReadError::Zip),
        };
        let (mut reader, mut bytes) =
            (stored.verifying_reader(unpacking.take(size + 1)), Vec::new());
        while (&mut reader)
            .take(CHUNK as u64)
            .read_to_end(&mut bytes)
            .map_err(|_| ReadError::Zip)?
            > 0
        {
            pace.report(bytes.len() as f32 / size as f32);
            pace.yield_now().await;
        }
        Ok(bytes)
    }
}
