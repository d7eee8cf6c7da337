//! Making what the dialog offers, whenever the choices or the board change.

use std::io::Cursor;

use bevy::prelude::*;
use bevy_egui::egui::{ColorImage, TextureOptions};
use vivarium_engine::{JobContext, Memory, Scene};
use vivarium_formats::Format;
use vivarium_picture::Medium;
use vivarium_runtime::{Revision, Task};

use super::super::clipboard::{PutOnClipboard, Then};
use super::super::current::{Current, file_name};
use super::super::links::{Kind, Site};
use super::choices::{Choices, TITLE};
use super::forum::{for_forum, in_code_tags};
use super::offer::{Offer, excerpt};
use super::pictures::Screen;
use crate::game::core::{Action, Awake, GameSystems, Gui, Translations, Way};
use crate::game::shell::Form;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Choices>()
        .init_resource::<Offer>()
        .add_observer(record)
        .add_systems(Update, (prepare, take_results).chain().in_set(GameSystems::Work));
}

/// Starts on the film.
#[derive(Event, Clone)]
pub struct Record;

fn prepare(
    mut offer: ResMut<Offer>,
    mut current: Current,
    (screen, site, translations): (Screen, Site, Res<Translations>),
    (choices, form): (Res<Choices>, Res<Form>),
    mut prepared: Local<Option<(Choices, Revision)>>,
) {
    let wanted = form.shows(TITLE).then(|| (*choices, current.workspace.revision()));
    let before = std::mem::replace(&mut *prepared, wanted);
    if before == wanted {
        return;
    } else if before.map(|(old, board)| (Choices { film: choices.film, ..old }, board)) == wanted {
        // Only the film has changed, and not its first frame.
        return (offer.recording, offer.product, offer.problem) = default();
    }
    *offer = default();
    let write = |scene: Scene, format| {
        Some(Task::spawn(async move |cx: &JobContext| {
            vivarium_formats::write_async(&scene, format, Memory::UNLIMITED, cx).await
        }))
    };
    match choices.way {
        _ if wanted.is_none() => {}
        Way::Link | Way::Embed => {
            link(&mut offer, &current.whole(), choices.way, &site, &translations)
        }
        Way::Forum => {
            let scene = for_forum(current.as_shown(), current.view.frame(), &translations);
            offer.writing = write(scene, Format::Rle);
        }
        Way::File => {
            let scene = current.for_format(choices.format);
            offer.name = file_name(&scene, choices.format.extension());
            offer.writing = write(scene, choices.format);
        }
        Way::Picture | Way::Film | Way::Solid => {
            let (draw, pixels) = screen.request(&mut current, *choices, Medium::Png);
            offer.name = file_name(&draw.scene, Medium::Png.extension());
            offer.picturing = Some(Task::start(draw));
            offer.pixels = Some(pixels).filter(|_| choices.way != Way::Solid);
            if screen.has_selection() && !(choices.way == Way::Film && choices.is_tour) {
                offer.warnings.push(translations.get("only-selection"));
            }
            if choices.way == Way::Solid && screen.has_stack() {
                start_recording(&mut offer, &screen, &mut current, *choices, Medium::Stl);
            }
        }
    }
}

fn link(offer: &mut Offer, scene: &Scene, way: Way, site: &Site, translations: &Translations) {
    let mut written = site.write(scene, if way == Way::Link { Kind::Link } else { Kind::Embed });
    if matches!(written, Ok(None)) && way == Way::Link {
        written = site.write(scene, Kind::Local);
        offer.warnings.extend(written.is_ok().then(|| translations.get("share-local-note")));
    }
    let as_file = Action::change(|choices: &mut Choices| choices.way = Way::File);
    match written {
        Ok(Some(put)) => offer.copies(put),
        Ok(None) => offer.warnings.push(translations.get("no-site-note")),
        Err(cause) => offer.fail(translations.explain(&cause), Some(("keep-as-file", as_file))),
    }
}

fn record(
    _: On<Record>,
    mut offer: ResMut<Offer>,
    mut current: Current,
    (screen, choices): (Screen, Res<Choices>),
) {
    start_recording(&mut offer, &screen, &mut current, *choices, choices.film.medium);
}

fn start_recording(
    offer: &mut Offer,
    screen: &Screen,
    current: &mut Current,
    choices: Choices,
    medium: Medium,
) {
    let (draw, _) = screen.request(current, choices, medium);
    offer.name = file_name(&draw.scene, medium.extension());
    (offer.problem, offer.recording) = (None, Some(Task::start(draw)));
}

fn take_results(
    mut offer: ResMut<Offer>,
    mut awake: ResMut<Awake>,
    (choices, translations, gui): (Res<Choices>, Res<Translations>, Res<Gui>),
) {
    match Task::take_result(&mut offer.writing) {
        Some(Ok(written)) => {
            offer.warnings.extend(written.warnings.iter().map(|it| translations.explain(it)));
            if choices.way == Way::Forum {
                let text = in_code_tags(&written.bytes);
                offer.copies(PutOnClipboard { text, then: Then::Say("forum-copied") });
            } else {
                offer.excerpt = excerpt(&written.bytes);
                offer.saves(written.bytes);
            }
        }
        Some(Err(cause)) => offer.fail(translations.explain(&cause), None),
        None => {}
    }
    match Task::take_result(&mut offer.picturing) {
        Some(Ok(file)) => {
            let load = |image| gui.context.load_texture("share", image, TextureOptions::LINEAR);
            offer.picture = decoded(&file.bytes).map(load);
            if choices.way == Way::Picture {
                offer.saves(file.bytes);
            }
        }
        Some(Err(cause)) => offer.fail(translations.explain(&cause), None),
        None => {}
    }
    match Task::take_result(&mut offer.recording) {
        Some(Ok(file)) => offer.saves(file.bytes),
        Some(Err(cause)) => {
            let as_gif = Action::change(|choices: &mut Choices| choices.film.medium = Medium::Gif);
            let way_out = cause.suggests_gif().then_some(("share-as-gif", as_gif));
            offer.fail(translations.explain(&cause), way_out);
        }
        None => {}
    }
    if offer.progress().is_some() {
        awake.to_show_progress();
    }
}

/// A PNG of ours, which has no transparency.
fn decoded(png: &[u8]) -> Option<ColorImage> {
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().ok()?;
    let mut samples = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut samples).ok()?;
    let size = [frame.width, frame.height].map(|side| side as usize);
    (frame.color_type == png::ColorType::Rgb).then(|| ColorImage::from_rgb(size, &samples))
}
