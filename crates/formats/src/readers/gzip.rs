//! Decompressing a gzipped file, within the size limit.

use std::borrow::Cow;
use std::io::Read;

use flate2::bufread::GzDecoder;
use vivarium_engine::{JobContext, Memory};

use crate::shared::{MAX_FILE_BYTES, ReadError};

const GZIP: &[u8] = b"\x1f\x8b";
pub const CHUNK: usize = 128 << 10;

/// The file without its gzip. A browser or a server sometimes adds a second layer.
pub async fn unpacked<'a>(
    bytes: &'a [u8],
    memory: Memory,
    cx: &JobContext,
) -> Result<Cow<'a, [u8]>, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ReadError::FileTooLarge);
    }
    let mut bytes = Cow::Borrowed(bytes);
    for _layer in 0..2 {
        if bytes.starts_with(GZIP) {
            bytes = Cow::Owned(gunzip(&bytes, memory.less(bytes.len())?, cx).await?);
        }
    }
    Ok(bytes)
}

async fn gunzip(bytes: &[u8], memory: Memory, cx: &JobContext) -> Result<Vec<u8>, ReadError> {
    /// Beyond this, the size is found out first, so that refusing a bomb takes little memory.
    const TRUSTED: usize = 32 << 20;
    let mut unpacked = Vec::new();
    let size = inflate(bytes, &mut unpacked, TRUSTED.min(memory.free()), cx).await?;
    memory.check(size)?;
    if size > unpacked.len() {
        unpacked = Vec::with_capacity(size);
        inflate(bytes, &mut unpacked, size, cx).await?;
    }
    Ok(unpacked)
}

/// The size of all the gzip members in `bytes`. Their contents go to `kept` while it has `room`.
async fn inflate(
    bytes: &[u8],
    kept: &mut Vec<u8>,
    room: usize,
    cx: &JobContext,
) -> Result<usize, ReadError> {
    let (mut rest, mut size, mut chunk) = (bytes, 0, vec![0; CHUNK]);
    while rest.starts_with(GZIP) {
        let mut member = GzDecoder::new(rest);
        loop {
            let length = member.read(&mut chunk).map_err(|_| ReadError::Gzip)?;
            size += length;
            if size > MAX_FILE_BYTES {
                return Err(ReadError::FileTooLarge);
            } else if size <= room {
                kept.extend_from_slice(&chunk[..length]);
            }
            cx.report(1.0 - member.get_ref().len() as f32 / bytes.len() as f32);
            cx.yield_now().await;
            if length == 0 {
                break;
            }
        }
        rest = member.into_inner();
    }
    let only_padding = rest.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace());
    if only_padding { Ok(size) } else { Err(ReadError::Gzip) }
}
