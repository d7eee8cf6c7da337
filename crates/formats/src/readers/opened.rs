//! The result of reading a file.

use serde::{Deserialize, Serialize};
use vivarium_engine::{Cell, Rule, Scene};

use super::notes::Notes;
use super::values;
use crate::shared::script::RowPosition;
use crate::shared::{Format, ReadError, Warning};

/// What a file held.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Opened {
    /// The cells, and whatever else the file stated.
    pub scene: Scene,
    /// What the file was read as.
    pub format: Format,
    /// What the user should know about this reading.
    pub warnings: Vec<Warning>,
    /// The other reading of a file that could be either a board or a list of cells.
    pub alternative: Option<Box<Opened>>,
    /// How many patterns the file holds. [`Reader::pattern`](super::Reader::pattern) chooses one.
    pub pattern_count: usize,
    /// Whether the file also holds something that the scene does not, such as the post around it.
    pub has_unread_parts: bool,
    /// Whether the input only named the scene, as `#pattern=acorn` does.
    pub is_named: bool,
    /// The file's comments, until they are split into a description and a script.
    #[serde(skip)]
    pub(super) comments: String,
    #[serde(skip)]
    pub(super) position: RowPosition,
}

impl Opened {
    pub(super) fn new(scene: Scene, format: Format) -> Self {
        let (warnings, comments, position) = Default::default();
        Self {
            scene,
            format,
            warnings,
            alternative: None,
            pattern_count: 1,
            has_unread_parts: false,
            is_named: false,
            comments,
            position,
        }
    }

    pub(super) fn named(scene: Scene) -> Self {
        Self { is_named: true, ..Self::new(scene, Format::Link) }
    }

    pub(super) fn with_notes(mut self, notes: Notes) -> Self {
        self.alternative = self.alternative.map(|other| Box::new(other.with_notes(notes.clone())));
        (self.scene.name, self.scene.author) = (notes.name, notes.author);
        Self { comments: notes.comments.trim_matches('\n').to_owned(), ..self }
    }

    /// Puts the scene under another rule. A pattern that is off the new grid but would fit on it is
    /// moved to its middle.
    fn change_rule(&mut self, rule: &Rule) -> Result<(), ReadError> {
        let Scene { pattern, rule: old, script, .. } = &mut self.scene;
        if old.has_marks() && !rule.has_marks() {
            self.warnings.extend(old.flatten(pattern).is_none().then_some(Warning::Walls));
            for paste in &mut script.pastes {
                paste.cells = old.live_cells(&paste.cells);
            }
            *pattern = old.live_cells(pattern);
        }
        let pasted = self.scene.script.pastes.iter().map(|paste| &paste.cells);
        for cells in pasted.chain([&self.scene.pattern]) {
            values::state(cells.highest_state().into(), rule)?;
        }
        let area = rule.grid().area();
        if let Some(bounds) = self.scene.pattern.bounds()
            && area.union(bounds) != area
            && bounds.width() <= area.width()
            && bounds.height() <= area.height()
        {
            let [x, y] = [bounds.width(), bounds.height()].map(|side| -((side / 2) as i64));
            self.scene.pattern = self.scene.pattern.moved_to(Cell::new(x, y))?;
            self.warnings.push(Warning::MovedOntoGrid);
        }
        if self.scene.rule != *rule {
            (self.scene.rule, self.scene.behaviour) = (rule.clone(), None);
        }
        Ok(())
    }

    /// The scene under `rule` if there is one, without the cells that its grid has no room for.
    pub(crate) fn under(mut self, rule: Option<&Rule>) -> Result<Self, ReadError> {
        rule.map_or(Ok(()), |rule| self.change_rule(rule))?;
        let inside = self.scene.pattern.cropped(self.scene.rule.grid().area());
        let count = self.scene.pattern.population() - inside.population();
        if count > 0 {
            self.warnings.push(Warning::OutsideGrid { count });
            self.scene.pattern = inside;
        }
        Ok(self)
    }
}
