//! How curves become a chart: its axes, its numbers and its colours.

use bevy_egui::egui::Color32;
use bevy_egui::egui::ecolor::Hsva;
use vivarium_engine::annotations::Colour;
use vivarium_picture::chart::{Axis, Chart, Curve};

use crate::game::core::{Theme, Translations};

pub struct Style<'a> {
    pub translations: &'a Translations,
    pub theme: &'a Theme,
    /// The most gaps between labels, across and up.
    pub gaps: [u32; 2],
}

/// A curve's name and its points.
pub type Line = (String, Vec<[f64; 3]>);

impl Style<'_> {
    /// A chart of the generations from `first` to `last`. The points count theirs from `first`.
    pub fn chart(
        &self,
        lines: Vec<Line>,
        (first, last): (u128, u128),
        title: String,
        is_log: bool,
    ) -> Chart {
        let Self { translations, theme, gaps: [across, up] } = *self;
        let points = lines.iter().flat_map(|(_, points)| points);
        let highest = points.map(|[_, y, spread]| y + spread).fold(0.0, f64::max);
        let short = |number| translations.short_number(number);
        // Three digits would not tell apart the generations of a short run that starts late.
        let is_late = first / 10 > last - first;
        let generation = |number| if is_late { translations.number(number) } else { short(number) };
        let curve = |(index, (name, points))| Curve { name, colour: self.colour(index), points };
        Chart {
            x: Axis::linear(translations.get("generation"), first, last, across, &generation),
            y: Axis::from_zero(title, highest, is_log, up, &short),
            curves: lines.into_iter().enumerate().map(curve).collect(),
            background: rgb(theme.panel),
            ink: rgb(theme.text),
        }
    }

    /// The accent colour, and then hues that are each the golden angle further on, so that any
    /// number of them are well apart.
    fn colour(&self, index: usize) -> Colour {
        if index == 0 {
            return rgb(self.theme.accent);
        }
        let hue = (Hsva::from(self.theme.accent).h + 0.382 * index as f32).fract();
        rgb(self.theme.legible(rgb(Hsva::new(hue, 0.85, 0.8, 1.0).into())))
    }
}

fn rgb(colour: Color32) -> Colour {
    [colour.r(), colour.g(), colour.b()]
}
