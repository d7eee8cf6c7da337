//! A script's questions, as dialogs.

use bevy::prelude::*;
use vivarium_runtime::script::{Prompt, Reply};

use super::run::{ScriptRun, StopScript};
use crate::game::core::{GameSystems, icon, shortened};
use crate::game::platform::{Outgoing, PlatformEvent};
use crate::game::shell::{Dialog, Form};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(ask)
        .add_observer(answer)
        .add_systems(Update, take_platform_answers.in_set(GameSystems::Input))
        .add_systems(Update, follow_dialog.in_set(GameSystems::Overlay));
}

const TITLE: &str = "script-asks";
/// How much of a question is shown. Some scripts give their whole help in one.
const MOST_CHARACTERS: usize = 8000;

#[derive(Event)]
pub(super) struct Ask(pub Prompt);

#[derive(Event, Clone)]
struct Answer(Option<String>);

fn ask(
    prompt: On<Ask>,
    mut run: ResMut<ScriptRun>,
    mut outgoing: MessageWriter<Outgoing>,
    mut commands: Commands,
) {
    let Some(running) = &mut run.running else { return };
    let prompt = running.prompt.insert(prompt.0.clone());
    match dialog(prompt) {
        Some(dialog) => commands.trigger(dialog),
        None => _ = outgoing.write(Outgoing::Ask(prompt.clone())),
    }
}

/// The dialog for a prompt, unless it is one that the platform answers.
fn dialog(prompt: &Prompt) -> Option<Dialog> {
    let shown = |text: &str| String::from_iter(text.chars().take(MOST_CHARACTERS));
    let say = |text: &str| Answer(Some(text.to_owned()));
    Some(match prompt {
        Prompt::Note(message) => {
            let message = shown(message);
            Dialog::asking(TITLE, move |ui, _, form| {
                ui.label(&message);
                form.conclude(ui, "script-go-on", Some(say("").into()));
            })
        }
        Prompt::Text { question, initial } => {
            let question = shown(question);
            let dialog = Dialog::asking(TITLE, move |ui, widgets, form| {
                ui.label(&question);
                form.ask(ui, widgets, "script-answer");
                let answer = say(&form.text);
                form.conclude(ui, "script-go-on", Some(answer.into()));
            });
            dialog.with_text(initial.clone())
        }
        Prompt::Choice { question, labels } => {
            let (question, labels) = (shown(question), labels.clone());
            Dialog::asking(TITLE, move |ui, widgets, form| {
                ui.label(&question);
                ui.horizontal_wrapped(|ui| {
                    for label in &labels {
                        if widgets.primary(ui, shortened(label)).clicked() {
                            widgets.send(say(label));
                            form.close();
                        }
                    }
                    widgets.titled_action(ui, icon::STOP, "script-stop", StopScript);
                });
            })
        }
        Prompt::Path { .. } | Prompt::Clipboard => return None,
    })
}

fn answer(answer: On<Answer>, mut run: ResMut<ScriptRun>) {
    if let Some(running) = &mut run.running
        && running.prompt.take().is_some()
    {
        running.reply(Reply::Answer(answer.0.clone()));
    }
}

fn take_platform_answers(
    mut events: MessageReader<PlatformEvent>,
    run: Res<ScriptRun>,
    mut commands: Commands,
) {
    for event in events.read() {
        if let PlatformEvent::Answer(prompt, answer) = event
            && run.running.as_ref().is_some_and(|it| it.prompt.as_ref() == Some(prompt))
        {
            commands.trigger(Answer(answer.clone()));
        }
    }
}

/// Closing a question's dialog stops the script, and the script's end closes the dialog.
fn follow_dialog(mut run: ResMut<ScriptRun>, mut form: ResMut<Form>) {
    let is_waiting = run.running.as_mut().is_some_and(|running| {
        let is_ours = |it: &Prompt| !matches!(it, Prompt::Path { .. } | Prompt::Clipboard);
        running.prompt.as_ref().is_some_and(is_ours) && !running.process.get().is_stopping()
    });
    match (is_waiting, form.shows(TITLE)) {
        (true, false) => run.stop(),
        (false, true) => form.close(),
        _ => {}
    }
}
