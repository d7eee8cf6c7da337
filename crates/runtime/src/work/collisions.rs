//! Firing spaceships at a target.

use serde::{Deserialize, Serialize};
use vivarium_analysis::collision::{Collision, ExploreError, Skip, compass_point};
use vivarium_analysis::{Cycle, collision};
use vivarium_engine::{JobContext, Limit, Pattern, Rule, Scene};
use vivarium_library::{ingredients, spaceships};

use crate::pool::{Work, spare_cores};
use crate::shares::Shares;

/// The collisions to try.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// The rule.
    pub rule: Rule,
    /// With none, the spaceship is fired at itself and at common objects.
    pub target: Option<Pattern>,
    /// `None` is the first of the rule's built-in spaceships.
    pub ship: Option<Pattern>,
    /// A point of the compass, or `None` for all.
    pub direction: Option<usize>,
}

/// What came of them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Answer {
    /// The built-in spaceships that fly under the rule.
    pub ships: Vec<Scene>,
    /// The points of the compass that the one in question can fly to.
    pub directions: Vec<usize>,
    /// What was fired at.
    pub targets: Vec<Cycle>,
    /// If the question had no target, what each of `targets` is called. The spaceship has `None`.
    pub target_names: Vec<Option<String>>,
    /// Each distinct collision.
    pub collisions: Vec<Collision>,
    /// Why there are none.
    pub error: Option<ExploreError>,
}

/// A question that every spare core is working on.
pub struct Exploration(Shares<News>);

/// What a share tells as it goes.
#[derive(Serialize, Deserialize)]
pub(crate) enum News {
    /// All but the collisions, which is the same for every share.
    Outline(Answer),
    Found(Box<Collision>),
    Failed(ExploreError),
}

impl Exploration {
    /// Starts on `question`.
    pub fn start(question: &Question) -> Self {
        Self(Shares::start(spare_cores(), |share| QuestionShare(question.clone(), share)))
    }

    /// The share that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.0.progress()
    }

    /// Adds what is new to `answer`, and says whether that is whole. Collisions are added as they come,
    /// and sorted at the end. The whole answer is the same for any number of cores.
    pub fn poll(&mut self, answer: &mut Answer) -> bool {
        while let Some(news) = self.0.poll() {
            match news {
                News::Found(collision) => answer.collisions.push(*collision),
                News::Failed(error) => {
                    (answer.collisions, answer.error) = (Vec::new(), Some(error));
                    return true;
                }
                News::Outline(outline) => {
                    *answer =
                        Answer { collisions: std::mem::take(&mut answer.collisions), ..outline }
                }
            }
        }
        if self.0.is_finished() {
            // Among recipes, those that make nothing come last.
            let are_recipes = !answer.target_names.is_empty();
            answer.collisions.sort_by_key(|it| {
                (
                    are_recipes && it.outcome.as_ref().is_none_or(|it| it.products.is_empty()),
                    it.rank(),
                )
            });
        }
        self.0.is_finished()
    }
}

/// One of so many shares of a question's collisions.
#[derive(Serialize, Deserialize)]
pub(crate) struct QuestionShare(Question, (usize, usize));

impl Work for QuestionShare {
    const SUBJECT: &str = "collisions";

    type Output = News;

    async fn run(self, cx: &JobContext, send: &dyn Fn(News)) {
        let ships = spaceships(&self.0.rule, cx).await.into_iter().cloned().collect();
        let mut answer = Answer { ships, ..Answer::default() };
        let fired = self.0.prepare(&mut answer, cx).await;
        send(News::Outline(answer.clone()));
        let (Self(question, share), found) = (self, |it| send(News::Found(Box::new(it))));
        let skip = if question.target.is_some() { Skip::Nothing } else { Skip::Images };
        let (targets, rule) = (&answer.targets, &question.rule);
        let explored = async {
            collision::explore_share(targets, &fired?, rule, skip, share, found, cx).await
        };
        if let Err(error) = explored.await {
            send(News::Failed(error));
        }
    }

    fn lost() -> News {
        News::Failed(Limit::WorkerLost.into())
    }
}

impl Question {
    /// Fills in the directions and the targets, and gives the spaceships to fire.
    async fn prepare(
        &self,
        answer: &mut Answer,
        cx: &JobContext,
    ) -> Result<Vec<Cycle>, ExploreError> {
        let built_in = answer.ships.first().map(|scene| &scene.pattern);
        let (Some(ship), rule) = (self.ship.as_ref().or(built_in), &self.rule) else {
            return Ok(Vec::new());
        };
        let mut ships = collision::headings(ship, rule, cx).await?;
        answer.directions = ships.iter().map(compass_point).collect();
        answer.directions.dedup();
        if let Some(target) = &self.target {
            answer.targets = vec![collision::target(target, rule, cx).await?];
            ships.retain(|ship| self.direction.is_none_or(|it| it == compass_point(ship)));
        } else {
            let (names, targets) = ingredients(&ships, rule, cx).await;
            answer.target_names = names.into_iter().map(|name| name.map(Into::into)).collect();
            answer.targets = targets;
        }
        Ok(ships)
    }
}
