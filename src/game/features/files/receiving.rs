//! Turning what the platform delivers into actions.

use std::sync::Arc;

use bevy::prelude::*;
use vivarium_formats::rule_stem;

use super::choosing::{Choices, Chosen};
use super::incoming::{ReadPattern, Reading, Source};
use super::rule_files::KeepRule;
use crate::game::core::{Action, GameSystems, Notices, Share};
use crate::game::platform::PlatformEvent;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, receive.in_set(GameSystems::Input));
}

fn receive(
    mut events: MessageReader<PlatformEvent>,
    mut actions: MessageWriter<Action>,
    mut notices: Notices,
) {
    let mut send = |action: Action| _ = actions.write(action);
    for event in events.read().cloned() {
        match event {
            PlatformEvent::File { .. } => {
                reading_of(event).into_iter().for_each(|it| send(it.into()))
            }
            PlatformEvent::Several(files) => open_first(files, &mut send),
            PlatformEvent::Link(link) => send(ReadPattern::text(link, false).into()),
            PlatformEvent::Paste(pasted) => send(ReadPattern::text(pasted, true).into()),
            PlatformEvent::Copy => send(Share::Copy.into()),
            PlatformEvent::Cut => send(Share::Cut.into()),
            PlatformEvent::Saved(name) => notices.say("saved", &[("name", &name)]),
            PlatformEvent::Failed(cause) => notices.fail("refused", &cause),
            PlatformEvent::Hidden
            | PlatformEvent::Answer(..)
            | PlatformEvent::Copied { .. }
            | PlatformEvent::StoreChanged
            | PlatformEvent::Folder(_)
            | PlatformEvent::Files { .. } => {}
        }
    }
}

fn reading_of(event: PlatformEvent) -> Option<Reading> {
    let PlatformEvent::File { name, bytes, path } = event else { return None };
    Some(Reading { pattern: ReadPattern { name, bytes, stamp: false }, source: Source::File(path) })
}

/// Rule files are all kept first, as the patterns may need them.
fn open_first(files: Vec<PlatformEvent>, send: &mut impl FnMut(Action)) {
    let mut patterns = Vec::new();
    for file in files.into_iter().filter_map(reading_of) {
        match rule_stem(&file.pattern.name).is_some() {
            true => send(KeepRule(file.pattern.name, file.pattern.bytes).into()),
            false => patterns.push(file),
        }
    }
    let Some(first) = patterns.first() else { return };
    send(first.clone().into());
    if patterns.len() > 1 {
        let names = patterns.iter().map(|file| file.pattern.name.clone()).collect();
        let open = Box::new(move |index: usize| patterns[index].clone().into());
        send(
            Chosen(Arc::new(Choices { message: "one-of-files", names, open, zip: None }), 0).into(),
        );
    }
}
