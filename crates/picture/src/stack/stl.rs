//! A stack as one solid for a 3D printer.
//!
//! A cell often touches its parents only along an edge or at a corner. So each cube is made larger
//! than its place, and overlaps all 26 of its neighbours. Space is cut into slices on each axis:
//! a thick one for each place, and a thin one where two cubes overlap. A cube fills 3 × 3 × 3 of the
//! boxes that this makes, and the surface is every side of a full box that faces an empty one. No
//! two full boxes meet only along an edge, so each edge has exactly two triangles.

use std::array::from_fn;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use vivarium_engine::JobContext;

use super::layers::Stack;

/// From one cube to the next, and how far they overlap, in millimetres.
const PITCH: f32 = 4.0;
const OVERLAP: f32 = 1.5;
const MOST_CUBES: usize = 40_000;
const HEADER: &[u8] = b"Vivarium: generations as layers, in millimetres";

vivarium_engine::messages! {
    /// Why a stack was not made into a solid.
    #[derive(Serialize, Deserialize)]
    pub enum StackError {
        Empty = "stack-empty": "the stack has no cells",
        TooLarge { most: usize } = "stack-too-large":
            "the solid would pass the limit of {most} cubes, with its base: stack fewer generations or a smaller area",
    }
}

/// A column, a row counted upwards as a printer does, and a layer.
type Place = [i32; 3];

impl Stack {
    /// A binary STL file of one closed solid. It stands on a base, and whatever would float, such as
    /// a glider that flew in from outside, gets a pillar.
    pub async fn stl(&self, cx: &JobContext) -> Result<Vec<u8>, StackError> {
        check_count(self.cube_count())?;
        let layers = self.layers().iter().skip_while(|layer| layer.bytes.is_empty());
        let mut cubes = Vec::new();
        for (height, layer) in (1..).zip(layers) {
            cubes.extend(layer.cubes().map(|it| [it.column.into(), -i32::from(it.row), height]));
        }
        let mut boxes = FxHashSet::default();
        for cube in supported(&cubes)? {
            boxes.extend(around(cube.map(|at| 2 * at + 1)));
        }

        let mut file = HEADER.to_vec();
        file.resize(84, 0);
        for (done, &full) in boxes.iter().enumerate() {
            for (axis, way) in (0..3).flat_map(|axis| [(axis, -1), (axis, 1)]) {
                if !boxes.contains(&from_fn(|at| full[at] + way * i32::from(at == axis))) {
                    write_side(&mut file, full, axis, way);
                }
            }
            if done % 4096 == 0 {
                cx.report(done as f32 / boxes.len() as f32);
                cx.yield_now().await;
            }
        }
        let triangles = (file.len() as u32 - 84) / 50;
        file[80..84].copy_from_slice(&triangles.to_le_bytes());
        Ok(file)
    }
}

fn check_count(cubes: usize) -> Result<(), StackError> {
    if cubes > MOST_CUBES { Err(StackError::TooLarge { most: MOST_CUBES }) } else { Ok(()) }
}

/// `cubes`, which are in order of height, with pillars, and a base at height 0.
fn supported(cubes: &[Place]) -> Result<FxHashSet<Place>, StackError> {
    let (mut loose, mut joined) =
        (FxHashSet::from_iter(cubes.iter().copied()), FxHashSet::default());
    let (mut least, mut most) = ([i32::MAX; 2], [i32::MIN; 2]);
    for &[x, y, z] in cubes {
        if !loose.remove(&[x, y, z]) && z > 1 {
            continue;
        }
        let pillar = (1..z).rev().map(|z| [x, y, z]).take_while(|it| !joined.contains(it));
        let mut waiting = Vec::from_iter(pillar.chain([[x, y, z]]));
        if waiting.len() as i32 == z {
            (least, most) = ([least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]);
        }
        while let Some(cube) = waiting.pop() {
            joined.insert(cube);
            waiting.extend(around(cube).filter(|near| loose.remove(near)));
        }
        check_count(joined.len())?;
    }
    if joined.is_empty() {
        return Err(StackError::Empty);
    }
    let [across, down] = [0, 1].map(|at| least[at] - 1..most[at] + 2);
    check_count(joined.len() + across.len() * down.len())?;
    joined.extend(across.flat_map(|x| down.clone().map(move |y| [x, y, 0])));
    Ok(joined)
}

/// `middle` and its 26 neighbours.
fn around([x, y, z]: Place) -> impl Iterator<Item = Place> {
    (0..27).map(move |at| [x + at % 3 - 1, y + at / 3 % 3 - 1, z + at / 9 - 1])
}

/// Writes the two triangles of one side of a box, anticlockwise as seen from outside.
fn write_side(file: &mut Vec<u8>, full: Place, axis: usize, way: i32) {
    let corner = |(first, second): (i32, i32)| {
        let offsets = if way > 0 { [1, first, second] } else { [0, second, first] };
        from_fn(|at| {
            let slice = full[at] + offsets[(at + 3 - axis) % 3];
            (slice >> 1) as f32 * PITCH + (slice & 1) as f32 * OVERLAP
        })
    };
    let normal: [f32; 3] = from_fn(|at| if at == axis { way as f32 } else { 0.0 });
    let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(corner);
    for triangle in [[normal, a, b, c], [normal, a, c, d]] {
        file.extend(triangle.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
        file.extend([0, 0]);
    }
}
