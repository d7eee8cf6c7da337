//! `vivarium-cli catalysts`: still lifes that change a reaction, and survive it.

use clap::Args;
use serde_json::{Value, json};
use vivarium_engine::Budget;
use vivarium_finder::catalysts::{Leaves, MOST_RESULTS, Placer};

use super::collide::{Found, apgcode, read, rle};
use super::input::Input;
use super::machine::Resources;
use super::output::{self, Failure};
use super::progress::{self, interruption};

/// Place still lifes so that they survive a reaction, and it leaves what is asked
#[derive(Args)]
pub struct Catalysts {
    #[command(flatten)]
    reaction: Input,
    /// The most catalysts to place, up to 3
    #[arg(long, value_name = "N", default_value_t = 1)]
    most: u32,
    /// What is to be left: nothing, spaceship, anything, or one object given as the input is
    #[arg(long, value_name = "WHAT", default_value = "nothing")]
    leaves: String,
    /// A still life to try in place of the nine common ones; it may be repeated
    #[arg(long, value_name = "INPUT")]
    with: Vec<String>,
    #[command(flatten)]
    resources: Resources,
    /// Report in JSON
    #[arg(long)]
    json: bool,
}

impl Catalysts {
    pub fn run(self) -> Result<(), Failure> {
        let (reaction, rule) = read(&self.reaction)?;
        let cells = |input: &String| Ok::<_, Failure>(read(&self.reaction.beside(input))?.0);
        let mut placer = Placer::new(&reaction, &rule);
        placer.most = self.most;
        placer.still_lifes = self.with.iter().map(cells).collect::<Result<_, _>>()?;
        placer.leaves = match self.leaves.to_lowercase().as_str() {
            "nothing" => Leaves::Nothing,
            "spaceship" => Leaves::Spaceship,
            "anything" => Leaves::Anything,
            _ => Leaves::Object(apgcode(&cells(&self.leaves)?, &rule)?),
        };
        let is_interrupted = interruption();
        let results = progress::beside_bar("Placing catalysts", |cx| {
            placer.find_watched(&self.resources.options(), cx, Budget::until(&is_interrupted))
        })?;
        let (namer, mut text, mut all) = (Found::new(rule.clone()), Vec::new(), Vec::new());
        for result in &results {
            let names = Vec::from_iter(result.parts.iter().map(|it| namer.name_or_code(it)));
            let outcome = result.collision.outcome.as_ref();
            let cells = rle(reaction.union(&result.catalysts.phases()[0]), &rule)?;
            let words = outcome.map(|it| namer.products(it)).filter(|it| !it.is_empty());
            let words = words.map_or("leaves nothing".to_owned(), |it| it.join("; "));
            text.push(format!(
                "#C {}\n{cells}",
                output::one_line(&format!("{}: {words}", names.join(", ")))
            ));
            all.push(json!({
                "catalysts": names,
                "contact": result.collision.shot.contact,
                "generations": outcome.map(|it| it.generations),
                "left": namer.products_json(outcome, false),
                "escaping": namer.products_json(outcome, true),
                "rle": cells,
            }));
        }
        let (outcome, note) = match results.len() {
            _ if is_interrupted() => {
                ("stopped", Some("stopped before it had tried every place".to_owned()))
            }
            0 => ("none", Some("none of these still lifes does that".to_owned())),
            MOST_RESULTS => ("found", Some(format!("it stops at {MOST_RESULTS} results"))),
            _ => ("found", None),
        };
        match self.json {
            true => output::print(json!({ "outcome": outcome, "results": Value::from(all) }))?,
            false => drop(output::stream(&text.join("\n"))?),
        }
        note.into_iter().for_each(|note| output::tell("note", note));
        if is_interrupted() {
            std::process::exit(output::INTERRUPTED);
        }
        Ok(())
    }
}
