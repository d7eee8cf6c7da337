//! No work is lost: not by a restart, a replacement or a full disk.

use std::sync::Arc;

use bevy::prelude::In;
use bevy_egui::egui::{Key, Modifiers};
use vivarium::game::app::windowless::Game;
use vivarium::game::core::{
    ChangeBoard, CommandRegistry, IoQueue, Language, Look, Settings, Summary, Transport, Workspace,
};
use vivarium::game::features::boards::Clear;
use vivarium::game::features::challenges::Move;
use vivarium::game::features::files::{EarlierBoards, ManageScenes, ReadPattern, Recover};
use vivarium::game::platform::PlatformEvent;
use vivarium::library::{Board, EARLIER_BOARDS, Library, Memory};
use vivarium::life::job::{Pace, finish};
use vivarium::life::timeline::Sample;
use vivarium::life::{Camera, Cell, Pattern};

use crate::support::{blank, blank_in, cells, earlier_populations, open_built_in, stroke, wait};

fn restart(game: Game, storage: &Arc<Memory>, input: Option<PlatformEvent>) -> Game {
    game.quit();
    let mut game = Game::launch(storage.clone(), input);
    game.get_mut::<Settings>().language = Some(Language::English);
    game.frames(2);
    game.wait_for_work();
    game
}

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
    assert_eq!(game.get::<Summary>().populations, [Sample { generation: 10, population: 0 }]);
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
    let never = async |pace: &Pace| loop {
        pace.yield_now().await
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
    let storage = Arc::<Memory>::default();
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

/// A cell that the player drew, and the generation at which they did. No two are alike.
type Mark = (u128, Cell);

fn has(board: &Board, &(generation, cell): &Mark) -> bool {
    let is_now = board.scene.generation == generation && board.scene.pattern.contains(cell);
    let mut entries = board.journal.entries.iter();
    is_now || entries.any(|entry| entry.generation == generation && entry.flipped.contains(cell))
}

/// What the player has drawn, kept without looking at the game's own records.
#[derive(Default)]
struct Model {
    on_show: Vec<Mark>,
    /// The marks of each board that has been replaced, oldest first.
    replaced: Vec<Vec<Mark>>,
}

impl Model {
    fn replace(&mut self, marks: Vec<Mark>) {
        self.replaced.push(std::mem::replace(&mut self.on_show, marks));
    }

    /// A run that loses marks is kept as it was.
    fn drop_after(&mut self, last: u128) {
        let mut marks = self.on_show.clone();
        marks.retain(|(generation, _)| *generation <= last);
        if marks != self.on_show {
            self.replace(marks);
        }
    }

    fn check(&self, storage: &Arc<Memory>) -> usize {
        let library = Library::new(storage.clone());
        let (autosave, (earlier, _)) = finish(async |pace| {
            let autosave = library.read_autosave(pace).await.unwrap().unwrap().0;
            (autosave, library.earlier_boards(pace).await.unwrap())
        });
        assert!(self.on_show.iter().all(|mark| has(&autosave, mark)), "{:?}", self.on_show);
        let recent = self.replaced.iter().rev().take(EARLIER_BOARDS);
        for marks in recent.clone().filter(|marks| !marks.is_empty()) {
            let is_it = |board| marks.iter().all(|mark| has(board, mark));
            assert!(earlier.iter().any(|earlier| is_it(&earlier.board)), "{marks:?} were lost");
        }
        recent.flatten().count()
    }
}

#[test]
fn through_random_play_and_restarts_every_edited_board_can_be_reached() {
    let (storage, mut random) = (Arc::<Memory>::default(), fastrand::Rng::with_seed(13));
    let (mut game, mut model, mut checked) = (blank_in(&storage), Model::default(), 0);
    for count in 0..600 {
        let (now, first) =
            (game.get::<Workspace>().generation(), game.get::<Workspace>().first_generation());
        match random.u32(..100) {
            0..35 => {
                // Far from anything that lives.
                let cell = Cell::new(10_000 + 10 * count, 0);
                game.act(Look::At(Some(Camera::new(cell.x, cell.y, 16.0))));
                stroke(&mut game, &[(cell.x, cell.y)]);
                assert!(game.cells().contains(cell), "action {count} drew nothing");
                model.drop_after(now);
                model.on_show.push((now, cell));
            }
            35..55 => game.act(Transport::GoTo((now + random.u128(..12)).saturating_sub(3))),
            55..58 => {
                game.act(ChangeBoard::Restart);
                model.drop_after(first);
            }
            58..76 => {
                if random.u32(..4) == 0 {
                    game.act(Move::Enter(random.usize(..5)));
                    open_built_in(&mut game, "glider");
                } else if random.bool() {
                    let bytes = b"x = 3, y = 1\n3o!".into();
                    game.act(ReadPattern { name: "a.rle".into(), bytes, stamp: false });
                } else {
                    game.command(random.choice(["clear", "soup"]).unwrap());
                }
                model.replace(Vec::new());
            }
            76..80 => {
                let listed = earlier_populations(&mut game).len();
                game.press(Modifiers::NONE, Key::Escape);
                if listed > 0 {
                    let index = random.usize(..listed);
                    let board = &game.get::<EarlierBoards>().list.as_ref().unwrap()[index].board;
                    let mut marks = model.replaced.concat();
                    marks.retain(|mark| has(board, mark));
                    marks.sort_by_key(|(_, cell)| cell.x);
                    marks.dedup();
                    model.replace(marks);
                    game.act(Recover(index));
                }
            }
            80..86 => storage.set_full(random.bool()),
            86..92 => wait(&mut game, 3),
            _ => {
                storage.set_full(false);
                if random.bool() {
                    game.act(Move::Enter(0));
                }
                let link = random.bool().then(|| PlatformEvent::Link("pulsar".into()));
                game = restart(game, &storage, link.clone());
                game.get_mut::<Settings>().announce_settling = false;
                if link.is_some() {
                    model.replace(Vec::new());
                }
                checked += model.check(&storage);
            }
        }
    }
    assert!(model.replaced.len() > 3 * EARLIER_BOARDS && checked > 500, "{checked} marks checked");
}
