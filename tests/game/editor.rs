//! Selections, stamps and rewinding.

use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, pos2};
use vivarium::game::core::{Look, Share, Transport, UseTool, Workspace};
use vivarium::game::features::cells::Sprites;
use vivarium::game::features::selection::{EditSelection, Rearrange, SELECT};
use vivarium::life::{Camera, Pattern, Rect, Transform, format};

use crate::support::{blank, cells, copied_by, glider, paste, stroke};

#[test]
fn a_selection_moves_turns_and_leaves_the_rest() {
    let mut game = blank();
    let bystander = cells([(-9, -9)]);
    game.open(cells([(0, 0), (1, 0), (2, 0), (2, 1)]).union(&bystander));
    game.act(Look::At(Some(Camera::new(0, 0, 16.0))));
    game.act(UseTool(SELECT));
    stroke(&mut game, &[(0, 0), (2, 1)]);
    stroke(&mut game, &[(1, 1), (6, 4)]);
    let moved = cells([(5, 3), (6, 3), (7, 3), (7, 4)]).union(&bystander);
    assert_eq!(game.cells(), moved);
    game.input([Event::Text(">".into())]);
    assert_eq!(game.cells(), cells([(6, 3), (6, 4), (6, 5), (5, 5)]).union(&bystander));
    (0..3).for_each(|_| game.act(Rearrange::Turn(Transform::Clockwise)));
    assert_eq!(game.cells(), moved);
    game.act(EditSelection::ClearOutside);
    assert_eq!(game.cells(), moved.difference(&bystander));
}

#[test]
fn cut_puts_rle_on_the_clipboard_and_paste_floats_until_a_click() {
    let mut game = blank();
    game.open(glider());
    game.act(EditSelection::SelectAll);
    let text = copied_by(&mut game, Share::Cut);
    assert!(text.contains("bo$2bo$3o!"), "{text}");
    assert_eq!(format::read(text.as_bytes()).unwrap().scene.pattern, glider());
    paste(&mut game, &text);
    assert!(game.cells().is_empty());
    stroke(&mut game, &[(6, 6)]);
    assert_eq!(game.cells(), glider().translated(5, 5).unwrap());
}

#[test]
fn a_fill_follows_its_seed() {
    let (mut game, area) = (blank(), Rect::new((0, 0), (19, 19)));
    game.act(EditSelection::Select(area));
    let [a, b, again] = [1, 2, 1].map(|seed| {
        game.act(EditSelection::Fill { density: 0.5, seed });
        game.cells()
    });
    assert!(a == again && a != b);
    assert_eq!(a.bounds(), Some(area));
}

#[test]
fn a_collision_can_be_rewound_nudged_and_tried_again() {
    let mut game = blank();
    paste(&mut game, "bo$2bo$3o!");
    game.press(Modifiers::NONE, Key::X);
    (0..4).for_each(|_| game.press(Modifiers::NONE, Key::N));
    stroke(&mut game, &[(0, 0)]);
    // Flipped, it heads left and down; four phases on, it has gone one cell that way.
    let placed = cells([(0, -1), (-1, 0), (1, 1), (0, 1), (-1, 1)]).translated(-1, 1).unwrap();
    assert_eq!(game.cells(), placed);

    game.act(Transport::GoTo(40));
    game.drag(PointerButton::Primary, &[pos2(20.0, 655.0)]);
    assert_eq!((game.get::<Workspace>().generation(), game.cells()), (0, placed.clone()));
    game.press(Modifiers::SHIFT, Key::ArrowRight);
    game.act(Transport::GoTo(40));
    assert_eq!(game.cells(), placed.translated(1 - 10, 10).unwrap());
}

#[test]
fn a_nudge_spares_a_stamp_that_has_left_its_box_and_offers_the_way_back() {
    let mut game = blank();
    paste(&mut game, "bo$2bo$3o!");
    stroke(&mut game, &[(1, 1)]);
    game.act(Transport::GoTo(4));
    game.press(Modifiers::SHIFT, Key::ArrowRight);
    assert_eq!(game.cells(), glider().translated(1, 1).unwrap());
    game.click("Go to that generation");
    game.press(Modifiers::SHIFT, Key::ArrowRight);
    assert_eq!(
        (game.get::<Workspace>().generation(), game.cells()),
        (0, glider().translated(1, 0).unwrap())
    );
}

#[test]
fn the_ghost_says_so_when_nothing_is_left() {
    let mut game = blank();
    game.command("ghost");
    for (stamp, dies) in [("2o!", true), ("2o$o!", false)] {
        paste(&mut game, stamp);
        game.frames(5);
        assert_eq!(game.shows("Nothing is left"), dies);
    }
}

#[test]
fn the_ghost_shows_the_outcome_and_changes_nothing() {
    let mut game = blank();
    game.command("ghost");
    // Three cells in an L become a block.
    paste(&mut game, "2o$o!");
    game.frames(5);
    assert_eq!(game.get::<Sprites>().list.len(), 1 + 3 + 4);
    game.press(Modifiers::NONE, Key::Escape);
    assert_eq!((game.get::<Sprites>().list.len(), game.cells()), (1, Pattern::new()));
}
