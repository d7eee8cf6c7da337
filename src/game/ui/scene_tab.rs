//! The "Scene" tab: statistics, colour modes, and the scene's name and comments.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::{AddTab, Dialog, Gui, Kit, Tab, transport};
use crate::game::Life;
use crate::game::actions::Action;
use crate::game::board::ColourMode;
use crate::game::camera::View;
use crate::game::settings::Settings;
use crate::game::stepping::Playback;
use crate::life::{Cell, Rect, Turnover};

pub(super) fn plugin(app: &mut App) {
    app.add_tab(Tab::Scene, show);
}

/// egui lays out a whole text each time it changes, so a longer one is shown but not edited.
const LONGEST_EDITABLE: usize = 100_000;

fn show(
    InMut(ui): InMut<Ui>,
    mut kit: Kit,
    mut life: ResMut<Life>,
    playback: Res<Playback>,
    settings: Res<Settings>,
    view: Res<View>,
    gui: Res<Gui>,
) {
    let statistics = life.simulation_mut().statistics();
    let words = &kit.words;
    let changes = |turnover: Turnover| {
        format!("+{}   −{}", words.number(turnover.births), words.number(turnover.deaths))
    };
    let or_dash = |value: Option<String>| value.unwrap_or_else(|| "–".into());
    let place = |cell: Cell| format!("x {}   y {}", words.signed(cell.x), words.signed(cell.y));
    kit.section(ui, "statistics");
    kit.fact(ui, "generation", words.number(statistics.generation));
    kit.fact(ui, "population", words.number(statistics.population));
    let size = |bounds: Rect| {
        format!("{} × {}", words.number(bounds.width()), words.number(bounds.height()))
    };
    kit.fact(ui, "size", or_dash(statistics.bounds.map(size)));
    kit.fact(ui, "top-left", or_dash(statistics.bounds.map(|bounds| place(bounds.top_left()))));
    kit.fact(ui, "births-deaths", or_dash(statistics.last.map(changes)));
    let since = words
        .with("since-generation", &[("generation", &words.short_number(statistics.totals_since))]);
    kit.pair(ui, since, changes(statistics.totals));
    kit.fact(
        ui,
        "speed-achieved",
        or_dash(playback.running.then(|| transport::rate(words, playback.rate))),
    );
    kit.fact(ui, "rule", life.rule().to_string());
    kit.fact(ui, "pointer", or_dash(gui.hover.map(|point| place(view.cell_from_screen(point)))));

    kit.section(ui, "colours");
    let modes = [
        (ColourMode::Plain, "colours-plain"),
        (ColourMode::Age, "colours-age"),
        (ColourMode::Changes, "colours-changes"),
        (ColourMode::Trails, "colours-trails"),
    ];
    if let Some(mode) = kit.choice(ui, settings.colour_mode, &modes) {
        kit.send(Action::SetColourMode(mode));
    }

    kit.section(ui, "about-scene");
    let details = life.details();
    let mut fields = [&details.name, &details.author, &details.description].map(String::clone);
    let [name, author, description] = &mut fields;
    let mut changed = kit.field(ui, name, "scene-name").changed()
        | kit.field(ui, author, "scene-author").changed();
    if description.len() > LONGEST_EDITABLE {
        kit.note(ui, &description[..description.floor_char_boundary(LONGEST_EDITABLE)]);
    } else {
        changed |= kit
            .edit(
                ui,
                egui::TextEdit::multiline(description).hint_text(kit.text("scene-description")),
            )
            .changed();
    }
    if changed {
        kit.send(Action::Describe(fields));
    }
    ui.horizontal_wrapped(|ui| {
        kit.labelled(ui, Action::Show(Dialog::Save { selection: false }));
        kit.labelled(ui, Action::CopyLink);
        kit.labelled(ui, Action::Show(Dialog::Export));
    });
}
