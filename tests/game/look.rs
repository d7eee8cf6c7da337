//! The glow and the trails, and the plain look.

use bevy_egui::egui::{Key, Modifiers};
use vivarium::game::core::{Look, Settings, icon};
use vivarium::game::features::cells::Sprites;
use vivarium::game::features::challenges::Move;
use vivarium::life::{Camera, Pattern, Rect};

use crate::support::{glider, with};
use crate::windowless::Game;

/// How many sprites there are besides the grid, and how many of them glow.
fn counts(game: &mut Game) -> (usize, usize) {
    game.frames(30);
    let sprites = game.get::<Sprites>();
    (sprites.list.len() - 1, sprites.glowing.len())
}

#[test]
fn a_glider_glows_and_leaves_a_trail_until_one_click_or_reduced_motion_makes_it_plain() {
    let mut game = with(&glider());
    (0..12).for_each(|_| game.press(Modifiers::NONE, Key::Period));
    let (all, glowing) = counts(&mut game);
    assert!(all > 12 && glowing == 5, "{all} {glowing}");
    game.click(icon::SQUARES_FOUR);
    assert_eq!(counts(&mut game), (5, 0));
    game.click(icon::SQUARES_FOUR);
    game.get_mut::<Settings>().reduced_motion = true;
    assert_eq!(counts(&mut game), (5, 0));
}

#[test]
fn cells_glow_at_every_zoom_unless_they_fill_the_window() {
    let mut game = with(&glider());
    for zoom in [64.0, 4.0, 1.0, 1.0 / 1024.0] {
        game.act(Look::At(Some(Camera::new(0, 0, zoom))));
        assert!(counts(&mut game).1 > 0, "{zoom}");
    }
    let mut game = with(&Pattern::filled(Rect::new((-99, -99), (99, 99))));
    assert_eq!(counts(&mut game).1, 0);
}

#[test]
fn another_board_leaves_no_trail() {
    let mut game = with(&glider());
    game.press(Modifiers::NONE, Key::Period);
    game.act(Move::Enter(0));
    game.frames(30);
    game.act(Move::Leave);
    assert_eq!(counts(&mut game), (5, 5));
}
