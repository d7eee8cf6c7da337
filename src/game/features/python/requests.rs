//! Doing what a script asks, and noting its end.

use bevy::platform::time::Instant;
use bevy::prelude::*;
use vivarium_runtime::script::{Ending, News, Request};

use super::prompts::Ask;
use super::run::{Boards, ScriptRun};
use super::starting::how_to_install;
use crate::game::core::{Awake, Editor, FrameBudget, GameSystems, Look, Store, shortened};
use crate::game::features::selection::EditSelection;
use crate::game::platform::Outgoing;

pub(super) fn plugin(app: &mut App) {
    let is_running = |run: Res<ScriptRun>| run.is_running();
    app.add_systems(Update, serve.run_if(is_running).in_set(GameSystems::Work));
}

fn serve(
    mut run: ResMut<ScriptRun>,
    mut editor: Editor,
    (mut outgoing, mut awake): (MessageWriter<Outgoing>, ResMut<Awake>),
    (budget, store): (Res<FrameBudget>, Res<Store>),
) {
    let ScriptRun { running: Some(running), status, output, .. } = &mut *run else { return };
    if running.boards.take_if(|boards| *boards != Boards::of(&editor)).is_some() {
        running.process.get().stop();
        editor.notices.say("script-overtaken", &[]);
    }
    let is_spent = budget.for_stepping(Instant::now());
    let ending = loop {
        let request = match running.process.get().poll() {
            None => return,
            Some(News::End(ending)) => break ending,
            Some(News::Request(request)) => request,
        };
        match request {
            Request::Started => {}
            Request::Status(text) => *status = shortened(&text),
            Request::Copy(text) => _ = outgoing.write(Outgoing::Clipboard(text)),
            _ if running.boards.is_none() => {}
            Request::Apply(command) => {
                running.boards = editor.apply(command).then(|| Boards::of(&editor));
                if running.boards.is_none() {
                    running.process.get().stop();
                }
            }
            Request::Select(area) => {
                editor.commands.trigger(area.map_or(EditSelection::Deselect, EditSelection::Select))
            }
            Request::Look(camera) => {
                editor.commands.trigger(Look::At(Some(camera).filter(|it| it.is_usable())));
            }
            _ if running.process.get().is_stopping() => {}
            Request::Ask(prompt) => editor.commands.trigger(Ask(prompt)),
            Request::Listen => running.is_listening = true,
        }
        if is_spent() {
            return awake.for_a_frame();
        }
    };

    let printed = output.text();
    let is_silent = ending == Ending::Finished && status.is_empty() && printed.trim().is_empty();
    run.running = None;
    if ending == Ending::NotStarted {
        editor.commands.trigger(how_to_install(printed, &store));
    } else if !is_silent {
        // It follows the events of the script's last changes, which would close the report.
        let report =
            move |world: &mut World| world.resource_mut::<ScriptRun>().ending = Some(ending);
        editor.commands.queue(report);
    }
    awake.for_a_frame();
}
