//! What a press of the left button or of a finger is for.

use std::time::Duration;

use bevy_egui::egui::Pos2;

use crate::game::core::{Action, Gui, Stroke, Tools, View};

/// A second press this soon and this near makes a double click.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
/// A slow frame, such as the one that places a large stamp, counts as no longer than this.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// A pointer that has moved less than this has stayed where it was.
pub const SLOP_POINTS: f32 = 10.0;

/// How things stand in this frame.
pub struct Situation<'a> {
    pub gui: &'a Gui,
    pub view: &'a View,
    pub tools: &'a Tools,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Panel,
    Tool,
    Pan,
    /// It is on the board, but only finishes something else.
    Nothing,
}

#[derive(Default)]
pub struct Presses {
    /// Where and when the last press was, if what it was on may be gone by the next one: a panel or
    /// a temporary tool. A tool acts on release, so for that it is where and when the press ended.
    last: Option<(Pos2, Duration, Purpose)>,
    now: Duration,
    /// A tool was released in this frame, and `Tools` does not yet show what that did.
    is_just_released: bool,
}

impl Presses {
    pub fn start_frame(&mut self, elapsed: Duration, was_idle: bool) {
        self.now += if was_idle { elapsed } else { elapsed.min(LONGEST_FRAME) };
        self.is_just_released = false;
    }

    /// Ends the tool's stroke at `point`.
    pub fn release(&mut self, point: Pos2) -> Action {
        if let Some(last) = self.last.as_mut().filter(|last| last.2 == Purpose::Tool) {
            (last.0, last.1, self.is_just_released) = (point, self.now, true);
        }
        Stroke::Release.into()
    }

    pub fn is_just_released(&self) -> bool {
        self.is_just_released
    }

    pub fn purpose(&mut self, point: Pos2, situation: &Situation) -> Purpose {
        let Situation { gui, view, tools } = *situation;
        let purpose = if !gui.is_board(point) {
            Purpose::Panel
        } else if self.is_second_click(point, situation) {
            return Purpose::Nothing;
        } else if tools.pans(view) {
            Purpose::Pan
        } else if tools.active().draws() && gui.context.text_edit_focused() {
            gui.drop_focus();
            Purpose::Nothing
        } else {
            Purpose::Tool
        };
        let may_go = purpose == Purpose::Panel || tools.temporary.is_some();
        self.last = may_go.then_some((point, self.now, purpose));
        purpose
    }

    fn is_second_click(&self, point: Pos2, situation: &Situation) -> bool {
        self.last.is_some_and(|(first, then, purpose)| {
            let is_still_there = purpose == Purpose::Tool
                && situation.tools.temporary.is_some()
                && !self.is_just_released;
            !is_still_there
                && first.distance(point) < SLOP_POINTS
                && self.now - then < DOUBLE_CLICK_TIME
        })
    }
}
