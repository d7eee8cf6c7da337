//! Copying, sharing a link and exporting a file.

use bevy::prelude::*;

use super::current::{Current, file_name};
use crate::game::core::{Edit, Editor, IoQueue, Notices, Revision, Settings};
use crate::game::features::selection::{EditSelection, Selection};
use crate::game::platform::{self, Outgoing};
use crate::life::format::{self, Format, WriteError, Written};
use crate::life::job::Pace;
use crate::life::{Pattern, Scene};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(write);
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum Share {
    Cut,
    Copy,
    CopyText(String),
    CopyLink,
    Export(Format),
}

fn write(
    request: On<Share>,
    mut current: Current,
    mut queue: ResMut<IoQueue>,
    mut outgoing: MessageWriter<Outgoing>,
    mut notices: Notices,
    selection: Res<Selection>,
    settings: Res<Settings>,
) {
    match *request {
        Share::Cut if selection.area.is_none() => notices.say("select-first", &[]),
        Share::Copy | Share::Cut => {
            let scene = selection.scene(&mut current.workspace);
            let cut = (*request == Share::Cut)
                .then(|| (current.workspace.revision(), scene.pattern.clone()));
            let work = async move |pace: &Pace| (cut, as_text(&scene, pace).await);
            queue.push(Some("writing"), work, put_on_clipboard);
        }
        Share::CopyText(ref text) => {
            outgoing.write(Outgoing::Clipboard(text.clone()));
            notices.say("copied", &[]);
        }
        Share::CopyLink => {
            let base = platform::link_base().unwrap_or_else(|| settings.link_base.clone());
            match format::link(&current.scene(), &base) {
                Ok(link) => {
                    outgoing.write(Outgoing::Clipboard(link));
                    let has_site = platform::IS_WEB || base != Settings::default().link_base;
                    notices.say(if has_site { "link-copied" } else { "link-copied-local" }, &[]);
                }
                Err(cause) => {
                    notices.fail("refused", &cause);
                    notices.offer("keep-as-file", Share::Export(Format::Ron));
                }
            }
        }
        Share::Export(format) => {
            let scene = current.scene();
            let name = file_name(&scene, format.extension());
            let work =
                async move |pace: &Pace| (name, format::write_paced(&scene, format, pace).await);
            queue.push(Some("writing"), work, offer_file);
        }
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

type Cut = Option<(Revision, Pattern)>;

/// Cut cells leave the board only once they are on their way to the clipboard.
fn put_on_clipboard(
    In((cut, written)): In<(Cut, Result<Written, WriteError>)>,
    mut editor: Editor,
    mut outgoing: MessageWriter<Outgoing>,
) {
    let Some(written) = editor.notices.check(written) else { return };
    outgoing.write(Outgoing::Clipboard(String::from_utf8_lossy(&written.bytes).into_owned()));
    match cut {
        Some((revision, cells)) if revision == editor.revision() && !editor.is_lent() => {
            editor.edit(|_| Ok(Edit::removing(cells)));
        }
        // The board has moved on, so the cells to remove are whatever is selected now.
        Some(_) => editor.commands.trigger(EditSelection::Delete),
        None => editor.notices.say("copied", &[]),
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
