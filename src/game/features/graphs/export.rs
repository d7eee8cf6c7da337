//! Saving the graph or an experiment's results as a table or a picture.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use vivarium_runtime::Task;
use vivarium_runtime::pool::Work;
use vivarium_runtime::work::DrawChart;

use super::experiment::Experiments;
use super::graph::Graph;
use super::style::Style;
use crate::game::core::{GameSystems, Notices, Theme, Workspace, icon};
use crate::game::features::tabs::tab_title;
use crate::game::platform::Outgoing;
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Drawing>()
        .add_observer(export)
        .add_systems(Update, offer_picture.in_set(GameSystems::Work));
}

/// The most gaps between a picture's labels, across and up.
const PICTURE_GAPS: [u32; 2] = [12, 10];

#[derive(Event, Clone, Copy)]
pub struct ExportResult(pub Subject, pub Kind);

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Graph,
    Experiment,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Csv,
    Png,
}

/// The picture that is being drawn, and the name for its file.
#[derive(Resource, Default)]
struct Drawing {
    task: Option<Task<<DrawChart as Work>::Output>>,
    name: String,
}

/// A button that offers both kinds of file.
pub(super) fn menu(ui: &mut Ui, widgets: &mut Widgets, subject: Subject) {
    let button = widgets.icon_button(ui, icon::DOWNLOAD_SIMPLE, "graph-export", false);
    egui::Popup::menu(&button).show(|ui| {
        widgets.titled_action(
            ui,
            icon::LIST_NUMBERS,
            "graph-csv",
            ExportResult(subject, Kind::Csv),
        );
        widgets.titled_action(ui, icon::IMAGE, "graph-png", ExportResult(subject, Kind::Png));
    });
}

fn export(
    request: On<ExportResult>,
    (graph, experiments): (Res<Graph>, Res<Experiments>),
    (workspace, theme): (Res<Workspace>, Res<Theme>),
    mut drawing: ResMut<Drawing>,
    mut outgoing: MessageWriter<Outgoing>,
    mut notices: Notices,
) {
    let (ExportResult(subject, kind), translations) = (*request, &*notices.translations);
    let name = match subject {
        Subject::Graph => {
            let title = tab_title(&workspace, translations, workspace.shown_tab());
            translations.with("graph-file", &[("name", &title)])
        }
        Subject::Experiment => translations.get("experiment-file"),
    };
    if kind == Kind::Csv {
        let table = match subject {
            Subject::Graph => Some(graph.csv(&workspace, translations)),
            Subject::Experiment => experiments.table.as_ref().map(|table| table.csv()),
        };
        let name = format!("{name}.csv");
        outgoing.write_batch(table.map(|table| Outgoing::File { name, bytes: table.into() }));
    } else {
        let style = Style { translations, theme: &theme, gaps: PICTURE_GAPS };
        let chart = match subject {
            Subject::Graph => Some(graph.chart(&workspace, &style)),
            Subject::Experiment => experiments.chart(&style),
        };
        let task = chart.map(|chart| Task::start(DrawChart(chart)));
        *drawing = Drawing { task, name: format!("{name}.png") };
    }
    if subject == Subject::Graph && (!graph.is_complete() || graph.limit().is_some()) {
        notices.say("graph-unfinished", &[]);
    }
}

fn offer_picture(
    mut drawing: ResMut<Drawing>,
    mut outgoing: MessageWriter<Outgoing>,
    mut notices: Notices,
) {
    if let Some(file) = Task::take_result(&mut drawing.task).and_then(|it| notices.check(it)) {
        outgoing.write(Outgoing::File { name: drawing.name.clone(), bytes: file.into_vec() });
    }
}
