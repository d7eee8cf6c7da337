//! What a census finds: when the run settled, and where its objects are.

use bevy::prelude::Event;
use vivarium_analysis::{CENSUS_GENERATIONS, Census, Object, Tally, Watcher, take_census};
use vivarium_engine::job::JobContext;
use vivarium_engine::timeline::EditHistory;
use vivarium_engine::{Limit, Options, Rect, Scene, Simulation};

use crate::game::core::Translations;

/// A census has been taken of the run on show, on request or because it settled.
#[derive(Event)]
pub struct Counted(pub Census);

pub(super) struct Finding {
    pub census: Census,
    /// Whether the board was seen to be unsettled one generation before the census's.
    is_first: bool,
    /// Where the objects that stay in place are.
    pub area: Option<Rect>,
}

impl Finding {
    /// Takes the census of `scene`, to which `history` leads.
    pub async fn of(
        scene: &Scene,
        history: &EditHistory,
        options: Options,
        cx: &JobContext,
    ) -> Result<Self, Limit> {
        let later = after_pastes(scene.clone(), options.clone(), cx).await?;
        let mut census = take_census(&later, CENSUS_GENERATIONS, options.clone(), cx).await?;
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
        Ok(Self { is_first: census.generation() > start, census, area })
    }

    pub fn verdict(&self, translations: &Translations) -> String {
        match self.census.gave_up() {
            Some(reason) => {
                translations.with("census-gave-up", &[("cause", &translations.explain(reason))])
            }
            None => verdict(translations, &self.census, self.is_first),
        }
    }
}

/// The scene once its script has made its last paste.
pub(super) async fn after_pastes(
    scene: Scene,
    options: Options,
    cx: &JobContext,
) -> Result<Scene, Limit> {
    let generation = scene.end_of_pastes(CENSUS_GENERATIONS)?;
    if generation == scene.generation {
        return Ok(scene);
    }
    let mut simulation = Simulation::from_scene(&scene, options)?;
    cx.advance(&mut simulation, generation - scene.generation).await?;
    Ok(Scene { generation, rule: simulation.rule().clone(), ..Scene::new(simulation.pattern()) })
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

/// "Settled at generation 1,103, with 116 cells", or "Died out at generation 130". Unless that is
/// known to be the first such generation, it says less.
pub(super) fn verdict(translations: &Translations, census: &Census, is_first: bool) -> String {
    let population = census.pattern().population();
    let values = [translations.number(census.generation()), translations.number(population)];
    let id = match (population, is_first) {
        (0, true) => "died-out",
        (0, false) => "census-empty",
        (_, true) => "settled-at",
        (_, false) => "settled-already",
    };
    translations.with(id, &[("generation", &values[0]), ("count", &values[1])])
}
