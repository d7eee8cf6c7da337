//! The "Rules" tab: families to try, switches, the rule as text, History, and the grid's shape.

mod families;
mod history;
mod own;
mod previews;
mod shape;
mod starts;
mod surprise;
mod switches;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use previews::Previews;
use vivarium_engine::{Rule, RuleFile};
use vivarium_formats::Reader;

use crate::game::core::{ChangeBoard, RuleFiles, Summary, Workspace, icon};
use crate::game::shell::{AddTab, Tab};
use crate::game::widgets::Widgets;

pub const RULES_TAB: Tab = Tab { id: "tab-rules", icon: icon::SLIDERS_HORIZONTAL };

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((history::plugin, own::plugin, starts::plugin, surprise::plugin))
        .add_tab(4, RULES_TAB, show);
}

const LONGEST_RULE: usize = 12_000;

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
    workspace: Res<Workspace>,
    kept: Res<RuleFiles>,
    mut previews: Previews,
    mut draft: Local<Draft>,
    (mut open_family, mut switches): (Local<Option<usize>>, Local<switches::Switches>),
) {
    let (rule, files) = (summary.rule.clone(), kept.all());
    if draft.of.as_ref() != Some(&rule) {
        let sides = [rule.grid().width(), rule.grid().height()];
        *draft = Draft { of: Some(rule.clone()), text: format!("{rule:#}"), sides };
    }
    if workspace.in_challenge() {
        widgets.note(ui, widgets.text("not-while-guarded"));
        ui.disable();
    }
    let choices = [
        families::choose(ui, &mut widgets, &mut previews, (&rule, &files), &mut open_family),
        switches::choose(ui, &widgets, &rule, &mut switches),
        text(ui, &widgets, &rule, &files, &mut draft.text),
        shape::choose(ui, &widgets, &summary, &mut draft.sides).map(|grid| rule.with_grid(grid)),
        history::choose(ui, &mut widgets, &rule),
    ];
    if let Some(new) = choices.into_iter().flatten().next() {
        draft.of = None;
        if new != rule {
            widgets.send(ChangeBoard::SetRule(new));
        }
    }
}

/// A typed rule waits for Enter or its button, since half of one may be a rule too.
fn text(
    ui: &mut Ui,
    widgets: &Widgets,
    rule: &Rule,
    files: &[RuleFile],
    text: &mut String,
) -> Option<Rule> {
    widgets.section(ui, "rule-as-text");
    let editor = egui::TextEdit::singleline(text)
        .hint_text(widgets.text("rule-examples"))
        .char_limit(LONGEST_RULE);
    let field = widgets.edit(ui, editor);
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        *text = format!("{rule:#}");
    }
    let files: Vec<_> = rule.file().into_iter().chain(files).cloned().collect();
    match Reader::new().rule_files(&files).parse_rule(text) {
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
            widgets.problem(ui, widgets.translations.explain(&cause));
            None
        }
    }
}
