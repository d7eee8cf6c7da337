//! Two boards at once: the second pane's controls, or the cells in which they differ.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Sense, Ui};
use vivarium_engine::Pattern;
use vivarium_runtime::{Comparison, Revision, TabCommand};

use super::bar::title;
use crate::game::core::{
    ChangeTabs, GameSystems, Gui, Interface, InterfaceSystems, Look, Overlays, Playback, Theme,
    View, Workspace, icon,
};
use crate::game::widgets::{Widgets, card};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Differences>()
        .add_systems(Update, colour_differences.in_set(GameSystems::Overlay))
        .add_systems(
            Interface,
            (keep_middle, second_pane, legend).chain().in_set(InterfaceSystems::Cards),
        );
}

/// As they were when the two boards were last in step.
#[derive(Resource, Default)]
struct Differences {
    of: Option<(Revision, u64)>,
    only_here: Pattern,
    only_there: Pattern,
}

fn colour_differences(
    mut differences: ResMut<Differences>,
    workspace: Res<Workspace>,
    mut overlays: ResMut<Overlays>,
    (theme, playback): (Res<Theme>, Res<Playback>),
) {
    let Some((other, Comparison::Differences)) = workspace.comparison() else {
        return *differences = default();
    };
    let of = Some((workspace.revision(), other));
    if differences.of != of
        && !workspace.is_compared_board_behind()
        && !playback.is_mid_step(workspace.generation())
        && let Some(there) = workspace.compared_board()
    {
        let here = workspace.pattern();
        let changed = here.symmetric_difference(&there.pattern);
        let only_here = here.intersection(&changed);
        *differences = Differences { of, only_there: there.pattern.difference(&here), only_here };
    }
    overlays.add(&differences.only_here, theme.died);
    overlays.add(&differences.only_there, theme.born);
}

/// What was in the middle of the view stays in the middle as the view is split or joined.
fn keep_middle(mut view: ResMut<View>, mut last: Local<Option<(bool, egui::Pos2)>>) {
    let (is_split, middle) = (view.second_pane.is_some(), view.free.center());
    if let Some((was_split, old)) = last.replace((is_split, middle))
        && was_split != is_split
    {
        view.drag(middle - old);
    }
}

/// The second board cannot be edited, so a drag there moves both views.
fn second_pane(gui: Res<Gui>, view: Res<View>, mut widgets: Widgets) {
    let Some((offset, corner)) = view.split() else { return };
    let pane = egui::Rect::from_min_max(corner, view.window.max);
    let area = egui::Area::new("second pane".into()).fixed_pos(corner).constrain(false);
    area.order(egui::Order::Background).show(&gui.context, |ui| {
        let response = ui.allocate_rect(pane, Sense::DRAG);
        let edge = if corner.x > 0.0 { pane.left_bottom() } else { pane.right_top() };
        ui.painter().line_segment([corner, edge], (2.0, widgets.theme.faint_text));
        let Some(point) = response.hover_pos().or(response.interact_pointer_pos()) else { return };
        ui.ctx().set_cursor_icon(egui::CursorIcon::Grab);
        let (turned, pinch) = ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
        let (by, zoom) = (response.drag_delta(), f64::from(pinch * (turned / 250.0).exp2()));
        if by != egui::Vec2::ZERO || zoom != 1.0 {
            widgets.send(Look::Grab { anchor: point - offset, by, zoom });
        }
    });
}

fn legend(
    gui: Res<Gui>,
    view: Res<View>,
    workspace: Res<Workspace>,
    (differences, playback): (Res<Differences>, Res<Playback>),
    mut widgets: Widgets,
) {
    let Some((other, how)) = workspace.comparison() else { return };
    let room = view.second_pane.unwrap_or(view.free);
    card(&gui.context, "comparison", Align2::RIGHT_BOTTOM, room.right_bottom(), |ui| {
        ui.set_max_width(room.width() - 16.0);
        if how == Comparison::Differences {
            let counts = [
                (workspace.shown_tab(), &differences.only_here, widgets.theme.died),
                (other, &differences.only_there, widgets.theme.born),
            ];
            for (number, cells, colour) in counts {
                let translations = &widgets.translations;
                let name = title(&workspace, translations, number);
                let count = translations.number(cells.population());
                let text = translations.with("only-in", &[("name", &name), ("count", &count)]);
                ui.colored_label(colour, text);
            }
        }
        time(ui, &mut widgets, &workspace, playback.is_moving());
        ui.horizontal(|ui| choose_other(ui, &mut widgets, &workspace, other, how));
    });
}

/// The other board's generation, unless it is this one's.
fn time(ui: &mut Ui, widgets: &mut Widgets, workspace: &Workspace, is_moving: bool) {
    let Some(there) = workspace.compared_generation() else { return };
    let is_behind = workspace.is_compared_board_behind();
    // While both run, it is often a moment behind.
    if there.abs_diff(workspace.generation()) <= if is_moving && is_behind { 1000 } else { 0 } {
        return;
    }
    let id = if is_behind { "compare-catching-up" } else { "compare-generation" };
    let generation = widgets.translations.number(there);
    widgets.note(ui, widgets.translations.with(id, &[("generation", &generation)]));
    if !is_behind && ui.button(widgets.text("compare-match")).clicked() {
        widgets.send(ChangeTabs(TabCommand::MatchGenerations));
    }
}

fn choose_other(
    ui: &mut Ui,
    widgets: &mut Widgets,
    workspace: &Workspace,
    other: u64,
    how: Comparison,
) {
    let label = format!("{}  {}", title(workspace, &widgets.translations, other), icon::CARET_UP);
    let button = ui.button(label).on_hover_text(widgets.text("compare-with"));
    egui::Popup::menu(&button).show(|ui| {
        for tab in workspace.tabs().iter().filter(|tab| !tab.is_shown) {
            let name = title(workspace, &widgets.translations, tab.number);
            if ui.selectable_label(tab.number == other, name).clicked() && tab.number != other {
                widgets.send(ChangeTabs(TabCommand::Compare(how, Some(tab.number))));
            }
        }
    });
    let swap = ChangeTabs(TabCommand::Show(other));
    widgets.icon_action(ui, icon::ARROWS_LEFT_RIGHT, "compare-swap", swap);
}
