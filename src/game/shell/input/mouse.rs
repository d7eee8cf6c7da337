//! The mouse and trackpad: the left button uses the tool, the others pan, and the wheel zooms.

use bevy_egui::egui::{Event, MouseWheelUnit, PointerButton, Pos2};

use crate::game::core::{Action, Gui, Look, Stroke, View};

#[derive(Default)]
pub struct Mouse {
    pub position: Option<Pos2>,
    /// The button that went down on the board, and whether it pans.
    drag: Option<(PointerButton, bool)>,
}

impl Mouse {
    pub fn read(
        &mut self,
        event: &Event,
        gui: &Gui,
        view: &View,
        tool_pans: bool,
        sent: &mut Vec<Action>,
    ) {
        let over_board = self.position.filter(|&point| gui.is_board(point));
        match *event {
            Event::PointerMoved(point) => {
                let by = point - self.position.replace(point).unwrap_or(point);
                sent.extend(self.drag.map(|(_, pans)| match pans {
                    true => Look::Grab { anchor: point, by, zoom: 1.0 }.into(),
                    false => Stroke::Drag(view.cell_from_screen(point)).into(),
                }));
            }
            Event::PointerButton { pos, button, pressed: true, .. }
                if self.drag.is_none() && gui.is_board(pos) =>
            {
                let pans = tool_pans || button != PointerButton::Primary;
                (self.position, self.drag) = (Some(pos), Some((button, pans)));
                sent.extend((!pans).then(|| Stroke::Press(view.cell_from_screen(pos)).into()));
            }
            Event::PointerButton { button, pressed: false, .. }
                if self.drag.is_some_and(|drag| drag.0 == button) =>
            {
                self.release(sent);
            }
            Event::WindowFocused(false) => self.release(sent),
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

    fn release(&mut self, sent: &mut Vec<Action>) {
        if let Some((_, false)) = self.drag.take() {
            sent.push(Stroke::Release.into());
        }
    }
}
