//! The "Scene" tab: statistics, colour modes, and the scene's name and comments.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

use crate::game::core::{ChangeBoard, ColourMode, Gui, Playback, Settings, Summary, View};
use crate::game::shell::{AddTab, Tab};
use crate::game::widgets::Widgets;
use crate::life::{Cell, Rect, Turnover};

pub const SCENE_TAB: Tab = Tab { id: "tab-scene", icon: icon::CHART_LINE, number: 4 };

pub(super) fn plugin(app: &mut App) {
    app.add_tab(SCENE_TAB, show);
}

/// egui lays out a whole text each time it changes, so a longer one is shown but not edited.
const LONGEST_EDITABLE: usize = 100_000;

fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    summary: Res<Summary>,
    playback: Res<Playback>,
    settings: Res<Settings>,
    view: Res<View>,
    gui: Res<Gui>,
) {
    let statistics = &summary.statistics;
    let translations = &widgets.translations;
    let changes = |turnover: Turnover| {
        format!(
            "+{}   −{}",
            translations.number(turnover.births),
            translations.number(turnover.deaths)
        )
    };
    let or_dash = |value: Option<String>| value.unwrap_or_else(|| "–".into());
    let place = |cell: Cell| {
        format!("x {}   y {}", translations.signed(cell.x), translations.signed(cell.y))
    };
    widgets.section(ui, "statistics");
    widgets.fact(ui, "generation", translations.number(statistics.generation));
    widgets.fact(ui, "population", translations.number(statistics.population));
    let size = |bounds: Rect| {
        format!(
            "{} × {}",
            translations.number(bounds.width()),
            translations.number(bounds.height())
        )
    };
    widgets.fact(ui, "size", or_dash(statistics.bounds.map(size)));
    widgets.fact(ui, "top-left", or_dash(statistics.bounds.map(|bounds| place(bounds.top_left()))));
    widgets.fact(ui, "births-deaths", or_dash(statistics.last.map(changes)));
    let since = translations.with(
        "since-generation",
        &[("generation", &translations.short_number(statistics.totals_since))],
    );
    widgets.pair(ui, since, changes(statistics.totals));
    widgets.fact(
        ui,
        "speed-achieved",
        or_dash(playback.running.then(|| translations.rate(playback.rate()))),
    );
    widgets.fact(ui, "rule", summary.rule.to_string());
    widgets.fact(
        ui,
        "pointer",
        or_dash(gui.hover.map(|point| place(view.cell_from_screen(point)))),
    );

    widgets.section(ui, "colours");
    let modes = [
        (ColourMode::Plain, "colours-plain"),
        (ColourMode::Age, "colours-age"),
        (ColourMode::Changes, "colours-changes"),
        (ColourMode::Trails, "colours-trails"),
    ];
    if let Some(colour_mode) = widgets.choice(ui, settings.colour_mode, &modes) {
        widgets.send(Settings { colour_mode, ..settings.clone() }.into_action());
    }

    widgets.section(ui, "about-scene");
    let details = &summary.details;
    let mut fields = [&details.name, &details.author, &details.description].map(String::clone);
    let [name, author, description] = &mut fields;
    let mut changed = widgets.field(ui, name, "scene-name").changed()
        | widgets.field(ui, author, "scene-author").changed();
    if description.len() > LONGEST_EDITABLE {
        widgets.note(ui, &description[..description.floor_char_boundary(LONGEST_EDITABLE)]);
    } else {
        changed |= widgets
            .edit(
                ui,
                egui::TextEdit::multiline(description).hint_text(widgets.text("scene-description")),
            )
            .changed();
    }
    if changed {
        widgets.send(ChangeBoard::Describe(fields));
    }
    ui.horizontal_wrapped(|ui| {
        for id in ["save", "copy-link", "export"] {
            widgets.labelled(ui, id);
        }
    });
}
