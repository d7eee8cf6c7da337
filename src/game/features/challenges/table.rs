//! A level's truth table in its card, and its pins on the board.

use bevy_egui::egui::accesskit::{self, Role};
use bevy_egui::egui::{self, Align2, Color32, FontId, RichText, Sense, Ui, vec2};
use vivarium_engine::parts::SignalKind;
use vivarium_engine::puzzle::{Costs, Pin, Table};
use vivarium_library::challenge::Verdict;

use super::attempt::Attempt;
use crate::game::core::{Theme, View, icon};
use crate::game::features::parts::{INPUT, OUTPUT};
use crate::game::widgets::Widgets;

const LINE: f32 = 15.0;
const COLUMN: f32 = 20.0;

/// Each name among `pins`, and the number that its pins make with these `bits`.
fn numbers(pins: &[Pin], bits: u8) -> Vec<(&str, u64)> {
    let mut numbers = Vec::<(&str, u64)>::new();
    for (pin, index) in pins.iter().zip(0..) {
        let worth = u64::from(pin.worth) * u64::from(bits >> index & 1);
        match numbers.iter_mut().find(|it| it.0 == pin.name) {
            Some((_, number)) => *number += worth,
            None => numbers.push((&pin.name, worth)),
        }
    }
    numbers
}

/// The case that is being fed in at `generation`.
fn case_at(table: &Table, generation: u128) -> Option<usize> {
    let case = usize::try_from(generation.checked_sub(1)? / u128::from(table.every)).ok()?;
    (case < table.rows.len()).then_some(case)
}

/// About how wide the level's table is.
pub(super) fn width(attempt: &Attempt) -> Option<f32> {
    attempt.challenge.table().map(|table| COLUMN * (table.rows.len() + 2) as f32)
}

/// A column for each case. Those that have passed are ticked, and one that failed is crossed.
pub(super) fn show(ui: &mut Ui, widgets: &Widgets, attempt: &Attempt, generation: u128) {
    let Some(table) = attempt.challenge.table() else { return };
    let (theme, font) = (&widgets.theme, FontId::proportional(12.0));
    let column = |(inputs, outputs): (u8, u8)| {
        let sides =
            [(numbers(&table.inputs, inputs), INPUT), (numbers(&table.outputs, outputs), OUTPUT)];
        Vec::from_iter(
            sides.into_iter().flat_map(|(all, colour)| {
                all.into_iter().map(move |it| (it, theme.legible(colour)))
            }),
        )
    };
    let names = column((0, 0));
    let label = |name: &str| {
        ui.painter().layout_no_wrap(
            name.chars().take(12).collect(),
            font.clone(),
            Color32::PLACEHOLDER,
        )
    };
    let labels = Vec::from_iter(names.iter().map(|it| label(it.0.0)));
    let margin = labels.iter().map(|it| it.size().x).fold(0.0, f32::max) + 6.0;
    let step = ((ui.available_width() - margin) / table.rows.len() as f32).clamp(12.0, COLUMN);
    let size = vec2(margin + step * table.rows.len() as f32, LINE * (names.len() + 1) as f32);
    let now = case_at(table, attempt.wrong.as_ref().map_or(generation, |it| it.0));
    egui::ScrollArea::horizontal().id_salt("table").show(ui, |ui| {
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        response.on_hover_text(widgets.text("goal-table"));
        let painter = ui.painter();
        for ((galley, name), line) in labels.into_iter().zip(&names).zip(0u8..) {
            painter.galley(rect.min + vec2(0.0, LINE * f32::from(line)), galley, name.1);
        }
        for (case, &row) in table.rows.iter().enumerate() {
            let place = egui::Rect::from_min_size(
                rect.min + vec2(margin + step * case as f32, 0.0),
                vec2(step, size.y),
            );
            let mark = match attempt.verdict {
                Some(Verdict::Lost(_)) if now == Some(case) => (icon::X, theme.danger),
                Some(Verdict::Won { .. }) => (icon::CHECK, theme.accent),
                _ if now > Some(case) => (icon::CHECK, theme.accent),
                _ => ("", theme.text),
            };
            if now == Some(case) && !matches!(attempt.verdict, Some(Verdict::Won { .. })) {
                painter.rect_filled(place, 4, mark.1.gamma_multiply(0.18));
            }
            let cells = column(row).into_iter().map(|((_, number), colour)| {
                (number.to_string(), if number == 0 { theme.faint_text } else { colour })
            });
            for ((text, colour), line) in cells.chain([(mark.0.into(), mark.1)]).zip(0u8..) {
                painter.text(
                    place.center_top() + vec2(0.0, LINE * f32::from(line)),
                    Align2::CENTER_TOP,
                    text,
                    font.clone(),
                    colour,
                );
            }
        }
    });
}

