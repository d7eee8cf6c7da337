//! Files, links and pasted text, which all go through the one reader.

use bevy::prelude::*;

use super::outgoing::Share;
use crate::game::core::{Action, ChangeBoard, GameSystems, IoQueue, Notices, Store, Workspace};
use crate::game::features::stamps::PickUp;
use crate::game::platform::{Outgoing, PlatformEvent};
use crate::library::{Library, find_built_in};
use crate::life::format::{self, Format, Opened, ReadError};
use crate::life::job::Pace;
use crate::life::{Grid, Rule, Scene};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(read)
        .add_observer(|_: On<OpenFile>, mut outgoing: MessageWriter<Outgoing>| {
            _ = outgoing.write(Outgoing::PickFile)
        })
        .add_systems(Update, receive.in_set(GameSystems::Input));
}

#[derive(Event, Clone)]
pub struct OpenFile;

/// Opens or stamps a file's contents.
#[derive(Event, Clone)]
pub struct ReadPattern {
    /// The file's name, for messages. Text has none.
    pub name: String,
    pub bytes: Vec<u8>,
    pub stamp: bool,
}

impl ReadPattern {
    pub fn text(text: String, stamp: bool) -> Self {
        Self { name: String::new(), bytes: text.into_bytes(), stamp }
    }
}

fn receive(
    mut events: MessageReader<PlatformEvent>,
    mut actions: MessageWriter<Action>,
    mut notices: Notices,
) {
    let mut send = |action: Action| _ = actions.write(action);
    for event in events.read().cloned() {
        match event {
            PlatformEvent::File { name, bytes } => {
                send(ReadPattern { name, bytes, stamp: false }.into())
            }
            PlatformEvent::Link(link) => send(ReadPattern::text(link, false).into()),
            PlatformEvent::Paste(pasted) => send(ReadPattern::text(pasted, true).into()),
            PlatformEvent::Copy => send(Share::Copy.into()),
            PlatformEvent::Cut => send(Share::Cut.into()),
            PlatformEvent::Saved(name) => notices.say("saved", &[("name", &name)]),
            PlatformEvent::Failed(cause) => notices.fail("refused", &cause),
            PlatformEvent::Hidden | PlatformEvent::Copied { .. } => {}
        }
    }
}

fn read(request: On<ReadPattern>, store: Res<Store>, mut queue: ResMut<IoQueue>) {
    let (library, ReadPattern { name, bytes, stamp }) = (store.0.clone(), request.event().clone());
    let work = async move |pace: &Pace| {
        let opened = read_or_look_up(&bytes, name.is_empty(), &library, pace).await;
        (name, stamp, opened)
    };
    queue.push(Some("opening"), work, show);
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
    mut workspace: ResMut<Workspace>,
) {
    let Opened { mut scene, format, warnings, alternative } = match opened {
        Ok(opened) => opened,
        Err(cause) if name.is_empty() => return notices.fail("open-failed", &cause),
        Err(cause) => {
            let cause = format!("{name}: {}", notices.translations.explain(&cause));
            return notices.fail("open-failed", &cause);
        }
    };
    if scene.name.is_empty() {
        scene.name = file_stem(&name);
    }
    if format == Format::Link {
        scene = notices.translations.scene(scene);
    }
    let stamp = stamp && format != Format::Link;
    if stamp && workspace.is_sandbox_shown() && workspace.bounds().is_none() {
        adopt(&scene, format, &workspace, &mut notices, &mut commands);
    }
    let take = |scene| match stamp {
        true => Action::from(PickUp(Box::new(scene))),
        false => Action::from(ChangeBoard::Import(Box::new(scene))),
    };
    let action = take(scene);
    commands.queue(move |world: &mut World| action.trigger(world));
    for warning in &warnings {
        notices.warn("note", warning);
    }
    if let Some(other) = alternative {
        notices.say("two-readings", &[]);
        notices.offer("other-reading", take(other.scene));
    }
}

/// An empty board takes the rule and the name of what is pasted on it.
fn adopt(
    scene: &Scene,
    format: Format,
    workspace: &Workspace,
    notices: &mut Notices,
    commands: &mut Commands,
) {
    let states_rule = matches!(format, Format::Rle | Format::Macrocell | Format::Ron);
    let rule = match scene.rule.grid() {
        Grid::ENDLESS => scene.rule.with_grid(workspace.rule().grid()),
        _ => scene.rule.clone(),
    };
    if rule != *workspace.rule() && (states_rule || scene.rule != Rule::life()) {
        notices.say("paste-rule", &[("rule", &rule.to_string())]);
        commands.trigger(ChangeBoard::SetRule(rule));
    }
    if !scene.name.is_empty() {
        let details = [&scene.name, &scene.author, &scene.description].map(String::clone);
        commands.trigger(ChangeBoard::Describe(details));
    }
}

/// A file's name without its extension, and without `.gz`.
fn file_stem(name: &str) -> String {
    let name = name.strip_suffix(".gz").unwrap_or(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned()
}
