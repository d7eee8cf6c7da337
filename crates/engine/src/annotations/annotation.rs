//! Labels, arrows and outlines on the board. The game and the pictures draw them by these rules.

use serde::{Deserialize, Serialize};

use super::point::{Point, Velocity};
use super::values::{Colour, MAX_CORNERS, is_default, is_short};
use crate::{Cell, Pattern, Rect, Rule, Transform};

/// A label's height in pixels, unless it states one.
const TEXT_SIZE: f32 = 18.0;
/// Text grows and shrinks with the zoom, but only between these heights.
const READABLE: (f32, f32) = (13.0, 30.0);

/// What an annotation draws.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "each shape describes its fields")]
pub enum Shape {
    /// Text that is centred on a point.
    Label { at: Point, text: String },
    /// An arrow whose head is at `to`.
    Arrow { from: Point, to: Point },
    /// Two opposite corners.
    Box { from: Point, to: Point },
    /// A line through the corners. A filled one is closed.
    Line { corners: Vec<Point>, filled: bool },
}

/// A shape on the board, with its style and the generations and zooms that show it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Annotation {
    /// Where it is at the first generation of its span, or else at generation 0.
    pub shape: Shape,
    /// The pixels a cell that it was made for.
    pub zoom: f64,
    /// The first and last generations that show it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub span: Option<(u128, u128)>,
    /// How it moves, so that it can follow a spaceship.
    #[serde(default, skip_serializing_if = "is_default")]
    pub velocity: Velocity,
    /// The least and greatest zoom that show it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub zooms: Option<(f64, f64)>,
    /// `None` takes the default for the background.
    #[serde(default, skip_serializing_if = "is_default")]
    pub colour: Option<Colour>,
    /// From 0 to 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub opacity: Option<f32>,
    /// A label's height or a line's width, in pixels at its own zoom.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<f32>,
    /// A label's turn, in degrees clockwise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub angle: f32,
    /// Two opposite corners of the stamp that it came with. A selection of that takes it along.
    #[serde(default, skip_serializing_if = "is_default")]
    pub part: Option<(Point, Point)>,
    /// LifeViewer's commands for it and those after it that Vivarium does not follow.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ignored: Vec<String>,
}

impl Shape {
    /// A label's middle, an arrow's tail and head, a box's two corners, or a line's corners.
    pub fn points(&self) -> Vec<Point> {
        self.clone().points_mut().into_iter().map(|point| *point).collect()
    }

    /// [`Shape::points`], to change them.
    pub fn points_mut(&mut self) -> Vec<&mut Point> {
        match self {
            Self::Label { at, .. } => vec![at],
            Self::Arrow { from, to } | Self::Box { from, to } => vec![from, to],
            Self::Line { corners, .. } => corners.iter_mut().collect(),
        }
    }

    /// The corners of its outline, without an arrow's head.
    pub fn path(&self) -> Vec<Point> {
        match self {
            Self::Label { .. } => Vec::new(),
            &Self::Arrow { from, to } => vec![from, to],
            &Self::Box { from, to } => {
                let [a, b] = [from, to].map(|point| point.hundredths_from(Cell::default()));
                let across = from.plus_hundredths((b.0 - a.0, 0));
                vec![from, across, to, from.plus_hundredths((0, b.1 - a.1)), from]
            }
            Self::Line { corners, filled } => {
                corners.iter().chain(corners.first().filter(|_| *filled)).copied().collect()
            }
        }
    }

    /// A box along the outer edges of `area`.
    pub fn around(area: Rect) -> Self {
        Self::Box {
            from: Point::from(area.top_left()).plus_hundredths((-50, -50)),
            to: Point::from(area.bottom_right()).plus_hundredths((50, 50)),
        }
    }
}

impl Annotation {
    /// One in the default style, which does not move and always shows.
    pub fn new(shape: Shape, zoom: f64) -> Self {
        Self {
            shape,
            zoom,
            span: None,
            velocity: (0.0, 0.0),
            zooms: None,
            colour: None,
            opacity: None,
            size: None,
            angle: 0.0,
            part: None,
            ignored: Vec::new(),
        }
    }

    /// A label in the default style, centred on a cell or a point.
    pub fn label(text: &str, at: impl Into<Point>, zoom: f64) -> Self {
        Self::new(Shape::Label { at: at.into(), text: text.into() }, zoom)
    }

    /// A label's text.
    pub fn text(&self) -> Option<&str> {
        if let Shape::Label { text, .. } = &self.shape { Some(text) } else { None }
    }

    /// Whether it shows at `generation`.
    pub fn is_on_at(&self, generation: u128) -> bool {
        self.span.is_none_or(|(first, last)| (first..=last).contains(&generation))
    }

    /// Whether it shows at `zoom` pixels a cell.
    pub fn is_on_at_zoom(&self, zoom: f64) -> bool {
        self.zooms.is_none_or(|(least, most)| (least..=most).contains(&zoom))
    }

    /// A label's height in pixels at `zoom` pixels a cell.
    pub fn text_size(&self, zoom: f64) -> f32 {
        (self.size.unwrap_or(TEXT_SIZE) * (zoom / self.zoom) as f32).clamp(READABLE.0, READABLE.1)
    }

