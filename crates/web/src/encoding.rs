//! The browser's video encoder, which `web/film-encoder.js` drives.

use vivarium_picture::PictureError;
use vivarium_picture::video::{Encoder, Format};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type FilmEncoder;

    #[wasm_bindgen(constructor)]
    fn new(extension: &str, width: usize, height: usize, rate: f32) -> FilmEncoder;

    #[wasm_bindgen(method)]
    fn offer(this: &FilmEncoder, planes: &[u8]) -> bool;

    #[wasm_bindgen(method)]
    fn finish(this: &FilmEncoder) -> Option<Vec<u8>>;

    #[wasm_bindgen(method)]
    fn close(this: &FilmEncoder);

    #[wasm_bindgen(method, getter)]
    fn bytes(this: &FilmEncoder) -> u32;

    #[wasm_bindgen(method, getter)]
    fn failure(this: &FilmEncoder) -> Option<String>;

    #[wasm_bindgen(method, getter, js_name = isUnsupported)]
    fn is_unsupported(this: &FilmEncoder) -> bool;
}

struct WebCodecs(FilmEncoder);

pub fn start(format: Format) -> Box<dyn Encoder> {
    let Format { medium, size: [width, height], frames_per_second, .. } = format;
    Box::new(WebCodecs(FilmEncoder::new(medium.extension(), width, height, frames_per_second)))
}

impl WebCodecs {
    fn working(&self) -> Result<&FilmEncoder, PictureError> {
        match self.0.failure() {
            Some(_) if self.0.is_unsupported() => Err(PictureError::NoBrowserEncoder),
            Some(reason) => Err(PictureError::Encoder { reason }),
            None => Ok(&self.0),
        }
    }
}

impl Encoder for WebCodecs {
    fn offer(&mut self, planes: &[u8]) -> Result<bool, PictureError> {
        Ok(self.working()?.offer(planes))
    }

    fn bytes(&self) -> u64 {
        self.0.bytes().into()
    }

    fn finish(&mut self) -> Result<Option<Vec<u8>>, PictureError> {
        Ok(self.working()?.finish())
    }
}

impl Drop for WebCodecs {
    fn drop(&mut self) {
        self.0.close();
    }
}
