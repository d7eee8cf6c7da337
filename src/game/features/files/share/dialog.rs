//! The dialog: the ways to share, their options, a preview and a size.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui, vec2};
use vivarium_formats::Format;
use vivarium_picture::Medium;

use super::choices::{Choices, TITLE};
use super::offer::Offer;
use super::preparing::Record;
use crate::game::core::{Action, Share, Transport, Way, Workspace, capitalised, icon};
use crate::game::features::stack::Stacked;
use crate::game::shell::{Dialog, Form};
use crate::game::widgets::{BUTTON, Widgets, bytes, drop_down};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open);
}

const WAYS: [(Way, &str); 7] = [
    (Way::Link, "share-link"),
    (Way::Embed, "share-embed"),
    (Way::Picture, "share-picture"),
    (Way::Film, "share-film"),
    (Way::File, "share-file"),
    (Way::Forum, "share-forum"),
    (Way::Solid, "share-solid"),
];
const FORMATS: [(Format, &str); 6] = [
    (Format::Ron, "export-ron"),
    (Format::Rle, "export-rle"),
    (Format::Macrocell, "export-macrocell"),
    (Format::Plaintext, "export-plaintext"),
    (Format::Life106, "export-life106"),
    (Format::Board, "export-board"),
];
const MEDIA: [(Medium, &str); 3] =
    [(Medium::Mp4, "MP4"), (Medium::WebM, "WebM"), (Medium::Gif, "GIF")];
const SIZES: [(u32, &str); 3] =
    [(640, "share-small"), (1280, "share-medium"), (1920, "share-large")];
const LONGEST_FILM: u32 = 60;
/// Every way takes this much height, so that the dialog's buttons stay where they are.
const BODY_HEIGHT: f32 = 330.0;
const LOWEST_PREVIEW: f32 = 110.0;

