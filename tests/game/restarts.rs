//! Random play with restarts, after which everything that the player made can still be reached.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_egui::egui::{Event, Key, Modifiers};
use fastrand::Rng;
use vivarium::game::core::{ChangeBoard, ChangeTabs, Look, Settings, Share, Transport, Workspace};
use vivarium::game::features::challenges::Move;
use vivarium::game::features::files::{EarlierBoards, ReadPattern, Recover};
use vivarium::game::features::puzzle_editor::{Draft, MakePuzzle, Step};
use vivarium::game::platform::PlatformEvent;
use vivarium::life::{Camera, Cell, Pattern, format};
use vivarium_engine::job::finish;
use vivarium_library::{Library, MemoryStorage, StoredBoard, UNEDITED_BOARDS};
use vivarium_runtime::TabCommand;

use crate::support::{
    blank_in, copied_by, deliver, earlier_populations, open_built_in, restart, stroke, wait,
};
use crate::windowless::Game;

/// Something that the player made. No two are alike.
#[derive(Clone, Debug, PartialEq)]
enum Mark {
    /// A cell, and the generation at which it was drawn.
    Cell(u128, Cell),
    /// The caption of a tour's stop.
    Stop(String),
}

fn has(board: &StoredBoard, mark: &Mark) -> bool {
    let StoredBoard { scene, journal, .. } = board;
    match *mark {
        Mark::Cell(at, cell) => {
            (scene.generation == at && scene.pattern.contains(cell))
                || journal.entries.iter().any(|it| it.generation == at && it.flipped.contains(cell))
        }
        Mark::Stop(ref caption) => scene.markup.tour.iter().any(|stop| stop.caption == *caption),
    }
}

/// What the player has made, kept without looking at the game's own records.
#[derive(Default)]
struct Model {
    on_show: Vec<Mark>,
    /// The marks of the other tabs, by number.
    parked: BTreeMap<u64, Vec<Mark>>,
    /// The marks of each board that has been replaced or closed.
    replaced: Vec<Vec<Mark>>,
    /// The name and the cells of the puzzle that is being made.
    draft: Option<(String, Pattern)>,
}

impl Model {
    fn replace(&mut self, marks: Vec<Mark>) {
        self.replaced.push(std::mem::replace(&mut self.on_show, marks));
    }

    /// A run that loses cells is kept as it was.
    fn drop_after(&mut self, last: u128) {
        let mut marks = self.on_show.clone();
        marks.retain(|mark| !matches!(mark, Mark::Cell(generation, _) if *generation > last));
        if marks != self.on_show {
            self.replace(marks);
        }
    }

    /// Gives the number of marks that it found.
    fn check(&self, storage: &Arc<MemoryStorage>) -> usize {
        let library = Library::new(storage.clone());
        let (autosave, tabs, earlier, draft) = finish(async |cx| {
            (
                library.read_autosave(cx).await.unwrap().unwrap().0,
                library.read_tabs(cx).await.unwrap().0,
                library.earlier_boards(usize::MAX, cx).await.unwrap().boards,
                library.read_document::<Draft>().await.unwrap(),
            )
        });
        let holds = |board: &StoredBoard, marks: &[Mark]| marks.iter().all(|mark| has(board, mark));
        assert!(holds(&autosave, &self.on_show), "{:?} are not on show", self.on_show);
        for (number, marks) in &self.parked {
            let is_kept = tabs.iter().any(|tab| tab.number == *number && holds(&tab.board, marks));
            assert!(is_kept, "{marks:?} are not in tab {number}");
        }
        for marks in self.replaced.iter().filter(|marks| !marks.is_empty()) {
            assert!(earlier.iter().any(|it| holds(&it.board, marks)), "{marks:?} were lost");
        }
        let cells = |draft: &Draft| format::read(draft.board.as_bytes()).unwrap().scene.pattern;
        assert_eq!(draft.map(|draft| (draft.name.clone(), cells(&draft))), self.draft);
        self.replaced.iter().chain(self.parked.values()).flatten().count()
    }
}

fn escape(game: &mut Game) {
    (0..2).for_each(|_| game.press(Modifiers::NONE, Key::Escape));
}

