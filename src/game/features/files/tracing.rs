//! A picture that is pasted, dropped or opened becomes a stamp.

use bevy::prelude::*;
use vivarium_engine::{JobContext, Scene};
use vivarium_picture::tracing::{TraceError, Traced, trace};

use crate::game::core::{IoQueue, Notices, Workspace};
use crate::game::features::stamps::PickUp;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|png: On<TracePicture>, mut queue: ResMut<IoQueue>| {
        let png = png.0.clone();
        queue.push(Some("opening"), async move |cx: &JobContext| trace(&png, cx).await, pick_up);
    });
}

/// The contents of a PNG.
#[derive(Event)]
pub struct TracePicture(pub Vec<u8>);

fn pick_up(
    In(traced): In<Result<Traced, TraceError>>,
    workspace: Res<Workspace>,
    mut notices: Notices,
    mut commands: Commands,
) {
    let stamp =
        |cells| PickUp(Box::new(Scene { rule: workspace.rule().clone(), ..Scene::new(cells) }));
    match traced {
        Ok(Traced { cells, enlarged, inverse }) => {
            commands.trigger(stamp(cells));
            if let Some((pitch, pixels)) = enlarged {
                notices.say("traced-enlarged", &[("count", &pitch.to_string())]);
                notices.offer("traced-pixels", stamp(pixels));
            }
            if let Some(inverse) = inverse {
                notices.say("traced-unsure", &[]);
                notices.offer("other-reading", stamp(inverse));
            }
        }
        Err(cause) => notices.fail("open-failed", &cause),
    }
}
