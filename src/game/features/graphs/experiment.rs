//! The experiment that is running, and the results of the last one.

use bevy::prelude::*;
use vivarium_analysis::experiment::{Point, Setting, Table};
use vivarium_engine::message::{Explain, Text};
use vivarium_picture::chart::Chart;
use vivarium_runtime::work::ExperimentRun;

use super::form::ExperimentForm;
use super::style::Style;
use crate::game::core::{Action, AddEscape, Awake, GameSystems, RuleFiles, Workspace};

pub(super) fn plugin(app: &mut App) {
    let is_running = |world: &World| world.resource::<Experiments>().run.is_some();
    app.init_resource::<Experiments>()
        .init_resource::<ExperimentForm>()
        .on_escape(is_running, Action::change(Experiments::cancel))
        .add_observer(start)
        .add_systems(Update, take_results.in_set(GameSystems::Work));
}

/// The letters of a rule that name its curve.
const LONGEST_RULE: usize = 30;

/// Runs the experiment in the form.
#[derive(Event, Clone)]
pub struct RunExperiment;

#[derive(Resource, Default)]
pub struct Experiments {
    run: Option<ExperimentRun>,
    /// The last results. They stay until another experiment has finished.
    pub table: Option<Table>,
    /// Why the last one gave none.
    pub(super) problem: Option<Text>,
    /// Whether the page has yet to bring the results into view.
    pub(super) is_new: bool,
    pub is_log: bool,
}

impl Experiments {
    /// The share that is done, while one runs.
    pub fn progress(&self) -> Option<f32> {
        self.run.as_ref().map(ExperimentRun::progress)
    }

    pub(super) fn cancel(&mut self) {
        self.run = None;
    }

    pub(super) fn chart(&self, style: &Style) -> Option<Chart> {
        let (Table { settings, soups, .. }, translations) =
            (self.table.as_ref()?, style.translations);
        let has_one_rule = settings.iter().all(|it| it.rule == settings[0].rule);
        let line = |Setting { rule, density, points, .. }: &Setting| {
            let percent = ((100.0 * density.fraction()).round() as u32).to_string();
            let name = match has_one_rule {
                true => translations.with("experiment-at-density", &[("percent", &percent)]),
                false => rule.to_string().chars().take(LONGEST_RULE).collect(),
            };
            let point = |it: &Point| [it.generation as f64, it.mean, it.deviation.unwrap_or(0.0)];
            (name, points.iter().map(point).collect())
        };
        let last = settings.first()?.points.last()?.generation;
        let title =
            translations.with("experiment-mean", &[("count", &translations.number(*soups))]);
        Some(style.chart(settings.iter().map(line).collect(), (0, last), title, self.is_log))
    }
}

fn start(
    _: On<RunExperiment>,
    mut experiments: ResMut<Experiments>,
    form: Res<ExperimentForm>,
    (workspace, rule_files): (Res<Workspace>, Res<RuleFiles>),
) {
    let files = rule_files.with(workspace.rule_files());
    let run =
        form.experiment(workspace.rule(), &files).map_err(|cause| cause.explain()).and_then(|it| {
            ExperimentRun::start(it, workspace.side_options()).map_err(|cause| cause.explain())
        });
    experiments.problem = run.as_ref().err().cloned();
    experiments.run = run.ok();
}

fn take_results(mut experiments: ResMut<Experiments>, mut awake: ResMut<Awake>) {
    let Some(run) = &mut experiments.run else { return };
    let Some(outcome) = run.poll() else { return awake.to_show_progress() };
    experiments.run = None;
    match outcome {
        Ok(table) => (experiments.table, experiments.is_new) = (Some(table), true),
        Err(cause) => experiments.problem = Some(cause.explain()),
    }
}
