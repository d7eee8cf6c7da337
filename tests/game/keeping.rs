//! No work is lost: not by a restart, a replacement or a full disk.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::{In, Messages};
use bevy::time::TimeUpdateStrategy;
use bevy_egui::egui::PointerButton;
use vivarium::game::core::{
    ChangeBoard, ChangeTabs, CommandRegistry, IoQueue, ManageScenes, SavedScenes, Stroke, Summary,
    Transport, Workspace, icon,
};
use vivarium::game::features::boards::Clear;
use vivarium::game::features::challenges::Move;
use vivarium::game::features::files::{AskToRecover, Recover};
use vivarium::game::platform::{Outgoing, PlatformEvent, Unwritten};
use vivarium::game::shell::ask_to_delete;
use vivarium::life::{Pattern, format};
use vivarium_engine::job::JobContext;
use vivarium_engine::timeline::Sample;
use vivarium_library::{MemoryStorage, UNEDITED_BOARDS};
use vivarium_runtime::TabCommand;

use crate::support::{
    blank, blank_in, cells, deliver, earlier_populations, open_built_in, restart, stroke, wait,
};
use crate::windowless::Game;

/// Two cells at generation 0 and one more at generation 3, all dead by generation 10.
fn draw_and_let_die(game: &mut Game) {
    stroke(game, &[(0, 0), (1, 0)]);
    game.act(Transport::GoTo(3));
    stroke(game, &[(5, 5)]);
    game.act(Transport::GoTo(10));
}

fn assert_rewinds(game: &mut Game) {
    assert_eq!((game.get::<Workspace>().generation(), game.cells()), (10, Pattern::new()));
    game.act(Transport::GoTo(3));
    assert_eq!(game.cells(), cells([(5, 5)]));
    game.act(ChangeBoard::Restart);
    assert_eq!(game.cells(), cells([(0, 0), (1, 0)]));
}

#[test]
fn rewind_and_reset_work_after_a_restart() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    draw_and_let_die(&mut game);
    let game = restart(game, &storage, None);
    assert_rewinds(&mut restart(game, &storage, None));
}

#[test]
fn a_run_that_was_left_rewound_keeps_its_future_and_its_rules() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    draw_and_let_die(&mut game);
    game.act(ChangeBoard::SetRule("B1/S".parse().unwrap()));
    stroke(&mut game, &[(0, 0)]);
    game.act(Transport::GoTo(1));
    let mut game = restart(game, &storage, None);
    game.act(Transport::GoTo(11));
    assert_eq!(game.cells().population(), 8);
}

#[test]
fn a_drawing_that_has_died_is_set_aside_and_comes_back_with_its_run() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    draw_and_let_die(&mut game);
    open_built_in(&mut game, "pulsar");
    let mut game = restart(game, &storage, None);
    game.command("recover");
    game.frames(3);
    assert!(game.shows("Just now") && game.shows("Cells: 0 · Generation 10"));
    game.click("Untitled");
    assert_rewinds(&mut game);
    game.act(ChangeBoard::Undo);
    game.act(ChangeBoard::Undo);
    assert_eq!(game.cells().population(), 48);
}

#[test]
fn what_a_reset_drops_is_set_aside() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    draw_and_let_die(&mut game);
    for _ in 0..2 {
        game.act(ChangeBoard::Restart);
        game.frames(2);
        assert!(game.shows("kept in Earlier boards"));
    }
    let mut game = restart(game, &storage, None);
    assert_eq!(earlier_populations(&mut game), [0]);
    game.act(Recover(0));
    assert_rewinds(&mut game);
}

#[test]
fn edits_that_an_earlier_edit_or_rule_drops_are_set_aside() {
    let edit = |game: &mut Game| stroke(game, &[(9, 9), (12, 9)]);
    let rule = |game: &mut Game| game.act(ChangeBoard::SetRule("B36/S23".parse().unwrap()));
    for change in [edit, rule] {
        let mut game = blank();
        draw_and_let_die(&mut game);
        game.act(Transport::GoTo(2));
        change(&mut game);
        assert_eq!(earlier_populations(&mut game).len(), 1);
        game.act(Recover(0));
        game.act(Transport::GoTo(10));
        assert_rewinds(&mut game);
    }
}

#[test]
fn deleting_a_whole_drawing_sets_it_aside_and_a_plain_reset_does_not() {
    let mut game = blank();
    stroke(&mut game, &[(0, 0), (3, 0)]);
    game.act(Transport::GoTo(5));
    game.act(ChangeBoard::Reset);
    for command in ["select-all", "delete", "delete"] {
        game.command(command);
    }
    assert_eq!(earlier_populations(&mut game), [4]);
}

