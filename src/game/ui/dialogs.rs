//! Dialogs: one at a time, over everything else.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Key, Layout, Ui};

use super::{Kit, draw, help, palette, preferences};
use crate::game::Life;
use crate::game::actions::Action;
use crate::game::files::{SavedScenes, Shot};
use crate::life::format::Format;
use crate::life::parse_generations;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Open>().add_observer(open);
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Save {
        selection: bool,
    },
    Rename(String),
    /// Asks before deleting the saved scene of this name.
    Delete(String),
    Overwrite {
        name: String,
        then: Box<Action>,
    },
    GoTo,
    Fill,
    Paste,
    Export,
    Recover,
    Commands,
    Settings,
    Help,
    About,
}

/// The dialog on show, and what has been typed in it.
#[derive(Resource, Default)]
pub(super) struct Open {
    pub dialog: Option<Dialog>,
    pub text: String,
}

fn open(action: On<Action>, mut open: ResMut<Open>, life: Res<Life>) {
    if let Action::Show(dialog) = &*action {
        let text = match dialog {
            Dialog::Save { selection: false } => life.details().name.clone(),
            Dialog::Rename(name) => name.clone(),
            _ => String::new(),
        };
        *open = Open { dialog: Some(dialog.clone()), text };
    }
}

pub(super) fn show(world: &mut World, context: &egui::Context) {
    let Some(dialog) = world.resource::<Open>().dialog.clone() else { return };
    let room = context.content_rect().size() - egui::vec2(56.0, 130.0);
    let id = egui::Id::new(std::mem::discriminant(&dialog));
    let frame = egui::Frame::window(&context.global_style()).inner_margin(16);
    let modal = egui::Modal::new(id).frame(frame).show(context, |ui| {
        ui.set_width(room.x.clamp(0.0, if dialog == Dialog::Help { 900.0 } else { 420.0 }));
        draw(world, ui, title);
        egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(
            ui,
            |ui| match dialog {
                Dialog::Commands => draw(world, ui, palette::show),
                Dialog::Settings => draw(world, ui, preferences::show),
                Dialog::Help => draw(world, ui, help::show),
                Dialog::About => draw(world, ui, help::about),
                Dialog::Export => draw(world, ui, export),
                Dialog::Recover => draw(world, ui, recover),
                Dialog::Fill => draw(world, ui, fill),
                _ => draw(world, ui, question),
            },
        );
    });
    if modal.should_close() {
        world.resource_mut::<Open>().dialog = None;
    }
}

fn title(InMut(ui): InMut<Ui>, kit: Kit, mut open: ResMut<Open>) {
    let Some(dialog) = open.dialog.clone() else { return };
    let id = match dialog {
        Dialog::Rename(_) => "rename",
        Dialog::Delete(_) => "delete-scene",
        Dialog::Overwrite { .. } => "overwrite",
        Dialog::Paste => "paste",
        _ => crate::game::commands::for_action(&Action::Show(dialog))
            .map_or("", |command| command.label),
    };
    ui.horizontal(|ui| {
        ui.set_height(super::kit::BUTTON);
        ui.heading(kit.text(id).trim_end_matches('…'));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if kit
                .icon(ui, egui_phosphor::regular::X, false)
                .on_hover_text(kit.text("close"))
                .clicked()
            {
                open.dialog = None;
            }
        });
    });
}

/// A dialog that asks for one text, or for a yes.
fn question(InMut(ui): InMut<Ui>, mut kit: Kit, mut open: ResMut<Open>) {
    let Open { dialog: Some(dialog), text } = &mut *open else { return };
    let mut ask = |hint| {
        kit.field(ui, text, hint).request_focus();
        Some(text.trim().to_owned()).filter(|text| !text.is_empty())
    };
    let (label, answer) = match dialog.clone() {
        Dialog::Save { selection } => (
            "confirm-save",
            ask("scene-name").map(|name| Action::Save { name, selection, overwrite: false }),
        ),
        Dialog::Rename(from) => {
            ("rename", ask("scene-name").map(|to| Action::Rename { from, to, overwrite: false }))
        }
        Dialog::GoTo => {
            let generation = ask("go-to-examples").map(|text| parse_generations(&text));
            if let Some(Err(cause)) = &generation {
                ui.colored_label(kit.theme.danger, kit.words.explain(cause));
            }
            ("confirm-go", generation.and_then(Result::ok).map(Action::GoTo))
        }
        Dialog::Paste => {
            kit.edit(ui, egui::TextEdit::multiline(text).hint_text(kit.text("paste-here")))
                .request_focus();
            let read = || Action::Read {
                name: String::new(),
                bytes: text.clone().into_bytes(),
                stamp: true,
            };
            ("paste", (!text.is_empty()).then(read))
        }
        Dialog::Delete(name) => {
            ui.label(kit.words.with("delete-question", &[("name", &name)]));
            ("confirm-delete", Some(Action::DeleteSaved(name)))
        }
        Dialog::Overwrite { name, then } => {
            ui.label(kit.words.with("overwrite-question", &[("name", &name)]));
            ("confirm-overwrite", Some(*then))
        }
        _ => return,
    };
    let takes_enter = *dialog != Dialog::Paste;
    conclude(ui, &mut kit, &mut open, label, answer, takes_enter);
}

