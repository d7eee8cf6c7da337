//! Zip archives, in which a pattern comes with its rule file. Nothing is unpacked to a disk: a name
//! in an archive is only ever compared and quoted.

use std::io::Read;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};
use vivarium_engine::job::{JobContext, finish};
use vivarium_engine::message::excerpt;
use vivarium_engine::{MAX_RULE_FILE_BYTES, Memory, RuleFileError};

use super::gzip::CHUNK;
use super::rule_paths::rule_stem;
use super::{encoding, split};
use crate::shared::{MAX_FILE_BYTES, MAX_ZIP_ENTRIES, ReadError};

/// The endings of pattern files. Files with no ending, and then texts, are tried if there is none.
const ENDINGS: [&str; 9] = ["rle", "mc", "mcl", "lif", "life", "l", "cells", "ron", "gz"];
/// How many of those others are tried.
const MAX_GUESSES: usize = 8;
/// The largest file that is searched for further patterns, and how much is searched in all.
const MAX_SEARCHED_FILE_BYTES: u64 = 1 << 20;
const MAX_SEARCHED_BYTES: u64 = 64 << 20;

/// Whether a file of this name is meant to hold a pattern.
pub fn has_pattern_ending(name: &str) -> bool {
    name.to_lowercase().rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.contains(&ending))
}

/// Whether a file starts as a zip does.
pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// The place among `paths` of the rule file of this stem that is nearest to the file `beside`.
pub fn nearest_rule_file<'a>(
    paths: impl Iterator<Item = &'a str>,
    stem: &str,
    beside: &str,
) -> Option<usize> {
    let ranked = paths.enumerate().filter_map(|(index, path)| {
        let (_, ending) = rule_stem(path).filter(|(found, _)| *found == stem)?;
        Some((distance(beside, path), ending, index))
    });
    ranked.min().map(|(.., index)| index)
}

/// How many folders up, and then how many down, it is from the file `from` to the file `to`.
fn distance(from: &str, to: &str) -> (usize, usize) {
    let [up, down] = [from, to].map(|path| path.matches('/').count());
    let folders = from.split('/').zip(to.split('/')).take(up.min(down));
    let shared = folders.take_while(|(first, second)| first == second).count();
    (up - shared, down - shared)
}

/// The list of a zip's files.
pub struct Archive<'a> {
    zip: ZipSliceArchive<&'a [u8]>,
    entries: Vec<Entry>,
}

