//! Touch: one finger uses the tool, and two pan and pinch.

use bevy_egui::egui::{Event, Pos2, TouchId, TouchPhase};

use super::presses::{Presses, Purpose, SLOP_POINTS, Situation};
use crate::game::core::{Action, Look, Stroke, TooSmallToDraw};

#[derive(Default)]
pub struct Touch {
    /// Every finger that is down, since one of a pinch's may land on a panel.
    fingers: Vec<(TouchId, Pos2)>,
    gesture: Gesture,
    /// The events since the last touch have all been its echoes.
    echoing: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    /// No finger has landed on the board.
    #[default]
    Elsewhere,
    /// One finger that has hardly moved. It may yet be a tap, a drag or the start of a pinch.
    Undecided(Pos2, Purpose),
    Drawing,
    /// Lasts until every finger is lifted, so the last one to leave draws nothing.
    Moving,
}

impl Touch {
    /// Says whether the event came from a finger.
    pub fn read(
        &mut self,
        event: &Event,
        situation: &Situation,
        presses: &mut Presses,
        sent: &mut Vec<Action>,
    ) -> bool {
        let Event::Touch { id, phase, pos, .. } = *event else {
            let is_echo = self.echoing
                && matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. });
            self.echoing = is_echo;
            return is_echo;
        };
        self.echoing = true;
        let cell = |point| situation.view.cell_from_screen(point);
        let finger = self.fingers.iter().position(|finger| finger.0 == id);
        match (phase, finger, self.gesture) {
            (TouchPhase::Start, None, gesture) => {
                if gesture == Gesture::Drawing {
                    sent.push(Stroke::Cancel.into());
                }
                self.gesture = match presses.purpose(pos, situation) {
                    Purpose::Panel if gesture == Gesture::Elsewhere => Gesture::Elsewhere,
                    purpose if self.fingers.is_empty() => Gesture::Undecided(pos, purpose),
                    _ => Gesture::Moving,
                };
                self.fingers.push((id, pos));
            }
            (TouchPhase::Move, Some(finger), gesture) => {
                let (centre, spread) = self.shape();
                self.fingers[finger].1 = pos;
                match gesture {
                    Gesture::Elsewhere => {}
                    Gesture::Undecided(start, _) if start.distance(pos) < SLOP_POINTS => {}
                    Gesture::Undecided(start, Purpose::Tool) => {
                        self.gesture = Gesture::Drawing;
                        sent.push(Stroke::Press(cell(start)).into());
                        sent.push(Stroke::Drag(cell(pos)).into());
                    }
                    Gesture::Undecided(start, _) => {
                        self.gesture = Gesture::Moving;
                        sent.push(Look::Grab { anchor: pos, by: pos - start, zoom: 1.0 }.into());
                    }
                    Gesture::Drawing => sent.push(Stroke::Drag(cell(pos)).into()),
                    Gesture::Moving => {
                        let (anchor, new_spread) = self.shape();
                        let zoom = (new_spread / spread).into();
                        sent.push(Look::Grab { anchor, by: anchor - centre, zoom }.into());
                    }
                }
            }
            (TouchPhase::End | TouchPhase::Cancel, Some(finger), gesture) => {
                match (phase, gesture) {
                    (TouchPhase::End, Gesture::Undecided(start, Purpose::Tool)) => {
                        sent.push(Stroke::Press(cell(start)).into());
                        sent.push(presses.release(pos));
                    }
                    (TouchPhase::End, Gesture::Undecided(_, Purpose::Pan))
                        if situation.tools.active().draws() =>
                    {
                        sent.push(TooSmallToDraw.into());
                    }
                    (TouchPhase::End, Gesture::Drawing) => sent.push(presses.release(pos)),
                    (_, Gesture::Drawing) => sent.push(Stroke::Cancel.into()),
                    _ => {}
                }
                self.fingers.remove(finger);
                if self.fingers.is_empty() {
                    self.gesture = Gesture::Elsewhere;
                }
            }
            _ => {}
        }
        true
    }

    pub fn end_frame(&mut self) {
        self.echoing = false;
    }

    /// The point between the first and last fingers, and how far apart they are.
    fn shape(&self) -> (Pos2, f32) {
        let (first, last) = (self.fingers[0].1, self.fingers[self.fingers.len() - 1].1);
        (first.lerp(last, 0.5), first.distance(last).max(1.0))
    }
}
