//! `vivarium-cli match`: finds the copies of a pattern, and replaces them.

use clap::Args;
use serde_json::{Value, json};
use vivarium_engine::{Budget, Pattern};
use vivarium_finder::copies::Lookup;

use super::input::Input;
use super::machine::Resources;
use super::number::grouped;
use super::output::{self, Failure};
use super::pattern_file::SaveAs;
use super::progress;

/// The most copies that are listed. All are counted and replaced.
const MOST_LISTED: usize = 100_000;

/// Find the copies of a pattern, in any orientation and phase, and replace them
#[derive(Args)]
pub struct Match {
    #[command(flatten)]
    board: Input,
    /// What to look for, given as the input is
    #[arg(long, value_name = "PATTERN")]
    find: String,
    /// Also where it is part of something, and other cells touch it
    #[arg(long)]
    touching: bool,
    /// What to put in each copy's place, middle on middle, or `nothing`
    #[arg(long, value_name = "PATTERN", requires = "output")]
    replace: Option<String>,
    #[command(flatten)]
    save_as: SaveAs,
    #[command(flatten)]
    resources: Resources,
    /// Report in JSON
    #[arg(long)]
    json: bool,
}

impl Match {
    pub fn run(self) -> Result<(), Failure> {
        let memory = self.resources.memory();
        let (file, opened) = (self.save_as.file(memory)?, self.board.opened(memory)?);
        if file.is_some() && self.replace.is_none() {
            return Err("-o saves the board with its copies replaced, so it needs --replace".into());
        }
        file.iter().try_for_each(|file| file.check_input(&self.board, &opened))?;
        let mut scene = opened.scene;
        let read = |input: &str| {
            let other = self.board.beside(input).scene(memory)?;
            Ok::<_, Failure>(other.rule.convert(&other.pattern, &scene.rule))
        };
        let mut lookup = Lookup::new(&read(&self.find)?, &scene.rule.at(scene.generation));
        lookup.may_touch = self.touching;
        let replacement = |it: &str| if it == "nothing" { Ok(Pattern::new()) } else { read(it) };
        lookup.replacement = self.replace.as_deref().map(replacement).transpose()?;
        let copies = progress::beside_bar("Matching", |cx| {
            lookup.find_watched(&scene.pattern, &self.resources.options(), cx, Budget::unlimited())
        });
        let copies = copies.expect("an unlimited budget is never spent")?;
        if let Some(file) = file {
            scene.pattern = copies.replaced(&scene.pattern);
            scene.behaviour = None;
            file.write(&scene)?;
        }
        let (count, listed) = (copies.count(), copies.list(MOST_LISTED));
        if count > listed.len() as u128 {
            output::tell(
                "note",
                format_args!("only {} copies are listed", grouped(listed.len() as u64)),
            );
        }
        let rows =
            listed.iter().map(|(bounds, form)| (bounds.top_left(), form.orientation, form.phase));
        if self.json {
            let matches = Value::from_iter(rows.map(|(at, turn, phase)| {
                json!({ "x": at.x.to_string(), "y": at.y.to_string(), "transform": turn.to_string(), "phase": phase })
            }));
            let count = u64::try_from(count).map_or(json!(count as f64), Value::from);
            return output::print(json!({ "count": count, "matches": matches }));
        }
        let mut report = format!("Copies: {}", grouped(count));
        if count > 0 {
            report += "\n           x            y  transform        phase";
        }
        for (at, turn, phase) in rows {
            report += &format!("\n{:>12} {:>12}  {turn:16} {phase:>5}", at.x, at.y);
        }
        output::print(report)
    }
}
