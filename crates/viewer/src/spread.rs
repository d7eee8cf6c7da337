//! A camera that draws back as a methuselah spreads.

use vivarium_engine::timeline::Timeline;
use vivarium_engine::{Behaviour, Rect};

use crate::look::Look;
use crate::motion::Motion;
use crate::view::View;

/// Where the pattern will spread, until the player takes the camera over.
#[derive(Default)]
pub struct Spread(pub Option<Rect>);

impl Spread {
    /// Only a scene's opening view draws back.
    pub fn after(look: Look, timeline: &Timeline) -> Self {
        let lifespan = match timeline.details().behaviour {
            Some(Behaviour::Methuselah { lifespan, .. } | Behaviour::Vanishes { lifespan })
                if look == Look::At(None) =>
            {
                lifespan
            }
            _ => return Self(None),
        };
        // It spreads as a random walk does, by the square root of its age.
        Self(timeline.simulation().bounds().map(|it| it.grown(2 * lifespan.isqrt())))
    }

    pub fn keep_in_view(&self, motion: &mut Motion, view: &View, timeline: &Timeline) {
        if let Some(spread) = self.0.filter(|_| !motion.is_jumping())
            && let Some(area) =
                timeline.simulation().bounds().and_then(|it| it.intersection(spread))
            && !view.shows(area)
        {
            motion.glide_to(area, view.zoom());
        }
    }
}
