//! The table of recipes from gliders.

use vivarium::library::{Recipe, find_built_in, recipes};
use vivarium::life::analysis::{census, identify};
use vivarium::life::{Cell, Pattern, Rule, Simulation, format};
use vivarium_library::{all_recipes, commonest};

use crate::reference;

/// The cells that each glider is moved back, on each axis.
const FAR: i64 = 5000;

fn by_reference(pattern: &Pattern, generations: u64) -> Pattern {
    let life = Rule::life();
    (0..generations).fold(pattern.clone(), |cells, _| reference::next(&cells, &life).unwrap())
}

fn by_engine(pattern: &Pattern, generations: u64) -> Pattern {
    let mut simulation = Simulation::new(pattern, &Rule::life()).unwrap();
    simulation.run(generations.into()).unwrap();
    simulation.pattern()
}

/// It fails unless the recipe is so many separate gliders.
fn from_far_away(recipe: &Recipe) -> Pattern {
    let (mut rest, mut far) = (recipe.pattern(), Pattern::new());
    for _ in 0..recipe.gliders() {
        let first = rest.cells().next().unwrap();
        let is_near = |it: &Cell| (it.x - first.x).abs() <= 2 && (it.y - first.y).abs() <= 2;
        let glider = Pattern::from_cells(rest.cells().filter(is_near)).unwrap();
        let later = by_reference(&glider, 4);
        let is_its_way = |&(x, y): &(i64, i64)| glider.translated(x, y).unwrap() == later;
        let (x, y) = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().find(is_its_way).unwrap();
        assert_eq!(glider.population(), 5);
        far = far.union(&glider.translated(-FAR * x, -FAR * y).unwrap());
        rest = rest.difference(&glider);
    }
    assert!(rest.is_empty());
    far
}

#[test]
fn every_recipe_is_gliders_that_come_from_far_away_and_leave_what_it_says() {
    let (life, rows) = (Rule::life(), include_str!("../../crates/library/assets/recipes.tsv"));
    assert_eq!(all_recipes(&life).len(), rows.lines().count() - 1);
    for recipe @ Recipe { apgcode, generations, escaping, .. } in all_recipes(&life) {
        let start = by_engine(&from_far_away(recipe), 4 * FAR as u64);
        assert_eq!(start, recipe.pattern(), "{apgcode}");
        let made = census(&by_engine(&start, *generations), &life).unwrap();
        let objects =
            made.tallies().iter().flat_map(|it| vec![it.identity().apgcode(); it.count()]);
        let mut objects = Vec::from_iter(objects.flatten());
        objects.sort_by_key(|it| it != apgcode);
        assert_eq!(objects, [vec![*apgcode], vec!["xq4_153"; *escaping]].concat());
        assert_eq!(made.settled_at(), Some(0), "{apgcode}");
    }
}

#[test]
fn the_forty_commonest_objects_have_a_clean_recipe() {
    for apgcode in commonest().take(40) {
        let first = recipes(apgcode, &Rule::life()).first();
        assert_eq!(first.map(|it| it.escaping), Some(0), "{apgcode}");
    }
}

#[test]
fn five_objects_that_no_two_gliders_make_take_three() {
    let life = Rule::life();
    for name in ["long-boat", "mango", "lightweight-spaceship", "pulsar", "pentadecathlon"] {
        let object = identify(&find_built_in(name).unwrap().pattern, &life).unwrap();
        let recipe = &recipes(object.apgcode().unwrap(), &life)[0];
        let made = identify(&by_reference(&recipe.pattern(), recipe.generations), &life).unwrap();
        assert_eq!((recipe.gliders(), made.apgcode()), (3, object.apgcode()), "{name}");
    }
}

#[test]
fn a_second_recipe_takes_fewer_gliders_and_sends_some_away() {
    for recipes in all_recipes(&Rule::life()).chunk_by(|a, b| a.apgcode == b.apgcode) {
        if let [first, second] = recipes {
            assert!(
                first.escaping == 0 && second.escaping > 0 && second.gliders() < first.gliders()
            );
        }
        assert!(recipes.len() <= 2 && format::read(recipes[0].apgcode.as_bytes()).is_ok());
    }
}

#[test]
fn only_life_has_recipes_whatever_its_marks_and_edges() {
    let count = |rule: &str| recipes("xs4_33", &rule.parse().unwrap()).len();
    assert_eq!(["LifeHistory", "B3/S23:T64,64", "B36/S23"].map(count), [1, 1, 0]);
}
