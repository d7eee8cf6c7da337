//! Dividing a board into objects that will never affect each other.
//!
//! Every cell is given its object in a [`Partition`]. Objects that turn out to meet are searched
//! again, since they may be parts of something larger: in one phase a pulsar looks like twelve
//! blinkers. The first search that fails shows that the board has not settled, so a busy board costs
//! almost nothing.

use vivarium_engine::{JobContext, Limit, Memory, Options, Pattern, Rule};

use super::effort::Effort;
use super::encounter::{Forecast, forecast};
use super::object::Object;
use super::partition::Partition;
use super::stepper::Stepper;

/// The objects of a small pattern that is known to repeat.
pub(super) async fn objects_of(
    cells: &Pattern,
    rule: &Rule,
    cx: &JobContext,
) -> Option<Vec<Object>> {
    const EFFORT: u64 = 1 << 17;
    let mut stepper = Stepper::new(rule, Effort::cells(8 * EFFORT), cx);
    let options = Options { threads: 1, ..Options::default() };
    let memory = Memory::new(options.memory_mib);
    let (objects, _) = separate(cells, &options, EFFORT, memory, &mut stepper).await.ok()??;
    Some(objects)
}

/// The objects of a board that has settled. More `effort` finds larger and slower ones.
/// With them comes what they leave of `memory`.
pub(super) async fn separate(
    board: &Pattern,
    options: &Options,
    effort: u64,
    memory: Memory,
    stepper: &mut Stepper<'_>,
) -> Result<Option<(Vec<Object>, Memory)>, Limit> {
    complete(Partition::new(board, effort), options, memory, stepper).await
}

/// Like [`separate`], for a board of which some objects may be known.
pub(super) async fn complete(
    mut partition: Partition<'_>,
    options: &Options,
    memory: Memory,
    stepper: &mut Stepper<'_>,
) -> Result<Option<(Vec<Object>, Memory)>, Limit> {
    for cell in partition.board.cells() {
        if !partition.owns(cell) && partition.explain(cell, stepper).await.is_none() {
            return Ok(None);
        }
        memory.check(partition.bytes())?;
    }
    loop {
        let memory = memory.less(partition.bytes())?;
        let options = &memory.for_engine(options, 4);
        let meetings = match forecast(&partition, options, stepper).await? {
            Forecast::Clear => return Ok(Some((partition.into_objects(), memory))),
            Forecast::Uncertain => return Ok(None),
            Forecast::Meetings(meetings) => meetings,
        };
        for meeting in meetings {
            if partition.search(&meeting.cells, meeting.by, stepper).await.is_none() {
                return Ok(None);
            }
        }
    }
}
