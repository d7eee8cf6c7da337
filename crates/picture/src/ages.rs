//! How long each texel in view has been alive or dead.
//!
//! The engine keeps no history, so the view compares each picture with the one before. When a
//! frame skips generations, "just born" means born since the last frame.

use vivarium_engine::Cell;
use vivarium_engine::raster::Raster;

/// Alive, but not seen being born: painted, or scrolled into view.
const FOUND_ALIVE: i8 = 2;

/// A trail is gone after this many generations.
const TRAIL_END: i8 = -32;
const BORN: i8 = 1;
const DIED: i8 = -1;

/// The texels to shade.
#[derive(Clone, Copy)]
pub enum Texels {
    /// Those that have just come alive.
    Born,
    /// Those that have just died.
    Died,
    /// Those that were alive before too, brighter with age.
    Older,
    /// Those that died lately, fainter with age.
    Trail,
}

/// The ages of the texels in the last picture.
#[derive(Default)]
pub struct Ages {
    /// n for a texel seen alive in n generations running, -n for one dead that long, and 0 for
    /// one that was never seen alive.
    texels: Vec<i8>,
    spare: Vec<i8>,
    corner: Cell,
    size: (usize, usize),
    scale: u32,
    generation: u128,
}

impl Ages {
    /// Fills `shades` with a byte for each texel, which is 0 for those that are not `wanted`.
    pub fn shade(&self, wanted: Texels, shades: &mut Vec<u8>) {
        let ages = self.texels.iter().copied();
        shades.clear();
        match wanted {
            Texels::Born => shades.extend(ages.map(|age| u8::from(age == BORN))),
            Texels::Died => shades.extend(ages.map(|age| u8::from(age == DIED))),
            Texels::Older => {
                shades.extend(ages.map(|age| (i16::from(age.max(1) - 1) * 8).min(255) as u8))
            }
            // Both ends of the range wrap to 0, and all of it stays in bytes, which is quickest.
            Texels::Trail => {
                shades.extend(ages.map(|age| age.clamp(TRAIL_END, 0).wrapping_mul(8) as u8))
            }
        }
    }

    /// Starts afresh.
    pub fn forget(&mut self) {
        self.size = (0, 0);
    }

    /// Takes in the next picture, and says whether time has moved on since the last.
    pub fn observe(&mut self, raster: &Raster, generation: u128) -> bool {
        if generation < self.generation || raster.scale() != self.scale {
            self.forget();
        }
        if (raster.corner(), raster.size()) != (self.corner, self.size) {
            self.follow(raster);
        }
        let moved_on = std::mem::replace(&mut self.generation, generation) < generation;
        let texels = self.texels.iter_mut().zip(raster.texels());
        if moved_on {
            texels.for_each(|(age, &density)| {
                let alive = (*age).max(0).saturating_add(1);
                let dead = (*age).min(0).saturating_sub((*age != 0).into());
                *age = if density > 0 { alive } else { dead };
            });
        } else {
            texels.for_each(|(age, &density)| {
                *age = match (density > 0, *age > 0) {
                    (true, false) => FOUND_ALIVE,
                    (false, true) => 0,
                    _ => *age,
                }
            });
        }
        moved_on
    }

    /// Moves to the raster's area, keeping what is known of the overlap.
    fn follow(&mut self, raster: &Raster) {
        std::mem::swap(&mut self.texels, &mut self.spare);
        self.texels.clear();
        self.texels
            .extend(raster.texels().iter().map(|&density| i8::from(density > 0) * FOUND_ALIVE));
        let ((x, y), (old_x, old_y)) = (raster.corner().wide(), self.corner.wide());
        let (dx, dy) = ((x - old_x) >> raster.scale(), (y - old_y) >> raster.scale());
        let overlap = |shift: i128, new: usize, old: usize| {
            (-shift).max(0)..(old as i128 - shift).min(new as i128)
        };
        let columns = overlap(dx, raster.size().0, self.size.0);
        for row in overlap(dy, raster.size().1, self.size.1).take_while(|_| !columns.is_empty()) {
            let length = (columns.end - columns.start) as usize;
            let from = (row + dy) as usize * self.size.0 + (columns.start + dx) as usize;
            let to = row as usize * raster.size().0 + columns.start as usize;
            self.texels[to..][..length].copy_from_slice(&self.spare[from..][..length]);
        }
        (self.corner, self.size, self.scale) = (raster.corner(), raster.size(), raster.scale());
    }
}

#[cfg(test)]
mod tests {
    use vivarium_engine::{Pattern, Rect};

    use super::*;

    #[test]
    fn a_turning_blinker_keeps_its_history_while_the_view_pans() {
        let (mut ages, mut raster) = (Ages::default(), Raster::default());
        let phases = [([(0, 1), (1, 1), (2, 1)], 0), ([(1, 0), (1, 1), (1, 2)], -8)];
        for (generation, (cells, left)) in (0..).zip(phases) {
            raster.reset(Rect::new((left, 0), (left + 15, 7)), 0);
            raster.add_pattern(&Pattern::from_cells(cells).unwrap());
            ages.observe(&raster, generation);
        }
        let age = |x: usize, y: usize| ages.texels[y * 16 + 8 + x];
        assert_eq!([age(1, 0), age(0, 1), age(1, 1), age(0, 0)], [BORN, DIED, FOUND_ALIVE + 1, 0]);

        let mut trail = Vec::new();
        ages.texels = vec![-128, -32, -31, DIED, 0, BORN, 127];
        ages.shade(Texels::Trail, &mut trail);
        assert_eq!(trail, [0, 0, 8, 248, 0, 0, 0]);
    }
}
