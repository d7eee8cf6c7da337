//! Finding the copies of a pattern on a board as it stands, and replacing them.

mod form;
mod windows;

pub use form::{Form, Orientation};
use serde::{Deserialize, Serialize};
use vivarium_analysis::{Cycle, in_shares};
use vivarium_engine::{
    Budget, Cell, JobContext, Limit, Memory, Options, Pattern, Rect, Rule, Transform,
};
use windows::{all_of, any_of};

use crate::FindError;
use crate::transitions::window;

/// The longest side of what is looked for, or put in its place.
pub const MOST_SIDE: u32 = 256;

/// A pattern to look for, in every orientation, and in every phase if it repeats within 256
/// generations. A copy that lies across a seam of the board is not found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lookup {
    /// What to look for.
    pub pattern: Pattern,
    /// The rule. Under History and Super rules, only live cells are compared.
    pub rule: Rule,
    /// Whether a copy may be part of something. Otherwise no other cell may touch it.
    pub may_touch: bool,
    /// What takes each copy's place, with its middle on that of `pattern`. It is turned as the copy
    /// is, and if it repeats it is put in the same phase. An empty one erases the copies.
    pub replacement: Option<Pattern>,
}

/// The copies on a board. They are kept as trees, so there may be any number.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Copies {
    /// Each form that was found, with the top-left corner of each copy of it.
    pub forms: Vec<(Form, Pattern)>,
    /// The cells of all the copies.
    pub cells: Pattern,
    /// The cells of all their replacements.
    pub replacements: Pattern,
}

impl Lookup {
    /// Looks for copies that stand alone.
    pub fn new(pattern: &Pattern, rule: &Rule) -> Self {
        Self { pattern: pattern.clone(), rule: rule.clone(), may_touch: false, replacement: None }
    }

    /// Searches a board, on as many threads as `options` allow.
    pub fn find(&self, board: &Pattern, options: &Options) -> Result<Copies, FindError> {
        self.find_watched(board, options, &JobContext::default(), Budget::unlimited())
            .expect("an unlimited budget is never spent")
    }

    /// The same, with progress in `cx`. It gives up with `None` once the budget is spent.
    pub fn find_watched(
        &self,
        board: &Pattern,
        options: &Options,
        cx: &JobContext,
        budget: Budget,
    ) -> Option<Result<Copies, FindError>> {
        let work =
            async |share, cx: &_| self.find_share(board, share, options.memory_mib, cx).await;
        let mut shares = in_shares(options.threads, cx, budget, Result::is_err, work);
        // An error comes before the shares that it stopped.
        shares.sort_by_key(|it| !matches!(it, Some(Err(_))));
        shares.into_iter().try_fold(Ok(Copies::default()), |all, share| match all {
            Ok(all) => Some(share?.map(|it| all.join(it))),
            error => Some(error),
        })
    }

    /// One of so many `shares` of the search, counted from 0. [`Copies::join`] makes them whole.
    pub async fn find_share(
        &self,
        board: &Pattern,
        (share, shares): (usize, usize),
        memory_mib: u64,
        cx: &JobContext,
    ) -> Result<Copies, FindError> {
        let rule = &self.rule.without_marks();
        let plain = |it: &Pattern| self.plain(it);
        let (board, pattern) = (plain(board), centred(&plain(&self.pattern))?);
        if pattern.is_empty() {
            return Err(FindError::Empty);
        }
        let replacement = centred(&self.replacement.as_ref().map(plain).unwrap_or_default())?;
        let cycles =
            [Cycle::find(&pattern, rule, cx).await, Cycle::find(&replacement, rule, cx).await];
        let forms = Form::all(&pattern, cycles[0].as_ref(), rule)?;
        let memory = Memory::new(memory_mib).less(board.memory_bytes())?.share(shares as u64);
        let (mut copies, count) = (Copies::default(), forms.len());
        for (index, form) in forms.into_iter().enumerate().skip(share).step_by(shares) {
            cx.report(index as f32 / count as f32);
            cx.yield_now().await;
            let corners = self.corners(&board, &form.cells, memory)?;
            if corners.is_empty() {
                continue;
            }
            let new = cycles[1]
                .as_ref()
                .map_or(Ok(replacement.clone()), |it| it.at(form.phase as i64))?;
            let new =
                form.orientation.apply(&new, rule)?.translated(-form.corner.x, -form.corner.y)?;
            let (cells, replacements) =
                (stamped(&form.cells, &corners, memory)?, stamped(&new, &corners, memory)?);
            if replacements.cropped(rule.grid().area()).population() < replacements.population() {
                return Err(FindError::OffBoard);
            }
            // The set operations of the engine confirm that the copies are there.
            if cells.symmetric_difference(&board.intersection(&cells)).population() > 0 {
                return Err(FindError::Unverified);
            }
            copies = copies.join(Copies { forms: vec![(form, corners)], cells, replacements });
        }
        Ok(copies)
    }

