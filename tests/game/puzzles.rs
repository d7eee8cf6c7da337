//! Making a puzzle in the editor, sharing it, and playing one that was shared.

use std::sync::Arc;

use bevy::prelude::Messages;
use bevy_egui::egui::{Event, Key, Modifiers, PointerButton};
use vivarium::game::core::{
    Cancel, ChangeBoard, Language, ManageScenes, SavedScenes, Settings, Share, Stroke, Transport,
    View, Workspace,
};
use vivarium::game::features::challenges::{Attempt, BestScores, Move};
use vivarium::game::features::files::{ReadPattern, Recover};
use vivarium::game::features::learn::LEARN_TAB;
use vivarium::game::features::library::LIBRARY_TAB;
use vivarium::game::features::puzzle_editor::{Draft, MakePuzzle, Step};
use vivarium::game::platform::{Outgoing, PlatformEvent};
use vivarium::life::format::Format;
use vivarium::life::{Cell, Pattern, Rect, Scene, format};
use vivarium_engine::annotations::{Annotation, Shape, Stop};
use vivarium_engine::job::finish;
use vivarium_library::challenge::{Challenge, Goal, Verdict, built_in};
use vivarium_library::{MemoryStorage, Storage};

use crate::support::{blank, blank_in, cells, copied_by, glider, play_until, restart, show_tab};
use crate::windowless::Game;

fn block() -> Pattern {
    cells([(2, 2), (3, 2), (2, 3), (3, 3)])
}

/// Presses on the first cell and lets go on the last.
fn drag(game: &mut Game, through: &[(i64, i64)]) {
    game.act(Stroke::Press(through[0].into()));
    through[1..].iter().for_each(|&cell| game.act(Stroke::Drag(cell.into())));
    game.act(Stroke::Release);
    game.frames(2);
}

fn tap_each(game: &mut Game, cells: &Pattern) {
    cells.cells().for_each(|cell| drag(game, &[(cell.x, cell.y)]));
}

fn go_to(game: &mut Game, step: Step) {
    game.act(step);
    game.frames(3);
}

fn run(game: &mut Game) -> Verdict {
    game.act(Transport::SetSpeed(500.0));
    game.act(Transport::Play);
    play_until(game, |game| game.get::<Attempt>().verdict.is_some());
    game.frames(3);
    game.wait_for_work();
    game.get::<Attempt>().verdict.clone().unwrap()
}

/// Adds `solution` to the last try, wins, and goes back to the editor.
fn prove(game: &mut Game, solution: &Pattern) {
    go_to(game, Step::Solve);
    game.act(MakePuzzle::Solve);
    tap_each(game, solution);
    let verdict = run(game);
    assert!(matches!(verdict, Verdict::Won { .. }), "{verdict:?}");
    game.click("Save or share");
    game.frames(3);
}

/// A block that has to vanish, proved with one cell beside it.
fn make_crowd(game: &mut Game) {
    game.open(block());
    game.command("make-puzzle");
    go_to(game, Step::Area);
    drag(game, &[(1, 1), (4, 4)]);
    prove(game, &cells([(1, 2)]));
}

/// What the editor's own button copies.
fn link(game: &mut Game) -> String {
    game.click("Copy link");
    let last = game.get_mut::<Messages<Outgoing>>().drain().last();
    let Some(Outgoing::Clipboard(text)) = last else { panic!("{last:?}") };
    text
}

fn read(text: &str) -> Scene {
    format::read(text.as_bytes()).unwrap().scene
}

fn open_file(game: &mut Game, scene: &Scene) {
    let bytes = format::write(scene, Format::Ron).unwrap().bytes;
    game.act(ReadPattern { name: "puzzle.ron".into(), bytes, stamp: false });
    game.frames(3);
}

fn named(id: &str) -> &'static Challenge {
    built_in().iter().find(|challenge| challenge.id == id).unwrap()
}

fn is_playing(game: &Game) -> bool {
    game.app.world().contains_resource::<Attempt>()
}

fn type_in(game: &mut Game, field: &str, text: &str) {
    game.click(field);
    game.input([Event::Text(text.into())]);
    game.frames(2);
}

