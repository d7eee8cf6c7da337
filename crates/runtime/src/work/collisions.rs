//! Firing spaceships at a target.

use serde::{Deserialize, Serialize};
use vivarium_analysis::collision::{Collision, ExploreError, Skip, compass_point};
use vivarium_analysis::{Cycle, collision};
use vivarium_engine::{JobContext, Pattern, Rule, Scene};
use vivarium_library::{ingredients, spaceships};

use crate::pool::Work;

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
#[derive(Default)]
pub struct Answer {
    /// The built-in spaceships that fly under the rule.
    pub ships: Vec<&'static Scene>,
    /// The points of the compass that the one in question can fly to.
    pub directions: Vec<usize>,
    /// What was fired at.
    pub targets: Vec<Cycle>,
    /// If the question had no target, what each of `targets` is called. The spaceship has `None`.
    pub target_names: Vec<Option<&'static str>>,
    /// Each distinct collision.
    pub collisions: Vec<Collision>,
    /// Why there are none.
    pub error: Option<ExploreError>,
}

impl Work for Question {
    type Output = Answer;

    async fn run(self, cx: &JobContext, send: &dyn Fn(Answer)) {
        let mut answer = Answer { ships: spaceships(&self.rule, cx).await, ..Answer::default() };
        answer.error = self.fill_in(&mut answer, cx).await.err();
        send(answer);
    }
}

impl Question {
    async fn fill_in(&self, answer: &mut Answer, cx: &JobContext) -> Result<(), ExploreError> {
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
            (answer.target_names, answer.targets) = ingredients(&ships, rule, cx).await;
            Skip::Images
        };
        answer.collisions = collision::explore(&answer.targets, &ships, rule, skip, cx).await?;
        if self.target.is_none() {
            // These make nothing.
            answer
                .collisions
                .sort_by_key(|it| it.outcome.as_ref().is_none_or(|it| it.products.is_empty()));
        }
        Ok(())
    }
}
