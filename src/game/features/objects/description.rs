//! What is said and shown of one object, on its card and in the Objects tab.

use bevy_egui::egui::{self, RichText, Sense, Ui};
use vivarium_analysis::{Identity, Kind, StateCell};
use vivarium_engine::{Pattern, Rule, Scene};

use super::naming;
use crate::game::core::{SaveLoop, Share, icon};
use crate::game::widgets::Widgets;

/// A larger pattern is described without a drawing.
const MOST_CELLS_DRAWN: u128 = 5000;
const LONGEST_CODE_SHOWN: usize = 200;
const SKETCH: f32 = 60.0;

/// A drawing, beside the name, the behaviour and the apgcode.
pub(super) fn describe(ui: &mut Ui, widgets: &mut Widgets, identity: &Identity, scene: &Scene) {
    ui.horizontal_top(|ui| {
        if scene.pattern.population() <= MOST_CELLS_DRAWN {
            let (frame, _) = ui.allocate_exact_size(egui::Vec2::splat(SKETCH), Sense::hover());
            let cells = Vec::from_iter(StateCell::all(&scene.pattern));
            widgets.sketch(ui.painter(), frame, &scene.rule, &cells);
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let title = naming::title(widgets, identity, &scene.rule);
            ui.add(egui::Label::new(RichText::new(title).size(16.0)).wrap());
            if let Some(history) = naming::history(&widgets.translations, identity) {
                widgets.note(ui, history);
            }
            if let Some(discovery) = naming::discovery(widgets, identity, &scene.rule) {
                widgets.note(ui, discovery);
            }
            if let Some(code) = identity.apgcode() {
                let shown =
                    format!("{}  {}", icon::COPY, &code[..code.len().min(LONGEST_CODE_SHOWN)]);
                let label = egui::Label::new(RichText::new(shown).size(13.0).weak()).truncate();
                let label = label.show_tooltip_when_elided(false).sense(Sense::click());
                let label = ui.add(label);
                widgets.set_label(&label, || code.to_owned());
                if label.on_hover_text(widgets.text("apgcode-tip")).clicked() {
                    widgets.send(Share::CopyText(code.to_owned()));
                }
            }
        });
    });
}

/// The heat, and for an oscillator its volatility and a map of its rotor and stator.
pub(super) fn activity(ui: &mut Ui, widgets: &Widgets, identity: &Identity, rule: &Rule) {
    let Some(heat) = identity.heat().filter(|&heat| heat > 0.0) else { return };
    let spelled = |number: f64| widgets.translations.decimal(format!("{number:.2}"));
    let heat = widgets.translations.with("heat", &[("number", &spelled(heat))]);
    let line = |ui: &mut Ui, text: String, colour, tip| {
        let label = egui::Label::new(RichText::new(text).size(13.0).color(colour));
        ui.add(label.wrap()).on_hover_text(widgets.text(tip));
    };
    let theme = &widgets.theme;
    let (Some(volatility), Some(parts)) = (identity.volatility(), identity.stator_and_rotor())
    else {
        return line(ui, heat, theme.faint_text, "heat-tip");
    };
    let colours = [theme.faint_text, theme.born];
    ui.horizontal_top(|ui| {
        if parts.iter().map(Pattern::population).sum::<u128>() <= MOST_CELLS_DRAWN {
            let (frame, _) = ui.allocate_exact_size(egui::Vec2::splat(SKETCH), Sense::hover());
            let parts = parts.iter().zip(0..);
            let cells = parts
                .flat_map(|(part, state)| part.cells().map(move |cell| StateCell { cell, state }));
            let colour = |part: u8| colours[usize::from(part)];
            widgets.sketch_in(ui.painter(), frame, rule, &Vec::from_iter(cells), &colour);
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let volatility =
                widgets.translations.with("volatility", &[("number", &spelled(volatility))]);
            line(ui, format!("{heat}, {volatility}"), theme.faint_text, "heat-tip");
            for (part, id) in [(1, "rotor"), (0, "stator")] {
                line(ui, widgets.counted(id, parts[part].population()), colours[part], "rotor-tip");
            }
        });
    });
}

pub(super) fn loop_button(ui: &mut Ui, widgets: &mut Widgets, identity: &Identity, scene: &Scene) {
    if matches!(identity.kind(), Kind::Oscillator | Kind::Spaceship) {
        let button = ui.button(widgets.titled(icon::REPEAT, "loop-gif"));
        if button.on_hover_text(widgets.text("loop-gif-tip")).clicked() {
            let name = naming::name(widgets, identity, &scene.rule);
            widgets.send(SaveLoop(Box::new(Scene { name, ..scene.clone() })));
        }
    }
}