    /// A line's width in pixels, at any zoom.
    pub fn line_width(&self) -> f32 {
        self.size.unwrap_or(2.0).clamp(1.5, 6.0)
    }

    /// Its opacity. Text is never so faint that it cannot be read.
    pub fn strength(&self) -> f32 {
        self.opacity.unwrap_or(1.0).max(if self.text().is_some() { 0.75 } else { 0.0 })
    }

    /// The shape, where it has ridden to by `generation`.
    pub fn shape_at(&self, generation: u128) -> Shape {
        let mut shape = self.shape.clone();
        let age = difference(generation, self.first_generation());
        shape.points_mut().into_iter().for_each(|it| *it = it.carried(self.velocity, age));
        shape
    }

    /// The points of [`Annotation::shape_at`].
    pub fn points_at(&self, generation: u128) -> impl Iterator<Item = Point> + use<> {
        self.shape_at(generation).points().into_iter()
    }

    /// The cells that its points are in at `generation`. A label's text reaches further.
    pub fn bounds_at(&self, generation: u128) -> Option<Rect> {
        self.points_at(generation).map(|it| Rect::new(it.cell(), it.cell())).reduce(Rect::union)
    }

    /// Whether it is on show at `generation`, and wholly inside `area` then.
    pub fn is_within(&self, area: Rect, generation: u128) -> bool {
        self.is_on_at(generation) && self.points_at(generation).all(|it| area.contains(it.cell()))
    }

    /// Changes its span and velocity, and leaves it where it is at `generation`.
    pub fn set_motion(&mut self, span: Option<(u128, u128)>, velocity: Velocity, generation: u128) {
        self.shape = self.shape_at(generation);
        (self.span, self.velocity) = (span, velocity);
        let age = difference(self.first_generation(), generation);
        self.shape.points_mut().into_iter().for_each(|it| *it = it.carried(velocity, age));
    }

    /// The same annotation for a board whose generation `new` is this one's `old`, unless its span
    /// is over by then.
    pub fn retimed(&self, old: u128, new: u128) -> Option<Self> {
        let shifted = |generation: u128| generation.saturating_sub(old).saturating_add(new);
        let mut moved = Self { shape: self.shape_at(old), velocity: (0.0, 0.0), ..self.clone() };
        moved.set_motion(self.span.map(|(a, b)| (shifted(a), shifted(b))), self.velocity, new);
        self.span.is_none_or(|(_, last)| last >= old).then_some(moved)
    }

    /// Ties it to a stamp's `area`, unless it rides or is tied to a part of that already.
    pub fn tie_to(&mut self, area: Rect) {
        if self.velocity == (0.0, 0.0) {
            self.part.get_or_insert((area.top_left().into(), area.bottom_right().into()));
        }
    }

    /// Whether the stamp that it came with is in `area`. An oscillator may have shrunk a little.
    pub fn has_part_in(&self, area: Rect) -> bool {
        let is_in = |corner: Point| area.grown(2).contains(corner.cell());
        self.part.is_some_and(|(from, to)| is_in(from) && is_in(to))
    }

    /// Moves it by so many hundredths of a cell.
    pub fn shift(&mut self, hundredths: (i128, i128)) {
        self.places().for_each(|it| *it = it.plus_hundredths(hundredths));
    }

    /// Turns or flips its place and course as [`Rule::turn`] does cells. Text stays the right way up.
    pub fn turn(&mut self, transform: Transform, rule: &Rule) {
        let [right, down] = [(1, 0), (0, 1)].map(|step| {
            let turned = Pattern::from_cells([step]).and_then(|cell| rule.turn(&cell, transform));
            turned.ok().and_then(|cell| cell.cells().next()).unwrap_or_default()
        });
        self.places().for_each(|it| *it = it.turned([right, down]));
        let (dx, dy) = self.velocity;
        let along = |right: i64, down: i64| right as f64 * dx + down as f64 * dy + 0.0;
        self.velocity = (along(right.x, down.x), along(right.y, down.y));
    }

    /// Whether its numbers make sense, and it is within the limits.
    pub fn is_usable(&self) -> bool {
        let (least, most) = self.zooms.unwrap_or((1.0, 1.0));
        let sizes = [self.zoom, least, most, self.size.unwrap_or(1.0).into()];
        sizes.iter().all(|size| size.is_normal() && *size > 0.0)
            && [self.velocity.0, self.velocity.1, self.angle.into()].iter().all(|it| it.is_finite())
            && self.opacity.is_none_or(|opacity| (0.0..=1.0).contains(&opacity))
            && self.span.is_none_or(|(first, last)| first <= last)
            && self.text().is_none_or(is_short)
            && (1..=MAX_CORNERS).contains(&self.shape.points().len())
    }

    fn places(&mut self) -> impl Iterator<Item = &mut Point> {
        let corners = self.part.iter_mut().flat_map(|(from, to)| [from, to]);
        self.shape.points_mut().into_iter().chain(corners)
    }

    fn first_generation(&self) -> u128 {
        self.span.map_or(0, |(first, _)| first)
    }
}

fn difference(a: u128, b: u128) -> f64 {
    if a >= b { (a - b) as f64 } else { -((b - a) as f64) }
}
