//! What `_notebook.py` shows of a pattern.

use pyo3::prelude::*;
use vivarium_engine::Memory;
use vivarium_formats::{Format, write_async};
use vivarium_picture::Picture;

use super::pictures;
use crate::pattern::Pattern;
use crate::waiting;

/// The picture's longer side, in pixels.
const SIZE: u32 = 360;
/// A pattern with more cells, or with longer text, would swell the notebook.
const MOST_CELLS: u128 = 250_000;
const MOST_BYTES: usize = 256 << 10;

/// A pattern's PNG, and its RLE unless it is too large to play.
#[pyfunction(name = "_notebook_files")]
pub fn notebook_files(py: Python, pattern: &Pattern) -> PyResult<(Vec<u8>, Option<String>)> {
    let scene = &pattern.scene;
    waiting::finish(py, &None, async |cx| {
        let png = Picture::new().size(SIZE).png_async(scene, cx).await.map_err(pictures::error)?;
        if scene.pattern.population() > MOST_CELLS {
            return Ok((png, None));
        }
        let rle = write_async(scene, Format::Rle, Memory::UNLIMITED, cx).await.ok();
        let rle = rle.filter(|it| it.bytes.len() <= MOST_BYTES);
        Ok((png, rle.and_then(|it| String::from_utf8(it.bytes).ok())))
    })?
}
