//! A small picture of a pattern.

use bevy_egui::egui::{
    self, Color32, ColorImage, Response, StrokeKind, TextureHandle, TextureOptions, Ui, pos2,
};

use super::controls::Widgets;
use crate::life::{Pattern, Rect};
use crate::picture::Picture;

const PIXELS: u32 = 192;

/// A texture, so make it once and keep it. It is white, and tinted as it is drawn.
pub struct Thumbnail(TextureHandle);

impl Thumbnail {
    pub fn new(context: &egui::Context, pattern: &Pattern) -> Self {
        let image = image(pattern, Self::stage(pattern));
        Self(context.load_texture("thumbnail", image, TextureOptions::LINEAR))
    }

    /// What a new thumbnail shows: the pattern and a margin.
    pub fn stage(pattern: &Pattern) -> Rect {
        let bounds = pattern.bounds().unwrap_or(Rect::new((0, 0), (0, 0)));
        bounds.grown(2 + bounds.width().max(bounds.height()) / 32)
    }

    pub fn redraw(&mut self, pattern: &Pattern, stage: Rect) {
        self.0.set(image(pattern, stage), TextureOptions::LINEAR);
    }
}

impl Widgets<'_> {
    /// Paints a framed square at the top left of `place`, and returns it. It may be left empty.
    pub fn thumbnail(
        &self,
        ui: &Ui,
        place: &Response,
        picture: Option<&Thumbnail>,
        is_chosen: bool,
    ) -> egui::Rect {
        let side = egui::Vec2::splat(place.rect.size().min_elem());
        let square = egui::Rect::from_min_size(place.rect.min, side);
        let edge = match (is_chosen, place.hovered() || place.has_focus()) {
            (true, _) => self.theme.accent,
            (false, true) => self.theme.faint_text,
            (false, false) => self.theme.raised,
        };
        ui.painter().rect(square, 9, self.theme.board, (1.5, edge), StrokeKind::Inside);
        if let Some(Thumbnail(texture)) = picture {
            let whole = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            ui.painter().image(texture.id(), square.shrink(5.0), whole, self.theme.cell);
        }
        square
    }
}

/// A picture of the square around `stage`.
fn image(pattern: &Pattern, stage: Rect) -> ColorImage {
    let (side, corner) = (stage.width().max(stage.height()), stage.top_left());
    let end = |first: i64, length: u64| {
        let first = first.saturating_sub_unsigned((side - length) / 2);
        (first, first.saturating_add_unsigned(side - 1))
    };
    let ((left, right), (top, bottom)) =
        (end(corner.x, stage.width()), end(corner.y, stage.height()));
    match Picture::new().area(Rect::new((left, top), (right, bottom))).size(PIXELS).image(pattern) {
        Ok(image) => ColorImage::new(
            [image.width, image.height],
            image.shades.into_iter().map(Color32::from_white_alpha).collect(),
        ),
        Err(_) => ColorImage::filled([1, 1], Color32::TRANSPARENT),
    }
}
