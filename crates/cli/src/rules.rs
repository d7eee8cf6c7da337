//! Finding rule files, and the rule of a command that has no input.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use clap::Args;
use vivarium_engine::{MAX_RULE_FILE_BYTES, Memory, Rule, RuleFileError};
use vivarium_formats::Reader;
use vivarium_library::Folder;

use super::output::Failure;

#[derive(Args)]
pub struct RuleChoice {
    /// The rule, such as B36/S23 or HighLife; Life unless given
    #[arg(long)]
    rule: Option<String>,
    /// Another folder of .rule files, beside `rules` in the data folder
    #[arg(long, value_name = "FOLDER", value_parser = folder)]
    rules: Vec<PathBuf>,
}

impl RuleChoice {
    pub fn rule(&self) -> Result<Rule, Failure> {
        self.rule.as_deref().map_or(Ok(Rule::life()), |text| parse(text, &self.rules))
    }
}

#[derive(Args)]
pub struct RuleList {
    /// A rule, such as B36/S23 or HighLife; it may be repeated
    #[arg(long, default_value = "B3/S23")]
    rule: Vec<String>,
    /// Another folder of .rule files, beside `rules` in the data folder
    #[arg(long, value_name = "FOLDER", value_parser = folder)]
    rules: Vec<PathBuf>,
}

impl RuleList {
    pub fn rules(&self) -> Result<Vec<Rule>, Failure> {
        self.rule.iter().map(|text| parse(text, &self.rules)).collect()
    }
}

fn parse(text: &str, folders: &[PathBuf]) -> Result<Rule, Failure> {
    let find = |stem: &str| rule_file(stem, folders, Memory::UNLIMITED);
    Ok(Reader::new().rule_folders(&find).parse_rule(text)?)
}

pub fn folder(name: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(name)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

/// The bytes of the first `stem`.rule in these folders and in the user's own.
pub fn rule_file(
    stem: &str,
    folders: &[PathBuf],
    memory: Memory,
) -> Result<Option<Vec<u8>>, RuleFileError> {
    let folders = folders.iter().cloned().chain(Folder::home().rules());
    let mut paths = folders.map(|folder| folder.join(format!("{stem}.rule")));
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
