//! Copying, sharing a link and exporting a file.

use bevy::prelude::*;
use bevy_egui::egui;
use vivarium_engine::{JobContext, Memory, Scene};
use vivarium_formats::{Format, WriteError, Written};

use super::clipboard::{PutOnClipboard, Then};
use super::current::{Current, file_name};
use super::links::{Kind, Site};
use crate::game::core::{IoQueue, Notices, Share};
use crate::game::features::parts::Hand;
use crate::game::features::selection::Selection;
use crate::game::platform::Outgoing;
use crate::game::shell::Dialog;
use crate::game::widgets::BUTTON;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(write);
}

fn write(
    request: On<Share>,
    mut current: Current,
    mut queue: ResMut<IoQueue>,
    mut commands: Commands,
    mut notices: Notices,
    (selection, hand): (Res<Selection>, Res<Hand>),
    site: Site,
) {
    let mut copy_link = |scene: &Scene, kind| match site.write(scene, kind) {
        Ok(Some(put)) => commands.trigger(put),
        Ok(None) => commands.trigger(offer_other_ways(scene, kind)),
        Err(cause) => {
            notices.fail("refused", &cause);
            notices.offer("keep-as-file", Share::File(Box::new(scene.clone())));
        }
    };
    match *request {
        Share::Open(_) => {}
        Share::Copy | Share::Cut if !hand.selected.is_empty() => {}
        Share::Cut if selection.area.is_none() => notices.say("select-first", &[]),
        Share::Copy | Share::Cut => {
            let scene = match selection.area {
                Some(_) => selection.scene(&current.workspace),
                None => current.as_shown(),
            };
            let then = match selection.area.filter(|_| *request == Share::Cut) {
                Some(area) => Then::Delete(area, current.workspace.revision()),
                None => Then::Say("copied"),
            };
            copy(scene, then, &mut queue, &mut notices);
        }
        Share::Text(ref scene) => {
            copy(Scene::clone(scene), Then::Say("copied"), &mut queue, &mut notices)
        }
        Share::CopyText(ref text) => {
            commands.trigger(PutOnClipboard { text: text.clone(), then: Then::Say("copied") })
        }
        Share::CopyLink => copy_link(&current.whole(), Kind::Link),
        Share::CopyEmbed => copy_link(&current.whole(), Kind::Embed),
        Share::LinkTo(ref scene) => copy_link(scene, Kind::Link),
        Share::LocalLink(ref scene) => copy_link(scene, Kind::Local),
        Share::Export(format) => export(current.for_format(format), format, &mut queue),
        Share::File(ref scene) => export(Scene::clone(scene), Format::Ron, &mut queue),
    }
}

/// What can be shared in place of a link, when there is no site for it to point at.
fn offer_other_ways(scene: &Scene, kind: Kind) -> Dialog {
    let scene = Box::new(scene.clone());
    let ways = [
        Some(("share-as-file", Share::File(scene.clone()))),
        // RLE cannot hold a puzzle.
        scene.puzzle.is_none().then(|| ("share-as-rle", Share::Text(scene.clone()))),
        (kind == Kind::Link).then(|| ("share-local-link", Share::LocalLink(scene))),
    ];
    Dialog::asking("no-site", move |ui, widgets, form| {
        widgets.note(ui, widgets.text("no-site-note"));
        let size = egui::vec2(ui.available_width(), BUTTON);
        for (id, share) in ways.iter().flatten() {
            if ui.add(egui::Button::new(widgets.text(id)).min_size(size).wrap()).clicked() {
                widgets.send(share.clone());
                form.close();
            }
        }
        widgets.labelled(ui, "settings");
    })
}

fn copy(scene: Scene, then: Then, queue: &mut IoQueue, notices: &mut Notices) {
    if scene.pattern.is_empty() {
        return notices.say("nothing-to-copy", &[]);
    }
    let work = async move |cx: &JobContext| (then, as_text(&scene, cx).await);
    queue.push(Some("writing"), work, put_on_clipboard);
}

fn export(scene: Scene, format: Format, queue: &mut IoQueue) {
    let name = file_name(&scene, format.extension());
    let work = async move |cx: &JobContext| {
        (name, vivarium_formats::write_async(&scene, format, Memory::UNLIMITED, cx).await)
    };
    queue.push(Some("writing"), work, offer_file);
}

/// RLE, which every Life program reads, unless only a tree can hold the pattern.
async fn as_text(scene: &Scene, cx: &JobContext) -> Result<Written, WriteError> {
    match vivarium_formats::write_async(scene, Format::Rle, Memory::UNLIMITED, cx).await {
        Err(WriteError::TooLarge { .. }) => {
            vivarium_formats::write_async(scene, Format::Macrocell, Memory::UNLIMITED, cx).await
        }
        written => written,
    }
}

fn put_on_clipboard(
    In((then, written)): In<(Then, Result<Written, WriteError>)>,
    mut notices: Notices,
    mut commands: Commands,
) {
    if let Some(written) = notices.check(written) {
        let text = String::from_utf8_lossy(&written.bytes).into_owned();
        commands.trigger(PutOnClipboard { text, then });
    }
}

fn offer_file(
    In((name, written)): In<(String, Result<Written, WriteError>)>,
    mut outgoing: MessageWriter<Outgoing>,
    mut notices: Notices,
) {
    match written {
        Ok(Written { bytes, warnings, .. }) => {
            outgoing.write(Outgoing::File { name, bytes });
            warnings.iter().for_each(|warning| notices.warn("note", warning));
        }
        Err(cause) => notices.fail("save-failed", &cause),
    }
}
