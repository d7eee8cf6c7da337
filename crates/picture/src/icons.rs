//! The `@ICONS` of a rule file: a small picture for each state, in up to three sizes.
//!
//! They are only looks, so what cannot be read is left out, and those states are drawn as usual.

use std::collections::BTreeMap;

use vivarium_engine::RuleFile;
use vivarium_engine::annotations::Colour;

const SIDES: [usize; 3] = [7, 15, 31];
/// The width and height of a [`Part`], in an icon's pixels.
pub const PART_SIZE: [usize; 2] = [16, 8];

/// All the icons of a rule.
#[derive(Default)]
pub struct Icons {
    /// For each side, the icons from state 1 on. The last also serves for any later state.
    by_side: BTreeMap<usize, Vec<Vec<Part>>>,
}

/// The pixels of one colour in a part of an icon.
#[derive(Debug, PartialEq)]
pub struct Part {
    /// Where it starts in the icon.
    pub corner: [usize; 2],
    /// Its colour.
    pub paint: Paint,
    /// A bit for each pixel, in reading order from the lowest.
    pub pixels: u128,
}

/// How a pixel of an icon is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Paint {
    /// The state's own colour, this opaque. It is for icons that have only greys.
    Shade(u8),
    /// A colour of its own.
    Colour(Colour),
}

impl Icons {
    /// The icons in `file`, which may have none.
    pub fn of(file: &RuleFile) -> Self {
        let lines = file.other_sections().lines().skip_while(|line| !line.starts_with("@ICONS"));
        let lines = Vec::from_iter(lines.skip(1).take_while(|line| !line.starts_with('@')));
        let mut by_side = BTreeMap::new();
        for block in lines.chunk_by(|_, next| *next != "XPM") {
            let shape = block.iter().find_map(|line| named_shape(line));
            by_side
                .extend(shape.into_iter().flat_map(|shape| SIDES.map(|side| drawn(side, shape))));
            by_side.extend(xpm(block
                .iter()
                .filter_map(|line| line.strip_prefix('"')?.split('"').next())));
        }
        Self { by_side }
    }

    /// The side of the icons that suit cells of this many pixels, and those icons.
    pub fn at(&self, pixels: f32) -> Option<(usize, &[Vec<Part>])> {
        let fitting = self.by_side.range(..=pixels as usize).next_back();
        // A large icon can still be made out at half its size.
        let shrunk = || self.by_side.range(..=(2.0 * pixels) as usize).next();
        let (&side, icons) = fitting.or_else(shrunk).filter(|_| pixels >= SIDES[0] as f32)?;
        Some((side, icons))
    }
}

/// Whether a point is in the shape, where the icon runs from -1 to 1.
fn named_shape(name: &str) -> Option<fn(f32, f32) -> bool> {
    Some(match name {
        "circles" => |x, y| x.hypot(y) < 0.9,
        "diamonds" => |x, y| x.abs() + y.abs() < 1.0,
        "hexagons" => |x, y| x.abs() < 0.85 && x.abs() * 0.58 + y.abs() < 0.98,
        "triangles" => |x, y| x <= y,
        _ => return None,
    })
}

fn drawn(side: usize, shape: fn(f32, f32) -> bool) -> (usize, Vec<Vec<Part>>) {
    let at = |pixel: usize| (2 * pixel + 1) as f32 / side as f32 - 1.0;
    let pixels = (0..side * side).map(|it| shape(at(it % side), at(it / side)));
    (side, vec![parts(side, pixels.map(|is_in| is_in.then_some(Paint::Shade(255))))])
}

