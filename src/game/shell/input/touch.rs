//! Touch: one finger uses the tool, and two pan and pinch.

use bevy_egui::egui::{Event, Pos2, TouchId, TouchPhase};

use crate::game::core::{Action, Gui, Look, Stroke, View};

/// A finger that has moved less than this may yet be the start of a pinch.
const SLOP_POINTS: f32 = 10.0;

#[derive(Default)]
pub struct Touch {
    /// The fingers that landed on the board.
    fingers: Vec<(TouchId, Pos2)>,
    gesture: Gesture,
    /// The events since the last touch have all been its echoes.
    echoing: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    Undecided(Pos2),
    Drawing,
    /// Lasts until every finger is lifted, so the last one to leave draws nothing.
    #[default]
    Moving,
}

impl Touch {
    /// Says whether the event came from a finger.
    pub fn read(
        &mut self,
        event: &Event,
        gui: &Gui,
        view: &View,
        tool_pans: bool,
        sent: &mut Vec<Action>,
    ) -> bool {
        let Event::Touch { id, phase, pos, .. } = *event else {
            let is_echo = self.echoing
                && matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. });
            self.echoing = is_echo;
            return is_echo;
        };
        self.echoing = true;
        let mut stroke = |stroke: Stroke| sent.push(stroke.into());
        let finger = self.fingers.iter().position(|finger| finger.0 == id);
        match (phase, finger, self.gesture) {
            (TouchPhase::Start, None, gesture) if gui.is_board(pos) => {
                if gesture == Gesture::Drawing {
                    stroke(Stroke::Cancel);
                }
                let alone = self.fingers.is_empty() && !tool_pans;
                self.gesture = if alone { Gesture::Undecided(pos) } else { Gesture::Moving };
                self.fingers.push((id, pos));
            }
            (TouchPhase::Move, Some(finger), gesture) => {
                let (centre, spread) = self.shape();
                self.fingers[finger].1 = pos;
                match gesture {
                    Gesture::Undecided(start) if start.distance(pos) < SLOP_POINTS => {}
                    Gesture::Undecided(start) => {
                        self.gesture = Gesture::Drawing;
                        stroke(Stroke::Press(view.cell_from_screen(start)));
                        stroke(Stroke::Drag(view.cell_from_screen(pos)));
                    }
                    Gesture::Drawing => stroke(Stroke::Drag(view.cell_from_screen(pos))),
                    Gesture::Moving => {
                        let (anchor, new_spread) = self.shape();
                        sent.push(
                            Look::Grab {
                                anchor,
                                by: anchor - centre,
                                zoom: (new_spread / spread).into(),
                            }
                            .into(),
                        );
                    }
                }
            }
            (TouchPhase::End | TouchPhase::Cancel, Some(finger), gesture) => {
                match (phase, gesture) {
                    (TouchPhase::End, Gesture::Undecided(start)) => {
                        stroke(Stroke::Press(view.cell_from_screen(start)));
                        stroke(Stroke::Release);
                    }
                    (TouchPhase::End, Gesture::Drawing) => stroke(Stroke::Release),
                    (_, Gesture::Drawing) => stroke(Stroke::Cancel),
                    _ => {}
                }
                self.fingers.remove(finger);
                self.gesture = Gesture::Moving;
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
