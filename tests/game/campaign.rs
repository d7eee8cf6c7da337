//! Levels that are built of parts.

use std::sync::Arc;

use vivarium::game::core::{ChangeBoard, Share, Transport, View, Workspace};
use vivarium::game::features::challenges::{Attempt, BestScores, Move};
use vivarium::game::features::parts::{HoldParts, OwnParts};
use vivarium::game::features::puzzle_editor::{MakePuzzle, Step as Page};
use vivarium::life::{Camera, Cell, Pattern};
use vivarium_engine::parts::Parts;
use vivarium_library::challenge::{Challenge, Verdict, built_in};

use crate::parts::place;
use crate::support::{blank, blank_in, copied_by, paste, play_until, restart, stroke, swipe, tap};
use crate::windowless::Game;

fn enter(game: &mut Game, id: &str) -> &'static Challenge {
    let index = built_in().iter().position(|it| it.id == id).unwrap();
    game.act(Move::Enter(index));
    game.frames(30);
    &built_in()[index]
}

/// Puts down all of a level's stored solution at once, exactly where it belongs.
pub fn build(game: &mut Game, machine: &Parts) {
    game.act(HoldParts(machine.to_vec(), Some(Pattern::new())));
    let middle = machine.bounds().unwrap().centre();
    game.act(vivarium::game::core::Stroke::Press(middle));
    game.act(vivarium::game::core::Stroke::Release);
}

fn run(game: &mut Game) -> Verdict {
    game.act(Transport::SetSpeed(5000.0));
    game.click("Run");
    play_until(game, |game| game.get::<Attempt>().verdict.is_some());
    game.frames(3);
    game.wait_for_work();
    game.get::<Attempt>().verdict.clone().unwrap()
}

#[test]
fn a_level_names_the_case_that_failed_and_is_won_with_a_finger_on_a_phone() {
    let mut game = blank();
    game.resize(390.0, 844.0);
    let level = enter(&mut game, "turn");
    assert!(matches!(run(&mut game), Verdict::Lost(_)));
    assert!(game.shows("ase 1") || game.shows("ase 2"));
    game.click("Try again");
    game.frames(30);
    let tile = game.find("Snark");
    tap(&mut game, tile);
    game.frames(3);
    let at = level.table().unwrap().machine[0].at;
    let points = [game.point((at.x - 9, at.y)), game.point((at.x + 1, at.y + 2))];
    swipe(&mut game, &points);
    game.frames(3);
    assert_eq!(game.get::<Attempt>().parts, level.table().unwrap().machine);
    assert_eq!(run(&mut game), Verdict::Won { score: 3 });
    assert!(game.shows("Parts 1 (par 1)") && game.get::<BestScores>().stars(level) == 3);
}

#[test]
fn a_level_takes_no_cells_and_no_part_that_its_tray_lacks() {
    let mut game = blank();
    enter(&mut game, "stop");
    let before = game.cells();
    game.command("pencil");
    stroke(&mut game, &[(20, 5)]);
    assert!(game.shows("built from the parts in its tray"));
    let snark = built_in().iter().find(|it| it.id == "turn").unwrap().table().unwrap();
    build(&mut game, &snark.machine);
    assert_eq!(game.cells(), before);
}

#[test]
fn the_work_on_each_level_is_kept() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    let mut boards = Vec::new();
    for (id, name) in [("stop", "Eater"), ("turn", "Snark")] {
        enter(&mut game, id);
        place(&mut game, name, Cell::new(25, 14));
        boards.push((id, game.cells(), game.get::<Attempt>().parts.clone()));
    }
    let mut game = restart(game, &storage, None);
    for (id, cells, parts) in boards {
        enter(&mut game, id);
        assert_eq!((parts.len(), game.cells(), &game.get::<Attempt>().parts), (1, cells, &parts));
    }
}