#[test]
fn a_puzzle_is_made_with_the_buttons_and_solved_by_someone_else_from_its_link() {
    let mut game = blank();
    show_tab(&mut game, LEARN_TAB);
    game.click("Make a puzzle");
    tap_each(&mut game, &block());
    game.click("Next");
    game.frames(60);
    game.drag(PointerButton::Primary, &[game.point((1, 1)), game.point((4, 4))]);
    game.click("Next");
    game.click("Next");
    type_in(&mut game, "My puzzle", "Crowd \"it\"");
    type_in(&mut game, "generation 30.", "Get rid of the { $block }.");
    type_in(&mut game, "who is stuck", "Look left.");
    game.click("Next");
    assert!(!game.shows("Copy link"));
    game.click("Solve it");
    assert!(matches!(run(&mut game), Verdict::Lost(_)));
    game.click("Try again");
    tap_each(&mut game, &cells([(1, 2)]));
    run(&mut game);
    game.click("Save or share");
    assert_eq!(game.cells(), block());
    let link = link(&mut game);

    let storage = Arc::default();
    let mut pupil = blank_in(&storage);
    pupil.open(glider());
    pupil.quit();
    let mut pupil = Game::launch(storage, Some(PlatformEvent::Link(link)));
    pupil.get_mut::<Settings>().language = Some(Language::English);
    pupil.frames(5);
    pupil.wait_for_work();
    pupil.frames(3);
    assert!(pupil.shows("Crowd \"it\"") && pupil.shows("Get rid of the { $block }."));
    assert!(pupil.shows("by generation 30") && !pupil.shows("Look left."));
    assert_eq!(pupil.cells(), block());
    pupil.click("Hint");
    assert!(pupil.shows("Look left."));
    tap_each(&mut pupil, &cells([(0, 2), (4, 3)]));
    assert_eq!(run(&mut pupil), Verdict::Won { score: 1 });
    assert!(pupil.shows("Perfect!") && !pupil.shows("Next"));
    pupil.click("Leave");
    assert_eq!(pupil.cells(), glider());
}

#[test]
fn each_goal_can_be_set_by_pointing_and_proved() {
    let goals = [
        ("bullseye", "Reach a target"),
        ("seed", "Become these cells"),
        ("heartbeat", "Stand still or repeat"),
        ("glider", "Travel as a spaceship"),
        ("thousand", "Last a long time"),
        ("eater", "Eat the given cells"),
        ("fortune", "Predict the next generation"),
        ("diode", "Carry a signal"),
    ];
    for (id, label) in goals {
        let (mut game, model) = (blank(), named(id));
        let mut board = model.scene();
        board.puzzle = None;
        game.act(ChangeBoard::Open(Box::new(board)));
        game.command("make-puzzle");
        go_to(&mut game, Step::Area);
        let corners = |area: Rect| [area.top_left(), area.bottom_right()].map(|it| (it.x, it.y));
        drag(&mut game, &corners(model.area));
        game.get_mut::<Draft>().puzzle.budget = model.budget;
        go_to(&mut game, Step::Goal);
        if id != "diode" {
            game.click("Make everything vanish");
            game.click(label);
        }
        assert!(game.shows(label), "{id}");
        match &model.goal {
            Goal::Reach { target, .. } => drag(&mut game, &corners(*target)),
            Goal::Become { cells, .. } => tap_each(&mut game, cells),
            Goal::Signal { target, forbidden, .. } => {
                drag(&mut game, &[(target.x, target.y)]);
                game.click("Add crosses");
                tap_each(&mut game, forbidden);
            }
            _ => {}
        }
        prove(&mut game, &model.solution);
        let scene = read(&link(&mut game));
        let shared = finish(async |cx| Challenge::verified(&scene, cx).await).unwrap();
        assert_eq!(std::mem::discriminant(&shared.goal), std::mem::discriminant(&model.goal));
        assert_eq!((shared.goal.bounds(), &shared.given), (model.goal.bounds(), &model.given));
    }
}

