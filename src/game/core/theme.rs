//! The look: fonts, and four palettes, each light and dark, for the board and the interface.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, CornerRadius, FontId, Stroke, TextStyle};
use serde::{Deserialize, Serialize};
use vivarium_engine::Rule;
use vivarium_engine::annotations::Colour;
use vivarium_picture::{legible, state_colours};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Palette {
    #[default]
    Moss,
    Ember,
    Orchid,
    /// Blue against orange, which stay apart in the common kinds of colour blindness.
    Beacon,
}

/// The colours in force.
#[derive(Resource, Clone)]
pub struct Theme {
    pub dark: bool,
    pub board: Color32,
    pub grid: Color32,
    pub cell: Color32,
    pub born: Color32,
    pub died: Color32,
    pub young: Color32,
    pub old: Color32,
    pub trail: Color32,
    pub accent: Color32,
    /// Text and icons on the accent colour.
    pub on_accent: Color32,
    pub panel: Color32,
    /// A button or card on a panel.
    pub raised: Color32,
    pub text: Color32,
    pub faint_text: Color32,
    pub danger: Color32,
}

impl Default for Theme {
    fn default() -> Self {
        Self::new(Palette::default(), true)
    }
}

impl Theme {
    pub fn new(palette: Palette, dark: bool) -> Self {
        let rgb = |hex: u32| Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8);
        let [board, cell, born, died, old] = match (palette, dark) {
            (Palette::Moss, true) => [0x0d1417, 0x5fe3a1, 0xf7e86b, 0xf0677a, 0x3b8fd9],
            (Palette::Moss, false) => [0xf3f6f1, 0x14794f, 0xc78a00, 0xd8455b, 0x27479e],
            (Palette::Ember, true) => [0x171110, 0xffab4a, 0xfff3b8, 0x6f8df2, 0xd6453d],
            (Palette::Ember, false) => [0xfaf4ec, 0xb8480f, 0xd9a000, 0x4a6fd8, 0x5e1c27],
            (Palette::Orchid, true) => [0x131020, 0xc79bff, 0x7df0ea, 0xff7597, 0x6a5ae8],
            (Palette::Orchid, false) => [0xf6f3fb, 0x7136c4, 0x009c9c, 0xe0507c, 0x2a1c6b],
            (Palette::Beacon, true) => [0x0c1118, 0x56b4e9, 0xffffff, 0xe69f00, 0x2e63c9],
            (Palette::Beacon, false) => [0xf4f6f9, 0x0072b2, 0x111111, 0xd57f00, 0x7fbde6],
        }
        .map(rgb);
        let text = rgb(if dark { 0xeef2f4 } else { 0x161c21 });
        let panel = if dark { board.lerp_to_gamma(text, 0.06) } else { Color32::WHITE };
        Self {
            dark,
            board,
            grid: text.gamma_multiply(if dark { 0.022 } else { 0.2 }),
            cell,
            born,
            died,
            young: born,
            old,
            trail: board.lerp_to_gamma(old, 0.55),
            accent: cell,
            on_accent: if dark { board } else { Color32::WHITE },
            panel,
            raised: panel.lerp_to_gamma(text, 0.07),
            text,
            faint_text: panel.lerp_to_gamma(text, 0.66),
            danger: rgb(if dark { 0xff8a8a } else { 0xb82335 }),
        }
    }

    /// The colour of each state of `rule`.
    pub fn states(&self, rule: &Rule) -> [Color32; 256] {
        self.states_with(rule, &default())
    }

    /// The same, where a script has `asked` for some of them.
    pub fn states_with(&self, rule: &Rule, asked: &BTreeMap<u8, Colour>) -> [Color32; 256] {
        let [board, cell] = [self.board, self.cell].map(|it| [it.r(), it.g(), it.b()]);
        state_colours(rule, asked, board, cell)
            .map(|[red, green, blue]| Color32::from_rgb(red, green, blue))
    }

    /// `colour`, made lighter or darker if it would be hard to see on the board.
    pub fn legible(&self, colour: Colour) -> Color32 {
        let [red, green, blue] = legible(colour, [self.board.r(), self.board.g(), self.board.b()]);
        Color32::from_rgb(red, green, blue)
    }

    /// Styles the interface.
    pub(super) fn apply(&self, context: &egui::Context, reduced_motion: bool) {
        context.set_theme(if self.dark { egui::Theme::Dark } else { egui::Theme::Light });
        context.all_styles_mut(|style| {
            style.visuals = self.visuals();
            style.animation_time = if reduced_motion { 0.0 } else { 0.1 };
            style.interaction.selectable_labels = false;
            style.interaction.tooltip_delay = 0.0;
            style.spacing.item_spacing = egui::vec2(6.0, 6.0);
            style.spacing.button_padding = egui::vec2(10.0, 5.0);
            style.spacing.interact_size.y = 28.0;
            style.spacing.icon_width = 18.0;
            style.spacing.icon_width_inner = 10.0;
            style.spacing.slider_rail_height = 5.0;
            style.spacing.menu_margin = egui::Margin::same(8);
            style.spacing.scroll.floating_allocated_width = 8.0;
            // Whatever scrolls shows its bar, without a pointer over it.
            style.spacing.scroll.floating_width = 4.0;
            style.spacing.scroll.dormant_handle_opacity = 0.45;
            // Blended in linear light, a fade to white comes out grey.
            style.spacing.scroll.fade.strength = if self.dark { 0.5 } else { 0.0 };
            style.spacing.tooltip_width = 300.0;
            let sizes = [
                (TextStyle::Small, 12.0),
                (TextStyle::Body, 14.0),
                (TextStyle::Button, 14.0),
                (TextStyle::Heading, 19.0),
            ];
            style
                .text_styles
                .extend(sizes.map(|(text_style, size)| (text_style, FontId::proportional(size))));
        });
    }

    fn visuals(&self) -> egui::Visuals {
        let mut visuals = if self.dark { egui::Visuals::dark() } else { egui::Visuals::light() };
        let tint = |share| self.panel.lerp_to_gamma(self.text, share);
        let widgets = &mut visuals.widgets;
        for (widget, fill) in [
            (&mut widgets.noninteractive, self.panel),
            (&mut widgets.inactive, self.raised),
            (&mut widgets.hovered, tint(0.15)),
            (&mut widgets.active, tint(0.22)),
            (&mut widgets.open, tint(0.15)),
        ] {
            (widget.weak_bg_fill, widget.bg_fill) = (fill, fill.lerp_to_gamma(self.text, 0.07));
            (widget.bg_stroke, widget.fg_stroke) = (Stroke::NONE, Stroke::new(1.5, self.text));
            (widget.corner_radius, widget.expansion) = (CornerRadius::same(7), 0.0);
        }
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, tint(0.1));
        visuals.selection.bg_fill = self.accent;
        visuals.selection.stroke = Stroke::new(1.5, self.on_accent);
        visuals.weak_text_color = Some(self.faint_text);
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
            (self.panel, self.panel, self.board);
        (visuals.faint_bg_color, visuals.hyperlink_color) = (tint(0.035), self.accent);
        (visuals.error_fg_color, visuals.warn_fg_color) = (self.danger, self.born);
        visuals.window_stroke = Stroke::new(1.0, tint(0.1));
        (visuals.window_corner_radius, visuals.menu_corner_radius) =
            (CornerRadius::same(12), CornerRadius::same(10));
        let color = Color32::from_black_alpha(if self.dark { 90 } else { 36 });
        visuals.window_shadow = egui::Shadow { offset: [0, 3], blur: 14, spread: 0, color };
        visuals.popup_shadow = visuals.window_shadow;
        // Bevy blends in linear light, which would leave dark text thin and pale.
        visuals.text_options = egui::Visuals::dark().text_options;
        visuals.disabled_alpha = if self.dark { 0.5 } else { 0.82 };
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Circle;
        // A blinking cursor would keep an idle game drawing.
        visuals.text_cursor.blink = false;
        visuals.text_cursor.stroke.color = self.accent;
        visuals
    }
}

/// Text, icons and symbols. egui's other two fonts, whole, would add 440 KB to the site.
pub fn fonts() -> egui::FontDefinitions {
    let files = [
        ("text", epaint_default_fonts::UBUNTU_LIGHT),
        ("icons", &super::icons::icon::FONT),
        ("symbols", epaint_default_fonts::EMOJI_ICON),
        ("signs", &super::signs::FONT),
    ];
    let mut fonts = egui::FontDefinitions::empty();
    for (name, bytes) in files {
        fonts.font_data.insert(name.into(), egui::FontData::from_static(bytes).into());
        fonts.families.values_mut().for_each(|family| family.push(name.into()));
    }
    fonts
}
