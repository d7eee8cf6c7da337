//! Keeping the settings, with two games on one store.

use std::sync::Arc;

use vivarium::game::core::{Action, Language, Palette, Settings};
use vivarium_library::MemoryStorage;

use crate::windowless::Game;

fn launch(storage: &Arc<MemoryStorage>) -> Game {
    Game::launch(storage.clone(), None)
}

fn change(game: &mut Game, change: fn(&mut Settings)) {
    game.act(Action::change(change));
    game.frames(1);
    game.wait_for_work();
}

#[test]
fn a_second_tab_keeps_the_first_s_language_and_theme() {
    let storage = Arc::default();
    let [mut first, mut second] = [launch(&storage), launch(&storage)];
    change(&mut first, |it| (it.language, it.dark) = (Some(Language::Spanish), false));
    change(&mut second, |it| it.grid = false);
    change(&mut first, |it| it.palette = Palette::Ember);
    change(&mut second, |it| it.ghost_generations = 7);
    second.quit();
    let expected = Settings {
        language: Some(Language::Spanish),
        dark: false,
        grid: false,
        palette: Palette::Ember,
        ghost_generations: 7,
        ..Settings::default()
    };
    assert_eq!(*launch(&storage).get::<Settings>(), expected);
}

#[test]
fn of_two_changes_to_one_setting_the_later_is_kept() {
    let storage = Arc::default();
    let [mut first, mut second] = [launch(&storage), launch(&storage)];
    change(&mut first, |it| it.palette = Palette::Ember);
    change(&mut second, |it| it.palette = Palette::Orchid);
    change(&mut first, |it| it.grid = false);
    assert_eq!(launch(&storage).get::<Settings>().palette, Palette::Orchid);
}

#[test]
fn a_change_that_could_not_be_stored_is_stored_with_the_next() {
    let storage = Arc::<MemoryStorage>::default();
    let mut game = launch(&storage);
    change(&mut game, |it| it.palette = Palette::Ember);
    storage.set_full(true);
    change(&mut game, |it| it.dark = false);
    storage.set_full(false);
    change(&mut game, |it| it.grid = false);
    assert_eq!(launch(&storage).get::<Settings>(), game.get::<Settings>());
}
