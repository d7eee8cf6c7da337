//! The experiment's page: its form, its progress and its plot.

use bevy::prelude::*;
use bevy_egui::egui::{Ui, vec2};
use vivarium_analysis::experiment::{MOST_GENERATIONS, MOST_SIZE, MOST_SOUPS};

use super::experiment::{Experiments, RunExperiment};
use super::export::{self, Subject};
use super::form::ExperimentForm;
use super::plot::{self, Plot};
use crate::game::core::{Action, Workspace};
use crate::game::widgets::Widgets;

const PLOT_HEIGHT: f32 = 190.0;

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    (mut form, mut experiments): (ResMut<ExperimentForm>, ResMut<Experiments>),
    workspace: Res<Workspace>,
    mut cursor: Local<Option<f64>>,
) {
    fill_in(ui, &widgets, &mut form, &workspace);
    if let Some(done) = experiments.progress() {
        widgets.progress(ui, done, Action::change(Experiments::cancel));
    } else if widgets.primary(ui, widgets.text("experiment-run")).clicked() {
        widgets.send(RunExperiment);
    }
    if let Some(problem) = &experiments.problem {
        let cause = widgets.translations.translate(problem);
        widgets.problem(ui, widgets.translations.with("experiment-failed", &[("cause", &cause)]));
    }
    let size = vec2(ui.available_width(), PLOT_HEIGHT);
    let Some(chart) = experiments.chart(&plot::style(&widgets, size)) else { return };
    ui.separator();
    widgets.note(ui, &chart.y.title);
    Plot { chart: &chart, first: 0, marker: None, name: "experiment-plot" }.show(
        ui,
        &widgets,
        size,
        &mut cursor,
    );
    if std::mem::take(&mut experiments.is_new) {
        ui.scroll_to_cursor(None);
    }
    plot::legend(ui, &chart);
    ui.horizontal(|ui| {
        plot::log_switch(ui, &widgets, &mut experiments.is_log);
        export::menu(ui, &mut widgets, Subject::Experiment);
    });
}

fn fill_in(ui: &mut Ui, widgets: &Widgets, form: &mut ExperimentForm, workspace: &Workspace) {
    let modes = [(false, "experiment-densities"), (true, "experiment-rules")];
    if let Some(compares_rules) = widgets.choice(ui, form.compares_rules, &modes) {
        form.compares_rules = compares_rules;
    }
    if form.compares_rules {
        widgets.note(ui, widgets.text("experiment-rule-list"));
        widgets.field(ui, &mut form.rules, "experiment-rule-list");
        widgets.number_row(ui, &mut form.density, 0..=100, "experiment-density");
    } else {
        widgets.fact(ui, "rule", workspace.rule().to_string());
        widgets.number_row(ui, &mut form.lowest, 0..=100, "experiment-lowest");
        widgets.number_row(ui, &mut form.highest, 0..=100, "experiment-highest");
        widgets.number_row(ui, &mut form.density_step, 1..=100, "experiment-density-step");
    }
    widgets.number_row(ui, &mut form.soups, 1..=MOST_SOUPS as u32, "experiment-soups");
    widgets.number_row(ui, &mut form.size, 1..=MOST_SIZE as u32, "experiment-size");
    widgets.number_row(
        ui,
        &mut form.generations,
        1..=MOST_GENERATIONS as u32,
        "experiment-generations",
    );
    ui.horizontal(|ui| {
        ui.weak(widgets.text("experiment-seed"));
        widgets.field(ui, &mut form.seed, "experiment-seed");
    });
}
