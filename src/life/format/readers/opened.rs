//! The result of reading a file.

use crate::life::format::shared::error::Warning;
use crate::life::format::shared::kind::Format;
use crate::life::{Cell, Limit, Rule, Scene};

/// What a file held.
#[derive(Clone, Debug)]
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
}

impl Opened {
    pub(crate) fn new(scene: Scene, format: Format) -> Self {
        Self { scene, format, warnings: Vec::new(), alternative: None }
    }

    /// Puts the scene under another rule. A pattern that is off the new grid but would fit on it is
    /// moved to its middle.
    fn change_rule(&mut self, rule: &Rule) -> Result<(), Limit> {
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
    pub(crate) fn under(mut self, rule: Option<&Rule>) -> Result<Self, Limit> {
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
