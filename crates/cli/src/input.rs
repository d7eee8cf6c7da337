//! The INPUT that every subcommand takes, with the options that say how to read it.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use vivarium_analysis::CENSUS_GENERATIONS;
use vivarium_engine::message::excerpt;
use vivarium_engine::{Memory, Scene};
use vivarium_formats::{Format, Opened};
use vivarium_library::{InputError, ReadOptions, Source};

use super::machine::Machine;
use super::number::grouped;
use super::output::{self, Failure};
use super::progress;
use super::rules::folder;

#[derive(Args)]
pub struct Input {
    /// A pattern file, a PNG, `-` for standard input, a scene's name, a share link, an apgcode, or
    /// the address of an object or a soup on Catagolue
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
    /// Another folder of rule files, beside the pattern's own and `rules` in the data folder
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
        let options = ReadOptions {
            rule: self.rule.clone(),
            format: self.format,
            index: self.pattern.map(|number| number.get() - 1),
            drops_marks: self.no_history,
            rule_folders: self.rules.clone(),
        };
        let is_piped = self.input.as_os_str() == "-";
        let source = if is_piped { Source::StandardInput } else { Source::Name(&self.input) };
        let label = self.label();
        let opened =
            progress::with_bar("Reading", async |cx| options.open(source, memory, cx).await);
        let mut opened = opened.map_err(|cause| match cause {
            InputError::Rule(_) | InputError::RuleMemory(_) => cause.to_string(),
            InputError::Missing => {
                format!("{label}: {cause}; `vivarium-cli list` shows the scenes")
            }
            InputError::FirstOfSeveral(_) => {
                format!("{label}: {cause}, and --pattern N chooses one")
            }
            _ => format!("{label}: {cause}"),
        })?;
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
}
