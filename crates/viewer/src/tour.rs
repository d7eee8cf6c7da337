//! Taking the camera and the board from stop to stop.

use vivarium_engine::annotations::Stop;
use vivarium_engine::timeline::{Details, Timeline};

use crate::controls::Controls;
use crate::look::Look;
use crate::playback::Playback;
use crate::transport::{Hold, Transport};

const OWNER: &str = "tour";
/// The generations up to the next stop are played in this many seconds, or at the slowest speed.
const SECONDS_BETWEEN: f64 = 2.0;
const SLOWEST: f64 = 4.0;

#[derive(Default)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::prelude::Resource))]
pub struct Touring {
    /// The stop whose card is on show.
    pub stop: Option<usize>,
    /// The generation that the board is on its way to, and whether it plays on from there.
    pub heading: Option<(u128, bool)>,
    pub is_editing: bool,
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::prelude::Event))]
pub enum Visit {
    /// With no tour under way, it starts one.
    Next,
    Back,
    Stop(usize),
    End,
}

impl Touring {
    /// Whether opening a scene starts its tour. It does not where a script plays by itself, or has an
    /// opening view and a tour that only looks round.
    pub fn starts(Details { markup, script, .. }: &Details) -> bool {
        let starts = |first: &Stop| first.generation.is_some() || !script.has_view;
        !script.autostart && markup.tour.first().is_some_and(starts)
    }

    /// Says whether it has set out for a stop.
    pub fn visit(
        &mut self,
        visit: Visit,
        timeline: &Timeline,
        reduced_motion: bool,
        controls: &mut impl Controls,
    ) -> bool {
        let index = match visit {
            Visit::Next => self.stop.map_or(0, |index| index + 1),
            Visit::Back => self.stop.unwrap_or(0).saturating_sub(1),
            Visit::Stop(index) => index,
            Visit::End => {
                self.end(controls);
                return false;
            }
        };
        let Some(stop) = timeline.details().markup.tour.get(index) else { return false };
        let now = timeline.generation();
        let to = stop.generation.map_or(now, |it| it.max(*timeline.span().start()));
        controls.transport(match visit == Visit::Next && to > now && !reduced_motion {
            true => Transport::PlayTo(
                Hold { owner: OWNER, generation: to },
                Some(((to - now) as f64 / SECONDS_BETWEEN).max(SLOWEST)),
            ),
            false => Transport::GoTo(to),
        });
        controls.look(stop.view.map_or(Look::Fit, Look::Frame));
        (self.stop, self.heading) = (Some(index), Some((to, stop.plays && !reduced_motion)));
        true
    }

    fn end(&mut self, controls: &mut impl Controls) {
        if self.stop.is_some() {
            if std::mem::take(self).heading.is_some() {
                controls.transport(Transport::Pause);
            }
            controls.look(Look::Stop);
        }
    }

    /// Call it every frame. It stops the board at the stop.
    pub fn arrive(
        &mut self,
        timeline: &Timeline,
        playback: &Playback,
        controls: &mut impl Controls,
    ) {
        // Undo may have taken stops away.
        let tour = &timeline.details().markup.tour;
        self.stop = self.stop.min(tour.len().checked_sub(1));
        let Some((to, plays)) = self.heading.filter(|_| playback.journey.is_none()) else { return };
        if timeline.generation() == to {
            controls.transport(Transport::Pause);
            plays.then(|| controls.transport(Transport::Play));
            if self.stop.is_some_and(|index| tour[index].view.is_none()) {
                controls.look(Look::Fit);
            }
        } else if playback.held_by(OWNER) == Some(to) {
            return;
        }
        // It has arrived, or else the player has taken over.
        self.heading = None;
    }
}
