//! The objects on a board that has not settled.
//!
//! Whatever repeats by itself is listed, whether or not something will hit it later. The rest is
//! still changing, and so is an object that lies right beside that.

use rustc_hash::FxHashSet;

use super::cells::{Stepper, sorted};
use super::encounter::meetings_of_neighbours;
use super::locate::cluster;
use super::object::Object;
use super::partition::Partition;
use super::spot::Spot;
use crate::life::{Cell, Limit, Memory, Pattern};

/// A changing region is set aside in pieces of this many cells.
const MAX_CLUSTER: usize = 4096;

pub(super) struct Listing {
    pub objects: Vec<Object>,
    /// The cells of no object.
    pub changing: Pattern,
}

/// Searches with each of `efforts` in turn, until the stepper is exhausted. Moving the board moves
/// the answer and changes nothing else.
pub(super) async fn list(
    board: &Pattern,
    efforts: &[u64],
    memory: Memory,
    stepper: &mut Stepper<'_>,
) -> Result<Listing, Limit> {
    let memory = memory.less(board.population() as usize * size_of::<Cell>())?;
    let cells = sorted(board.cells());
    let mut partition = Partition::new(board, 0);
    for effort in efforts {
        partition.effort = effort * stepper.slowness();
        let (mut failed, mut clusters) = (FxHashSet::default(), Vec::new());
        for &cell in &cells {
            if stepper.is_exhausted() {
                break;
            }
            if !partition.owns(cell)
                && !failed.contains(&cell)
                && partition.explain(cell, stepper).await.is_none()
            {
                let around = cluster(board, vec![cell], MAX_CLUSTER, stepper).await;
                failed.extend(around.iter().copied());
                clusters.push(around);
            }
            memory.check(partition.bytes())?;
        }
        // A later search may have found the object of a cell that was set aside.
        clusters.retain(|cells| !cells.iter().all(|&cell| partition.owns(cell)));
        clusters.into_iter().flatten().for_each(|cell| partition.release(cell));
        join_parts(&mut partition, board, stepper).await;
    }
    let changing = cells.into_iter().filter(|&cell| !partition.owns(cell));
    let changing = Spot::pattern(changing.map(|cell| Spot::on(board, cell)))?;
    Ok(Listing { objects: partition.into_objects(), changing })
}

/// Puts one object in place of neighbours that meet, or else sets them aside.
async fn join_parts(partition: &mut Partition<'_>, board: &Pattern, stepper: &mut Stepper<'_>) {
    while !stepper.is_exhausted() {
        let objects = Vec::from_iter(partition.objects());
        let meetings = meetings_of_neighbours(&objects, partition.effort, stepper).await;
        if meetings.is_empty() {
            break;
        }
        for meeting in meetings {
            if partition.search(&meeting.cells, meeting.by, stepper).await.is_none() {
                let around = cluster(board, meeting.cells.into(), MAX_CLUSTER, stepper).await;
                around.into_iter().for_each(|cell| partition.release(cell));
            }
        }
    }
}
