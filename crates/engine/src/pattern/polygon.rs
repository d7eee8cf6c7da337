//! The cells inside a polygon, at a cost that follows its outline and not its area.

use super::geometry::{Cell, Rect};
use super::tree::Pattern;

type Point = (f64, f64);

impl Pattern {
    /// The cells inside the polygon with these `corners`, and those on its outline. The outline is
    /// followed to within `grain` cells.
    pub fn within_polygon(&self, corners: &[Cell], grain: u64) -> Self {
        let Some(area) = corners.iter().map(|&it| Rect::new(it, it)).reduce(Rect::union) else {
            return Self::new();
        };
        let polygon = Polygon { origin: area.top_left(), grain, edges: Vec::new() };
        let points = corners.iter().map(|&corner| polygon.point(corner));
        let edges = points.clone().zip(points.cycle().skip(1)).map(Into::into).collect();
        Polygon { edges, ..polygon }.cut(self, area)
    }
}

struct Polygon {
    /// Points are measured from here, so that they are exact far from (0, 0).
    origin: Cell,
    grain: u64,
    edges: Vec<[Point; 2]>,
}

impl Polygon {
    fn point(&self, cell: Cell) -> Point {
        (cell.x.abs_diff(self.origin.x) as f64, cell.y.abs_diff(self.origin.y) as f64)
    }

    /// Halves `area` until the outline misses it.
    fn cut(&self, cells: &Pattern, area: Rect) -> Pattern {
        let cells = cells.cropped(area);
        let Some(area) = cells.bounds() else { return cells };
        let (first, middle, last) = (area.top_left(), area.centre(), area.bottom_right());
        if !self.edges.iter().any(|&edge| crosses(edge, self.point(first), self.point(last))) {
            return if self.holds(self.point(first)) { cells } else { Pattern::new() };
        }
        let (end, start) = match area.width() >= area.height() {
            _ if area.width().max(area.height()) <= self.grain.max(1) => return cells,
            true => ((middle.x - 1, last.y), (middle.x, first.y)),
            false => ((last.x, middle.y - 1), (first.x, middle.y)),
        };
        self.cut(&cells, Rect::new(first, end)).union(&self.cut(&cells, Rect::new(start, last)))
    }

    /// Whether the outline winds round the point. A lasso that overlaps itself leaves no hole.
    fn holds(&self, point: Point) -> bool {
        let winding = |&[from, to]: &[Point; 2]| match (from.1 <= point.1, to.1 <= point.1) {
            (true, false) if side([from, to], point) > 0.0 => 1,
            (false, true) if side([from, to], point) < 0.0 => -1,
            _ => 0,
        };
        self.edges.iter().map(winding).sum::<i32>() != 0
    }
}

/// Positive on one side of the edge's line, and negative on the other.
fn side([from, to]: [Point; 2], (x, y): Point) -> f64 {
    (to.0 - from.0) * (y - from.1) - (to.1 - from.1) * (x - from.0)
}

/// Whether the edge passes through the cells from `first` to `last`.
fn crosses(edge @ [from, to]: [Point; 2], first: Point, last: Point) -> bool {
    const HALF: f64 = 0.49;
    let (left, top, right, bottom) = (first.0 - HALF, first.1 - HALF, last.0 + HALF, last.1 + HALF);
    let overlaps = |a: f64, b: f64, low, high| a.min(b) <= high && a.max(b) >= low;
    let sides =
        [(left, top), (right, top), (left, bottom), (right, bottom)].map(|it| side(edge, it));
    overlaps(from.0, to.0, left, right)
        && overlaps(from.1, to.1, top, bottom)
        && sides.iter().any(|&it| it >= 0.0)
        && sides.iter().any(|&it| it <= 0.0)
}
