//! The rules on offer, family by family, and the player's own.

use bevy_egui::egui::{self, Sense, Ui};
use vivarium_engine::{Grid, Group, PRESETS, Preset, Rule, RuleFile};

use super::own;
use super::previews::Previews;
use super::starts::ShowPreset;
use super::surprise::Surprise;
use crate::game::core::icon;
use crate::game::widgets::{Widgets, paint_centred};

/// Each family, or `None` for the player's rule files, with the ids of its name and its line.
const FAMILIES: [(Option<Group>, &str, &str); 8] = [
    (Some(Group::LikeLife), "family-life", "family-life-note"),
    (Some(Group::Generations), "family-generations", "family-generations-note"),
    (Some(Group::LargerThanLife), "family-larger", "family-larger-note"),
    (Some(Group::Cyclic), "family-cyclic", "family-cyclic-note"),
    (Some(Group::Machines), "family-machines", "family-machines-note"),
    (Some(Group::Hexagonal), "family-hexagonal", "family-hexagonal-note"),
    (Some(Group::Others), "family-others", "family-others-note"),
    (None, "family-own", "family-own-note"),
];
const PREVIEW_SIDE: f32 = 76.0;

/// `open` is the index of the family whose rules are listed.
pub fn choose(
    ui: &mut Ui,
    widgets: &mut Widgets,
    previews: &mut Previews,
    (rule, files): (&Rule, &[RuleFile]),
    open: &mut Option<usize>,
) -> Option<Rule> {
    widgets.section(ui, "rule-presets");
    ui.horizontal_wrapped(|ui| {
        for (index, (_, name, _)) in FAMILIES.into_iter().enumerate() {
            let is_open = *open == Some(index);
            if ui.add(egui::Button::new(widgets.text(name)).selected(is_open)).clicked() {
                *open = (!is_open).then_some(index);
            }
        }
        widgets.titled_action(ui, icon::SPARKLE, "surprise", Surprise);
    });
    let (group, _, note) = FAMILIES[(*open)?];
    widgets.note(ui, widgets.text(note));
    let (current, mut chosen) = (rule.without_marks().with_grid(Grid::ENDLESS), None);
    let spelling = format!("{current:#}");
    for preset in PRESETS.iter().filter(|preset| Some(preset.group) == group) {
        let show = |ui: &mut Ui| row(ui, widgets, previews, preset, preset.rule == spelling);
        if ui.push_id(preset.name, show).inner {
            chosen = preset.rule.parse().ok();
        }
    }
    if group.is_none() {
        chosen = own::choose(ui, widgets, files, &current);
    }
    chosen.map(|new: Rule| new.with_grid(rule.grid()))
}

/// The preview starts a new board. Says whether the rule was chosen for this one.
fn row(
    ui: &mut Ui,
    widgets: &mut Widgets,
    previews: &mut Previews,
    preset: &'static Preset,
    is_current: bool,
) -> bool {
    let row = ui.horizontal_top(|ui| {
        let place = ui.allocate_response(egui::Vec2::splat(PREVIEW_SIDE), Sense::click());
        let is_seen = ui.is_rect_visible(place.rect);
        let picture = is_seen.then(|| previews.get(ui.ctx(), preset, place.hovered())).flatten();
        let square = widgets.thumbnail(ui, &place, picture, is_current);
        let badge = square.max - egui::Vec2::splat(14.0);
        ui.painter().circle_filled(badge, 11.0, widgets.theme.accent);
        paint_centred(ui.painter(), badge, icon::PLAY, 13.0, widgets.theme.on_accent);
        widgets.set_label(&place, || format!("{}: {}", preset.name, widgets.text("rule-show")));
        if place.on_hover_text(widgets.text("rule-show")).clicked() {
            widgets.send(ShowPreset(preset));
        }
        let about = widgets.translations.explain(&preset.about);
        let is_short = preset.rule != preset.name && preset.rule.len() + preset.name.len() <= 22;
        let detail = if is_short { preset.rule } else { "" };
        ui.vertical(|ui| widgets.option(ui, is_current, preset.name, detail, &about).clicked())
            .inner
    });
    row.inner
}
