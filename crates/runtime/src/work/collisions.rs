//! Firing spaceships at a target.

use serde::{Deserialize, Serialize};
use vivarium_analysis::collision::{Collision, ExploreError, Skip, compass_point};
use vivarium_analysis::{Cycle, collision};
use vivarium_engine::{JobContext, Limit, Pattern, Rule, Scene};
use vivarium_library::{ingredients, spaceships};

use crate::pool::{Task, Work, spare_cores};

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
#[derive(Default, Serialize, Deserialize)]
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
pub struct Exploration {
    shares: Vec<(Task<Answer>, Option<Answer>)>,
}

impl Exploration {
    /// Starts on `question`.
    pub fn start(question: &Question) -> Self {
        let shares = spare_cores();
        let start = |share| (Task::start(QuestionShare(question.clone(), (share, shares))), None);
        Self { shares: (0..shares).map(start).collect() }
    }

    /// The share that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.shares.iter().map(|(task, _)| task.progress()).fold(1.0, f32::min)
    }

    /// The answer, once. It is the same for any number of cores.
    pub fn poll(&mut self) -> Option<Answer> {
        for (task, answer) in &mut self.shares {
            *answer = answer.take().or_else(|| task.poll());
            if answer.as_ref().is_some_and(|it| it.error.is_some()) {
                return answer.take();
            }
        }
        if self.shares.iter().any(|(_, answer)| answer.is_none()) {
            return None;
        }
        let mut answers = self.shares.drain(..).filter_map(|(_, answer)| answer);
        let mut whole = answers.next()?;
        whole.collisions.extend(answers.flat_map(|it| it.collisions));
        // Among recipes, those that make nothing come last.
        let are_recipes = !whole.target_names.is_empty();
        whole.collisions.sort_by_key(|it| {
            (are_recipes && it.outcome.as_ref().is_none_or(|it| it.products.is_empty()), it.rank())
        });
        Some(whole)
    }
}

/// One of so many shares of a question's collisions.
#[derive(Serialize, Deserialize)]
pub(crate) struct QuestionShare(Question, (usize, usize));

impl Work for QuestionShare {
    const SUBJECT: &str = "collisions";

    type Output = Answer;

    async fn run(self, cx: &JobContext, send: &dyn Fn(Answer)) {
        let ships = spaceships(&self.0.rule, cx).await.into_iter().cloned().collect();
        let mut answer = Answer { ships, ..Answer::default() };
        answer.error = self.0.fill_in(&mut answer, self.1, cx).await.err();
        send(answer);
    }

    fn lost() -> Answer {
        Answer { error: Some(Limit::WorkerLost.into()), ..Answer::default() }
    }
}

impl Question {
    async fn fill_in(
        &self,
        answer: &mut Answer,
        share: (usize, usize),
        cx: &JobContext,
    ) -> Result<(), ExploreError> {
        let built_in = answer.ships.first().map(|scene| &scene.pattern);
        let (Some(ship), rule) = (self.ship.as_ref().or(built_in), &self.rule) else {
            return Ok(());
        };
        let mut ships = collision::headings(ship, rule, cx).await?;
        answer.directions = ships.iter().map(compass_point).collect();
        answer.directions.dedup();
        let skip = if let Some(target) = &self.target {
            answer.targets = vec![collision::target(target, rule, cx).await?];
            ships.retain(|ship| self.direction.is_none_or(|it| it == compass_point(ship)));
            Skip::Nothing
        } else {
            let (names, targets) = ingredients(&ships, rule, cx).await;
            answer.target_names = names.into_iter().map(|name| name.map(Into::into)).collect();
            answer.targets = targets;
            Skip::Images
        };
        answer.collisions =
            collision::explore_share(&answer.targets, &ships, rule, skip, share, cx).await?;
        Ok(())
    }
}
