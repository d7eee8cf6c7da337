//! Writes Life 1.06: a heading, then the coordinates of one live cell to a line.

use vivarium_engine::pattern::node::LEAF_SIDE;
use vivarium_engine::pattern::set_bits;
use vivarium_engine::{Rule, Scene};

use super::bands::Bands;
use super::notes;
use super::sink::Sink;
use crate::shared::WriteError;

pub async fn write(scene: &Scene, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    // All but a few hundred cells take six bytes or more.
    sink.expect(scene.pattern.population().saturating_sub(1000).saturating_mul(6))?;
    sink.push("#Life 1.06\n");
    notes::write(scene, ["#D Name: ", "#D Author: ", "#C "], sink);
    let mut bands = Bands::new(&scene.pattern);
    while let Some(band) = bands.next(sink).await? {
        for (row, y) in (0..LEAF_SIDE).zip(band.top..) {
            let ending = format!(" {y}\n");
            for &(left, leaf) in &band.nodes {
                for x in set_bits(leaf.rows()[row].into()).map(|bit| left + i64::from(bit)) {
                    sink.push(if x < 0 { "-" } else { "" });
                    sink.number(x.unsigned_abs());
                    sink.push(&ending);
                }
                sink.yield_if_due(1).await?;
            }
        }
    }
    sink.warn_of_losses(scene, &Rule::life());
    sink.warn_if_far(&scene.pattern);
    Ok(())
}
