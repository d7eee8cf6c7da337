//! `render`'s options for colours and effects. They are those of the game's usual theme.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use vivarium_picture::{Colours, Picture, Theme};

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
    #[arg(value_parser = colours())]
    pub colours: Colours,
    /// Draw the grid's lines, and a bounded grid's edge
    #[arg(long, conflicts_with = "stack")]
    grid: bool,
    /// Give cells a soft glow
    #[arg(long, conflicts_with = "stack")]
    glow: bool,
}

fn colours() -> impl TypedValueParser<Value = Colours> {
    PossibleValuesParser::new(Colours::ALL.map(Colours::name))
        .map(|name| Colours::from_name(&name).expect("it is one of the names"))
}

impl Look {
    pub fn picture(&self) -> Picture {
        let Self { background, foreground, colours, grid, glow } = *self;
        Theme { background, foreground, colours, grid, glow }.picture()
    }
}
