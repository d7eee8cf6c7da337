//! Copying and cutting, with a clipboard that may refuse.

use bevy::prelude::Messages;
use vivarium::game::core::Share;
use vivarium::game::platform::Outgoing;

use crate::support::{blank, copied_by, glider, stroke};
use crate::windowless::Game;

fn with_a_glider_selected() -> Game {
    let mut game = blank();
    game.open(glider());
    game.command("select-all");
    game
}

#[test]
fn cut_cells_stay_unless_the_clipboard_takes_them() {
    for (refuses, population) in [(true, 5), (false, 0)] {
        let mut game = with_a_glider_selected();
        game.set_clipboard_refuses(refuses);
        game.act(Share::Cut);
        game.frames(3);
        assert_eq!(game.cells().population(), population);
        assert_eq!(game.shows("Nothing was copied"), refuses);
    }
}

#[test]
fn copying_no_cells_leaves_the_clipboard_alone() {
    let mut game = blank();
    game.open(glider());
    game.command("select");
    stroke(&mut game, &[(-4, -4), (-2, -2)]);
    for request in [Share::Copy, Share::Cut] {
        game.act(request);
        assert!(game.get::<Messages<Outgoing>>().is_empty());
        game.frames(3);
        assert!(game.shows("no live cells to copy"));
    }
}

#[test]
fn a_link_that_the_clipboard_refuses_is_offered_as_text() {
    for refuses in [true, false] {
        let mut game = with_a_glider_selected();
        game.set_clipboard_refuses(refuses);
        let link = copied_by(&mut game, Share::CopyLink);
        game.frames(3);
        assert_eq!((game.shows(&link), game.shows("Link copied")), (refuses, !refuses));
    }
}
