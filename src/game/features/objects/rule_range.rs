//! The rules in which an object works, and trying one of them.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use vivarium_analysis::Identity;
use vivarium_engine::{JobContext, Rule, Scene};
use vivarium_finder::{RuleRange, RuleRanges};
use vivarium_runtime::Task;
use web_time::SystemTime;

use crate::game::core::{Awake, ChangeBoard, Notices, Share, Workspace, icon};
use crate::game::shell::{Dialog, Form};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(ask).add_observer(try_one);
}

/// An object alone, and its period.
#[derive(Event, Clone)]
struct ShowRules(Box<Scene>, u64);

/// Opens the object under a random rule of this range.
#[derive(Event, Clone)]
struct TryRule(Box<Scene>, RuleRange);

#[derive(Resource)]
struct Shown {
    scene: Box<Scene>,
    task: Option<Task<Option<RuleRanges>>>,
    ranges: Option<RuleRanges>,
}

pub(super) fn button(ui: &mut Ui, widgets: &mut Widgets, identity: &Identity, scene: &Scene) {
    if let Some(motion) = identity.motion().filter(|_| scene.rule.family().base().is_some()) {
        let button = ui.button(widgets.titled(icon::SLIDERS_HORIZONTAL, "object-rules"));
        if button.on_hover_text(widgets.text("rule-range")).clicked() {
            widgets.send(ShowRules(Box::new(scene.clone()), motion.period));
        }
    }
}

fn ask(request: On<ShowRules>, mut commands: Commands) {
    let ShowRules(scene, period) = request.event().clone();
    let (pattern, rule) = scene.rule.at(scene.generation).for_analysis(&scene.pattern);
    let scene = Scene { name: scene.name, rule: rule.clone(), ..Scene::new(pattern.clone()) };
    let task =
        Task::spawn(async move |cx: &JobContext| RuleRanges::of(&pattern, &rule, period, cx).await);
    commands.insert_resource(Shown { scene: Box::new(scene), task: Some(task), ranges: None });
    commands.trigger(Dialog::new("rule-range", show));
}

fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    (mut shown, mut awake): (ResMut<Shown>, ResMut<Awake>),
    workspace: Res<Workspace>,
) {
    if let Some(ranges) = Task::take_result(&mut shown.task) {
        shown.ranges = ranges;
    }
    if shown.task.is_some() {
        ui.spinner();
        return awake.to_show_progress();
    }
    let Some(ranges) = &shown.ranges else {
        return widgets.note(ui, widgets.text("rule-range-unknown"));
    };
    for (id, range) in
        [("rule-range-totalistic", &ranges.totalistic), ("rule-range-isotropic", &ranges.isotropic)]
    {
        widgets.section(ui, id);
        let Some(range) = range else {
            widgets.note(ui, widgets.text("rule-range-none"));
            continue;
        };
        end(ui, &mut widgets, "rule-range-least", &range.least);
        end(ui, &mut widgets, "rule-range-greatest", &range.greatest);
        if !workspace.in_challenge() {
            widgets.titled_action(
                ui,
                icon::DICE_FIVE,
                "rule-range-try",
                TryRule(shown.scene.clone(), range.clone()),
            );
        }
    }
}

fn end(ui: &mut Ui, widgets: &mut Widgets, id: &str, rule: &Rule) {
    let text = format!(
        "{}  {}",
        icon::COPY,
        widgets.translations.with(id, &[("rule", &rule.to_string())])
    );
    let label = ui.add(egui::Label::new(text).wrap().sense(egui::Sense::click()));
    if label.on_hover_text(widgets.text("rule-range-copy")).clicked() {
        widgets.send(Share::CopyText(rule.to_string()));
    }
}

fn try_one(
    request: On<TryRule>,
    mut form: ResMut<Form>,
    mut notices: Notices,
    mut commands: Commands,
) {
    let TryRule(scene, range) = request.event();
    let rule =
        range.random(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64);
    form.close();
    notices.withdraw("rule-range-trying");
    notices.say("rule-range-trying", &[("rule", &rule.to_string())]);
    notices.offer("rule-range-another", request.event().clone());
    commands.trigger(ChangeBoard::Open(Box::new(Scene { rule, ..(**scene).clone() })));
}
