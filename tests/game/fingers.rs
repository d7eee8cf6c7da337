//! Whole jobs on a phone, done with one finger.

use bevy_egui::egui::Event;
use vivarium::game::core::{Look, Workspace, icon};
use vivarium::game::features::challenges::Attempt;
use vivarium::game::features::puzzle_editor::Draft;
use vivarium::life::{Camera, Cell, Rect};
use vivarium_engine::annotations::Shape;

use crate::support::{blank, cells, play_until, swipe, tap};
use crate::windowless::Game;

fn phone() -> Game {
    let mut game = blank();
    game.resize(390.0, 844.0);
    game.act(Look::At(Some(Camera::new(0, 0, 16.0))));
    game.frames(15);
    game
}

/// Taps a button, and lets the view come to rest.
fn press(game: &mut Game, text: &str) {
    let pos = game.find(text);
    tap(game, pos);
    game.frames(60);
}

fn trace(game: &mut Game, through: &[(i64, i64)]) {
    let points: Vec<_> = through.iter().map(|&cell| game.point(cell)).collect();
    swipe(game, &points);
}

#[test]
fn a_label_is_made_and_moved_and_an_arrow_is_drawn() {
    let mut game = phone();
    press(&mut game, icon::LIST);
    press(&mut game, "   Edit");
    press(&mut game, "Add labels and arrows");
    trace(&mut game, &[(0, 6)]);
    game.input([Event::Text("Here".into())]);
    game.frames(3);
    trace(&mut game, &[(0, 6), (1, 7), (2, 9)]);
    press(&mut game, icon::ARROW_UP_RIGHT);
    trace(&mut game, &[(-4, 2), (-1, 3), (4, 3)]);
    press(&mut game, "Done");

    let annotations = &game.get::<Workspace>().details().markup.annotations;
    let label = Shape::Label { at: Cell::new(2, 9).into(), text: "Here".into() };
    let arrow = Shape::Arrow { from: Cell::new(-4, 2).into(), to: Cell::new(4, 3).into() };
    assert_eq!(Vec::from_iter(annotations.iter().map(|it| &it.shape)), [&label, &arrow]);
    assert!(game.cells().is_empty());
}

#[test]
fn a_puzzle_is_made_and_proved() {
    let mut game = phone();
    press(&mut game, icon::LIST);
    press(&mut game, "   Edit");
    press(&mut game, "Make a puzzle");
    trace(&mut game, &[(2, 2), (3, 2), (3, 3), (2, 3)]);
    press(&mut game, "Next");
    trace(&mut game, &[(1, 1), (2, 2), (4, 4)]);
    assert_eq!(game.get::<Draft>().puzzle.area, Rect::new((1, 1), (4, 4)));
    for button in ["Next", "Next", "Next", "Solve it"] {
        press(&mut game, button);
    }
    trace(&mut game, &[(1, 2)]);
    press(&mut game, "Run");
    play_until(&mut game, |game| game.get::<Attempt>().verdict.is_some());
    game.frames(3);
    press(&mut game, "Save or share");
    assert!(game.shows("Copy link"));
    assert_eq!(game.get::<Draft>().puzzle.solution, cells([(1, 2)]));
}
