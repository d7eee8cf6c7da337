//! Why collisions cannot be explored.

use serde::{Deserialize, Serialize};
use vivarium_engine::Limit;

vivarium_engine::messages! {
    /// Why collisions cannot be explored.
    #[derive(Serialize, Deserialize)]
    pub enum ExploreError {
        Target { period: u64 } = "explore-bad-target":
            "the target must be small, and repeat as a whole within {period} generations",
        Ship { period: u64 } = "explore-bad-ship":
            "what is fired must be a small spaceship of this rule, with a period of at most {period}",
        TooMany { most: u64 } = "explore-too-many":
            "there are more than {most} lanes and phases to try: choose a smaller target",
        Limit { limit: Limit } = "explore-limit": "{limit}",
    }
}

impl From<Limit> for ExploreError {
    fn from(limit: Limit) -> Self {
        Self::Limit { limit }
    }
}