#[test]
fn after_a_restart_no_populations_are_plotted_for_the_way_there() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    draw_and_let_die(&mut game);
    let game = restart(game, &storage, None);
    assert_eq!(*game.get::<Summary>().populations, [Sample { generation: 10, population: 0 }]);
}

#[test]
fn opening_a_board_inside_a_challenge_sets_the_sandbox_aside() {
    let mut game = blank();
    stroke(&mut game, &[(0, 0), (3, 0)]);
    game.act(Move::Enter(0));
    open_built_in(&mut game, "pulsar");
    assert_eq!(earlier_populations(&mut game), [4]);
}

#[test]
fn a_board_whose_saved_scene_was_deleted_counts_as_unsaved() {
    let mut game = blank();
    stroke(&mut game, &[(0, 0), (3, 0)]);
    game.act(ManageScenes::Save { name: "A".into(), selection: false, overwrite: false });
    game.act(ManageScenes::Delete("A".into()));
    game.act(Clear);
    assert_eq!(earlier_populations(&mut game), [4]);
}

#[test]
fn the_list_of_earlier_boards_does_not_look_empty_while_it_loads() {
    let mut game = blank();
    let never = async |cx: &JobContext| loop {
        cx.yield_now().await
    };
    game.get_mut::<IoQueue>().push(Some("opening"), never, |_: In<()>| {});
    let command = game.get::<CommandRegistry>().get("recover").unwrap();
    game.send(command.action.clone());
    game.frames(4);
    assert!(game.shows("Looking for them") && !game.shows("is kept here"));
    game.get_mut::<IoQueue>().cancel();
    game.wait_for_work();
    game.frames(2);
    assert!(game.shows("is kept here"));
}

#[test]
fn what_a_full_disk_refused_is_stored_once_there_is_room() {
    let storage = Arc::<MemoryStorage>::default();
    let mut game = blank_in(&storage);
    storage.set_full(true);
    stroke(&mut game, &[(0, 0), (3, 0)]);
    open_built_in(&mut game, "pulsar");
    wait(&mut game, 5);
    assert!(game.shows("not being saved"));
    storage.set_full(false);
    wait(&mut game, 5);
    assert!(!game.shows("not being saved"));

    // The first game has not quit.
    let mut game = Game::launch(storage, None);
    assert_eq!((game.cells().population(), earlier_populations(&mut game)), (48, vec![4]));
}

fn save(game: &mut Game, name: &str) {
    game.act(ManageScenes::Save { name: name.into(), selection: false, overwrite: false });
}

/// A link to a row of this many cells.
fn row_link(length: usize) -> PlatformEvent {
    PlatformEvent::Link(format!("https://example.org/#pattern={length}o!"))
}

#[test]
fn links_never_push_a_drawing_out_whether_or_not_each_is_a_new_launch() {
    for relaunches in [false, true] {
        let storage = Arc::default();
        let mut game = blank_in(&storage);
        stroke(&mut game, &[(0, 0), (3, 0)]);
        for length in 10..15 + UNEDITED_BOARDS {
            match relaunches {
                true => game = restart(game, &storage, Some(row_link(length))),
                false => deliver(&mut game, row_link(length)),
            }
        }
        let listed = earlier_populations(&mut game);
        assert_eq!((listed.len(), listed.last()), (UNEDITED_BOARDS + 1, Some(&4)));
    }
}

#[test]
fn an_edited_board_stays_until_the_player_deletes_it() {
    let mut game = blank();
    for length in 1..=22 {
        stroke(&mut game, &[(-25, 0), (length - 26, 0)]);
        game.act(Clear);
    }
    game.resize(1280.0, 2000.0);
    assert_eq!(earlier_populations(&mut game), Vec::from_iter((3..=22).rev()));
    game.frames(3);
    game.click("Show older boards");
    game.frames(3);
    assert!(game.shows("Cells: 1 ·") && !game.shows("Show older"));
    for (answer, is_kept) in [("Cancel", true), ("Delete", false)] {
        game.act(AskToRecover(2));
        game.frames(3);
        game.click(icon::TRASH);
        game.frames(3);
        game.click(answer);
        game.act(AskToRecover(2));
        game.frames(3);
        assert_eq!((game.shows("Cells: 1 ·"), game.shows("Cells: 2 ·")), (is_kept, true));
    }
}

#[test]
fn a_drawing_that_a_full_disk_refuses_can_still_be_recovered() {
    let storage = Arc::<MemoryStorage>::default();
    let mut game = blank_in(&storage);
    storage.set_full(true);
    stroke(&mut game, &[(0, 0), (3, 0)]);
    (10..15 + UNEDITED_BOARDS).for_each(|length| deliver(&mut game, row_link(length)));
    assert_eq!(earlier_populations(&mut game).last(), Some(&4));
    game.act(Recover(UNEDITED_BOARDS));
    assert_eq!(game.cells().population(), 4);
}

