//! The objects that have a recipe, commonest first.

use bevy_egui::egui::Ui;
use vivarium_engine::Rule;
use vivarium_library::{Recipe, all_recipes};

use super::asking::Ask;
use crate::game::widgets::Widgets;

/// The search finds the rest.
const MOST_ROWS: usize = 40;

pub(super) fn show(ui: &mut Ui, widgets: &mut Widgets, search: &mut String, takes_focus: bool) {
    let field = widgets.field(ui, search, "recipes-search");
    if takes_focus {
        field.request_focus();
    }
    let search = search.trim().to_lowercase();
    let objects = all_recipes(&Rule::life()).chunk_by(|a, b| a.apgcode == b.apgcode);
    let mut found = Vec::from_iter(objects.map(|it| (name(&it[0], widgets), &it[0])));
    found.retain(|(name, recipe)| {
        let names = [name, recipe.name().unwrap_or_default(), recipe.apgcode];
        names.iter().any(|it| it.to_lowercase().contains(&search))
    });
    let id = if found.len() > MOST_ROWS { "recipes-found-many" } else { "recipes-found" };
    widgets.note(ui, widgets.counted(id, found.len() as u64));
    for (name, recipe) in found.into_iter().take(MOST_ROWS) {
        let cost = widgets.counted("recipe-gliders", recipe.gliders() as u64);
        if widgets.option(ui, false, &name, "", &cost).clicked() {
            widgets.send(Ask(Some(recipe.apgcode.into())));
        }
    }
}

/// The object's name, or else its apgcode.
pub(super) fn name(recipe: &Recipe, widgets: &Widgets) -> String {
    recipe.name().map_or(recipe.apgcode.into(), |name| widgets.translations.scene_name(name))
}