/// A pattern in a zip.
pub(super) struct Listed {
    /// The path of its file, and its own name if that holds others.
    pub name: String,
    /// The place of its file in [`Archive::files`].
    pub file: usize,
    /// Its place in a file that holds others.
    pub index: Option<usize>,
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
            let path = encoding::name_in_zip(header.file_path().as_bytes()).replace('\\', "/");
            let name = path.rsplit('/').next().unwrap_or_default().to_owned();
            if count > MAX_ZIP_ENTRIES {
                return Err(ReadError::ZipEntries);
            } else if !name.is_empty() && !name.starts_with('.') {
                let (place, method) = (header.wayfinder(), header.compression_method());
                entries.push(Entry { name, depth: path.matches('/').count(), path, place, method });
            }
        }
        let marks_document = |it: &Entry| it.path == "[Content_Types].xml" || it.path == "mimetype";
        if entries.iter().any(marks_document) && entries.iter().all(|it| it.rank() != Some(0)) {
            return Err(ReadError::Foreign { kind: "zip (.xlsx, .docx or .ods)" });
        }
        Ok(Self { zip, entries })
    }

    /// The stem of its first rule file that is more than the colours that others share.
    pub(super) fn first_rule(&self) -> Option<&str> {
        let stems = self.entries.iter().filter_map(|entry| Some(rule_stem(&entry.name)?.0));
        stems.min_by_key(|stem| stem.ends_with("-shared"))
    }

    /// The path and the stated size of each file that is not hidden.
    pub fn files(&self) -> impl Iterator<Item = (&str, u64)> {
        self.entries.iter().map(|it| (it.path.as_str(), it.place.uncompressed_size_hint()))
    }

    pub(super) fn file_name(&self, index: usize) -> String {
        excerpt(&self.entries[index].name)
    }

    /// Its patterns, of which there is at least one. Those nearest the top come first.
    pub(super) async fn patterns(
        &self,
        memory: Memory,
        cx: &JobContext,
    ) -> Result<Vec<Listed>, ReadError> {
        let mut files = Vec::from_iter(self.entries.iter().zip(0..));
        files.retain(|(entry, _)| entry.rank().is_some());
        files.sort_by_key(|(entry, _)| (entry.rank(), entry.depth));
        let named = files.partition_point(|(entry, _)| entry.rank() == Some(0));
        files.truncate(if named > 0 { named } else { MAX_GUESSES });
        let (mut listed, mut searched, quiet) = (Vec::new(), 0, cx.muted());
        for (entry, file) in files {
            let (path, size) = (excerpt(&entry.path), entry.place.uncompressed_size_hint());
            let is_small = size <= MAX_SEARCHED_FILE_BYTES && !path.to_lowercase().ends_with(".gz");
            searched += if is_small { size } else { 0 };
            let names = async {
                split::names(&self.contents(file, memory, &quiet).await?, memory, &quiet).await
            };
            let is_searched = named <= 1 || is_small && searched <= MAX_SEARCHED_BYTES;
            match if is_searched { names.await } else { Ok(Vec::new()) } {
                Ok(names) if names.len() > 1 => {
                    listed.extend(names.iter().enumerate().map(|(index, name)| {
                        let name = format!("{path} ({}) {name}", index + 1).trim_end().to_owned();
                        Listed { name, file, index: Some(index) }
                    }));
                }
                Err(
                    ReadError::Unrecognised
                    | ReadError::Empty
                    | ReadError::Binary
                    | ReadError::Address,
                ) if named == 0 => {}
                // What is wrong with a file is said when it is read.
                _ => listed.push(Listed { name: path, file, index: None }),
            }
            memory.check(listed.len() * (size_of::<Listed>() + 128))?;
        }
        match self.first_rule() {
            _ if !listed.is_empty() => Ok(listed),
            Some(rule) => Err(ReadError::RuleAlone { name: excerpt(rule) }),
            None => Err(ReadError::ZipWithoutPattern),
        }
    }

    /// The rule file of this stem that is nearest to the file at the place `beside`.
    pub(super) fn rule_file(
        &self,
        stem: &str,
        beside: usize,
        memory: Memory,
    ) -> Result<Option<Vec<u8>>, RuleFileError> {
        let paths = self.entries.iter().map(|entry| entry.path.as_str());
        let Some(index) = nearest_rule_file(paths, stem, &self.entries[beside].path) else {
            return Ok(None);
        };
        if self.entries[index].place.uncompressed_size_hint() > MAX_RULE_FILE_BYTES as u64 {
            return Err(RuleFileError::TooLarge);
        }
        let bytes = finish(async |cx| self.contents(index, memory, cx).await);
        bytes.map(Some).map_err(|error| RuleFileError::Unreadable { reason: error.to_string() })
    }

    /// The file at this place in [`Archive::files`]. It is refused by the size that it states, and
    /// is never read beyond that.
    pub async fn contents(
        &self,
        index: usize,
        memory: Memory,
        cx: &JobContext,
    ) -> Result<Vec<u8>, ReadError> {
        let entry = &self.entries[index];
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
        let mut reader = stored.verifying_reader(unpacking.take(size + 1));
        let mut read_chunk = |bytes: &mut _| reader.by_ref().take(CHUNK as u64).read_to_end(bytes);
        let mut bytes = Vec::new();
        while read_chunk(&mut bytes).map_err(|_| ReadError::Zip)? > 0 {
            cx.report(bytes.len() as f32 / size as f32);
            cx.yield_now().await;
        }
        Ok(bytes)
    }
}
