//! A selection carries its own cells, and no others.

use bevy_egui::egui::{Event, Key, Modifiers};
use vivarium::game::core::{ChangeBoard, Look, Transport, UseTool, Workspace};
use vivarium::game::features::challenges::Move;
use vivarium::game::features::selection::{EditSelection, Rearrange, SELECT, Selection};
use vivarium::life::{Camera, Pattern, Rect, Transform};
use vivarium_library::challenge::built_in;

use crate::support::{blank, glider, paste, stroke};
use crate::windowless::Game;

fn block() -> Pattern {
    Pattern::filled(Rect::new((2, -2), (3, -1)))
}

fn stamped() -> Pattern {
    glider().translated(-1, -1).unwrap()
}

/// A glider that has just been stamped beside a block.
fn beside_a_block() -> Game {
    let mut game = blank();
    game.open(block());
    game.act(Look::At(Some(Camera::new(0, 0, 16.0))));
    paste(&mut game, "bo$2bo$3o!");
    stroke(&mut game, &[(0, 0)]);
    assert_eq!(game.cells(), block().union(&stamped()));
    game
}

fn selected(game: &mut Game) -> Pattern {
    let selection = game.get::<Selection>().clone();
    selection.scene(game.get::<Workspace>()).pattern
}

#[test]
fn a_nudge_and_its_reverse_change_nothing() {
    let mut game = beside_a_block();
    game.press(Modifiers::SHIFT, Key::ArrowRight);
    game.press(Modifiers::SHIFT, Key::ArrowLeft);
    assert_eq!(game.cells(), block().union(&stamped()));
}

#[test]
fn no_walk_of_moves_and_turns_disturbs_the_cells_that_it_crosses() {
    let (mut game, mut random) = (blank(), fastrand::Rng::with_seed(1));
    let ground = Pattern::random(Rect::new((-9, -9), (9, 9)), 0.5, 1).unwrap();
    game.open(ground.clone());
    game.act(Look::At(Some(Camera::new(0, 0, 16.0))));
    paste(&mut game, "3o$o!");
    stroke(&mut game, &[(0, 0)]);
    for _ in 0..100 {
        game.act(match random.bool() {
            true => Rearrange::Move(random.i64(-1..=1), random.i64(-1..=1)),
            false => Rearrange::Turn(random.choice(Transform::ALL).unwrap()),
        });
        let own = selected(&mut game);
        assert_eq!((own.population(), game.cells()), (4, ground.union(&own)));
    }
    game.act(EditSelection::Delete);
    assert_eq!(game.cells(), ground);
}

#[test]
fn a_marked_selection_is_dragged_over_other_cells_and_back() {
    let mut game = beside_a_block();
    game.act(EditSelection::Deselect);
    game.act(UseTool(SELECT));
    stroke(&mut game, &[(-1, -1), (1, 1)]);
    stroke(&mut game, &[(0, 0), (2, -2)]);
    assert_eq!(selected(&mut game), stamped().translated(2, -2).unwrap());
    stroke(&mut game, &[(2, -2), (0, 0)]);
    assert_eq!(game.cells(), block().union(&stamped()));
}

#[test]
fn cells_that_are_nudged_through_a_wall_come_back() {
    let mut game = beside_a_block();
    game.act(ChangeBoard::SetRule("B3/S23:P8,8".parse().unwrap()));
    game.act(Rearrange::Move(0, 9));
    assert_eq!(game.cells(), block());
    game.act(Rearrange::Move(0, -9));
    assert_eq!(game.cells(), block().union(&stamped()));
}

#[test]
fn the_selection_still_knows_its_cells_after_a_run_and_a_rewind() {
    let mut game = beside_a_block();
    game.act(Rearrange::Move(2, -2));
    game.act(Transport::GoTo(10));
    game.act(Transport::GoTo(0));
    game.act(Rearrange::Move(-2, 2));
    assert_eq!(game.cells(), block().union(&stamped()));
}

#[test]
fn undo_and_redo_bring_the_selection_back_with_its_own_cells() {
    let mut game = beside_a_block();
    (0..2).for_each(|_| game.act(Rearrange::Move(1, -1)));
    game.act(EditSelection::Delete);
    game.act(EditSelection::Deselect);
    (0..2).for_each(|_| game.act(ChangeBoard::Undo));
    assert_eq!(game.get::<Selection>().area, Some(Rect::new((0, -2), (2, 0))));
    game.act(ChangeBoard::Redo);
    assert_eq!(selected(&mut game), stamped().translated(2, -2).unwrap());
    game.act(Rearrange::Move(-2, 2));
    assert_eq!(game.cells(), block().union(&stamped()));

    (0..4).for_each(|_| game.act(ChangeBoard::Undo));
    assert_eq!((game.cells(), game.get::<Selection>().area), (block(), None));
}

#[test]
fn delete_drops_a_floating_stamp_and_spares_the_one_before() {
    let mut game = beside_a_block();
    paste(&mut game, "3o!");
    game.press(Modifiers::NONE, Key::Delete);
    assert_eq!(game.cells(), block().union(&stamped()));
    assert!(!game.shows("to place it"));
}

#[test]
fn a_challenge_s_guard_vets_moves_and_deletions() {
    let mut game = blank();
    let index = built_in().iter().position(|challenge| !challenge.given.is_empty()).unwrap();
    let challenge = &built_in()[index];
    game.act(Move::Enter(index));
    game.act(EditSelection::SelectAll);
    game.act(Rearrange::Move(1000, 0));
    game.act(EditSelection::Delete);
    assert_eq!(game.cells(), challenge.given);
}

#[test]
fn the_offer_to_go_back_to_a_selection_goes_with_it() {
    let mut game = beside_a_block();
    game.act(Transport::GoTo(40));
    game.act(Rearrange::Move(1, 0));
    game.frames(2);
    assert!(game.shows("Go to that generation"));
    game.act(EditSelection::Deselect);
    game.frames(2);
    assert!(!game.shows("Go to that generation"));
}

#[test]
fn a_density_with_a_fraction_is_not_read_as_ten_times_as_much() {
    for (typed, shown) in [("40", "40"), ("2.5", "35")] {
        let mut game = blank();
        game.command("fill");
        game.frames(5);
        game.click_exactly("35");
        game.input([Event::Text(typed.into())]);
        game.press(Modifiers::NONE, Key::Tab);
        assert!(game.shows_exactly(shown) && !game.shows_exactly("25"), "{typed}");
    }
}
