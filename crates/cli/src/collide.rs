//! `vivarium-cli collide`: the ways in which a spaceship can hit something.

use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use vivarium_analysis::collision::{Collision, Outcome, Product, compass_point};
use vivarium_analysis::{Cycle, Identity, collision, identify};
use vivarium_engine::job::finish;
use vivarium_engine::{Budget, Pattern, Rule, Scene};
use vivarium_formats::Format;
use vivarium_library::{Names, spaceships};

use super::home::names;
use super::input::Input;
use super::machine::Machine;
use super::number::grouped;
use super::output::{self, Failure};
use super::progress;

/// Fire a spaceship at a target on every lane and in every phase that hits, and list the outcomes
#[derive(Args)]
pub struct Collide {
    #[command(flatten)]
    target: Input,
    /// The way in which the spaceship flies; all ways by default
    #[arg(long, value_enum, ignore_case = true)]
    direction: Option<Direction>,
    /// Only collisions that the target survives
    #[arg(long)]
    survives: bool,
    /// Only collisions that leave nothing
    #[arg(long, conflicts_with_all = ["survives", "makes"])]
    vanishes: bool,
    /// Only collisions that make this object, given as the target is
    #[arg(long, value_name = "OBJECT")]
    makes: Option<String>,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub struct Common {
    /// The spaceship, as a name, a file or an apgcode; by default the rule's smallest built-in one
    #[arg(long, value_name = "INPUT")]
    pub ship: Option<String>,
    /// Report in JSON, with each collision as RLE
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Direction {
    N,
    Ne,
    E,
    Se,
    S,
    Sw,
    W,
    Nw,
}

const DIRECTIONS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/// What was fired at, and with what results.
pub struct Found {
    names: Names,
    rule: Rule,
    targets: Vec<Cycle>,
    collisions: Vec<Collision>,
}

impl Collide {
    pub fn run(self) -> Result<(), Failure> {
        let (target, rule) = read(&self.target)?;
        let targets = vec![finish(async |cx| collision::target(&target, &rule, cx).await)?];
        let mut ships = self.common.ships(&self.target, &rule)?;
        if let Some(direction) = self.direction {
            let ways = Vec::from_iter(ships.iter().map(|ship| DIRECTIONS[compass_point(ship)]));
            ships.retain(|ship| compass_point(ship) == direction as usize);
            if ships.is_empty() {
                return Err(format!("this spaceship flies only {}", ways.join(", ")).into());
            }
        }
        let made = self.makes.map(|it| apgcode(&read(&self.target.beside(&it))?.0, &rule));
        let made = made.transpose()?;
        let collisions = progress::beside_bar("Trying collisions", |cx| {
            collision::explore_on_threads(&targets, &ships, &rule, 0, Budget::unlimited(), cx)
        })?;
        let mut found = Found::of(targets, collisions, rule);
        if self.survives {
            found.keep(|outcome| outcome.target_survives);
        }
        if self.vanishes {
            found.keep(Outcome::leaves_nothing);
        }
        if let Some(apgcode) = made {
            found.keep(|outcome| outcome.makes(&apgcode));
        }
        output::print(if self.common.json { found.json()?.to_string() } else { found.text()? })
    }
}

pub fn read(input: &Input) -> Result<(Pattern, Rule), Failure> {
    let scene = input.scene_to_analyse(&Machine::default())?;
    Ok(collision::plain(&scene.pattern, &scene.rule.at(scene.generation)))
}

pub fn apgcode(object: &Pattern, rule: &Rule) -> Result<String, Failure> {
    let identity = identify(object, rule)?;
    let apgcode = identity.apgcode().filter(|_| identity.motion().is_some());
    Ok(apgcode.ok_or("what is to be made must be a still life, oscillator or spaceship")?.into())
}

pub fn rle(cells: Pattern, rule: &Rule) -> Result<String, Failure> {
    let scene = Scene { rule: rule.clone(), ..Scene::new(cells) };
    Ok(String::from_utf8(vivarium_formats::write(&scene, Format::Rle)?.bytes)?)
}

impl Common {
    pub fn ships(&self, input: &Input, rule: &Rule) -> Result<Vec<Cycle>, Failure> {
        let ship = match &self.ship {
            Some(ship) => read(&input.beside(ship))?.0,
            None => {
                let ships = finish(async |cx| spaceships(rule, cx).await);
                let none = "no built-in spaceship flies under this rule: add --ship";
                ships.first().ok_or(none)?.pattern.clone()
            }
        };
        Ok(finish(async |cx| collision::headings(&ship, rule, cx).await)?)
    }
}

impl Found {
    /// With no collisions, it only names things.
    pub fn new(rule: Rule) -> Self {
        Self::of(Vec::new(), Vec::new(), rule)
    }

    pub fn of(targets: Vec<Cycle>, collisions: Vec<Collision>, rule: Rule) -> Self {
        Self { names: names(), rule, targets, collisions }
    }

    fn name(&self, identity: &Identity) -> Option<&str> {
        self.names.find(identity, &self.rule).map(|record| record.name)
    }

    fn keep(&mut self, is_wanted: impl Fn(&Outcome) -> bool) {
        self.collisions.retain(|it| it.outcome.as_ref().is_some_and(&is_wanted));
    }

    pub fn name_or_code(&self, identity: &Identity) -> String {
        self.name(identity).or(identity.apgcode()).unwrap_or_default().to_owned()
    }

    fn target_names(&self) -> Result<Vec<String>, Failure> {
        let name = |it: &Cycle| Ok(self.name_or_code(&identify(&it.phases()[0], &self.rule)?));
        self.targets.iter().map(name).collect()
    }

    pub fn json(&self) -> Result<Value, Failure> {
        let names = self.target_names()?;
        let each = self.collisions.iter().map(|it| self.json_of(it, &names[it.target]));
        let collisions = each.collect::<Result<Value, _>>()?;
        Ok(json!({ "rule": self.rule.to_string(), "collisions": collisions }))
    }

    pub fn text(&self) -> Result<String, Failure> {
        let names = self.target_names()?;
        let mut report = format!("Collisions: {}", grouped(self.collisions.len() as u64));
        if !self.collisions.is_empty() {
            report += "\ntarget            way  lane  phase  generations  outcome";
        }
        for Collision { target, shot, outcome, .. } in &self.collisions {
            let time = outcome.as_ref().map_or("-".into(), |it| grouped(it.generations));
            let words = outcome.as_ref().map_or("does not settle".into(), |it| self.words(it));
            let (target, way) = (&names[*target], DIRECTIONS[shot.direction]);
            report += &format!(
                "\n{target:17.17} {way:3} {:>5} {:>6} {time:>12}  {words}",
                shot.lane, shot.phase
            );
        }
        Ok(report)
    }

    /// What is left and what flies off, if anything.
    pub fn products(&self, outcome: &Outcome) -> Vec<String> {
        let list = |heading: &str, flies: bool| {
            let products = outcome.products.iter().filter(|it| it.flies_off() == flies);
            let names = Vec::from_iter(products.map(|Product { identity, count }| {
                format!("{count} × {}", self.name_or_code(identity))
            }));
            (!names.is_empty()).then(|| format!("{heading} {}", names.join(", ")))
        };
        list("leaves", false).into_iter().chain(list("sends out", true)).collect()
    }

    fn words(&self, outcome: &Outcome) -> String {
        let parts = [
            outcome.leaves_nothing().then(|| "nothing left".to_owned()),
            outcome.target_survives.then(|| "target survives".to_owned()),
        ];
        Vec::from_iter(parts.into_iter().flatten().chain(self.products(outcome))).join("; ")
    }

    /// The products that fly off, or those that do not.
    pub fn products_json(&self, outcome: Option<&Outcome>, flies: bool) -> Value {
        let products = outcome.iter().flat_map(|it| &it.products);
        Value::from_iter(products.filter(|it| it.flies_off() == flies).map(|it| {
            let name = self.name(&it.identity);
            json!({ "apgcode": it.identity.apgcode(), "name": name, "count": it.count })
        }))
    }

    fn json_of(&self, collision: &Collision, target: &str) -> Result<Value, Failure> {
        let Collision { shot, outcome, .. } = collision;
        let start = self.targets[collision.target].phases()[0].union(&shot.ship);
        Ok(json!({
            "target": target,
            "direction": DIRECTIONS[shot.direction],
            "lane": shot.lane,
            "phase": shot.phase,
            "contact": shot.contact,
            "generations": outcome.as_ref().map(|it| it.generations),
            "target_survives": outcome.as_ref().is_some_and(|it| it.target_survives),
            "left": self.products_json(outcome.as_ref(), false),
            "escaping": self.products_json(outcome.as_ref(), true),
            "rle": rle(start, &self.rule)?,
        }))
    }
}