#[test]
fn what_wins_a_level_is_a_part_in_a_later_one() {
    let mut game = blank();
    let level = enter(&mut game, "half-adder");
    build(&mut game, &level.table().unwrap().machine);
    assert_eq!(run(&mut game), Verdict::Won { score: 3 });
    let own = game.get::<OwnParts>().built()["half-adder"].clone();
    let later = enter(&mut game, "full-adder");
    place(&mut game, &level.name, later.area.centre());
    assert!(Arc::ptr_eq(&game.get::<Attempt>().parts[0].design, &own));
}

#[test]
fn the_editor_makes_a_level_of_a_machine_and_its_link_is_played() {
    let mut game = blank();
    game.act(ChangeBoard::SetRule("WireWorld".parse().unwrap()));
    game.command("parts");
    game.get_mut::<View>().look_at(Camera { x: 0, y: 0, zoom: 8.0 });
    game.frames(3);
    place(&mut game, "XOR", Cell::new(0, 0));
    let machine = game.get::<Workspace>().details().markup.parts.clone();
    game.act(MakePuzzle::Open);
    game.act(Page::Goal);
    game.frames(3);
    game.click("Carry a signal");
    game.frames(3);
    game.click("Build this machine from parts");
    game.wait_for_work();
    game.frames(3);
    assert!(game.shows("Inputs: 2. Outputs: 1. Cases: 4."));
    let link = copied_by(&mut game, Share::CopyLink);

    let mut game = blank();
    paste(&mut game, &link);
    game.frames(30);
    let table = game.get::<Attempt>().challenge.table().unwrap().clone();
    assert_eq!(table.rows, [(0, 0), (1, 1), (2, 1), (3, 0)]);
    assert!(game.get::<Attempt>().parts.is_empty() && table.machine.starts_with(&machine));
    build(&mut game, &table.machine);
    assert_eq!(run(&mut game), Verdict::Won { score: 3 });
}

#[test]
fn on_a_phone_that_is_held_sideways_the_cards_stand_beside_the_level() {
    let mut game = blank();
    game.resize(844.0, 390.0);
    let level = enter(&mut game, "turn");
    game.frames(90);
    let area = game.get::<View>().screen_from_rect(level.area);
    assert!(area.height() > 100.0 && game.find("Run").x > area.right());
    assert!(game.find("Snark").x > area.right() && game.find("Snark").y > game.find("Run").y);
}

#[test]
fn a_wire_is_dragged_from_one_pin_s_tag_to_another_s() {
    let mut game = blank();
    let table = enter(&mut game, "first-wire").table().unwrap();
    let (from, to) =
        (table.inputs[0].signal.later(-4).cell(), table.outputs[0].signal.later(5).cell());
    stroke(&mut game, &[(from.x, from.y), (to.x, to.y)]);
    game.frames(2);
    assert_eq!(run(&mut game), Verdict::Won { score: 3 });
}

#[test]
fn after_a_loss_a_part_is_placed_at_the_start_and_the_bin_takes_all_away() {
    let mut game = blank();
    enter(&mut game, "stop");
    let empty = game.cells();
    assert!(matches!(run(&mut game), Verdict::Lost(_)));
    place(&mut game, "Eater", Cell::new(25, 27));
    game.frames(3);
    assert_eq!((game.get::<Workspace>().generation(), game.get::<Attempt>().parts.len()), (0, 1));
    game.command("clear");
    assert_eq!((game.cells(), game.get::<Attempt>().parts.len()), (empty, 0));
    game.act(ChangeBoard::Undo);
    assert_eq!(run(&mut game), Verdict::Won { score: 3 });
}

#[test]
fn in_a_low_window_a_hint_and_a_table_leave_the_tray_clear() {
    let mut game = blank();
    game.resize(844.0, 390.0);
    enter(&mut game, "split");
    game.act(Move::Hint);
    game.frames(10);
    let area = |id: &str| {
        let context = &game.get::<vivarium::game::core::Gui>().context;
        context.memory(|it| it.area_rect(bevy_egui::egui::Id::new(id))).unwrap()
    };
    assert!(area("challenge").bottom() <= area("parts").top());
}
