//! The card that opens under a thumbnail: the scene's story, and what can be done with it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui};
use vivarium_engine::{Behaviour, Rule};

use super::catalogue::{Entry, MINE, tag_label};
use super::collections::ManageCollections;
use crate::game::core::{
    Action, ChangeBoard, ManageScenes, Translations, icon, reflowed, shortened,
};
use crate::game::features::stamps::PickUp;
use crate::game::shell::{ask_to_delete, ask_to_rename};
use crate::game::widgets::Widgets;

pub fn show(ui: &mut Ui, widgets: &mut Widgets, entry: &Entry) -> egui::Response {
    let scene = &entry.scene;
    let frame = egui::Frame::new()
        .fill(widgets.theme.board)
        .stroke((1.0, widgets.theme.accent))
        .corner_radius(10)
        .inner_margin(10);
    let card = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(shortened(&scene.name)).size(17.0));
        let credit = [Some(shortened(&scene.author)), scene.year.map(|year| year.to_string())];
        let rule = (scene.rule != Rule::life()).then(|| shortened(&scene.rule.to_string()));
        let cells = widgets.counted("cell-count", entry.population);
        let facts =
            credit.into_iter().chain([Some(cells), rule]).flatten().filter(|fact| !fact.is_empty());
        widgets.note(ui, facts.collect::<Vec<_>>().join("  ·  "));
        if let Some((_, path)) = &entry.file {
            widgets.note(ui, format!("{}  {}", icon::FOLDER_OPEN, shortened(path)));
        }
        if let Some(puzzle) = &scene.puzzle {
            let task = match puzzle.task.trim() {
                "" => widgets.text("challenge-own"),
                task => shortened(task),
            };
            ui.label(format!("{}  {task}", icon::PUZZLE_PIECE));
        }
        if !scene.description.is_empty() {
            ui.label(reflowed(&shortened(&scene.description)));
        }
        if let Some(behaviour) = scene.behaviour {
            ui.colored_label(widgets.theme.accent, describe(&widgets.translations, behaviour));
        }
        if !scene.tags.is_empty() {
            let tags = scene.tags.iter().take(12).map(|tag| tag_label(&widgets.translations, tag));
            widgets.note(ui, format!("{}  {}", icon::TAG, Vec::from_iter(tags).join(", ")));
        }
        ui.horizontal(|ui| buttons(ui, widgets, entry));
    });
    card.response
}

fn buttons(ui: &mut Ui, widgets: &mut Widgets, entry: &Entry) {
    let offers = match entry.scene.puzzle {
        Some(_) => [
            (icon::PLAY, "challenge-play", "challenge-play-tip", open(entry, false)),
            (icon::PUZZLE_PIECE, "challenge-edit", "challenge-edit-tip", edit(entry)),
        ],
        None => [
            (icon::FOLDER_OPEN, "gallery-open", "gallery-open-tip", open(entry, false)),
            (icon::STAMP, "gallery-stamp", "gallery-stamp-tip", open(entry, true)),
        ],
    };
    // Only a saved puzzle can be edited.
    let count = if entry.file.is_some() && entry.scene.puzzle.is_some() { 1 } else { offers.len() };
    for (place, (icon, id, tip, action)) in offers.into_iter().take(count).enumerate() {
        let label = widgets.titled(icon, id);
        let button = if place == 0 { widgets.primary(ui, label) } else { ui.button(label) };
        if button.on_hover_text(widgets.text(tip)).clicked() {
            widgets.send(action);
        }
    }
    if entry.group == MINE {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let name = &entry.scene.name;
            let delete = ask_to_delete("delete-scene", name, ManageScenes::Delete(name.clone()));
            widgets.icon_action(ui, icon::TRASH, "gallery-delete", delete);
            widgets.icon_action(ui, icon::PENCIL_SIMPLE, "gallery-rename", ask_to_rename(name));
        });
    }
}

/// The action that opens or stamps an entry. A saved scene or a file is read afresh.
pub fn open(entry: &Entry, stamp: bool) -> Action {
    if let Some((source, path)) = entry.file.clone() {
        return ManageCollections::Open { source, path, stamp }.into();
    }
    match entry.stem {
        None => ManageScenes::Open { name: entry.scene.name.clone(), stamp }.into(),
        Some(_) if stamp => PickUp(Box::new(entry.scene.clone())).into(),
        Some(_) => ChangeBoard::Open(Box::new(entry.scene.clone())).into(),
    }
}

fn edit(entry: &Entry) -> Action {
    ManageScenes::Edit(entry.scene.name.clone()).into()
}

fn describe(translations: &Translations, behaviour: Behaviour) -> String {
    let distance = |dx: i64, dy: i64| dx.unsigned_abs().max(dy.unsigned_abs());
    let (id, generations, cells) = match behaviour {
        Behaviour::Still => ("behaviour-still", 0, 0),
        Behaviour::Oscillator { period } => ("behaviour-oscillator", period, 0),
        Behaviour::Spaceship { period, dx, dy } => {
            ("behaviour-spaceship", period, distance(dx, dy))
        }
        Behaviour::Methuselah { lifespan, population } => {
            ("behaviour-methuselah", lifespan, population)
        }
        Behaviour::Vanishes { lifespan } => ("behaviour-vanishes", lifespan, 0),
        Behaviour::Gun { period } => ("behaviour-gun", period, 0),
        Behaviour::Puffer { period, dx, dy } => ("behaviour-puffer", period, distance(dx, dy)),
        _ => ("behaviour-grows", 0, 0),
    };
    let [generations, cells] = [generations, cells].map(|it| translations.number(it));
    translations.with(id, &[("generations", &generations), ("cells", &cells)])
}
