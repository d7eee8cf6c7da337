//! A scene's annotations in a picture: the room that they need, and how they look.

use vivarium_engine::guide::{Annotation, Colour, Label, Point, Shape, lay_out_labels};
use vivarium_engine::job::JobContext;
use vivarium_engine::{Cell, Rect};

use super::PictureError;
use super::canvas::Canvas;
use super::lettering::{Lettering, Placing};
use super::painting::{Painting, Place, turned_reach};
use super::palette::{blend, is_dark, legible};

/// The room beside and above a label's text, and the radius of its plate's corners, in ems.
const PADDING: [f32; 2] = [0.4, 0.2];
const CORNER: f32 = 0.35;
const PLATE_OPACITY: f32 = 0.88;
/// Cells show through a filled shape.
const FILL_OPACITY: f32 = 0.25;
const LINE: Colour = [0xff, 0xd1, 0x66];
/// How many times over the annotations may cover a picture, which counts as at least a megapixel.
const MAX_OVERDRAW: usize = 32;

/// The generation that a picture or a frame shows, and where its camera has moved to.
#[derive(Clone, Copy)]
pub struct Moment {
    pub generation: u128,
    /// In whole cells.
    pub camera: (i64, i64),
    /// In pixels beyond that.
    pub pan: (usize, usize),
}

impl Moment {
    pub fn still(generation: u128) -> Self {
        Self { generation, camera: (0, 0), pan: (0, 0) }
    }

    /// Where `point` is on the board as the camera sees it.
    fn seen(self, point: Point) -> Point {
        point.plus_hundredths((-100 * i128::from(self.camera.0), -100 * i128::from(self.camera.1)))
    }
}

/// The annotations that show in some frame.
pub struct Annotations<'a>(Vec<Item<'a>>);

struct Item<'a> {
    annotation: &'a Annotation,
    lettering: Option<Lettering>,
    /// The cells that its points are in, over all the frames.
    cells: Rect,
}

impl<'a> Annotations<'a> {
    /// `moments` are in order of generation.
    pub async fn new(all: &'a [Annotation], moments: &[Moment], cx: &JobContext) -> Self {
        let mut items = Vec::new();
        for annotation in all {
            items.extend(Item::new(annotation, moments));
            cx.yield_now().await;
        }
        Self(items)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The cells that they take at `zoom` pixels a cell, in a picture of `size` pixels.
    pub fn room(&self, zoom: f64, size: u32) -> Option<Rect> {
        let room = |item: &Item| {
            // A label about as large as the picture would not fit at any zoom.
            let reach = item.reach(zoom).map(|pixels| f64::from(pixels).min(0.4 * f64::from(size)));
            let [x, y] = reach.map(|pixels| (pixels / zoom).round() as i128);
            let (first, last) = (item.cells.top_left().wide(), item.cells.bottom_right().wide());
            Rect::new(
                Cell::clamped(first.0 - x, first.1 - y),
                Cell::clamped(last.0 + x, last.1 + y),
            )
        };
        self.0.iter().filter(|it| it.annotation.is_on_at_zoom(zoom)).map(room).reduce(Rect::union)
    }

    /// Paints the lines, and then the labels over them.
    pub async fn paint(
        &self,
        painting: &mut Painting,
        canvas: &Canvas,
        moment: Moment,
        background: Colour,
        cx: &JobContext,
    ) -> Result<(), PictureError> {
        let zoom = canvas.pixels_per_cell();
        let place = |point: Point| canvas.place(moment.seen(point), moment.pan);
        let is_on = |it: &Annotation| it.is_on_at(moment.generation) && it.is_on_at_zoom(zoom);
        let (mut lines, mut texts, mut labels) = (Vec::new(), Vec::new(), Vec::new());
        for item @ Item { annotation, lettering, .. } in &self.0 {
            match (annotation.shape_at(moment.generation), lettering) {
                _ if !is_on(annotation) => {}
                (Shape::Label { at, .. }, Some(lettering)) => {
                    // Text on whole pixels does not shimmer as it moves.
                    let middle = place(at).map(|along| along.round() as f32);
                    let at = Placing { middle, em: annotation.text_size(zoom), turn: item.turn() };
                    labels.push(Label { annotation, middle, priority: 0 });
                    texts.push((lettering, at));
                }
                (shape, _) => lines.push((*annotation, shape)),
            }
        }

        let (text, plate) = match is_dark(background) {
            true => ([0xee, 0xf2, 0xf4], blend(background, [0xee; 3], 0.06)),
            false => ([0x16, 0x1c, 0x21], [0xff; 3]),
        };
        let colour =
            |of: &Annotation, plain| of.colour.map_or(plain, |own| legible(own, background));
        for (annotation, shape) in lines {
            let path: Vec<_> = shape.path().into_iter().map(place).collect();
            let colour = colour(annotation, legible(LINE, background));
            if matches!(shape, Shape::Line { filled: true, .. }) {
                painting.add_inside(&path);
                painting.paint(colour, FILL_OPACITY * annotation.strength());
            }
            add_outline(painting, &shape, &path, annotation.line_width().into());
            painting.paint(colour, annotation.strength());
            check_overdraw(painting, cx).await?;
        }
        let measure = |index: usize| texts[index].0.size.map(|ems| ems * texts[index].1.em);
        for index in lay_out_labels(&labels, painting.size.map(|it| it as f32), zoom, measure) {
            let ((lettering, at), annotation) = (texts[index], labels[index].annotation);
            let colours = [plate, colour(annotation, text)];
            paint_label(painting, lettering, at, colours, annotation.strength());
            check_overdraw(painting, cx).await?;
        }
        Ok(())
    }
}

impl<'a> Item<'a> {
    fn new(annotation: &'a Annotation, moments: &[Moment]) -> Option<Self> {
        if annotation.text().is_some_and(|text| text.trim().is_empty()) {
            return None;
        }
        // It and the camera both move in straight lines.
        let is_on = |moment: &&Moment| annotation.is_on_at(moment.generation);
        let ends = [moments.iter().find(is_on)?, moments.iter().rfind(is_on)?];
        let cells = ends.into_iter().flat_map(|moment| {
            annotation.points_at(moment.generation).map(|point| moment.seen(point).cell())
        });
        let cells = cells.map(|cell| Rect::new(cell, cell)).reduce(Rect::union)?;
        Some(Self { annotation, lettering: annotation.text().map(Lettering::new), cells })
    }

