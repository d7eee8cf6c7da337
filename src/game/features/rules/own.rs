//! The player's rule files: listing them, removing one, and taking that back.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, Ui};
use vivarium_engine::{JobContext, Rule, RuleFile};
use vivarium_library::LibraryError;

use crate::game::core::{IoQueue, Notices, RuleFiles, Store, icon};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(change);
}

#[derive(Event, Clone)]
enum Change {
    Remove(RuleFile),
    Restore(RuleFile),
}

pub fn choose(
    ui: &mut Ui,
    widgets: &mut Widgets,
    files: &[RuleFile],
    current: &Rule,
) -> Option<Rule> {
    let mut chosen = None;
    for file in files {
        let rule = file.rule().ok();
        let count = rule.as_ref().map(|rule| rule.states().to_string());
        let about = count.map(|it| widgets.translations.with("rule-states", &[("count", &it)]));
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            widgets.icon_action(ui, icon::TRASH, "rule-file-remove", Change::Remove(file.clone()));
            let (is_current, about) = (rule.as_ref() == Some(current), about.unwrap_or_default());
            let row = ui.vertical(|ui| widgets.option(ui, is_current, file.name(), "", &about));
            if row.inner.clicked() {
                chosen = rule;
            }
        });
    }
    chosen
}

fn change(change: On<Change>, store: Res<Store>, kept: Res<RuleFiles>, mut queue: ResMut<IoQueue>) {
    let (library, kept, change) = (store.0.clone(), kept.clone(), change.event().clone());
    let work = async move |cx: &JobContext| {
        match &change {
            Change::Remove(file) => {
                library.remove_rule_file(file.name(), cx).await?;
                kept.remove(file.name());
            }
            Change::Restore(file) => {
                kept.add(file.clone());
                library.keep_rule_file(file).await?;
            }
        }
        Ok(change)
    };
    queue.push(None, work, report);
}

fn report(In(result): In<Result<Change, LibraryError>>, mut notices: Notices) {
    if let Some(Change::Remove(file)) = notices.check(result) {
        notices.say("rule-file-removed", &[("name", file.name())]);
        notices.offer("undo", Change::Restore(file));
    }
}
