//! A label's text, set in lines and turned into pixels.

use std::sync::LazyLock;

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::new(epaint_default_fonts::UBUNTU_LIGHT).expect("the built-in font is whole")
});

// These are in ems.
const WIDEST_LINE: f32 = 22.0;
const LINE_HEIGHT: f32 = 1.15;
const BASELINE: f32 = 0.93;
/// No glyph goes further than this from its origin.
const GLYPH_REACH: f32 = 1.5;

/// Centred lines of text, measured in ems.
pub struct Lettering {
    /// Each glyph, and the way to its origin from the middle of the text.
    glyphs: Vec<(GlyphId, [f32; 2])>,
    pub size: [f32; 2],
}

/// Where text goes in a picture.
#[derive(Clone, Copy)]
pub struct Placing {
    pub middle: [f32; 2],
    /// Pixels to an em.
    pub em: f32,
    /// The sine and cosine of its turn, clockwise.
    pub turn: (f32, f32),
}

impl Placing {
    fn turned(self, [x, y]: [f32; 2]) -> [f32; 2] {
        let (sin, cos) = self.turn;
        [x * cos - y * sin, x * sin + y * cos]
    }

    /// A way in the picture, as a way along and down the text.
    pub fn unturned(self, way: [f32; 2]) -> [f32; 2] {
        Self { turn: (-self.turn.0, self.turn.1), ..self }.turned(way)
    }
}

struct Letter {
    glyph: GlyphId,
    width: f32,
    is_space: bool,
}

impl Lettering {
    /// A letter that the font lacks becomes a question mark.
    pub fn new(text: &str) -> Self {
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
        let lines: Vec<_> = paragraphs.iter().flat_map(|letters| wrapped(letters)).collect();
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

    /// Tells `cover` how much of each pixel the text covers, in a picture of `size`.
    pub fn draw(&self, at: Placing, size: [usize; 2], mut cover: impl FnMut([usize; 2], f32)) {
        let reach = (GLYPH_REACH * at.em).ceil();
        let side = 2 * reach as usize + 2;
        let mut pen = Pen {
            rasterizer: Rasterizer::new(side, side),
            at,
            origin: [0.0; 2],
            start: Point::default(),
            last: Point::default(),
        };
        let outlines = FONT.outline_glyphs();
        for &(glyph, [x, y]) in &self.glyphs {
            // A baseline on the edge of a pixel keeps the letters sharp.
            let way = at.turned([x * at.em, (y * at.em).round()]);
            let origin = [0, 1].map(|axis| at.middle[axis] + way[axis]);
            let is_near = |axis: usize| (-reach..size[axis] as f32 + reach).contains(&origin[axis]);
            let Some(outline) = outlines.get(glyph).filter(|_| is_near(0) && is_near(1)) else {
                continue;
            };
            let corner = origin.map(|along| along.floor() - reach);
            pen.origin = [0, 1].map(|axis| origin[axis] - corner[axis]);
            pen.rasterizer.clear();
            if outline.draw(Size::new(at.em), &mut pen).is_err() {
                continue;
            }
            pen.rasterizer.for_each_pixel_2d(|x, y, share| {
                let [x, y] = [corner[0] + x as f32, corner[1] + y as f32];
                let is_inside =
                    (0.0..size[0] as f32).contains(&x) && (0.0..size[1] as f32).contains(&y);
                if share > 0.02 && is_inside {
                    // The font's strokes are thinner than a pixel, and would look faint.
                    cover([x as usize, y as usize], share.min(1.0).powf(0.7));
                }
            });
        }
    }
}

/// A paragraph's lines. They break at spaces, and within a word that is longer than a line.
fn wrapped(mut rest: &[Letter]) -> Vec<&[Letter]> {
    let mut lines = Vec::new();
    loop {
        let mut width = 0.0;
        let overflow = rest.iter().position(|letter| {
            width += letter.width;
            width > WIDEST_LINE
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

/// Passes a glyph's outline to the rasteriser. A font's y grows upwards.
struct Pen {
    rasterizer: Rasterizer,
    at: Placing,
    origin: [f32; 2],
    start: Point,
    last: Point,
}

impl Pen {
    fn place(&self, x: f32, y: f32) -> Point {
        let [x, y] = self.at.turned([x, -y]);
        point(self.origin[0] + x, self.origin[1] + y)
    }

    /// Goes to a point, and gives the one before and that one.
    fn go(&mut self, x: f32, y: f32) -> (Point, Point) {
        let to = self.place(x, y);
        (std::mem::replace(&mut self.last, to), to)
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.start = self.go(x, y).1;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (from, to) = self.go(x, y);
        self.rasterizer.draw_line(from, to);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        let (control, (from, to)) = (self.place(cx, cy), self.go(x, y));
        self.rasterizer.draw_quad(from, control, to);
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        let (first, second, (from, to)) = (self.place(ax, ay), self.place(bx, by), self.go(x, y));
        self.rasterizer.draw_cubic(from, first, second, to);
    }

    fn close(&mut self) {
        self.rasterizer.draw_line(self.last, self.start);
    }
}
