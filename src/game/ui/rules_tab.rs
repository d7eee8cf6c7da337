//! The "Rules" tab: birth and survival switches, the rule as text, the grid's shape, and presets.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::{AddTab, Kit, Tab};
use crate::game::Life;
use crate::game::actions::Action;
use crate::life::{Grid, Neighbourhood, PRESETS, Rect, Rule};

pub(super) fn plugin(app: &mut App) {
    app.add_tab(Tab::Rules, show);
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

fn show(InMut(ui): InMut<Ui>, mut kit: Kit, mut life: ResMut<Life>, mut draft: Local<Draft>) {
    let rule = life.rule().clone();
    if draft.of.as_ref() != Some(&rule) {
        let sides = [rule.grid().width(), rule.grid().height()];
        *draft = Draft { of: Some(rule.clone()), text: rule.to_string(), sides };
    }
    if life.is_guarded() {
        kit.note(ui, kit.text("not-while-guarded"));
        ui.disable();
    }
    let wishes = [
        switches(ui, &kit, &rule),
        text(ui, &kit, &rule, &mut draft.text),
        shape(ui, &kit, &mut life, &mut draft.sides).map(|grid| rule.with_grid(grid)),
        presets(ui, &kit, &rule),
    ];
    if let Some(new) = wishes.into_iter().flatten().next() {
        draft.of = None;
        if new != rule {
            kit.send(Action::SetRule(new));
        }
    }
}

fn switches(ui: &mut Ui, kit: &Kit, rule: &Rule) -> Option<Rule> {
    let Some(mut counts) = rule.counts() else {
        kit.section(ui, "rule");
        kit.note(ui, kit.text("rule-not-counted"));
        return None;
    };
    let most = rule.neighbourhood().mask().count_ones();
    let mut changed = false;
    for (id, bits, least) in
        [("rule-born-with", &mut counts.birth, 1), ("rule-survives-with", &mut counts.survival, 0)]
    {
        kit.section(ui, id);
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
                    .on_disabled_hover_text(kit.text("rule-no-b0"))
                    .clicked()
                {
                    *bits ^= 1 << count;
                    changed = true;
                }
            }
        });
    }
    kit.section(ui, "rule-neighbourhood");
    let neighbourhoods = [
        (Neighbourhood::Moore, "rule-moore"),
        (Neighbourhood::Hexagonal, "rule-hexagonal"),
        (Neighbourhood::VonNeumann, "rule-von-neumann"),
    ];
    let neighbourhood = kit
        .choice(ui, rule.neighbourhood(), &neighbourhoods)
        .or(changed.then(|| rule.neighbourhood()))?;
    Some(Rule::totalistic(counts, neighbourhood).with_grid(rule.grid()))
}

fn text(ui: &mut Ui, kit: &Kit, rule: &Rule, text: &mut String) -> Option<Rule> {
    kit.section(ui, "rule-as-text");
    let editor =
        egui::TextEdit::singleline(text).hint_text(kit.text("rule-examples")).char_limit(300);
    let finished = kit.edit(ui, editor).lost_focus();
    if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        *text = rule.to_string();
    }
    match text.parse() {
        Ok(rule) => finished.then_some(rule),
        Err(cause) => {
            ui.label(RichText::new(kit.words.explain(&cause)).size(13.0).color(kit.theme.danger));
            None
        }
    }
}

fn shape(ui: &mut Ui, kit: &Kit, life: &mut Life, sides: &mut [u32; 2]) -> Option<Grid> {
    let grid = life.rule().grid();
    let make = |wraps, [width, height]: [u32; 2]| match wraps {
        true => Grid::torus(width, height),
        false => Grid::plane(width, height),
    };
    kit.section(ui, "grid-shape");
    let shapes = [(None, "grid-endless"), (Some(false), "grid-plane"), (Some(true), "grid-torus")];
    let mut wish =
        kit.choice(ui, grid.is_bounded().then(|| grid.wraps()), &shapes).map(|shape| match shape {
            None => Grid::ENDLESS,
            Some(wraps) if grid.is_bounded() => make(wraps, [grid.width(), grid.height()]),
            Some(wraps) => make(wraps, sides_around(life.simulation_mut().statistics().bounds)),
        });
    if grid.is_bounded() {
        ui.horizontal(|ui| {
            ui.add(egui::DragValue::new(&mut sides[0]).range(0..=LONGEST_SIDE));
            ui.label("×");
            ui.add(egui::DragValue::new(&mut sides[1]).range(0..=LONGEST_SIDE));
            let resized = make(grid.wraps(), *sides);
            if resized != grid && kit.primary(ui, kit.text("grid-resize")).clicked() {
                wish = Some(resized);
            }
        });
        kit.note(ui, kit.text(if grid.wraps() { "grid-torus-note" } else { "grid-plane-note" }));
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

fn presets(ui: &mut Ui, kit: &Kit, rule: &Rule) -> Option<Rule> {
    kit.section(ui, "rule-presets");
    let current = rule.with_grid(Grid::ENDLESS).to_string();
    let mut wish = None;
    for preset in PRESETS {
        let about = kit.words.explain(&preset.about);
        if kit.option(ui, preset.rule == current, preset.name, preset.rule, &about).clicked() {
            wish = preset.rule.parse::<Rule>().ok().map(|new| new.with_grid(rule.grid()));
        }
    }
    wish
}
