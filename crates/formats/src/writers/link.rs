//! Writes share links: `#v1=` and the scene in RON, compressed with zlib, in URL-safe base64.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use vivarium_engine::Scene;
use vivarium_engine::job::finish;

use super::ron;
use super::sink::Sink;
use crate::shared::{Format, LINK_VERSION, MAX_LINK_BYTES, MAX_SCENE_BYTES, WriteError};

/// A link to `scene` for the Vivarium site at `base`, or an error if it would pass 32 KB.
///
/// ```
/// use vivarium_engine::{Pattern, Scene};
///
/// let scene = Scene::new(Pattern::from_cells([(0, 0), (1, 0), (2, 0)])?);
/// let link = vivarium_formats::link(&scene, "https://example.org/life/")?;
///
/// assert_eq!(vivarium_formats::read(link.as_bytes())?.scene, scene);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn link(scene: &Scene, base: &str) -> Result<String, WriteError> {
    let text = finish(async |cx| {
        let mut sink = Sink::new(Format::Link, MAX_SCENE_BYTES, cx);
        let pattern = scene.rule.with_known_states(&scene.pattern);
        ron::write(&Scene { pattern, ..scene.clone() }, &mut sink).await?;
        sink.finish()
    })?;
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    for chunk in text.bytes.chunks(16 << 10) {
        encoder.write_all(chunk).expect("writing to memory cannot fail");
        if encoder.get_ref().len() > MAX_LINK_BYTES {
            return Err(WriteError::LinkTooLong);
        }
    }
    let packed = URL_SAFE_NO_PAD.encode(encoder.finish().expect("writing to memory cannot fail"));
    let base = base.trim().split('#').next().unwrap_or_default().replace(' ', "%20");
    let link = format!("{base}#v{LINK_VERSION}={packed}");
    if link.len() <= MAX_LINK_BYTES { Ok(link) } else { Err(WriteError::LinkTooLong) }
}
