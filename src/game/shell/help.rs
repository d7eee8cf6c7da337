//! Help, with the rules in pictures and every key, and the About page.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Sense, Ui, vec2};
use vivarium_analysis::{Fate, Reason};
use vivarium_engine::{Grid, Rule};

use super::dialogs::Dialog;
use crate::game::core::{AddCommands, Command, Group, OpenManual, Place, Summary, icon};
use crate::game::widgets::{Widgets, paint_centred};

pub(super) fn plugin(app: &mut App) {
    let commands = vec![
        Command::new("help", icon::QUESTION, Dialog::new("help", show).with_width(900.0))
            .key(Key::Questionmark)
            .key(Key::F1)
            .at(Place::GameMenu, 20)
            .at(Place::TopRight, 0),
        Command::new("about", icon::INFO, Dialog::new("about", about)).at(Place::GameMenu, 30),
    ];
    app.add_commands(Group::Interface, 120, commands);
}

/// A 3 × 3 window, top left in the highest bit, and what it shows.
const LESSONS: [(u16, &str); 4] = [
    (0b100_001_010, "rule-birth"),
    (0b010_010_001, "rule-survival"),
    (0b000_011_000, "rule-loneliness"),
    (0b101_011_100, "rule-crowding"),
];

fn show(InMut(ui): InMut<Ui>, mut widgets: Widgets, summary: Res<Summary>) {
    let columns = (ui.available_width() / 280.0).clamp(1.0, 3.0) as usize;
    widgets.titled_action(ui, icon::GLOBE, "help-manual", OpenManual);
    widgets.section(ui, "help-rules");
    ui.label(widgets.text("help-intro"));
    for lessons in LESSONS.chunks(if columns == 3 { 4 } else { 2 }) {
        ui.columns(lessons.len(), |columns| {
            for (ui, &(window, id)) in columns.iter_mut().zip(lessons) {
                picture(ui, &widgets, window);
                ui.vertical(|ui| widgets.note(ui, widgets.text(id)));
            }
        });
    }
    if summary.rule.without_marks().with_grid(Grid::ENDLESS) != Rule::life() {
        ui.colored_label(widgets.theme.accent, widgets.text("help-other-rule"));
    }
    widgets.section(ui, "help-pointer");
    ui.label(widgets.text("help-pointer-text"));
    ui.spacing_mut().item_spacing.x = 32.0;
    ui.columns(columns, |columns| {
        for group in widgets.commands.all().chunk_by(|a, b| a.group() == b.group()) {
            let shortest = columns.iter_mut().min_by_key(|ui| ui.cursor().top() as i32);
            let Some(ui) = shortest else { return };
            ui.spacing_mut().item_spacing = vec2(6.0, 2.0);
            widgets.section(ui, group[0].group().label());
            group.iter().for_each(|command| row(ui, &widgets, command));
        }
    });
}

/// A command that has keys. A finger has none and sees no tooltips, so it is shown the icon.
fn row(ui: &mut Ui, widgets: &Widgets, command: &Command) {
    if widgets.commands.working_keys(command).next().is_none() {
        return;
    }
    if widgets.translations.is_for_touch {
        return widgets.fact(ui, command.id, command.icon);
    }
    let keys: Vec<_> =
        widgets.commands.working_keys(command).map(|keys| widgets.spell_keys(ui, keys)).collect();
    widgets.fact(ui, command.id, keys.join(&format!(" {} ", widgets.text("or"))));
}

/// A cell among its neighbours, and what becomes of it.
fn picture(ui: &mut Ui, widgets: &Widgets, window: u16) {
    const CELL: f32 = 17.0;
    let (rect, _) = ui.allocate_exact_size(vec2(6.0 * CELL, 3.0 * CELL + 4.0), Sense::hover());
    let square = |column: f32, row: f32, alive: bool, is_subject: bool| {
        let place = egui::Rect::from_min_size(
            rect.min + vec2(column, row) * CELL + vec2(0.0, 4.0),
            vec2(CELL - 2.0, CELL - 2.0),
        );
        let fill = if alive { widgets.theme.cell } else { widgets.theme.raised };
        let outline = egui::Stroke::new(if is_subject { 1.5 } else { 0.0 }, widgets.theme.text);
        ui.painter().rect(place, 3, fill, outline, egui::StrokeKind::Middle);
    };
    for index in 0..9u16 {
        square((index % 3).into(), (index / 3).into(), window >> (8 - index) & 1 == 1, index == 4);
    }
    let fate = Reason::of(window, &Rule::life()).map(|reason| reason.fate);
    square(5.0, 1.0, matches!(fate, Some(Fate::IsBorn | Fate::Survives)), true);
    let arrow = rect.min + vec2(4.0 * CELL - 1.0, 1.5 * CELL + 3.0);
    paint_centred(ui.painter(), arrow, icon::ARROW_RIGHT, 16.0, widgets.theme.text);
}

fn about(InMut(ui): InMut<Ui>, widgets: Widgets) {
    ui.colored_label(widgets.theme.accent, concat!("Vivarium ", env!("CARGO_PKG_VERSION")));
    ui.label(widgets.text("about-game"));
    widgets.note(ui, widgets.text("about-credits"));
    widgets.note(ui, widgets.text("about-licence"));
}
