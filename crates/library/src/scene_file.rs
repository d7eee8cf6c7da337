//! A scene as the library stores it, in RON.

use vivarium_engine::{JobContext, Memory, Scene};
use vivarium_formats::{Format, Reader, SCENE_VERSION, write_async};

use super::document::refuse_newer;
use super::error::LibraryError;

pub async fn decode(file: &str, bytes: &[u8], cx: &JobContext) -> Result<Scene, LibraryError> {
    refuse_newer(file, bytes, SCENE_VERSION)?;
    let read = Reader::new().format(Format::Ron).read_async(bytes, cx).await;
    read.map(|opened| opened.scene).map_err(|cause| LibraryError::damaged(file, &cause))
}

pub async fn encode(scene: &Scene, cx: &JobContext) -> Result<Vec<u8>, LibraryError> {
    let written = write_async(scene, Format::Ron, Memory::UNLIMITED, cx).await;
    written.map(|written| written.bytes).map_err(|cause| LibraryError::Unwritable { cause })
}
