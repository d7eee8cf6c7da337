//! The colours and effects of the game's usual theme, for pictures that are made outside the game.

use vivarium_engine::annotations::Colour;

use super::look::Colouring;
use super::palette::is_dark;
use super::picture::{DEFAULT_BACKGROUND, DEFAULT_CELLS, Picture};

/// A [`Colouring`] whose colours are left to the theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are those of `Colouring`")]
pub enum Colours {
    Plain,
    Age,
    Changes,
    Trails,
}

impl Colours {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Plain, Self::Age, Self::Changes, Self::Trails];

    /// The name that `--colours` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Age => "age",
            Self::Changes => "changes",
            Self::Trails => "trails",
        }
    }

    /// The kind with this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name() == name)
    }
}

/// What may be chosen. The other colours suit the background.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    /// The colour of the board.
    pub background: Option<Colour>,
    /// The colour of live cells.
    pub foreground: Option<Colour>,
    /// What a cell's colour tells.
    pub colours: Colours,
    /// Whether to draw the grid's lines.
    pub grid: bool,
    /// Whether cells glow.
    pub glow: bool,
}

impl Theme {
    /// A picture of the whole pattern in this theme.
    pub fn picture(self) -> Picture {
        let background = self.background.unwrap_or(DEFAULT_BACKGROUND);
        let ([born, died, old, trail], lines, glow) = match is_dark(background) {
            true => ([0xf7e86b, 0xf0677a, 0x3b8fd9, 0x265882], [0xee, 0xf2, 0xf4, 6], 0.055),
            false => ([0xc78a00, 0xd8455b, 0x27479e, 0x8396c3], [0x16, 0x1c, 0x21, 51], 0.16),
        };
        let rgb = |hex: u32| [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8];
        let colouring = match self.colours {
            Colours::Plain => Colouring::Plain,
            Colours::Age => Colouring::Age { young: rgb(born), old: rgb(old) },
            Colours::Changes => Colouring::Changes { born: rgb(born), died: rgb(died) },
            Colours::Trails => Colouring::Trails { trail: rgb(trail) },
        };
        let picture = Picture::new()
            .colours(background, self.foreground.unwrap_or(DEFAULT_CELLS))
            .colouring(colouring)
            .glow(if self.glow { glow } else { 0.0 });
        if self.grid { picture.grid(lines) } else { picture }
    }
}
