//! The finder's searches, on one thread and on all.

mod support;

use std::error::Error;

use support::{fastest, milliseconds};
use vivarium::library::find_built_in;
use vivarium::life::finder::FindError;
use vivarium::life::finder::catalysts::Placer;
use vivarium::life::finder::periodic::{Finder, Goal, Problem, Symmetry};
use vivarium::life::finder::solve::{Answer, Query, Wanted};
use vivarium::life::{Budget, Options, Rule, format};

const HELLO: &str = "x = 24, y = 5\no2bob4obo4bo5b2o$o2bobo4bo4bo4bo2bo$4ob3o2bo4bo4bo2bo$\
    o2bobo4bo4bo4bo2bo$o2bob4ob4ob4o2b2o!";

fn report(
    name: &str,
    search: impl Fn(&Options) -> Result<String, FindError>,
) -> Result<(), FindError> {
    let [one, all] =
        [1, 0].map(|threads| fastest(|| search(&Options { threads, ..Options::default() })));
    println!("{name:36}{:>10.0}{:>10.0}  {}", milliseconds(one.0), milliseconds(all.0), all.1?);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{:36}{:>10}{:>10}", "ms on", "1 thread", "all");
    let ship = |width, height, period, symmetry| Problem {
        dy: -1,
        symmetry,
        ..Problem::new(width, height, period)
    };
    for (name, problem) in [
        ("c/10 in 10 × 16, mirrored", ship(10, 16, 10, Symmetry::LeftRight)),
        ("c/10 in 10 × 30, mirrored", ship(10, 30, 10, Symmetry::LeftRight)),
        ("c/3 in 12 × 12", ship(12, 12, 3, Symmetry::None)),
    ] {
        report(name, |options| {
            let finds = Finder::new(&problem, Goal::First, options)?.run(Budget::unlimited())?;
            Ok(finds.first().and_then(|it| it.identity.apgcode()).unwrap_or("none").to_owned())
        })?;
    }
    let (word, life) = (format::read(HELLO.as_bytes())?.scene.pattern, Rule::life());
    for (name, generations, has_few_cells) in
        [("a parent of HELLO", 1, false), ("with few cells", 1, true), ("a grandparent", 2, false)]
    {
        let mut query = Query::new(&word, &life, Wanted::Parent(generations));
        query.has_few_cells = has_few_cells;
        report(name, |options| match query.solve(options)? {
            Answer::Found(parent) => Ok(format!("{} cells", parent.population())),
            other => Ok(format!("{other:?}")),
        })?;
    }
    for (name, reaction, most) in [
        ("a catalyst that stops a glider", "glider", 1),
        ("two that stop a pi-heptomino", "pi-heptomino", 2),
    ] {
        let mut placer =
            Placer::new(&find_built_in(reaction).ok_or("it is built in")?.pattern, &life);
        placer.most = most;
        report(name, |options| {
            let results = placer.find(options)?;
            let first = results.first().and_then(|it| it.parts[0].apgcode()).unwrap_or_default();
            Ok(format!("{} results, from {first}", results.len()))
        })?;
    }
    Ok(())
}
