//! The "why" view: neighbour counts, marks on the cells about to change, and the reason in words.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, FontId, StrokeKind, Ui};
use rustc_hash::FxHashSet;

use super::sighting::INSPECT;
use crate::game::core::{
    GameSystems, Gui, Interface, Look, Revision, Stroke, ToolStroke, Translations, View, Workspace,
};
use crate::game::widgets::Widgets;
use crate::life::analysis::{Fate, Reason, window_at};
use crate::life::{Cell, Pattern, Rect, Rule};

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

#[derive(Event, Clone)]
pub struct ToggleWhy;

#[derive(Resource, Default)]
pub struct Why {
    pub on: bool,
    /// Cells to explain in place of the board's. Set it as the board is replaced.
    pub stand_in: Option<Pattern>,
    /// A finger cannot hover, so a tap with the "What is this?" tool picks the cell to explain.
    tapped: Option<Cell>,
    /// The board and the area that `cells` are for.
    counted: Option<(Revision, Rect)>,
    /// Each cell in view that is alive or has a live neighbour, and what it sees.
    cells: Vec<(Cell, u16)>,
}

impl Why {
    /// Whether there are digits on the cells.
    pub fn shows_counts(&self) -> bool {
        self.counted.is_some()
    }
}

fn toggle(_: On<ToggleWhy>, mut why: ResMut<Why>, mut commands: Commands, view: Res<View>) {
    *why = Why { on: !why.on, stand_in: why.stand_in.take(), ..default() };
    if why.on && view.zoom() < COMFORTABLE_ZOOM {
        commands.trigger(Look::ZoomAt(view.free.center(), COMFORTABLE_ZOOM / view.zoom()));
    }
}

fn tap(stroke: On<ToolStroke>, mut why: ResMut<Why>) {
    if let ToolStroke(tool, Stroke::Press(cell)) = *stroke {
        why.tapped = (tool == INSPECT).then_some(cell);
    }
}

fn count(mut why: ResMut<Why>, mut workspace: ResMut<Workspace>, view: Res<View>) {
    let wanted =
        (why.on && view.zoom() >= FURTHEST_ZOOM).then(|| (workspace.revision(), view.visible()));
    if why.counted == wanted {
        return;
    }
    why.counted = wanted;
    why.cells.clear();
    let Some((_, visible)) = wanted else { return };
    let board = why.stand_in.clone().unwrap_or_else(|| workspace.cells_around(visible.grown(1)));
    let rule = workspace.rule();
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

fn mark(
    why: Res<Why>,
    workspace: Res<Workspace>,
    view: Res<View>,
    gui: Res<Gui>,
    widgets: Widgets,
) {
    let (painter, theme, side) = (gui.board_painter(), &widgets.theme, view.zoom() as f32);
    // Whole sizes keep a zoom from filling the font atlas.
    let font = FontId::proportional((side * 0.275).round() * 2.0);
    for &(cell, window) in &why.cells {
        let square = view.screen_from_rect(Rect::new(cell, cell)).shrink(side * 0.06);
        let fate = Fate::of(window, workspace.rule());
        // The board's own cells say nothing about the ground that this digit needs.
        if why.stand_in.is_some() {
            let ground = if fate == Fate::Survives { theme.text } else { theme.board };
            painter.circle_filled(square.center(), side * 0.33, ground);
        }
        let ink = match fate {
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
            Reason::count(window, workspace.rule()),
            font.clone(),
            ink,
        );
    }
}

fn explain(
    why: Res<Why>,
    workspace: Res<Workspace>,
    view: Res<View>,
    gui: Res<Gui>,
    widgets: Widgets,
) {
    if !why.shows_counts() {
        let spot = bevy_egui::egui::Rect::from_pos(view.free.center_bottom());
        return widgets.caption(&gui, &view, spot, widgets.text("why-zoom-in"));
    }
    let cell = gui.hover.map(|point| view.cell_from_screen(point)).or(why.tapped);
    let on_board = |&cell: &Cell| {
        view.visible().contains(cell) && workspace.rule().grid().area().contains(cell)
    };
    let Some(cell) = cell.filter(on_board) else { return };
    let window =
        why.cells.iter().find(|(other, _)| *other == cell).map_or(0, |&(_, window)| window);
    let neighbourhood = view.screen_from_rect(Rect::new(cell, cell).grown(1));
    gui.board_painter().rect_stroke(
        neighbourhood,
        6,
        (1.5, widgets.theme.text),
        StrokeKind::Outside,
    );
    widgets.caption(
        &gui,
        &view,
        neighbourhood,
        sentence(&widgets.translations, window, workspace.rule()),
    );
}

fn sentence(translations: &Translations, window: u16, rule: &Rule) -> String {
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
            format!("{} {} {last}", others.join(", "), translations.get("or"))
        }
        _ => counts.concat(),
    };
    let neighbours = match neighbours {
        0 => translations.get("neighbours-none"),
        1 => translations.get("neighbours-one"),
        count => translations.with("neighbours-many", &[("count", &count.to_string())]),
    };
    translations.with(id, &[("neighbours", &neighbours), ("needed", &needed)])
}

pub(super) fn switch(InMut(ui): InMut<Ui>, mut widgets: Widgets, why: Res<Why>) {
    ui.add_space(4.0);
    widgets.switch(ui, "why");
    if why.on {
        widgets.note(ui, widgets.text("why-note"));
    }
}
