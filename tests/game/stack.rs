//! Time as a third dimension.

use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use vivarium::game::core::{ChangeBoard, Playback, Transport, View, Workspace};
use vivarium::game::features::cells::Sprites;
use vivarium::game::features::challenges::Move;
use vivarium::game::features::selection::EditSelection;
use vivarium::game::features::stack::Stacked;
use vivarium::life::{Pattern, Rect};

use crate::support::{after, glider, open_built_in, paste, play_until, swipe, tap, with};
use crate::windowless::Game;

fn is_on(game: &Game) -> bool {
    game.app.world().contains_resource::<Stacked>()
}

/// A glider that has run for 100 generations, as a stack.
fn stacked_glider() -> Game {
    let mut game = with(&glider());
    game.act(Transport::GoTo(100));
    game.act(EditSelection::Select(Rect::new((-4, -4), (43, 43))));
    game.press(Modifiers::SHIFT, Key::Z);
    game.frames(5);
    game
}

fn assert_holds(game: &Game, generations: impl Iterator<Item = u128>, start: &Pattern) {
    let stack = game.get::<Stacked>().stacker.stack().unwrap();
    let layers = stack.layers().iter().map(|layer| {
        (layer.generation, Pattern::from_cells(layer.cubes().map(|it| stack.cell(it))).unwrap())
    });
    assert_eq!(
        Vec::from_iter(layers),
        Vec::from_iter(generations.map(|it| (it, after(start, it))))
    );
}

/// Where the first cube of the newest layer is.
fn top_cube(game: &Game) -> Pos2 {
    let (stack, projection) = game.get::<Stacked>().projected(game.get::<View>(), 1.0).unwrap();
    let index = stack.layers().len() - 1;
    let cube = stack.layers()[index].cubes().next().unwrap();
    let [x, y, _] = projection.place([cube.column.into(), cube.row.into(), index as f32 + 0.4]);
    pos2(x, y)
}

#[test]
fn it_holds_the_last_generations_as_the_board_plays_and_the_timeline_moves() {
    let mut game = stacked_glider();
    assert_holds(&game, 37..=100, &glider());
    assert!(game.get::<Sprites>().list.is_empty());
    game.act(Transport::Play);
    play_until(&mut game, |game| game.get::<Workspace>().generation() >= 110);
    game.act(Transport::Pause);
    let now = game.get::<Workspace>().generation();
    assert_holds(&game, now - 63..=now, &glider());
    game.act(Transport::GoTo(20));
    game.frames(2);
    assert_holds(&game, 0..=20, &glider());
    game.act(Transport::SetStepSize(4));
    assert_holds(&game, (0..=20).step_by(4), &glider());

    game.press(Modifiers::NONE, Key::Escape);
    assert!(!is_on(&game) && !game.get::<Sprites>().list.is_empty());
}

#[test]
fn a_drag_a_swipe_and_the_keys_turn_it_and_leave_the_board_alone() {
    let mut game = stacked_glider();
    let (camera, cells) = (game.get::<View>().camera(), game.cells());
    let path = [pos2(300.0, 200.0), pos2(350.0, 220.0), pos2(400.0, 240.0)];
    let moves: [&dyn Fn(&mut Game); 3] =
        [&|game| game.drag(PointerButton::Primary, &path), &|game| swipe(game, &path), &|game| {
            game.press(Modifiers::NONE, Key::ArrowRight)
        }];
    for turn in moves {
        let before = game.get::<Stacked>().orbit.turn;
        turn(&mut game);
        assert!(game.get::<Stacked>().orbit.turn < before - 5.0);
    }

    let point = top_cube(&game);
    game.input([Event::PointerMoved(point), Event::Zoom(2.0)]);
    game.frames(2);
    assert_eq!(game.get::<Stacked>().orbit.zoom, 2.0);
    assert!(top_cube(&game).distance(point) < 0.1, "what is under the pointer stays there");
    assert_eq!((game.get::<View>().camera(), game.cells()), (camera, cells));
}

#[test]
fn a_click_a_tap_or_enter_picks_a_cell_and_a_generation() {
    let mut game = stacked_glider();
    game.drag(PointerButton::Primary, &[top_cube(&game)]);
    assert!(game.shows("x 26, y 25, generation 100"));
    let nowhere = top_cube(&game) + vec2(200.0, 0.0);
    tap(&mut game, nowhere);
    assert_eq!(game.get::<Stacked>().picked, None);

    game.press(Modifiers::NONE, Key::Enter);
    let (cell, generation) = game.get::<Stacked>().picked.unwrap();
    assert!(generation < 100 && after(&glider(), generation).contains(cell));
    game.frames(3);
    game.click("Go there");
    assert!(!is_on(&game));
    assert_eq!(game.get::<Workspace>().generation(), generation);
    game.frames(5);
    assert!(game.point(cell).distance(game.get::<View>().free.center()) < 1.0);
}

#[test]
fn it_keeps_up_with_a_glider_that_leaves_the_view() {
    let mut game = with(&glider());
    game.command("stack");
    for generation in [1000, 1003] {
        game.act(Transport::GoTo(generation));
        game.frames(2);
        assert_holds(&game, generation - 63..=generation, &glider());
    }
}

#[test]
fn another_board_or_rule_fills_it_afresh() {
    let mut game = stacked_glider();
    open_built_in(&mut game, "blinker");
    game.frames(30);
    let blinker = game.cells();
    assert_holds(&game, 0..=0, &blinker);
    assert!(game.shows("Press Play") && !game.get::<Playback>().running);
    game.act(ChangeBoard::SetRule("/2/3".parse().unwrap()));
    game.act(Transport::Step);
    game.frames(2);
    let newest = game.get::<Stacked>().stacker.stack().unwrap().layers().back().unwrap();
    assert_eq!(newest.cubes().filter(|cube| cube.state == 2).count(), 3);
}

#[test]
fn a_tool_a_paste_or_a_challenge_brings_the_board_back() {
    let ways: [&dyn Fn(&mut Game); 3] =
        [&|game| game.command("hand"), &|game| paste(game, "3o!"), &|game| {
            game.act(Move::Enter(0))
        }];
    for way in ways {
        let mut game = stacked_glider();
        way(&mut game);
        game.frames(3);
        assert!(!is_on(&game) && !game.get::<Sprites>().list.is_empty());
    }
}
