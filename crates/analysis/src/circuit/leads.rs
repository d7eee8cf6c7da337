//! Shortening the wires that lead into and out of a WireWorld machine.

use vivarium_engine::parts::Signal;
use vivarium_engine::{Cell, Pattern};

use super::medium::{WIRE, moved, neighbours};

/// `cells` with each lead cut where it leaves the rectangle round the rest. The `inputs` and
/// `outputs` are electrons just beyond the leads' ends. The inputs are moved to the new ends.
pub fn trim_leads(
    cells: &Pattern,
    inputs: &mut [(Signal, i64)],
    outputs: &[Signal],
) -> Option<Pattern> {
    let wire = |cells: Vec<Cell>| Pattern::from_states(cells.into_iter().map(|it| (it, WIRE))).ok();
    let ends = inputs.iter().map(|it| (it.0, -1)).chain(outputs.iter().map(|&it| (it, 1)));
    let stubs =
        Vec::from_iter(ends.map(|(it, out)| [0, 1, 2].map(|way| it.later(way * out).cell())));
    let all = cells.union(&wire(stubs.concat())?);
    let leads = Vec::from_iter(stubs.iter().map(|stub| lead(&all, stub[2])));
    let core = all.difference(&wire(leads.concat())?);
    let inner = core.bounds()?;
    let (corner, far) = (inner.top_left(), inner.bottom_right());

    let mut kept = Vec::new();
    for (index, lead) in leads.iter().enumerate() {
        let cut = lead.iter().rposition(|&cell| !inner.contains(cell))?;
        let Cell { x, y } = lead[cut];
        let out = match (x - x.clamp(corner.x, far.x)).signum() {
            0 => (0, (y - corner.y).signum()),
            side => (side, 0),
        };
        let end = moved(lead[cut], out);
        kept.extend(lead[cut..].iter().chain([&end]));
        if let Some((signal, time)) = inputs.get_mut(index) {
            (*signal, *time) = (Signal::electron(end, (-out.0, -out.1)), *time + cut as i64);
        }
    }
    Some(core.union(&wire(kept)?))
}

/// The cells from a wire's `end` up to its first fork.
fn lead(cells: &Pattern, end: Cell) -> Vec<Cell> {
    let (mut lead, mut cell) = (Vec::new(), end);
    loop {
        let mut onward =
            neighbours(cell).filter(|it| cells.contains(*it) && lead.last() != Some(it));
        let (Some(next), None) = (onward.next(), onward.next()) else { return lead };
        lead.push(std::mem::replace(&mut cell, next));
    }
}
