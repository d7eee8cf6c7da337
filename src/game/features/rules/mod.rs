//! The "Rules" tab: birth and survival switches, the rule as text, the grid's shape, and presets.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui, vec2};

use crate::game::core::{ChangeBoard, Mode, Summary, icon};
use crate::game::shell::{AddTab, Tab};
use crate::game::widgets::Widgets;
use crate::life::{Grid, Neighbourhood, PRESETS, Rect, Rule};

pub const RULES_TAB: Tab = Tab { id: "tab-rules", icon: icon::SLIDERS_HORIZONTAL, number: 5 };

pub(super) fn plugin(app: &mut App) {
    app.add_tab(RULES_TAB, show);
}

const LONGEST_SIDE: u32 = 2_000_000_000;
const SMALLEST_NEW_GRID: [u32; 2] = [64, 48];

/// What has been typed and not yet applied.
#[derive(Default)]
struct Draft {
    /// The rule that the draft started from.
    of: Option<Rule>,
    text: String,
    sides: [u32; 2],
}

fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    summary: Res<Summary>,
    mode: Res<State<Mode>>,
    mut draft: Local<Draft>,
) {
    let rule = summary.rule.clone();
    if draft.of.as_ref() != Some(&rule) {
        let sides = [rule.grid().width(), rule.grid().height()];
        *draft = Draft { of: Some(rule.clone()), text: rule.to_string(), sides };
    }
    if *mode == Mode::Challenge {
        widgets.note(ui, widgets.text("not-while-guarded"));
        ui.disable();
    }
    let wishes = [
        switches(ui, &widgets, &rule),
        text(ui, &widgets, &rule, &mut draft.text),
        shape(ui, &widgets, &summary, &mut draft.sides).map(|grid| rule.with_grid(grid)),
        presets(ui, &widgets, &rule),
    ];
    if let Some(new) = wishes.into_iter().flatten().next() {
        draft.of = None;
        if new != rule {
            widgets.send(ChangeBoard::SetRule(new));
        }
    }
}

fn switches(ui: &mut Ui, widgets: &Widgets, rule: &Rule) -> Option<Rule> {
    let Some(mut counts) = rule.counts() else {
        widgets.section(ui, "rule");
        widgets.note(ui, widgets.text("rule-not-counted"));
        return None;
    };
    let most = rule.neighbourhood().mask().count_ones();
    let mut changed = false;
    for (id, bits, least) in
        [("rule-born-with", &mut counts.birth, 1), ("rule-survives-with", &mut counts.survival, 0)]
    {
        widgets.section(ui, id);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 0.0;
            let size = vec2((ui.available_width() - 8.0 * 3.0) / 9.0, 32.0);
            for count in 0..=most {
                let switch =
                    egui::Button::new((egui::Atom::grow(), count.to_string(), egui::Atom::grow()));
                let switch = switch.gap(0.0).selected(*bits >> count & 1 == 1).min_size(size);
                if ui
                    .add_enabled(count >= least, switch)
                    .on_disabled_hover_text(widgets.text("rule-no-b0"))
                    .clicked()
                {
                    *bits ^= 1 << count;
                    changed = true;
                }
            }
        });
    }
    widgets.section(ui, "rule-neighbourhood");
    let neighbourhoods = [
        (Neighbourhood::Moore, "rule-moore"),
        (Neighbourhood::Hexagonal, "rule-hexagonal"),
        (Neighbourhood::VonNeumann, "rule-von-neumann"),
    ];
    let neighbourhood = widgets
        .choice(ui, rule.neighbourhood(), &neighbourhoods)
        .or(changed.then(|| rule.neighbourhood()))?;
    Some(Rule::totalistic(counts, neighbourhood).with_grid(rule.grid()))
}

/// A typed rule waits for Enter or its button, since half of one may be a rule too.
fn text(ui: &mut Ui, widgets: &Widgets, rule: &Rule, text: &mut String) -> Option<Rule> {
    widgets.section(ui, "rule-as-text");
    let editor =
        egui::TextEdit::singleline(text).hint_text(widgets.text("rule-examples")).char_limit(300);
    let field = widgets.edit(ui, editor);
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        *text = rule.to_string();
    }
    match text.parse::<Rule>() {
        Ok(typed) => {
            // A rule that names no grid leaves the board's shape alone.
            let typed = if text.contains(':') { typed } else { typed.with_grid(rule.grid()) };
            let is_applied = is_entered
                || (typed != *rule && widgets.primary(ui, widgets.text("rule-apply")).clicked());
            is_applied.then_some(typed)
        }
        Err(cause) => {
            if is_entered {
                field.request_focus();
            }
            ui.label(
                RichText::new(widgets.translations.explain(&cause))
                    .size(13.0)
                    .color(widgets.theme.danger),
            );
            None
        }
    }
}

fn shape(ui: &mut Ui, widgets: &Widgets, summary: &Summary, sides: &mut [u32; 2]) -> Option<Grid> {
    let grid = summary.rule.grid();
    let make = |wraps, [width, height]: [u32; 2]| match wraps {
        true => Grid::torus(width, height),
        false => Grid::plane(width, height),
    };
    widgets.section(ui, "grid-shape");
    let shapes = [(None, "grid-endless"), (Some(false), "grid-plane"), (Some(true), "grid-torus")];
    let mut wish = widgets.choice(ui, grid.is_bounded().then(|| grid.wraps()), &shapes).map(
        |shape| match shape {
            None => Grid::ENDLESS,
            Some(wraps) if grid.is_bounded() => make(wraps, [grid.width(), grid.height()]),
            Some(wraps) => make(wraps, sides_around(summary.statistics.bounds)),
        },
    );
    if grid.is_bounded() {
        ui.horizontal(|ui| {
            ui.add(egui::DragValue::new(&mut sides[0]).range(0..=LONGEST_SIDE));
            ui.label("×");
            ui.add(egui::DragValue::new(&mut sides[1]).range(0..=LONGEST_SIDE));
            let resized = make(grid.wraps(), *sides);
            if resized != grid && widgets.primary(ui, widgets.text("grid-resize")).clicked() {
                wish = Some(resized);
            }
        });
        widgets.note(
            ui,
            widgets.text(if grid.wraps() { "grid-torus-note" } else { "grid-plane-note" }),
        );
    }
    wish
}

/// The sides of a grid that loses none of the cells within `bounds`. One that would be too long
/// is endless.
fn sides_around(bounds: Option<Rect>) -> [u32; 2] {
    let Some(bounds) = bounds else { return SMALLEST_NEW_GRID };
    let side = |low: i64, high: i64, least: u32| {
        let half = (low.unsigned_abs().max(high.unsigned_abs()) + 4).next_multiple_of(4);
        u32::try_from(2 * half)
            .ok()
            .filter(|&side| side <= LONGEST_SIDE)
            .map_or(0, |side| side.max(least))
    };
    let (first, last) = (bounds.top_left(), bounds.bottom_right());
    [side(first.x, last.x, SMALLEST_NEW_GRID[0]), side(first.y, last.y, SMALLEST_NEW_GRID[1])]
}

fn presets(ui: &mut Ui, widgets: &Widgets, rule: &Rule) -> Option<Rule> {
    widgets.section(ui, "rule-presets");
    let current = rule.with_grid(Grid::ENDLESS).to_string();
    let mut wish = None;
    for preset in PRESETS {
        let about = widgets.translations.explain(&preset.about);
        if widgets.option(ui, preset.rule == current, preset.name, preset.rule, &about).clicked() {
            wish = preset.rule.parse::<Rule>().ok().map(|new| new.with_grid(rule.grid()));
        }
    }
    wish
}