#[test]
fn a_change_to_the_puzzle_needs_a_new_proof_and_a_change_to_its_words_does_not() {
    let mut game = blank();
    make_crowd(&mut game);
    game.get_mut::<Draft>().puzzle.task = "Other words".into();
    game.frames(2);
    assert_eq!(read(&link(&mut game)).puzzle.unwrap().task, "Other words");

    go_to(&mut game, Step::Cells);
    drag(&mut game, &[(9, 9)]);
    go_to(&mut game, Step::Solve);
    assert!(game.shows("has changed") && !game.shows("Copy link"));
    assert_eq!(read(&copied_by(&mut game, Share::CopyLink)).puzzle, None);
    game.frames(3);
    assert!(game.shows("only the cells"));
    game.command("undo");
    game.frames(3);
    assert!(game.shows("Your puzzle is ready"));

    game.get_mut::<Draft>().puzzle.budget = 1;
    game.frames(3);
    assert!(game.shows("has changed"));
    // The last try is waiting on the board.
    prove(&mut game, &Pattern::new());
    assert_eq!(read(&link(&mut game)).puzzle.unwrap().solution, cells([(1, 2)]));
}

#[test]
fn a_draft_outlasts_escape_a_stray_click_a_challenge_closing_and_quitting() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    make_crowd(&mut game);
    let draft = game.get::<Draft>().clone();
    for step in [Step::Area, Step::Goal, Step::Words, Step::Solve] {
        go_to(&mut game, step);
        game.drag(PointerButton::Primary, &[game.point((6, 6))]);
        game.press(Modifiers::NONE, Key::Escape);
    }
    go_to(&mut game, Step::Area);
    game.act(Stroke::Press(Cell::new(7, 7)));
    game.act(Stroke::Drag(Cell::new(900, 9)));
    assert_eq!(game.get::<Draft>().puzzle.area, Rect::new((7, 7), (70, 9)));
    game.act(Cancel);
    game.act(Move::Enter(0));
    game.act(MakePuzzle::Open);
    game.act(MakePuzzle::Close);
    assert_eq!((game.get::<Draft>().clone(), game.cells()), (draft.clone(), block()));
    game.frames(2);
    game.quit();

    let mut game = Game::launch(storage, None);
    game.get_mut::<Settings>().language = Some(Language::English);
    game.open(glider());
    game.command("make-puzzle");
    game.frames(3);
    game.click("the cells that it had");
    game.frames(3);
    assert_eq!(game.cells(), block());
    game.click("New puzzle");
    game.click("Cancel");
    go_to(&mut game, Step::Solve);
    assert!(game.shows("Your puzzle is ready") && *game.get::<Draft>() == draft);
}

#[test]
fn a_saved_puzzle_is_played_from_both_lists_and_reopened_with_its_proof() {
    let mut game = blank();
    make_crowd(&mut game);
    game.click("Save in My puzzles");
    game.act(MakePuzzle::Close);
    assert!(!game.get::<Draft>().is_begun);
    game.open(glider());

    show_tab(&mut game, LEARN_TAB);
    game.click_exactly("My puzzle");
    assert_eq!(game.cells(), block());
    game.act(Move::Leave);
    show_tab(&mut game, LIBRARY_TAB);
    game.click_exactly("My puzzle");
    game.click("  Play");
    assert!(is_playing(&game));
    game.act(Move::Leave);
    assert_eq!(game.cells(), glider());

    game.frames(3);
    game.click("  Edit");
    go_to(&mut game, Step::Solve);
    assert!(game.shows("Your puzzle is ready") && game.cells() == block());
    game.get_mut::<Draft>().puzzle.hint = "Unsaved".into();
    game.act(ManageScenes::Edit("My puzzle".into()));
    game.frames(3);
    game.click("Cancel");
    game.click("Save in My puzzles");
    game.frames(3);
    game.click("Replace");
    assert_eq!(game.get::<SavedScenes>().scenes[0].puzzle.as_ref().unwrap().hint, "Unsaved");

    game.act(MakePuzzle::Close);
    game.act(ManageScenes::Save { name: "My puzzle".into(), selection: false, overwrite: false });
    game.frames(3);
    assert!(game.shows("It is a puzzle"));
    game.click("Cancel");
    game.command("undo");
    assert_eq!(game.cells(), glider());
}

