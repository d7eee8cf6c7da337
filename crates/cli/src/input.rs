//! The INPUT that every subcommand takes, with the options that say how to read it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use vivarium_analysis::CENSUS_GENERATIONS;
use vivarium_engine::job::finish;
use vivarium_engine::message::excerpt;
use vivarium_engine::{Memory, Rule, Scene};
use vivarium_formats::{Format, MAX_FILE_BYTES, Opened, ReadError, Reader};
use vivarium_library::{find_built_in, rule_file};

use super::machine::Machine;
use super::number::grouped;
use super::output::{self, Failure};
use super::rules::folder;
use super::{home, progress};

#[derive(Args)]
pub struct Input {
    /// A pattern file, `-` for standard input, a scene's name, a share link or an apgcode
    input: PathBuf,
    /// The rule to use in place of the input's own, such as B36/S23, HighLife or B3/S23:T64,64
    #[arg(long)]
    rule: Option<String>,
    /// The input's format, where its contents do not tell
    #[arg(long, value_name = "NAME", value_parser = format_named)]
    format: Option<Format>,
    /// Which pattern to read, where the input holds several; they count from 1
    #[arg(long, value_name = "N")]
    pattern: Option<NonZeroUsize>,
    /// Drop the marks of a History or Super pattern, and run it under its base rule
    #[arg(long, overrides_with = "history")]
    no_history: bool,
    /// Keep those marks, which is the default
    #[arg(long, overrides_with = "no_history")]
    history: bool,
    /// Leave out the cells that the input's script pastes as it runs
    #[arg(long)]
    no_pastes: bool,
    /// Another folder of .rule files, beside the pattern's own and `rules` in the data folder
    #[arg(long, value_name = "FOLDER", value_parser = folder)]
    rules: Vec<PathBuf>,
}

fn format_named(name: &str) -> Result<Format, String> {
    let names: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
    Format::from_name(name).ok_or_else(|| format!("the formats are {}", names.join(", ")))
}

impl Input {
    /// Another input of the same command, which finds its rule files in the same folders.
    pub fn beside(&self, input: &str) -> Self {
        let (rule, rules) = (self.rule.clone(), self.rules.clone());
        Self { input: input.into(), rule, format: None, pattern: None, rules, ..*self }
    }

    /// Another input, which is read as this one is.
    pub fn with_same_options(&self, input: &Path) -> Self {
        Self { input: input.into(), rule: self.rule.clone(), rules: self.rules.clone(), ..*self }
    }

    /// Reads the scene, and shows any warnings about it.
    pub fn scene(&self, memory: Memory) -> Result<Scene, Failure> {
        Ok(self.opened(memory)?.scene)
    }

    /// The scene once its script has made its last paste, for a command that follows the rule alone.
    pub fn scene_to_analyse(&self, machine: &Machine) -> Result<Scene, Failure> {
        self.scene_after_pastes(machine, CENSUS_GENERATIONS)
    }

    /// The same, where the last paste must come within `budget` generations.
    pub fn scene_after_pastes(&self, machine: &Machine, budget: u128) -> Result<Scene, Failure> {
        let mut scene = self.scene(machine.memory())?;
        let start = scene.generation;
        let last = scene.end_of_pastes(budget).map_err(|cause| {
            let (label, budget) = (self.label(), grouped(budget));
            format!("{label}: {cause}, {budget} from its start; --no-pastes leaves them out")
        })?;
        if last > start {
            machine.advance(&mut scene, last - start, true)?;
            let hint = format!("this starts at the last paste, in generation {}", grouped(last));
            output::tell("hint", hint);
        }
        scene.script.pastes.clear();
        Ok(scene)
    }

    /// The file that it names, if it names one.
    pub fn file(&self) -> Option<&Path> {
        Some(self.input.as_path()).filter(|path| path.is_file())
    }

