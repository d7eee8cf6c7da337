//! A chart on the screen, with the values under the pointer, a finger or the keyboard's cursor.
//!
//! It has the very axes of the exported picture.

use bevy_egui::egui::{
    self, Align2, Color32, EventFilter, FontId, Key, Painter, Pos2, Rect, Response, RichText,
    Sense, Shape, Ui, Vec2, pos2, vec2,
};
use vivarium_engine::annotations::Colour;
use vivarium_picture::chart::{BAND_OPACITY, Chart, Curve};

use super::style::Style;
use crate::game::core::Translations;
use crate::game::widgets::{Widgets, announce};

const LABEL_FONT: FontId = FontId::proportional(11.0);
const LABEL_HEIGHT: f32 = 16.0;
/// The most curves whose values are listed.
const MOST_VALUES: usize = 12;
/// The up and down arrows cross the axis in this many presses.
const LEAPS: f64 = 20.0;

/// The style for a plot of this size.
pub fn style<'a>(widgets: &'a Widgets, size: Vec2) -> Style<'a> {
    let gaps = [size.x / 70.0, size.y / 28.0].map(|gaps| (gaps as u32).max(2));
    Style { translations: &widgets.translations, theme: &widgets.theme, gaps }
}

pub fn log_switch(ui: &mut Ui, widgets: &Widgets, is_log: &mut bool) {
    let button = ui.add(egui::Button::new(widgets.text("graph-log")).selected(*is_log));
    *is_log ^= button.on_hover_text(widgets.text("graph-log-tip")).clicked();
}

/// The curves' names in their colours, if there are several.
pub fn legend(ui: &mut Ui, chart: &Chart) {
    if chart.curves.len() < 2 {
        return;
    }
    ui.scope(|ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing) = (16.0, vec2(12.0, 0.0));
        ui.horizontal_wrapped(|ui| {
            for curve in &chart.curves {
                let name = RichText::new(&curve.name).size(13.0).color(colour(curve.colour));
                ui.add(egui::Label::new(name).extend());
            }
        });
    });
}

pub struct Plot<'a> {
    pub chart: &'a Chart,
    /// The generation at the start of the axis.
    pub first: u128,
    /// Where on that axis the board is.
    pub marker: Option<f64>,
    /// The message that names it for a screen reader.
    pub name: &'static str,
}

