//! Random soups, and the offer to undo what replaces the board.

use bevy_egui::egui::{Key, Modifiers};
use vivarium::game::core::ChangeBoard;
use vivarium::game::features::drawing::{Brush, SetSymmetry, Symmetry};
use vivarium::life::Transform;

use crate::support::{blank, glider, stroke};

#[test]
fn a_soup_and_clearing_offer_undo_until_something_else_changes() {
    for (command, message) in [("soup", "soup replaced the board"), ("clear", "was cleared")] {
        let mut game = blank();
        game.open(glider());
        game.command(command);
        game.frames(3);
        assert!(game.shows(message));
        game.click("Undo");
        assert_eq!(game.cells(), glider());

        game.command(command);
        stroke(&mut game, &[(0, 0)]);
        assert!(!game.shows(message));
    }
}

#[test]
fn a_soup_on_an_empty_board_says_nothing() {
    let mut game = blank();
    game.press(Modifiers::NONE, Key::D);
    assert!(!game.cells().is_empty() && !game.shows("replaced"));
}

#[test]
fn a_soup_has_the_symmetry_on_show_and_the_usual_density() {
    use Transform::*;
    let symmetries: [(_, &[_]); 6] = [
        (Symmetry::LeftRight, &[FlipX]),
        (Symmetry::TopBottom, &[FlipY]),
        (Symmetry::BothMirrors, &[FlipX, FlipY]),
        (Symmetry::HalfTurn, &[HalfTurn]),
        (Symmetry::QuarterTurn, &[Clockwise]),
        (Symmetry::Kaleidoscope, &[Clockwise, FlipX]),
    ];
    for rule in ["B3/S23", "B3/S23:T20,16"] {
        let mut game = blank();
        game.act(ChangeBoard::SetRule(rule.parse().unwrap()));
        for (symmetry, transforms) in symmetries {
            game.act(SetSymmetry(symmetry));
            game.command("soup");
            let centre = game.get::<Brush>().centre;
            let soup = game.cells().translated(-centre.x, -centre.y).unwrap();
            for &transform in transforms {
                assert_eq!(soup.transformed(transform).unwrap(), soup, "{symmetry:?}");
            }
            let density = soup.population() as f64 / soup.bounds().unwrap().area() as f64;
            assert!(rule.contains(':') || (0.2..0.5).contains(&density), "{symmetry:?} {density}");
        }
    }
}