/// The quoted lines of an XPM picture: its sizes, its colours, and squares one below the other.
fn xpm<'a>(mut lines: impl Iterator<Item = &'a str>) -> Option<(usize, Vec<Vec<Part>>)> {
    let numbers = lines.next()?.split_whitespace().map(|it| it.parse::<usize>().ok());
    let [side, _, colours, width @ 1..=2] = numbers.collect::<Option<Vec<_>>>()?[..] else {
        return None;
    };
    let colour = |line: &'a str| {
        let (key, rest) = line.split_at_checked(width)?;
        let code = rest.split_once('#').map_or(Some(0), |it| u32::from_str_radix(it.1, 16).ok())?;
        let [_, rgb @ ..] = code.to_be_bytes();
        Some((key.as_bytes(), rgb))
    };
    let colours: BTreeMap<_, Colour> =
        lines.by_ref().take(colours).map(colour).collect::<Option<_>>()?;
    let is_grey = colours.values().all(|&[red, green, blue]| red == green && green == blue);
    let paint = |key: &[u8]| {
        let colour = *colours.get(key).filter(|&&colour| colour != [0; 3])?;
        Some(if is_grey { Paint::Shade(colour[0]) } else { Paint::Colour(colour) })
    };
    let side = Some(side).filter(|side| SIDES.contains(side))?;
    let rows = Vec::from_iter(lines.take(255 * side).take_while(|row| row.len() == side * width));
    let icon = |rows: &[&str]| {
        parts(side, rows.iter().flat_map(|row| row.as_bytes().chunks(width)).map(paint))
    };
    Some((side, Vec::from_iter(rows.chunks_exact(side).map(icon)))).filter(|it| !it.1.is_empty())
}

fn parts(side: usize, pixels: impl Iterator<Item = Option<Paint>>) -> Vec<Part> {
    let ([width, height], mut parts) = (PART_SIZE, BTreeMap::<_, u128>::new());
    for (at, paint) in pixels.enumerate().filter_map(|(at, paint)| Some((at, paint?))) {
        let (x, y) = (at % side, at / side);
        let corner = [x - x % width, y - y % height];
        *parts.entry((corner, paint)).or_default() |= 1 << (y % height * width + x % width);
    }
    parts.into_iter().map(|((corner, paint), pixels)| Part { corner, paint, pixels }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn icons(section: &str) -> Icons {
        Icons::of(
            &RuleFile::parse(&format!("@RULE Dots\n@ICONS\n{section}\n@OTHER\ncircles")).unwrap(),
        )
    }

    /// Two icons: a pixel in the second row of the first, and in the last corner of the second.
    fn picture(side: usize, colour: &str) -> String {
        let mut rows = vec![vec!["  "; side]; 2 * side];
        (rows[1][2], rows[2 * side - 1][side - 1]) = ("ab", "ab");
        let rows = String::from_iter(rows.iter().map(|row| format!("\"{}\",\n", row.concat())));
        format!(
            "XPM\n/* sizes */\n\"{side} {} 2 2\"\n\"   c #000000\"\n\"ab c {colour}\"\n{rows}",
            2 * side
        )
    }

    #[test]
    fn pixels_keep_their_places_and_greys_take_the_state_s_colour() {
        let icons = icons(&(picture(31, "#FF8000") + &picture(7, "#808080")));
        let part = |corner, paint, bit: u32| vec![Part { corner, paint, pixels: 1 << bit }];
        let (grey, orange) = (Paint::Shade(128), Paint::Colour([255, 128, 0]));
        assert_eq!(
            icons.at(30.0),
            Some((7, &[part([0, 0], grey, 18), part([0, 0], grey, 102)][..]))
        );
        assert_eq!(
            icons.at(31.0),
            Some((31, &[part([0, 0], orange, 18), part([16, 24], orange, 110)][..]))
        );
        assert_eq!(icons.at(6.0), None);
    }

    #[test]
    fn a_shape_may_be_named() {
        let icons = icons("triangles");
        let (side, [parts]) = icons.at(20.0).unwrap() else { panic!("one icon serves all states") };
        assert_eq!((side, parts.iter().map(|it| it.pixels.count_ones()).sum()), (15, 120u32));
    }

    #[test]
    fn what_is_not_an_icon_is_left_out() {
        let whole = picture(7, "#FFFFFF");
        assert!(icons(&whole).at(64.0).is_some());
        for broken in [
            picture(8, "#FFFFFF"),
            picture(7, "#é"),
            whole.replace("2 2", "2 0"),
            whole[..90].into(),
        ] {
            assert_eq!(icons(&broken).at(64.0), None, "{broken}");
        }
    }
}
