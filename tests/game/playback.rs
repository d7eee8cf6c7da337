//! Going to a generation, and the timeline.

use std::time::Duration;

use bevy_egui::egui::{Event, Key, Modifiers, Pos2, TouchPhase, pos2};
use vivarium::game::core::{
    ChangeBoard, FrameBudget, Gui, Language, Playback, Settings, Transport, Workspace,
};
use vivarium::life::{Pattern, Rect};

use crate::support::{blank, glider, touch};
use crate::windowless::Game;

fn glider_at(generation: u128) -> Game {
    let mut game = blank();
    game.open(glider());
    game.act(Transport::GoTo(generation));
    game
}

fn go_to(game: &mut Game, text: &str) -> u128 {
    game.command("go-to");
    game.frames(3);
    game.input([Event::Text(text.into())]);
    game.press(Modifiers::NONE, Key::Enter);
    game.get::<Workspace>().generation()
}

#[test]
fn a_signed_number_counts_from_the_generation_on_show() {
    let mut game = glider_at(500);
    for (text, generation) in
        [("+100", 600), ("-50", 550), ("+ 1e3", 1550), ("100", 100), ("−2^10", 0)]
    {
        assert_eq!(go_to(&mut game, text), generation, "{text}");
    }
}

#[test]
fn a_generation_may_be_typed_as_the_game_writes_it() {
    let mut game = glider_at(0);
    assert_eq!(go_to(&mut game, "1,103"), 1103);
    game.get_mut::<Settings>().language = Some(Language::Spanish);
    assert_eq!(go_to(&mut game, "5.206"), 5206);
    assert_eq!(go_to(&mut game, "2.5e3"), 2500);
}

#[test]
fn a_step_ends_a_journey_and_quick_steps_add_up() {
    let mut game = glider_at(0);
    // It never repeats, so no engine gets far.
    game.open(Pattern::random(Rect::new((-30, -30), (30, 30)), 0.3, 7).unwrap());
    game.act(ChangeBoard::SetRule("B2/S:T64,64".parse().unwrap()));
    game.get_mut::<FrameBudget>().limit = Duration::from_nanos(1);
    let far = 1 << 60;
    game.send(Transport::GoTo(far));
    game.frames(3);
    game.send(Transport::Step);
    game.frames(1);
    assert!(game.get::<Playback>().journey.is_none_or(|journey| journey.to < far));
    game.wait_for_work();

    let stopped_at = game.get::<Workspace>().generation();
    (0..3).for_each(|_| game.send(Transport::Step));
    game.wait_for_work();
    assert_eq!(game.get::<Workspace>().generation(), stopped_at + 3);
}

fn finger(game: &mut Game, phase: TouchPhase, pos: Pos2) {
    touch(game, phase, pos);
    game.frames(3);
    game.wait_for_work();
}

#[test]
fn a_finger_may_rest_on_the_timeline_before_it_drags() {
    let mut game = glider_at(1000);
    game.frames(2);
    let bar = game.get::<Gui>().context.memory(|memory| memory.area_rect("transport")).unwrap();
    // The graph's button takes the end of the row.
    let along = |share: f32| pos2(bar.left() + share * (bar.width() - 34.0), bar.top() + 25.0);
    let generation = |game: &Game| game.get::<Workspace>().generation();
    finger(&mut game, TouchPhase::Start, along(0.8));
    game.frames(120);
    assert!((780..840).contains(&generation(&game)));
    finger(&mut game, TouchPhase::Move, along(0.3));
    assert!((260..320).contains(&generation(&game)));
    finger(&mut game, TouchPhase::End, along(0.3));
    game.input([Event::PointerMoved(along(0.6))]);
    game.frames(3);
    assert!((260..320).contains(&generation(&game)));
}
