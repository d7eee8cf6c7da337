//! Writes every cell of a rectangle, dead or alive. Each has a fixed place in the text, so the
//! size is known at the start, and the live cells are put in afterwards in any order.

use vivarium_engine::pattern::set_bits;
use vivarium_engine::{Pattern, Rect};

use super::sink::Sink;
use crate::shared::WriteError;

pub struct Layout {
    pub row_start: &'static str,
    pub dead: u8,
    pub live: u8,
    pub separator: &'static str,
    pub row_end: &'static str,
}

/// Writes `area`, which holds all of `pattern`.
pub async fn write_sheet(
    pattern: &Pattern,
    area: Rect,
    layout: &Layout,
    sink: &mut Sink<'_>,
) -> Result<(), WriteError> {
    let step = 1 + layout.separator.len();
    let margins = layout.row_start.len() + layout.row_end.len();
    let stride = u128::from(area.width() - 1) * step as u128 + 1 + margins as u128;
    sink.expect(stride.saturating_mul(area.height().into()))?;

    let (start, stride) = (sink.bytes.len(), stride as usize);
    sink.bytes.reserve(stride * area.height() as usize + 8);
    sink.push(layout.row_start);
    sink.bytes.push(layout.dead);
    for _ in 1..area.width() {
        sink.push(layout.separator);
        sink.bytes.push(layout.dead);
        sink.yield_if_due(0).await?;
    }
    sink.push(layout.row_end);
    for _ in 1..area.height() {
        sink.bytes.extend_from_within(start..start + stride);
        sink.yield_if_due(0).await?;
    }

    let (corner, mut done) = (area.top_left(), 0);
    for (leaf, rows) in pattern.leaves(area) {
        for (y, &row) in (leaf.y - corner.y..).zip(rows) {
            for x in set_bits(row.into()).map(|bit| leaf.x + i64::from(bit) - corner.x) {
                let place = y as usize * stride + layout.row_start.len() + x as usize * step;
                sink.bytes[start + place] = layout.live;
                done += 1;
            }
        }
        sink.cx.report(done as f32 / pattern.population() as f32);
        sink.yield_if_due(256).await?;
    }
    Ok(())
}
