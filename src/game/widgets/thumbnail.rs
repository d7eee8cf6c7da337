//! A small picture of a pattern.

use std::sync::Mutex;

use bevy_egui::egui::{
    self, Color32, ColorImage, Response, StrokeKind, TextureHandle, TextureOptions, Ui, pos2,
};
use vivarium_engine::{Pattern, Rect, Rule};
use vivarium_picture::{Image, Picture};

use super::controls::Widgets;
use crate::game::core::Theme;

const PIXELS: u32 = 192;

/// A texture, so make it once and keep it. It takes the theme's colours as it is drawn.
pub struct Thumbnail {
    texture: TextureHandle,
    rule: Rule,
    image: Option<Image>,
    /// The colours of the board and of live cells that the texture was filled for.
    filled_for: Mutex<Option<[Color32; 2]>>,
}

impl Thumbnail {
    pub fn new(context: &egui::Context, pattern: &Pattern, rule: &Rule) -> Self {
        let blank = ColorImage::filled([1, 1], Color32::TRANSPARENT);
        Self {
            texture: context.load_texture("thumbnail", blank, TextureOptions::LINEAR),
            rule: rule.clone(),
            image: image(pattern, rule, Self::stage(pattern)),
            filled_for: Mutex::default(),
        }
    }

    /// What a new thumbnail shows: the pattern and a margin.
    pub fn stage(pattern: &Pattern) -> Rect {
        let bounds = pattern.bounds().unwrap_or(Rect::new((0, 0), (0, 0)));
        bounds.grown(2 + bounds.width().max(bounds.height()) / 32)
    }

    pub fn redraw(&mut self, pattern: &Pattern, stage: Rect) {
        (self.image, self.filled_for) = (image(pattern, &self.rule, stage), Mutex::default());
    }

    fn texture(&self, theme: &Theme) -> Option<egui::TextureId> {
        let (image, wanted) = (self.image.as_ref()?, [theme.board, theme.cell]);
        if self.filled_for.lock().ok()?.replace(wanted) != Some(wanted) {
            let colours = theme.states(&self.rule);
            let states = image.states.iter().chain(std::iter::repeat(&1));
            let pixels = image
                .shades
                .iter()
                .zip(states)
                .map(|(&shade, &state)| colours[usize::from(state)].gamma_multiply_u8(shade));
            let coloured = ColorImage::new([image.width, image.height], pixels.collect());
            self.texture.clone().set(coloured, TextureOptions::LINEAR);
        }
        Some(self.texture.id())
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
        if let Some(picture) = picture
            && let Some(texture) = picture.texture(&self.theme)
        {
            let whole = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            let size = picture.texture.size_vec2();
            let size = size * (square.width() - 10.0) / size.max_elem();
            let rect = egui::Rect::from_center_size(square.center(), size);
            ui.painter().image(texture, rect, whole, Color32::WHITE);
        }
        square
    }
}

/// A picture of the square around `stage`.
fn image(pattern: &Pattern, rule: &Rule, stage: Rect) -> Option<Image> {
    let (side, corner) = (stage.width().max(stage.height()), stage.top_left());
    let end = |first: i64, length: u64| {
        let first = first.saturating_sub_unsigned((side - length) / 2);
        (first, first.saturating_add_unsigned(side - 1))
    };
    let ((left, right), (top, bottom)) =
        (end(corner.x, stage.width()), end(corner.y, stage.height()));
    let square = Rect::new((left, top), (right, bottom));
    Picture::new().area(square).size(PIXELS).image(pattern, rule).ok()
}
