//! The box, one generation at a time: the cells that are given, and the best partial result.

use bevy_egui::egui::{self, EventFilter, Key, Rect, Response, Sense, StrokeKind, Ui, Vec2, vec2};
use vivarium_finder::periodic::Partial;

use super::box_form::BoxForm;
use crate::game::core::icon;
use crate::game::widgets::{Widgets, announce};

const MOST_HEIGHT: f32 = 280.0;
const MOST_CELL: f32 = 26.0;
const STATES: [(Option<bool>, &str); 3] =
    [(Some(true), "finder-on"), (Some(false), "finder-off"), (None, "finder-unknown")];

pub struct Grid {
    pub generation: u32,
    /// What a cell is painted as.
    brush: Option<bool>,
    /// The cell that the keyboard is on.
    cursor: [u32; 2],
    /// What the stroke in progress paints, and where it last was.
    stroke: Option<(Option<bool>, egui::Pos2)>,
}

impl Default for Grid {
    fn default() -> Self {
        Self { generation: 0, brush: Some(true), cursor: [0; 2], stroke: None }
    }
}

impl Grid {
    /// `partial` must be of the same box.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        widgets: &Widgets,
        form: &mut BoxForm,
        partial: Option<&Partial>,
    ) {
        self.generation = self.generation.min(form.period - 1);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let earlier =
                widgets.icon_button(ui, icon::CARET_LEFT, "finder-earlier", false).clicked();
            ui.label(widgets.counted("finder-generation", self.generation));
            let later = widgets.icon_button(ui, icon::CARET_RIGHT, "finder-later", false).clicked();
            self.generation = (self.generation + form.period + u32::from(later)
                - u32::from(earlier))
                % form.period;
        });
        let cells = vec2(form.width as f32, form.height as f32);
        let side = (vec2(ui.available_width(), MOST_HEIGHT) / cells).min_elem().min(MOST_CELL);
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), side * cells.y));
        let frame = Rect::from_center_size(row.center(), cells * side);
        let response = ui.interact(frame, ui.id().with("the box"), Sense::click_and_drag());
        widgets.set_label(&response, || widgets.text("finder-grid"));
        self.take_pointer(&response, side, form);
        self.take_keys(&response, widgets, form);
        self.paint(ui, widgets, &response, form, partial);
        if partial.is_some_and(|it| it.depth > 0) {
            widgets.note(ui, widgets.text("finder-partial"));
        }
    }

    pub fn choose_brush(&mut self, ui: &mut Ui, widgets: &Widgets) {
        for (state, id) in STATES {
            if ui.add(egui::Button::new(widgets.text(id)).selected(state == self.brush)).clicked() {
                self.brush = state;
            }
        }
    }

    /// What a stroke from this cell paints: the brush, or unknown if the cell has that already.
    fn paint_from(&self, form: &BoxForm, [x, y]: [u32; 2]) -> Option<bool> {
        self.brush.filter(|brush| form.known.get(&[self.generation, x, y]) != Some(brush))
    }

    fn set(&self, form: &mut BoxForm, [x, y]: [u32; 2], value: Option<bool>) {
        match value {
            Some(value) => form.known.insert([self.generation, x, y], value),
            None => form.known.remove(&[self.generation, x, y]),
        };
    }

    fn take_pointer(&mut self, response: &Response, side: f32, form: &mut BoxForm) {
        let Some(pointer) = response.interact_pointer_pos() else { return self.stroke = None };
        let last = [form.width - 1, form.height - 1];
        let cell_at = |point: egui::Pos2| {
            let cell = (point - response.rect.min) / side;
            [(cell.x as u32).min(last[0]), (cell.y as u32).min(last[1])]
        };
        let (value, from) =
            self.stroke.unwrap_or((self.paint_from(form, cell_at(pointer)), pointer));
        // A click hands the keys to the box too.
        self.cursor = cell_at(pointer);
        response.request_focus();
        let steps = (2.0 * from.distance(pointer) / side).ceil().max(1.0);
        let points = (0..=steps as u32).map(|step| from.lerp(pointer, step as f32 / steps));
        for point in points.filter(|&point| response.rect.contains(point)) {
            self.set(form, cell_at(point), value);
        }
        self.stroke = response.is_pointer_button_down_on().then_some((value, pointer));
    }

    /// The arrows move the cursor, and Space or Enter paints.
    fn take_keys(&mut self, response: &Response, widgets: &Widgets, form: &mut BoxForm) {
        if !response.has_focus() {
            return;
        }
        let filter =
            EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        response.ctx.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let presses = |key| response.ctx.input(|input| input.num_presses(key)) as u32;
        let moved = |at: u32, more, less, side: u32| {
            (at + presses(more)).saturating_sub(presses(less)).min(side - 1)
        };
        let x = moved(self.cursor[0], Key::ArrowRight, Key::ArrowLeft, form.width);
        let y = moved(self.cursor[1], Key::ArrowDown, Key::ArrowUp, form.height);
        self.cursor = [x, y];
        if presses(Key::Space) + presses(Key::Enter) > 0 {
            self.set(form, self.cursor, self.paint_from(form, self.cursor));
        }
        announce(&response.ctx, response.id.with("its cursor"), || {
            let value = form.known.get(&[self.generation, x, y]).copied();
            let state = STATES.iter().find(|it| it.0 == value).map_or("", |it| it.1);
            format!("{x}, {y}: {}", widgets.text(state))
        });
    }

    fn paint(
        &self,
        ui: &Ui,
        widgets: &Widgets,
        response: &Response,
        form: &BoxForm,
        partial: Option<&Partial>,
    ) {
        let (theme, painter, frame) = (&widgets.theme, ui.painter(), response.rect);
        let side = frame.width() / form.width as f32;
        let square = |[x, y]: [u32; 2]| {
            Rect::from_min_size(frame.min + side * vec2(x as f32, y as f32), Vec2::splat(side))
        };
        let found = partial.and_then(|it| it.generations.get(self.generation as usize));
        let unknown = theme.raised.lerp_to_gamma(theme.faint_text, 0.25);
        for (x, y) in (0..form.height).flat_map(|y| (0..form.width).map(move |x| (x, y))) {
            let guess = found.and_then(|cells| *cells.get((y * form.width + x) as usize)?);
            let colour = match (form.known.get(&[self.generation, x, y]), guess) {
                (Some(true), _) => theme.cell,
                (_, Some(true)) => theme.born,
                (Some(false), _) | (_, Some(false)) => theme.board,
                (None, None) => unknown,
            };
            painter.rect_filled(square([x, y]).shrink((side / 16.0).min(1.0)), side / 8.0, colour);
        }
        if response.has_focus() {
            painter.rect_stroke(square(self.cursor), 2, (2.0, theme.accent), StrokeKind::Outside);
        }
    }
}
