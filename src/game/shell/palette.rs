//! The command palette: type a few letters of any command, or of anything else that is offered.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Modifiers, Ui};

use super::dialogs::{Dialog, Form, is_entered};
use crate::game::core::{
    Action, AddCommands, Command, Group, Place, Translations, folded, has_words, icon, shortened,
};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    let open = Command::new("commands", icon::MAGNIFYING_GLASS, Dialog::new("commands", show));
    let open = open.ctrl(Key::K).at(Place::GameMenu, 0);
    app.init_resource::<Sources>().add_commands(Group::Interface, 100, vec![open]);
}

const ROWS: usize = 9;

pub struct PaletteEntry {
    pub icon: &'static str,
    pub label: String,
    /// Shown at the right, where a command has its key.
    pub detail: String,
    /// Other words that find it.
    pub keywords: String,
    pub action: Action,
}

type Source = Box<dyn Fn(&Translations) -> Vec<PaletteEntry> + Send + Sync>;

#[derive(Resource, Default)]
struct Sources(Vec<Source>);

/// How a feature offers more than commands.
pub trait AddPaletteEntries {
    /// The entries are searched once something has been typed.
    fn add_palette_entries(
        &mut self,
        source: impl Fn(&Translations) -> Vec<PaletteEntry> + Send + Sync + 'static,
    ) -> &mut Self;
}

impl AddPaletteEntries for App {
    fn add_palette_entries(
        &mut self,
        source: impl Fn(&Translations) -> Vec<PaletteEntry> + Send + Sync + 'static,
    ) -> &mut Self {
        self.world_mut().resource_mut::<Sources>().0.push(Box::new(source));
        self
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    mut form: ResMut<Form>,
    sources: Res<Sources>,
    mut chosen: Local<usize>,
) {
    let [up, down] = [Key::ArrowUp, Key::ArrowDown]
        .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
    let field = widgets.field(ui, &mut form.text, "commands-hint");
    *chosen =
        if field.changed() || !field.has_focus() { 0 } else { (*chosen + down).saturating_sub(up) };
    field.request_focus();

    let query = folded(&shortened(form.text.trim()));
    let commands = widgets.commands.all().iter().map(|command| PaletteEntry {
        icon: command.icon,
        label: widgets.text(command.id),
        detail: widgets.shortcut(ui, command),
        keywords: String::new(),
        action: command.action.clone(),
    });
    let sources = sources.0.iter().filter(|_| !query.is_empty());
    let mut found: Vec<_> =
        commands.chain(sources.flat_map(|source| source(&widgets.translations))).collect();
    found
        .retain(|entry| has_words(&folded(&format!("{} {}", entry.label, entry.keywords)), &query));
    found.sort_by_key(|entry| {
        let label = folded(&entry.label);
        (label != query, !label.starts_with(&query), !has_words(&label, &query))
    });

    *chosen = (*chosen).min(found.len().saturating_sub(1));
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.set_min_height(ROWS as f32 * 32.0);
    if found.is_empty() {
        widgets.note(ui, widgets.text("commands-none"));
    }
    for (index, PaletteEntry { icon, label, detail, action, .. }) in
        found.into_iter().enumerate().skip(chosen.saturating_sub(ROWS - 1)).take(ROWS)
    {
        let button = egui::Button::selectable(index == *chosen, format!("{icon}   {label}"))
            .right_text(detail);
        let clicked = ui.add(button.min_size(egui::vec2(ui.available_width(), 30.0))).clicked();
        if clicked || (index == *chosen && is_entered(ui)) {
            form.close();
            widgets.send(action);
        }
    }
}
