//! Compressing a written file.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use vivarium_engine::JobContext;

/// Compresses a written file, for a name that ends in `.gz`.
pub async fn gzip(bytes: &[u8], cx: &JobContext) -> Vec<u8> {
    const CHUNK: usize = 16 << 10;
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(3));
    for (index, chunk) in bytes.chunks(CHUNK).enumerate() {
        encoder.write_all(chunk).expect("writing to memory cannot fail");
        cx.report((index * CHUNK) as f32 / bytes.len() as f32);
        cx.yield_now().await;
    }
    encoder.finish().expect("writing to memory cannot fail")
}
