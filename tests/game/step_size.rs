//! Steps of many generations.

use std::time::Duration;

use vivarium::game::core::{FrameBudget, Playback, Transport, Workspace};
use vivarium::game::features::challenges::Move;

use crate::support::{after, answer, blank, built_in_at, glider, play_until};
use crate::windowless::Game;

fn generation(game: &Game) -> u128 {
    game.get::<Workspace>().generation()
}

#[test]
fn stepping_goes_by_the_step_size_both_ways() {
    let mut game = blank();
    game.open(glider());
    answer(&mut game, "step-size", "46");
    ["step", "step", "step", "step-back"].into_iter().for_each(|id| game.command(id));
    game.frames(2);
    assert_eq!((generation(&game), game.cells()), (92, after(&glider(), 92)));
    assert!(game.shows_exactly("×46") && game.shows("460 /s"));
    answer(&mut game, "step-size", "0");
    assert!(game.shows("at least one") && game.get::<Playback>().step_size == 46);
}

#[test]
fn a_gun_played_in_steps_of_its_period_stands_still_at_any_speed() {
    let (mut game, gun) = (blank(), built_in_at("gosper-glider-gun", (0, 0)));
    game.open(gun.clone());
    game.act(Transport::SetStepSize(30));
    for (speed, least) in [(10.0, 270), (250.0, 5000)] {
        game.act(Transport::SetSpeed(speed));
        game.act(Transport::Play);
        for _ in 0..60 {
            game.frames(1);
            assert_eq!(game.cells().cropped(gun.bounds().unwrap()), gun);
        }
        assert!(generation(&game) >= least, "{}", generation(&game));
    }
}

#[test]
fn a_board_that_steps_in_the_background_shows_and_pauses_at_whole_steps_only() {
    let mut game = blank();
    game.open(built_in_at("acorn", (0, 0)));
    game.get_mut::<FrameBudget>().limit = Duration::from_nanos(1);
    game.act(Transport::SetStepSize(77));
    game.act(Transport::SetSpeed(f64::INFINITY));
    game.act(Transport::Play);
    play_until(&mut game, |game| {
        assert!(
            generation(game).is_multiple_of(77)
                || game.get::<Playback>().is_mid_step(generation(game))
        );
        generation(game) > 2000
    });
    game.act(Transport::PlayPause);
    assert!(!game.get::<Playback>().is_moving() && generation(&game).is_multiple_of(77));
}

#[test]
fn a_challenge_goes_one_generation_at_a_time() {
    let mut game = blank();
    game.act(Transport::SetStepSize(30));
    game.act(Move::Enter(0));
    game.command("step");
    assert_eq!(generation(&game), 1);
}
