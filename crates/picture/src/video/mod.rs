//! MP4 and WebM. The encoder is ffmpeg, unless the host has one of its own, as a browser does.

mod encoder;
#[cfg(not(target_arch = "wasm32"))]
mod ffmpeg;
mod yuv;

use std::future::poll_fn;
use std::sync::OnceLock;
use std::task::Poll;

pub use encoder::{Encoder, Format};
use vivarium_engine::{JobContext, Memory};

use super::error::PictureError;
use super::frames::Frames;
use super::medium::Medium;

const MAX_MIB: u64 = 256;

static HOSTS_ENCODER: OnceLock<fn(Format) -> Box<dyn Encoder>> = OnceLock::new();

/// From now on, each film goes to an encoder that `start` gives.
pub fn use_encoder(start: fn(Format) -> Box<dyn Encoder>) {
    HOSTS_ENCODER.get_or_init(|| start);
}

/// Fails if it is known already that nothing can encode `medium`.
#[cfg_attr(target_arch = "wasm32", expect(unused_variables))]
pub(super) fn check(medium: Medium) -> Result<(), PictureError> {
    #[cfg(not(target_arch = "wasm32"))]
    if HOSTS_ENCODER.get().is_none() {
        ffmpeg::Ffmpeg::check(medium)?;
    }
    Ok(())
}

fn start(format: Format) -> Result<Box<dyn Encoder>, PictureError> {
    match HOSTS_ENCODER.get() {
        Some(start) => Ok(start(format)),
        #[cfg(not(target_arch = "wasm32"))]
        None => Ok(Box::new(ffmpeg::Ffmpeg::start(format)?)),
        #[cfg(target_arch = "wasm32")]
        None => Err(PictureError::NoBrowserEncoder),
    }
}

/// The file of all the frames, which must fit in `memory`.
pub(super) async fn encode(
    frames: &mut Frames<'_>,
    format: Format,
    memory: Memory,
    cx: &JobContext,
) -> Result<Vec<u8>, PictureError> {
    // The planes here, and those of the frames that are on their way.
    let memory = memory.less(5 * format.size[0] * format.size[1])?;
    let check_size = |bytes: u64| match bytes > MAX_MIB << 20 {
        true => Err(PictureError::VideoTooHeavy { mib: MAX_MIB }),
        false => Ok(memory.check(bytes as usize)?),
    };
    let (mut encoder, mut planes) = (start(format)?, Vec::new());
    for frame in 0..format.frames {
        if frames.draw(frame, cx).await? {
            yuv::convert(frames.pixels(), format.size[0], &mut planes);
        }
        while !encoder.offer(&planes)? {
            wait().await;
        }
        check_size(encoder.bytes())?;
        cx.report((frame + 1) as f32 / (format.frames + 1) as f32);
        cx.yield_now().await;
    }
    loop {
        match encoder.finish()? {
            Some(file) => return check_size(file.len() as u64).map(|()| file),
            None => wait().await,
        }
    }
}

/// Gives up the rest of the job's slice, since a browser's encoder answers only between slices.
async fn wait() {
    let mut has_waited = false;
    poll_fn(|_| match std::mem::replace(&mut has_waited, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    })
    .await;
}