impl Plot<'_> {
    /// `cursor` keeps the place that is being read from one frame to the next. Returns the
    /// generation that was clicked, tapped or entered.
    pub fn show(
        &self,
        ui: &mut Ui,
        widgets: &Widgets,
        size: Vec2,
        cursor: &mut Option<f64>,
    ) -> Option<u128> {
        let (whole, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        widgets.set_label(&response, || widgets.text(self.name));
        let painter = ui.painter_at(whole);
        let frame = self.paint_axes(&painter, widgets, whole);
        for curve in self.chart.curves.iter().rev() {
            self.paint_curve(&painter, frame, curve);
        }
        if let Some(marker) = self.marker {
            let x = self.place(frame, marker, 0.0).x;
            painter.vline(x, frame.y_range(), (1.5, widgets.theme.text));
        }
        *cursor = self.moved(*cursor, &response, frame, widgets.translations.is_for_touch);
        let at = (*cursor)?;
        let values = self.paint_values(&painter, widgets, frame, at);
        if response.has_focus() {
            announce(ui.ctx(), response.id.with(self.name), || values);
        }
        response.clicked().then(|| self.generation(at))
    }

    fn generation(&self, x: f64) -> u128 {
        self.first.saturating_add(x as u128)
    }

    fn place(&self, frame: Rect, x: f64, y: f64) -> Pos2 {
        let (across, up) = (self.chart.x.share(x) as f32, self.chart.y.share(y) as f32);
        frame.left_bottom() + vec2(across, -up) * frame.size()
    }

    /// Where the cursor is after this frame's input. It is always on a point of some curve.
    fn moved(
        &self,
        old: Option<f64>,
        response: &Response,
        frame: Rect,
        is_finger: bool,
    ) -> Option<f64> {
        let (context, length) = (&response.ctx, self.chart.x.length);
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let is_pointer_still =
            context.input(|it| it.pointer.delta() == Vec2::ZERO && !it.pointer.any_click());
        let wanted = match pointer {
            Some(pointer) if !(response.has_focus() && is_pointer_still) => {
                f64::from((pointer.x - frame.left()) / frame.width()) * length
            }
            _ if response.has_focus() => self.steered(old.or(self.marker).unwrap_or(0.0), response),
            // What a finger has touched stays until it touches something else.
            _ => old.filter(|_| is_finger && !context.input(|it| it.pointer.any_pressed()))?,
        };
        let points = self.chart.curves.iter().filter_map(|curve| nearest(curve, wanted));
        points
            .map(|[x, ..]| x)
            .reduce(|a, b| if (b - wanted).abs() < (a - wanted).abs() { b } else { a })
    }

    /// Left and right move by a point of the first curve, and up and down by a leap.
    fn steered(&self, x: f64, response: &Response) -> f64 {
        let filter =
            EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        response.ctx.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let presses = |more, less| {
            response.ctx.input(|it| it.num_presses(more) as f64 - it.num_presses(less) as f64)
        };
        let step = match self.chart.curves.first().map(|curve| &curve.points[..]) {
            Some([[first, ..], [second, ..], ..]) => second - first,
            _ => 1.0,
        };
        x + step * presses(Key::ArrowRight, Key::ArrowLeft)
            + (self.chart.x.length / LEAPS).max(step) * presses(Key::ArrowUp, Key::ArrowDown)
    }

    /// Returns the space inside the axes.
    fn paint_axes(&self, painter: &Painter, widgets: &Widgets, whole: Rect) -> Rect {
        let (ink, Chart { x, y, .. }) = (widgets.theme.faint_text, self.chart);
        let label = |text: &String| painter.layout_no_wrap(text.clone(), LABEL_FONT, ink);
        let widest = y.ticks.iter().map(|(_, text)| label(text).size().x).fold(0.0, f32::max);
        let frame = Rect::from_min_max(
            whole.min + vec2(widest + 10.0, LABEL_HEIGHT / 2.0),
            whole.max - vec2(10.0, LABEL_HEIGHT),
        );
        let faint = (1.0, ink.gamma_multiply(0.2));
        for (value, text) in &y.ticks {
            let at = self.place(frame, 0.0, *value);
            painter.hline(frame.x_range(), at.y, faint);
            painter.text(at - vec2(6.0, 0.0), Align2::RIGHT_CENTER, text, LABEL_FONT, ink);
        }
        let mut free_from = whole.left();
        for (value, text) in &x.ticks {
            let (at, label) = (self.place(frame, *value, 0.0), label(text));
            painter.vline(at.x, frame.y_range(), faint);
            let left = (at.x - label.size().x / 2.0).min(whole.right() - label.size().x);
            if left >= free_from {
                free_from = left + label.size().x + 8.0;
                painter.galley(pos2(left, at.y + 3.0), label, ink);
            }
        }
        let corners = vec![frame.left_top(), frame.left_bottom(), frame.right_bottom()];
        painter.line(corners, (1.0, ink));
        frame
    }

    /// Where several points share a column of the screen, only the highest and lowest are drawn.
    fn paint_curve(&self, painter: &Painter, frame: Rect, curve: &Curve) {
        let per_column = f64::from(frame.width()) / self.chart.x.length;
        let column = |[x, ..]: &[f64; 3]| (x * per_column) as u32;
        let (ink, has_band) = (colour(curve.colour), curve.has_band());
        let (mut line, mut band) = (Vec::new(), egui::Mesh::default());
        for points in curve.points.chunk_by(|a, b| column(a) == column(b)) {
            let [x, first, spread] = points[0];
            let values = points.iter().map(|[_, y, _]| *y);
            let (low, high) = (values.clone().fold(first, f64::min), values.fold(first, f64::max));
            let ends = if first - low < high - first { [low, high] } else { [high, low] };
            line.extend(
                ends[..1 + usize::from(low < high)].iter().map(|&y| self.place(frame, x, y)),
            );
            if has_band {
                let at = band.vertices.len() as u32;
                for y in [high + spread, low - spread] {
                    band.colored_vertex(self.place(frame, x, y), ink.gamma_multiply(BAND_OPACITY));
                }
                if at > 0 {
                    band.add_triangle(at - 2, at - 1, at);
                    band.add_triangle(at - 1, at, at + 1);
                }
            }
        }
        painter.add(band);
        painter.add(match line[..] {
            [only] => Shape::circle_filled(only, 2.5, ink),
            _ => Shape::line(line, (1.5, ink)),
        });
    }

    /// Marks the points at `x`, and lists their values beside them. Returns that list.
    fn paint_values(&self, painter: &Painter, widgets: &Widgets, frame: Rect, x: f64) -> String {
        let (translations, theme) = (&widgets.translations, &widgets.theme);
        let foot = self.place(frame, x, 0.0);
        painter.vline(foot.x, frame.y_range(), (1.0, theme.faint_text));
        let generation = |x| translations.number(self.generation(x));
        let mut list = egui::text::LayoutJob::default();
        let mut add = |text: String, colour| {
            list.append(&text, 0.0, egui::TextFormat::simple(FontId::proportional(13.0), colour));
        };
        add(format!("{} {}", self.chart.x.title, generation(x)), theme.text);
        let reaches = |curve: &&Curve| {
            let ends = curve.points.first().zip(curve.points.last());
            ends.is_some_and(|(first, last)| (first[0]..=last[0]).contains(&x))
        };
        for curve in self.chart.curves.iter().filter(reaches).take(MOST_VALUES) {
            let Some([own_x, y, spread]) = nearest(curve, x) else { continue };
            let ink = colour(curve.colour);
            painter.circle_filled(self.place(frame, own_x, y), 3.5, ink);
            let name = if self.chart.curves.len() > 1 { &curve.name } else { &self.chart.y.title };
            add(format!("\n{name}: {}", value(y, spread, translations)), ink);
            // A thinned curve may have no point at this generation.
            if own_x != x {
                add(format!(" ({})", generation(own_x)), theme.faint_text);
            }
        }
        let text = list.text.clone();
        let (context, galley) = (painter.ctx(), painter.layout_job(list));
        let size = galley.size() + vec2(16.0, 10.0);
        let left = if foot.x > frame.center().x { foot.x - 12.0 - size.x } else { foot.x + 12.0 };
        let window = context.content_rect();
        let corner = pos2(left, frame.top().min(frame.bottom() - size.y));
        let card = Rect::from_min_size(corner.min(window.max - size).max(window.min), size);
        let over =
            context.layer_painter(egui::LayerId::new(egui::Order::Tooltip, self.name.into()));
        let edge = (1.0, theme.faint_text.gamma_multiply(0.4));
        over.rect(card, 6, theme.panel, edge, egui::StrokeKind::Inside);
        over.galley(card.min + vec2(8.0, 5.0), galley, theme.text);
        text
    }
}

fn nearest(curve: &Curve, x: f64) -> Option<[f64; 3]> {
    let after = curve.points.partition_point(|point| point[0] < x);
    match (curve.points[..after].last(), curve.points.get(after)) {
        (Some(before), Some(after)) if x - before[0] < after[0] - x => Some(*before),
        (before, after) => after.or(before).copied(),
    }
}

/// A count, or a mean and its spread to one decimal.
fn value(y: f64, spread: f64, translations: &Translations) -> String {
    let decimal = |number: f64| {
        let tenths = (number * 10.0).round() as u128;
        translations.number(tenths / 10) + &translations.decimal(format!(".{}", tenths % 10))
    };
    match spread > 0.0 {
        true => format!("{} ± {}", decimal(y), decimal(spread)),
        false => translations.short_number(y as u128),
    }
}

fn colour([red, green, blue]: Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}
