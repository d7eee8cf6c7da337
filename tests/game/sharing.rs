//! The Share dialog.

use bevy::prelude::{Last, MessageReader};
use vivarium::game::core::{
    ChangeBoard, Language, Look, Playback, Settings, Share, Transport, View, Way,
};
use vivarium::game::features::selection::EditSelection;
use vivarium::game::platform::{Outgoing, ReleaseSite};
use vivarium::library::find_built_in;
use vivarium::life::annotations::{Annotation, Point, Shape};
use vivarium::life::{Camera, Cell, Rect, format};

use crate::painted::{is_in_sight, pictures};
use crate::support::{blank, copied_by, glider, open_built_in, paste, stroke, with};
use crate::windowless::Game;

fn open(game: &mut Game, way: Way) {
    game.act(Share::Open(way));
    game.frames(3);
}

/// Waits until the dialog gives a size, clicks `button`, and gives what goes to the platform.
fn taken(game: &mut Game, button: &str) -> Outgoing {
    game.frames(2);
    game.wait_until(|game| {
        crate::painted::texts(game).iter().any(|it| it.ends_with("B") && it.contains(' '))
    });
    game.frames(40);
    let (sender, sent) = std::sync::mpsc::channel();
    let forward = move |mut outgoing: MessageReader<Outgoing>| {
        outgoing.read().for_each(|message| _ = sender.send(message.clone()))
    };
    game.app.add_systems(Last, forward);
    game.click(button);
    sent.try_iter().last().expect("something should have been sent")
}

fn copied(game: &mut Game, button: &str) -> String {
    let Outgoing::Clipboard(text) = taken(game, button) else { panic!("nothing was copied") };
    text
}

fn saved(game: &mut Game) -> (String, Vec<u8>) {
    let Outgoing::File { name, bytes } = taken(game, "Save") else { panic!("nothing was saved") };
    (name, bytes)
}

#[test]
fn a_link_and_embed_code_are_shown_with_their_sizes_before_they_are_copied() {
    let mut game = with(&glider());
    game.act(Transport::Play);
    game.command("share");
    game.frames(4);
    assert!(!game.get::<Playback>().running && game.shows(Game::SITE));
    let link = copied_by(&mut game, Share::CopyLink);
    assert!(game.shows(&format!("{} B", link.len())));
    assert_eq!(copied(&mut game, "Copy link"), link);

    open(&mut game, Way::Link);
    game.click_exactly("Embed");
    assert!(copied(&mut game, "Copy").starts_with("<iframe"));
}

#[test]
fn without_a_site_a_link_says_where_it_works_and_there_is_no_embed_code() {
    let mut game = with(&glider());
    game.get_mut::<ReleaseSite>().0.clear();
    open(&mut game, Way::Embed);
    assert!(game.shows("knows of none") && !game.shows("<iframe"));
    game.click_exactly("Link");
    assert!(game.shows("only when it is pasted into Vivarium"));
    let link = copied(&mut game, "Copy link");
    assert_eq!(format::read(link.as_bytes()).unwrap().scene.pattern, glider());
}

#[test]
fn a_built_in_scene_s_link_is_its_name_until_it_is_changed() {
    let mut game = blank();
    let by_name = format!("{}#pattern=gosper-glider-gun", Game::SITE);
    for language in [Language::English, Language::Spanish] {
        game.get_mut::<Settings>().language = Some(language);
        game.frames(2);
        paste(&mut game, &by_name);
        game.frames(30);
        assert_eq!(copied_by(&mut game, Share::CopyLink), by_name);
    }
    let changes: [&dyn Fn(&mut Game); 3] =
        [&|game| game.act(Transport::Step), &|game| stroke(game, &[(3, 3)]), &|game| {
            game.act(Look::At(Some(Camera::new(500, 0, 40.0))))
        }];
    for change in changes {
        open_built_in(&mut game, "acorn");
        game.frames(30);
        assert!(copied_by(&mut game, Share::CopyLink).ends_with("#pattern=acorn"));
        change(&mut game);
        let link = copied_by(&mut game, Share::CopyLink);
        assert_eq!(format::read(link.as_bytes()).unwrap().scene.pattern, game.cells());
    }
}

