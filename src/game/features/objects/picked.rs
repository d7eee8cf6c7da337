//! The object that was clicked with the "What is this?" tool: its card, and following it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, Layout, StrokeKind};
use vivarium_engine::{Pattern, Rect, Scene};
use vivarium_runtime::Task;

use super::sighting::{INSPECT, Sighting};
use super::why::Why;
use super::{description, naming, rule_range};
use crate::game::core::{
    Action, AddEscape, Awake, ChangeBoard, Follow, Following, GameSystems, Gui, Interface,
    InterfaceSystems, Look, Notices, Replaced, Stroke, ToolStroke, Tools, UseTool, View, Workspace,
    icon,
};
use crate::game::features::recipes::recipe_button;
use crate::game::features::selection::{EditSelection, SELECT, Selection};
use crate::game::widgets::{GAP, Widgets, card};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Picked>()
        .add_observer(pick)
        .add_observer(|_: On<Replaced>, mut picked: ResMut<Picked>| *picked = default())
        .add_observer(|tool: On<UseTool>, mut picked: ResMut<Picked>| {
            if tool.0 == SELECT {
                *picked = default();
            }
        })
        .on_escape(|world| world.resource::<Picked>().found.is_some(), let_go())
        .add_systems(Update, track.in_set(GameSystems::Work))
        .add_systems(Interface, show.in_set(InterfaceSystems::Cards));
}

const CARD_WIDTH: f32 = 400.0;
/// In a lower view the card would hide its object, so it leaves some things to the Objects tab.
const ROOMY_HEIGHT: f32 = 380.0;
/// A new card knows its size after this many frames.
const SIZING_FRAMES: u8 = 2;

#[derive(Resource, Default)]
struct Picked {
    search: Option<Task<Option<Sighting>>>,
    /// With its cells and their bounds as they are now.
    found: Option<(Sighting, Pattern, Rect)>,
    /// Whether the card has left the top of the view to the object.
    is_low: bool,
    frames_shown: u8,
}

fn pick(
    stroke: On<ToolStroke>,
    mut picked: ResMut<Picked>,
    workspace: Res<Workspace>,
    mut commands: Commands,
    view: Res<View>,
) {
    if let ToolStroke(INSPECT, Stroke::Press(cell)) = *stroke {
        *picked = Picked { search: Sighting::search(&workspace, &view, cell), ..default() };
        commands.trigger(EditSelection::Deselect);
    }
}

fn let_go() -> Action {
    Action::change(|picked: &mut Picked| *picked = default())
}

fn track(
    mut picked: ResMut<Picked>,
    workspace: Res<Workspace>,
    mut following: ResMut<Following>,
    mut notices: Notices,
    (tools, selection, why): (Res<Tools>, Res<Selection>, Res<Why>),
) {
    // The card stands where the bar of a selection or stamp would.
    if tools.temporary.is_some() || selection.area.is_some() {
        *picked = default();
    }
    let answer = Task::take_result(&mut picked.search);
    let is_new = answer.is_some();
    let sighting = answer.unwrap_or_else(|| picked.found.take().map(|(sighting, ..)| sighting));
    let had_one = sighting.is_some();
    picked.found = sighting.and_then(|sighting| {
        let (cells, bounds) = sighting.trace(&workspace)?;
        Some((sighting, cells, bounds))
    });
    // In the why view, a tap asks for a cell's reason, and gets it.
    if picked.found.is_none() && if is_new { !why.shows_counts() } else { had_one } {
        notices.say(if is_new { "no-object-here" } else { "object-gone" }, &[]);
    }
    if let Some(Follow::Area(_)) = following.0 {
        following.0 = picked.found.as_ref().map(|&(_, _, bounds)| Follow::Area(bounds));
    }
}

fn show(
    mut picked: ResMut<Picked>,
    mut view: ResMut<View>,
    mut awake: ResMut<Awake>,
    (following, workspace): (Res<Following>, Res<Workspace>),
    gui: Res<Gui>,
    mut widgets: Widgets,
) {
    let Picked { found, is_low, frames_shown, .. } = &mut *picked;
    let Some((Sighting { identity, rule, .. }, cells, bounds)) = &*found else {
        return view.covered = [0.0; 2];
    };
    let outline = view.screen_from_rect(*bounds).expand(4.0);
    gui.board_painter().rect_stroke(outline, 6, (2.0, widgets.theme.born), StrokeKind::Outside);

    let name = naming::name(&widgets, identity, rule);
    let scene = Scene { name, ..workspace.scene_of(cells.clone()) };
    // A challenge's banner has the top.
    let may_move = !workspace.in_challenge();
    *is_low |= !may_move;
    let place = |is_low| match is_low {
        true => (Align2::CENTER_BOTTOM, view.free.center_bottom()),
        false => (Align2::CENTER_TOP, view.free.center_top()),
    };
    let ((pivot, at), is_roomy) = (place(*is_low), view.free.height() >= ROOMY_HEIGHT);
    let taken = card(&gui.context, "object", pivot, at, |ui| {
        egui::Frame::new().inner_margin(6).show(ui, |ui| {
            ui.set_width((view.free.width() - 28.0).clamp(100.0, CARD_WIDTH));
            ui.horizontal_top(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    widgets.icon_action(ui, icon::X, "close", let_go());
                    ui.with_layout(Layout::top_down(Align::Min), |ui| {
                        description::describe(ui, &mut widgets, identity, &scene)
                    });
                });
            });
            if is_roomy {
                description::activity(ui, &widgets, identity, rule);
            }
            ui.horizontal_wrapped(|ui| {
                let following = matches!(following.0, Some(Follow::Area(_)));
                let follow = if following { Look::ToggleFollow } else { Look::Follow(*bounds) };
                let open = ChangeBoard::Open(Box::new(scene.clone()));
                for (icon, id, lit, action) in [
                    (icon::CROSSHAIR, "object-follow", following, Action::from(follow)),
                    (icon::SELECTION, "select", false, EditSelection::Select(*bounds).into()),
                    (icon::ARROW_SQUARE_OUT, "object-open", false, open.into()),
                ] {
                    let button = egui::Button::new(widgets.titled(icon, id));
                    if ui.add(button.selected(lit)).clicked() {
                        widgets.send(action);
                    }
                }
                recipe_button(ui, &mut widgets, identity.apgcode().unwrap_or_default(), rule);
                description::loop_button(ui, &mut widgets, identity, &scene);
                if is_roomy {
                    rule_range::button(ui, &mut widgets, identity, &scene);
                    widgets.catagolue_button(ui, identity.apgcode().unwrap_or_default(), rule);
                }
            });
        });
    });

    let covers = |(pivot, at): (Align2, _)| pivot.anchor_size(at, taken.size()).intersects(outline);
    if *frames_shown >= SIZING_FRAMES && covers(place(*is_low)) {
        if may_move && !covers(place(!*is_low)) {
            *is_low = !*is_low;
            awake.for_a_frame();
        } else if *frames_shown == SIZING_FRAMES {
            widgets.send(Look::Reveal(*bounds));
        }
    }
    if *frames_shown <= SIZING_FRAMES {
        *frames_shown += 1;
        awake.for_a_frame();
    }
    let height = taken.height() + GAP;
    view.covered = if *is_low { [0.0, height] } else { [height, 0.0] };
}
