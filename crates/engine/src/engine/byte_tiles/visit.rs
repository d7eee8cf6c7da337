//! One visit: copy out a window, step it into a patch, and find what changed.

use std::sync::{Mutex, PoisonError};

use super::area::{Area, STRIP, Window};
use super::cyclic;
use super::store::{ByteStore, is_empty};
use super::sums::{Buffers, Sums};
use crate::Rule;
use crate::engine::kernel::Simd;
use crate::engine::memo::Memo;
use crate::engine::{memo, sharing};
use crate::rule::Family;
use crate::rule::cyclic::Cyclic;

/// What a visit costs apart from its cells, in nanoseconds.
const VISIT_EFFORT: u64 = 250;

#[derive(Default)]
pub struct Visit {
    /// The cells to step, which are in one tile and on the grid.
    pub area: Area,
    /// The next generation of the strips of that area, row by row.
    pub patch: Vec<u8>,
    /// The smallest area around what differs from this generation.
    pub changed: Option<Area>,
    /// Whether the patch has no cell.
    pub is_blank: bool,
}

enum Method {
    /// A cell at a time, through a memo.
    Lookup,
    Sums(Box<Sums>),
    Cyclic(Cyclic),
    /// The results for each block, in the first generation and in the second.
    Blocks([[u8; 16]; 2]),
}

/// A rule, made ready to step windows.
pub struct Stepper {
    rule: Rule,
    method: Method,
    simd: Simd,
    margins: [usize; 2],
    /// One for each thread that has worked so far.
    scratches: Mutex<Vec<Scratch>>,
}

struct Scratch {
    window: Vec<u8>,
    /// For the first generation and for the second.
    memos: [Memo; 2],
    buffers: Buffers,
}

impl Stepper {
    pub fn new(rule: &Rule, side: usize, simd: Simd) -> Self {
        let method = match (Sums::of(rule, side), rule.family()) {
            (Some(sums), _) => Method::Sums(Box::new(sums)),
            (_, Family::Margolus(blocks)) => {
                Method::Blocks([0, 1].map(|generation| blocks.stored(rule.at(generation).is_odd())))
            }
            (_, &Family::Cyclic(rule)) => Method::Cyclic(rule),
            _ => Method::Lookup,
        };
        let range = usize::from(rule.range());
        let margins = [range.next_multiple_of(16), range];
        Self { rule: rule.clone(), method, simd, margins, scratches: Mutex::default() }
    }

    /// The memory that each thread needs for a window and its sums, on tiles of `side`.
    pub fn scratch_bytes(&self, side: usize) -> usize {
        let cells = (side + 2 * self.margins[0]) * (side + 2 * self.margins[1]);
        cells + if let Method::Sums(sums) = &self.method { sums.buffer_bytes(cells) } else { 0 }
    }

    /// How many cells a visit to `area` works out.
    pub fn cells_in(&self, area: Area) -> usize {
        match self.method {
            Method::Sums(_) | Method::Cyclic(_) => area.strips().cells(),
            Method::Lookup | Method::Blocks(_) => area.cells(),
        }
    }

    /// What a visit to this many cells takes, in nanoseconds on a typical machine.
    pub fn effort(&self, cells: usize) -> u64 {
        let each = match &self.method {
            Method::Sums(sums) => sums.nanoseconds_per_cell,
            Method::Cyclic(rule) => {
                f64::from(2 * rule.range + 1).powi(2) * cyclic::NANOSECONDS_PER_NEIGHBOUR
            }
            _ => memo::NANOSECONDS_PER_CELL,
        };
        VISIT_EFFORT + (cells as f64 * each) as u64
    }

