//! The objects on a board that has not settled.
//!
//! Whatever repeats by itself is listed, whether or not something will hit it later. The rest is
//! still changing, and so is an object that lies right beside that.

use rustc_hash::FxHashSet;
use vivarium_engine::{Cell, Limit, Memory, Pattern};

use super::cells::sorted;
use super::effort::NANOSECONDS_PER_CELL;
use super::encounter::meetings_of_neighbours;
use super::flood::cluster;
use super::object::Object;
use super::partition::Partition;
use super::regions::oscillators_around;
use super::state_cell::StateCell;
use super::stepper::Stepper;

/// A changing region is set aside in pieces of this many cells.
const MAX_CLUSTER: usize = 4096;

pub(super) struct Listing {
    pub objects: Vec<Object>,
    /// The cells of no object.
    pub changing: Pattern,
}

/// Enough for a pulsar or a pentadecathlon.
pub(super) const QUICK_EFFORT: u64 = 1 << 12;

/// Searches with `effort` for each object, while the stepper lasts. Moving the board moves
/// the answer and changes nothing else.
pub(super) async fn list(
    board: &Pattern,
    effort: u64,
    memory: Memory,
    stepper: &mut Stepper<'_>,
) -> Result<Listing, Limit> {
    let mut lister = Lister::new(board, memory)?;
    lister.search(effort, stepper).await?;
    lister.finish()
}

/// Lists all that it can. Quick searches come first, so that a slow object cannot take their time.
pub(super) async fn list_thoroughly(
    board: &Pattern,
    memory: Memory,
    stepper: &mut Stepper<'_>,
) -> Result<Listing, Limit> {
    let mut lister = Lister::new(board, memory)?;
    // With no effort, it finds the islands that repeat by themselves.
    lister.search(0, stepper).await?;
    let limit = stepper.effort.limit;
    stepper.effort.limit = stepper.effort.deadline(limit / NANOSECONDS_PER_CELL / 8);
    lister.search(QUICK_EFFORT, stepper).await?;
    stepper.effort.limit = limit;
    let (seeds, left) =
        (Vec::from_iter(lister.unexplained()), lister.memory.less(lister.partition.bytes())?);
    for oscillator in oscillators_around(board, &seeds, left, stepper).await.unwrap_or_default() {
        lister.partition.add(oscillator);
    }
    lister.search(16 * QUICK_EFFORT, stepper).await?;
    lister.finish()
}

struct Lister<'a> {
    /// The board's, sorted.
    cells: Vec<Cell>,
    partition: Partition<'a>,
    memory: Memory,
}

impl<'a> Lister<'a> {
    fn new(board: &'a Pattern, memory: Memory) -> Result<Self, Limit> {
        let memory = memory.less(board.population() as usize * size_of::<Cell>())?;
        let (cells, partition) = (sorted(board.cells()), Partition::new(board, 0));
        Ok(Self { cells, partition, memory })
    }

    fn unexplained(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied().filter(|&cell| !self.partition.owns(cell))
    }

    async fn search(&mut self, effort: u64, stepper: &mut Stepper<'_>) -> Result<(), Limit> {
        let Self { cells, partition, memory } = self;
        partition.effort = effort * stepper.relative_cost();
        let (mut failed, mut clusters) = (FxHashSet::default(), Vec::new());
        for &cell in &*cells {
            if stepper.effort.is_spent() {
                break;
            }
            if !partition.owns(cell)
                && !failed.contains(&cell)
                && partition.explain(cell, stepper).await.is_none()
            {
                let around = cluster(partition.board, &[cell], MAX_CLUSTER, stepper).await;
                failed.extend(around.iter().copied());
                clusters.push(around);
            }
            memory.check(partition.bytes())?;
        }
        // A later search may have found the object of a cell that was set aside.
        clusters.retain(|cells| !cells.iter().all(|&cell| partition.owns(cell)));
        clusters.into_iter().flatten().for_each(|cell| partition.release(cell));
        join_parts(partition, stepper).await;
        Ok(())
    }

    fn finish(self) -> Result<Listing, Limit> {
        let changing = self.unexplained().map(|cell| StateCell::on(self.partition.board, cell));
        let changing = StateCell::pattern(changing)?;
        Ok(Listing { objects: self.partition.into_objects(), changing })
    }
}

/// Puts one object in place of neighbours that meet, or else sets them aside.
async fn join_parts(partition: &mut Partition<'_>, stepper: &mut Stepper<'_>) {
    while !stepper.effort.is_spent() {
        let meetings = meetings_of_neighbours(partition, stepper).await;
        if meetings.is_empty() {
            break;
        }
        for meeting in meetings {
            if partition.search(&meeting.cells, meeting.by, stepper).await.is_none() {
                let around = cluster(partition.board, &meeting.cells, MAX_CLUSTER, stepper).await;
                around.into_iter().for_each(|cell| partition.release(cell));
            }
        }
    }
}