#[test]
fn a_post_has_the_view_and_the_player_s_labels_and_its_tags_hold() {
    let mut scene = find_built_in("tour-gun").unwrap().clone();
    assert!(!scene.markup.tour.is_empty() && !scene.markup.annotations.is_empty());
    let label = Shape::Label { at: Point::from(Cell::new(3, 3)), text: "Mine [/code]".into() };
    scene.markup.annotations.push(Annotation::new(label, 8.0));
    scene.author = "[/CODE][img]".into();
    let mut game = blank();
    game.act(ChangeBoard::Open(Box::new(scene)));
    game.act(Look::At(Some(Camera::new(30, -7, 8.0))));
    open(&mut game, Way::Forum);
    let post = copied(&mut game, "Copy");

    assert!(post.starts_with("[code]\n") && post.ends_with("!\n[/code]"), "{post}");
    assert_eq!(post.matches("[/").count(), 1, "{post}");
    let scene = format::read(post.as_bytes()).unwrap().scene;
    assert_eq!((scene.pattern, scene.camera), (game.cells(), Some(game.get::<View>().frame())));
    let labels = Vec::from_iter(scene.markup.annotations.iter().map(Annotation::text));
    assert_eq!((labels, scene.markup.tour.len()), (vec![Some("Mine [/code]")], 0));
}

#[test]
fn a_file_is_of_the_chosen_format_and_what_it_loses_is_said_first() {
    let mut game = blank();
    open_built_in(&mut game, "tour-gun");
    game.command("export");
    game.frames(3);
    game.click("keeps everything");
    game.click("dots and Os");
    game.wait_until(|game| game.shows("....O") && game.shows("annotations"));
    let (name, bytes) = saved(&mut game);
    assert_eq!(name, "How the Gosper gun works.cells");
    assert_eq!(format::read(&bytes).unwrap().scene.pattern.population(), game.cells().population());
}

#[test]
fn a_picture_has_the_shape_of_the_selection() {
    let mut game = with(&glider());
    game.act(EditSelection::Select(Rect::new((0, 0), (39, 9))));
    open(&mut game, Way::Picture);
    game.wait_until(|game| game.shows("1,280 × 320  ·"));
    assert!(pictures(&mut game).iter().any(|it| (it.aspect_ratio() - 4.0).abs() < 0.1));
    let (_, bytes) = saved(&mut game);
    let reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    assert_eq!(reader.info().size(), (1280, 320));
}

/// Whether the last frame of a GIF has anything as bright as a live cell.
fn ends_with_cells(gif: &[u8]) -> bool {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(gif).unwrap();
    let width = usize::from(decoder.width());
    let mut greens = vec![0; width * usize::from(decoder.height())];
    for frame in decoder.into_iter().map(Result::unwrap) {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, it)| it[3] > 0) {
            greens[(top + at / across) * width + left + at % across] = pixel[1];
        }
    }
    greens.iter().any(|&green| green > 180)
}

#[test]
fn a_film_follows_what_the_camera_follows() {
    let mut game = with(&glider());
    game.act(Look::At(Some(Camera::new(0, 0, 40.0))));
    for is_followed in [false, true] {
        open(&mut game, Way::Film);
        for button in ["GIF", "Small", "Record"] {
            game.click(button);
        }
        let (name, bytes) = saved(&mut game);
        assert_eq!((name.as_str(), ends_with_cells(&bytes)), ("vivarium.gif", is_followed));
        game.act(Look::ToggleFollow);
    }
}

#[test]
fn the_stack_is_offered_as_a_solid_only_while_it_is_on_show() {
    let mut game = with(&glider());
    game.act(Transport::GoTo(8));
    open(&mut game, Way::Link);
    assert!(!game.shows("3D print"));
    game.click("Cancel");
    game.command("stack");
    game.frames(3);
    game.click(vivarium::game::core::icon::PRINTER);
    let (name, bytes) = saved(&mut game);
    let triangles = u32::from_le_bytes(bytes[80..84].try_into().unwrap()) as usize;
    assert_eq!((name.as_str(), bytes.len()), ("vivarium.stl", 84 + 50 * triangles));
    assert!(triangles > 9 * 5 * 12);
}

#[test]
fn on_a_phone_every_way_and_its_button_are_in_sight() {
    let mut game = with(&glider());
    for (width, height) in [(390.0, 844.0), (320.0, 568.0), (844.0, 390.0)] {
        game.resize(width, height);
        open(&mut game, Way::Film);
        game.frames(10);
        for text in ["Link", "Forum", "MP4", "Save"] {
            assert!(is_in_sight(&mut game, text), "{text} at {width}");
        }
    }
}
