//! Escape cancels one thing: the one that began last.

use bevy::prelude::*;

use super::action::Action;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EscapeStack>()
        .add_observer(|_: On<Cancel>, mut commands: Commands| commands.queue(cancel_latest))
        .add_systems(PostUpdate, update_stack);
}

/// Cancels the latest of the things in progress.
#[derive(Event, Clone)]
pub struct Cancel;

struct Cancellable {
    is_in_progress: fn(&World) -> bool,
    cancel: Action,
}

#[derive(Resource, Default)]
struct EscapeStack {
    known: Vec<Cancellable>,
    /// The indices of those in progress, oldest first.
    in_progress: Vec<usize>,
}

/// How a feature lets Escape end something.
pub trait AddEscape {
    /// While `is_in_progress` holds, and nothing has begun since, Escape triggers `cancel`.
    fn on_escape(
        &mut self,
        is_in_progress: fn(&World) -> bool,
        cancel: impl Into<Action>,
    ) -> &mut Self;
}

impl AddEscape for App {
    fn on_escape(
        &mut self,
        is_in_progress: fn(&World) -> bool,
        cancel: impl Into<Action>,
    ) -> &mut Self {
        let cancellable = Cancellable { is_in_progress, cancel: cancel.into() };
        self.world_mut().resource_mut::<EscapeStack>().known.push(cancellable);
        self
    }
}

fn update_stack(world: &mut World) {
    world.resource_scope(|world, stack: Mut<EscapeStack>| {
        let EscapeStack { known, in_progress } = stack.into_inner();
        for (index, cancellable) in known.iter().enumerate() {
            if !(cancellable.is_in_progress)(world) {
                in_progress.retain(|&other| other != index);
            } else if !in_progress.contains(&index) {
                in_progress.push(index);
            }
        }
    });
}

fn cancel_latest(world: &mut World) {
    update_stack(world);
    let stack = world.resource::<EscapeStack>();
    if let Some(cancel) = stack.in_progress.last().map(|&index| stack.known[index].cancel.clone()) {
        cancel.trigger(world);
    }
}
