//! What the player asks for.
//!
//! Each feature has events of its own. Keys, the pointer, buttons, menus and the palette wrap one
//! in an [`Action`], and the actions are triggered in the order in which they were sent.

use std::sync::Arc;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use super::schedule::GameSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Action>().add_systems(Update, dispatch.in_set(GameSystems::Act));
}

/// An event, or a small change, kept to be carried out later.
#[derive(Message, Clone)]
pub struct Action(Arc<dyn Fn(&mut World) + Send + Sync>);

impl<E: Clone + for<'a> Event<Trigger<'a>: Default>> From<E> for Action {
    fn from(event: E) -> Self {
        Self(Arc::new(move |world| world.trigger(event.clone())))
    }
}

impl Action {
    /// An action that changes one resource, and that nothing else needs to hear of.
    pub fn change<R: Resource<Mutability = Mutable>>(
        change: impl Fn(&mut R) + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(move |world| change(&mut world.resource_mut())))
    }

    /// Carries it out, and all that follows from it.
    pub fn trigger(&self, world: &mut World) {
        self.0(world);
        world.flush();
    }
}

fn dispatch(world: &mut World) {
    let actions: Vec<Action> = world.resource_mut::<Messages<Action>>().drain().collect();
    for action in actions {
        action.trigger(world);
    }
}
