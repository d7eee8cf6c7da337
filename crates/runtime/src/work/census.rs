//! A census of a run: when it settled, and where its objects are.

use serde::{Deserialize, Serialize};
use vivarium_analysis::{CENSUS_GENERATIONS, Census, Object, Tally, Watcher, census_async};
use vivarium_engine::timeline::EditHistory;
use vivarium_engine::{JobContext, Limit, Options, Rect, Scene};

use super::pastes::after_pastes;
use crate::pool::Work;

/// Takes the census of a scene, to which the history leads.
#[derive(Serialize, Deserialize)]
pub struct TakeCensus(pub Scene, pub EditHistory, pub Options);

/// What a census has found.
#[derive(Serialize, Deserialize)]
pub struct Finding {
    /// The objects, and when they settled.
    pub census: Census,
    /// Whether the board was seen to be unsettled one generation before the census's.
    pub is_first: bool,
    /// Where the objects that stay in place are.
    pub area: Option<Rect>,
}

impl Work for TakeCensus {
    const SUBJECT: &str = "census";

    type Output = Result<Finding, Limit>;

    async fn run(self, cx: &JobContext, send: &dyn Fn(Self::Output)) {
        send(find(&self.0, &self.1, self.2, cx).await);
    }

    fn lost() -> Self::Output {
        Err(Limit::WorkerLost)
    }
}

async fn find(
    scene: &Scene,
    history: &EditHistory,
    options: Options,
    cx: &JobContext,
) -> Result<Finding, Limit> {
    let later = after_pastes(scene.clone(), CENSUS_GENERATIONS, options.clone(), cx).await?;
    let mut census = census_async(&later, CENSUS_GENERATIONS, options.clone(), cx).await?;
    let mut start = scene.generation;
    if census.settled_at() == Some(start)
        && history.untouched_since() < start
        && let Ok(Some(earlier)) = look_back(scene, history, options, cx).await
    {
        (census, start) = (earlier, history.untouched_since());
    }
    let stays = |object: &&Object| object.motion().heading().is_none();
    let objects = census.listed().iter().flat_map(Tally::objects);
    let area = objects.filter(stays).filter_map(|it| it.bounds_at(0)).reduce(Rect::union);
    Ok(Finding { is_first: census.generation() > start, census, area })
}

/// The census of a `scene` that has settled already, dated from the last edit on.
async fn look_back(
    scene: &Scene,
    history: &EditHistory,
    options: Options,
    cx: &JobContext,
) -> Result<Option<Census>, Limit> {
    let board = history.replay(options.clone(), cx).await?.pattern();
    let mut watcher = Watcher::new(board, &scene.rule, history.untouched_since(), options);
    watcher.show(scene.pattern.clone(), scene.generation);
    watcher.look(cx).await
}
