//! The graph of the run on show, and of the tabs that are laid over it.

use bevy::prelude::*;
use vivarium_analysis::series::{Columns, Row};
use vivarium_engine::Limit;
use vivarium_formats::Csv;
use vivarium_picture::chart::Chart;
use vivarium_runtime::work::RunSeries;

use super::measure::Measure;
use super::style::Style;
use crate::game::core::{Awake, GameSystems, Playback, Translations, Workspace};
use crate::game::features::tabs::tab_title;

pub(super) fn plugin(app: &mut App) {
    let follow = follow.run_if(|graph: Res<Graph>| graph.is_open);
    app.init_resource::<Graph>().add_systems(Update, follow.in_set(GameSystems::Work));
}

#[derive(Resource, Default)]
pub struct Graph {
    pub is_open: bool,
    pub measure: Measure,
    pub is_log: bool,
    /// The tabs that stay in the graph whichever is on show.
    overlaid: Vec<u64>,
    /// Each with its tab, from the one on show. There are none while the graph is closed.
    runs: Vec<(u64, RunSeries)>,
}

impl Graph {
    pub fn toggle(&mut self) {
        self.is_open = !self.is_open;
        self.runs.clear();
    }

    /// Lays the tab `number` over the one that is `shown`, or takes it off.
    pub fn toggle_overlay(&mut self, number: u64, shown: u64) {
        let was_on = self.is_overlaid(number);
        self.overlaid.retain(|&it| it != number && it != shown);
        self.overlaid.extend((!was_on).then_some(number));
        if !self.overlaid.is_empty() {
            self.overlaid.push(shown);
        }
    }

    pub fn is_overlaid(&self, number: u64) -> bool {
        self.overlaid.contains(&number)
    }

    /// The rows of the run on show.
    pub fn rows(&self) -> &[Row] {
        self.shown().map_or(&[], RunSeries::rows)
    }

    /// Whether it is open, and has every row that it will have.
    pub fn is_complete(&self) -> bool {
        !self.runs.is_empty() && !self.series().any(RunSeries::is_behind)
    }

    /// Why a run's rows stop short, if they do.
    pub(super) fn limit(&self) -> Option<&Limit> {
        self.series().find_map(RunSeries::limit)
    }

    pub(super) fn shown(&self) -> Option<&RunSeries> {
        self.series().next()
    }

    /// The most states that any of the runs has.
    pub(super) fn states(&self) -> u16 {
        self.series().map(RunSeries::states).fold(2, u16::max)
    }

    /// From the first generation of any run to the furthest of any.
    pub(super) fn span(&self) -> (u128, u128) {
        let spans = self.series().map(RunSeries::span);
        spans.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))).unwrap_or_default()
    }

    pub(super) fn chart(&self, workspace: &Workspace, style: &Style) -> Chart {
        let span = self.span();
        let point =
            |row: &Row| Some([(row.generation - span.0) as f64, self.measure.of(row)? as f64, 0.0]);
        let lines = self
            .named(workspace, style.translations)
            .map(|(name, series)| (name, series.rows().iter().filter_map(point).collect()));
        let title = self.measure.name(workspace.rule(), style.translations);
        style.chart(lines.collect(), span, title, self.is_log)
    }

    /// Every measure of every run, in the columns of `vivarium-cli series`.
    pub(super) fn csv(&self, workspace: &Workspace, translations: &Translations) -> String {
        let columns = Columns { has_names: self.runs.len() > 1, states: self.states() };
        let mut csv = Csv::default();
        columns.write_headings(&mut csv);
        for (name, series) in self.named(workspace, translations) {
            series.rows().iter().for_each(|row| columns.write(&mut csv, row, &name));
        }
        csv.take()
    }

    fn series(&self) -> impl Iterator<Item = &RunSeries> {
        self.runs.iter().map(|(_, series)| series)
    }

    fn named(
        &self,
        workspace: &Workspace,
        translations: &Translations,
    ) -> impl Iterator<Item = (String, &RunSeries)> {
        self.runs.iter().map(|(tab, series)| (tab_title(workspace, translations, *tab), series))
    }
}

fn follow(
    mut graph: ResMut<Graph>,
    workspace: Res<Workspace>,
    playback: Res<Playback>,
    mut awake: ResMut<Awake>,
) {
    if workspace.in_challenge() {
        return graph.toggle();
    }
    let (shown, options) = (workspace.shown_tab(), workspace.side_options());
    let Graph { overlaid, runs, .. } = &mut *graph;
    overlaid.retain(|&tab| tab == shown || workspace.parked_timeline(tab).is_some());
    let mut old = std::mem::take(runs);
    for tab in [shown].into_iter().chain(overlaid.iter().copied().filter(|&tab| tab != shown)) {
        let kept = old.iter_mut().find(|(number, _)| *number == tab);
        let mut series = kept.map(|(_, series)| std::mem::take(series)).unwrap_or_default();
        let timeline = workspace.parked_timeline(tab).unwrap_or(workspace.timeline());
        series.follow(timeline, tab == shown && playback.running, &options);
        runs.push((tab, series));
    }
    if !Measure::all(graph.states()).any(|it| it == graph.measure) {
        graph.measure = Measure::Population;
    }
    if !graph.is_complete() {
        awake.to_show_progress();
    }
}
