//! Turning pixels into the planes that encoders take. Doing it here gives every encoder the same colours.

use vivarium_engine::annotations::Colour;

/// BT.709's weights of red, green and blue for limited range, in 65,536ths.
const Y: [i32; 3] = [11_966, 40_254, 4_064];
const U: [i32; 3] = [-6_596, -22_188, 28_784];
const V: [i32; 3] = [28_784, -26_145, -2_639];

/// Fills `planes` with Y for each pixel, and then with U and V for each square of four.
pub fn convert(pixels: &[Colour], width: usize, planes: &mut Vec<u8>) {
    planes.resize(pixels.len() * 3 / 2, 0);
    let (lumas, rest) = planes.split_at_mut(pixels.len());
    let (blues, reds) = rest.split_at_mut(pixels.len() / 4);
    let chromas = blues.chunks_mut(width / 2).zip(reds.chunks_mut(width / 2));
    // Most squares are like the one before.
    let (mut last, mut values) = ([[0; 3]; 4], square([[0; 3]; 4]));
    for ((rows, lumas), (blues, reds)) in
        pixels.chunks(2 * width).zip(lumas.chunks_mut(2 * width)).zip(chromas)
    {
        let (upper, lower) = rows.as_chunks::<2>().0.split_at(width / 2);
        let (upper_lumas, lower_lumas) = lumas.as_chunks_mut::<2>().0.split_at_mut(width / 2);
        for x in 0..width / 2 {
            let four = [upper[x][0], upper[x][1], lower[x][0], lower[x][1]];
            if four != last {
                (last, values) = (four, square(four));
            }
            let [a, b, c, d, blue, red] = values;
            (upper_lumas[x], lower_lumas[x], blues[x], reds[x]) = ([a, b], [c, d], blue, red);
        }
    }
}

/// The Y of each of four pixels, and their U and V.
#[inline]
fn square([a, b, c, d]: [Colour; 4]) -> [u8; 6] {
    let wide = |it: Colour| [i32::from(it[0]), i32::from(it[1]), i32::from(it[2])];
    let weighed = |it: [i32; 3], by: [i32; 3]| it[0] * by[0] + it[1] * by[1] + it[2] * by[2];
    let (a, b, c, d) = (wide(a), wide(b), wide(c), wide(d));
    let total = |at: usize| a[at] + b[at] + c[at] + d[at];
    let luma = |pixel| (16 + ((weighed(pixel, Y) + (1 << 15)) >> 16)) as u8;
    let chroma =
        |by| (128 + ((weighed([total(0), total(1), total(2)], by) + (1 << 17)) >> 18)) as u8;
    [luma(a), luma(b), luma(c), luma(d), chroma(U), chroma(V)]
}
