//! The settings dialog.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::game::core::{Language, Palette, Settings};
use crate::game::platform::{self, ReleaseSite};
use crate::game::widgets::Widgets;

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    settings: Res<Settings>,
    release: Res<ReleaseSite>,
) {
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

    widgets.labelled(ui, "keys");

    widgets.section(ui, "when-settled");
    widgets.checkbox(ui, &mut new.announce_settling, "announce-settling");
    widgets.checkbox(ui, &mut new.pause_when_settled, "pause-when-settled");

    widgets.section(ui, "interface-scale");
    // A slider would move under the pointer as it changed the scale.
    let largest = Settings::largest_scale(ui.ctx());
    let percent = |scale: f32| format!("{} %", scale * 100.0);
    ui.horizontal_wrapped(|ui| {
        for scale in Settings::SCALE_STEPS {
            let button = egui::Button::new(percent(scale)).selected(new.interface_scale == scale);
            if ui.add_enabled(scale <= largest, button).clicked() {
                new.interface_scale = scale;
            }
        }
    });
    if new.interface_scale > largest {
        let note = widgets.translations.with("scale-reduced", &[("size", &percent(largest))]);
        widgets.note(ui, note);
    }

    ui.spacing_mut().slider_width = ui.available_width() - 110.0;
    widgets.section(ui, "ghost-generations");
    widgets.slider(
        ui,
        &mut new.ghost_generations,
        Settings::GHOST_GENERATIONS,
        "ghost-generations",
    );
    widgets.section(ui, "memory-limit");
    let limits = (7..=14).map(|power| 1 << power).filter(|mib| Settings::MEMORY_MIB.contains(mib));
    let label = |mib| if mib < 1024 { format!("{mib} MiB") } else { format!("{} GiB", mib / 1024) };
    let limits = limits.map(|mib| (mib, label(mib)));
    new.memory_mib = widgets.choice_of(ui, new.memory_mib, limits).unwrap_or(new.memory_mib);
    if !platform::IS_WEB {
        widgets.section(ui, "link-base");
        widgets.field(ui, &mut new.link_base, "link-base");
        if !release.0.is_empty() {
            let note = widgets.translations.with("link-base-blank", &[("address", &release.0)]);
            widgets.note(ui, note);
        }
    }
    if new != *settings {
        widgets.send(new.into_action());
    }
}