fn replace_board(game: &mut Game, random: &mut Rng) {
    match random.u32(..6) {
        0 => {
            game.act(Move::Enter(random.usize(..5)));
            open_built_in(game, "glider");
        }
        1 => {
            let bytes = b"x = 3, y = 1\n3o!".into();
            game.act(ReadPattern { name: "a.rle".into(), bytes, stamp: false });
        }
        2 => {
            let link = copied_by(game, Share::CopyLink);
            deliver(game, PlatformEvent::Link(link));
            escape(game);
        }
        3 => {
            // Now and then there are more in a row than are kept.
            for length in 1..=random.choice([1, 2, 3, 4, 5, UNEDITED_BOARDS + 2]).unwrap() {
                deliver(game, PlatformEvent::Link(format!("vivarium#pattern={length}o!")));
            }
        }
        _ => game.command(random.choice(["clear", "soup"]).unwrap()),
    }
}

fn change_tabs(game: &mut Game, model: &mut Model, random: &mut Rng) {
    let all = [
        ChangeTabs(TabCommand::New),
        ChangeTabs(TabCommand::Duplicate),
        ChangeTabs(TabCommand::Next),
        ChangeTabs(TabCommand::Close(None)),
    ];
    let (change, old) = (random.choice(all).unwrap(), game.get::<Workspace>().shown_tab());
    game.act(change);
    let new = game.get::<Workspace>().shown_tab();
    if new != old {
        let copy = if change == ChangeTabs(TabCommand::Duplicate) {
            model.on_show.clone()
        } else {
            Vec::new()
        };
        let left = std::mem::replace(&mut model.on_show, model.parked.remove(&new).unwrap_or(copy));
        match change {
            ChangeTabs(TabCommand::Close(_)) => model.replaced.push(left),
            _ => _ = model.parked.insert(old, left),
        }
    }
}

#[test]
fn through_random_play_and_restarts_everything_that_the_player_made_can_be_reached() {
    let (storage, mut random) = (Arc::<MemoryStorage>::default(), Rng::with_seed(13));
    let (mut game, mut model, mut checked) = (blank_in(&storage), Model::default(), 0);
    for count in 0..700 {
        let (now, first) =
            (game.get::<Workspace>().generation(), game.get::<Workspace>().first_generation());
        match random.u32(..120) {
            0..35 => {
                // Far from anything that lives.
                let cell = Cell::new(10_000 + 10 * count, 0);
                game.act(Look::At(Some(Camera::new(cell.x, cell.y, 16.0))));
                stroke(&mut game, &[(cell.x, cell.y)]);
                assert!(game.cells().contains(cell), "action {count} drew nothing");
                model.drop_after(now);
                model.on_show.push(Mark::Cell(now, cell));
            }
            35..55 => game.act(Transport::GoTo((now + random.u128(..12)).saturating_sub(3))),
            55..58 => {
                game.act(ChangeBoard::Restart);
                model.drop_after(first);
            }
            58..76 => {
                replace_board(&mut game, &mut random);
                model.replace(Vec::new());
            }
            76..80 => {
                let listed = earlier_populations(&mut game).len();
                game.press(Modifiers::NONE, Key::Escape);
                if listed > 0 {
                    let index = random.usize(..listed);
                    let board = &game.get::<EarlierBoards>().list.as_ref().unwrap()[index].board;
                    let mut marks = model.replaced.concat();
                    marks.retain(|mark| has(board, mark) && !board.is_unedited);
                    model.replace(Vec::new());
                    for mark in marks {
                        if !model.on_show.contains(&mark) {
                            model.on_show.push(mark);
                        }
                    }
                    game.act(Recover(index));
                }
            }
            80..86 => storage.set_full(random.bool()),
            86..92 => wait(&mut game, 3),
            92..102 => change_tabs(&mut game, &mut model, &mut random),
            102..108 => {
                let caption = format!("Stop {count}");
                game.command("add-stop");
                game.frames(3);
                game.input([Event::Text(caption.clone())]);
                game.frames(2);
                escape(&mut game);
                model.on_show.push(Mark::Stop(caption));
            }
            108..112 if game.cells().population() < 500 => {
                game.act(Step::Words);
                game.get_mut::<Draft>().name = format!("Puzzle {count}");
                game.frames(2);
                model.draft = Some((format!("Puzzle {count}"), game.cells()));
                if random.bool() {
                    game.act(MakePuzzle::Close);
                } else {
                    open_built_in(&mut game, "lobster");
                    model.replace(Vec::new());
                }
            }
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
    assert!(model.replaced.len() > 3 * UNEDITED_BOARDS && checked > 500, "{checked} marks checked");
}
