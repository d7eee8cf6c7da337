//! The list of formats, and their names.

use serde::{Deserialize, Serialize};
use vivarium_engine::message::Explain;

/// A way of writing a pattern down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Format {
    /// Vivarium's own scene, which keeps everything.
    Ron,
    /// Run-length encoded rows: what most Life programs exchange.
    Rle,
    /// Golly's quadtree, for huge patterns.
    Macrocell,
    /// A picture in `.` and `O`.
    Plaintext,
    /// Blocks of `.` and `*`. Read only.
    Life105,
    /// One `x y` to a line.
    Life106,
    /// Rows of 0s and 1s, which make a board with dead edges. Read as JSON or CSV, written as JSON.
    Board,
    /// Pairs of coordinates, as JSON or CSV. Read only.
    List,
    /// An object's name on Catagolue, such as `xq4_153`. Read only.
    Apgcode,
    /// A share link, which [`link`](crate::link()) writes.
    Link,
    /// Mirek's Cellebration. Read only.
    MCell,
    /// David Bell's rows of `.` and `O`, with counts. Read only.
    DbLife,
    /// An archive with a pattern in it, and perhaps its rule file. Read only.
    Zip,
    /// A picture of cells, which the game, the command line and Python trace. Read only.
    Png,
}

impl Format {
    /// Every format that a [`Reader`](crate::Reader) reads.
    pub const ALL: &[Self] = &[
        Self::Ron,
        Self::Rle,
        Self::Macrocell,
        Self::Plaintext,
        Self::Life105,
        Self::Life106,
        Self::Board,
        Self::List,
        Self::Apgcode,
        Self::Link,
        Self::MCell,
        Self::DbLife,
        Self::Zip,
    ];

    /// The formats that [`write`](crate::write) takes.
    pub const WRITABLE: &[Self] =
        &[Self::Ron, Self::Rle, Self::Macrocell, Self::Plaintext, Self::Life106, Self::Board];

    /// The name for `--format`, the name for people, and the file extension.
    fn names(self) -> [&'static str; 3] {
        match self {
            Self::Ron => ["ron", "RON", "ron"],
            Self::Rle => ["rle", "RLE", "rle"],
            Self::Macrocell => ["macrocell", "macrocell", "mc"],
            Self::Plaintext => ["plaintext", "plaintext", "cells"],
            Self::Life105 => ["life105", "Life 1.05", "lif"],
            Self::Life106 => ["life106", "Life 1.06", "lif"],
            Self::Board => ["board", "0/1 rows", "json"],
            Self::List => ["list", "x,y list", "csv"],
            Self::Apgcode => ["apgcode", "apgcode", "txt"],
            Self::Link => ["link", "link", "txt"],
            Self::MCell => ["mcell", "MCell", "mcl"],
            Self::DbLife => ["dblife", "dbLife", "l"],
            Self::Zip => ["zip", "zip", "zip"],
            Self::Png => ["png", "PNG", "png"],
        }
    }

    /// The name that `--format` takes.
    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    /// The usual file extension, without its dot.
    pub fn extension(self) -> &'static str {
        self.names()[2]
    }

    /// The format with this name, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace([' ', '.', '-', '_'], "");
        match name.as_str() {
            "scene" => Some(Self::Ron),
            "mc" => Some(Self::Macrocell),
            "cells" => Some(Self::Plaintext),
            "grid" | "rows" => Some(Self::Board),
            "coordinates" | "coords" => Some(Self::List),
            _ => Self::ALL.iter().copied().find(|format| format.name() == name),
        }
    }

    /// The format to write to a file of this name. A final `.gz` is passed over.
    pub fn from_file_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let (_, extension) = name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?;
        Self::WRITABLE.iter().copied().find(|format| format.extension() == extension)
    }
}

impl std::fmt::Display for Format {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(self.names()[1])
    }
}

impl Explain for Format {}
