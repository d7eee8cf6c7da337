//! `vivarium-cli recipes`: how to make an object.

use clap::Args;
use serde_json::{Value, json};
use vivarium_engine::Rule;
use vivarium_library::{Recipe, all_recipes, collisions_that_make, recipes};

use super::collide::{Common, Found, apgcode, read, rle};
use super::input::Input;
use super::number::grouped;
use super::output::{self, Failure};
use super::progress;

/// Say how to make an object: in Life from gliders alone, and in any rule by one collision
#[derive(Args)]
pub struct Recipes {
    #[command(flatten)]
    object: Input,
    /// Also search the collisions of a spaceship with another, or with a common object; the default
    /// with --json or --ship, and for an object that has no recipe from gliders
    #[arg(long)]
    collisions: bool,
    /// Only look up the recipes from gliders, which is quick
    #[arg(long, conflicts_with_all = ["collisions", "ship"])]
    no_collisions: bool,
    #[command(flatten)]
    common: Common,
}

impl Recipes {
    pub fn run(self) -> Result<(), Failure> {
        let (object, rule) = read(&self.object)?;
        let apgcode = apgcode(&object, &rule)?;
        let Common { ship, json: is_json } = &self.common;
        let recipes = if ship.is_none() { recipes(&apgcode, &rule) } else { &[] };
        let searches = !self.no_collisions && (self.collisions || *is_json || recipes.is_empty());
        let found = searches.then(|| self.search(&apgcode, &rule)).transpose()?;
        if *is_json {
            let bare = || Ok(json!({ "rule": rule.to_string() }));
            let mut report = found.as_ref().map_or_else(bare, Found::json)?;
            report["recipes"] =
                recipes.iter().map(|it| json(it, &rule)).collect::<Result<_, _>>()?;
            return output::print(report);
        }
        let is_in_scope = ship.is_none() && !all_recipes(&rule).is_empty();
        let parts =
            [(is_in_scope || !searches).then(|| text(recipes, &rule)), found.map(|it| it.text())];
        output::print(parts.into_iter().flatten().collect::<Result<Vec<_>, _>>()?.join("\n\n"))
    }

    fn search(&self, apgcode: &str, rule: &Rule) -> Result<Found, Failure> {
        let ships = self.common.ships(&self.object, rule)?;
        let (targets, collisions) = progress::with_bar("Trying collisions", async |cx| {
            collisions_that_make(apgcode, &ships, rule, cx).await
        })?;
        Ok(Found::of(targets, collisions, rule.clone()))
    }
}

fn text(recipes: &[Recipe], rule: &Rule) -> Result<String, Failure> {
    let mut report = format!("Recipes: {}", recipes.len());
    for recipe in recipes {
        let rest = match recipe.escaping {
            0 => "leave nothing else".to_owned(),
            1 => "send 1 glider away".to_owned(),
            count => format!("send {count} gliders away"),
        };
        let (gliders, time) = (recipe.gliders(), grouped(recipe.generations));
        report += &format!("\n\n{gliders} gliders make it in {time} generations, and {rest}\n");
        report += rle(recipe.pattern(), rule)?.trim_end();
    }
    Ok(report)
}

fn json(recipe: &Recipe, rule: &Rule) -> Result<Value, Failure> {
    Ok(json!({
        "gliders": recipe.gliders(),
        "generations": recipe.generations,
        "escaping_gliders": recipe.escaping,
        "rle": rle(recipe.pattern(), rule)?,
    }))
}