#[test]
fn the_platform_knows_while_an_edit_is_unwritten() {
    let storage = Arc::<MemoryStorage>::default();
    let mut game = blank_in(&storage);
    open_built_in(&mut game, "pulsar");
    game.act(Transport::Step);
    assert_eq!(*game.get::<Unwritten>(), Unwritten::Nothing);
    for (is_full, later) in [(false, Unwritten::Nothing), (true, Unwritten::More)] {
        storage.set_full(is_full);
        game.act(Stroke::Press((40, i64::from(is_full)).into()));
        game.act(Stroke::Release);
        assert_eq!(*game.get::<Unwritten>(), Unwritten::Board);
        wait(&mut game, 5);
        assert_eq!(*game.get::<Unwritten>(), later);
    }
}

#[test]
fn a_failed_save_offers_the_scene_that_it_was_about() {
    let storage = Arc::<MemoryStorage>::default();
    let mut game = blank_in(&storage);
    stroke(&mut game, &[(0, 0), (3, 0)]);
    storage.set_full(true);
    save(&mut game, "Mine");
    storage.set_full(false);
    open_built_in(&mut game, "pulsar");
    game.click("Keep it as a file");
    let last = game.get_mut::<Messages<Outgoing>>().drain().last();
    let Some(Outgoing::File { name, bytes }) = last else { panic!("{last:?}") };
    let population = format::read(&bytes).unwrap().scene.pattern.population();
    assert_eq!((name.as_str(), population), ("Mine.ron", 4));
}

#[test]
fn renaming_or_deleting_a_scene_reaches_its_board_in_another_tab_even_after_a_restart() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    stroke(&mut game, &[(0, 0), (3, 0)]);
    save(&mut game, "Old");
    game.act(ChangeTabs(TabCommand::New));
    wait(&mut game, 3);
    game.act(ManageScenes::Rename { from: "Old".into(), to: "New".into(), overwrite: false });
    let mut game = restart(game, &storage, None);
    assert_eq!(game.get::<Workspace>().tabs()[0].name, "New");
    game.act(ManageScenes::Delete("New".into()));
    let mut game = restart(game, &storage, None);
    game.act(ChangeTabs(TabCommand::Close(Some(0))));
    assert_eq!(earlier_populations(&mut game), [4]);
}

#[test]
fn a_scene_that_another_window_saves_is_listed() {
    let storage = Arc::default();
    let (mut first, mut second) = (blank_in(&storage), blank_in(&storage));
    stroke(&mut first, &[(0, 0), (3, 0)]);
    save(&mut first, "Mine");
    deliver(&mut second, PlatformEvent::StoreChanged);
    assert_eq!(second.get::<SavedScenes>().scenes[0].name, "Mine");
}

#[test]
fn saving_one_generation_leaves_what_was_drawn_at_others_unsaved() {
    for generation in [0, 10] {
        let mut game = blank();
        draw_and_let_die(&mut game);
        game.act(Transport::GoTo(generation));
        save(&mut game, "One moment");
        open_built_in(&mut game, "pulsar");
        game.command("recover");
        game.act(Recover(0));
        game.act(Transport::GoTo(10));
        assert_rewinds(&mut game);
    }
}

#[test]
fn the_second_click_of_a_double_click_confirms_nothing() {
    let mut game = blank();
    stroke(&mut game, &[(0, 0), (3, 0)]);
    save(&mut game, "Mine");
    let question = || ask_to_delete("delete-scene", "Mine", ManageScenes::Delete("Mine".into()));
    game.act(question());
    game.frames(3);
    let button = game.find("Delete");
    game.click("Cancel");
    game.drag(PointerButton::Primary, &[button]);
    game.act(question());
    game.frames(3);
    for left in [1, 0] {
        game.drag(PointerButton::Primary, &[button]);
        assert_eq!(game.get::<SavedScenes>().scenes.len(), left);
        game.frames(60);
    }
}

#[test]
fn a_board_that_is_slow_to_write_is_written_soon_after_a_pause() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    stroke(&mut game, &[(0, 0), (2, 0)]);
    game.act(Transport::Play);
    game.frames(2);
    // A write begins in the first of these frames, and so takes ten seconds.
    game.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(10)));
    game.frames(2);
    game.wait_for_work();
    game.set_frame_rate(60);
    game.frames(30);
    game.act(Transport::Pause);
    wait(&mut game, 3);
    let generation = |game: &Game| game.get::<Workspace>().generation();
    assert_eq!(generation(&Game::launch(storage, None)), generation(&game));
}