/// The board stops, so that what is shown is what goes.
fn open(request: On<Share>, mut choices: ResMut<Choices>, mut commands: Commands) {
    if let Share::Open(way) = *request {
        choices.way = way;
        commands.trigger(Transport::Pause);
        commands.trigger(Dialog::new(TITLE, show).with_width(520.0));
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    (mut choices, mut form): (ResMut<Choices>, ResMut<Form>),
    (offer, workspace, stacked): (Res<Offer>, Res<Workspace>, Option<Res<Stacked>>),
) {
    // The offer is for these, until the next frame.
    let shown = *choices;
    let ways = &WAYS[..WAYS.len() - usize::from(stacked.is_none())];
    choices.way = widgets.choice(ui, shown.way, ways).unwrap_or(shown.way);
    ui.separator();
    let bottom = ui.cursor().top() + BODY_HEIGHT;
    match shown.way {
        // With no site, these would not be true.
        Way::Link | Way::Embed if !offer.warnings.is_empty() => {}
        Way::Link => widgets.note(ui, widgets.text("share-link-note")),
        Way::Embed => widgets.note(ui, widgets.text("share-embed-note")),
        Way::Forum => widgets.note(ui, widgets.text("share-forum-note")),
        Way::Solid => widgets.note(ui, widgets.text("share-solid-note")),
        Way::File => format(ui, &widgets, &mut choices.format),
        Way::Picture => size(ui, &widgets, &mut choices),
        Way::Film => film(ui, &widgets, &mut choices, !workspace.details().markup.tour.is_empty()),
    }
    remarks(ui, &mut widgets, &offer);
    status(ui, &mut widgets, &offer, shown.way);
    preview(ui, &widgets, &offer, (bottom - ui.cursor().top()).max(LOWEST_PREVIEW));

    let label = match shown.way {
        Way::Link => "copy-link",
        Way::Embed | Way::Forum => "copy",
        _ => "confirm-save",
    };
    let product = offer.product.as_ref().filter(|_| *choices == shown);
    form.conclude_by_click(label, product.map(|(_, action)| action.clone()));
}

fn format(ui: &mut Ui, widgets: &Widgets, chosen: &mut Format) {
    let label = |id| widgets.text(id);
    let shown = FORMATS.iter().find(|it| it.0 == *chosen).map(|it| label(it.1));
    drop_down(ui, label("share-format"), shown.unwrap_or_default(), |ui| {
        for (format, id) in FORMATS {
            ui.selectable_value(chosen, format, label(id));
        }
    });
}

fn size(ui: &mut Ui, widgets: &Widgets, choices: &mut Choices) {
    choices.pixels = widgets.choice(ui, choices.pixels, &SIZES).unwrap_or(choices.pixels);
}

fn film(ui: &mut Ui, widgets: &Widgets, choices: &mut Choices, has_tour: bool) {
    let media = MEDIA.map(|(medium, name)| (medium, name.to_owned()));
    let medium = &mut choices.film.medium;
    *medium = widgets.choice_of(ui, *medium, media).unwrap_or(*medium);
    size(ui, widgets, choices);
    ui.horizontal_wrapped(|ui| {
        if has_tour {
            widgets.checkbox(ui, &mut choices.is_tour, "share-tour");
        }
        // A tour takes as long as its captions take to read.
        if !(has_tour && choices.is_tour) {
            ui.label(widgets.text("share-seconds"));
            widgets.slider(ui, &mut choices.film.seconds, 1..=LONGEST_FILM, "share-seconds");
        }
    });
}

fn remarks(ui: &mut Ui, widgets: &mut Widgets, offer: &Offer) {
    for warning in &offer.warnings {
        ui.label(RichText::new(capitalised(warning)).size(13.0));
    }
    let Some(problem) = &offer.problem else { return };
    widgets.problem(ui, capitalised(&problem.text));
    if let Some((id, action)) = &problem.way_out
        && ui.button(widgets.text(id)).clicked()
    {
        widgets.send(action.clone());
    }
}

/// Its size, or how far it has got. A film's size is known once it has been recorded.
fn status(ui: &mut Ui, widgets: &mut Widgets, offer: &Offer, way: Way) {
    let translations = &widgets.translations;
    let pixels = offer.pixels.map(|sides| sides.map(|it| translations.number(it)).join(" × "));
    let size = offer.product.as_ref().map(|(size, _)| bytes(translations, *size as f64));
    let facts = Vec::from_iter(pixels.into_iter().chain(size)).join("  ·  ");
    ui.horizontal(|ui| {
        ui.set_height(BUTTON);
        ui.label(facts);
        match (&offer.recording, offer.progress()) {
            (Some(_), Some(done)) if way == Way::Film => {
                widgets.progress(
                    ui,
                    done,
                    Action::change(|offer: &mut Offer| offer.recording = None),
                );
            }
            (None, _) if way == Way::Film && offer.product.is_none() => {
                let button = widgets.primary(ui, widgets.titled(icon::FILM_STRIP, "share-record"));
                button.clicked().then(|| widgets.send(Record));
            }
            (_, Some(done)) => _ = ui.add(egui::ProgressBar::new(done).desired_height(8.0)),
            _ => {}
        }
    });
}

fn preview(ui: &mut Ui, widgets: &Widgets, offer: &Offer, height: f32) {
    let (_, frame) = ui.allocate_space(vec2(ui.available_width(), height));
    ui.painter().rect_filled(frame, 8, widgets.theme.raised);
    let inner = frame.shrink(8.0);
    if let Some(picture) = &offer.picture {
        let size = picture.size_vec2() * (inner.size() / picture.size_vec2()).min_elem();
        egui::Image::new(picture).paint_at(ui, egui::Rect::from_center_size(inner.center(), size));
    } else {
        let (font, ink) = (egui::FontId::proportional(13.0), widgets.theme.text);
        let painter = ui.painter_at(inner);
        painter.galley(
            inner.min,
            painter.layout(offer.excerpt.clone(), font, ink, inner.width()),
            ink,
        );
    }
}
