//! Which object the player wants to make.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use vivarium_analysis::collision::plain;
use vivarium_analysis::{Cycle, identify};
use vivarium_engine::job::finish;
use vivarium_engine::{Pattern, Rule};
use vivarium_library::{all_recipes, recipes};

use crate::game::core::{Notices, Workspace, icon};
use crate::game::features::selection::Selection;
use crate::game::shell::{ShowTab, Tab};
use crate::game::widgets::Widgets;

pub const RECIPES_PAGE: Tab = Tab { id: "tab-recipes", icon: icon::NOTEBOOK };
/// No object with a recipe has more, and so few are identified within a frame.
const MOST_CELLS: u128 = 200;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Wanted>().add_observer(ask).add_observer(ask_about_selection);
}

/// Shows the recipes for this apgcode, or else the objects that have any.
#[derive(Event, Clone)]
pub struct Ask(pub Option<String>);

/// The object is the selection, or else all of the board.
#[derive(Event, Clone)]
pub struct AskAboutSelection;

/// An apgcode.
#[derive(Resource, Default)]
pub struct Wanted(pub Option<String>);

/// It shows nothing if the object has no recipe, or during a challenge.
pub fn recipe_button(ui: &mut Ui, widgets: &mut Widgets, apgcode: &str, rule: &Rule) {
    if widgets.is_enabled("how-to-make") && !recipes(apgcode, rule).is_empty() {
        widgets.titled_action(ui, icon::NOTEBOOK, "how-to-make", Ask(Some(apgcode.into())));
    }
}

fn ask(request: On<Ask>, mut wanted: ResMut<Wanted>, mut commands: Commands) {
    wanted.0 = request.0.clone();
    commands.trigger(ShowTab(RECIPES_PAGE));
}

fn ask_about_selection(
    _: On<AskAboutSelection>,
    workspace: Res<Workspace>,
    selection: Res<Selection>,
    mut notices: Notices,
    mut commands: Commands,
) {
    if workspace.in_challenge() {
        return notices.say("not-while-guarded", &[]);
    }
    let selected = selection.cells(&workspace);
    let is_selected = selected.is_some();
    let (cells, rule) =
        plain(&selected.unwrap_or_else(|| workspace.pattern()), &workspace.rule_now());
    if all_recipes(&rule).is_empty() {
        notices.say("recipes-only-life", &[]);
        return commands.trigger(Ask(None));
    }
    let apgcode = apgcode(&cells, &rule);
    if is_selected && apgcode.is_none() {
        notices.say("recipes-not-an-object", &[]);
    }
    commands.trigger(Ask(apgcode));
}

fn apgcode(cells: &Pattern, rule: &Rule) -> Option<String> {
    let cells = Some(cells).filter(|cells| cells.population() <= MOST_CELLS)?;
    finish(async |cx| Cycle::find(cells, rule, cx).await)?;
    identify(cells, rule).ok()?.apgcode().map(Into::into)
}