#[test]
fn saving_or_sharing_a_puzzle_in_play_keeps_the_puzzle_and_not_the_answer() {
    let (mut game, scene) = (blank(), named("crowd").scene());
    open_file(&mut game, &scene);
    tap_each(&mut game, &cells([(4, 4)]));
    game.act(ManageScenes::Save { name: scene.name.clone(), selection: false, overwrite: false });
    assert_eq!(game.get::<SavedScenes>().scenes, std::slice::from_ref(&scene));
    assert_eq!(read(&copied_by(&mut game, Share::CopyLink)), scene);
    game.act(Move::Leave);
    assert_eq!(read(&copied_by(&mut game, Share::CopyLink)).puzzle, None);
}

#[test]
fn a_pasted_puzzle_is_played_and_not_stamped() {
    let mut game = blank();
    game.open(glider());
    let bytes = format::write(&named("mend").scene(), Format::Ron).unwrap().bytes;
    game.act(ReadPattern { name: String::new(), bytes, stamp: true });
    tap_each(&mut game, &named("mend").solution);
    assert_eq!(run(&mut game), Verdict::Won { score: named("mend").score });
    game.act(Move::Leave);
    assert_eq!(game.cells(), glider());
}

#[test]
fn an_unsolvable_puzzle_says_why_and_leaves_the_board_alone() {
    let (mut game, mut scene) = (blank(), named("crowd").scene());
    game.open(glider());
    scene.puzzle.as_mut().unwrap().solution = Pattern::new();
    open_file(&mut game, &scene);
    assert!(game.shows("its solution does not win. The board stopped changing."));
    assert!(!is_playing(&game) && game.cells() == glider());

    game.get_mut::<Settings>().language = Some(Language::Spanish);
    scene.puzzle.as_mut().unwrap().budget = 5_000;
    open_file(&mut game, &scene);
    assert!(game.shows("entre 1 y 1.000"));
    game.click("Abrir solo sus células");
    assert!(!is_playing(&game) && game.cells() == block());
}

#[test]
fn a_player_s_puzzle_has_a_record_of_its_own_beside_the_stored_ones() {
    let storage = Arc::<MemoryStorage>::default();
    let old = br#"(version: 1, best: {"crowd": 2})"#;
    finish(async |_| storage.write("scores.ron", old).await).unwrap();
    let mut scene = named("crowd").scene();
    scene.name = "crowd".into();
    let mut game = blank_in(&storage);
    open_file(&mut game, &scene);
    tap_each(&mut game, &named("crowd").solution);
    run(&mut game);
    game.quit();

    let (game, own) = (blank_in(&storage), Challenge::of(&scene).unwrap());
    let scores = game.get::<BestScores>();
    assert_eq!([scores.of(named("crowd")), scores.of(&own)], [Some(2), Some(1)]);
}

#[test]
fn the_author_s_annotations_come_along_and_the_tour_does_not() {
    let mut scene = Scene::new(block());
    scene.generation = 7;
    let label = Shape::Label { at: Cell::new(2, -5).into(), text: "A block".into() };
    let label = Annotation { span: Some((5, 10)), ..Annotation::new(label, 16.0) };
    (scene.markup.annotations, scene.markup.tour) = (vec![label.clone()], vec![Stop::default()]);
    let mut game = blank();
    game.act(ChangeBoard::Open(Box::new(scene)));
    game.command("make-puzzle");
    prove(&mut game, &cells([(1, 2)]));
    game.click("Save as a file");
    let last = game.get_mut::<Messages<Outgoing>>().drain().last();
    let Some(Outgoing::File { name, bytes }) = last else { panic!("{last:?}") };
    assert_eq!(name, "My puzzle.ron");

    let mut pupil = blank();
    pupil.act(ReadPattern { name, bytes, stamp: false });
    let markup = &pupil.get::<Workspace>().details().markup;
    assert!(is_playing(&pupil) && markup.tour.is_empty());
    assert_eq!(markup.annotations, [Annotation { span: Some((0, 3)), ..label }]);
    pupil.frames(120);
    assert!(pupil.shows("A block") && pupil.get::<View>().free.contains(pupil.point((2, -5))));
}

