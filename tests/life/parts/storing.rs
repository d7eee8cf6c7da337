//! Parts in scenes and links.

use vivarium_analysis::circuit::{Medium, cells_of};
use vivarium_engine::parts::{MAX_PARTS, Part, Parts};
use vivarium_engine::{Scene, Transform};
use vivarium_formats::{Format, link, read, write};

use super::part;

fn scene(count: usize) -> Scene {
    let names = ["Snark", "Gun, period 30", "Bouncer"];
    let place = |it: usize| (60 * (it % 40) as i64, 60 * (it / 40) as i64);
    let part = |it| Part {
        turn: Transform::ALL[it % 8],
        group: it as u32 % 3,
        ..part(names[it % 3], place(it))
    };
    let parts = Parts::from_iter((0..count).map(|it| part(it).later(it as i128)));
    let mut scene = Scene::new(cells_of(&parts, Medium::Life));
    scene.markup.parts = parts;
    scene
}

fn text(scene: &Scene) -> String {
    String::from_utf8(write(scene, Format::Ron).unwrap().bytes).unwrap()
}

#[test]
fn parts_come_back_from_a_scene_and_a_link() {
    let link = |scene: &Scene| link(scene, "https://example.org/").unwrap();
    for (count, write) in [(MAX_PARTS, text as fn(&Scene) -> String), (200, link)] {
        let scene = scene(count);
        let opened = read(write(&scene).as_bytes()).unwrap().scene;
        assert_eq!((opened.markup, opened.pattern), (scene.markup, scene.pattern));
    }
}

#[test]
fn damaged_parts_and_too_many_are_refused() {
    let good = text(&scene(3));
    let damage = [
        ("placed: [(0,", "placed: [(7,"),
        ("placed: [(0, 0,", "placed: [(0, 9223372036854775807,"),
        ("period: 30", "period: 0"),
        ("outputs: [(0,", "outputs: [(5,"),
        ("heading: (1, 1)", "heading: (-9223372036854775808, 1)"),
        ("2A", "65535A"),
        ("2A", "2é"),
    ];
    for (from, to) in damage {
        assert!(
            good.contains(from) && read(good.replacen(from, to, 1).as_bytes()).is_err(),
            "{to}"
        );
    }
    let error = read(text(&scene(MAX_PARTS + 1)).as_bytes()).unwrap_err();
    assert!(error.to_string().contains("more than 1000"), "{error}");
}
