//! Looking at the tiles without building a pattern: their bounds and their picture.

use super::counts::TileCounts;
use super::geometry::{MARGIN, Place, SIDE};
use super::store::{BitStore, NOTHING};
use crate::raster::Raster;
use crate::{Cell, Rect};

pub fn bounds(board: &BitStore, counts: &TileCounts) -> Option<Rect> {
    // This runs for every row of a series, so it passes over the tiles only once. The newest come
    // first, as they tend to be the outermost, and most others then lie within the range so far.
    let places = &board.tile_index.places;
    let (mut min, mut max) =
        (Place { x: i64::MAX, y: i64::MAX }, Place { x: i64::MIN, y: i64::MIN });
    let mut candidates = Vec::with_capacity(places.len().min(1024));
    for (tile, &Place { x, y }) in places.iter().enumerate().rev() {
        let is_inside = (min.x < x) & (x < max.x) & (min.y < y) & (y < max.y);
        if !is_inside && counts.population_of(tile, board.front) > 0 {
            min = Place { x: min.x.min(x), y: min.y.min(y) };
            max = Place { x: max.x.max(x), y: max.y.max(y) };
            candidates.push(tile);
        }
    }
    let outermost = |&tile: &usize| {
        let Place { x, y } = places[tile];
        x == min.x || x == max.x || y == min.y || y == max.y
    };
    let tiles = candidates.into_iter().filter(outermost);
    tiles.filter_map(|tile| bounds_of(board, tile)).reduce(Rect::union)
}

/// The smallest rectangle around a tile's live cells.
fn bounds_of(board: &BitStore, tile: usize) -> Option<Rect> {
    let (rows, corner) = (board.rows(tile), board.tile_index.places[tile].corner());
    let top = rows.iter().position(|&row| row != 0)?;
    let bottom = rows.iter().rposition(|&row| row != 0)?;
    let columns = rows.iter().fold(0, |all, row| all | row) >> MARGIN;
    let at = |x: u32, y: usize| (corner.x + i64::from(x), corner.y + y as i64);
    Some(Rect::new(at(columns.trailing_zeros(), top), at(columns.ilog2(), bottom)))
}

pub fn paint(board: &BitStore, counts: &TileCounts, raster: &mut Raster) {
    let (area, scale) = (raster.area(), raster.scale());
    let (min, max) = (Place::of(area.top_left()), Place::of(area.bottom_right()));
    let add = |tile: usize| {
        let corner = board.tile_index.places[tile].corner();
        let in_one_texel = |start: i64| start >> scale == (start + SIDE as i64 - 1) >> scale;
        if in_one_texel(corner.x) && in_one_texel(corner.y) {
            return raster.add_count(corner, counts.population_of(tile, board.front).into());
        }
        for (top, band) in (corner.y..).step_by(8).zip(board.rows(tile).as_chunks::<8>().0) {
            raster.add_band(Cell::new(corner.x, top), &band.map(|row| row >> MARGIN));
        }
    };
    // Looking a place up costs several times as much as passing over a tile.
    let in_view = (max.x - min.x + 1).saturating_mul(max.y - min.y + 1);
    if in_view < board.tile_index.len() as i64 / 8 {
        let tiles = Place::within(area).map(|place| board.tile_index.find(place));
        tiles.filter(|&tile| tile != NOTHING).for_each(add);
    } else {
        let visible = |&tile: &usize| {
            let Place { x, y } = board.tile_index.places[tile];
            (min.x..=max.x).contains(&x) && (min.y..=max.y).contains(&y)
        };
        counts.occupied(board.front).filter(visible).for_each(add);
    }
}
