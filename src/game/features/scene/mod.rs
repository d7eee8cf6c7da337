//! The "Scene" page: statistics, colour modes, and the scene's name and comments.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use vivarium_engine::{Cell, Rect, Turnover};

use crate::game::core::{
    AddCommands, ChangeBoard, ColourMode, Group, Gui, Place, Playback, Settings, Summary, View,
    icon,
};
use crate::game::shell::{AddTab, Tab};
use crate::game::widgets::{Widgets, field_copy};

pub const SCENE_TAB: Tab = Tab { id: "tab-scene", icon: icon::CHART_LINE };

pub(super) fn plugin(app: &mut App) {
    let open = SCENE_TAB.command(7).at(Place::StudyMenu, 0);
    app.add_page(SCENE_TAB, show).add_commands(Group::Interface, 7, vec![open]);
}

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
    let number = |count: u128| translations.number(count);
    let changes = |it: Turnover| format!("+{}   −{}", number(it.births), number(it.deaths));
    let or_dash = |value: Option<String>| value.unwrap_or_else(|| "–".into());
    let place = |cell: Cell| {
        format!("x {}   y {}", translations.signed(cell.x), translations.signed(cell.y))
    };
    widgets.section(ui, "statistics");
    widgets.fact(ui, "generation", translations.number(statistics.generation));
    widgets.fact(ui, "population", translations.number(statistics.population));
    let size = |it: Rect| format!("{} × {}", number(it.width().into()), number(it.height().into()));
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
    if !translations.is_for_touch {
        let cell = gui.hover.map(|point| place(view.cell_from_screen(point)));
        widgets.fact(ui, "pointer", or_dash(cell));
    }

    widgets.section(ui, "colours");
    let modes = [
        (ColourMode::Plain, "colours-plain"),
        (ColourMode::Age, "colours-age"),
        (ColourMode::Changes, "colours-changes"),
        (ColourMode::Trails, "colours-trails"),
    ];
    if summary.rule.states() > 2 {
        widgets.note(ui, widgets.text("colours-are-states"));
    } else if let Some(colour_mode) = widgets.choice(ui, settings.colours(), &modes) {
        widgets.send(settings.with_colours(colour_mode).into_action());
    }

    let details = &summary.details;
    widgets.section(ui, "explain-scene");
    ui.horizontal_wrapped(|ui| {
        ["label-tool", "add-stop"].into_iter().for_each(|id| widgets.labelled(ui, id));
        if !details.markup.tour.is_empty() {
            widgets.labelled(ui, "start-tour");
        }
    });
    if !details.markup.annotations.is_empty() {
        widgets.switch(ui, "show-annotations");
    }
    if details.script.directs_play() {
        widgets.switch(ui, "follow-script");
    }
    if !details.script.pastes.is_empty() {
        widgets.note(ui, widgets.text("script-pastes"));
    }

    widgets.section(ui, "about-scene");
    let fields = [&details.name, &details.author, &details.description];
    for (index, hint) in ["scene-name", "scene-author", "scene-description"].into_iter().enumerate()
    {
        let mut text = field_copy(fields[index]);
        let show = if hint == "scene-description" { Widgets::text_area } else { Widgets::field };
        if show(&widgets, ui, &mut text, hint).changed() {
            let mut fields = fields.map(String::clone);
            fields[index] = text;
            widgets.send(ChangeBoard::Describe(fields));
        }
    }
    ui.horizontal_wrapped(|ui| {
        for id in ["save", "share"] {
            widgets.labelled(ui, id);
        }
    });
}
