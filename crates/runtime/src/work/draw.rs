//! Making a picture, a film or a solid.

use serde::{Deserialize, Serialize};
use vivarium_engine::{JobContext, Limit, Options, Scene};
use vivarium_picture::{Film, Medium, Picture, PictureError};

use crate::pool::Work;

/// Draws a scene as a file.
#[derive(Serialize, Deserialize)]
pub struct Draw {
    /// The board at the start.
    pub scene: Scene,
    /// What to show of it, and how.
    pub picture: Picture,
    /// A PNG or an STL ignores it.
    pub film: Film,
    /// The kind of file.
    pub medium: Medium,
    /// For the engine that runs the board.
    pub options: Options,
}

/// What was drawn.
#[derive(Debug, Serialize, Deserialize)]
pub struct DrawnFile {
    /// The whole file.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl Work for Draw {
    const SUBJECT: &str = "draw";

    type Output = Result<DrawnFile, PictureError>;

    async fn run(self, cx: &JobContext, send: &dyn Fn(Self::Output)) {
        let Self { scene, picture, film, medium, options } = self;
        let bytes = picture.file_async(&scene, film, medium, options, cx).await;
        send(bytes.map(|bytes| DrawnFile { bytes }));
    }

    fn lost() -> Self::Output {
        Err(Limit::WorkerLost.into())
    }
}
