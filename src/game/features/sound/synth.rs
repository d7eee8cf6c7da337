//! Notes as samples.

use std::f32::consts::TAU;

use crate::game::platform::SAMPLE_RATE;

/// A note of the major pentatonic scale, on which any chord sounds well.
#[derive(Clone, Copy)]
pub struct Note {
    /// Steps of the scale above middle C.
    pub degree: u8,
    /// In seconds.
    pub start: f32,
    pub length: f32,
    pub volume: f32,
}

/// In seconds. A note that began at once would click.
const ATTACK: f32 = 0.004;

fn frequency(degree: u8) -> f32 {
    const MIDDLE_C: f32 = 261.63;
    let semitones = 12 * (degree / 5) + [0, 2, 4, 7, 9][usize::from(degree % 5)];
    MIDDLE_C * (f32::from(semitones) / 12.0).exp2()
}

/// Each note is a sine wave that dies away to nothing.
pub fn render(notes: impl IntoIterator<Item = Note>) -> Vec<f32> {
    let (rate, mut samples) = (SAMPLE_RATE as f32, Vec::new());
    for Note { degree, start, length, volume } in notes {
        let (first, count) = ((start * rate) as usize, (length * rate) as usize);
        samples.resize(samples.len().max(first + count), 0.0);
        // Turning a point round a circle costs far less than a sine for each sample.
        let (sin, cos) = (TAU * frequency(degree) / rate).sin_cos();
        let (mut x, mut y) = (1.0, 0.0);
        for (index, sample) in samples[first..][..count].iter_mut().enumerate() {
            let left = 1.0 - index as f32 / count as f32;
            *sample += volume * y * (index as f32 / (ATTACK * rate)).min(1.0) * left * left * left;
            (x, y) = (x * cos - y * sin, x * sin + y * cos);
        }
    }
    samples
}