    fn turn(&self) -> (f32, f32) {
        self.annotation.angle.to_radians().sin_cos()
    }

    /// How many pixels it reaches beyond its points, across and down.
    fn reach(&self, zoom: f64) -> [f32; 2] {
        match &self.lettering {
            Some(text) => {
                turned_reach(half_plate(text, self.annotation.text_size(zoom)), self.turn())
            }
            None => [2.0 + 2.0 * self.annotation.line_width(); 2],
        }
    }
}

async fn check_overdraw(painting: &Painting, cx: &JobContext) -> Result<(), PictureError> {
    if painting.work > MAX_OVERDRAW * painting.pixels.len().max(1 << 20) {
        return Err(PictureError::Crowded { most: MAX_OVERDRAW as u32 });
    }
    cx.yield_now().await;
    Ok(())
}

fn half_plate(lettering: &Lettering, em: f32) -> [f32; 2] {
    [0, 1].map(|axis| ((lettering.size[axis] / 2.0 + PADDING[axis]) * em).round())
}

fn paint_label(
    painting: &mut Painting,
    lettering: &Lettering,
    at: Placing,
    [plate, ink]: [Colour; 2],
    opacity: f32,
) {
    let (half, radius) = (half_plate(lettering, at.em), CORNER * at.em);
    painting.add_plate(at, half, radius);
    painting.paint(plate, PLATE_OPACITY);
    painting.add_rim(at, half, radius);
    painting.paint(ink, 0.25 * opacity);
    painting.add_text(lettering, at);
    painting.paint(ink, opacity);
}

fn add_outline(painting: &mut Painting, shape: &Shape, path: &[Place], width: f64) {
    path.windows(2).for_each(|ends| painting.add_line(ends[0], ends[1], width));
    if let (Shape::Arrow { .. }, &[tail, head]) = (shape, path) {
        let (x, y) = (tail[0] - head[0], tail[1] - head[1]);
        let length = (6.0 + 3.0 * width).min(x.hypot(y) / 2.0);
        for turn in [-0.5, 0.5] {
            let (sin, cos) = (y.atan2(x) + turn).sin_cos();
            painting.add_line(head, [head[0] + length * cos, head[1] + length * sin], width);
        }
    }
}
