//! The palette of states and its eyedropper, under a rule with states.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Ui};
use vivarium_engine::Rule;

use super::ink::Ink;
use super::strokes::{ERASER, PENCIL};
use crate::game::core::{
    Action, AddEscape, GameSystems, Stroke, Tool, ToolKind, ToolStroke, Tools, UseTool, Workspace,
    icon,
};
use crate::game::shell::{AddPart, Slot};
use crate::game::widgets::{Widgets, paint_centred, scroller};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ink>()
        .add_part(Slot::ToolStrip, button)
        .add_observer(pick)
        .on_escape(|world| world.resource::<Tools>().chosen == EYEDROPPER, UseTool(PENCIL))
        .add_systems(Update, suit_rule.in_set(GameSystems::Work));
}

const EYEDROPPER: Tool = Tool { id: "eyedropper", kind: ToolKind::Points };

fn has_palette(workspace: &Workspace) -> bool {
    workspace.rule().states() > 2 && !workspace.in_challenge()
}

fn suit_rule(
    mut ink: ResMut<Ink>,
    mut commands: Commands,
    (workspace, tools): (Res<Workspace>, Res<Tools>),
) {
    let rule = workspace.rule();
    if !ink.suits(rule) || !has_palette(&workspace) {
        *ink = Ink::usual(rule);
        if tools.chosen == EYEDROPPER {
            commands.trigger(UseTool(PENCIL));
        }
    }
}

fn pick(
    stroke: On<ToolStroke>,
    mut ink: ResMut<Ink>,
    workspace: Res<Workspace>,
    mut commands: Commands,
    mut has_picked: Local<bool>,
) {
    match *stroke {
        ToolStroke(EYEDROPPER, Stroke::Press(cell)) => {
            let state = workspace.pattern().state(cell);
            *has_picked = state != 0;
            ink.state = if *has_picked { state } else { ink.state };
        }
        ToolStroke(EYEDROPPER, Stroke::Release) if std::mem::take(&mut *has_picked) => {
            commands.trigger(UseTool(PENCIL));
        }
        _ => {}
    }
}

fn button(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    (ink, tools): (Res<Ink>, Res<Tools>),
    workspace: Res<Workspace>,
) {
    let rule = workspace.rule();
    if !has_palette(&workspace) {
        return;
    }
    let (colours, is_picking) = (widgets.theme.states(rule), tools.chosen == EYEDROPPER);
    let button = widgets.icon(ui, if is_picking { icon::EYEDROPPER } else { "" }, is_picking);
    if !is_picking {
        let colour = colours[usize::from(ink.state)];
        swatch(ui, &widgets, button.rect.shrink(7.0), colour);
        let legible = if colour.intensity() > 0.5 { Color32::BLACK } else { Color32::WHITE };
        paint_centred(ui.painter(), button.rect.center(), &ink.state.to_string(), 12.0, legible);
    }
    let name = widgets.translations.explain(&rule.state_name(ink.state));
    let button = button.on_hover_text(widgets.translations.with("palette-tip", &[("name", &name)]));
    egui::Popup::from_toggle_button_response(&button).align(egui::RectAlign::RIGHT).gap(12.0).show(
        |ui| {
            ui.set_width(250.0);
            widgets.section(ui, "palette-states");
            widgets.titled_action(ui, icon::EYEDROPPER, "eyedropper", UseTool(EYEDROPPER));
            if let Some(state) = list(ui, &widgets, rule, ink.state) {
                widgets.send(Action::change(move |ink: &mut Ink| ink.state = state));
                if !tools.chosen.draws() || tools.chosen == ERASER {
                    widgets.send(UseTool(PENCIL));
                }
            }
        },
    );
}

/// Returns the state that was clicked.
fn list(ui: &mut Ui, widgets: &Widgets, rule: &Rule, chosen: u8) -> Option<u8> {
    let (colours, mut picked) = (widgets.theme.states(rule), None);
    let height = (ui.ctx().content_rect().height() - 160.0).clamp(80.0, 340.0);
    scroller(height).show(ui, |ui| {
        for state in 1..=(rule.states() - 1) as u8 {
            let name = widgets.translations.explain(&rule.state_name(state));
            let room = egui::AtomExt::atom_size(egui::Atom::default(), egui::vec2(20.0, 18.0));
            let row = egui::Button::selectable(state == chosen, (room, name)).truncate();
            let row = ui.add(row.min_size(egui::vec2(ui.available_width(), 30.0)));
            let centre = row.rect.left_center() + egui::vec2(18.0, 0.0);
            let square = egui::Rect::from_center_size(centre, egui::Vec2::splat(18.0));
            swatch(ui, widgets, square, colours[usize::from(state)]);
            picked = picked.or(row.clicked().then_some(state));
        }
    });
    picked
}

fn swatch(ui: &Ui, widgets: &Widgets, square: egui::Rect, colour: Color32) {
    ui.painter().rect(square, 5, colour, (2.0, widgets.theme.board), egui::StrokeKind::Outside);
}
