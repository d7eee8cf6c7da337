//! The card that announces a rare find.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, RichText, Ui};
use vivarium_library::field_guide::Species;
use vivarium_viewer::Touring;

use super::book::{Book, GUIDE_TAB};
use super::entry::{self, Replay, Specimen};
use crate::game::core::{Action, AddEscape, Discovered, Workspace, icon};
use crate::game::shell::{AddPart, ShowTab, Slot};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    let is_shown = |world: &World| {
        let is_touring = world.get_resource::<Touring>().is_some_and(|it| it.stop.is_some());
        world.resource::<Card>().0.is_some()
            && !world.resource::<Workspace>().in_challenge()
            && !is_touring
    };
    app.init_resource::<Card>()
        .add_observer(offer)
        .add_observer(|_: On<Replay>, mut card: ResMut<Card>| card.0 = None)
        .add_part(Slot::Notice("rare find", is_shown), show)
        .on_escape(is_shown, close());
}

/// A species is rare if it takes this many soups to find one.
const RARE: f64 = 2000.0;
const WIDTH: f32 = 300.0;

/// A hunt has found a species that is new to the guide.
#[derive(Event)]
pub struct Found(pub Species);

/// The rarest find since the card was last closed.
#[derive(Resource, Default)]
struct Card(Option<(Species, Specimen, f64)>);

fn close() -> Action {
    Action::change(|card: &mut Card| card.0 = None)
}

fn offer(found: On<Found>, mut card: ResMut<Card>, book: Res<Book>, mut commands: Commands) {
    let (species, sighting) = (&found.0, book.guide().get(&found.0));
    let scarcity = entry::scarcity(species, sighting);
    if scarcity >= card.0.as_ref().map_or(RARE, |&(.., shown)| shown) {
        // A hunt's first seconds would be all chimes.
        card.0.is_none().then(|| commands.trigger(Discovered));
        card.0 = Some((species.clone(), Specimen::of(species, sighting), scarcity));
    }
}

fn show(InMut(ui): InMut<Ui>, mut widgets: Widgets, card: Res<Card>, mut book: ResMut<Book>) {
    let Some((species, specimen, _)) = &card.0 else { return };
    let Some(sighting) = book.guide().get(species).cloned() else { return };
    ui.set_width(ui.available_width().min(WIDTH));
    ui.horizontal(|ui| {
        let title = widgets.titled(icon::SPARKLE, "rare-find");
        ui.label(RichText::new(title).color(widgets.theme.accent));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            widgets.cancel_button(ui, close())
        });
    });
    entry::heading(ui, &widgets, species, Some(&sighting), specimen);
    ui.horizontal_wrapped(|ui| {
        entry::replay_button(ui, &mut widgets, species, &sighting);
        if ui.button(widgets.titled(GUIDE_TAB.icon, "field-guide")).clicked() {
            book.chosen = Some(species.clone());
            widgets.send(ShowTab(GUIDE_TAB));
            widgets.send(close());
        }
    });
    ui.add_space(4.0);
}
