//! The generations in a stack, and the cubes of each.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;
use vivarium_engine::annotations::Colour;
use vivarium_engine::raster::Raster;
use vivarium_engine::{Cell, Neighbourhood, Rect, Simulation};

use super::following::with_cells;
use crate::shades;

/// The most cubes that a layer has room for, which a wide window needs to show 256 × 256 cells with a margin.
const MOST_PLACES: u64 = 1 << 18;
const LONGEST_SIDE: u64 = 1 << 12;
/// What the oldest layer is tinted with.
const PAST: Colour = [0x6d, 0x4a, 0xe0];

/// The last generations of an area of the board, with the newest on top. It is cheap to clone.
///
/// In an area of over 262,144 cells, a cube stands for a square of 2 × 2 cells, 4 × 4 and so on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stack {
    area: Rect,
    stride: u64,
    depth: usize,
    follows: bool,
    /// In order of generation.
    layers: VecDeque<Layer>,
    /// These two are of the newest layer's rule.
    is_hexagonal: bool,
    has_states: bool,
}

/// One generation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layer {
    /// Its number.
    pub generation: u128,
    /// Four bytes for each cube, row by row, as the game's shader reads them: from the lowest bit,
    /// 12 for the column, 12 for the row and 8 for the state.
    #[serde(serialize_with = "write_bytes", deserialize_with = "read_bytes")]
    pub bytes: Arc<[u8]>,
}

/// A cube's place in its layer, and its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cube {
    /// From the area's left edge.
    pub column: u16,
    /// From its top edge.
    pub row: u16,
    /// The lowest state of its cells, apart from 0.
    pub state: u8,
}

impl Cube {
    fn bytes(self) -> [u8; 4] {
        (u32::from(self.column) | u32::from(self.row) << 12 | u32::from(self.state) << 24)
            .to_le_bytes()
    }
}

impl Layer {
    /// Its cubes, row by row.
    pub fn cubes(&self) -> impl ExactSizeIterator<Item = Cube> + '_ {
        self.bytes.as_chunks().0.iter().map(|&bytes| {
            let bits = u32::from_le_bytes(bytes);
            Cube { column: bits as u16 & 0xfff, row: (bits >> 12) as u16 & 0xfff, state: bytes[3] }
        })
    }
}

impl Stack {
    /// The most generations in a stack.
    pub const LAYERS: usize = 256;

    /// An empty stack of `area`, for layers that are `stride` generations apart.
    pub fn new(area: Rect, stride: u64) -> Self {
        let (stride, depth, layers) = (stride.max(1), Self::LAYERS, VecDeque::new());
        Self { area, stride, depth, layers, follows: false, is_hexagonal: false, has_states: false }
    }

    /// Keeps only so many layers, from 1 to [`Stack::LAYERS`].
    #[must_use]
    pub fn with_depth(mut self, depth: usize) -> Self {
        self.depth = depth.clamp(1, Self::LAYERS);
        self.layers.drain(..self.layers.len().saturating_sub(self.depth));
        self
    }

    /// From now on, its area moves [`with_cells`] as layers are added.
    #[must_use]
    pub fn following(self) -> Self {
        Self { follows: true, ..self }
    }

    /// Adds the board as it is now. If that makes too many layers, the oldest goes.
    pub fn push(&mut self, simulation: &Simulation) {
        if self.follows {
            self.move_to(with_cells(self.area, simulation.bounds()));
        }
        let (generation, scale, rule) = (simulation.generation(), self.scale(), simulation.rule());
        let (mut raster, mut states, mut bytes) = (Raster::default(), Vec::new(), Vec::new());
        simulation.paint(&mut raster, self.area, scale);
        shades::of_states(&raster, &mut states);
        let (first, corner) = (self.area.top_left(), raster.corner());
        let [left, top] = [(first.x, corner.x), (first.y, corner.y)]
            .map(|(first, corner)| ((first >> scale) - (corner >> scale)) as usize);
        let [columns, rows] = self.size().map(|count| count as usize);
        for (row, line) in (0..).zip(states.chunks(raster.size().0).skip(top).take(rows)) {
            for (column, &state) in (0..).zip(&line[left..][..columns]).filter(|it| *it.1 > 0) {
                bytes.extend(Cube { column, row, state }.bytes());
            }
        }

        self.retain(|other| other != generation);
        let index = self.layers.partition_point(|layer| layer.generation < generation);
        if index == self.layers.len() {
            self.is_hexagonal = rule.neighbourhood() == Neighbourhood::Hexagonal;
            self.has_states = rule.states() > 2;
        }
        self.layers.insert(index, Layer { generation, bytes: bytes.into() });
        if self.layers.len() > self.depth {
            self.layers.pop_front();
        }
    }

