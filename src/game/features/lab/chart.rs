//! A race's results as bars on a logarithmic scale.

use bevy_egui::egui::{self, Align2, FontId, Sense, Ui, vec2};
use vivarium_engine::Halt;
use vivarium_engine::race::Lane;

use super::names::engine_name;
use crate::game::core::Translations;
use crate::game::widgets::{Widgets, bytes, scaled};

const ROW_HEIGHT: f32 = 22.0;
const NAME_WIDTH: f32 = 98.0;
const VALUE_WIDTH: f32 = 66.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Measure {
    #[default]
    Time,
    Cells,
    Memory,
}

impl Measure {
    /// Time and cells are for one generation, so that a lane that was stopped early compares fairly.
    fn of(self, lane: &Lane) -> Option<f64> {
        let generations = lane.generations as f64;
        (lane.generations > 0).then(|| match self {
            Self::Time => lane.time.as_secs_f64() * 1e9 / generations,
            Self::Cells => lane.cells_examined as f64 / generations,
            Self::Memory => lane.memory_bytes as f64,
        })
    }

    fn spell(self, translations: &Translations, value: f64) -> String {
        match self {
            Self::Time => scaled(translations, value, 1000.0, &[" ns", " µs", " ms", " s"]),
            Self::Cells => scaled(translations, value, 1000.0, &["", " k", " M", " G"]),
            Self::Memory => bytes(translations, value),
        }
    }
}

pub fn show(ui: &mut Ui, widgets: &Widgets, lanes: &[Lane], measure: Measure) {
    let values = lanes.iter().filter_map(|lane| measure.of(lane));
    let decades = values.filter(|&value| value > 0.0).map(f64::log10);
    let low = decades.clone().reduce(f64::min).map_or(0.0, |least| (least - 0.2).floor());
    let high = decades.reduce(f64::max).map_or(1.0, f64::ceil);
    let (theme, font) = (&widgets.theme, FontId::proportional(13.0));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for lane in lanes {
            let (row, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
            let rail =
                row.with_min_x(row.left() + NAME_WIDTH).with_max_x(row.right() - VALUE_WIDTH);
            let x = |decade: f64| {
                rail.left() + rail.width() * ((decade - low) / (high - low)).max(0.0) as f32
            };
            let painter = ui.painter();
            let line = (1.0, theme.faint_text.gamma_multiply(0.25));
            for decade in low as i32..=high as i32 {
                painter.vline(x(decade.into()), row.y_range(), line);
            }
            let value = measure.of(lane);
            if let Some(value) = value {
                let colour = if lane.halt.is_some() { theme.old } else { theme.accent };
                painter.rect_filled(
                    rail.with_max_x(x(value.log10())).shrink2(vec2(0.0, 4.0)),
                    3,
                    colour,
                );
            }
            let value = value
                .map_or_else(|| "–".into(), |value| measure.spell(&widgets.translations, value));
            let name = engine_name(&widgets.translations, lane.engine);
            painter.text(row.left_center(), Align2::LEFT_CENTER, name, font.clone(), theme.text);
            painter.text(row.right_center(), Align2::RIGHT_CENTER, value, font.clone(), theme.text);
            if let Some(reason) = explain_halt(&widgets.translations, lane) {
                response.on_hover_text(reason);
            }
        }
    });
    widgets.note(
        ui,
        widgets.text(if measure == Measure::Memory { "race-scale-memory" } else { "race-scale" }),
    );
    if ui.input(egui::InputState::has_touch_screen) {
        // A finger cannot point at a row.
        for lane in lanes {
            if let Some(reason) = explain_halt(&widgets.translations, lane) {
                let name = engine_name(&widgets.translations, lane.engine);
                widgets.note(ui, format!("{name} · {reason}"));
            }
        }
    } else if lanes.iter().any(|lane| lane.halt.is_some()) {
        widgets.note(ui, widgets.text("race-some-stopped"));
    }
}

fn explain_halt(translations: &Translations, lane: &Lane) -> Option<String> {
    let cause = match lane.halt.as_ref()? {
        Halt::Limit(limit) => translations.explain(limit),
        _ => translations.get("race-out-of-time"),
    };
    let count = translations.number(lane.generations);
    Some(translations.with("race-stopped", &[("count", &count), ("cause", &cause)]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::core::Language;

    #[test]
    fn figures_have_separators() {
        let [english, spanish] = [Language::English, Language::Spanish].map(Translations::new);
        assert_eq!(bytes(&english, 1023.0), "1,023 B");
        assert_eq!(bytes(&spanish, 1536.0), "1,50 KiB");
        assert_eq!(Measure::Cells.spell(&spanish, 12_345e9), "12.345 G");
    }
}
