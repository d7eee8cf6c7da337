//! A rule as switches: the counts for birth and survival, the neighbours and the states.

use bevy_egui::egui::{self, Key, Ui, vec2};
use vivarium_engine::{Counts, Neighbourhood, Rule};

use crate::game::widgets::Widgets;

/// What the switches know that the rule does not say.
#[derive(Default)]
pub struct Switches {
    /// The stages of dying while they are dragged or typed. Each rule on the way could remove cells.
    stages: Option<u16>,
    /// The counts that were last set, which may be beyond the rule's neighbours, and the rule's own.
    set: Vec<(Counts, (Counts, Neighbourhood))>,
}

impl Switches {
    /// `counts`, with any that were on before a smaller neighbourhood hid them.
    fn recall(&self, counts: Counts, neighbourhood: Neighbourhood) -> Counts {
        self.set.iter().find(|it| it.1 == (counts, neighbourhood)).map_or(counts, |it| it.0)
    }

    fn remember(&mut self, counts: Counts, rule: &Rule) {
        if let Some(own) = rule.counts().map(|own| (own, rule.neighbourhood())) {
            self.set.retain(|it| it.1 != own);
            self.set.extend((own.0 != counts).then_some((counts, own)));
        }
    }
}

pub fn choose(ui: &mut Ui, widgets: &Widgets, rule: &Rule, state: &mut Switches) -> Option<Rule> {
    let base = rule.without_marks();
    let has_history = base.with_history().as_ref() == Some(rule);
    let Some(counts) = if has_history { &base } else { rule }.counts() else {
        widgets.section(ui, "rule");
        widgets.note(ui, widgets.text("rule-not-counted"));
        return None;
    };
    let mut counts = state.recall(counts, rule.neighbourhood());
    let most = rule.neighbourhood().mask().count_ones();
    let mut changed = false;
    for (id, bits, least) in [
        ("rule-born-with", &mut counts.birth, u32::from(rule.states() > 2)),
        ("rule-survives-with", &mut counts.survival, 0),
    ] {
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
    let neighbourhood = widgets.choice(ui, rule.neighbourhood(), &neighbourhoods);
    let mut stages = base.states() - 2;
    if !has_history && counts.birth & 1 == 0 {
        ui.horizontal(|ui| {
            ui.label(widgets.text("rule-stages"));
            let mut wanted = state.stages.unwrap_or(stages);
            // The speed is also the step of an arrow key.
            let is_keyed =
                ui.input(|it| it.key_pressed(Key::ArrowUp) || it.key_pressed(Key::ArrowDown));
            let speed = if is_keyed { 1.0 } else { 0.1 };
            let number = egui::DragValue::new(&mut wanted).range(0..=254).speed(speed);
            let number = widgets.named(ui.add(number.update_while_editing(false)), "rule-stages");
            state.stages = (number.dragged() || number.has_focus()).then_some(wanted);
            let is_done = number.drag_stopped() || number.lost_focus() || number.changed();
            let is_called_off = ui.input(|input| input.key_pressed(Key::Escape));
            if state.stages.is_none() && is_done && !is_called_off && wanted != stages {
                (stages, changed) = (wanted, true);
            }
        });
    }
    let neighbourhood = neighbourhood.or(changed.then(|| rule.neighbourhood()))?;
    let new = Rule::generations(counts, neighbourhood, stages + 2).with_grid(rule.grid());
    state.remember(counts, &new);
    Some(new.with_history().filter(|_| has_history).unwrap_or(new))
}
