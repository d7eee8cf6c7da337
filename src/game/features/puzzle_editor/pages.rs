//! What each step shows.

use std::ops::RangeInclusive;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, TextEdit, Ui};
use vivarium_engine::Scene;
use vivarium_engine::puzzle::{Goal, Scoring};
use vivarium_library::challenge::limits::{MAX_BUDGET, MAX_GENERATIONS, MAX_PERIOD, MAX_TEXT};
use vivarium_library::challenge::{Challenge, Flaw};

use super::draft::Draft;
use super::goals::{name, offered, scorings};
use super::machine::TakeMachine;
use super::pointing::{AREA, tools_for};
use super::session::{MakePuzzle, Step, ask_to_discard};
use super::standing::Standing;
use crate::game::core::{
    Action, ChangeBoard, ManageScenes, SavedScenes, Share, Summary, Tool, Tools, UseTool, icon,
};
use crate::game::features::challenges::{amount, describe};
use crate::game::widgets::{BUTTON, Widgets, drop_down};

const LONGEST_NAME: usize = 100;

#[derive(SystemParam)]
pub(super) struct Facts<'w> {
    pub summary: Res<'w, Summary>,
    pub standing: Res<'w, Standing>,
    saved: Res<'w, SavedScenes>,
    tools: Res<'w, Tools>,
}

pub(super) struct Page<'a, 'w, 'f> {
    pub widgets: &'a mut Widgets<'w>,
    pub draft: &'a mut Draft,
    pub facts: &'a Facts<'f>,
}