    #[inline(always)]
    fn visit(&self, visit: &mut Visit, board: &ByteStore, is_odd: bool, scratch: &mut Scratch) {
        let (area, strips) = (visit.area, visit.area.strips());
        let ([width, height], outer) = (strips.size(), strips.grown(self.margins));
        scratch.window.reserve_exact(outer.cells().saturating_sub(scratch.window.len()));
        scratch.window.resize(outer.cells(), 0);
        board.copy_out(outer, &mut scratch.window);
        let window =
            Window { cells: &scratch.window, width: outer.size()[0], margins: self.margins };
        let columns = [area.start[0], area.end[0]].map(|x| (x - strips.start[0]) as usize);
        visit.patch.reserve_exact((width * height).saturating_sub(visit.patch.len()));
        visit.patch.resize(width * height, 0);
        match &self.method {
            Method::Sums(sums) => {
                sums.step(&window, is_odd, &mut scratch.buffers, &mut visit.patch)
            }
            &Method::Cyclic(rule) => cyclic::step(rule, &window, &mut visit.patch),
            Method::Lookup => {
                let memo = &mut scratch.memos[usize::from(is_odd && self.rule.alternates())];
                for (y, row) in visit.patch.chunks_mut(width).enumerate() {
                    let corner = window.index(columns[0], y) - window.width - 1;
                    let rows = [0, 1, 2].map(|row| &window.cells[corner + row * window.width..]);
                    memo.step_row(rows, &mut row[columns[0]..columns[1]]);
                }
            }
            Method::Blocks(results) => {
                // In odd generations, blocks start at odd coordinates.
                let shift = usize::from(is_odd ^ self.rule.is_odd());
                for (y, row) in visit.patch.chunks_mut(width).enumerate() {
                    let down = (strips.start[1] as usize ^ y ^ shift) & 1;
                    for (x, next) in row.iter_mut().enumerate().take(columns[1]).skip(columns[0]) {
                        let across = (x ^ shift) & 1;
                        let top =
                            &window.cells[window.index(x, y) - across - down * window.width..];
                        let bottom = &top[window.width..];
                        if top[0] | top[1] | bottom[0] | bottom[1] > 1 {
                            *next = window.cells[window.index(x, y)];
                            continue;
                        }
                        let block = top[0] | top[1] << 1 | bottom[0] << 2 | bottom[1] << 3;
                        let result = results[usize::from(is_odd)][usize::from(block)];
                        *next = result >> (across + 2 * down) & 1;
                    }
                }
            }
        }
        visit.changed = settle(&mut visit.patch, strips, columns, board);
        visit.is_blank = is_empty(&visit.patch);
    }
}

/// Puts the old cells back in a patch outside `columns`, and finds what differs within them.
#[inline(always)]
fn settle(patch: &mut [u8], strips: Area, columns: [usize; 2], board: &ByteStore) -> Option<Area> {
    let (width, old) = (strips.size()[0], board.cells_from(strips.start));
    let mut changed: Option<Area> = None;
    for left in (0..width).step_by(STRIP) {
        let mut kept = [0; STRIP];
        kept[columns[0].saturating_sub(left)..(columns[1] - left).min(STRIP)].fill(0xff);
        let (mut differing, mut top, mut bottom) = ([0; STRIP], usize::MAX, 0);
        for (y, row) in patch.chunks_exact_mut(width).enumerate() {
            let old = old.and_then(|old| old[y * board.side() + left..].first_chunk::<STRIP>());
            let (old, new) = (old.unwrap_or(&[0; STRIP]), &mut row[left..][..STRIP]);
            let mut any = 0;
            for x in 0..STRIP {
                let change = (new[x] ^ old[x]) & kept[x];
                (new[x], differing[x], any) =
                    (old[x] ^ change, differing[x] | change, any | change);
            }
            (top, bottom) = if any != 0 { (top.min(y), y) } else { (top, bottom) };
        }
        let mut bits = 0u64;
        for (x, &change) in differing.iter().enumerate() {
            bits |= u64::from(change != 0) << x;
        }
        if bits != 0 {
            let at = |x: u32, y: usize| {
                [strips.start[0] + left as i64 + i64::from(x), strips.start[1] + y as i64]
            };
            let here = Area {
                start: at(bits.trailing_zeros(), top),
                end: at(bits.ilog2() + 1, bottom + 1),
            };
            changed = Some(changed.map_or(here, |all| all.union(here)));
        }
    }
    changed
}

pub struct Batch<'a> {
    pub board: &'a ByteStore,
    pub stepper: &'a Stepper,
    pub is_odd: bool,
    pub visits: &'a mut [Visit],
}

impl sharing::Batch for Batch<'_> {
    fn len(&self) -> usize {
        self.visits.len()
    }

    fn halves(self) -> (Self, Self) {
        let (early, late) = self.visits.split_at_mut(self.visits.len() / 2);
        (Self { visits: early, ..self }, Self { visits: late, ..self })
    }

    fn visit_all(self) {
        let Self { board, stepper, is_odd, visits } = self;
        let scratches = || stepper.scratches.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = scratches().pop();
        let mut scratch = spare.unwrap_or_else(|| Scratch {
            window: Vec::new(),
            memos: [0, 1].map(|generation| Memo::new(&stepper.rule.at(generation))),
            buffers: Buffers::default(),
        });
        stepper.simd.vectorise(
            #[inline(always)]
            || {
                for visit in visits {
                    stepper.visit(visit, board, is_odd, &mut scratch);
                }
            },
        );
        scratches().push(scratch);
    }
}