/// Each cost beside its par.
pub(super) fn costs(ui: &mut Ui, widgets: &Widgets, own: Costs, par: Costs) {
    let all = [
        ("cost-parts", own.parts, par.parts),
        ("cost-area", own.area, par.area),
        ("cost-time", own.time, par.time),
    ];
    ui.horizontal_wrapped(|ui| {
        for (id, own, par) in all {
            let [count, most] = [own, par].map(|it| widgets.translations.number(it));
            let text = widgets.translations.with(id, &[("count", &count), ("par", &most)]);
            ui.label(RichText::new(text).color(if own <= par {
                widgets.theme.accent
            } else {
                widgets.theme.faint_text
            }));
        }
    });
}

/// A tag at each pin, which is lit while it is 1 in the case on show. A number of several digits is
/// added up beside its first pin.
pub(super) fn draw_pins(
    painter: &egui::Painter,
    (view, theme): (&View, &Theme),
    attempt: &Attempt,
    generation: u128,
) {
    let Some(table) = attempt.challenge.table() else { return };
    let case = case_at(table, generation);
    let seen = case.and_then(|case| attempt.trial.as_ref()?.seen().get(case).copied());
    let sides = [
        (&table.inputs, case.map(|it| table.rows[it].0), INPUT, -1.0),
        (&table.outputs, seen, OUTPUT, 1.0),
    ];
    for (pins, bits, colour, side) in sides {
        let (colour, totals) = (theme.legible(colour), numbers(pins, bits.unwrap_or(0)));
        for (pin, index) in pins.iter().zip(0..) {
            let digits = pins.iter().filter(|it| it.name == pin.name).count();
            let name = String::from_iter(pin.name.chars().take(12));
            let text = if digits > 1 { format!("{name} ×{}", pin.worth) } else { name.clone() };
            let is_lit = bits.is_some_and(|bits| bits >> index & 1 == 1);
            let galley = painter.layout_no_wrap(
                text,
                FontId::proportional(13.0),
                if is_lit { theme.board } else { colour },
            );
            let cells = if pin.signal.kind == SignalKind::Glider { 6.0 + 3.0 * side } else { 1.0 };
            let way = view.screen_from_way(pin.signal.heading).normalized() * side;
            let at = view.screen_from_point(pin.signal.cell().into())
                + way * (cells * view.zoom() as f32 + galley.size().x / 2.0 + 10.0);
            let rect = egui::Rect::from_center_size(at, galley.size() + vec2(10.0, 4.0));
            let beyond = (rect.right() - view.window.right()).clamp(0.0, rect.width());
            let rect = rect.translate(vec2(-beyond, 0.0));
            painter.rect(
                rect,
                8,
                if is_lit { colour } else { theme.panel },
                (1.0, colour),
                egui::StrokeKind::Inside,
            );
            painter.galley(rect.min + vec2(5.0, 2.0), galley, colour);
            painter.ctx().accesskit_node_builder(
                egui::Id::new((side > 0.0, index, "pin")),
                |node| {
                    let (min, max) = (rect.min, rect.max);
                    node.set_role(Role::Label);
                    node.set_value(table.label(pin));
                    node.set_bounds(accesskit::Rect::new(
                        min.x.into(),
                        min.y.into(),
                        max.x.into(),
                        max.y.into(),
                    ));
                },
            );
            let is_first = pins.iter().position(|it| it.name == pin.name) == Some(index);
            if let Some((_, total)) = totals
                .iter()
                .find(|it| it.0 == pin.name)
                .filter(|_| digits > 1 && is_first && bits.is_some())
            {
                painter.text(
                    rect.center_top() - vec2(0.0, 2.0),
                    Align2::CENTER_BOTTOM,
                    format!("{name} = {total}"),
                    FontId::proportional(18.0),
                    colour,
                );
            }
        }
    }
}
