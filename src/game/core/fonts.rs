//! Borrows the system's fonts for letters that the game's own lack, once such letters are on show.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{self, FontData, FontFamily, Shape};
use vivarium_engine::JobContext;
use vivarium_runtime::Task;

use super::gui::Gui;
use super::idle::Awake;
use super::schedule::{Interface, InterfaceSystems};
use crate::game::platform::{self, Font};

pub(super) fn plugin(app: &mut App) {
    if !platform::IS_WEB {
        app.add_systems(Interface, borrow_fonts.after(InterfaceSystems::Notices));
    }
}

#[derive(Default)]
struct Borrowed {
    fonts: Vec<Font>,
    /// Each letter is looked for once.
    asked: BTreeSet<char>,
    search: Option<Task<Vec<Font>>>,
}

fn borrow_fonts(gui: Res<Gui>, mut awake: ResMut<Awake>, mut borrowed: Local<Borrowed>) {
    for font in Task::take_result(&mut borrowed.search).unwrap_or_default() {
        let name = format!("system {}", borrowed.fonts.len());
        let data = FontData { index: font.index, ..FontData::from_static(font.file) };
        let last =
            InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Lowest };
        gui.context.add_font(FontInsert::new(&name, data, vec![last]));
        borrowed.fonts.push(font);
        awake.for_a_frame();
    }
    if borrowed.search.is_some() {
        return;
    }
    let letters = new_letters(&gui.context, &mut borrowed.asked);
    if !letters.is_empty() {
        let own = Font { file: epaint_default_fonts::UBUNTU_LIGHT, index: 0 };
        let in_use = [&[own], borrowed.fonts.as_slice()].concat();
        let search = async move |_: &JobContext| platform::system_fonts(letters, &in_use);
        borrowed.search = Some(Task::spawn(search));
    }
}

/// The letters in this frame that may need a font and that are not yet among those `asked` for.
fn new_letters(context: &egui::Context, asked: &mut BTreeSet<char>) -> Vec<char> {
    let layers: Vec<_> = context.memory(|memory| memory.layer_ids().collect());
    let mut letters = Vec::new();
    context.graphics(|graphics| {
        let lists = layers.into_iter().filter_map(|layer| graphics.get(layer));
        for clipped in lists.flat_map(|list| list.all_entries()) {
            if let Shape::Text(text) = &clipped.shape {
                let rare = text.galley.text().chars().filter(|&letter| may_be_missing(letter));
                letters.extend(rare.filter(|&letter| asked.insert(letter)));
            }
        }
    });
    letters
}

/// Letters beyond those of Europe's Latin alphabets, and East Asian punctuation.
fn may_be_missing(letter: char) -> bool {
    match letter {
        ..='\u{17f}' => false,
        '\u{3000}'..='\u{30ff}' | '\u{ff00}'..='\u{ffef}' => true,
        _ => letter.is_alphanumeric(),
    }
}
