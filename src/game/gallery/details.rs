//! The card that opens under a thumbnail: the scene's story, and what can be done with it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui};
use egui_phosphor::regular as icon;

use super::catalogue::{Entry, shortened, tag_label};
use crate::game::actions::Action;
use crate::game::ui::{Dialog, Kit};
use crate::game::words::Words;
use crate::life::{Behaviour, Rule};

pub fn show(ui: &mut Ui, kit: &mut Kit, entry: &Entry) -> egui::Response {
    let scene = &entry.scene;
    let frame = egui::Frame::new()
        .fill(kit.theme.board)
        .stroke((1.0, kit.theme.accent))
        .corner_radius(10)
        .inner_margin(10);
    let card = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(shortened(&scene.name)).size(17.0));
        let credit = [Some(shortened(&scene.author)), scene.year.map(|year| year.to_string())];
        let rule = (scene.rule != Rule::life()).then(|| shortened(&scene.rule.to_string()));
        let cells = kit
            .words
            .with("cell-count", &[("count", &kit.words.number(scene.pattern.population()))]);
        let facts =
            credit.into_iter().chain([Some(cells), rule]).flatten().filter(|fact| !fact.is_empty());
        kit.note(ui, facts.collect::<Vec<_>>().join("  ·  "));
        if !scene.description.is_empty() {
            ui.label(shortened(&scene.description));
        }
        if let Some(behaviour) = scene.behaviour {
            ui.label(RichText::new(describe(&kit.words, behaviour)).color(kit.theme.accent));
        }
        if !scene.tags.is_empty() {
            let tags: Vec<_> =
                scene.tags.iter().take(12).map(|tag| tag_label(&kit.words, tag)).collect();
            kit.note(ui, format!("{}  {}", icon::TAG, tags.join(", ")));
        }
        ui.horizontal(|ui| buttons(ui, kit, entry));
    });
    card.response
}

fn buttons(ui: &mut Ui, kit: &mut Kit, entry: &Entry) {
    let opener = kit.primary(ui, format!("{}  {}", icon::FOLDER_OPEN, kit.text("gallery-open")));
    let stamper = ui.button(format!("{}  {}", icon::STAMP, kit.text("gallery-stamp")));
    for (button, tip, stamp) in
        [(opener, "gallery-open-tip", false), (stamper, "gallery-stamp-tip", true)]
    {
        if button.on_hover_text(kit.text(tip)).clicked() {
            kit.send(open(entry, stamp));
        }
    }
    if entry.stem.is_none() {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if kit.icon(ui, icon::TRASH, false).on_hover_text(kit.text("gallery-delete")).clicked()
            {
                kit.send(Action::Show(Dialog::Delete(entry.scene.name.clone())));
            }
            if kit
                .icon(ui, icon::PENCIL_SIMPLE, false)
                .on_hover_text(kit.text("gallery-rename"))
                .clicked()
            {
                kit.send(Action::Show(Dialog::Rename(entry.scene.name.clone())));
            }
        });
    }
}

/// The action that opens or stamps an entry. A saved scene is read afresh.
pub fn open(entry: &Entry, stamp: bool) -> Action {
    match entry.stem {
        None => Action::OpenSaved { name: entry.scene.name.clone(), stamp },
        Some(_) if stamp => Action::Stamp(Box::new(entry.scene.clone())),
        Some(_) => Action::Open(Box::new(entry.scene.clone())),
    }
}

fn describe(words: &Words, behaviour: Behaviour) -> String {
    let distance = |dx: i64, dy: i64| dx.unsigned_abs().max(dy.unsigned_abs());
    let (id, generations, cells) = match behaviour {
        Behaviour::Still => ("behaviour-still", 0, 0),
        Behaviour::Oscillator { period } => ("behaviour-oscillator", period, 0),
        Behaviour::Spaceship { period: 1, .. } => ("behaviour-light-speed", 1, 1),
        Behaviour::Spaceship { period, dx, dy } if distance(dx, dy) == 1 => {
            ("behaviour-spaceship-one", period, 1)
        }
        Behaviour::Spaceship { period, dx, dy } => {
            ("behaviour-spaceship", period, distance(dx, dy))
        }
        Behaviour::Methuselah { lifespan, population } => {
            ("behaviour-methuselah", lifespan, population)
        }
        Behaviour::Vanishes { lifespan } => ("behaviour-vanishes", lifespan, 0),
        Behaviour::Gun { period } => ("behaviour-gun", period, 0),
        Behaviour::Puffer { period, dx, dy } => ("behaviour-puffer", period, distance(dx, dy)),
        Behaviour::Grows => ("behaviour-grows", 0, 0),
    };
    words.with(id, &[("generations", &words.number(generations)), ("cells", &words.number(cells))])
}
