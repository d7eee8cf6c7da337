//! Analysis of the built-in scenes, against the published figures that each one states.

use vivarium::library::{built_in, find_built_in, name_of};
use vivarium::life::analysis::{census, identify};
use vivarium::life::{Behaviour, Grid, Neighbourhood, Rule, Transform};

use crate::analysis::after;

#[test]
fn every_built_in_object_is_named_in_another_phase_and_orientation() {
    for (built_in, transform) in built_in().iter().zip(Transform::ALL.iter().cycle()) {
        let scene = &built_in.scene;
        let period = match scene.behaviour {
            Some(Behaviour::Still) => 1,
            Some(Behaviour::Oscillator { period } | Behaviour::Spaceship { period, .. }) => period,
            _ => continue,
        };
        // A square's turns are not a hexagon's, and Nobili's states are arrows, which do not turn.
        let turns = scene.rule.neighbourhood() == Neighbourhood::Moore;
        let pattern = after(&scene.pattern, &scene.rule, 7);
        let pattern = if turns { pattern.transformed(*transform).unwrap() } else { pattern };
        let identity = identify(&pattern, &scene.rule).unwrap();
        assert_eq!(identity.motion().map(|motion| motion.period), Some(period), "{}", scene.name);
        let name = scene.name.trim_end_matches(", marked");
        assert_eq!(name_of(&identity, &scene.rule), Some(name));
        assert_eq!(census(&pattern, &scene.rule).unwrap().settled_at(), Some(0), "{}", scene.name);
    }
}

#[test]
fn every_built_in_methuselah_settles_when_it_is_known_to() {
    for scene in built_in().iter().map(|built_in| &built_in.scene) {
        let (lifespan, population) = match scene.behaviour {
            Some(Behaviour::Methuselah { lifespan, population }) => (lifespan, population),
            Some(Behaviour::Vanishes { lifespan }) => (lifespan, 0),
            _ => continue,
        };
        let ash = census(&scene.pattern, &scene.rule).unwrap();
        let found = (ash.settled_at(), ash.pattern().population());
        assert_eq!(found, (Some(lifespan.into()), population.into()), "{}", scene.name);
    }
}

#[test]
fn a_name_belongs_to_its_rule_on_any_grid() {
    let glider = &find_built_in("glider").unwrap().pattern;
    let name = |rule: Rule| name_of(&identify(glider, &rule).unwrap(), &rule);
    assert_eq!(name(Rule::life().with_grid(Grid::torus(30, 30))), Some("Glider"));
    assert_eq!(name("B38/S238".parse().unwrap()), None);
}
