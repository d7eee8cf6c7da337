//! A picture's size in pixels, and the part of the board that it shows.

use vivarium_engine::{Neighbourhood, Rect, Rule};

use super::annotations::Annotations;
use super::canvas::{Canvas, MAX_PIXELS_PER_CELL};
use super::medium::Medium;
use super::picture::{Picture, Size};
use super::view::View;

const MAX_WIDENINGS: usize = 8;

pub struct Layout {
    /// The area that was chosen, if one was.
    pub area: Option<Rect>,
    size: Size,
    is_hexagonal: bool,
    /// A video's sides are multiples of 2.
    unit: usize,
}

impl Layout {
    pub fn new(picture: &Picture, rule: &Rule, medium: Medium) -> Self {
        Self {
            area: picture.area,
            size: picture.size,
            is_hexagonal: rule.neighbourhood() == Neighbourhood::Hexagonal,
            unit: if medium.is_video() { 2 } else { 1 },
        }
    }

    /// A canvas for the chosen area, or else for `content` and a margin.
    pub fn canvas(&self, content: Option<Rect>) -> Canvas {
        Canvas::new(self.area_around(content), self.longer_side() as u32, self.is_hexagonal)
    }

    /// The same as a view. Unless its size is exact, it is as large as that canvas.
    pub fn view(&self, content: Option<Rect>) -> View {
        let view = match self.size {
            Size::LongerSide(_) => self.view_of_size(self.canvas(content).size()),
            Size::Exact(_) => self.landscape(),
        };
        let closest = match self.area {
            Some(_) => f64::INFINITY,
            None => MAX_PIXELS_PER_CELL as f64 * f64::from(view.magnification()),
        };
        view.fitted(self.area_around(content), view.size.map(|side| side as f64), closest)
    }

    /// A view for a tour or a stack, which has no shape of its own. Unless its size is exact, it is
    /// 16 by 9.
    pub fn landscape(&self) -> View {
        self.view_of_size(match self.size {
            Size::LongerSide(_) => [self.longer_side(), self.longer_side() * 9 / 16],
            Size::Exact(size) => size.map(|side| side as usize),
        })
    }

    /// `content` with the annotations taken in. Text takes more cells as the picture widens, so it
    /// may have to widen again. `zoom` gives the pixels to a cell, and the magnification.
    pub fn with_annotations(
        &self,
        mut content: Option<Rect>,
        annotations: &Annotations,
        zoom: impl Fn(Option<Rect>) -> (f64, f32),
    ) -> Option<Rect> {
        for _ in (0..MAX_WIDENINGS).take_while(|_| self.area.is_none()) {
            let (zoom, magnification) = zoom(content);
            let side = (self.longer_side() as f32 / magnification) as u32;
            let room = annotations.room(zoom / f64::from(magnification), side);
            let wider = content.into_iter().chain(room).reduce(Rect::union);
            if std::mem::replace(&mut content, wider) == wider {
                break;
            }
        }
        content
    }

    fn area_around(&self, content: Option<Rect>) -> Rect {
        let content = content.unwrap_or(Rect::new((-3, -3), (3, 3)));
        self.area.unwrap_or(content.grown(1 + content.width().max(content.height()) / 24))
    }

    fn longer_side(&self) -> usize {
        match self.size {
            Size::LongerSide(side) => side as usize / self.unit * self.unit,
            Size::Exact([width, height]) => width.max(height) as usize,
        }
    }

    fn view_of_size(&self, size: [usize; 2]) -> View {
        View::new(size.map(|side| side.next_multiple_of(self.unit)), self.is_hexagonal)
    }
}
