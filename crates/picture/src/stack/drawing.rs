//! A stack drawn on the CPU, for pictures and films.

use std::array::from_fn;

use vivarium_engine::annotations::Colour;

use super::layers::Stack;
use super::projection::{Orbit, Projection};
use crate::palette::blend;

impl Stack {
    /// Its pixels, row by row. `colours` has one for each state, and the first is the background.
    pub fn pixels(&self, orbit: Orbit, size: [usize; 2], colours: &[Colour; 256]) -> Vec<Colour> {
        // Small cubes are drawn at twice the size, and averaged.
        let fine =
            if Projection::new(self, orbit, size.map(|it| it as f32)).side < 12.0 { 2 } else { 1 };
        let [width, height] = size.map(|side| side * fine);
        let projection = Projection::new(self, orbit, [width as f32, height as f32]);
        let mut pixels = vec![colours[0]; width * height];
        let mut nearest = vec![f32::MIN; width * height];
        let outline = Outline::new(&projection, [width, height]);
        for (index, layer) in self.layers().iter().enumerate().rev() {
            let [red, green, blue, share] = self.tint(index);
            let faces: [[Colour; 3]; 256] = from_fn(|state| {
                let colour = blend(colours[state], [red, green, blue], f32::from(share) / 255.0);
                projection.light.map(|light| blend([0; 3], colour, light))
            });
            for cube in layer.cubes() {
                let [x, y, near] = projection.place_cube(cube, index);
                outline.visit([x as isize, y as isize], |at, face| {
                    if near > nearest[at] {
                        (nearest[at], pixels[at]) = (near, faces[usize::from(cube.state)][face]);
                    }
                });
            }
        }
        if fine == 1 { pixels } else { halved(&pixels, width) }
    }
}

/// The pixels that a cube covers, as runs along rows.
struct Outline {
    /// A row and a range of columns from the cube's middle, and the face there.
    runs: Vec<(isize, [isize; 2], usize)>,
    reach: [isize; 2],
    size: [isize; 2],
}

impl Outline {
    fn new(projection: &Projection, size: [usize; 2]) -> Self {
        // A cube's middle is moved to a whole pixel, so it is drawn a little larger to leave no gap.
        let larger = Projection { side: projection.side + 1.0, ..*projection };
        let size = size.map(|side| side as isize);
        let reach: [_; 2] = from_fn(|at| (larger.reach()[at] as isize).min(size[at]));
        let mut runs: Vec<(isize, [isize; 2], usize)> = Vec::new();
        for y in -reach[1]..=reach[1] {
            for x in -reach[0]..=reach[0] {
                match (larger.face([x as f32, y as f32]), runs.last_mut()) {
                    (Some(face), Some(run)) if (run.0, run.1[1], run.2) == (y, x, face) => {
                        run.1[1] += 1
                    }
                    (Some(face), _) => runs.push((y, [x, x + 1], face)),
                    (None, _) => {}
                }
            }
        }
        Self { runs, reach, size }
    }

    /// Visits the index and the face of each pixel of a cube that is in the picture.
    fn visit(&self, middle: [isize; 2], mut visit: impl FnMut(usize, usize)) {
        let (Self { reach, size, .. }, [x, y]) = (self, middle);
        if (0..2).any(|at| !(-reach[at]..size[at] + reach[at]).contains(&middle[at])) {
            return;
        }
        for &(row, columns, face) in
            self.runs.iter().filter(|it| (0..size[1]).contains(&(y + it.0)))
        {
            let [start, end] = columns.map(|it| (y + row) * size[0] + (x + it).clamp(0, size[0]));
            (start..end).for_each(|at| visit(at as usize, face));
        }
    }
}

/// The average of each square of four pixels.
fn halved(pixels: &[Colour], width: usize) -> Vec<Colour> {
    let mut half = Vec::with_capacity(pixels.len() / 4);
    for rows in pixels.chunks_exact(2 * width) {
        let [upper, lower] = [&rows[..width], &rows[width..]].map(|row| row.as_chunks::<2>().0);
        half.extend(upper.iter().zip(lower).map(|([a, b], [c, d])| {
            from_fn(|at| ([a, b, c, d].iter().map(|it| u16::from(it[at])).sum::<u16>() / 4) as u8)
        }));
    }
    half
}
