//! A label's text, set in lines and turned into a path.

use std::sync::LazyLock;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use zeno::{Command, Point};

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::new(epaint_default_fonts::UBUNTU_LIGHT).expect("the built-in font is whole")
});

// These are in ems.
const WIDEST_LINE: f32 = 22.0;
const LINE_HEIGHT: f32 = 1.15;
const BASELINE: f32 = 0.93;

/// Centred lines of text, measured in ems.
pub struct Lettering {
    /// Each glyph, and the way to its origin from the middle of the text.
    glyphs: Vec<(GlyphId, [f32; 2])>,
    pub size: [f32; 2],
}

struct Letter {
    glyph: GlyphId,
    width: f32,
    is_space: bool,
}

impl Lettering {
    /// A letter that the font lacks becomes a question mark.
    pub fn new(text: &str) -> Self {
        Self::within(text, WIDEST_LINE)
    }

    /// The same, with lines of any length.
    pub fn unwrapped(text: &str) -> Self {
        Self::within(text, f32::INFINITY)
    }

    /// The same, in lines of up to `ems`, which must be wider than any letter.
    pub fn within(text: &str, ems: f32) -> Self {
        let size = Size::new(1024.0);
        let (map, metrics) = (FONT.charmap(), FONT.glyph_metrics(size, LocationRef::default()));
        let letter = |letter: char| {
            let is_space = letter.is_whitespace() || letter.is_control();
            let glyph = map.map(if is_space { ' ' } else { letter }).or_else(|| map.map('?'));
            let glyph = glyph.unwrap_or_default();
            Letter { glyph, width: metrics.advance_width(glyph).unwrap_or(0.0) / 1024.0, is_space }
        };
        let paragraphs: Vec<Vec<_>> =
            text.lines().map(|line| line.chars().map(letter).collect()).collect();
        let lines: Vec<_> = paragraphs.iter().flat_map(|letters| wrapped(letters, ems)).collect();
        let height = LINE_HEIGHT * lines.len() as f32;
        let (mut glyphs, mut widest) = (Vec::new(), 0.0);
        for (row, line) in lines.into_iter().enumerate() {
            let width: f32 = line.iter().map(|letter| letter.width).sum();
            let mut x = -width / 2.0;
            for letter in line {
                glyphs
                    .push((letter.glyph, [x, row as f32 * LINE_HEIGHT + BASELINE - height / 2.0]));
                x += letter.width;
            }
            widest = width.max(widest);
        }
        Self { glyphs, size: [widest, height] }
    }

    /// The glyphs' outlines at `em` pixels to an em, around the middle of the text.
    pub fn outline(&self, em: f32) -> Vec<Command> {
        let (mut pen, outlines) = (Pen::default(), FONT.outline_glyphs());
        for &(glyph, [x, y]) in &self.glyphs {
            // A baseline on the edge of a pixel keeps the letters sharp.
            pen.origin = [x * em, (y * em).round()];
            _ = outlines.get(glyph).map(|outline| outline.draw(Size::new(em), &mut pen));
        }
        pen.path
    }
}

/// A paragraph's lines. They break at spaces, and within a word that is longer than a line.
fn wrapped(mut rest: &[Letter], ems: f32) -> Vec<&[Letter]> {
    let mut lines = Vec::new();
    loop {
        let mut width = 0.0;
        let overflow = rest.iter().position(|letter| {
            width += letter.width;
            width > ems
        });
        let Some(overflow) = overflow else {
            lines.push(rest);
            return lines;
        };
        let space = rest[..=overflow].iter().rposition(|letter| letter.is_space);
        lines.push(&rest[..space.unwrap_or(overflow)]);
        rest = &rest[space.map_or(overflow, |space| space + 1)..];
    }
}

/// Collects glyphs' outlines. A font's y grows upwards.
#[derive(Default)]
struct Pen {
    path: Vec<Command>,
    origin: [f32; 2],
}

impl Pen {
    fn place(&self, x: f32, y: f32) -> Point {
        Point::new(self.origin[0] + x, self.origin[1] - y)
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.push(Command::MoveTo(self.place(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.push(Command::LineTo(self.place(x, y)));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.push(Command::QuadTo(self.place(cx, cy), self.place(x, y)));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.path.push(Command::CurveTo(self.place(ax, ay), self.place(bx, by), self.place(x, y)));
    }

    fn close(&mut self) {
        self.path.push(Command::Close);
    }
}