/// The row of buttons. The main one is off while there is no `answer`.
fn conclude(
    ui: &mut Ui,
    kit: &mut Kit,
    open: &mut Open,
    label: &str,
    answer: Option<Action>,
    takes_enter: bool,
) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let clicked = ui
                .add_enabled_ui(answer.is_some(), |ui| kit.primary(ui, kit.text(label)))
                .inner
                .clicked();
            if ui.button(kit.text("cancel")).clicked() {
                open.dialog = None;
            } else if let Some(action) =
                answer.filter(|_| clicked || (takes_enter && open.is_entered(ui)))
            {
                kit.send(action);
                open.dialog = None;
            }
        });
    });
}

impl Open {
    pub fn is_entered(&self, ui: &Ui) -> bool {
        ui.input(|input| {
            input.events.iter().any(|event| {
                matches!(
                    event,
                    egui::Event::Key { key: Key::Enter, pressed: true, repeat: false, .. }
                )
            })
        })
    }
}

fn fill(
    InMut(ui): InMut<Ui>,
    mut kit: Kit,
    mut open: ResMut<Open>,
    mut last: Local<Option<(f64, u64)>>,
) {
    let (percent, seed) = last.get_or_insert((35.0, 1));
    ui.spacing_mut().slider_width = ui.available_width() - 80.0;
    kit.section(ui, "density");
    ui.add(egui::Slider::new(percent, 1.0..=100.0).integer().suffix(" %"));
    kit.section(ui, "seed");
    ui.add(egui::DragValue::new(seed));
    kit.note(ui, kit.text("seed-note"));
    let answer = Action::Fill { density: *percent / 100.0, seed: *seed };
    conclude(ui, &mut kit, &mut open, "confirm-fill", Some(answer), true);
}

fn export(InMut(ui): InMut<Ui>, mut kit: Kit, mut open: ResMut<Open>) {
    let formats = [
        (Format::Ron, "export-ron"),
        (Format::Rle, "export-rle"),
        (Format::Macrocell, "export-macrocell"),
        (Format::Plaintext, "export-plaintext"),
        (Format::Life106, "export-life106"),
        (Format::Board, "export-board"),
    ];
    let files = formats.map(|(format, id)| (Action::Export(format), id, format.extension()));
    let pictures = [(Shot::Png, "export-png", "png"), (Shot::Gif, "export-gif", "gif")]
        .map(|(shot, id, extension)| (Action::Picture(shot), id, extension));
    for (action, id, extension) in files.into_iter().chain(pictures) {
        if row(ui, kit.text(id), format!(".{extension}")) {
            kit.send(action);
            open.dialog = None;
        }
    }
}

fn recover(InMut(ui): InMut<Ui>, mut kit: Kit, mut open: ResMut<Open>, saved: Res<SavedScenes>) {
    kit.note(
        ui,
        kit.text(if saved.earlier_boards.is_empty() { "recover-none" } else { "recover-note" }),
    );
    for (index, scene) in saved.earlier_boards.iter().enumerate() {
        let name = if scene.name.is_empty() { kit.text("untitled") } else { scene.name.clone() };
        let cells = kit.words.short_number(scene.pattern.population());
        if row(ui, name, kit.words.with("cell-count", &[("count", &cells)])) {
            kit.send(Action::Recover(index));
            open.dialog = None;
        }
    }
}

/// A button as wide as the dialog. Returns whether it was clicked.
fn row(ui: &mut Ui, label: String, detail: String) -> bool {
    let size = egui::vec2(ui.available_width(), 34.0);
    ui.add(egui::Button::new(label).shortcut_text(detail).min_size(size).truncate()).clicked()
}
