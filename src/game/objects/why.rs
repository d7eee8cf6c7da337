//! The "why" view: neighbour counts, marks on the cells about to change, and the reason in words.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, FontId, StrokeKind, Ui};
use rustc_hash::FxHashSet;

use crate::game::actions::Action;
use crate::game::camera::View;
use crate::game::tools::{Stroke, Tool, ToolStroke};
use crate::game::ui::{Gui, Interface, Kit};
use crate::game::words::Words;
use crate::game::{GameSystems, Life};
use crate::life::analysis::{Fate, Reason, window_at};
use crate::life::{Cell, Rect, Rule};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Why>()
        .add_observer(toggle)
        .add_observer(tap)
        .add_systems(Update, count.in_set(GameSystems::Overlay))
        .add_systems(Interface, (mark, explain).chain().run_if(|why: Res<Why>| why.on));
}

/// Digits need this many points to a cell.
const FURTHEST_ZOOM: f64 = 14.0;
const COMFORTABLE_ZOOM: f64 = 28.0;

#[derive(Resource, Default)]
pub struct Why {
    pub on: bool,
    /// A finger cannot hover, so a tap with the "What is this?" tool picks the cell to explain.
    tapped: Option<Cell>,
    /// The board and the area that `cells` are for.
    counted: Option<((u64, u64), Rect)>,
    /// Each cell in view that is alive or has a live neighbour, and what it sees.
    cells: Vec<(Cell, u16)>,
}

impl Why {
    /// Whether there are digits on the cells.
    pub fn shows_counts(&self) -> bool {
        self.counted.is_some()
    }
}

fn toggle(action: On<Action>, mut why: ResMut<Why>, mut commands: Commands, view: Res<View>) {
    if *action == Action::ToggleWhy {
        *why = Why { on: !why.on, ..default() };
        if why.on && view.zoom() < COMFORTABLE_ZOOM {
            commands.trigger(Action::ZoomAt(view.free.center(), COMFORTABLE_ZOOM / view.zoom()));
        }
    }
}

fn tap(stroke: On<ToolStroke>, mut why: ResMut<Why>) {
    if let ToolStroke(tool, Stroke::Press(cell)) = *stroke {
        why.tapped = (tool == Tool::Inspect).then_some(cell);
    }
}

fn count(mut why: ResMut<Why>, mut life: ResMut<Life>, view: Res<View>) {
    let wanted =
        (why.on && view.zoom() >= FURTHEST_ZOOM).then(|| (life.revision(), view.visible()));
    if why.counted == wanted {
        return;
    }
    why.counted = wanted;
    why.cells.clear();
    let Some((_, visible)) = wanted else { return };
    let (board, rule) = (life.cells_around(visible.grown(1)), life.rule());
    let Some(area) = visible.intersection(rule.grid().area()) else { return };
    // A torus's seam brings in cells from beyond the view.
    let near = cells_of(area.grown(1)).filter_map(|cell| rule.grid().resolve(cell));
    let alive: FxHashSet<Cell> = near.filter(|&cell| board.contains(cell)).collect();
    let seen =
        cells_of(area).map(|cell| (cell, window_at(cell, rule, |cell| alive.contains(&cell))));
    why.cells.extend(seen.filter(|&(_, window)| window != 0));
}

fn cells_of(area: Rect) -> impl Iterator<Item = Cell> {
    let (first, last) = (area.top_left(), area.bottom_right());
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
}

fn mark(why: Res<Why>, life: Res<Life>, view: Res<View>, gui: Res<Gui>, kit: Kit) {
    let (painter, theme, side) = (gui.board_painter(), &kit.theme, view.zoom() as f32);
    // Whole sizes keep a zoom from filling the font atlas.
    let font = FontId::proportional((side * 0.275).round() * 2.0);
    for &(cell, window) in &why.cells {
        let square = view.screen_from_rect(Rect::new(cell, cell)).shrink(side * 0.06);
        let ink = match Fate::of(window, life.rule()) {
            Fate::StaysEmpty => theme.faint_text.gamma_multiply(0.6),
            Fate::Survives => theme.board,
            Fate::IsBorn => {
                painter.rect_stroke(
                    square,
                    side * 0.2,
                    (side * 0.07, theme.born),
                    StrokeKind::Inside,
                );
                theme.born
            }
            Fate::Dies => {
                painter.circle_filled(square.center(), side * 0.36, theme.died);
                theme.board
            }
        };
        painter.text(
            square.center(),
            Align2::CENTER_CENTER,
            Reason::count(window, life.rule()),
            font.clone(),
            ink,
        );
    }
}

fn explain(why: Res<Why>, life: Res<Life>, view: Res<View>, gui: Res<Gui>, kit: Kit) {
    if !why.shows_counts() {
        let spot = bevy_egui::egui::Rect::from_pos(view.free.center_bottom());
        return kit.caption(&gui, &view, spot, kit.text("why-zoom-in"));
    }
    let cell = gui.hover.map(|point| view.cell_from_screen(point)).or(why.tapped);
    let on_board =
        |&cell: &Cell| view.visible().contains(cell) && life.rule().grid().area().contains(cell);
    let Some(cell) = cell.filter(on_board) else { return };
    let window =
        why.cells.iter().find(|(other, _)| *other == cell).map_or(0, |&(_, window)| window);
    let neighbourhood = view.screen_from_rect(Rect::new(cell, cell).grown(1));
    gui.board_painter().rect_stroke(neighbourhood, 6, (1.5, kit.theme.text), StrokeKind::Outside);
    kit.caption(&gui, &view, neighbourhood, sentence(&kit.words, window, life.rule()));
}

fn sentence(words: &Words, window: u16, rule: &Rule) -> String {
    let Reason { fate, neighbours, arrangement_matters, living_counts } = Reason::of(window, rule);
    let id = match fate {
        Fate::IsBorn if arrangement_matters => "why-born-arranged",
        Fate::IsBorn => "why-born",
        Fate::Survives if arrangement_matters => "why-survives-arranged",
        Fate::Survives => "why-survives",
        Fate::StaysEmpty if arrangement_matters => "why-empty-arranged",
        Fate::StaysEmpty if living_counts.is_empty() => "why-empty-always",
        Fate::StaysEmpty => "why-empty",
        Fate::Dies if arrangement_matters => "why-dies-arranged",
        Fate::Dies if living_counts.is_empty() => "why-dies-always",
        Fate::Dies if living_counts.iter().all(|&count| count > neighbours) => "why-lonely",
        Fate::Dies if living_counts.iter().all(|&count| count < neighbours) => "why-crowded",
        Fate::Dies => "why-dies",
    };
    let counts: Vec<_> = living_counts.iter().map(u32::to_string).collect();
    let needed = match counts.split_last() {
        Some((last, others @ [_, ..])) => {
            format!("{} {} {last}", others.join(", "), words.get("or"))
        }
        _ => counts.concat(),
    };
    let neighbours = match neighbours {
        0 => words.get("neighbours-none"),
        1 => words.get("neighbours-one"),
        count => words.with("neighbours-many", &[("count", &count.to_string())]),
    };
    words.with(id, &[("neighbours", &neighbours), ("needed", &needed)])
}

pub(super) fn switch(InMut(ui): InMut<Ui>, mut kit: Kit, why: Res<Why>) {
    ui.add_space(4.0);
    kit.switch(ui, Action::ToggleWhy, why.on);
    if why.on {
        kit.note(ui, kit.text("why-note"));
    }
}