    /// Each distance by which `pattern` can be moved, as it stands, to lie on a copy.
    pub fn shifts(&self, board: &Pattern, memory: Memory) -> Result<Pattern, FindError> {
        let pattern = self.plain(&self.pattern);
        let Cell { x, y } = pattern.bounds().ok_or(FindError::Empty)?.top_left();
        let cells = centred(&pattern)?.moved_to(Cell::new(0, 0))?;
        Ok(self.corners(&self.plain(board), &cells, memory)?.translated(-x, -y)?)
    }

    fn plain(&self, cells: &Pattern) -> Pattern {
        if self.rule.has_marks() { self.rule.live_cells(cells) } else { cells.clone() }
    }

    fn corners(&self, board: &Pattern, cells: &Pattern, memory: Memory) -> Result<Pattern, Limit> {
        let mut around = Pattern::new();
        if !self.may_touch {
            let steps = window().into_iter().rev().enumerate();
            let steps = steps.filter(|(place, _)| self.rule.neighbourhood().has(*place));
            let steps = Pattern::from_cells(steps.map(|(_, step)| step))?;
            around = any_of(cells, &steps, memory)?.difference(cells);
        }
        let mut corners = all_of(board, cells, &around, memory)?;
        if board.highest_state().max(cells.highest_state()) > 1 {
            for state in cells.state_counts().into_keys() {
                let [board, cells] = [board, cells].map(|it| in_state(it, state));
                corners = corners.intersection(&all_of(&board, &cells, &Pattern::new(), memory)?);
            }
        }
        Ok(corners)
    }
}

impl Copies {
    /// The number of copies.
    pub fn count(&self) -> u128 {
        self.forms.iter().map(|(_, corners)| corners.population()).sum()
    }

    /// The bounds and the form of up to `most` copies, row by row.
    pub fn list(&self, most: usize) -> Vec<(Rect, &Form)> {
        let each = self.forms.iter().flat_map(|(form, corners)| {
            let far = form.cells.bounds().map(Rect::bottom_right).unwrap_or_default();
            corners.cells().map(move |it| (Rect::new(it, (it.x + far.x, it.y + far.y)), form))
        });
        let mut list = Vec::from_iter(each.take(most));
        list.sort_by_key(|(bounds, _)| (bounds.top_left().y, bounds.top_left().x));
        list
    }

    /// The board with each copy replaced.
    pub fn replaced(&self, board: &Pattern) -> Pattern {
        board.difference(&self.cells).union(&self.replacements)
    }

    /// These copies and those.
    pub fn join(mut self, other: Self) -> Self {
        self.forms.extend(other.forms);
        self.forms
            .sort_by_key(|(it, _)| (it.phase, it.orientation.is_flipped, it.orientation.degrees));
        let cells = self.cells.union(&other.cells);
        Self { cells, replacements: self.replacements.union(&other.replacements), ..self }
    }
}

/// Whether a pattern fits in a square of this side.
pub(crate) fn fits(pattern: &Pattern, side: u32) -> bool {
    pattern.bounds().is_none_or(|it| it.width().max(it.height()) <= side.into())
}

/// With the middle of its bounds at (0, 0), unless it is too large.
fn centred(pattern: &Pattern) -> Result<Pattern, FindError> {
    let Some(bounds) = pattern.bounds() else { return Ok(Pattern::new()) };
    if !fits(pattern, MOST_SIDE) {
        return Err(FindError::Extent { most: MOST_SIDE });
    }
    let half = |side: u64| -((side as i64 - 1) / 2);
    Ok(pattern.moved_to(Cell::new(half(bounds.width()), half(bounds.height())))?)
}

fn in_state(pattern: &Pattern, state: u8) -> Pattern {
    pattern.map_states(|it| u8::from(it == state))
}

/// A copy of `cells` with its cell (0, 0) on each of `places`.
fn stamped(cells: &Pattern, places: &Pattern, memory: Memory) -> Result<Pattern, Limit> {
    cells.state_counts().into_keys().try_fold(Pattern::new(), |all, state| {
        let ways_back = in_state(cells, state).transformed(Transform::HalfTurn)?;
        Ok(all.union(&any_of(places, &ways_back, memory)?.map_states(|_| state)))
    })
}
