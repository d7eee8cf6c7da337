//! Reading and writing pattern files and share links.
//!
//! ```
//! use vivarium::life::format::{self, Format};
//!
//! let opened = format::read(b"#N Glider\nx = 3, y = 3\nbo$2bo$3o!")?;
//! assert_eq!(opened.format, Format::Rle);
//! assert_eq!(opened.scene.pattern.population(), 5);
//!
//! let written = format::write(&opened.scene, Format::Ron)?;
//! assert_eq!(format::read(&written.bytes)?.scene, opened.scene);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod apgcode;
mod bands;
mod canvas;
mod decode;
mod detect;
mod error;
mod interner;
mod kind;
mod life106;
mod link;
mod macrocell;
mod notes;
mod plaintext;
mod rle;
mod ron;
mod scatter;
mod sheet;
mod sink;
mod source;
mod table;

#[doc(hidden)]
pub use apgcode::is_code as is_apgcode;
pub use error::{ReadError, Warning, WriteError};
pub use kind::Format;
#[doc(hidden)]
pub use link::is_link;
pub use link::link;
#[doc(hidden)]
pub use sink::gzip;

use super::job::{Pace, finish};
use super::{Cell, Grid, Limit, Rule, Scene};
use sink::Sink;
use source::Source;

/// The largest file that is read or written, after decompression.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// The most live cells in a file that is not a macrocell tree.
const MAX_LISTED_CELLS: u64 = 1 << 32;
/// The deepest nesting of brackets.
const MAX_DEPTH: usize = 32;

/// What a file held.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The cells, and whatever else the file stated.
    pub scene: Scene,
    /// What the file was read as.
    pub format: Format,
    /// What the user should know about this reading.
    pub warnings: Vec<Warning>,
    /// The other reading of a file that could be either a board or a list of cells.
    pub alternative: Option<Box<Opened>>,
}

impl Opened {
    pub(crate) fn new(scene: Scene, format: Format) -> Self {
        Self { scene, format, warnings: Vec::new(), alternative: None }
    }

    /// Puts the scene under another rule. A pattern that is off the new grid but would fit on it is
    /// moved to its middle.
    fn change_rule(&mut self, rule: &Rule) -> Result<(), Limit> {
        let area = rule.grid().area();
        if let Some(bounds) = self.scene.pattern.bounds()
            && area.union(bounds) != area
            && bounds.width() <= area.width()
            && bounds.height() <= area.height()
        {
            let [x, y] = [bounds.width(), bounds.height()].map(|side| -((side / 2) as i64));
            self.scene.pattern = self.scene.pattern.moved_to(Cell::new(x, y))?;
            self.warnings.push(Warning::MovedOntoGrid);
        }
        if self.scene.rule != *rule {
            (self.scene.rule, self.scene.behaviour) = (rule.clone(), None);
        }
        Ok(())
    }

    /// The scene under `rule` if there is one, without the cells that its grid has no room for.
    pub(crate) fn under(mut self, rule: Option<&Rule>) -> Result<Self, Limit> {
        rule.map_or(Ok(()), |rule| self.change_rule(rule))?;
        let inside = self.scene.pattern.cropped(self.scene.rule.grid().area());
        let count = self.scene.pattern.population() - inside.population();
        if count > 0 {
            self.warnings.push(Warning::OutsideGrid { count });
            self.scene.pattern = inside;
        }
        Ok(self)
    }
}

/// A file's contents, ready to be stored.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The file, which is UTF-8 text.
    pub bytes: Vec<u8>,
    /// What the format could not keep.
    pub warnings: Vec<Warning>,
}

/// Reads a pattern file or a share link, telling its format from its contents.
pub fn read(bytes: &[u8]) -> Result<Opened, ReadError> {
    finish(async |pace| read_paced(bytes, None, pace).await)
}

/// Reads a file as the given format.
pub fn read_as(bytes: &[u8], format: Format) -> Result<Opened, ReadError> {
    finish(async |pace| read_paced(bytes, Some(format), pace).await)
}

/// [`read`] or [`read_as`], in slices and with progress.
#[doc(hidden)]
pub async fn read_paced(
    bytes: &[u8],
    format: Option<Format>,
    pace: &Pace,
) -> Result<Opened, ReadError> {
    read_under(bytes, format, None, pace).await
}

/// [`read_paced`] with a rule in place of the file's own, which may then be one that is refused.
pub(crate) async fn read_under(
    bytes: &[u8],
    format: Option<Format>,
    rule: Option<&Rule>,
    pace: &Pace,
) -> Result<Opened, ReadError> {
    let bytes = decode::unpacked(bytes, pace).await?;
    let text = decode::text(&bytes, pace).await?;
    let mut source = Source::new(&text, pace);
    source.is_overruled = rule.is_some();
    detect::unwrap(&mut source).await?;
    let detected = match format {
        Some(format) => format,
        None => detect::format(&mut source).await?,
    };
    let mut opened = match detected {
        Format::Ron => ron::read(source).await?,
        Format::Rle => rle::read(source).await?,
        Format::Macrocell => macrocell::read(source).await?,
        Format::Link => link::read(source).await?,
        Format::Plaintext | Format::Life105 => plaintext::read(source, detected).await?,
        Format::Life106 => life106::read(source).await?,
        Format::Board | Format::List => table::read(source, format).await?,
        Format::Apgcode => apgcode::read(source).await?,
    };
    let is_scene = matches!(opened.format, Format::Ron | Format::Link);
    if !is_scene && rule.is_none() && opened.scene.rule.with_grid(Grid::ENDLESS) == Rule::life() {
        let mentioned = notes::mentioned_rule(&opened.scene.description);
        opened.warnings.extend(mentioned.map(|rule| Warning::RuleInComment { rule }));
    }
    pace.report(1.0);
    Ok(opened.under(rule)?)
}

/// Writes a scene. It refuses to write a file that [`read`] would refuse for its size.
pub fn write(scene: &Scene, format: Format) -> Result<Written, WriteError> {
    finish(async |pace| write_paced(scene, format, pace).await)
}

/// [`write`], in slices and with progress.
#[doc(hidden)]
pub async fn write_paced(
    scene: &Scene,
    format: Format,
    pace: &Pace,
) -> Result<Written, WriteError> {
    let mut sink = Sink::new(format, MAX_FILE_BYTES, pace);
    match format {
        Format::Ron => ron::write(scene, &mut sink).await?,
        Format::Rle => rle::write(scene, &mut sink).await?,
        Format::Macrocell => macrocell::write(scene, &mut sink).await?,
        Format::Plaintext => plaintext::write(scene, &mut sink).await?,
        Format::Life106 => life106::write(scene, &mut sink).await?,
        Format::Board => table::write_board(scene, &mut sink).await?,
        _ => return Err(WriteError::ReadOnly { format }),
    }
    sink.finish()
}
