//! Carrying on where another viewer of the same scene left off.

use emath::{Pos2, Vec2};
use serde::{Deserialize, Serialize};
use vivarium_engine::{Camera, Cell};

use crate::controls::Controls;
use crate::look::{Following, Look};
use crate::playback::Playback;
use crate::tour::{Touring, Visit};
use crate::transport::Transport;
use crate::view::View;

/// How far someone has got in watching a scene.
///
/// To carry on, open the scene, make the [`Handover::visit`] and go to the generation. Once the board
/// is there, [`Handover::finish`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handover {
    pub generation: u128,
    pub running: bool,
    pub speed: f64,
    /// The stop of the tour.
    pub stop: Option<u32>,
    /// The view, and how many points its cell is off the middle of the window.
    pub view: (Camera, [f32; 2]),
    /// The watcher has moved the view. Otherwise the scene chooses one that suits the room there is.
    pub is_view_chosen: bool,
    pub follows: bool,
}

impl Handover {
    /// A board that is on its way counts as there.
    pub fn new(
        generation: u128,
        playback: &Playback,
        touring: &Touring,
        following: &Following,
        view: &View,
        is_view_chosen: bool,
    ) -> Self {
        let camera = view.camera();
        let cell = view.screen_from_point(Cell::new(camera.x, camera.y).into());
        let journey = playback.journey.map(|journey| (journey.to, false));
        let (generation, running) =
            touring.heading.or(journey).unwrap_or((generation, playback.running));
        Self {
            generation,
            running,
            speed: playback.speed,
            stop: touring.stop.map(|index| index as u32),
            view: (camera, (cell - view.window.center()).into()),
            is_view_chosen,
            follows: following.0.is_some(),
        }
    }

    pub fn visit(&self) -> Visit {
        self.stop.map_or(Visit::End, |index| Visit::Stop(index as usize))
    }

    pub fn finish(&self, controls: &mut impl Controls) {
        if self.is_view_chosen {
            let (camera, offset) = self.view;
            controls.look(Look::At(Some(camera)));
            controls.look(Look::Grab { anchor: Pos2::ZERO, by: Vec2::from(offset), zoom: 1.0 });
            self.follows.then(|| controls.look(Look::ToggleFollow));
        }
        controls.transport(Transport::SetSpeed(self.speed));
        controls.transport(if self.running { Transport::Play } else { Transport::Pause });
    }
}
