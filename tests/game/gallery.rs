//! The Library tab.

use bevy_egui::egui::Event;
use vivarium::game::features::files::ManageScenes;
use vivarium::game::features::library::{Gallery, LIBRARY_TAB};
use vivarium::library::find_built_in;

use crate::support::{blank, glider, show_tab, stroke};

#[test]
fn a_search_finds_saved_and_built_in_scenes_which_open_and_stamp() {
    let mut game = blank();
    game.open(glider());
    game.act(ManageScenes::Save {
        name: "My pentadecathlon".into(),
        selection: false,
        overwrite: false,
    });
    show_tab(&mut game, LIBRARY_TAB);
    game.click("Search");
    game.input([Event::Text("PENTADECA".into())]);
    game.frames(2);
    let found: Vec<_> = game.get::<Gallery>().names().collect();
    assert_eq!(found[0], "My pentadecathlon");
    assert!(found.contains(&"Pentadecathlon") && !found.contains(&"Block"));

    game.click_exactly("Pentadecathlon");
    assert!(game.shows("Repeats every 15 generations"));
    game.click("Stamp");
    stroke(&mut game, &[(0, 12)]);
    let built_in = &find_built_in("pentadecathlon").unwrap().pattern;
    assert_eq!(game.cells().population(), 5 + built_in.population());

    game.click("Open");
    assert_eq!(&game.cells(), built_in);
}
