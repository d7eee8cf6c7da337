//! Choosing which labels to draw, so that none overlaps another.

use super::annotation::Annotation;

/// More labels than this are not laid out at once.
const MAX_LABELS: usize = 400;
/// A label whose middle is further than this many pixels outside the view is not laid out.
const MARGIN: f32 = 400.0;

/// A label that could be drawn.
#[derive(Clone, Copy, Debug)]
pub struct Label<'a> {
    /// Its text, turn and zoom.
    pub annotation: &'a Annotation,
    /// In pixels from the view's top-left corner.
    pub middle: [f32; 2],
    /// Of two labels that overlap, the one with the higher priority is drawn.
    pub priority: u8,
}

/// The indices of the labels to draw, in a view of `view` pixels at `zoom` pixels a cell.
///
/// `measure` gives the width and height of the text at an index. Among labels of one priority, those
/// whose middle is in view come first, and then those that were made nearest to this zoom.
pub fn lay_out_labels(
    labels: &[Label],
    view: [f32; 2],
    zoom: f64,
    mut measure: impl FnMut(usize) -> [f32; 2],
) -> Vec<usize> {
    let is_within = |label: &Label, margin: f32| {
        (0..2).all(|axis| (-margin..=view[axis] + margin).contains(&label.middle[axis]))
    };
    let mut order = Vec::from_iter((0..labels.len()).filter(|&at| is_within(&labels[at], MARGIN)));
    order.sort_by_cached_key(|&index| {
        let label = &labels[index];
        let rank = (1000.0 * (zoom / label.annotation.zoom).log2().abs()) as u32;
        (u8::MAX - label.priority, !is_within(label, 0.0), rank)
    });
    order.truncate(MAX_LABELS);
    let mut placed = Vec::<TextBox>::new();
    order.retain(|&index| {
        let Label { annotation, middle, .. } = labels[index];
        let half = measure(index).map(|side| side / 2.0);
        let text = TextBox { middle, half, angle: annotation.angle.to_radians() };
        // Far from the zoom that they were made for, closely packed labels would hide the pattern.
        let gap = if zoom < annotation.zoom / 4.0 { 40.0 } else { 0.0 };
        let room = TextBox { half: half.map(|half| half + gap), ..text };
        let fits = placed.iter().all(|other| room.separates(other) || other.separates(&room));
        placed.extend(fits.then_some(text));
        fits
    });
    order
}

struct TextBox {
    middle: [f32; 2],
    /// Half its width and height.
    half: [f32; 2],
    angle: f32,
}

impl TextBox {
    /// Whether `other` is wholly beyond one of its sides: the separating axis test.
    fn separates(&self, other: &Self) -> bool {
        let [dx, dy] = [0, 1].map(|axis| other.middle[axis] - self.middle[axis]);
        let (sin, cos) = self.angle.sin_cos();
        let offset = [dx * cos + dy * sin, dy * cos - dx * sin];
        let ((sin, cos), [x, y]) = ((other.angle - self.angle).sin_cos(), other.half);
        let reach = [x * cos.abs() + y * sin.abs(), x * sin.abs() + y * cos.abs()];
        (0..2).any(|axis| offset[axis].abs() >= self.half[axis] + reach[axis])
    }
}
