//! Taking over from the page's small player, at its generation and view.

use bevy::prelude::*;
use vivarium_viewer::{Handover, Motion};

use crate::game::core::{Awake, GameSystems, IoQueue, Playback, SceneOpened, Transport, View};
use crate::game::platform::Preview;

pub(super) fn plugin(app: &mut App) {
    let take_over = take_over.run_if(resource_exists::<Preview>).in_set(GameSystems::Overlay);
    app.init_resource::<Phase>().add_systems(Update, take_over).add_observer(
        |_: On<SceneOpened>, mut phase: ResMut<Phase>| {
            if *phase == Phase::Opening {
                *phase = Phase::Opened;
            }
        },
    );
}

/// Panels take a few frames to find their sizes, and a link passes through several on its way in.
const QUIET_FRAMES: u32 = 6;

#[derive(Resource, Default, Clone, Copy, PartialEq)]
enum Phase {
    /// A puzzle, or a link that cannot be read, never gets further.
    #[default]
    Opening,
    Opened,
    Travelling(Handover),
}

fn take_over(
    mut phase: ResMut<Phase>,
    mut quiet_frames: Local<u32>,
    mut awake: ResMut<Awake>,
    (preview, queue, playback): (Res<Preview>, Res<IoQueue>, Res<Playback>),
    (mut motion, mut view): (ResMut<Motion>, ResMut<View>),
    mut commands: Commands,
) {
    awake.for_a_frame();
    *quiet_frames = if queue.is_idle() { *quiet_frames + 1 } else { 0 };
    match *phase {
        // The player stays in use for as long as it can.
        Phase::Opening | Phase::Opened if *quiet_frames < QUIET_FRAMES => return,
        Phase::Opened if let Some(handover) = (preview.stop)() => {
            commands.trigger(handover.visit());
            commands.trigger(Transport::GoTo(handover.generation));
            return *phase = Phase::Travelling(handover);
        }
        Phase::Travelling(_) if playback.journey.is_some() => return,
        Phase::Travelling(handover) => {
            // A view that the scene chose was for a window without panels.
            motion.glide_from(handover.view, &mut view);
            handover.finish(&mut commands);
        }
        Phase::Opening | Phase::Opened => {}
    }
    (preview.remove)();
    commands.remove_resource::<Preview>();
}