#[test]
fn the_author_is_told_when_doing_nothing_wins() {
    let mut game = blank();
    game.open(cells([(0, 0)]));
    game.command("make-puzzle");
    prove(&mut game, &cells([(2, 2)]));
    game.wait_until(|game| game.shows("without adding a cell"));
}

#[test]
fn at_phone_width_every_step_has_its_buttons_in_sight_and_leaves_room_for_the_board() {
    let mut game = blank();
    make_crowd(&mut game);
    game.get_mut::<Settings>().language = Some(Language::Spanish);
    game.resize(360.0, 740.0);
    for step in Step::ALL {
        go_to(&mut game, step);
        let button = game.find(if step == Step::Solve { "Copiar enlace" } else { "Siguiente" });
        let view = game.get::<View>();
        assert!(view.window.contains(button) && button.y < view.free.top(), "{step:?}");
        assert!(view.free.height() > 200.0 || matches!(step, Step::Words | Step::Solve));
    }
}

#[test]
fn a_link_from_a_try_at_the_proof_is_the_puzzle_or_says_that_it_is_not() {
    let mut game = blank();
    game.open(block());
    game.command("make-puzzle");
    go_to(&mut game, Step::Area);
    drag(&mut game, &[(1, 1), (4, 4)]);
    game.act(MakePuzzle::Solve);
    tap_each(&mut game, &cells([(1, 2)]));
    copied_by(&mut game, Share::CopyLink);
    assert!(game.shows("That has only the cells"));
    run(&mut game);
    let shared = read(&copied_by(&mut game, Share::CopyLink));
    assert_eq!(shared.pattern, block());
    assert!(finish(async |cx| Challenge::verified(&shared, cx).await).is_ok());
}

#[test]
fn a_draft_whose_only_change_is_its_cells_or_its_name_is_kept() {
    let draw = |game: &mut Game| drag(game, &[(9, 9)]);
    let rename = |game: &mut Game| game.get_mut::<Draft>().name = "Another".into();
    for change in [draw, rename] {
        let mut game = blank();
        make_crowd(&mut game);
        game.click("Save in My puzzles");
        go_to(&mut game, Step::Cells);
        change(&mut game);
        game.frames(2);
        let draft = game.get::<Draft>().clone();
        game.act(MakePuzzle::Close);
        assert!(draft.is_begun && *game.get::<Draft>() == draft);
    }
}

#[test]
fn a_scene_that_is_opened_while_the_editor_shows_does_not_become_the_draft() {
    let mut game = blank();
    make_crowd(&mut game);
    game.open(glider());
    game.frames(3);
    assert!(game.shows("Your draft is kept") && !game.shows("Words"));
    game.command("make-puzzle");
    game.frames(3);
    game.click("the cells that it had");
    go_to(&mut game, Step::Solve);
    assert!(game.shows("Your puzzle is ready") && game.cells() == block());
}

#[test]
fn a_puzzle_from_a_link_outlasts_a_reload_and_can_be_found_after_it_is_left() {
    let storage = Arc::default();
    let link = format::link(&named("crowd").scene(), Game::SITE).unwrap();
    let mut game = restart(blank_in(&storage), &storage, Some(PlatformEvent::Link(link.clone())));
    tap_each(&mut game, &cells([(4, 4)]));
    let tried = game.cells();
    assert_eq!(tried.population(), 5);
    for input in [None, Some(PlatformEvent::Link(link)), None] {
        game = restart(game, &storage, input);
        assert!(is_playing(&game) && game.cells() == tried);
    }
    game.act(Move::Leave);
    let mut game = restart(game, &storage, None);
    assert!(!is_playing(&game));
    game.command("recover");
    game.act(Recover(0));
    assert!(is_playing(&game) && game.cells() == tried);
}

#[test]
fn cells_that_are_drawn_in_the_first_step_are_a_draft() {
    let mut game = blank();
    game.command("make-puzzle");
    game.frames(3);
    tap_each(&mut game, &block());
    game.open(glider());
    game.command("make-puzzle");
    game.frames(3);
    game.click("the cells that it had");
    assert_eq!(game.cells(), block());
}
