//! Finding rule files on disk, for the command line and for Python.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use vivarium_engine::{MAX_RULE_FILE_BYTES, Memory, Rule, RuleError, RuleFileError};
use vivarium_formats::{RULE_ENDINGS, Reader};

use crate::Folder;

/// Reads a rule, which may be the name of a file in these folders or in the user's own.
pub fn parse_rule(text: &str, folders: &[PathBuf]) -> Result<Rule, RuleError> {
    let find = |stem: &str| rule_file(stem, folders, Memory::UNLIMITED);
    Reader::new().rule_folders(&find).parse_rule(text)
}

/// The bytes of the first rule file of this stem in these folders and in the user's own.
pub fn rule_file(
    stem: &str,
    folders: &[PathBuf],
    memory: Memory,
) -> Result<Option<Vec<u8>>, RuleFileError> {
    let folders = folders.iter().cloned().chain(Folder::home().rules());
    let mut paths = folders
        .flat_map(|folder| RULE_ENDINGS.map(|ending| folder.join(format!("{stem}.{ending}"))));
    let Some(path) = paths.find(|path| path.is_file()) else { return Ok(None) };
    let unreadable = |error: io::Error| RuleFileError::Unreadable { reason: error.to_string() };
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    if size > MAX_RULE_FILE_BYTES as u64 {
        return Err(RuleFileError::TooLarge);
    }
    memory.check(size as usize)?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(MAX_RULE_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(Some(bytes))
}
