//! `render`'s options for colours and effects. They are those of the game's usual theme.

use clap::{Args, ValueEnum};
use vivarium_picture::{Colouring, DEFAULT_BACKGROUND, DEFAULT_CELLS, Picture, is_dark};

use super::values;

#[derive(Args)]
pub struct Look {
    /// The colour of the board
    #[arg(long, value_name = "RRGGBB", value_parser = values::colour)]
    background: Option<[u8; 3]>,
    /// The colour of live cells
    #[arg(long, value_name = "RRGGBB", value_parser = values::colour)]
    pub foreground: Option<[u8; 3]>,
    /// What a cell's colour tells, under a rule of two states
    #[arg(long, value_name = "KIND", default_value = "plain", conflicts_with = "stack")]
    pub colours: Colours,
    /// Draw the grid's lines, and a bounded grid's edge
    #[arg(long, conflicts_with = "stack")]
    grid: bool,
    /// Give cells a soft glow
    #[arg(long, conflicts_with = "stack")]
    glow: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Colours {
    Plain,
    Age,
    Changes,
    Trails,
}

impl Look {
    pub fn picture(&self) -> Picture {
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
