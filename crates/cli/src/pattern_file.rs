//! Saving a pattern with `-o`, so that it reopens as it was and no other work is lost.

use std::fs;
use std::path::PathBuf;

use clap::Args;
use vivarium_engine::{Memory, Scene};
use vivarium_formats::{Format, Opened, Warning, Written};
use vivarium_library::replacing::{self, Refusal};

use super::input::Input;
use super::output::{self, Failure};
use super::progress;

#[derive(Args)]
pub struct SaveAs {
    /// Save the pattern as .ron, .rle, .mc, .cells, .lif or .json, with or without .gz
    #[arg(short, long, value_name = "FILE", value_parser = named)]
    output: Option<(PathBuf, Format)>,
    /// Save even if that loses the rule or the states, or replaces more than an earlier pattern
    #[arg(long, requires = "output")]
    force: bool,
}

fn named(name: &str) -> Result<(PathBuf, Format), &'static str> {
    let format = Format::from_file_name(name).ok_or(
        "the name must end in .ron, .rle, .mc, .cells, .lif or .json, with or without .gz",
    )?;
    Ok((name.into(), format))
}

impl SaveAs {
    /// The file to write, if there is one. It fails, before any long run, if it must not be written.
    pub fn file(&self, memory: Memory) -> Result<Option<PatternFile>, Failure> {
        let Some((path, format)) = self.output.clone() else { return Ok(None) };
        output::check_folder(&path)?;
        if !self.force {
            replacing::check_pattern(&path, memory).map_err(|it| output::refused(&path, it))?;
        }
        Ok(Some(PatternFile { path, format, is_forced: self.force, memory }))
    }
}

/// A pattern file to be written, in the format that its name asks for.
pub struct PatternFile {
    path: PathBuf,
    format: Format,
    is_forced: bool,
    memory: Memory,
}

impl PatternFile {
    /// Fails if the file cannot keep the input's rule, or is the input and would hold less than now.
    pub fn check_input(&self, input: &Input, opened: &Opened) -> Result<(), Failure> {
        if self.is_forced {
            return Ok(());
        } else if matches!(self.format, Format::Plaintext | Format::Life106) {
            let empty = Scene { rule: opened.scene.rule.clone(), ..Scene::default() };
            self.check_reopens(&self.written(&empty)?)?;
        }
        if !self.is(input) {
            return Ok(());
        }
        let is_left_out = |warning: &Warning| {
            use Warning::*;
            matches!(
                warning,
                OutsideGrid { .. }
                    | IgnoredField { .. }
                    | TakenForTitle { .. }
                    | Orphans
                    | LettersLost
                    | NotRun { .. }
            )
        };
        // A file may be in a format that keeps more than the one that its name asks for.
        let holds_more = opened.pattern_count > 1
            || opened.has_unread_parts
            || opened.warnings.iter().any(is_left_out)
            || opened.format != self.format
                && self.written(&opened.scene)?.warnings.iter().any(is_loss);
        match holds_more {
            true => Err(self.refusal("is the input, and holds more than would be saved")),
            false => Ok(()),
        }
    }

    /// Fails if the file is the input, for a command whose result is another pattern.
    pub fn check_not_input(&self, input: &Input) -> Result<(), Failure> {
        match self.is(input) && !self.is_forced {
            true => Err(self.refusal("is the input")),
            false => Ok(()),
        }
    }

    fn refusal(&self, reason: &str) -> Failure {
        output::refused(&self.path, Refusal::Kept(reason.into()))
    }

    fn is(&self, input: &Input) -> bool {
        let real = |path| fs::canonicalize(path).ok();
        input.file().and_then(real).is_some_and(|file| Some(file) == real(&self.path))
    }

    pub fn write(&self, scene: &Scene) -> Result<(), Failure> {
        let name = self.path.to_string_lossy();
        let mut written = self.written(scene)?;
        if !self.is_forced {
            self.check_reopens(&written)?;
        }
        if name.to_ascii_lowercase().ends_with(".gz") {
            // Text at least halves.
            self.memory_beside(scene, written.bytes.len() / 2 * 3)?;
            written.bytes = progress::with_bar("Compressing", async |cx| {
                vivarium_formats::gzip(&written.bytes, cx).await
            });
        }
        output::replace_file(&self.path, &written.bytes)?;
        for warning in &written.warnings {
            output::tell("warning", format_args!("{name}: {warning}"));
        }
        Ok(())
    }

    fn written(&self, scene: &Scene) -> Result<Written, Failure> {
        let memory = self.memory_beside(scene, 0)?;
        let writing =
            async |cx: &_| vivarium_formats::write_async(scene, self.format, memory, cx).await;
        progress::with_bar("Writing", writing).map_err(|cause| output::in_file(&self.path, cause))
    }

    /// The memory that is left beside a scene and some more `bytes`.
    fn memory_beside(&self, scene: &Scene, bytes: usize) -> Result<Memory, Failure> {
        let taken = scene.pattern.memory_bytes() + scene.rule.memory_bytes() + bytes;
        self.memory.less(taken).map_err(|cause| output::in_file(&self.path, cause))
    }

    /// Fails unless the file would open in the same states and under the same rule.
    fn check_reopens(&self, written: &Written) -> Result<(), Failure> {
        let Some(lost) = replacing::essential_loss(written) else { return Ok(()) };
        let (format, advice) = (self.format, "save it as .rle, .mc or .ron, or add --force");
        let cause = format!("the {format} format does not keep {lost}: {advice}");
        Err(output::in_file(&self.path, cause))
    }
}

/// Whether a writer's warning is of something that the file lacks.
fn is_loss(warning: &Warning) -> bool {
    !matches!(warning, Warning::WideForGolly | Warning::FarForGolly)
}
