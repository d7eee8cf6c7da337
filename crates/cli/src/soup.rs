//! `vivarium-cli soup`: writes one of Catagolue's soups, or one of an experiment's.

use clap::Args;
use vivarium_analysis::experiment::{self, Density};
use vivarium_analysis::search::{Symmetry, soup};
use vivarium_engine::{Memory, Scene};
use vivarium_formats::Format;

use super::number::{count, side};
use super::output::{self, Failure};
use super::pattern_file::SaveAs;
use super::rules::RuleChoice;

/// The side of a soup for which none is given. It is that of Catagolue's.
pub const USUAL_SIZE: u64 = 16;

/// Write one soup of a search or of an experiment, to a file or else as RLE
#[derive(Args)]
pub struct Soup {
    #[command(flatten)]
    soups: Soups,
    /// The soup's number
    #[arg(long, value_name = "K", value_parser = index)]
    index: u64,
    /// Write an experiment's soup with this side, in cells; 16 if only --density is given
    #[arg(long, value_name = "N", value_parser = side, conflicts_with = "symmetry")]
    size: Option<u64>,
    /// Write an experiment's soup of this density, such as 0.35 or 35%; 0.5 if only --size is given
    #[arg(long, value_name = "D", conflicts_with = "symmetry")]
    density: Option<Density>,
    #[command(flatten)]
    save_as: SaveAs,
}

/// Which soups are meant.
#[derive(Args)]
pub struct Soups {
    /// Any text. Catagolue knows soup K by this followed by K
    #[arg(long, value_name = "TEXT")]
    pub seed: String,
    /// C1 (none), C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1,
    /// D4_x4, D8_1, D8_4, the gutters D2_+1_gO1s0 to s2, or the strips 8x32, 4x64, 2x128 and 1x256.
    /// Each i in front, as in iC1, makes every cell a block of 2 x 2
    #[arg(long, value_name = "NAME", default_value = "C1")]
    pub symmetry: Symmetry,
    #[command(flatten)]
    pub rule: RuleChoice,
}

/// Catagolue's own indices may be larger than any that a search here reaches.
fn index(text: &str) -> Result<u64, &'static str> {
    text.parse().or_else(|_| count(text))
}

impl Soup {
    pub fn run(self) -> Result<(), Failure> {
        let Soups { seed, symmetry, rule } = self.soups;
        let rule = rule.rule()?;
        let index = self.index;
        let (name, cells) = if self.size.is_none() && self.density.is_none() {
            (format!("Soup {seed}{index} ({symmetry})"), soup(&seed, index, symmetry))
        } else {
            let (size, density) =
                (self.size.unwrap_or(USUAL_SIZE), self.density.unwrap_or_default());
            let name = format!("Soup {index} of {seed} ({size} x {size}, density {density})");
            (name, experiment::soup(&seed, index, size, density)?)
        };
        let pattern = cells.cropped(rule.grid().area());
        let scene = Scene { name, pattern, rule, ..Scene::default() };
        match self.save_as.file(Memory::UNLIMITED)? {
            Some(file) => file.write(&scene),
            None => output::print(
                String::from_utf8(vivarium_formats::write(&scene, Format::Rle)?.bytes)?.trim_end(),
            ),
        }
    }
}
