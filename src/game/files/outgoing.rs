//! Copying, sharing a link and exporting a file.

use bevy::prelude::*;

use super::Current;
use crate::game::actions::Action;
use crate::game::chores::Chores;
use crate::game::platform;
use crate::game::settings::Settings;
use crate::game::toasts::Notices;
use crate::game::tools::Selection;
use crate::life::format::{self, Format, WriteError, Written};
use crate::life::job::Pace;
use crate::life::{Pattern, Scene};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Outgoing>().add_observer(write);
}

/// A request to the platform. A windowless game leaves these for its tests to read.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Outgoing {
    Clipboard(String),
    File { name: String, bytes: Vec<u8> },
    PickFile,
}

fn write(
    action: On<Action>,
    mut current: Current,
    mut chores: ResMut<Chores>,
    mut outgoing: MessageWriter<Outgoing>,
    mut notices: Notices,
    selection: Res<Selection>,
    settings: Res<Settings>,
) {
    match *action {
        Action::Cut if selection.area.is_none() => notices.say("select-first", &[]),
        Action::Copy | Action::Cut => {
            let scene = selection.scene(&mut current.life);
            let cut =
                (*action == Action::Cut).then(|| (current.life.revision(), scene.pattern.clone()));
            let work = async move |pace: &Pace| (cut, as_text(&scene, pace).await);
            chores.push(Some("writing"), work, put_on_clipboard);
        }
        Action::CopyText(ref text) => {
            outgoing.write(Outgoing::Clipboard(text.clone()));
            notices.say("copied", &[]);
        }
        Action::CopyLink => {
            let base = platform::link_base().unwrap_or_else(|| settings.link_base.clone());
            match format::link(&current.scene(), &base) {
                Ok(link) => {
                    outgoing.write(Outgoing::Clipboard(link));
                    let has_site = platform::IS_WEB || base != Settings::default().link_base;
                    notices.say(if has_site { "link-copied" } else { "link-copied-local" }, &[]);
                }
                Err(cause) => {
                    notices.fail("refused", &cause);
                    notices.offer("keep-as-file", Action::Export(Format::Ron));
                }
            }
        }
        Action::Export(format) => {
            let scene = current.scene();
            let name = super::file_name(&scene, format.extension());
            let work =
                async move |pace: &Pace| (name, format::write_paced(&scene, format, pace).await);
            chores.push(Some("writing"), work, offer_file);
        }
        _ => {}
    }
}

/// RLE, which every Life program reads, unless only a tree can hold the pattern.
async fn as_text(scene: &Scene, pace: &Pace) -> Result<Written, WriteError> {
    match format::write_paced(scene, Format::Rle, pace).await {
        Err(WriteError::TooLarge { .. }) => {
            format::write_paced(scene, Format::Macrocell, pace).await
        }
        written => written,
    }
}

type Cut = Option<((u64, u64), Pattern)>;

/// Cut cells leave the board only once they are on their way to the clipboard.
fn put_on_clipboard(
    In((cut, written)): In<(Cut, Result<Written, WriteError>)>,
    mut current: Current,
    mut outgoing: MessageWriter<Outgoing>,
    mut notices: Notices,
    mut commands: Commands,
) {
    let Some(written) = notices.check(written) else { return };
    outgoing.write(Outgoing::Clipboard(String::from_utf8_lossy(&written.bytes).into_owned()));
    match cut {
        Some((revision, cells)) if revision == current.life.revision() => {
            current.life.change(false, &mut notices, |board| Ok(board.difference(&cells)));
        }
        // The board has moved on, so the cells to remove are whatever is selected now.
        Some(_) => commands.trigger(Action::Delete),
        None => notices.say("copied", &[]),
    }
}

fn offer_file(
    In((name, written)): In<(String, Result<Written, WriteError>)>,
    mut outgoing: MessageWriter<Outgoing>,
    mut notices: Notices,
) {
    match written {
        Ok(Written { bytes, warnings }) => {
            outgoing.write(Outgoing::File { name, bytes });
            warnings.iter().for_each(|warning| notices.warn("note", warning));
        }
        Err(cause) => notices.fail("save-failed", &cause),
    }
}