impl Page<'_, '_, '_> {
    pub fn show(&mut self, ui: &mut Ui, step: Step) {
        match step {
            Step::Cells => self.cells(ui),
            Step::Area => self.area(ui),
            Step::Goal => self.goal(ui),
            Step::Words => self.words(ui),
            Step::Solve => self.solve(ui),
        }
        let flaw = self.facts.standing.challenge.as_ref().err().filter(|flaw| match flaw {
            Flaw::Absent => false,
            Flaw::NoneMarked => step == Step::Solve,
            Flaw::ManyGiven { .. } => true,
            _ => self.draft.is_begun,
        });
        if let Some(flaw) = flaw {
            let translations = &self.widgets.translations;
            let cause = translations.explain(flaw);
            self.warn(ui, translations.with("draft-flawed", &[("cause", &cause)]));
        }
    }

    fn cells(&mut self, ui: &mut Ui) {
        self.instruct(ui, "draft-cells-how");
        self.warn_if_run(ui);
        ui.horizontal_wrapped(|ui| {
            if let Some(clear) = self.widgets.commands.get("clear").map(|it| it.action.clone())
                && ui.button(self.widgets.titled(icon::TRASH, "clear")).clicked()
            {
                self.widgets.send(clear);
                // Showing the step afresh brings the empty board close enough to draw on.
                self.widgets.send(Step::Cells);
            }
            if self.draft.has_work() {
                let proved = self.facts.standing.proved.as_ref();
                let action = match self.draft.is_unsaved(proved, &self.facts.saved) {
                    true => ask_to_discard(MakePuzzle::StartAgain).into(),
                    false => Action::from(MakePuzzle::StartAgain),
                };
                self.widgets.titled_action(ui, icon::PUZZLE_PIECE, "draft-new", action);
            }
        });
    }

    fn area(&mut self, ui: &mut Ui) {
        if let Goal::Table(_) = self.draft.puzzle.goal {
            self.instruct(ui, "draft-machine-area");
            return stepper(
                ui,
                self.widgets,
                "draft-most-parts",
                &mut self.draft.puzzle.budget,
                1..=MAX_BUDGET,
            );
        }
        self.instruct(ui, "draft-area-how");
        if self.facts.tools.chosen != AREA {
            self.tool(ui, AREA);
        }
        stepper(ui, self.widgets, "draft-budget", &mut self.draft.puzzle.budget, 1..=MAX_BUDGET);
    }

    fn goal(&mut self, ui: &mut Ui) {
        self.choose_goal(ui);
        self.widgets.note(ui, describe(&self.widgets.translations, &self.draft.puzzle.goal));
        let (tools, chosen) = (tools_for(&self.draft.puzzle.goal), self.facts.tools.chosen);
        if tools != [chosen] && !tools.is_empty() {
            ui.horizontal_wrapped(|ui| tools.iter().for_each(|&tool| self.tool(ui, tool)));
        }
        if tools.contains(&chosen) {
            let how = self.widgets.text(&format!("{}-how", chosen.id));
            ui.colored_label(self.widgets.theme.born, how);
        }
        numbers(ui, self.widgets, &mut self.draft.puzzle.goal);
    }

    fn choose_goal(&mut self, ui: &mut Ui) {
        let (summary, current) = (&self.facts.summary, name(&self.draft.puzzle.goal));
        drop_down(ui, self.widgets.text("draft-goal-name"), self.widgets.text(current), |ui| {
            for goal in offered(&summary.rule, self.draft.puzzle.area) {
                let id = name(&goal);
                let is_chosen = ui.selectable_label(id == current, self.widgets.text(id)).clicked();
                if is_chosen && matches!(goal, Goal::Table(_)) {
                    self.widgets.send(TakeMachine);
                } else if is_chosen {
                    if let (Goal::Predict { .. }, Some(given)) = (&goal, summary.statistics.bounds)
                    {
                        self.draft.fit_prediction(given, &summary.rule);
                    }
                    self.draft.choose(goal);
                    self.widgets.send(Step::Goal);
                }
            }
        });
    }

    fn words(&mut self, ui: &mut Ui) {
        let Draft { name, puzzle, .. } = self.draft;
        let widgets = &*self.widgets;
        let area = |text| TextEdit::multiline(text).desired_rows(2).char_limit(MAX_TEXT);
        let fields = [
            (
                "draft-name",
                TextEdit::singleline(name).char_limit(LONGEST_NAME),
                widgets.text("draft-unnamed"),
            ),
            ("draft-task", area(&mut puzzle.task), describe(&widgets.translations, &puzzle.goal)),
            ("challenge-hint", area(&mut puzzle.hint), widgets.text("draft-no-hint")),
        ];
        for (id, field, unless_typed) in fields {
            widgets.note(ui, widgets.text(id));
            widgets.edit(ui, field.id_salt(id).hint_text(unless_typed));
        }
    }

    fn solve(&mut self, ui: &mut Ui) {
        let standing = &self.facts.standing;
        if let (Ok(challenge), Some(scene)) = (&standing.challenge, &standing.proved) {
            return self.share(ui, challenge, scene);
        }
        self.instruct(
            ui,
            if self.draft.proof.is_empty() { "draft-solve-how" } else { "draft-stale" },
        );
        self.warn_if_run(ui);
        self.choose_scoring(ui);
    }

    fn share(&mut self, ui: &mut Ui, challenge: &Challenge, scene: &Scene) {
        let score = amount(self.widgets, challenge, challenge.score);
        let text = self.widgets.translations.with("draft-proved", &[("score", &score)]);
        ui.label(RichText::new(text).size(15.0));
        if self.facts.standing.wins_unaided {
            self.warn(ui, self.widgets.text("draft-too-easy"));
        }
        ui.horizontal_wrapped(|ui| {
            let label = self.widgets.titled(icon::LINK, "copy-link");
            if self.widgets.primary(ui, label).clicked() {
                self.widgets.send(Share::LinkTo(Box::new(scene.clone())));
            }
            let name = scene.name.clone();
            let save = ManageScenes::Save { name, selection: false, overwrite: false };
            self.widgets.titled_action(ui, icon::FLOPPY_DISK, "draft-save", save);
            let file = Share::File(Box::new(scene.clone()));
            self.widgets.titled_action(ui, icon::DOWNLOAD_SIMPLE, "draft-file", file);
        });
        self.choose_scoring(ui);
    }

    fn choose_scoring(&mut self, ui: &mut Ui) {
        let puzzle = &mut self.draft.puzzle;
        let label = |scoring| {
            self.widgets.text(match scoring {
                Scoring::FewestCells => "draft-fewest",
                Scoring::MostCells => "draft-most",
                Scoring::Fastest => "draft-fastest",
                Scoring::Longest => "draft-longest",
                Scoring::Pars => "draft-machine",
            })
        };
        if let choices @ [_, _, ..] = scorings(&puzzle.goal) {
            drop_down(ui, self.widgets.text("draft-scoring"), label(puzzle.scoring), |ui| {
                for &scoring in choices {
                    ui.selectable_value(&mut puzzle.scoring, scoring, label(scoring));
                }
            });
        }
    }

    /// An author who has run the board to see what it does may not mean to start from there.
    fn warn_if_run(&mut self, ui: &mut Ui) {
        let (summary, translations) = (&self.facts.summary, &self.widgets.translations);
        if summary.generation() > summary.span.0 {
            let generation = translations.number(summary.generation());
            let text = translations.with("draft-has-run", &[("generation", &generation)]);
            ui.colored_label(self.widgets.theme.born, text);
            let icon = icon::ARROW_COUNTER_CLOCKWISE;
            self.widgets.titled_action(ui, icon, "restart", ChangeBoard::Restart);
        }
    }

    fn instruct(&self, ui: &mut Ui, id: &str) {
        ui.label(RichText::new(self.widgets.text(id)).size(15.0));
    }

    fn warn(&self, ui: &mut Ui, text: String) {
        ui.colored_label(self.widgets.theme.danger, format!("{}  {text}", icon::WARNING));
    }

    fn tool(&mut self, ui: &mut Ui, tool: Tool) {
        let button = egui::Button::new(self.widgets.text(tool.id));
        if ui.add(button.selected(self.facts.tools.chosen == tool)).clicked() {
            self.widgets.send(UseTool(tool));
        }
    }
}

