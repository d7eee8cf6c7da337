//! What a screen reader is given.

use std::sync::{Arc, Mutex};

use bevy_egui::egui::accesskit::{Action, Node};
use bevy_egui::egui::{self, Key, Modifiers};
use vivarium::game::core::{CommandRegistry, Gui};
use vivarium::game::features::challenges::Move;

use crate::learn::steer;
use crate::support::{glider, with};
use crate::windowless::Game;

/// The nodes of the last frame.
#[derive(Clone, Default)]
struct Reader(Arc<Mutex<Vec<Node>>>);

impl egui::Plugin for Reader {
    fn debug_name(&self) -> &'static str {
        "reader"
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        let nodes =
            output.platform_output.accesskit_update.take().into_iter().flat_map(|it| it.nodes);
        *self.0.lock().unwrap() = nodes.map(|(_, node)| node).collect();
    }
}

impl Reader {
    fn of(game: &Game) -> Self {
        let (reader, context) = (Self::default(), &game.get::<Gui>().context);
        context.enable_accesskit();
        context.add_plugin(reader.clone());
        reader
    }

    fn says(&self, text: &str) -> bool {
        let is_it = |node: &Node| node.live().is_some() && node.label().unwrap().contains(text);
        self.0.lock().unwrap().iter().any(is_it)
    }

    /// The controls that Tab reaches and that have no name in words.
    fn unnamed(&self) -> Vec<String> {
        let is_named = |node: &Node| {
            let name = node.label().or(node.placeholder()).unwrap_or_default();
            name.contains(char::is_alphanumeric) || !node.labelled_by().is_empty()
        };
        let nodes = self.0.lock().unwrap();
        let unnamed = nodes.iter().filter(|it| it.supports_action(Action::Focus) && !is_named(it));
        unnamed.map(|it| format!("{:?} {:?}", it.role(), it.value())).collect()
    }
}

#[test]
fn every_control_that_any_command_brings_up_has_a_name() {
    let ids = Vec::from_iter(with(&glider()).get::<CommandRegistry>().all().iter().map(|it| it.id));
    let mut unnamed = std::collections::BTreeMap::new();
    for id in ids.into_iter().filter(|id| *id != "full-screen") {
        let mut game = with(&glider());
        let reader = Reader::of(&game);
        game.command(id);
        game.frames(4);
        reader.unnamed().into_iter().for_each(|control| _ = unnamed.entry(control).or_insert(id));
    }
    assert!(unnamed.is_empty(), "{unnamed:#?}");
}

#[test]
fn a_step_the_cursor_and_a_verdict_are_read_out() {
    let mut game = with(&glider());
    let reader = Reader::of(&game);
    game.press(Modifiers::NONE, Key::Period);
    game.frames(2);
    assert!(reader.says("Generation 1. Population 5."));
    game.press(Modifiers::NONE, Key::Space);
    game.frames(60);
    assert!(reader.says("Generation 1. "), "a running board is not read out");

    game.act(Move::Enter(0));
    game.frames(30);
    game.press(Modifiers::NONE, Key::ArrowUp);
    steer(&mut game, (1, 1).into());
    assert!(reader.says("x 1, y 1, alive") && reader.says("Add two friends"));
    game.press(Modifiers::NONE, Key::Space);
    game.frames(60);
    assert!(reader.says("Every cell was gone"));
}
