//! What the player has filled in for a spaceship or an oscillator.

use std::collections::BTreeMap;

use bevy_egui::egui::{Align, DragValue, Layout, Ui, vec2};
use vivarium_engine::{Pattern, Rule};
use vivarium_finder::periodic::{Goal, Known, MOST_PERIOD, MOST_SIDE, Problem, Symmetry};

use crate::game::widgets::{Widgets, drop_down};

const SIDES_WIDTH: f32 = 104.0;
const SYMMETRIES: [(Symmetry, &str); 10] = [
    (Symmetry::None, "finder-plain"),
    (Symmetry::LeftRight, "finder-left-right"),
    (Symmetry::TopBottom, "finder-top-bottom"),
    (Symmetry::Diagonal, "finder-diagonal"),
    (Symmetry::AntiDiagonal, "finder-other-diagonal"),
    (Symmetry::HalfTurn, "finder-half-turn"),
    (Symmetry::QuarterTurn, "finder-quarter-turn"),
    (Symmetry::Plus, "finder-plus"),
    (Symmetry::Cross, "finder-cross"),
    (Symmetry::Full, "finder-full"),
];

pub struct BoxForm {
    pub width: u32,
    pub height: u32,
    pub period: u32,
    /// The cells that it moves right and up, unless it is an oscillator.
    pub way: Option<[i32; 2]>,
    pub symmetry: Symmetry,
    pub goal: Goal,
    /// By generation, x and y. Those outside the box are kept, in case it grows again.
    pub known: BTreeMap<[u32; 3], bool>,
}

impl BoxForm {
    /// Under Life, its answer comes at once.
    pub fn example(moves: bool) -> Self {
        let ((width, height), (symmetry, goal, known)) =
            (if moves { (16, 6) } else { (9, 9) }, Default::default());
        Self { width, height, period: 3, way: moves.then_some([0, 1]), symmetry, goal, known }
    }

    pub fn problem(&self, rule: Rule) -> Problem {
        let Self { width, height, period, symmetry, .. } = *self;
        let [right, up] = self.way.unwrap_or_default();
        let known = self.known.iter().map(|(&[generation, x, y], &is_alive)| Known {
            generation,
            x,
            y,
            is_alive,
        });
        let known =
            known.filter(|it| it.generation < period && it.x < width && it.y < height).collect();
        Problem { rule, width, height, period, dx: right, dy: -up, symmetry, known }
    }

    /// Makes `cells` the live cells that are given in a generation, in the middle of a box that holds them.
    pub fn take_cells(&mut self, generation: u32, cells: &Pattern) -> bool {
        let fits = |side: u64| side <= MOST_SIDE.into();
        let Some(bounds) = cells.bounds().filter(|it| fits(it.width()) && fits(it.height())) else {
            return false;
        };
        let (sides, corner) = ([bounds.width() as u32, bounds.height() as u32], bounds.top_left());
        (self.width, self.height) = (self.width.max(sides[0]), self.height.max(sides[1]));
        let (left, top) = ((self.width - sides[0]) / 2, (self.height - sides[1]) / 2);
        self.known.retain(|key, _| key[0] != generation);
        let key = |x: i64, y: i64| {
            [generation, left + (x - corner.x) as u32, top + (y - corner.y) as u32]
        };
        self.known.extend(cells.cells().map(|cell| (key(cell.x, cell.y), true)));
        true
    }

    pub fn show(&mut self, ui: &mut Ui, widgets: &Widgets) {
        widgets.number_row(ui, &mut self.period, 1..=MOST_PERIOD, "finder-period");
        if let Some([right, up]) = &mut self.way {
            for (cells, id) in [(up, "finder-up"), (right, "finder-right")] {
                let number = DragValue::new(cells)
                    .speed(0.05)
                    .range(-(MOST_PERIOD as i32)..=MOST_PERIOD as i32);
                widgets.row(ui, id, |ui| drop(widgets.named(ui.add(number), id)));
            }
        }
        widgets.row(ui, "finder-box", |ui| {
            // From the left, so that Tab comes to the width first.
            let (size, layout) =
                (vec2(SIDES_WIDTH, ui.available_height()), Layout::left_to_right(Align::Center));
            ui.allocate_ui_with_layout(size, layout, |ui| {
                widgets.number(ui, &mut self.width, 1..=MOST_SIDE, "finder-width");
                ui.weak("×");
                widgets.number(ui, &mut self.height, 1..=MOST_SIDE, "finder-height");
            });
        });
        let label =
            |(symmetry, id): (Symmetry, &str)| format!("{}  ({symmetry})", widgets.text(id));
        let chosen = SYMMETRIES.into_iter().find(|it| it.0 == self.symmetry).map(label);
        let [right, up] = self.way.unwrap_or_default();
        drop_down(ui, widgets.text("finder-symmetry"), chosen.unwrap_or_default(), |ui| {
            for option in SYMMETRIES.into_iter().filter(|it| it.0.allows_move(right, -up)) {
                let is_chosen =
                    ui.selectable_value(&mut self.symmetry, option.0, label(option)).clicked();
                if is_chosen && option.0.needs_square() {
                    let side = self.width.max(self.height);
                    (self.width, self.height) = (side, side);
                }
            }
        });
    }
}
