//! The graph's place above the timeline, and its controls.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, Ui, vec2};

use super::export::{self, Subject};
use super::graph::Graph;
use super::measure::Measure;
use super::plot::{self, Plot};
use crate::game::core::{Transport, View, Workspace, icon};
use crate::game::features::tabs::tab_title;
use crate::game::widgets::{BUTTON, Widgets, drop_down};

/// The plot has a third of the height that the bars leave, within these heights.
const BARS_HEIGHT: f32 = 220.0;
const HEIGHTS: (f32, f32) = (64.0, 220.0);
/// Enough for the controls, and a note beside them.
const WIDE: f32 = 620.0;

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    mut graph: ResMut<Graph>,
    workspace: Res<Workspace>,
    mut view: ResMut<View>,
    (mut cursor, mut lift): (Local<Option<f64>>, Local<f32>),
) {
    // What was in the middle of the board stays there, as the graph takes room and gives it back.
    let mut keep_middle = |taken: f32| {
        let lowered = std::mem::replace(&mut *lift, taken / 2.0) - *lift;
        view.drag(vec2(0.0, lowered));
    };
    if !graph.is_open {
        return keep_middle(0.0);
    }
    let shown = ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
        let is_wide = ui.available_width() >= WIDE;
        ui.horizontal(|ui| controls(ui, &mut widgets, &mut graph, &workspace, is_wide));
        if let Some(limit) = graph.limit() {
            let cause = widgets.translations.explain(limit);
            widgets.problem(ui, widgets.translations.with("graph-stopped", &[("cause", &cause)]));
        }
        let height =
            ((ui.ctx().content_rect().height() - BARS_HEIGHT) / 3.0).clamp(HEIGHTS.0, HEIGHTS.1);
        let size = vec2(ui.available_width(), height.round());
        let (chart, (first, _)) =
            (graph.chart(&workspace, &plot::style(&widgets, size)), graph.span());
        plot::legend(ui, &chart);
        let marker = Some(workspace.generation().saturating_sub(first) as f64);
        let plot = Plot { chart: &chart, first, marker, name: "graph-plot" };
        if let Some(clicked) = plot.show(ui, &widgets, size, &mut cursor) {
            widgets.send(Transport::GoTo(clicked));
        }
    });
    keep_middle(shown.response.rect.height());
}

fn controls(
    ui: &mut Ui,
    widgets: &mut Widgets,
    graph: &mut Graph,
    workspace: &Workspace,
    is_wide: bool,
) {
    let name = |measure: Measure| measure.name(workspace.rule(), &widgets.translations);
    let width = (ui.available_width() - 4.5 * BUTTON).clamp(90.0, 200.0);
    ui.allocate_ui(vec2(width, BUTTON), |ui| {
        drop_down(ui, widgets.text("graph-measure"), name(graph.measure), |ui| {
            for measure in Measure::all(graph.states()) {
                ui.selectable_value(&mut graph.measure, measure, name(measure));
            }
        })
    });
    plot::log_switch(ui, widgets, &mut graph.is_log);
    if workspace.has_tabs() {
        choose_tabs(ui, widgets, graph, workspace);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_enabled_ui(!graph.rows().is_empty(), |ui| export::menu(ui, widgets, Subject::Graph));
        if is_wide {
            widgets.button(ui, "experiment");
            if let Some(stride) = graph.shown().map(|it| it.stride()).filter(|&it| it > 1) {
                let note = egui::RichText::new(widgets.counted("graph-thinned", stride));
                ui.add(egui::Label::new(note.size(13.0).weak()).truncate());
            }
        }
    });
}

fn choose_tabs(ui: &mut Ui, widgets: &Widgets, graph: &mut Graph, workspace: &Workspace) {
    let others =
        Vec::from_iter(workspace.tabs().iter().filter(|it| !it.is_shown).map(|it| it.number));
    let is_on = others.iter().any(|&number| graph.is_overlaid(number));
    egui::Popup::menu(&widgets.icon_button(ui, icon::INTERSECT_SQUARE, "graph-overlay", is_on))
        .show(|ui| {
            for number in others {
                let title = tab_title(workspace, &widgets.translations, number);
                if ui.checkbox(&mut graph.is_overlaid(number), title).clicked() {
                    graph.toggle_overlay(number, workspace.shown_tab());
                }
            }
        });
}
