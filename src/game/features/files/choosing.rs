//! Choosing among the patterns of one file, or among several files that were dropped.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui;

use crate::game::core::{
    Action, AddCommands, CollectZip, Command, Group, Notices, icon, shortened,
};
use crate::game::shell::Dialog;
use crate::game::widgets::BUTTON;

pub(super) fn plugin(app: &mut App) {
    let choose = Command::new("choose-pattern", icon::LIST, AskToChoose)
        .enabled_when(|world| world.contains_resource::<Latest>());
    app.add_commands(Group::Files, 5, vec![choose]).add_observer(announce).add_observer(ask);
}

pub(super) struct Choices {
    /// The Fluent id of the message that says which is on show.
    pub message: &'static str,
    /// A name may be empty.
    pub names: Vec<String>,
    /// Opens the one with this index.
    pub open: Box<dyn Fn(usize) -> Action + Send + Sync>,
    /// The zip that holds them, if one does.
    pub zip: Option<CollectZip>,
}

/// Says which of the choices was taken, and offers the others.
#[derive(Event, Clone)]
pub(super) struct Chosen(pub Arc<Choices>, pub usize);

/// The latest, which the command lists again.
#[derive(Resource)]
struct Latest(Chosen);

#[derive(Event, Clone)]
struct AskToChoose;

fn ask(_: On<AskToChoose>, latest: Option<Res<Latest>>, mut commands: Commands) {
    if let Some(Latest(Chosen(choices, index))) = latest.as_deref() {
        commands.trigger(list(choices.clone(), *index));
    }
}

fn announce(chosen: On<Chosen>, mut notices: Notices, mut commands: Commands) {
    commands.insert_resource(Latest(chosen.event().clone()));
    let Chosen(choices, index) = chosen.event();
    let [number, count] =
        [index + 1, choices.names.len()].map(|it| notices.translations.number(it as u64));
    notices.withdraw(choices.message);
    notices.say(choices.message, &[("number", &number), ("count", &count)]);
    notices.offer("choose-another", list(choices.clone(), *index));
}

fn list(choices: Arc<Choices>, shown: usize) -> Dialog {
    Dialog::asking("choose-pattern", move |ui, widgets, form| {
        if let Some(zip) = &choices.zip
            && ui.button(widgets.text("zip-collect")).clicked()
        {
            widgets.send(zip.clone());
            form.close();
        }
        let size = egui::vec2(ui.available_width(), BUTTON);
        egui::ScrollArea::vertical().show_rows(ui, BUTTON, choices.names.len(), |ui, rows| {
            for index in rows {
                let name = match choices.names[index].as_str() {
                    "" => widgets.text("untitled"),
                    name => shortened(name),
                };
                let number = widgets.translations.number(index as u64 + 1);
                let button = egui::Button::selectable(index == shown, format!("{number}.  {name}"))
                    .right_text("");
                if ui.add(button.min_size(size).truncate()).clicked() {
                    widgets.send((choices.open)(index));
                    widgets.send(Chosen(choices.clone(), index));
                    form.close();
                }
            }
        });
    })
}
