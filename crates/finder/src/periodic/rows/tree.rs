//! The tree in which each node chooses a row.

use vivarium_engine::{Cell, Transform};

use super::set::{Row, RowSet};
use super::tables::Tables;
use crate::periodic::layout::Layout;
use crate::tree::Tree;

/// The lookahead remembers 2 to this power of its results.
const CACHE_BITS: u32 = 15;

/// Whether a box is for this tree. Seven or eight columns pay only with a longer period.
pub fn suits(layout: &Layout) -> bool {
    let Layout { width, period, dx, dy, transitions, .. } = *layout;
    let is_plain = transitions.dying == 0 && !transitions.alternates();
    (layout.is_free && is_plain && dx == 0 && (1..period).contains(&dy))
        && (width >= 3 && layout.free_columns() <= (period + 2).clamp(6, 8))
        && layout.group.iter().all(|&it| transitions.respects(it))
}

/// A row of one generation, and where the rows around it are in the order. Place 0 is an empty row.
#[derive(Clone)]
struct Slot<const WORDS: usize> {
    time: usize,
    allowed: RowSet<WORDS>,
    /// The two rows above it, and what the nearer of those becomes.
    above: [u16; 3],
    /// The same row in the next generation, and in the three before this one, latest first.
    later: u16,
    earlier: [u16; 3],
    /// The row below the first of `earlier`, and the row below the last.
    below_earlier: [u16; 2],
}

pub struct RowTree<const WORDS: usize, const STRIPS: usize> {
    layout: Layout,
    tables: Tables<WORDS, STRIPS>,
    slots: Vec<Slot<WORDS>>,
    /// The place of each cell's row, in the order of the layout's cells.
    places: Vec<u16>,
    rows: Vec<Row>,
    /// The branches of each open node start at its place in `branches`.
    open: Vec<usize>,
    branches: Vec<Row>,
    cache: Vec<(u64, RowSet<WORDS>)>,
    /// The live cells of each row that there could be, and of each generation.
    populations: [u8; 256],
    counts: Vec<u32>,
    bound: u32,
}

impl<const WORDS: usize, const STRIPS: usize> RowTree<WORDS, STRIPS> {
    pub fn new(layout: &Layout) -> Self {
        let Layout { width, height, period, dy, .. } = *layout;
        // The empty rows round the box are chosen too, which keeps births out of them.
        let span = -dy..height + 2;
        let mut order =
            Vec::from_iter((0..period).flat_map(|time| span.clone().map(move |y| (time, y))));
        let index = |time: i64, y: i64| {
            let y = y + time.div_euclid(period) * dy;
            span.contains(&y).then(|| (time.rem_euclid(period) * (span.end + dy) + y + dy) as usize)
        };
        let mut ranks = vec![0; order.len()];
        order.sort_by_key(|&(time, y)| y * period + time * dy);
        for (place, &(time, y)) in (1..).zip(&order) {
            index(time, y).into_iter().for_each(|index| ranks[index] = place);
        }
        let place = |time, y| index(time, y).map_or(0, |index| ranks[index]);
        let columns = layout.free_columns();
        let any = RowSet::of((0..=Row::MAX).take(1 << columns));
        // The ship is about to leave the box, and of it and its mirror image one will do.
        let mirrors = columns == width && layout.transitions.respects(Transform::FlipX);
        let front = any.filter(|it| it > 0 && (!mirrors || it <= it.reverse_bits() >> (8 - width)));
        let slot = |&(time, y): &(i64, i64)| Slot {
            time: time as usize,
            allowed: match y {
                _ if (time, y) == (0, dy - 1) && y < height => front,
                _ if (time, y) == (0, dy - 1) => RowSet::EMPTY,
                _ if (0..height).contains(&y) => any,
                _ => RowSet::of([0]),
            },
            above: [place(time, y - 2), place(time, y - 1), place(time + 1, y - 1)],
            later: place(time + 1, y),
            earlier: [1, 2, 3].map(|ago| place(time - ago, y)),
            below_earlier: [1, 3].map(|ago| place(time - ago, y + 1)),
        };
        let slots = Vec::from_iter([(0, -1000)].iter().chain(&order).map(slot));
        let population =
            |row| (0..width).filter(|&x| has_cell(layout, row as Row, x)).count() as u8;
        Self {
            layout: layout.clone(),
            tables: Tables::new(layout),
            places: Vec::from_iter(layout.cells().map(|(time, cell)| place(time, cell.y))),
            rows: vec![0; slots.len()],
            slots,
            open: Vec::new(),
            branches: Vec::new(),
            cache: vec![(0, RowSet::EMPTY); 1 << CACHE_BITS],
            populations: std::array::from_fn(population),
            counts: vec![0; period as usize],
            bound: u32::MAX,
        }
    }

    #[inline(always)]
    fn row(&self, place: u16) -> Row {
        self.rows[usize::from(place)]
    }

