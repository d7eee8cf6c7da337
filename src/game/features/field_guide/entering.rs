//! Entering an object that the player has found with the finder.

use bevy::prelude::*;
use vivarium_analysis::Identity;
use vivarium_engine::Scene;
use vivarium_library::field_guide::{Origin, Sighting, Species};

use super::book::{Book, GUIDE_TAB};
use super::entry;
use super::milestones::Made;
use crate::game::core::{Discovered, Notices, ObjectNames};
use crate::game::shell::ShowTab;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(enter);
}

/// An object, and a scene with nothing else in it.
#[derive(Event, Clone)]
pub struct EnterObject(pub Identity, pub Box<Scene>);

fn enter(
    object: On<EnterObject>,
    mut book: ResMut<Book>,
    mut notices: Notices,
    mut commands: Commands,
    names: Res<ObjectNames>,
) {
    let EnterObject(identity, scene) = object.event();
    let Some(apgcode) = identity.apgcode() else { return };
    let species = Species::new(&scene.rule, apgcode);
    let name = names.find(identity, &scene.rule).map(|record| record.name.to_owned());
    let specimen = species.spelled().is_none().then(|| (scene.pattern.clone(), &scene.rule));
    let origin = Origin::board(notices.translations.get("guide-finder"), scene);
    let sighting = Sighting::new(origin, name, specimen);
    let name = entry::name(&notices.translations, &species, &sighting);
    if book.add(species.clone(), sighting) {
        book.chosen = Some(species.clone());
        commands.trigger(Made(vec![species]));
        commands.trigger(Discovered);
        notices.say("guide-new", &[("names", &name)]);
        notices.offer("guide-open", ShowTab(GUIDE_TAB));
    }
}
