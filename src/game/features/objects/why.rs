//! The "why" view: neighbour counts, marks on the cells about to change, and the reason in words.

use bevy::prelude::*;
use bevy_egui::egui::{StrokeKind, Ui};
use rustc_hash::FxHashMap;
use vivarium_analysis::{Fate, Reason, next_states, window_at};
use vivarium_engine::{Cell, Pattern, Rect, Rule};
use vivarium_runtime::Revision;

use super::sighting::INSPECT;
use crate::game::core::{
    GameSystems, Gui, Interface, Look, Stroke, Theme, ToolStroke, Translations, View, Workspace,
};
use crate::game::widgets::{Widgets, paint_centred};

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
    /// Each cell in view that is not empty, has a live neighbour or is about to change.
    cells: Vec<Outlook>,
}

#[derive(Clone, Copy)]
struct Outlook {
    cell: Cell,
    state: u8,
    next: u8,
    /// What it sees and its fate, as cells are shown, if a count of its neighbours explains that.
    counted: Option<(u16, Fate)>,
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

fn count(mut why: ResMut<Why>, workspace: Res<Workspace>, view: Res<View>) {
    let wanted =
        (why.on && view.zoom() >= FURTHEST_ZOOM).then(|| (workspace.revision(), view.visible()));
    if why.counted == wanted {
        return;
    }
    why.counted = wanted;
    why.cells.clear();
    let Some((_, visible)) = wanted else { return };
    let rule = workspace.rule_now();
    let seen = visible.grown(rule.range().into());
    let board = why.stand_in.clone().unwrap_or_else(|| workspace.cells_around(seen));
    let Some(area) = visible.intersection(rule.grid().area()) else { return };
    let Ok(next) = next_states(&board, &rule, area) else { return };
    let next: FxHashMap<Cell, u8> = next.states().collect();
    // A seam brings in cells from beyond the view.
    let near = cells_of(area.grown(1)).filter_map(|cell| rule.grid().resolve(cell));
    let now: FxHashMap<Cell, u8> =
        near.map(|cell| (cell, board.state(cell))).filter(|&(_, state)| state != 0).collect();
    let is_alive = |state: u8| if rule.has_marks() { state % 2 == 1 } else { state == 1 };
    // Walls and the like, which analysis cannot leave out, make counts say too little.
    let has_counts = is_counted(&rule) && !rule.for_analysis(&board).1.has_marks();
    for cell in cells_of(area) {
        let [state, next] = [&now, &next].map(|cells| cells.get(&cell).copied().unwrap_or(0));
        let counted = (has_counts && (state <= 1 || rule.has_marks())).then(|| {
            let window =
                window_at(cell, &rule, |cell| now.get(&cell).copied().is_some_and(is_alive));
            (window, Fate::between(is_alive(state), is_alive(next)))
        });
        if state != 0 || next != 0 || counted.is_some_and(|(window, _)| window != 0) {
            why.cells.push(Outlook { cell, state, next, counted });
        }
    }
}

/// Whether a count of live neighbours explains births and deaths under `rule`.
fn is_counted(rule: &Rule) -> bool {
    Reason::of(0, rule).is_some() && (rule.states() == 2 || rule.fades() || rule.has_marks())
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
    theme: Res<Theme>,
) {
    let (painter, side) = (gui.board_painter(), view.zoom() as f32);
    // Whole sizes keep a zoom from filling the font atlas.
    let size = (side * 0.275).round() * 2.0;
    let (colours, rule) = (theme.states(workspace.rule()), workspace.rule_now());
    for &Outlook { cell, state, next, counted } in &why.cells {
        let square = view.screen_from_rect(Rect::new(cell, cell)).shrink(side * 0.06);
        let Some((window, fate)) = counted else {
            if next != state {
                let (fill, rim) = (colours[usize::from(next)], (1.0, theme.board));
                painter.circle(square.center(), side * 0.2, fill, rim);
            }
            continue;
        };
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
        let count = Reason::count(window, &rule).to_string();
        paint_centred(&painter, square.center(), &count, size, ink);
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
    let rule = workspace.rule_now();
    let empty =
        Outlook { cell, state: 0, next: 0, counted: rule.counts().map(|_| (0, Fate::StaysEmpty)) };
    let outlook = why.cells.iter().find(|outlook| outlook.cell == cell).unwrap_or(&empty);
    let text = match outlook.counted.and_then(|(window, _)| Reason::of(window, &rule)) {
        Some(reason) => sentence(&widgets.translations, reason),
        None => change(&widgets.translations, outlook, &rule),
    };
    let neighbourhood = view.screen_from_rect(Rect::new(cell, cell).grown(rule.range().into()));
    let (painter, line) = (gui.board_painter(), (1.5, widgets.theme.text));
    if view.is_hexagonal {
        let radius = (f32::from(rule.range()) + 0.55) * view.zoom() as f32;
        painter.circle_stroke(neighbourhood.center(), radius, line);
    } else {
        painter.rect_stroke(neighbourhood, 6, line, StrokeKind::Outside);
    }
    widgets.caption(&gui, &view, neighbourhood, text);
}

/// For a cell whose neighbours cannot just be counted.
fn change(translations: &Translations, outlook: &Outlook, rule: &Rule) -> String {
    let [now, next] =
        [outlook.state, outlook.next].map(|state| translations.explain(&rule.state_name(state)));
    let id = if outlook.state == outlook.next { "why-keeps-state" } else { "why-changes-state" };
    translations.with(id, &[("now", &now), ("next", &next)])
}

fn sentence(translations: &Translations, reason: Reason) -> String {
    let Reason { fate, neighbours, arrangement_matters, living_counts, is_space_alive } = reason;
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
    let neighbours = translations.with("live-neighbours", &[("count", &neighbours.to_string())]);
    let values = [("neighbours", &*neighbours), ("needed", &needed)];
    let reason = translations.with(id, &values);
    match is_space_alive {
        [false, false] => reason,
        [false, true] => format!("{reason} {}", translations.get("why-inverted-next")),
        // A dead cell does not look empty here, so it is not called that.
        [true, _] => {
            let reason = translations.find(&format!("{id}-inverted"), &values).unwrap_or(reason);
            format!("{reason} {}", translations.get("why-inverted"))
        }
    }
}

pub(super) fn switch(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    why: Res<Why>,
    workspace: Res<Workspace>,
) {
    ui.add_space(4.0);
    widgets.switch(ui, "why");
    let (rule, is_counted) = (workspace.rule(), is_counted(workspace.rule()));
    if why.on && is_counted {
        let is_plain = Reason::of(0, rule).is_some_and(|it| it.is_space_alive == [false; 2]);
        widgets.note(ui, widgets.text(if is_plain { "why-note" } else { "why-note-inverted" }));
    }
    if why.on && (rule.states() > 2 || !is_counted) {
        widgets.note(ui, widgets.text("why-states-note"));
    }
}
