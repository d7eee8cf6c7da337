//! A first launch.

use std::sync::Arc;

use bevy_egui::egui::{Key, Modifiers};
use vivarium::game::core::{Language, Playback, Settings, View, icon, welcome_board};
use vivarium::game::platform::PlatformEvent;
use vivarium_library::MemoryStorage;

use crate::support::{after, restart, stroke, wait};
use crate::windowless::Game;

const SENTENCE: &str = "This is the Game of Life";

fn launch(storage: &Arc<MemoryStorage>, input: Option<PlatformEvent>) -> Game {
    let mut game = Game::launch(storage.clone(), input);
    game.get_mut::<Settings>().language = Some(Language::English);
    game.frames(30);
    game
}

#[test]
fn it_shows_a_living_board_a_sentence_and_two_choices_and_no_bars() {
    let board = welcome_board();
    assert!(after(&board, 30) == board && after(&board, 15) != board);
    for (width, height) in [(1280.0, 720.0), (390.0, 844.0), (568.0, 320.0)] {
        let mut game = Game::launch(Arc::<MemoryStorage>::default(), None);
        game.get_mut::<Settings>().language = Some(Language::English);
        game.resize(width, height);
        wait(&mut game, 3);
        assert!(game.shows(SENTENCE) && game.shows("Learn") && game.shows("Just play"));
        assert!(!game.shows(icon::LIST) && !game.shows("Generation") && !game.shows("ettled"));
        assert!(game.get::<Playback>().running);
        assert!(game.get::<View>().shows(board.bounds().unwrap()), "{width} × {height}");
        game.click("Just play");
        game.frames(30);
        let free = game.get::<View>().uncovered();
        assert_eq!(free.union(board.bounds().unwrap()), free, "{width} × {height}");
    }
}

#[test]
fn any_answer_brings_the_bars_and_it_never_asks_again() {
    let answers: [fn(&mut Game); 5] = [
        |game| game.click("Just play"),
        |game| game.click("Learn"),
        |game| game.press(Modifiers::NONE, Key::Escape),
        |game| game.press(Modifiers::NONE, Key::Num1),
        |game| stroke(game, &[(0, -5)]),
    ];
    for answer in answers {
        let storage = Arc::default();
        let mut game = launch(&storage, None);
        answer(&mut game);
        game.frames(3);
        assert!(!game.shows(SENTENCE) && game.shows(icon::LIST));
        let game = restart(game, &storage, None);
        assert!(!game.shows(SENTENCE) && game.shows(icon::LIST));
    }
}

#[test]
fn a_link_skips_it() {
    let link = PlatformEvent::Link("https://example.org/#pattern=glider".into());
    let mut game = launch(&Arc::default(), Some(link));
    assert!(!game.shows(SENTENCE) && game.shows(icon::LIST) && game.cells().population() == 5);
}
