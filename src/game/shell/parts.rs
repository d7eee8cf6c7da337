//! The places in the shell that features fill with widgets of their own.

use bevy::ecs::system::SystemId;
use bevy::prelude::*;
use bevy_egui::egui::Ui;

#[derive(Clone, Copy)]
pub enum Slot {
    /// A further row of the bar at the top.
    TopBar,
    /// A row of the bar at the bottom.
    BottomBar,
    /// The tool strip, between its two sets of commands.
    ToolStrip,
    /// A card above the bottom bar, shown while the test holds. The name tells it from others.
    Notice(&'static str, fn(&World) -> bool),
}

/// A system that draws in the `Ui` that it is given.
pub(super) type Part = SystemId<InMut<'static, Ui>>;

/// In the order in which they were added.
#[derive(Resource, Default)]
pub(super) struct Parts(pub Vec<(Slot, Part)>);

/// How a feature puts something in the shell.
pub trait AddPart {
    fn add_part<Marker>(
        &mut self,
        slot: Slot,
        contents: impl IntoSystem<InMut<'static, Ui>, (), Marker> + 'static,
    ) -> &mut Self;
}

impl AddPart for App {
    fn add_part<Marker>(
        &mut self,
        slot: Slot,
        contents: impl IntoSystem<InMut<'static, Ui>, (), Marker> + 'static,
    ) -> &mut Self {
        let part = self.world_mut().register_system(contents);
        self.world_mut().resource_mut::<Parts>().0.push((slot, part));
        self
    }
}

pub(super) fn draw_parts(world: &mut World, ui: &mut Ui, slot: Slot) {
    for (own, part) in world.resource::<Parts>().0.clone() {
        if std::mem::discriminant(&own) == std::mem::discriminant(&slot) {
            draw_part(world, ui, part);
        }
    }
}

pub(super) fn draw_part(world: &mut World, ui: &mut Ui, part: Part) {
    if let Err(error) = world.run_system_with(part, ui) {
        error!("{error}");
    }
}
