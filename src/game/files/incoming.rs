//! Files, links and pasted text, which all go through the one reader.

use bevy::prelude::*;

use super::{Current, Outgoing, Store};
use crate::game::GameSystems;
use crate::game::actions::Action;
use crate::game::chores::Chores;
use crate::game::platform::PlatformEvent;
use crate::game::toasts::Notices;
use crate::game::ui::Dialog;
use crate::library::{Library, LibraryError, find_built_in};
use crate::life::format::{self, Format, Opened, ReadError};
use crate::life::job::Pace;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(read)
        .add_observer(keep_board)
        .add_systems(Update, receive.in_set(GameSystems::Input));
}

/// Sets the board aside among the earlier boards, because something is about to replace it.
#[derive(Event)]
pub(super) struct KeepBoard;

fn keep_board(
    _: On<KeepBoard>,
    mut current: Current,
    store: Res<Store>,
    mut chores: ResMut<Chores>,
) {
    let (library, scene) = (store.0.clone(), current.sandbox());
    if !scene.pattern.is_empty() {
        chores.push(
            None,
            async move |pace: &Pace| library.keep_scene(&scene, pace).await,
            |In(result): In<Result<(), LibraryError>>, mut notices: Notices| {
                result.unwrap_or_else(|cause| notices.fail("autosave-failed", &cause));
            },
        );
    }
}

fn receive(
    mut events: MessageReader<PlatformEvent>,
    mut actions: MessageWriter<Action>,
    mut notices: Notices,
) {
    let mut send = |action| _ = actions.write(action);
    for event in events.read().cloned() {
        let text = |text: String, stamp| Action::Read {
            name: String::new(),
            bytes: text.into_bytes(),
            stamp,
        };
        match event {
            PlatformEvent::File { name, bytes } => send(Action::Read { name, bytes, stamp: false }),
            PlatformEvent::Link(link) => send(text(link, false)),
            PlatformEvent::Paste(pasted) => send(text(pasted, true)),
            PlatformEvent::Copy => send(Action::Copy),
            PlatformEvent::Cut => send(Action::Cut),
            PlatformEvent::Saved(name) => notices.say("saved", &[("name", &name)]),
            PlatformEvent::Failed(cause) => notices.fail("refused", &cause),
            PlatformEvent::Hidden => {}
        }
    }
}

fn read(
    action: On<Action>,
    store: Res<Store>,
    mut chores: ResMut<Chores>,
    mut outgoing: MessageWriter<Outgoing>,
    mut commands: Commands,
) {
    match &*action {
        Action::OpenFile => _ = outgoing.write(Outgoing::PickFile),
        Action::Paste => commands.trigger(Action::Show(Dialog::Paste)),
        Action::Read { name, bytes, stamp } => {
            let (library, name, bytes, stamp) =
                (store.0.clone(), name.clone(), bytes.clone(), *stamp);
            let work = async move |pace: &Pace| {
                let opened = read_or_look_up(&bytes, name.is_empty(), &library, pace).await;
                (name, stamp, opened)
            };
            chores.push(Some("opening"), work, show);
        }
        _ => {}
    }
}

/// Typed text, unlike a file, may also be the name of a scene.
async fn read_or_look_up(
    bytes: &[u8],
    is_typed: bool,
    library: &Library,
    pace: &Pace,
) -> Result<Opened, ReadError> {
    let named =
        |scene| Opened { scene, format: Format::Link, warnings: Vec::new(), alternative: None };
    let error = match format::read_paced(bytes, None, pace).await {
        Err(error) => error,
        opened => return opened,
    };
    let name = match error.cause() {
        ReadError::Named { name } => name.clone(),
        _ if is_typed && bytes.len() < 1024 => String::from_utf8_lossy(bytes).trim().to_owned(),
        _ => return Err(error),
    };
    match find_built_in(&name) {
        Some(scene) => Ok(named(scene.clone())),
        None => library.load(&name, pace).await.map(named).or(Err(error)),
    }
}

fn show(
    In((name, stamp, opened)): In<(String, bool, Result<Opened, ReadError>)>,
    mut notices: Notices,
    mut commands: Commands,
) {
    let Opened { mut scene, format, warnings, alternative } = match opened {
        Ok(opened) => opened,
        Err(cause) if name.is_empty() => return notices.fail("open-failed", &cause),
        Err(cause) => {
            let cause = format!("{name}: {}", notices.words.explain(&cause));
            return notices.fail("open-failed", &cause);
        }
    };
    if scene.name.is_empty() {
        scene.name = name.split('.').next().unwrap_or_default().to_owned();
    }
    let stamp = stamp && format != Format::Link;
    let take =
        |scene| if stamp { Action::Stamp(Box::new(scene)) } else { Action::Open(Box::new(scene)) };
    if !stamp {
        commands.trigger(KeepBoard);
    }
    commands.trigger(take(scene));
    for warning in &warnings {
        notices.warn("note", warning);
    }
    if let Some(other) = alternative {
        notices.say("two-readings", &[]);
        notices.offer("other-reading", take(other.scene));
    }
}
