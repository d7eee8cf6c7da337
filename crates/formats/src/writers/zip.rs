//! Packs files into a zip that Vivarium can read again.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use crate::shared::{MAX_FILE_BYTES, MAX_ZIP_ENTRIES, WriteError};

/// The first day that a zip can state, 1 January 1980. The store keeps no dates.
const NO_DATE: i64 = 315_532_800;

/// A zip that is being made in memory.
pub struct ZipWriter {
    archive: ZipArchiveWriter<Vec<u8>>,
    count: u64,
}

impl Default for ZipWriter {
    fn default() -> Self {
        Self { archive: ZipArchiveWriter::new(Vec::new()), count: 0 }
    }
}

impl ZipWriter {
    /// Adds a file. `path` has `/` between folders.
    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Result<(), WriteError> {
        self.count += 1;
        let is_added = self.count <= MAX_ZIP_ENTRIES && self.compress(path, bytes).is_ok();
        let fits = is_added && self.archive.stream_offset() <= MAX_FILE_BYTES as u64;
        fits.then_some(()).ok_or(WriteError::ZipTooLarge)
    }

    /// The whole zip.
    pub fn finish(self) -> Result<Vec<u8>, WriteError> {
        let bytes = self.archive.finish().ok();
        bytes.filter(|bytes| bytes.len() <= MAX_FILE_BYTES).ok_or(WriteError::ZipTooLarge)
    }

    /// In memory, only a path that is too long fails.
    fn compress(&mut self, path: &str, bytes: &[u8]) -> Result<(), rawzip::Error> {
        let file = self.archive.new_file(path).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, checksum) = file.last_modified(UtcDateTime::from_unix(NO_DATE)).start()?;
        let mut writer = checksum.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor).map(drop)
    }
}
