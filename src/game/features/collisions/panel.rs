//! The explorer's tab: the question, and the filters for its answer.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};
use vivarium_runtime::work::{Answer, Question};

use super::explorer::{Explore, Explorer, Filter, name};
use super::list::{self, ARROWS};
use crate::game::core::{Awake, FrameBudget, Workspace};
use crate::game::features::recipes::recipe_button;
use crate::game::widgets::{Widgets, drop_down};

/// The names of [`ARROWS`].
const WAYS: [&str; 8] = [
    "collisions-north",
    "collisions-north-east",
    "collisions-east",
    "collisions-south-east",
    "collisions-south",
    "collisions-south-west",
    "collisions-west",
    "collisions-north-west",
];

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    mut explorer: ResMut<Explorer>,
    mut awake: ResMut<Awake>,
    (workspace, budget): (Res<Workspace>, Res<FrameBudget>),
) {
    let Some(question) = explorer.question.clone() else { return };
    if workspace.in_challenge() {
        return widgets.note(ui, widgets.text("not-while-guarded"));
    }
    let mode = match (&explorer.catalysts, &question.target) {
        (Some(_), _) => "find-catalysts",
        (_, Some(_)) => "explore",
        _ => "find-recipes",
    };
    let modes = [
        ("explore", "collisions-hit"),
        ("find-recipes", "collisions-make"),
        ("find-catalysts", "collisions-catalysts"),
    ];
    ui.horizontal_wrapped(|ui| {
        for (command, label) in modes {
            let button = ui.add(Button::new(widgets.text(label)).selected(command == mode));
            widgets.activate(&button, command);
        }
    });
    if let Some(catalysts) =
        explorer.catalysts.as_ref().filter(|_| explorer.board_rule == *workspace.rule())
    {
        catalysts.ask(ui, &mut widgets);
        ui.separator();
        catalysts.report(ui, &mut widgets, explorer.is_answered, Explorer::cancel());
        if !catalysts.results.is_empty() {
            list::show(ui, &mut widgets, &mut explorer, &budget.for_side_work(), &mut awake);
        }
        return;
    } else if explorer.catalysts.is_some() {
        return widgets.note(ui, widgets.text("collision-other-rule"));
    }
    choose_ship(ui, &mut widgets, &question, &explorer.answer);
    if question.target.is_some() && explorer.answer.directions.len() > 1 {
        choose_direction(ui, &mut widgets, question.direction, &explorer.answer.directions);
    }
    ui.separator();
    if let Some(done) = explorer.progress() {
        widgets.note(ui, widgets.text("collisions-trying"));
        widgets.progress(ui, done, Explorer::cancel());
    } else if explorer.board_rule != *workspace.rule() {
        widgets.note(ui, widgets.text("collision-other-rule"));
        widgets.labelled(ui, mode);
        return;
    } else if !explorer.is_answered {
        if widgets.primary(ui, widgets.text("collisions-again")).clicked() {
            widgets.send(Explore::Again);
        }
    } else if let Some(error) = &explorer.answer.error {
        let cause = widgets.translations.explain(error);
        let text = widgets.translations.with("collisions-failed", &[("cause", &cause)]);
        ui.colored_label(widgets.theme.danger, text);
    } else if explorer.answer.targets.is_empty() {
        widgets.note(ui, widgets.text("collisions-no-ship"));
    }
    let Answer { targets, collisions, error, .. } = &explorer.answer;
    let is_whole = explorer.is_answered && error.is_none() && !targets.is_empty();
    if is_whole || !collisions.is_empty() {
        choose_filter(ui, &widgets, &question, &mut explorer);
        if let Filter::Makes(apgcode) = &explorer.filter {
            recipe_button(ui, &mut widgets, apgcode, &question.rule);
        }
        list::show(ui, &mut widgets, &mut explorer, &budget.for_side_work(), &mut awake);
    }
}

fn choose_ship(ui: &mut Ui, widgets: &mut Widgets, question: &Question, answer: &Answer) {
    let chosen =
        answer.ships.iter().find(|it| question.ship.as_ref().is_none_or(|own| *own == it.pattern));
    let label = chosen.map_or(widgets.text("collisions-own-ship"), |it| {
        widgets.translations.scene_name(&it.name)
    });
    ui.horizontal(|ui| {
        ui.weak(widgets.text("collisions-ship"));
        drop_down(ui, widgets.text("collisions-ship"), label, |ui| {
            if ui.selectable_label(false, widgets.text("collisions-selected-ship")).clicked() {
                widgets.send(Explore::SelectedShip);
            }
            for ship in &answer.ships {
                let is_chosen = chosen.is_some_and(|it| it.name == ship.name);
                let name = widgets.translations.scene_name(&ship.name);
                if ui.selectable_label(is_chosen, name).clicked() {
                    widgets.send(Explore::Ship(ship.pattern.clone()));
                }
            }
        });
    });
}

fn choose_direction(ui: &mut Ui, widgets: &mut Widgets, chosen: Option<usize>, all: &[usize]) {
    ui.horizontal_wrapped(|ui| {
        for direction in [None].into_iter().chain(all.iter().copied().map(Some)) {
            let id = direction.map_or("collisions-any-way", |it| WAYS[it]);
            let label = direction.map_or_else(|| widgets.text(id), |it| ARROWS[it].to_owned());
            let button = ui.add(Button::new(label).selected(direction == chosen));
            if widgets.named(button, id).clicked() {
                widgets.send(Explore::Direction(direction));
            }
        }
    });
}

fn choose_filter(ui: &mut Ui, widgets: &Widgets, question: &Question, explorer: &mut Explorer) {
    let mut filters =
        vec![(Filter::All, "collisions-all"), (Filter::Vanishes, "collisions-vanishes")];
    if question.target.is_some() {
        filters.insert(1, (Filter::Survives, "collisions-survives"));
    }
    let Explorer { filter, answer, .. } = explorer;
    let filters = filters.into_iter().map(|(filter, id)| (filter, widgets.text(id)));
    if let Some(chosen) = widgets.choice_of(ui, filter.clone(), filters) {
        *filter = chosen;
    }
    let outcomes = answer.collisions.iter().filter_map(|it| it.outcome.as_ref());
    let made = outcomes.flat_map(|it| &it.products).map(|it| &it.identity);
    let made = BTreeMap::from_iter(made.filter_map(|it| Some((it.apgcode()?, it))));
    let name = |identity| name(identity, &question.rule, widgets);
    let chosen =
        if let Filter::Makes(apgcode) = filter { made.get(apgcode.as_str()) } else { None };
    let label = match chosen {
        Some(identity) => {
            widgets.translations.with("collisions-makes", &[("name", &name(identity))])
        }
        None => widgets.text("collisions-makes-what"),
    };
    drop_down(ui, widgets.text("collisions-makes-what"), label, |ui| {
        let mut named = Vec::from_iter(made.iter().map(|(apgcode, it)| (name(it), *apgcode)));
        named.sort();
        for (name, apgcode) in named {
            ui.selectable_value(filter, Filter::Makes(apgcode.into()), name);
        }
    });
}
