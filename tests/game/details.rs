//! A scene's name, author and story go when its pattern does.

use vivarium::game::core::{ChangeBoard, Stroke, Transport, UseTool, Workspace};
use vivarium::game::features::drawing::{ERASER, PENCIL, SetBrush};
use vivarium::game::features::selection::{EditSelection, Rearrange};
use vivarium::life::{Cell, Scene};

use crate::support::{blank, open_built_in};
use crate::windowless::Game;

fn details(game: &Game) -> Scene {
    game.get::<Workspace>().scene()
}

fn is_anonymous(game: &Game) -> bool {
    let Scene { name, author, description, tags, year, behaviour, .. } = details(game);
    (name + &author + &description).is_empty()
        && tags.is_empty()
        && (year, behaviour) == (None, None)
}

fn draw(game: &mut Game, from: Cell, to: Cell) {
    [Stroke::Press(from), Stroke::Drag(to), Stroke::Release]
        .into_iter()
        .for_each(|it| game.act(it));
}

fn delete_all(game: &mut Game) {
    game.act(EditSelection::SelectAll);
    game.act(EditSelection::Delete);
}

#[test]
fn a_pattern_s_details_go_with_its_last_cell_and_undo_brings_them_back() {
    let ways: [fn(&mut Game); 4] = [
        |game| game.command("clear"),
        delete_all,
        |game| {
            let bounds = game.cells().bounds().unwrap();
            let at = |corner: Cell| Cell::new(corner.x, bounds.centre().y);
            game.act(UseTool(ERASER));
            game.act(SetBrush(16));
            draw(game, at(bounds.top_left()), at(bounds.bottom_right()));
        },
        |game| {
            game.act(EditSelection::SelectAll);
            game.act(EditSelection::Fill { density: 0.5, seed: 1 });
        },
    ];
    for remove in ways {
        let mut game = blank();
        open_built_in(&mut game, "gosper-glider-gun");
        let gun = details(&game);
        assert!(gun.author.contains("Gosper"));
        remove(&mut game);
        game.act(UseTool(PENCIL));
        draw(&mut game, Cell::new(0, 90), Cell::new(2, 90));
        assert!(is_anonymous(&game));
        (0..2).for_each(|_| game.act(ChangeBoard::Undo));
        assert_eq!(details(&game), gun);
        game.act(ChangeBoard::Redo);
        assert!(is_anonymous(&game));
    }
}

#[test]
fn what_is_drawn_after_a_pattern_has_died_out_does_not_take_its_name() {
    let mut game = blank();
    open_built_in(&mut game, "diehard");
    game.act(Transport::GoTo(130));
    assert!(!is_anonymous(&game));
    draw(&mut game, Cell::new(0, 0), Cell::new(2, 0));
    assert!(is_anonymous(&game));
}

#[test]
fn a_changed_pattern_keeps_its_credit_but_not_the_claim_of_what_it_does() {
    let changes: [fn(&mut Game); 3] = [
        |game| draw(game, Cell::new(0, 90), Cell::new(2, 90)),
        |game| game.act(ChangeBoard::SetRule("B2/S".parse().unwrap())),
        |game| {
            game.act(EditSelection::SelectAll);
            game.act(Rearrange::Move(100, 0));
        },
    ];
    for change in changes {
        let mut game = blank();
        open_built_in(&mut game, "gosper-glider-gun");
        let gun = details(&game);
        change(&mut game);
        assert_eq!((&details(&game).author, details(&game).behaviour), (&gun.author, None));
        game.act(ChangeBoard::Undo);
        assert!(gun.behaviour.is_some() && details(&game) == gun);
    }
}

#[test]
fn what_the_player_typed_outlasts_the_cells() {
    let mut game = blank();
    open_built_in(&mut game, "gosper-glider-gun");
    let Scene { author, description, .. } = details(&game);
    game.act(ChangeBoard::Describe(["Mine".into(), author, description]));
    delete_all(&mut game);
    assert_eq!((&*details(&game).name, &*details(&game).author), ("Mine", ""));
}
