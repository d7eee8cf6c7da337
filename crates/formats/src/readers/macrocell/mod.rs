//! Macrocell: Golly's quadtree, one node to a line, children before their parents.
//!
//! A line of `.`, `*` and `$` is a square of 8 × 8 cells. `5 1 0 0 2` is a square of 2^5 cells a
//! side, with the first node in its north-west quarter, the second in its south-east, and nothing
//! in the others. With more states, `1 0 3 0 2` is a square of 2 × 2 cells in those states.
//! The last node is the root, and its south-east quarter starts at (0, 1).

mod tree;

use vivarium_engine::{Rule, Scene};

use super::notes::{self, Notes};
use super::opened::Opened;
use super::source::Source;
use super::values::{generation, state};
use crate::shared::{Format, RULE_FILE_MARK, ReadError, Warning, after};

/// Reads a file, which is under `rule` unless it states one.
pub async fn read(mut source: Source<'_>, mut rule: Rule) -> Result<Opened, ReadError> {
    let (mut notes, mut rule_file, mut start) = (Notes::default(), String::new(), 0);
    let mut tree = tree::Tree::new(source.memory);
    let mut in_timeline = false;
    while let Some(line) = source.line().await {
        let line = line.trim_start();
        let step = match line.strip_prefix('#').map(|comment| (comment, notes::tagged(comment))) {
            Some((comment, _)) if comment.starts_with("FRAME") => {
                in_timeline = true;
                Ok(())
            }
            Some(_) if let Some(text) = line.strip_prefix(RULE_FILE_MARK) => {
                rule_file.extend([text, "\n"]);
                Ok(())
            }
            Some((comment, _)) if let Some(text) = notes::stated_rule(comment) => {
                let mut source = source.clone();
                source.rule_files.attached.push((&rule_file, 2));
                source.rule(text).map(|stated| rule = stated)
            }
            Some((_, Some(('G', text)))) if !text.starts_with(char::is_alphabetic) => {
                generation(text.trim()).map(|number| start = number)
            }
            Some((comment, _)) => {
                notes.hashed(comment);
                Ok(())
            }
            None if after(line, "[M2]").is_some() => Ok(()),
            None => tree.add(line, &rule),
        };
        step.map_err(|cause| source.error(line, cause))?;
    }
    let warnings = Vec::from_iter((!in_timeline && tree.has_orphans()).then_some(Warning::Orphans));
    let pattern = tree.finish(source.cx).await?;
    // A rule may also be stated below the nodes.
    state(pattern.highest_state().into(), &rule)?;
    let scene = Scene { pattern, rule, generation: start, ..Scene::default() };
    let opened = Opened::new(scene, Format::Macrocell).with_notes(notes);
    Ok(Opened { warnings, has_unread_parts: in_timeline, ..opened })
}
