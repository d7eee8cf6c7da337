//! What the dialog has ready for the player's choices, and the work that is making it.

use bevy::prelude::*;
use bevy_egui::egui::TextureHandle;
use vivarium_formats::{WriteError, Written};
use vivarium_picture::PictureError;
use vivarium_runtime::Task;
use vivarium_runtime::work::DrawnFile;

use super::super::clipboard::PutOnClipboard;
use crate::game::core::Action;
use crate::game::platform::Outgoing;

/// A preview shows this much of a text.
const MOST_LINES: usize = 6;
const MOST_CHARACTERS: usize = 240;

type Drawing = Task<Result<DrawnFile, PictureError>>;

#[derive(Resource, Default)]
pub struct Offer {
    /// What a file will be called.
    pub name: String,
    pub excerpt: String,
    pub picture: Option<TextureHandle>,
    /// A picture's or a film's width and height.
    pub pixels: Option<[u32; 2]>,
    pub warnings: Vec<String>,
    pub problem: Option<Problem>,
    /// Its size in bytes, and what copies or saves it.
    pub product: Option<(usize, Action)>,
    pub writing: Option<Task<Result<Written, WriteError>>>,
    pub picturing: Option<Drawing>,
    /// For a film or a solid.
    pub recording: Option<Drawing>,
}

pub struct Problem {
    pub text: String,
    /// A button's Fluent id and action.
    pub way_out: Option<(&'static str, Action)>,
}

impl Offer {
    pub fn fail(&mut self, text: String, way_out: Option<(&'static str, Action)>) {
        self.problem = Some(Problem { text, way_out });
    }

    /// Makes a text the product.
    pub fn copies(&mut self, put: PutOnClipboard) {
        self.excerpt = excerpt(put.text.as_bytes());
        self.product = Some((put.text.len(), put.into()));
    }

    /// Makes a file the product.
    pub fn saves(&mut self, bytes: Vec<u8>) {
        let (size, file) = (bytes.len(), Outgoing::File { name: self.name.clone(), bytes });
        let send = move |outgoing: &mut Messages<Outgoing>| _ = outgoing.write(file.clone());
        self.product = Some((size, Action::change(send)));
    }

    /// How far the product's own work has got, if it is under way.
    pub fn progress(&self) -> Option<f32> {
        let drawing = self.recording.as_ref().or(self.picturing.as_ref());
        drawing.map(Task::progress).or(self.writing.as_ref().map(Task::progress))
    }
}

/// The start of a text.
pub fn excerpt(bytes: &[u8]) -> String {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(4 * MOST_CHARACTERS)]);
    let lines = start.split_inclusive('\n').take(MOST_LINES);
    let shown: String = lines.flat_map(str::chars).take(MOST_CHARACTERS).collect();
    format!("{}{}", shown.trim_end(), if shown.len() < bytes.len() { " …" } else { "" })
}
