//! The speaker on Linux, through PulseAudio or PipeWire.

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client};

const BUFFERS_A_SECOND: u32 = 25;

/// Plays what `next` gives, `rate` times a second, until the result is dropped.
pub fn open(rate: u32, next: fn() -> f32) -> Option<impl Sized> {
    let client = Client::from_env(c"Vivarium").ok()?;
    let parameters = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 1, sample_rate: rate },
        channel_map: ChannelMap::mono(),
        buffer_attr: BufferAttr {
            target_length: rate / BUFFERS_A_SECOND * 4,
            ..Default::default()
        },
        flags: StreamFlags { adjust_latency: true, ..Default::default() },
        ..Default::default()
    };
    let fill = move |bytes: &mut [u8]| {
        let samples = bytes.as_chunks_mut().0;
        samples.fill_with(|| next().to_le_bytes());
        samples.as_flattened().len()
    };
    let stream = client.create_playback_stream(parameters, fill.as_playback_source());
    let stream = bevy::tasks::block_on(stream).ok()?;
    Some((stream, client))
}
