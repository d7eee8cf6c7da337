//! What is heard, and when.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Modifiers};
use vivarium::game::core::{Look, Stroke, Transport, icon};
use vivarium::game::features::challenges::{Attempt, Move};
use vivarium::game::platform::{SAMPLE_RATE, Sound};
use vivarium::life::Camera;

use crate::support::{blank, cells, play_until, stroke};
use crate::windowless::Game;

#[derive(Resource, Default)]
struct Heard(Vec<Vec<f32>>);

fn listening() -> Game {
    let mut game = blank();
    let record = |mut sounds: MessageReader<Sound>, mut heard: ResMut<Heard>| {
        heard.0.extend(sounds.read().map(|sound| sound.0.clone()));
    };
    game.app.init_resource::<Heard>().add_systems(Last, record);
    game
}

fn heard(game: &mut Game) -> Vec<Vec<f32>> {
    game.frames(2);
    let sounds = std::mem::take(&mut game.get_mut::<Heard>().0);
    for sound in &sounds {
        let loudest = sound.iter().fold(0.0, |most, sample| sample.abs().max(most));
        assert!((0.01..0.3).contains(&loudest), "{loudest}");
        assert!(sound[0].abs() + sound[sound.len() - 1].abs() < 0.001, "it would click");
    }
    sounds
}

fn hertz(sound: &[f32]) -> f32 {
    let rises = sound.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    rises as f32 * SAMPLE_RATE as f32 / sound.len() as f32
}

#[test]
fn placing_is_heard_after_the_first_gesture_and_until_the_mute_is_pressed() {
    let mut game = listening();
    game.act(Stroke::Press((9, 9).into()));
    game.act(Stroke::Release);
    assert!(heard(&mut game).is_empty());
    stroke(&mut game, &[(0, 0)]);
    let sounds = heard(&mut game);
    // The C above middle C.
    assert!(sounds.len() == 1 && (hertz(&sounds[0]) - 523.3).abs() < 15.0);
    game.click(icon::SPEAKER_HIGH);
    stroke(&mut game, &[(3, 3)]);
    assert!(heard(&mut game).is_empty() && game.shows(icon::SPEAKER_SLASH));
}

#[test]
fn a_win_is_heard_and_a_cell_that_is_refused_is_not() {
    let mut game = listening();
    game.press(Modifiers::NONE, Key::F);
    game.act(Move::Enter(0));
    game.frames(30);
    stroke(&mut game, &[(-1, 1)]);
    assert!(heard(&mut game).is_empty());
    stroke(&mut game, &[(1, 2), (2, 2)]);
    heard(&mut game);
    game.act(Transport::Play);
    play_until(&mut game, |game| game.get::<Attempt>().verdict.is_some());
    assert_eq!(heard(&mut game).len(), 1);
}

#[test]
fn births_play_notes_when_asked_and_higher_ones_higher() {
    let pitch = |y: i64| {
        let mut game = listening();
        game.open(cells([(0, y), (1, y), (2, y)]));
        game.act(Look::At(Some(Camera::new(0, 0, 16.0))));
        game.press(Modifiers::NONE, Key::Space);
        game.frames(60);
        assert!(heard(&mut game).is_empty());
        game.command("births-play-notes");
        game.frames(60);
        let sounds = heard(&mut game);
        assert!((7..=11).contains(&sounds.len()), "{} beats", sounds.len());
        hertz(&sounds[2])
    };
    assert!(pitch(-12) > 2.0 * pitch(12));
}
