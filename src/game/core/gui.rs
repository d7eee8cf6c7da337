//! The egui context, and what the board needs to know of the panels.

use bevy::prelude::*;
use bevy_egui::egui::{self, Pos2};

/// egui, and this frame's input.
#[derive(Resource)]
pub struct Gui {
    pub context: egui::Context,
    /// Keys and pointers, in order, until `input` takes them.
    pub events: Vec<egui::Event>,
    /// Where the cell cursor is, or else the mouse if it is over the board and not a panel.
    pub hover: Option<Pos2>,
    /// The part of the window that shows the board, and not a second one beside it.
    pub board_part: egui::Rect,
    had_focus: bool,
}

impl Default for Gui {
    fn default() -> Self {
        let (context, events) = default();
        let mut gui = Self {
            context,
            events,
            hover: None,
            board_part: egui::Rect::EVERYTHING,
            had_focus: false,
        };
        gui.set_up();
        gui
    }
}

impl Gui {
    /// Switches to the window's own context.
    pub fn attach(&mut self, context: &egui::Context) {
        if self.context != *context {
            self.context = context.clone();
            self.set_up();
        }
    }

    fn set_up(&mut self) {
        self.context.set_fonts(super::theme::fonts());
        self.context.options_mut(|options| options.zoom_with_keyboard = false);
    }

    /// Whether a click at `point` is the board's: no panel is there, and no menu is open to close.
    pub fn is_board(&self, point: Pos2) -> bool {
        self.context.layer_id_at(point).is_none_or(|layer| layer.order == egui::Order::Background)
            && self.board_part.contains(point)
            && !self.is_modal()
    }

    /// Whether a text field, dialog or menu has the keyboard.
    pub fn wants_keys(&self) -> bool {
        self.context.text_edit_focused() || self.is_modal()
    }

    /// Call it once the interface has been laid out.
    pub fn note_focus(&mut self) {
        self.had_focus = self.context.memory(|memory| memory.focused().is_some());
    }

    /// Gives the keyboard back to the board.
    pub fn drop_focus(&self) {
        self.context.memory_mut(|memory| memory.stop_text_input());
    }

    /// Whether the Tab key has picked out a widget.
    pub fn has_focus(&self) -> bool {
        self.had_focus
    }

    /// At phone width, the side panel starts closed and the bars drop their extras.
    pub fn is_narrow(&self) -> bool {
        self.context.content_rect().width() < 760.0
    }

    /// On a phone, held either way, the side panel leaves little of the board.
    pub fn is_cramped(&self) -> bool {
        self.is_narrow() || self.context.content_rect().height() < 440.0
    }

    /// Paints over the board and under the panels.
    pub fn board_painter(&self) -> egui::Painter {
        self.context.layer_painter(egui::LayerId::background()).with_clip_rect(self.board_part)
    }

    /// Paints over whatever [`Gui::board_painter`] does, and still under the panels.
    pub fn caption_painter(&self) -> egui::Painter {
        self.context.layer_painter(egui::LayerId::new(egui::Order::Background, "captions".into()))
    }

    fn is_modal(&self) -> bool {
        egui::Popup::is_any_open(&self.context)
            || self.context.memory(|memory| memory.top_modal_layer().is_some())
    }
}