    #[inline(always)]
    fn above(&self, place: u16) -> Row {
        self.row(self.slots[usize::from(place)].above[1])
    }

    /// The rows at a place that agree with the three that are above it.
    #[inline(always)]
    fn fitting(&self, place: usize) -> RowSet<WORDS> {
        let Slot { allowed, above, .. } = &self.slots[place];
        *allowed & self.tables.bottoms(self.row(above[0]), self.row(above[1]), self.row(above[2]))
    }

    /// The rows that are worth trying at a place.
    fn candidates(&mut self, place: usize) -> RowSet<WORDS> {
        let Slot { above, later, earlier, below_earlier, .. } = self.slots[place];
        let next = &self.slots[usize::from(later)];
        let is_ready = usize::from(next.above[2]) < place;
        let next = if is_ready { self.fitting(later.into()) } else { next.allowed };
        let (top, fitting) = (self.row(above[1]), self.fitting(place));
        let rows = fitting.filter(|row| (self.tables.results(top, row) & next).has_any());
        if !rows.has_any() {
            return rows;
        }
        let below = self.look_ahead(place) & self.slots[usize::from(below_earlier[0])].allowed;
        let (top, middle) = (self.above(earlier[0]), self.row(earlier[0]));
        rows.filter(|row| (self.tables.bottoms(top, middle, row) & below).has_any())
    }

    /// The rows that can be below a place one generation earlier. Each needs a row there in the two
    /// generations before that, and rows below those.
    fn look_ahead(&mut self, place: usize) -> RowSet<WORDS> {
        let Slot { earlier, below_earlier: [_, oldest], .. } = self.slots[place];
        let ([a, b, c], is_chosen) = (earlier.map(|it| self.row(it)), usize::from(oldest) < place);
        let (above_b, by_c) = (
            self.above(earlier[1]),
            if is_chosen { self.row(oldest) } else { self.above(earlier[2]) },
        );
        let key = u64::from_le_bytes([a, b, c, above_b, by_c, is_chosen.into(), 1, 0]);
        let entry = &mut self.cache
            [(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_BITS)) as usize];
        if entry.0 == key {
            return entry.1;
        }
        let (tables, mut rows) = (&mut self.tables, RowSet::EMPTY);
        let all_below_c = if is_chosen { RowSet::of([by_c]) } else { tables.bottoms(by_c, c, b) };
        for below_b in tables.bottoms(above_b, b, a).iter() {
            let mut two_below_b = RowSet::EMPTY;
            for below_c in all_below_c.iter() {
                for two_below_c in tables.bottoms(c, below_c, below_b).iter() {
                    two_below_b = two_below_b | tables.results(below_c, two_below_c);
                }
            }
            if two_below_b.has_any() {
                let new = tables.results(b, below_b).without(rows);
                rows = rows
                    | new.filter(|it| (tables.bottoms(b, below_b, it) & two_below_b).has_any());
            }
        }
        *entry = (key, rows);
        rows
    }

    /// Changes the row of the node that was opened last.
    fn put(&mut self, row: Row) -> u32 {
        let place = self.open.len();
        let old = std::mem::replace(&mut self.rows[place], row);
        let [old, new] = [old, row].map(|it| u32::from(self.populations[usize::from(it)]));
        let count = &mut self.counts[self.slots[place].time];
        *count = *count + new - old;
        *count
    }
}

fn has_cell(layout: &Layout, row: Row, x: i64) -> bool {
    row >> if x < layout.free_columns() { x } else { layout.width - 1 - x } & 1 == 1
}

impl<const WORDS: usize, const STRIPS: usize> Tree for RowTree<WORDS, STRIPS> {
    fn restart(&mut self) -> bool {
        while !self.open.is_empty() {
            self.close();
        }
        true
    }

    fn open(&mut self) -> Option<u16> {
        let place = Some(self.open.len() + 1).filter(|&it| it < self.slots.len())?;
        let (start, rows) = (self.branches.len(), self.candidates(place));
        self.open.push(start);
        rows.iter().for_each(|row| self.branches.push(row));
        Some((self.branches.len() - start) as u16)
    }

    fn enter(&mut self, branch: u16) -> bool {
        let start = self.open.last().expect("a node is open");
        let count = self.put(self.branches[start + usize::from(branch)]);
        count < self.bound || self.counts.iter().any(|&count| count < self.bound)
    }

    fn close(&mut self) {
        self.put(0);
        self.branches.truncate(self.open.pop().unwrap_or_default());
    }

    fn bound(&mut self, population: u32) {
        self.bound = population;
    }

    fn depth(&self) -> usize {
        self.open.len() * self.layout.free_columns() as usize
    }

    fn cells(&self) -> Vec<Option<bool>> {
        let cell = |((_, Cell { x, .. }), &place): ((i64, Cell), &u16)| {
            (usize::from(place) <= self.open.len())
                .then(|| has_cell(&self.layout, self.row(place), x))
        };
        self.layout.cells().zip(&self.places).map(cell).collect()
    }
}
