//! `Scene`, `Behaviour` and `Camera`.

use serde_json::{from_value, json, to_value};
use vivarium::life::format::Format;
use vivarium::life::{Behaviour, Camera, Pattern, Rule, Scene, format};

use crate::{glider, rule};

const SCENE: &str = r#"(
    version: 1,
    name: "Glider",
    author: "Richard K. Guy",
    description: "The smallest spaceship.",
    tags: ["spaceship"],
    year: 1969,
    behaviour: Spaceship(period: 4, dx: 1, dy: 1),
    rule: "B36/S23",
    generation: 7,
    camera: (x: 1, y: -2, zoom: 16.0),
    speed: 8.0,
    cells: Points([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]),
)"#;

#[test]
fn a_new_scene_is_unnamed_life_at_generation_0() {
    let scene = Scene::new(glider());
    assert_eq!((scene.name.as_str(), scene.generation), ("", 0));
    assert_eq!((scene.rule, scene.pattern), (Rule::life(), glider()));
    assert_eq!(Scene::default(), Scene::new(Pattern::new()));
}

#[test]
fn every_field_of_a_scene_is_read_and_written() {
    let mut scene = Scene::default();
    scene.name = String::from("Glider");
    scene.author = String::from("Richard K. Guy");
    scene.description = String::from("The smallest spaceship.");
    scene.tags = vec![String::from("spaceship")];
    scene.year = Some(1969u32);
    scene.behaviour = Some(Behaviour::Spaceship { period: 4, dx: 1, dy: 1 });
    scene.rule = rule("B36/S23");
    scene.generation = 7u128;
    scene.camera = Some(Camera::new(1, -2, 16.0));
    scene.speed = Some(8.0f64);
    scene.pattern = glider();

    assert_eq!(format::read(SCENE.as_bytes()).unwrap().scene, scene);
    let written = format::write(&scene, Format::Ron).unwrap();
    assert_eq!(format::read(&written.bytes).unwrap().scene, scene);
}

#[test]
fn a_camera_is_serialised_by_its_fields() {
    let camera = Camera::new(1, -2, 0.5);
    assert_eq!((camera.x, camera.y, camera.zoom), (1i64, -2i64, 0.5f64));
    let json = json!({"x": 1, "y": -2, "zoom": 0.5});
    assert_eq!(to_value(camera).unwrap(), json);
    assert_eq!(from_value::<Camera>(json).unwrap(), camera);
}

#[test]
fn a_behaviour_is_serialised_by_its_variant_and_fields() {
    let (period, dx, dy, lifespan, population) = (4u64, 1i64, -2i64, 130u64, 116u64);
    let motion = json!({"period": 4, "dx": 1, "dy": -2});
    for (behaviour, json) in [
        (Behaviour::Still, json!("Still")),
        (Behaviour::Oscillator { period }, json!({"Oscillator": {"period": 4}})),
        (Behaviour::Spaceship { period, dx, dy }, json!({"Spaceship": motion})),
        (
            Behaviour::Methuselah { lifespan, population },
            json!({"Methuselah": {"lifespan": 130, "population": 116}}),
        ),
        (Behaviour::Vanishes { lifespan }, json!({"Vanishes": {"lifespan": 130}})),
        (Behaviour::Gun { period }, json!({"Gun": {"period": 4}})),
        (Behaviour::Puffer { period, dx, dy }, json!({"Puffer": motion})),
        (Behaviour::Grows, json!("Grows")),
    ] {
        assert_eq!(to_value(behaviour).unwrap(), json);
        assert_eq!(from_value::<Behaviour>(json).unwrap(), behaviour);
    }
}
