//! The shape and size of the board.

use bevy_egui::egui::{self, Ui};
use vivarium_engine::{Grid, Rect, Shape};

use crate::game::core::Summary;
use crate::game::widgets::Widgets;

const LONGEST_SIDE: u32 = 2_000_000_000;
const SMALLEST_NEW_GRID: [u32; 2] = [64, 48];

pub fn choose(
    ui: &mut Ui,
    widgets: &Widgets,
    summary: &Summary,
    sides: &mut [u32; 2],
) -> Option<Grid> {
    let (rule, grid) = (&summary.rule, summary.rule.grid());
    let make = |shape, [width, height]: [u32; 2]| Grid::shaped(shape, width, height);
    widgets.section(ui, "grid-shape");
    let shapes = [
        (None, "grid-endless"),
        (Some(Shape::Plane), "grid-plane"),
        (Some(Shape::Torus), "grid-torus"),
        (Some(Shape::Klein), "grid-klein"),
        (Some(Shape::Cross), "grid-cross"),
        (Some(Shape::Sphere), "grid-sphere"),
    ];
    let takes_twists =
        rule.with_grid(make(Shape::Klein, SMALLEST_NEW_GRID)).grid().shape() == Shape::Klein;
    let offered = if grid.wraps() && takes_twists { &shapes[..] } else { &shapes[..3] };
    let mut chosen = widgets.choice(ui, grid.is_bounded().then(|| grid.shape()), offered).map(
        |shape| match shape {
            None => Grid::ENDLESS,
            Some(shape) if grid.is_bounded() => make(shape, [grid.width(), grid.height()]),
            Some(shape) => make(shape, sides_around(summary.statistics.bounds)),
        },
    );
    if grid.is_bounded() {
        ui.horizontal(|ui| {
            widgets.named(
                ui.add(egui::DragValue::new(&mut sides[0]).range(0..=LONGEST_SIDE)),
                "grid-width",
            );
            ui.label("×");
            widgets.named(
                ui.add(egui::DragValue::new(&mut sides[1]).range(0..=LONGEST_SIDE)),
                "grid-height",
            );
            if *sides != [grid.width(), grid.height()]
                && widgets.primary(ui, widgets.text("grid-resize")).clicked()
            {
                chosen = Some(make(grid.shape(), *sides));
            }
        });
        let note = match grid.shape() {
            Shape::Plane => "grid-plane-note",
            Shape::Torus => "grid-torus-note",
            Shape::Klein => "grid-klein-note",
            Shape::Cross => "grid-cross-note",
            Shape::Sphere => "grid-sphere-note",
        };
        widgets.note(ui, widgets.text(note));
    }
    chosen
}

/// The sides of a grid that loses none of the cells within `bounds`. One that would be too long
/// is endless.
fn sides_around(bounds: Option<Rect>) -> [u32; 2] {
    let Some(bounds) = bounds else { return SMALLEST_NEW_GRID };
    let side = |low: i64, high: i64, least: u32| {
        let half = (low.unsigned_abs().max(high.unsigned_abs()) + 4).next_multiple_of(4);
        u32::try_from(2 * half)
            .ok()
            .filter(|&side| side <= LONGEST_SIDE)
            .map_or(0, |side| side.max(least))
    };
    let (first, last) = (bounds.top_left(), bounds.bottom_right());
    [side(first.x, last.x, SMALLEST_NEW_GRID[0]), side(first.y, last.y, SMALLEST_NEW_GRID[1])]
}
