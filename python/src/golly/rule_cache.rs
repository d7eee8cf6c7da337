//! Rules by their text. Scripts switch among a few rule files thousands of times, and may write
//! one again at any time.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use rustc_hash::FxHashMap;
use vivarium_engine::{Memory, Rule};
use vivarium_formats::Reader;
use vivarium_library::rule_file;

use super::failure::failure;

const MOST_RULES: usize = 64;

/// The stem of each file that was looked for, and what it held.
type Files = Vec<(String, Option<Vec<u8>>)>;

#[derive(Default)]
pub struct RuleCache {
    /// Where to look before the player's own folder.
    pub folders: Vec<PathBuf>,
    rules: FxHashMap<String, (Rule, Files)>,
}

impl RuleCache {
    pub fn parse(&mut self, text: &str) -> PyResult<Rule> {
        let read = |stem: &str| rule_file(stem, &self.folders, Memory::UNLIMITED);
        if let Some((rule, files)) = self.rules.get(text)
            && files.iter().all(|(stem, old)| read(stem).is_ok_and(|new| new == *old))
        {
            return Ok(rule.clone());
        }
        let files = Mutex::new(Files::new());
        let record = |stem: &str| {
            let mut files = files.lock().unwrap_or_else(PoisonError::into_inner);
            read(stem).inspect(|bytes| files.push((stem.into(), bytes.clone())))
        };
        let rule = Reader::new().rule_folders(&record).parse_rule(text).map_err(failure)?;
        if self.rules.len() == MOST_RULES {
            self.rules.clear();
        }
        let files = files.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.rules.insert(text.into(), (rule.clone(), files));
        Ok(rule)
    }
}
