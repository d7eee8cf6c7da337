//! The object that was clicked with the "What is this?" tool: its card, and following it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, Layout, StrokeKind};
use egui_phosphor::regular as icon;

use super::sighting::Sighting;
use super::{identify, naming};
use crate::game::actions::Action;
use crate::game::camera::{Follow, Motion, View};
use crate::game::platform::Task;
use crate::game::stepping::FrameBudget;
use crate::game::toasts::Notices;
use crate::game::tools::{Stroke, Tool, ToolStroke};
use crate::game::ui::{Gui, Interface, Kit, card};
use crate::game::{GameSystems, Life};
use crate::life::{Pattern, Rect, Scene};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Picked>()
        .add_observer(pick)
        .add_observer(let_go)
        .add_systems(Update, track.in_set(GameSystems::Work).after(crate::game::stepping::travel))
        .add_systems(Interface, show);
}

const CARD_WIDTH: f32 = 400.0;

#[derive(Resource, Default)]
struct Picked {
    search: Option<Task<Option<Sighting>>>,
    /// With its cells and their bounds as they are now.
    found: Option<(Sighting, Pattern, Rect)>,
}

fn pick(
    stroke: On<ToolStroke>,
    mut picked: ResMut<Picked>,
    mut life: ResMut<Life>,
    mut commands: Commands,
    view: Res<View>,
) {
    if let ToolStroke(Tool::Inspect, Stroke::Press(cell)) = *stroke {
        *picked = Picked { search: Sighting::search(&mut life, &view, cell), found: None };
        commands.trigger(crate::game::tools::Deselect);
    }
}

/// The card stands where the bar of a selection or stamp would.
fn let_go(action: On<Action>, mut picked: ResMut<Picked>) {
    use Action::*;
    if matches!(
        *action,
        Cancel
            | Select(_)
            | SelectAll
            | UseTool(Tool::Select)
            | Stamp(_)
            | Open(_)
            | Clear
            | Soup
            | Challenge(_)
    ) {
        *picked = default();
    }
}

fn track(
    mut picked: ResMut<Picked>,
    mut life: ResMut<Life>,
    mut motion: ResMut<Motion>,
    mut notices: Notices,
    budget: Res<FrameBudget>,
) {
    let answer = budget.poll(&mut picked.search);
    let is_new = answer.is_some();
    let sighting = answer.unwrap_or_else(|| picked.found.take().map(|(sighting, ..)| sighting));
    let had_one = sighting.is_some();
    picked.found = sighting.and_then(|sighting| {
        let (cells, bounds) = sighting.trace(&mut life)?;
        Some((sighting, cells, bounds))
    });
    if picked.found.is_none() && (is_new || had_one) {
        notices.say(if is_new { "no-object-here" } else { "object-gone" }, &[]);
    }
    if let Some(Follow::Area(_)) = motion.follow {
        motion.follow = picked.found.as_ref().map(|&(_, _, bounds)| Follow::Area(bounds));
    }
}

fn show(
    picked: Res<Picked>,
    motion: Res<Motion>,
    view: Res<View>,
    gui: Res<Gui>,
    life: Res<Life>,
    mut kit: Kit,
) {
    let Some((Sighting { identity, rule, .. }, cells, bounds)) = &picked.found else { return };
    let outline = view.screen_from_rect(*bounds).expand(4.0);
    gui.board_painter().rect_stroke(outline, 6, (2.0, kit.theme.born), StrokeKind::Outside);

    let name = naming::name(&kit.words, identity, rule);
    let scene = Scene { name, rule: rule.clone(), ..Scene::new(cells.clone()) };
    // A challenge's banner has the top.
    let (pivot, at) = match life.is_guarded() {
        true => (Align2::CENTER_BOTTOM, view.free.center_bottom()),
        false => (Align2::CENTER_TOP, view.free.center_top()),
    };
    card(&gui.context, "object", pivot, at, |ui| {
        egui::Frame::new().inner_margin(6).show(ui, |ui| {
            ui.set_width((view.free.width() - 28.0).clamp(100.0, CARD_WIDTH));
            ui.horizontal_top(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    if kit.icon(ui, icon::X, false).on_hover_text(kit.text("close")).clicked() {
                        kit.send(Action::Cancel);
                    }
                    ui.with_layout(Layout::top_down(Align::Min), |ui| {
                        identify::describe(ui, &mut kit, identity, &scene)
                    });
                });
            });
            ui.horizontal_wrapped(|ui| {
                let following = matches!(motion.follow, Some(Follow::Area(_)));
                let follow = if following { Action::ToggleFollow } else { Action::Follow(*bounds) };
                for (icon, id, lit, action) in [
                    (icon::CROSSHAIR, "object-follow", following, follow),
                    (icon::SELECTION, "select", false, Action::Select(*bounds)),
                    (
                        icon::ARROW_SQUARE_OUT,
                        "object-open",
                        false,
                        Action::Open(Box::new(scene.clone())),
                    ),
                ] {
                    let button = egui::Button::new(format!("{icon}  {}", kit.text(id)));
                    if ui.add(button.selected(lit)).clicked() {
                        kit.send(action);
                    }
                }
                identify::loop_button(ui, &mut kit, identity, &scene);
            });
        });
    });
}
