//! Finding out what a pattern is.

use serde::{Deserialize, Serialize};
use vivarium_analysis::{CENSUS_GENERATIONS, Identity, identify_async};
use vivarium_engine::{JobContext, Limit, Options, Scene};

use super::pastes::after_pastes;
use crate::pool::Work;

/// Identifies a scene that was taken from a board at the given generation.
#[derive(Serialize, Deserialize)]
pub struct Identify(pub Scene, pub u128, pub Options);

impl Work for Identify {
    const SUBJECT: &str = "identify";

    /// What it is, its cells, and the board's generation for those, which is after the last paste.
    type Output = Result<(Identity, Scene, u128), Limit>;

    async fn run(self, cx: &JobContext, send: &dyn Fn(Self::Output)) {
        let Self(scene, taken_at, options) = self;
        let offset = taken_at - scene.generation;
        let identified = async {
            let scene = after_pastes(scene, CENSUS_GENERATIONS, options.clone(), cx).await?;
            let (rule, generation) = (scene.rule.at(scene.generation), scene.generation + offset);
            Ok((identify_async(&scene.pattern, &rule, options, cx).await?, scene, generation))
        };
        send(identified.await);
    }

    fn lost() -> Self::Output {
        Err(Limit::WorkerLost)
    }
}
