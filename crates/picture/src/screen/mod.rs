//! The board as the game shows it, drawn on the CPU.

mod backdrop;
mod light;
mod sprites;

use std::array::from_fn;
use std::collections::BTreeMap;

use sprites::{Layer, Sprites, WIDEST_GLOW};
use vivarium_engine::Rect;
use vivarium_engine::annotations::Colour;
use vivarium_engine::raster::Raster;

use super::ages::{Ages, Texels};
use super::look::{Colouring, Look};
use super::palette::{blend, state_colours};
use super::run::Run;
use super::shades;
use super::view::View;

/// The opacity of a texel with next to no live cells.
const FAINTEST: f32 = 0.35;
/// The widths of a trail's mark and of a dead cell's, in cells.
const TRAIL_SIZE: f32 = 0.5;
const DIED_SIZE: f32 = 0.55;

pub struct Screen {
    look: Look,
    /// The colours that a script asks for.
    asked: BTreeMap<u8, Colour>,
    raster: Raster,
    ages: Ages,
    backdrop: Vec<Colour>,
    /// The view and the grid that the backdrop is of.
    backdrop_of: Option<(View, Rect)>,
}

impl Screen {
    pub fn new(look: Look, asked: &BTreeMap<u8, Colour>) -> Self {
        let (raster, ages, backdrop) = Default::default();
        Self { look, asked: asked.clone(), raster, ages, backdrop, backdrop_of: None }
    }

    /// The most memory that it takes to draw `view`.
    pub fn working_bytes(view: &View) -> usize {
        let area = view.visible(WIDEST_GLOW.into());
        let [columns, rows] =
            [area.width(), area.height()].map(|cells| (cells >> view.scale()) as usize + 16);
        // A texel has a density, a state, two ages and up to three shades.
        3 * view.size[0] * view.size[1] + 8 * columns * rows
    }

    /// Takes in the board. Its cells grow older if `time` is later than it was.
    pub fn observe(&mut self, run: &Run, view: &View, time: u128) {
        let margin = WIDEST_GLOW / 2.0 * view.magnification();
        run.paint(&mut self.raster, view.visible(margin.into()), view.scale());
        if self.look.colouring != Colouring::Plain {
            self.ages.observe(&self.raster, time);
        }
    }

    /// Fills `pixels` with the board that was last observed.
    pub fn draw(&mut self, run: &Run, view: &View, pixels: &mut Vec<Colour>) {
        let (rule, look) = (run.rule(), self.look);
        let wanted = (*view, rule.grid().area());
        let is_stale =
            self.backdrop_of.replace(wanted).is_none_or(|it| it != wanted && look.grid.is_some());
        if is_stale {
            backdrop::draw(&mut self.backdrop, view, &look, wanted.1);
        }
        pixels.clone_from(&self.backdrop);

        let states = state_colours(rule, &self.asked, look.background, look.cells);
        let mut sprites = Sprites::new(pixels, view, self.raster.corner(), self.raster.size().0);
        let layers = match look.colouring {
            _ if rule.states() > 2 => {
                vec![self.of_raster(shades::of_states, |it| (states[it], 1.0))]
            }
            Colouring::Plain => vec![self.densities(states[1])],
            Colouring::Trails { trail } => {
                sprites.draw(&self.of_ages(Texels::Trail, [look.background, trail], TRAIL_SIZE));
                vec![self.densities(states[1])]
            }
            Colouring::Age { young, old } => vec![
                self.of_ages(Texels::Older, [young, old], 1.0),
                self.of_ages(Texels::Born, [young; 2], 1.0),
            ],
            Colouring::Changes { born, died } => vec![
                self.of_ages(Texels::Died, [died; 2], DIED_SIZE),
                self.of_ages(Texels::Older, [states[1]; 2], 1.0),
                self.of_ages(Texels::Born, [born; 2], 1.0),
            ],
        };
        if look.glow > 0.0 {
            sprites.glow(&layers, look.glow);
        }
        layers.iter().for_each(|layer| sprites.draw(layer));
    }

    fn densities(&self, colour: Colour) -> Layer {
        let opacity = |shade: usize| 1.0 - (1.0 - FAINTEST) * (255 - shade) as f32 / 255.0;
        self.of_raster(shades::of_density, |shade| (colour, opacity(shade)))
    }

    fn of_raster(
        &self,
        shade: fn(&Raster, &mut Vec<u8>),
        colour: impl Fn(usize) -> (Colour, f32),
    ) -> Layer {
        let mut shades = Vec::new();
        shade(&self.raster, &mut shades);
        Layer { shades, colours: Box::new(from_fn(colour)), size: 1.0 }
    }

    fn of_ages(&self, wanted: Texels, [low, high]: [Colour; 2], size: f32) -> Layer {
        let mut shades = Vec::new();
        self.ages.shade(wanted, &mut shades);
        let colours = Box::new(from_fn(|shade| (blend(low, high, shade as f32 / 255.0), 1.0)));
        Layer { shades, colours, size }
    }
}