    /// Like `scene`, with all that the reader says of it.
    pub fn opened(&self, memory: Memory) -> Result<Opened, Failure> {
        let beside = self.file().and_then(Path::parent).map(PathBuf::from);
        let folders = Vec::from_iter(beside.into_iter().chain(self.rules.clone()));
        let find = |stem: &str| rule_file(stem, &folders, memory);
        let reader = Reader::new().rule_folders(&find).named_scenes(find_built_in).memory(memory);
        let reader = if self.no_history { reader.drop_marks() } else { reader };
        let reader = self.pattern.iter().fold(reader, |it, number| it.pattern(number.get() - 1));
        let reader = self.format.into_iter().fold(reader, Reader::format);
        let rule = self.rule.as_deref().map(|text| reader.parse_rule(text)).transpose()?;
        let left = memory.less(rule.as_ref().map_or(0, Rule::memory_bytes))?;
        let reader = rule.iter().fold(reader.memory(left), Reader::rule);
        let label = self.label();
        let mut opened = self.open(&reader, left).map_err(|cause| format!("{label}: {cause}"))?;
        if self.no_pastes {
            opened.scene.script.pastes.clear();
        }
        for warning in &opened.warnings {
            output::tell("warning", format_args!("{label}: {warning}"));
        }
        if opened.pattern_count > 1 && self.pattern.is_none() {
            let count = opened.pattern_count;
            output::tell("hint", format_args!("--pattern N chooses one, from 1 to {count}"));
        }
        if let Some(other) = &opened.alternative {
            let format = other.format.name();
            output::tell("hint", format_args!("for the other reading, add --format {format}"));
        }
        Ok(opened)
    }

    /// What messages call the input.
    pub fn label(&self) -> String {
        match self.input.to_string_lossy().as_ref() {
            "-" => "standard input".to_owned(),
            name => excerpt(name),
        }
    }

    fn open(&self, reader: &Reader, memory: Memory) -> Result<Opened, Failure> {
        let name = self.input.to_string_lossy();
        let bytes = if name == "-" {
            read_limited(io::stdin().lock(), 0, memory)?
        } else if self.input.exists() && !self.input.is_dir() {
            let file = File::open(&self.input)?;
            read_limited(&file, file.metadata()?.len(), memory)?
        } else if vivarium_formats::is_link(&name) {
            name.as_bytes().to_vec()
        } else if let Some(scene) = finish(async |cx| home::library().find_scene(&name, cx).await)?
        {
            return Ok(reader.open_named(scene)?);
        } else if vivarium_formats::is_apgcode(&name) {
            name.as_bytes().to_vec()
        } else {
            return Err(match fs::metadata(&self.input) {
                Ok(_) => "this is a folder, not a pattern file".into(),
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => error.into(),
                Err(_) => "no such file or scene; `vivarium-cli list` shows the scenes".into(),
            });
        };
        let reading = async |cx: &_| reader.read_async(&bytes, cx).await;
        match progress::with_bar("Reading", reading) {
            Err(ReadError::Named { name }) => {
                Err(format!("no built-in scene is named \"{name}\"").into())
            }
            Err(error) if self.pattern.is_none() && holds_several(reader, &bytes) => {
                Err(format!("{error}; it holds other patterns, and --pattern N chooses one").into())
            }
            result => Ok(result?),
        }
    }
}

fn holds_several(reader: &Reader, bytes: &[u8]) -> bool {
    reader.pattern_names(bytes).is_ok_and(|names| names.len() > 1)
}

/// Reads at most one byte more than a file or the memory may hold, which is enough to have it refused.
fn read_limited(reader: impl Read, expected: u64, memory: Memory) -> Result<Vec<u8>, Failure> {
    let most = MAX_FILE_BYTES as u64;
    if expected > most {
        return Err(ReadError::FileTooLarge.into());
    }
    memory.check(expected as usize)?;
    let mut bytes = Vec::with_capacity(expected as usize + 1);
    reader.take(most.min(memory.free() as u64) + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
