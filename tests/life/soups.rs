//! Our own soups under every family of rule, held to the boards that Golly 5.1 gave.

use std::collections::BTreeMap;

use serde::Deserialize;
use vivarium::life::format::Reader;
use vivarium::life::{EngineKind, Options, Simulation};

use crate::support::at_origin;

#[derive(Deserialize)]
struct Soup {
    file: String,
    /// RLE rows by generation, from the corner of the live cells.
    after: BTreeMap<u32, String>,
}

#[test]
fn every_engine_for_a_rule_gives_the_known_boards() {
    let soups: Vec<Soup> = serde_json::from_str(include_str!("rules.json")).unwrap();
    for Soup { file, after } in soups {
        let scene = Reader::new().read(file.as_bytes()).unwrap().scene;
        for engine in [EngineKind::Auto, EngineKind::Tiles, EngineKind::HashLife] {
            if !engine.runs(&scene.rule) {
                continue;
            }
            let options = Options { engine, ..Options::default() };
            let mut simulation = Simulation::from_scene(&scene, options).unwrap();
            for (&generation, rows) in &after {
                simulation.run(u128::from(generation) - simulation.generation()).unwrap();
                // The rule only has to have every state.
                let known = format!("x = 0, y = 0, rule = /2/256\n{rows}");
                let known = Reader::new().read(known.as_bytes()).unwrap();
                assert_eq!(
                    at_origin(&simulation.pattern()),
                    at_origin(&known.scene.pattern),
                    "{} at {generation} on {engine:?}",
                    scene.rule
                );
            }
        }
    }
}
