//! Where a stack's cubes appear. There is no perspective, so every cube looks the same.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use super::layers::{Cube, Stack};

const USUAL_TILT: f32 = 28.0;
const ZOOM_RANGE: (f32, f32) = (0.25, 64.0);

/// From where a stack is seen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Orbit {
    /// Degrees clockwise about the axis of time.
    pub turn: f32,
    /// Degrees from 0, which is from the side, to 90, which is from above.
    pub tilt: f32,
    /// At 1, the whole stack fits.
    pub zoom: f32,
    /// How far its middle is to the right of the picture's and below it, in cubes.
    pub shift: [f32; 2],
}

impl Default for Orbit {
    fn default() -> Self {
        Self { turn: -20.0, tilt: USUAL_TILT, zoom: 1.0, shift: [0.0; 2] }
    }
}

impl Orbit {
    /// The nearest orbit that is within the ranges.
    #[must_use]
    pub fn clamped(self) -> Self {
        let zoom = self.zoom.clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
        Self { turn: self.turn % 360.0, tilt: self.tilt.clamp(0.0, 90.0), zoom, ..self }
    }
}

/// A stack as it is seen in a picture. A vector here goes right, down and towards the eye.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Projection {
    /// A cube's side, in pixels.
    pub side: f32,
    /// The middle of the first cube of the oldest layer, in pixels from the top-left corner.
    pub origin: [f32; 3],
    /// The ways to the next column, row and layer, in pixels.
    pub steps: [[f32; 3]; 3],
    /// The directions of a cube's edges.
    pub axes: [[f32; 3]; 3],
    /// The brightness of the face that is seen along each of those.
    pub light: [f32; 3],
}

impl Projection {
    /// For a picture of `size` pixels.
    pub fn new(stack: &Stack, orbit: Orbit, size: [f32; 2]) -> Self {
        let Orbit { turn, tilt, zoom, shift } = orbit.clamped();
        let ((sin, cos), (up, along)) = (turn.to_radians().sin_cos(), tilt.to_radians().sin_cos());
        let axes = [[cos, sin * up, sin * along], [-sin, cos * up, cos * along], [0.0, -along, up]];

        // The size stays as the stack turns and tilts.
        let ([columns, rows], depth) = (stack.size().map(|it| it as f32), stack.depth() as f32);
        let (across, (sin, cos)) = (columns.hypot(rows), USUAL_TILT.to_radians().sin_cos());
        let side =
            zoom * (size[0] / across).min(size[1] / (0.7 * across * sin + depth * cos + 2.0));

        let mut steps = axes.map(|axis| axis.map(|share| share * side));
        if stack.is_hexagonal() {
            steps[1] = from_fn(|at| steps[1][at] - steps[0][at] / 2.0);
        }
        // The light comes from above and from the left.
        let lit = |[right, _, near]: [f32; 3]| 0.66 - 0.2 * right * near.signum();
        let light = [lit(axes[0]), lit(axes[1]), 1.0];
        let unplaced = Self { side, origin: [0.0; 3], steps, axes, light };
        let counts = [columns, rows, stack.layers().len() as f32];
        let [x, y, near] = unplaced.place(counts.map(|count| (count - 1.0) / 2.0));
        let middle = [0, 1].map(|at| size[at] / 2.0 + shift[at] * side);
        Self { origin: [middle[0] - x, middle[1] - y, -near], ..unplaced }
    }

    /// Where the middle of a column, row and layer is.
    pub fn place(&self, [column, row, layer]: [f32; 3]) -> [f32; 3] {
        let [a, b, c] = self.steps;
        from_fn(|at| self.origin[at] + column * a[at] + row * b[at] + layer * c[at])
    }

    /// Where the middle of a cube in the layer with this index is.
    pub fn place_cube(&self, cube: Cube, index: usize) -> [f32; 3] {
        self.place([cube.column.into(), cube.row.into(), index as f32])
    }

    /// How far a cube reaches from its middle, across and down.
    pub fn reach(&self) -> [f32; 2] {
        from_fn(|at| self.axes.iter().map(|axis| axis[at].abs()).sum::<f32>() * self.side / 2.0)
    }

    /// The axis of the face that shows at this offset from a cube's middle, if any does.
    /// `stack.wgsl` has the same test.
    pub fn face(&self, [x, y]: [f32; 2]) -> Option<usize> {
        // The line of sight is between each pair of faces from one depth to another.
        let spans = self.axes.map(|[right, down, near]| {
            let near = near.abs().max(1e-4).copysign(near);
            let (middle, half) = (-(x * right + y * down) / near, self.side / 2.0 / near.abs());
            (middle - half, middle + half)
        });
        let face = (0..3).min_by(|&a, &b| spans[a].1.total_cmp(&spans[b].1))?;
        spans.iter().all(|span| span.0 <= spans[face].1).then_some(face)
    }

    /// The cube that shows at `point`, with its layer's index. If none does, it is the closest
    /// within `slack` pixels.
    pub fn pick(&self, stack: &Stack, point: [f32; 2], slack: f32) -> Option<(Cube, usize)> {
        let (mut best, within) = (None, self.reach().map(|reach| reach + slack));
        for (index, layer) in stack.layers().iter().enumerate() {
            for cube in layer.cubes() {
                let [x, y, near] = self.place_cube(cube, index);
                let offset = [point[0] - x, point[1] - y];
                if offset[0].abs() <= within[0] && offset[1].abs() <= within[1] {
                    let miss = self.face(offset).map_or(offset[0].hypot(offset[1]), |_| 0.0);
                    if best.is_none_or(|(rank, _)| (miss, -near) < rank) {
                        best = Some(((miss, -near), (cube, index)));
                    }
                }
            }
        }
        best.map(|(_, found)| found)
    }
}
