//! The settings dialog.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::game::core::{Language, Palette, Settings};
use crate::game::platform;
use crate::game::widgets::Widgets;

/// In fewer points than this, the panels would leave no board to see.
const LEAST_ROOM: egui::Vec2 = egui::vec2(360.0, 420.0);

pub(super) fn show(InMut(ui): InMut<Ui>, mut widgets: Widgets, settings: Res<Settings>) {
    let mut new = settings.clone();
    widgets.section(ui, "language");
    let languages = [
        (None, "language-system"),
        (Some(Language::English), "language-en"),
        (Some(Language::Spanish), "language-es"),
    ];
    new.language = widgets.choice(ui, new.language, &languages).unwrap_or(new.language);

    widgets.section(ui, "appearance");
    new.dark = widgets
        .choice(ui, new.dark, &[(true, "theme-dark"), (false, "theme-light")])
        .unwrap_or(new.dark);
    let palettes = [
        (Palette::Moss, "palette-moss"),
        (Palette::Ember, "palette-ember"),
        (Palette::Orchid, "palette-orchid"),
        (Palette::Beacon, "palette-beacon"),
    ];
    new.palette = widgets.choice(ui, new.palette, &palettes).unwrap_or(new.palette);
    widgets.checkbox(ui, &mut new.grid, "show-grid");
    widgets.checkbox(ui, &mut new.reduced_motion, "reduced-motion");

    widgets.section(ui, "interface-scale");
    // A slider would move under the pointer as it changed the scale.
    ui.horizontal_wrapped(|ui| {
        for scale in [0.75, 1.0, 1.25, 1.5, 2.0] {
            let room = ui.ctx().content_rect().size() * new.interface_scale / scale;
            let fits = scale <= 1.0 || (room.x >= LEAST_ROOM.x && room.y >= LEAST_ROOM.y);
            if ui
                .add_enabled(
                    fits,
                    egui::Button::new(format!("{} %", scale * 100.0))
                        .selected(new.interface_scale == scale),
                )
                .clicked()
            {
                new.interface_scale = scale;
            }
        }
    });

    ui.spacing_mut().slider_width = ui.available_width() - 110.0;
    widgets.section(ui, "ghost-generations");
    ui.add(
        egui::Slider::new(&mut new.ghost_generations, Settings::GHOST_GENERATIONS)
            .logarithmic(true),
    );
    widgets.section(ui, "memory-limit");
    let limits = (7..=14).map(|power| 1 << power).filter(|mib| Settings::MEMORY_MIB.contains(mib));
    let label = |mib| if mib < 1024 { format!("{mib} MiB") } else { format!("{} GiB", mib / 1024) };
    let limits = limits.map(|mib| (mib, label(mib)));
    new.memory_mib = widgets.choice_of(ui, new.memory_mib, limits).unwrap_or(new.memory_mib);
    if !platform::IS_WEB {
        widgets.section(ui, "link-base");
        widgets.field(ui, &mut new.link_base, "link-base");
    }
    if new != *settings {
        widgets.send(new.into_action());
    }
}
