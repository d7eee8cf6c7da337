//! `LABEL`, `ARROW` and `POLYLINE`, and the settings that apply to those after them.

use vivarium_engine::annotations::{Annotation, Colour, Point, Shape, Velocity};
use vivarium_engine::{Cell, Rect, Scene};

use super::words::{Command, generation, hundredths, number, text, zoom};
use crate::shared::script::{KINDS, PLAIN_COLOUR, PLAIN_SIZES};

pub struct Annotations {
    origin: Cell,
    /// For each of the [`KINDS`], an annotation with the settings in force.
    pens: [Annotation; 3],
    /// An arrow whose head has no length is a line.
    has_heads: bool,
    /// Settings that are not followed, which go with the next annotation.
    pub ignored: Vec<String>,
    /// Each with whether it stays on the board when the camera tracks.
    found: Vec<(Annotation, bool)>,
}

impl Annotations {
    pub fn new(origin: Cell) -> Self {
        let pen = Annotation::new(Shape::Line { corners: Vec::new(), filled: false }, 1.0);
        let pens = std::array::from_fn(|_| pen.clone());
        Self { origin, pens, has_heads: true, ignored: Vec::new(), found: Vec::new() }
    }

    pub fn set_colour(&mut self, kind: usize, colour: Colour) {
        self.pens[kind].colour = Some(colour).filter(|&colour| colour != PLAIN_COLOUR);
    }

    /// Follows a command, unless its arguments are wrong.
    pub fn follow(&mut self, kind: usize, command: &Command, scene: &Scene) -> Option<()> {
        let mut words = command.arguments.clone();
        words.retain(|&word| word != "FIXED");
        let is_fixed = words.len() < command.arguments.len();
        let mut pen = self.pens[kind].clone();
        match (&command.name[KINDS[kind].len()..], &words[..]) {
            ("" | "LINE" | "FILL", _) => {
                return self.add(command.name, pen, &words, is_fixed, scene);
            }
            ("SIZE", [size, more @ ..]) => {
                if let (1, [head]) = (kind, more) {
                    self.has_heads = number(head)? > 0.0;
                }
                pen.size = Some(number(size)? as f32).filter(|&size| size != PLAIN_SIZES[kind]);
            }
            ("ALPHA", [alpha]) => pen.opacity = Some(number(alpha)? as f32).filter(|&it| it != 1.0),
            ("ANGLE", [angle]) if kind == 0 => pen.angle = number(angle)? as f32,
            ("T", ["ALL" | "OFF"]) => pen.span = None,
            ("T", [first, last, ..]) => {
                pen.span = Some((generation(first, scene)?, generation(last, scene)?));
            }
            ("TRACK", []) if is_fixed => pen.velocity = (0.0, 0.0),
            ("TRACK", [dx, dy]) => pen.velocity = (number(dx)?, number(dy)?),
            ("ZOOMRANGE", ["OFF"]) => pen.zooms = None,
            ("ZOOMRANGE", [least, most]) => pen.zooms = Some((zoom(least)?, zoom(most)?)),
            ("SIZE" | "ALPHA" | "T" | "TRACK" | "ZOOMRANGE", _) => return None,
            _ => self.ignored.push(command.written()),
        }
        let sample = Annotation { shape: Shape::around(Rect::EVERYWHERE), ..pen.clone() };
        sample.is_usable().then(|| self.pens[kind] = pen)
    }

    fn add(
        &mut self,
        name: &str,
        pen: Annotation,
        words: &[&str],
        is_fixed: bool,
        scene: &Scene,
    ) -> Option<()> {
        let point =
            |x, y| Some(Point::from(self.origin).plus_hundredths((hundredths(x)?, hundredths(y)?)));
        let (shape, own_zoom) = match (name, words) {
            ("LABEL", &[x, y, zoom, string]) => {
                (Shape::Label { at: point(x, y)?, text: text(string, scene)? }, zoom)
            }
            ("ARROW", &[x1, y1, x2, y2, zoom]) if !self.has_heads => {
                (outline(vec![point(x1, y1)?, point(x2, y2)?], false), zoom)
            }
            ("ARROW", &[x1, y1, x2, y2, zoom]) => {
                (Shape::Arrow { from: point(x1, y1)?, to: point(x2, y2)? }, zoom)
            }
            ("POLYLINE" | "POLYFILL", &[ref pairs @ .., zoom]) if pairs.len() % 2 == 0 => {
                let corners = pairs.chunks(2).map(|pair| point(pair[0], pair[1]));
                (outline(corners.collect::<Option<_>>()?, name == "POLYFILL"), zoom)
            }
            _ => return None,
        };
        let mut annotation = Annotation { shape, zoom: zoom(own_zoom)?, ..pen };
        annotation.is_usable().then(|| {
            annotation.ignored = std::mem::take(&mut self.ignored);
            self.found.push((annotation, is_fixed));
        })
    }

    /// The annotations of a scene that starts at generation `start`, under a camera that moves by
    /// `track`.
    pub fn finish(self, start: u128, track: Velocity) -> Vec<Annotation> {
        let place = |(mut annotation, is_fixed): (Annotation, bool)| {
            let (span, (dx, dy)) = (annotation.span, annotation.velocity);
            let track = if is_fixed { (0.0, 0.0) } else { track };
            // Its own motion begins with its span, and the camera's with the scene.
            let first = span.map_or(start, |(first, _)| first);
            (annotation.span, annotation.velocity) = (Some((start, start)), track);
            annotation.set_motion(span, (dx + track.0, dy + track.1), first);
            annotation
        };
        self.found.into_iter().map(place).collect()
    }
}

/// A line that goes once round a rectangle is a box.
fn outline(corners: Vec<Point>, filled: bool) -> Shape {
    match corners[..] {
        [from, _, to, _, _] if !filled && (Shape::Box { from, to }).path() == corners => {
            Shape::Box { from, to }
        }
        _ => Shape::Line { corners, filled },
    }
}
