//! The speaker on macOS and Windows.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

/// Plays what `next` gives, `rate` times a second, until the result is dropped.
pub fn open(rate: u32, next: fn() -> f32) -> Option<impl Sized> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    // The device keeps its own rate, so each of its samples lies between two of ours.
    let (stride, channels) = (rate as f32 / config.sample_rate as f32, config.channels.into());
    let (mut from, mut to, mut share) = (0.0, 0.0, 0.0);
    let fill = move |samples: &mut [f32], _: &_| {
        for frame in samples.chunks_mut(channels) {
            share += stride;
            while share >= 1.0 {
                (from, to, share) = (to, next(), share - 1.0);
            }
            frame.fill(from + (to - from) * share);
        }
    };
    let stream = device.build_output_stream(config, fill, |_| {}, None).ok()?;
    stream.play().ok()?;
    Some(stream)
}
