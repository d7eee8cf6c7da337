//! One object's recipes, each to place or to play.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Sense, Ui};
use vivarium_analysis::StateCell;
use vivarium_engine::{Rect, Rule, Scene};
use vivarium_library::{Recipe, recipes};

use super::asking::{Ask, Wanted};
use super::list;
use crate::game::core::{ChangeBoard, Look, Transport, View, Workspace, icon};
use crate::game::features::stamps::PickUp;
use crate::game::shell::HideSheet;
use crate::game::widgets::Widgets;

/// A recipe plays for about this time, at a speed within these.
const SECONDS: f64 = 10.0;
const SPEEDS: [f64; 2] = [15.0, 120.0];
/// Gliders that start further from the first collision fly into view.
const MOST_IN_VIEW: u64 = 60;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(play).add_observer(place);
}

#[derive(Event, Clone)]
struct PlayRecipe(Box<Scene>);

#[derive(Event, Clone)]
struct PlaceRecipe(Box<Scene>);

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    wanted: Res<Wanted>,
    workspace: Res<Workspace>,
    mut search: Local<String>,
) {
    if workspace.in_challenge() {
        return widgets.note(ui, widgets.text("not-while-guarded"));
    }
    // A player who came by the keyboard goes on from the first control.
    let takes_focus =
        wanted.is_changed() && ui.input(|it| it.pointer.time_since_last_click() > 1.0);
    let found = wanted.0.as_ref().map(|apgcode| recipes(apgcode, &Rule::life()));
    let Some(found @ [first, ..]) = found else {
        if found.is_some() {
            ui.add(egui::Label::new(widgets.text("recipes-none")).wrap());
        }
        return list::show(ui, &mut widgets, &mut search, takes_focus);
    };
    let name = list::name(first, &widgets);
    heading(ui, &widgets, first.apgcode, &name);
    for recipe in found {
        ui.separator();
        offer(ui, &mut widgets, recipe, &name, takes_focus && recipe == first);
    }
    ui.separator();
    widgets.titled_action(ui, icon::MAGNIFYING_GLASS, "recipes-another", Ask(None));
}

fn heading(ui: &mut Ui, widgets: &Widgets, apgcode: &str, name: &str) {
    let object = vivarium_formats::read(apgcode.as_bytes()).map(|it| it.scene).unwrap_or_default();
    ui.horizontal(|ui| {
        let (frame, _) = ui.allocate_exact_size(egui::Vec2::splat(60.0), Sense::hover());
        let cells = Vec::from_iter(StateCell::all(&object.pattern));
        widgets.sketch(ui.painter(), frame, &object.rule, &cells);
        ui.add(egui::Label::new(RichText::new(name).size(16.0)).wrap());
    });
}

fn offer(ui: &mut Ui, widgets: &mut Widgets, recipe: &Recipe, name: &str, takes_focus: bool) {
    ui.label(widgets.counted("recipe-gliders", recipe.gliders() as u64));
    let leaves = if recipe.escaping == 0 { "recipe-clean" } else { "recipe-escaping" };
    widgets.note(ui, widgets.counted(leaves, recipe.escaping as u64));
    widgets.note(ui, widgets.counted("recipe-time", recipe.generations));
    let scene = |widgets: &Widgets| {
        Box::new(Scene {
            name: widgets.translations.with("recipe-name", &[("name", name)]),
            speed: Some((recipe.generations as f64 / SECONDS).round().clamp(SPEEDS[0], SPEEDS[1])),
            is_foreign: true,
            ..Scene::new(recipe.pattern())
        })
    };
    ui.horizontal_wrapped(|ui| {
        let play = widgets.primary(ui, widgets.titled(icon::PLAY, "recipe-play"));
        if takes_focus {
            play.request_focus();
        }
        let place = ui.button(widgets.titled(icon::STAMP, "recipe-place"));
        if play.on_hover_text(widgets.text("recipe-play-tip")).clicked() {
            widgets.send(PlayRecipe(scene(widgets)));
        } else if place.on_hover_text(widgets.text("recipe-place-tip")).clicked() {
            widgets.send(PlaceRecipe(scene(widgets)));
        } else {
            return;
        }
        // Space and Enter are now for the board.
        ui.memory_mut(egui::Memory::stop_text_input);
    });
}

fn play(request: On<PlayRecipe>, mut commands: Commands) {
    let middle = Rect::new((0, 0), (0, 0)).grown(MOST_IN_VIEW);
    let area = request.0.pattern.bounds().and_then(|all| all.grown(12).intersection(middle));
    commands.trigger(ChangeBoard::Open(request.0.clone()));
    commands.trigger(HideSheet);
    commands.trigger(Look::FitTo(area.unwrap_or(middle)));
    commands.trigger(Transport::Play);
}

/// Up close, the gliders would all be beyond the edges of the view.
fn place(request: On<PlaceRecipe>, view: Res<View>, mut commands: Commands) {
    let side = request.0.pattern.bounds().map_or(0, |all| all.width().max(all.height()));
    let middle = view.uncovered().centre();
    commands.trigger(PickUp(request.0.clone()));
    commands.trigger(Look::Reveal(Rect::new(middle, middle).grown(side / 2 + 2)));
}
