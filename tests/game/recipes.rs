//! "How do I make this?"

use bevy_egui::egui::{Event, Key, Modifiers};
use vivarium::game::core::{
    ChangeBoard, Confirm, Language, Playback, Settings, UseTool, Workspace,
};
use vivarium::game::features::challenges::Move;
use vivarium::game::features::objects::INSPECT;
use vivarium::game::features::selection::EditSelection;
use vivarium::life::analysis::identify;
use vivarium::life::{Pattern, Rule};

use crate::support::{after, answer, blank, built_in_at, play_until, stroke, tap, with};
use crate::windowless::Game;

fn apgcode(cells: &Pattern) -> String {
    identify(cells, &Rule::life()).unwrap().apgcode().unwrap().into()
}

fn ask(game: &mut Game) {
    game.command("how-to-make");
    game.frames(5);
}

#[test]
fn an_object_s_card_leads_to_a_recipe_that_plays_until_it_is_made() {
    let mango = built_in_at("mango", (0, 0));
    let mut game = blank();
    game.open(mango.clone());
    game.act(UseTool(INSPECT));
    let cell = mango.cells().next().unwrap();
    stroke(&mut game, &[(cell.x, cell.y)]);
    game.wait_until(|game| game.shows("How do I make this?"));
    game.frames(3);
    game.click("How do I make this?");
    game.frames(3);
    assert!(game.shows("3 gliders") && game.shows("Nothing else is left"));
    game.click("Play it");
    assert!(game.get::<Playback>().running && game.cells().population() == 15);
    play_until(&mut game, |game| game.get::<Workspace>().pattern().population() == 8);
    assert_eq!(apgcode(&after(&game.cells(), 500)), apgcode(&mango));
    game.act(ChangeBoard::Undo);
    assert_eq!(game.cells(), mango);
}

#[test]
fn the_selection_s_recipe_is_placed_beside_what_is_on_the_board() {
    let (pulsar, block) = (built_in_at("pulsar", (500, 0)), built_in_at("block", (600, 0)));
    let mut game = with(&pulsar.union(&block));
    game.act(EditSelection::Select(pulsar.bounds().unwrap()));
    answer(&mut game, "commands", "how do I make");
    game.frames(3);
    game.click("Place it");
    game.act(Confirm);
    let placed = game.cells().difference(&pulsar.union(&block));
    assert_eq!((placed.population(), apgcode(&after(&placed, 500))), (15, apgcode(&pulsar)));
}

#[test]
fn the_list_is_searched_and_a_recipe_played_with_the_keyboard_alone() {
    let mut game = blank();
    answer(&mut game, "commands", "how do I make");
    game.input([Event::Text("pentadecathlon".into())]);
    for key in [Key::Tab, Key::Enter, Key::Enter, Key::Space] {
        game.frames(3);
        game.press(Modifiers::NONE, key);
    }
    assert!(!game.get::<Playback>().running);
    assert_eq!(apgcode(&after(&game.cells(), 500)), "xp15_4r4z4r4");
}

#[test]
fn on_a_phone_in_spanish_a_tap_plays_it_and_clears_the_board_of_the_sheet() {
    let mut game = with(&built_in_at("long-boat", (0, 0)));
    game.get_mut::<Settings>().language = Some(Language::Spanish);
    game.resize(390.0, 844.0);
    ask(&mut game);
    game.frames(15);
    let button = game.find("Reproducir");
    tap(&mut game, button);
    game.frames(15);
    assert!(game.get::<Playback>().running && !game.shows("3 planeadores"));
}

#[test]
fn it_says_why_there_is_no_recipe() {
    let mut game = with(&built_in_at("copperhead", (0, 0)));
    ask(&mut game);
    assert!(game.shows("no recipe for that object") && game.shows("Objects with a recipe"));
    game.open(built_in_at("acorn", (0, 0)));
    game.command("select-all");
    ask(&mut game);
    assert!(game.shows("not one small still life") && !game.shows("no recipe for that object"));
    game.act(ChangeBoard::SetRule("B36/S23".parse().unwrap()));
    ask(&mut game);
    assert!(game.shows("work in Life"));
    game.act(Move::Enter(0));
    ask(&mut game);
    assert!(!game.shows("Objects with a recipe"));
}
