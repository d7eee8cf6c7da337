//! The mouse and trackpad: the left button uses the tool, the others pan, and the wheel zooms.

use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::prelude::{MessageMutator, Query, Window};
use bevy_egui::egui::{Event, MouseWheelUnit, PointerButton, Pos2};

use super::presses::{Presses, Purpose, SLOP_POINTS, Situation};
use crate::game::core::{Action, Look, Stroke, TooSmallToDraw};

#[derive(Default)]
pub struct Mouse {
    pub position: Option<Pos2>,
    drag: Option<Drag>,
}

/// A button that went down on the board.
#[derive(Clone, Copy)]
struct Drag {
    button: PointerButton,
    start: Pos2,
    pans: bool,
}

impl Mouse {
    pub fn read(
        &mut self,
        event: &Event,
        situation: &Situation,
        presses: &mut Presses,
        sent: &mut Vec<Action>,
    ) {
        let Situation { gui, view, tools } = *situation;
        let over_board = self.position.filter(|&point| gui.is_board(point));
        match *event {
            Event::PointerMoved(point) => {
                let by = point - self.position.replace(point).unwrap_or(point);
                sent.extend(self.drag.map(|drag| match drag.pans {
                    true => Look::Grab { anchor: point, by, zoom: 1.0 }.into(),
                    false => Stroke::Drag(view.cell_from_screen(point)).into(),
                }));
            }
            Event::PointerButton { pos, button, pressed: true, .. } if self.drag.is_none() => {
                let purpose = match button {
                    PointerButton::Primary => presses.purpose(pos, situation),
                    _ if gui.is_board(pos) => Purpose::Pan,
                    _ => Purpose::Panel,
                };
                if matches!(purpose, Purpose::Tool | Purpose::Pan) {
                    let pans = purpose == Purpose::Pan;
                    (self.position, self.drag) =
                        (Some(pos), Some(Drag { button, start: pos, pans }));
                    sent.extend((!pans).then(|| Stroke::Press(view.cell_from_screen(pos)).into()));
                }
            }
            Event::PointerButton { pos, button, pressed: false, .. } => {
                let Some(drag) = self.drag.take_if(|drag| drag.button == button) else { return };
                let is_click =
                    button == PointerButton::Primary && drag.start.distance(pos) < SLOP_POINTS;
                if !drag.pans {
                    sent.push(presses.release(pos));
                } else if is_click && tools.active().draws() {
                    sent.push(TooSmallToDraw.into());
                }
            }
            Event::WindowFocused(false) => {
                sent.extend(
                    self.drag.take().filter(|drag| !drag.pans).map(|_| Stroke::Release.into()),
                );
            }
            Event::PointerGone if self.drag.is_none() => self.position = None,
            Event::MouseWheel { unit, delta, .. } => {
                let doublings = delta.y / if unit == MouseWheelUnit::Point { 250.0 } else { 2.5 };
                sent.extend(over_board.map(|point| {
                    Look::ZoomAt(point, f64::from(doublings.clamp(-2.0, 2.0)).exp2()).into()
                }));
            }
            Event::Zoom(factor) => {
                sent.extend(over_board.map(|point| Look::ZoomAt(point, factor.into()).into()))
            }
            _ => {}
        }
    }
}

/// In browsers, on macOS and on Wayland, winit measures the wheel in the display's own pixels, and
/// bevy_egui passes those on as points. Both the board and the panels need points.
pub fn wheel_to_points(mut turns: MessageMutator<MouseWheel>, windows: Query<&Window>) {
    for turn in turns.read().filter(|turn| turn.unit == MouseScrollUnit::Pixel) {
        let scale = windows.get(turn.window).map_or(1.0, Window::scale_factor);
        (turn.x, turn.y) = (turn.x / scale, turn.y / scale);
    }
}
