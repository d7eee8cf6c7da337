//! The quick census of a soup.
//!
//! The soup runs on a [`SmallBoard`], less its [`EscapedShips`], until the board repeats. The cells
//! that are ever alive in that cycle fall into clusters, over two cells apart, which cannot affect
//! each other. Ash has few shapes of cluster, so each is divided into objects once, by the exact
//! census, and remembered. A soup that goes any other way gets no answer here.
//!
//! The shared `flood` and `find_repeat` allocate, which a common soup must not. So this floods the
//! board's own bitmap, and finds the period from the board's hashes.

use vivarium_engine::engine::small_board::{Area, Point, STRIDE, SmallBoard};
use vivarium_engine::{JobContext, Rule};

use super::escapes::{EscapedShips, MAX_CELLS};
use super::species::{Species, SpeciesId};

/// How often the board is searched for spaceships, and compared with earlier ones.
const PASSES_PER_SURVEY: u64 = 8;
/// The longest cycle that is noticed, in surveys.
const LONGEST_CYCLE: usize = 240;
/// An exploding soup is given up after this many visits to tiles.
const MAX_VISITS: usize = 400_000;
/// About a millisecond.
const VISITS_PER_YIELD: usize = 4096;

pub(crate) struct QuickCensus {
    board: SmallBoard,
    ships: EscapedShips,
    passes: u64,
    visits: usize,
    /// The hash of each survey since a spaceship was last removed or put back.
    hashes: Vec<u64>,
    born: Vec<Area>,
    cells: [Vec<Point>; 2],
    cluster: Vec<Point>,
}

impl QuickCensus {
    /// `None` if the rule is not for a small board.
    pub fn new(rule: &Rule) -> Option<Self> {
        Some(Self {
            board: SmallBoard::new(rule)?,
            ships: EscapedShips::default(),
            passes: 0,
            visits: 0,
            hashes: Vec::new(),
            born: Vec::new(),
            cells: Default::default(),
            cluster: Vec::new(),
        })
    }

    /// How far the last soup was run.
    pub fn generation(&self) -> u64 {
        self.passes * u64::from(STRIDE)
    }

    /// Adds to `found` the objects that come of what `start` puts on the board, and returns a
    /// generation by which they had settled.
    pub(super) async fn take(
        &mut self,
        start: impl FnOnce(&mut SmallBoard) -> Option<()>,
        generations: u64,
        species: &mut Species,
        found: &mut Vec<SpeciesId>,
        cx: &JobContext,
    ) -> Option<u64> {
        start(&mut self.board)?;
        let (settled_by, cycle) = self.settle(generations, cx).await?;
        self.trace(cycle, cx).await?;

        for ship in self.ships.all() {
            self.cluster.clear();
            self.cluster.extend(ship.cells());
            found.extend(species.in_cluster(&mut self.cluster, cx).await?);
        }
        let (cells, envelope) = self.board.with_envelope();
        for &seed in &self.cells[0] {
            if !envelope.contains(seed) {
                continue;
            }
            envelope.flip(seed);
            self.cluster.clear();
            self.cluster.push(seed);
            let mut visited = 0;
            while let Some(&cell) = self.cluster.get(visited) {
                let known = self.cluster.len();
                envelope.collect(Area(cell, cell).grown(2), &mut self.cluster);
                self.cluster[known..].iter().for_each(|&cell| envelope.flip(cell));
                visited += 1;
            }
            self.cluster.retain(|&cell| cells.contains(cell));
            found.extend(species.in_cluster(&mut self.cluster, cx).await?);
        }
        Some(settled_by)
    }

    /// A multiple of the period of all that comes of `cells`, or 0 if its parts fly apart.
    pub async fn final_period(
        &mut self,
        cells: &[Point],
        generations: u64,
        cx: &JobContext,
    ) -> Option<u64> {
        self.board.start_with(cells)?;
        let (_, cycle) = self.settle(generations, cx).await?;
        self.trace(cycle, cx).await?;
        let ash = (!self.cells[0].is_empty()).then_some([0, 0]);
        let mut steps = self.ships.all().iter().map(|ship| ship.step).chain(ash);
        let first = steps.next();
        Some(if steps.all(|step| Some(step) == first) { cycle * u64::from(STRIDE) } else { 0 })
    }

    /// Runs until the board repeats and the ships have left. It returns the generation at which
    /// the board was seen to repeat, and the passes in its cycle.
    async fn settle(&mut self, generations: u64, cx: &JobContext) -> Option<(u64, u64)> {
        self.ships.clear();
        self.hashes.clear();
        (self.passes, self.visits) = (0, 0);
        let mut repeats = None;
        loop {
            if self.pass(cx).await? {
                self.hashes.clear();
                repeats = None;
            }
            if repeats.is_none() {
                let cycle = if self.board.is_asleep() { Some(1) } else { self.survey() };
                repeats = cycle.map(|cycle| (self.generation(), cycle));
            }
            match repeats {
                Some(_) if self.ships.have_escaped(&self.board) => return repeats,
                None if self.generation() >= generations => return None,
                _ => {}
            }
        }
    }

    /// Says whether a spaceship was put back.
    async fn pass(&mut self, cx: &JobContext) -> Option<bool> {
        let before = self.visits;
        self.visits += self.board.pass().filter(|_| before < MAX_VISITS)?;
        self.passes += 1;
        if before / VISITS_PER_YIELD != self.visits / VISITS_PER_YIELD {
            cx.yield_now().await;
        }
        if self.ships.all().is_empty() { Some(false) } else { self.ships.follow(&mut self.board) }
    }

    /// Now and then, removes spaceships, and returns the passes since the board last looked so.
    fn survey(&mut self) -> Option<u64> {
        if !self.passes.is_multiple_of(PASSES_PER_SURVEY) {
            return None;
        }
        self.born.clear();
        let hash = self.board.find_births(MAX_CELLS as u32 / 2, &mut self.born);
        let removed = self.born.iter().filter(|&&born| self.ships.remove(&mut self.board, born));
        if removed.count() > 0 {
            self.hashes.clear();
            return None;
        }
        let age = self.hashes.iter().rev().take(LONGEST_CYCLE).position(|&seen| seen == hash);
        self.hashes.push(hash);
        age.map(|age| (age as u64 + 1) * PASSES_PER_SURVEY)
    }

    /// Makes the envelope of one cycle, lists the cells, and checks that they did come back.
    async fn trace(&mut self, cycle: u64, cx: &JobContext) -> Option<()> {
        self.board.list(&mut self.cells[0]);
        if self.board.trace(2) {
            return Some(());
        }
        for _ in 0..cycle {
            self.board.trace(STRIDE);
            self.board.pass()?;
            self.board.list(&mut self.cells[1]);
            if self.cells[0] == self.cells[1] {
                return Some(());
            }
            cx.yield_now().await;
        }
        None
    }
}
