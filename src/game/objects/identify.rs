//! Saying what the whole board, or the selection, is.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Sense, Ui};
use egui_phosphor::regular as icon;

use super::naming;
use crate::game::actions::Action;
use crate::game::files::Shot;
use crate::game::platform::Task;
use crate::game::stepping::FrameBudget;
use crate::game::toasts::Notices;
use crate::game::tools::Selection;
use crate::game::ui::{Kit, Tab};
use crate::game::{GameSystems, Life};
use crate::life::analysis::{Identity, Kind, identify_paced};
use crate::life::job::Pace;
use crate::life::{Limit, Scene};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Inquiry>()
        .add_observer(ask)
        .add_systems(Update, collect.in_set(GameSystems::Work));
}

/// A larger pattern is described without a drawing.
const MOST_CELLS_DRAWN: u128 = 5000;
const LONGEST_CODE_SHOWN: usize = 200;

#[derive(Resource, Default)]
pub(super) struct Inquiry {
    task: Option<Task<Result<(Identity, Scene), Limit>>>,
    answer: Option<(Identity, Scene)>,
}

fn ask(
    action: On<Action>,
    mut inquiry: ResMut<Inquiry>,
    mut life: ResMut<Life>,
    mut commands: Commands,
    selection: Res<Selection>,
) {
    match *action {
        Action::Identify => {
            let (scene, options) = (selection.scene(&mut life), life.side_options());
            let work = async move |pace: &Pace| {
                Ok((identify_paced(&scene.pattern, &scene.rule, options, pace).await?, scene))
            };
            *inquiry = Inquiry { task: Some(Task::spawn(work)), answer: None };
            commands.trigger(Action::ShowTab(Tab::Objects));
        }
        Action::Cancel => inquiry.task = None,
        Action::Open(_) | Action::Clear | Action::Soup => *inquiry = default(),
        _ => {}
    }
}

fn collect(mut inquiry: ResMut<Inquiry>, mut notices: Notices, budget: Res<FrameBudget>) {
    if let Some(answer) = budget.poll(&mut inquiry.task) {
        inquiry.answer = notices.check(answer);
    }
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut kit: Kit,
    inquiry: Res<Inquiry>,
    selection: Res<Selection>,
) {
    kit.section(ui, "inspect");
    if let Some(task) = &inquiry.task {
        return kit.progress(ui, task.progress());
    }
    match &inquiry.answer {
        Some((identity, scene)) => describe(ui, &mut kit, identity, scene),
        None => kit.note(ui, kit.text("inspect-note")),
    }
    ui.horizontal_wrapped(|ui| {
        let id = if selection.area.is_some() { "identify-selection" } else { "identify-board" };
        let button = ui.button(format!("{}  {}", icon::FINGERPRINT, kit.text(id)));
        kit.bind(button, Action::Identify);
        if let Some((identity, scene)) = &inquiry.answer {
            loop_button(ui, &mut kit, identity, scene);
        }
    });
}

/// A drawing, beside the name, the behaviour and the apgcode.
pub(super) fn describe(ui: &mut Ui, kit: &mut Kit, identity: &Identity, scene: &Scene) {
    ui.horizontal_top(|ui| {
        if scene.pattern.population() <= MOST_CELLS_DRAWN {
            let (frame, _) = ui.allocate_exact_size(egui::Vec2::splat(60.0), Sense::hover());
            naming::sketch(
                ui.painter(),
                &kit.theme,
                frame,
                &scene.pattern.cells().collect::<Vec<_>>(),
            );
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let title = naming::title(&kit.words, identity, &scene.rule);
            ui.add(egui::Label::new(RichText::new(title).size(16.0)).wrap());
            if let Some(course) = naming::course(&kit.words, identity) {
                kit.note(ui, course);
            }
            if let Some(code) = identity.apgcode() {
                let shown =
                    format!("{}  {}", icon::COPY, &code[..code.len().min(LONGEST_CODE_SHOWN)]);
                let label = egui::Label::new(RichText::new(shown).size(13.0).weak()).truncate();
                let label = label.show_tooltip_when_elided(false).sense(Sense::click());
                if ui.add(label).on_hover_text(kit.text("apgcode-tip")).clicked() {
                    kit.send(Action::CopyText(code.to_owned()));
                }
            }
        });
    });
}

pub(super) fn loop_button(ui: &mut Ui, kit: &mut Kit, identity: &Identity, scene: &Scene) {
    if matches!(identity.kind(), Kind::Oscillator | Kind::Spaceship) {
        let button = ui.button(format!("{}  {}", icon::REPEAT, kit.text("loop-gif")));
        if button.on_hover_text(kit.text("loop-gif-tip")).clicked() {
            let name = naming::name(&kit.words, identity, &scene.rule);
            kit.send(Action::Picture(Shot::Loop(Box::new(Scene { name, ..scene.clone() }))));
        }
    }
}