    /// Keeps the cubes that `area` has room for. It stays where it is if their scale would change.
    fn move_to(&mut self, area: Rect) {
        let (scale, [old, new]) = (self.scale(), [self.area, area].map(Rect::top_left));
        if area == self.area || Self::new(area, 1).scale() != scale {
            return;
        }
        self.area = area;
        let [columns, rows] = self.size();
        let along = |at: u16, old: i64, new: i64, count: u64| {
            let at = i128::from(at) + i128::from(old >> scale) - i128::from(new >> scale);
            u16::try_from(at).ok().filter(|&at| u64::from(at) < count)
        };
        let moved = |cube: Cube| {
            let column = along(cube.column, old.x, new.x, columns)?;
            Some(Cube { column, row: along(cube.row, old.y, new.y, rows)?, ..cube }.bytes())
        };
        for layer in &mut self.layers {
            layer.bytes = Vec::from_iter(layer.cubes().filter_map(moved)).into_flattened().into();
        }
    }

    /// Drops the layers whose generations are not `wanted`.
    pub fn retain(&mut self, wanted: impl Fn(u128) -> bool) {
        self.layers.retain(|layer| wanted(layer.generation));
    }

    /// From the oldest to the newest.
    pub fn layers(&self) -> &VecDeque<Layer> {
        &self.layers
    }

    /// The cells that it is of.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The generations from one layer to the next.
    pub fn stride(&self) -> u64 {
        self.stride
    }

    /// The most layers that it keeps.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The cubes in all its layers.
    pub fn cube_count(&self) -> usize {
        self.layers.iter().map(|layer| layer.cubes().len()).sum()
    }

    /// A cube stands for 2^scale cells a side.
    pub fn scale(&self) -> u32 {
        let fits = |[columns, rows]: [u64; 2]| {
            columns.max(rows) <= LONGEST_SIDE && columns * rows <= MOST_PLACES
        };
        (0..59).find(|&scale| fits(self.size_at(scale))).unwrap_or(59)
    }

    /// The columns and rows of a layer.
    pub fn size(&self) -> [u64; 2] {
        self.size_at(self.scale())
    }

    fn size_at(&self, scale: u32) -> [u64; 2] {
        let (first, last) = (self.area.top_left(), self.area.bottom_right());
        [(first.x, last.x), (first.y, last.y)].map(|(a, b)| (b >> scale).abs_diff(a >> scale) + 1)
    }

    /// The first of the cells that `cube` stands for.
    pub fn cell(&self, cube: Cube) -> Cell {
        let ((x, y), scale) = (self.area.top_left().wide(), self.scale());
        let along = |first: i128, cubes: u16| ((first >> scale) + i128::from(cubes)) << scale;
        Cell::clamped(along(x, cube.column), along(y, cube.row))
    }

    /// The cube that stands for `cell` in the layer with this index, if there is one.
    pub fn cube_at(&self, cell: Cell, index: usize) -> Option<Cube> {
        let (first, scale) = (self.area.top_left(), self.scale());
        let along =
            |at: i64, first: i64| u16::try_from((at >> scale).checked_sub(first >> scale)?).ok();
        let place = (along(cell.x, first.x)?, along(cell.y, first.y)?);
        self.layers.get(index)?.cubes().find(|cube| (cube.column, cube.row) == place)
    }

    /// The colour that a layer is tinted with, and how strongly from 0 to 255. The newest is lighter,
    /// and the rest change with age, though not so far as to hide their states.
    pub fn tint(&self, index: usize) -> [u8; 4] {
        let [red, green, blue] = PAST;
        match self.layers.len().saturating_sub(index + 1) {
            0 => [255, 255, 255, 110],
            age => {
                let strongest = if self.has_states { 80 } else { 235 };
                [red, green, blue, (strongest * age / self.depth) as u8]
            }
        }
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        self.is_hexagonal
    }
}

fn write_bytes<S: Serializer>(bytes: &Arc<[u8]>, output: S) -> Result<S::Ok, S::Error> {
    output.serialize_bytes(bytes)
}

fn read_bytes<'de, D: Deserializer<'de>>(input: D) -> Result<Arc<[u8]>, D::Error> {
    Ok(ByteBuf::deserialize(input)?.into_vec().into())
}
