//! Putting one of the explorer's collisions on the board.

use bevy::prelude::*;
use vivarium_analysis::Cycle;
use vivarium_analysis::collision::plain;
use vivarium_engine::job::finish;
use vivarium_engine::paste::OR;
use vivarium_engine::{Limit, Pattern, Rect, Rule};
use vivarium_runtime::{Command, Edit, Revision};

use super::explorer::Explorer;
use crate::game::core::{Look, Transport, View};
use crate::game::features::selection::SelectionEditor;
use crate::game::features::stamps::PickUp;
use crate::game::shell::HideSheet;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(place);
}

/// The collision with this index.
#[derive(Event, Clone)]
pub struct PlaceCollision(pub usize);

/// Room to see what a collision does.
const MARGIN: u64 = 6;

/// The collision that was placed last.
#[derive(Clone)]
struct Placed {
    /// What the explorer was asked to hit.
    target: Option<Pattern>,
    /// The board that it was put on, and the branch that it began there.
    revision: Revision,
    branch: u64,
    area: Rect,
}

/// Each takes the place of the one before on the same target, whatever its spaceship and direction,
/// so that they can be tried in turn.
fn place(
    which: On<PlaceCollision>,
    mut explorer: ResMut<Explorer>,
    mut both: SelectionEditor,
    view: Res<View>,
    mut last: Local<Option<Placed>>,
) {
    let (Some(question), Some(collision)) =
        (&explorer.question, explorer.answer.collisions.get(which.0))
    else {
        return;
    };
    if both.editor.in_challenge() {
        return both.editor.notices.say("not-while-guarded", &[]);
    }
    both.editor.commands.trigger(Transport::Pause);
    let last_time = last.clone().filter(|it| it.target == question.target);
    if let Some(placed) =
        last_time.as_ref().filter(|it| it.revision.is_same_board(both.editor.revision()))
    {
        both.editor.apply(Command::Retract(placed.branch));
    }
    let (mut board, rule) = plain(&both.editor.pattern(), &both.editor.rule_now());
    if rule != question.rule {
        return both.editor.notices.say("collision-other-rule", &[]);
    }
    let (target, ship) =
        (&explorer.answer.targets[collision.target].phases()[0], &collision.shot.ship);
    // Catalysts are added to their reaction, as a spaceship is to its target.
    let (target, ship) = if explorer.catalysts.is_some() { (ship, target) } else { (target, ship) };
    let whole = target.union(ship);
    let is_there = question.target.is_some() && target.difference(&board).is_empty();
    let cells = if is_there { Ok(ship.clone()) } else { centred(&whole, &view) };
    let Some(cells) = both.editor.notices.check(cells) else { return };
    let Some(area) = (if is_there { &whole } else { &cells }).bounds() else { return };
    if both.editor.rule().grid().area().intersection(area) != Some(area) {
        return both.editor.notices.say("collision-off-board", &[]);
    }
    if !is_there && !board.cropped(area.grown(MARGIN)).is_empty() {
        // The middle of the view is taken, so the player says where.
        let scene = both.editor.scene_of(whole);
        return both.editor.commands.trigger(PickUp(Box::new(scene)));
    }
    // The last spaceship could not be taken back if the board has been edited since.
    let others = board.difference(target);
    if let Some(old) = last_time.and_then(|it| spaceship_in(&others, it.area.grown(MARGIN), &rule))
        && is_there
        && explorer.catalysts.is_none()
        && both.editor.edit(|_| Ok(Edit::removing(old.clone())))
    {
        board = board.difference(&old);
    }
    if both.place(cells, Vec::new(), OR) {
        let (revision, branch) = (both.editor.revision(), both.editor.branch());
        *last = Some(Placed { target: question.target.clone(), revision, branch, area });
        if !board.difference(target).cropped(area.grown(2)).is_empty() {
            both.editor.notices.say("collision-crowded", &[]);
        }
        explorer.placed = Some(which.0);
        both.editor.commands.trigger(HideSheet);
        both.editor.commands.trigger(Look::Reveal(area.grown(MARGIN)));
    }
}

/// The cells of `board` that are in `area`, if they are one spaceship and nothing else.
fn spaceship_in(board: &Pattern, area: Rect, rule: &Rule) -> Option<Pattern> {
    let cells = board.cropped(area);
    finish(async |cx| Cycle::find(&cells, rule, cx).await).filter(Cycle::moves).map(|_| cells)
}

/// It moves by even numbers of cells, which a rule of blocks needs.
fn centred(cells: &Pattern, view: &View) -> Result<Pattern, Limit> {
    let (from, to) =
        (cells.bounds().map(Rect::centre).unwrap_or_default(), view.uncovered().centre());
    cells.translated(to.x.saturating_sub(from.x) & !1, to.y.saturating_sub(from.y) & !1)
}
