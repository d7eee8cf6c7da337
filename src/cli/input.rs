//! The INPUT that every subcommand takes, with the options that say how to read it.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use clap::Args;

use super::{Failure, output, progress};
use crate::life::format::{self, Format, MAX_FILE_BYTES};
use crate::life::{Rule, Scene};

#[derive(Args)]
pub struct Input {
    /// A pattern file, `-` for standard input, a share link, or a built-in or saved scene's name
    input: PathBuf,
    /// The rule to use in place of the input's own, such as B36/S23, HighLife or B3/S23:T64,64
    #[arg(long)]
    rule: Option<String>,
    /// The input's format, where its contents do not tell
    #[arg(long, value_name = "NAME", value_parser = format_named)]
    format: Option<Format>,
}

fn format_named(name: &str) -> Result<Format, String> {
    let names: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
    Format::from_name(name).ok_or_else(|| format!("the formats are {}", names.join(", ")))
}

impl Input {
    /// Reads the scene, and shows any warnings about it.
    pub fn scene(&self) -> Result<Scene, Failure> {
        let rule = self.rule.as_deref().map(str::parse::<Rule>).transpose()?;
        let label = self.label();
        let bytes = self.bytes().map_err(|cause| format!("{label}: {cause}"))?;
        let reading = async |pace: &_| format::read_paced(&bytes, self.format, pace).await;
        let mut opened =
            progress::paced("Reading", reading).map_err(|cause| format!("{label}: {cause}"))?;
        if let Some(rule) = rule {
            opened.scene.rule = rule;
            opened.crop_to_grid();
        }
        for warning in &opened.warnings {
            output::tell("warning", format_args!("{label}: {warning}"));
        }
        if let Some(other) = &opened.alternative {
            output::tell(
                "hint",
                format_args!("for the other reading, add --format {}", other.format.name()),
            );
        }
        Ok(opened.scene)
    }

    /// What messages call the input.
    fn label(&self) -> String {
        match self.input.to_string_lossy().as_ref() {
            "-" => "standard input".to_owned(),
            name => format::excerpt(name),
        }
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        let name = self.input.to_string_lossy();
        if name == "-" {
            return read_limited(io::stdin().lock(), 0);
        } else if format::is_link(&name) && !self.input.exists() {
            return Ok(name.as_bytes().to_vec());
        }
        let file = File::open(&self.input)?;
        let size = file.metadata()?.len();
        read_limited(file, size)
    }
}

/// Reads at most one byte more than a file may have, which is enough to have it refused.
fn read_limited(reader: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let most = MAX_FILE_BYTES as u64;
    if expected > most {
        return Err(io::Error::other(format::ReadError::FileTooLarge));
    }
    let mut bytes = Vec::with_capacity(expected as usize + 1);
    reader.take(most + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
