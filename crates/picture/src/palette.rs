//! The colours of a rule's states on a given board, and the 256 that a picture file has for them.

use std::collections::BTreeMap;

use vivarium_engine::Rule;
use vivarium_engine::annotations::{Annotation, Colour};
use vivarium_engine::rule::Family;

/// What a dying cell goes through, on a dark board.
const EMBERS: [Colour; 4] =
    [[0x4f, 0xa8, 0xff], [0x8b, 0x5c, 0xf6], [0xc0, 0x3a, 0x9b], [0x6b, 0x21, 0x48]];
/// The least difference in lightness, from 0 to 1, between a cell and the board.
const CONTRAST: f32 = 0.13;

/// A colour for each state of `rule`, on a board of `background` where plain live cells are `cells`.
/// A colour that a script has `asked` for comes before the rule's own.
pub fn state_colours(
    rule: &Rule,
    asked: &BTreeMap<u8, Colour>,
    background: Colour,
    cells: Colour,
) -> [Colour; 256] {
    std::array::from_fn(|state| {
        let (state, last) = (state as u8, rule.states() - 1);
        let on_dark = match rule.state_colour(state) {
            _ if state == 0 => return background,
            _ if let Some(&colour) = asked.get(&state) => return legible(colour, background),
            Some(colour) => colour,
            None if let Family::Cyclic(_) = rule.family() => {
                hue(0.55 + 0.8 * f32::from(state - 1) / f32::from(last))
            }
            None if state == 1 || u16::from(state) > last => return cells,
            None if rule.fades() => ember(f32::from(state - 2) / f32::from(last - 1)),
            None => hue(f32::from(state) * 0.381_966),
        };
        // What stands out by being light on a dark board does so by being dark on a light one.
        let wanted = match is_dark(background) {
            true => lightness(on_dark).max(lightness(background) + CONTRAST),
            false => (0.95 - 0.8 * lightness(on_dark)).min(lightness(background) - CONTRAST),
        };
        with_lightness(on_dark, wanted.clamp(0.0, 1.0))
    })
}

/// An annotation's colour on `background`, or `None` for that of ordinary text.
pub fn annotation_colour(annotation: &Annotation, background: Colour) -> Option<Colour> {
    let plain_line = annotation.text().is_none().then_some([0xff, 0xd1, 0x66]);
    annotation.colour.or(plain_line).map(|colour| legible(colour, background))
}

/// `colour`, made lighter or darker if it would be hard to read on `background`.
pub fn legible(colour: Colour, background: Colour) -> Colour {
    let wanted = match lightness(background) {
        dark @ ..0.5 => lightness(colour).max(dark + 0.45),
        light => lightness(colour).min(light - 0.5),
    };
    with_lightness(colour, wanted)
}

/// Whether light colours show best on `background`.
pub fn is_dark(background: Colour) -> bool {
    lightness(background) < 0.5
}

fn lightness([red, green, blue]: Colour) -> f32 {
    (0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)) / 255.0
}

fn with_lightness(colour: Colour, wanted: f32) -> Colour {
    match lightness(colour) {
        own if own < wanted => blend(colour, [255; 3], (wanted - own) / (1.0 - own)),
        own if own > wanted => blend([0; 3], colour, wanted / own),
        _ => colour,
    }
}

pub fn blend(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2]
        .map(|at| (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share).round() as u8)
}

/// The colour of a cell that is this far, from 0 up to 1, through its dying.
fn ember(age: f32) -> Colour {
    let place = age * (EMBERS.len() - 1) as f32;
    blend(EMBERS[place as usize], EMBERS[place as usize + 1], place.fract())
}

/// A bright colour, this many turns round the wheel. Golden steps keep neighbours apart.
fn hue(turns: f32) -> Colour {
    [0.0, 2.0, 1.0].map(|third: f32| {
        let distance = ((turns + third / 3.0).fract() * 6.0 - 3.0).abs();
        (70.0 + 185.0 * (distance - 1.0).clamp(0.0, 1.0)) as u8
    })
}

/// The colours of an indexed picture: the background, and as many shades of each state as fit.
pub struct Palette {
    /// The red, green and blue of each of the 256.
    pub colours: [Colour; 256],
    shades: usize,
}

impl Palette {
    pub fn new(states: [Colour; 256], highest_state: u16) -> Self {
        let shades = 255 / u32::from(highest_state.max(1));
        let colours = std::array::from_fn(|index| {
            let Some(index) = (index as u32).checked_sub(1) else { return states[0] };
            let (from, to) = (states[0], states[1 + (index / shades) as usize]);
            let shade = index % shades + 1;
            [0, 1, 2].map(|at| {
                ((u32::from(from[at]) * (shades - shade) + u32::from(to[at]) * shade) / shades)
                    as u8
            })
        });
        Self { colours, shades: shades as usize }
    }

    /// The index of each pixel's colour. With no `states`, all are in state 1.
    pub fn indices(&self, shades: &[u8], states: &[u8]) -> impl Iterator<Item = u8> {
        shades.iter().enumerate().map(|(at, &shade)| {
            let state = states.get(at).map_or(0, |&state| usize::from(state - 1));
            match (usize::from(shade) * self.shades + 170) / 255 {
                0 => 0,
                shade => (state * self.shades + shade) as u8,
            }
        })
    }
}
