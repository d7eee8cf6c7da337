//! The row of parts to choose from.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{FontId, Response, Sense, Ui, pos2, vec2};
use vivarium_analysis::circuit::Medium;
use vivarium_engine::parts::{Design, Part};
use vivarium_library::tray;

use super::hand::{Hand, HoldParts};
use super::own::OwnParts;
use super::words;
use crate::game::core::{Workspace, icon};
use crate::game::widgets::{Thumbnail, Widgets, paint_centred};

const SIDE: f32 = 48.0;
const WIDTH: f32 = 60.0;
pub(super) const HEIGHT: f32 = SIDE + 14.0;

/// The parts that the level offers, or else the built-in ones and the player's own.
pub(super) fn offered(workspace: &Workspace, own: &OwnParts, medium: Medium) -> Vec<Arc<Design>> {
    match workspace.challenge() {
        Some(challenge) => challenge.offered(&own.built()),
        None => own.of(medium).chain(tray(medium)).cloned().collect(),
    }
}

/// Whether wires or routes may be dragged.
pub(super) fn can_connect(workspace: &Workspace) -> bool {
    let table = workspace.challenge().and_then(|it| it.table());
    table.is_none_or(|it| it.tray.iter().any(|name| name == "wire" || name == "route"))
}

/// A picture of each part that has been shown.
#[derive(Default)]
pub(super) struct Tray(Vec<(Arc<Design>, Thumbnail)>);

impl Tray {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        widgets: &mut Widgets,
        (workspace, own, hand): (&Workspace, &OwnParts, &Hand),
        medium: Medium,
    ) {
        let connect = if medium == Medium::Life { "parts-route" } else { "parts-wire" };
        let has_loop = medium == Medium::Life && !workspace.in_challenge();
        let tools = [
            (can_connect(workspace), "parts-connect", connect, icon::PATH),
            (has_loop, "parts-loop", "parts-loop-short", icon::REPEAT),
        ];
        for (_, command, id, icon) in tools.into_iter().filter(|it| it.0) {
            let is_on = widgets.is_on(command) && hand.held.is_none();
            let button = tile(ui, widgets, None, &widgets.text(id), is_on);
            let middle = button.rect.center_top() + vec2(0.0, SIDE / 2.0);
            paint_centred(ui.painter(), middle, icon, 24.0, widgets.theme.text);
            widgets.bind(button.clone(), command);
            widgets.set_label(&button, || widgets.text(id));
        }
        let held = hand.held.as_ref().filter(|it| it.lifted.is_empty()).map(|it| &it.parts[..]);
        for design in offered(workspace, own, medium) {
            let index = self.0.iter().position(|it| it.0 == design).unwrap_or_else(|| {
                self.0.push((
                    design.clone(),
                    Thumbnail::new(ui.ctx(), &design.cells, &medium.rule()),
                ));
                self.0.len() - 1
            });
            let name = words::name(&widgets.translations, &design);
            let is_held = matches!(held, Some([part]) if part.design == design);
            let button = tile(ui, widgets, Some(&self.0[index].1), &name, is_held);
            widgets.set_label(&button, || name.clone());
            let facts = words::facts(&widgets.translations, &design);
            if (if facts == name { button } else { button.on_hover_text(facts) }).clicked() {
                widgets.send(HoldParts(vec![Part::new(design)], None));
            }
        }
    }
}

/// A square with a name under it.
fn tile(
    ui: &mut Ui,
    widgets: &Widgets,
    picture: Option<&Thumbnail>,
    name: &str,
    is_on: bool,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, HEIGHT), Sense::click());
    let square = bevy_egui::egui::Rect::from_center_size(
        rect.center_top() + vec2(0.0, SIDE / 2.0),
        vec2(SIDE, SIDE),
    );
    widgets.thumbnail(ui, &response.clone().with_new_rect(square), picture, is_on);
    let mut job =
        LayoutJob::simple_singleline(name.into(), FontId::proportional(11.0), widgets.theme.text);
    job.wrap = TextWrapping::truncate_at_width(WIDTH);
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(
        pos2(rect.center().x - galley.size().x / 2.0, square.bottom() + 1.0),
        galley,
        widgets.theme.text,
    );
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response
}
