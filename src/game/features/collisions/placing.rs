//! Putting one of the explorer's collisions on the board.

use bevy::prelude::*;

use super::explorer::Explorer;
use crate::game::core::{Look, Revision, Transport, View};
use crate::game::features::selection::SelectionEditor;
use crate::game::features::stamps::PickUp;
use crate::game::shell::HideSheet;
use crate::life::analysis::collision::plain;
use crate::life::{Limit, Pattern, Rect};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(place);
}

/// The collision with this index.
#[derive(Event, Clone)]
pub struct PlaceCollision(pub usize);

/// Room to see what a collision does.
const MARGIN: u64 = 6;

/// Each takes the place of the one before, so that they can be tried in turn. `last` is the board
/// that that one was put on, and the branch that it began.
fn place(
    which: On<PlaceCollision>,
    mut explorer: ResMut<Explorer>,
    mut both: SelectionEditor,
    view: Res<View>,
    mut last: Local<Option<(Revision, u64)>>,
) {
    let (Some(question), Some(collision)) =
        (&explorer.question, explorer.answer.collisions.get(which.0))
    else {
        return;
    };
    if !both.editor.is_sandbox_shown() {
        return both.editor.notices.say("not-while-guarded", &[]);
    }
    both.editor.commands.trigger(Transport::Pause);
    if let Some((revision, branch)) = last.take().filter(|_| explorer.placed.is_some())
        && revision.is_same_board(both.editor.revision())
    {
        both.editor.retract(branch);
    }
    let (board, rule) = plain(&both.editor.pattern(), &both.editor.rule_now());
    if rule != question.rule {
        return both.editor.notices.say("collision-other-rule", &[]);
    }
    let (target, ship) =
        (&explorer.answer.targets[collision.target].phases()[0], &collision.shot.ship);
    let whole = target.union(ship);
    let is_there = question.target.is_some() && target.difference(&board).is_empty();
    let cells = if is_there { Ok(ship.clone()) } else { centred(&whole, &view) };
    let Some(cells) = both.editor.notices.check(cells) else { return };
    let Some(area) = (if is_there { &whole } else { &cells }).bounds() else { return };
    if !is_there && !board.cropped(area.grown(MARGIN)).is_empty() {
        // The middle of the view is taken, so the player says where.
        let scene = both.editor.scene_of(whole);
        return both.editor.commands.trigger(PickUp(Box::new(scene)));
    }
    if both.place(cells, Vec::new()) {
        *last = Some((both.editor.revision(), both.editor.branch()));
        explorer.placed = Some(which.0);
        both.editor.commands.trigger(HideSheet);
        both.editor.commands.trigger(Look::Reveal(area.grown(MARGIN)));
    }
}

/// It moves by even numbers of cells, which a rule of blocks needs.
fn centred(cells: &Pattern, view: &View) -> Result<Pattern, Limit> {
    let (from, to) =
        (cells.bounds().map(Rect::centre).unwrap_or_default(), view.uncovered().centre());
    cells.translated(to.x.saturating_sub(from.x) & !1, to.y.saturating_sub(from.y) & !1)
}
