//! Putting text on the clipboard. Nothing is said or cut until the clipboard has taken it.

use bevy::prelude::*;
use bevy_egui::egui;
use vivarium_engine::Rect;
use vivarium_runtime::Revision;

use crate::game::core::{GameSystems, Notices, Workspace};
use crate::game::features::selection::{EditSelection, Selection};
use crate::game::platform::{Outgoing, PlatformEvent};
use crate::game::shell::Dialog;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Awaited>()
        .add_observer(send)
        .add_systems(Update, conclude.in_set(GameSystems::Input));
}

/// Refused text is offered for copying by hand if it is no longer than a link can be.
const LONGEST_OFFER: usize = 32_000;

#[derive(Event, Clone)]
pub struct PutOnClipboard {
    pub text: String,
    pub then: Then,
}

/// What to do once the clipboard has the text.
#[derive(Clone, Copy)]
pub enum Then {
    /// A Fluent id.
    Say(&'static str),
    /// Deletes the selection, if it and the board's run are still these.
    Delete(Rect, Revision),
}

#[derive(Resource, Default)]
struct Awaited(Option<PutOnClipboard>);

fn send(
    put: On<PutOnClipboard>,
    mut awaited: ResMut<Awaited>,
    mut outgoing: MessageWriter<Outgoing>,
    (workspace, selection): (Res<Workspace>, Res<Selection>),
    mut commands: Commands,
) {
    if matches!(put.then, Then::Delete(..)) && selection.torn_since(&workspace).is_some() {
        // That is refused, with the reason, and the clipboard keeps what it has.
        return commands.trigger(EditSelection::Delete);
    }
    outgoing.write(Outgoing::Clipboard(put.text.clone()));
    awaited.0 = Some(put.event().clone());
}

fn conclude(
    mut events: MessageReader<PlatformEvent>,
    mut awaited: ResMut<Awaited>,
    (workspace, selection): (Res<Workspace>, Res<Selection>),
    mut notices: Notices,
    mut commands: Commands,
) {
    for event in events.read() {
        let PlatformEvent::Copied { text, is_taken } = event else { continue };
        match awaited.0.take_if(|put| put.text == *text).map(|put| put.then) {
            Some(_) if !is_taken && text.len() <= LONGEST_OFFER => {
                commands.trigger(offer_text(text.clone()))
            }
            _ if !is_taken => notices.say("not-copied", &[]),
            Some(Then::Delete(area, revision))
                if selection.area == Some(area) && workspace.revision().is_same_run(revision) =>
            {
                commands.trigger(EditSelection::Delete)
            }
            Some(Then::Delete(..)) => notices.say("copied", &[]),
            Some(Then::Say(id)) => notices.say(id, &[]),
            // A text field's copy.
            None => {}
        }
    }
}

/// For text that the clipboard refused.
fn offer_text(text: String) -> Dialog {
    Dialog::asking("copy-by-hand", move |ui, widgets, _| {
        widgets.note(ui, widgets.text("copy-by-hand-note"));
        widgets
            .named(widgets.edit(ui, egui::TextEdit::multiline(&mut text.as_str())), "copy-by-hand");
    })
}
