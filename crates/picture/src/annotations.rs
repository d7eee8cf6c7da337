//! A scene's annotations in a picture: the room that they need, and how they look.

use vivarium_engine::annotations::{Annotation, Colour, Label, Point, Shape, lay_out_labels};
use vivarium_engine::{Cell, JobContext, Rect};
use zeno::{Cap, Join, Stroke, Style};

use super::error::PictureError;
use super::lettering::Lettering;
use super::painting::{Ink, Painting, Place};
use super::palette::annotation_colour;
use super::plate::Plate;

/// Cells show through a filled shape.
const FILL_OPACITY: f32 = 0.25;
/// How many times over the annotations may cover a picture, which counts as at least a megapixel.
const MAX_OVERDRAW: usize = 32;

/// The generation that a picture or a frame shows, and how many whole cells its camera has moved.
#[derive(Clone, Copy)]
pub struct Moment {
    pub generation: u128,
    pub camera: (i64, i64),
}

impl Moment {
    /// Where `point` is on the board as the camera sees it.
    pub fn seen(self, point: Point) -> Point {
        point.plus_hundredths((-100 * i128::from(self.camera.0), -100 * i128::from(self.camera.1)))
    }
}

/// How the board lies in a picture.
pub struct Mapping<'a> {
    pub place: &'a dyn Fn(Point) -> Place,
    /// Pixels to a cell.
    pub zoom: f64,
    /// How many times their usual size text and lines are.
    pub magnification: f32,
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

    /// Paints the lines of `generation`, and the labels over those.
    pub async fn paint(
        &self,
        painting: &mut Painting,
        Mapping { place, zoom, magnification }: Mapping<'_>,
        generation: u128,
        background: Colour,
        cx: &JobContext,
    ) -> Result<(), PictureError> {
        let zoom = zoom / f64::from(magnification);
        let is_on = |it: &Annotation| it.is_on_at(generation) && it.is_on_at_zoom(zoom);
        let (mut lines, mut texts, mut labels) = (Vec::new(), Vec::new(), Vec::new());
        for Item { annotation, lettering, .. } in &self.0 {
            match (annotation.shape_at(generation), lettering) {
                _ if !is_on(annotation) => {}
                (Shape::Label { at, .. }, Some(lettering)) => {
                    // Text on whole pixels does not shimmer as it moves.
                    let middle = place(at).map(|along| along.round() as f32);
                    labels.push(Label { annotation, middle, priority: 0 });
                    texts.push((lettering, annotation.text_size(zoom) * magnification));
                }
                (shape, _) => lines.push((*annotation, shape)),
            }
        }

        let colour = |of: &Annotation| {
            annotation_colour(of, background).unwrap_or(Plate::text_colour(background))
        };
        for (annotation, shape) in lines {
            let ink = Ink::new(colour(annotation), annotation.strength());
            let corners = shape.path().into_iter().map(place).collect();
            paint_line(painting, &shape, corners, annotation.line_width() * magnification, ink);
            check_overdraw(painting, cx).await?;
        }
        let measure = |index: usize| texts[index].0.size.map(|ems| ems * texts[index].1);
        for index in lay_out_labels(&labels, painting.size.map(|it| it as f32), zoom, measure) {
            let (Label { annotation, middle, .. }, (lettering, em)) = (labels[index], texts[index]);
            let ink = Ink::new(colour(annotation), annotation.strength());
            Plate { lettering, em }.paint(painting, middle, annotation.angle, ink, background);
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

    /// How many pixels it reaches beyond its points, across and down.
    fn reach(&self, zoom: f64) -> [f32; 2] {
        match &self.lettering {
            Some(lettering) => {
                let [x, y] = Plate { lettering, em: self.annotation.text_size(zoom) }.half_size();
                let (sin, cos) = self.annotation.angle.to_radians().sin_cos();
                [x * cos.abs() + y * sin.abs(), x * sin.abs() + y * cos.abs()]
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

fn paint_line(painting: &mut Painting, shape: &Shape, corners: Vec<Place>, width: f32, ink: Ink) {
    let mut path = painting.polyline(corners.clone());
    if matches!(shape, Shape::Line { filled: true, .. }) {
        let faint = Ink { opacity: FILL_OPACITY * ink.opacity, ..ink };
        painting.paint(&path, Style::default(), None, faint);
    } else if let (Shape::Arrow { .. }, &[tail, head]) = (shape, &corners[..]) {
        let (x, y) = (tail[0] - head[0], tail[1] - head[1]);
        let length = (6.0 + 3.0 * f64::from(width)).min(x.hypot(y) / 2.0);
        let [left, right] = [-0.5, 0.5].map(|turn| {
            let (sin, cos) = (y.atan2(x) + turn).sin_cos();
            [head[0] + length * cos, head[1] + length * sin]
        });
        path.extend(painting.polyline(vec![left, head, right]));
    }
    painting.paint(&path, Stroke::new(width).cap(Cap::Round).join(Join::Round).into(), None, ink);
}
