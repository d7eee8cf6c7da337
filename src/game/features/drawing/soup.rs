//! A new board of random cells, with the brush's symmetry and state.

use bevy::prelude::*;
use vivarium_engine::{Cell, Limit, Pattern, Rect, Rule, Scene};
use vivarium_runtime::{Loss, Replacement};

use super::brush::{Brush, Symmetry};
use super::ink::Ink;
use crate::game::core::{CellsLost, Editor, View};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open_soup);
}

const DENSITY: f64 = 0.35;
const LONGEST_SIDE: u64 = 4096;

#[derive(Event, Clone)]
pub struct Soup;

fn open_soup(
    _: On<Soup>,
    mut editor: Editor,
    mut brush: ResMut<Brush>,
    ink: Res<Ink>,
    view: Res<View>,
    time: Res<Time<Real>>,
) {
    if editor.in_challenge() {
        return editor.notices.say("not-while-guarded", &[]);
    }
    let (rule, had_cells) = (editor.rule().clone(), !editor.is_empty());
    let (area, seed) = (middle_of_view(&view, &rule), time.elapsed().as_nanos() as u64);
    let result = random_cells(area, &mut brush, &rule, seed).and_then(|cells| {
        let pattern = cells.map_states(|_| ink.state);
        editor.open(&Scene { rule, pattern, ..default() }, &default(), Replacement::Fresh)
    });
    if editor.notices.check(result).is_some() && had_cells {
        editor.commands.trigger(CellsLost(Loss::ToSoup));
    }
}

/// The middle of the view, within the grid.
fn middle_of_view(view: &View, rule: &Rule) -> Rect {
    let area = view.squared().cells_under(view.free.scale_from_center(0.75));
    let grid = rule.grid().area();
    let area = area.intersection(grid).unwrap_or(grid);
    let largest = Rect::new(area.centre(), area.centre()).grown(LONGEST_SIDE / 2);
    area.intersection(largest).unwrap_or(largest)
}

/// Fills as much of `area` as is symmetric about the brush's axes. Axes that are far from its
/// middle move there.
fn random_cells(area: Rect, brush: &mut Brush, rule: &Rule, seed: u64) -> Result<Pattern, Limit> {
    if brush.symmetry == Symmetry::None {
        return rule.soup(area, DENSITY, seed);
    }
    let middle = area.centre();
    let near = Rect::new(middle, middle).grown(area.width().min(area.height()) / 4);
    brush.centre_on(if near.contains(brush.centre) { brush.centre } else { middle });

    let (Cell { x, y }, first, last) = (brush.centre, area.top_left(), area.bottom_right());
    let (mut across, mut down) = ((x - first.x).min(last.x - x), (y - first.y).min(last.y - y));
    if matches!(brush.symmetry, Symmetry::QuarterTurn | Symmetry::Kaleidoscope) {
        across = across.min(down);
        down = across;
    }
    // The copies lie over one another, so each is thinner than the whole.
    let layers = brush.symmetry.copies(rule)? as f64;
    let density = 1.0 - (1.0 - DENSITY).powf(layers.recip());
    let area = Rect::new((x - across, y - down), (x + across, y + down));
    brush.repeated(Pattern::random(area, density, seed)?, rule)
}