/// The parts of a goal that are not on the board.
fn numbers(ui: &mut Ui, widgets: &Widgets, goal: &mut Goal) {
    let time = 1..=MAX_GENERATIONS;
    match goal {
        Goal::Predict { .. } => widgets.note(ui, widgets.text("draft-predict-how")),
        Goal::Table(table) => {
            let counts = [table.inputs.len(), table.outputs.len(), table.rows.len()]
                .map(|it| it.to_string());
            let values = [("inputs", &*counts[0]), ("outputs", &counts[1]), ("cases", &counts[2])];
            widgets.note(ui, widgets.translations.with("draft-machine-how", &values));
        }
        Goal::Travel { straight } => _ = widgets.checkbox(ui, straight, "draft-straight"),
        Goal::Last { generations } => stepper(ui, widgets, "draft-lasts", generations, time),
        Goal::Reach { within, .. } | Goal::Become { within, .. } | Goal::Eat { within } => {
            stepper(ui, widgets, "draft-within", within, time);
        }
        Goal::Vanish { after, within } => {
            stepper(ui, widgets, "draft-within", within, time);
            stepper(ui, widgets, "draft-after", after, 0..=*within);
        }
        Goal::Repeat { period, cells, within } => {
            stepper(ui, widgets, "draft-period", period, 1..=MAX_PERIOD);
            stepper(ui, widgets, "draft-begin-by", within, 0..=MAX_GENERATIONS);
            stepper(ui, widgets, "draft-least-cells", cells, 0..=MAX_BUDGET);
        }
        Goal::Signal { at, within, .. } => {
            let mut is_timed = at.is_some();
            widgets.checkbox(ui, &mut is_timed, "draft-timed");
            *at = is_timed.then(|| at.unwrap_or(20));
            match at {
                Some(at) => stepper(ui, widgets, "draft-at", at, time),
                None => stepper(ui, widgets, "draft-within", within, time),
            }
            *within = at.unwrap_or(0).max(*within);
        }
    }
}

/// A labelled number, which can be typed, dragged, or tapped up and down.
fn stepper(ui: &mut Ui, widgets: &Widgets, id: &str, value: &mut u32, range: RangeInclusive<u32>) {
    let size = egui::vec2(ui.available_width(), BUTTON);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let more = widgets.icon_button(ui, icon::PLUS, "draft-more", false).clicked();
        let field = egui::DragValue::new(value).range(range.clone()).update_while_editing(false);
        widgets.named(ui.add_sized([58.0, 28.0], field), id);
        let less = widgets.icon_button(ui, icon::MINUS, "draft-less", false).clicked();
        let stepped = value.saturating_add(more.into()).saturating_sub(less.into());
        *value = stepped.clamp(*range.start(), *range.end());
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(widgets.text(id)).wrap());
        });
    });
}
