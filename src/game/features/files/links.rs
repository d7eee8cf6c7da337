//! Links and embed code, and the site that they point at.

use std::net::IpAddr;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use vivarium_engine::Scene;
use vivarium_formats::WriteError;

use super::built_in::built_in_source;
use super::clipboard::{PutOnClipboard, Then};
use crate::game::core::{Browse, Notices, OpenManual, Settings, Translations, View};
use crate::game::platform::{self, ReleaseSite};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open_manual);
}

/// What a link starts with if it is only for pasting into Vivarium.
const NO_SITE: &str = "vivarium";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Link,
    Embed,
    /// A link that the player knows to be of no use in another computer's browser.
    Local,
}

#[derive(SystemParam)]
pub struct Site<'w> {
    settings: Res<'w, Settings>,
    release: Res<'w, ReleaseSite>,
    translations: Res<'w, Translations>,
    view: Res<'w, View>,
}

impl Site<'_> {
    /// What to copy, or `None` if the desktop game knows no site that others could reach.
    pub fn write(&self, scene: &Scene, kind: Kind) -> Result<Option<PutOnClipboard>, WriteError> {
        let address = self.address();
        let is_public = address.as_deref().is_some_and(is_public);
        if !is_public && !platform::IS_WEB && kind != Kind::Local {
            return Ok(None);
        }
        let address = address.as_deref().unwrap_or(NO_SITE);
        let text = match kind {
            Kind::Embed => embed_code(scene, address)?,
            Kind::Link | Kind::Local => match self.stem(scene) {
                Some(stem) => format!("{}#pattern={stem}", address.replace(' ', "%20")),
                None => vivarium_formats::link(scene, address)?,
            },
        };
        let message = match (kind, is_public) {
            (Kind::Embed, true) => "embed-copied",
            (Kind::Embed, false) => "embed-copied-local",
            (_, true) if scene.puzzle.is_some() => "link-copied-puzzle",
            (_, true) if !scene.markup.tour.is_empty() => "link-copied-tour",
            (_, true) => "link-copied",
            (_, false) => "link-copied-local",
        };
        Ok(Some(PutOnClipboard { text, then: Then::Say(message) }))
    }

    /// The name that opens `scene`, if it is a built-in one and the view is of no special part.
    fn stem(&self, scene: &Scene) -> Option<&'static str> {
        let (stem, mut own) = built_in_source(scene, &self.translations)?;
        let is_all_in_view = scene.pattern.bounds().is_none_or(|it| self.view.shows(it));
        let has_own_view = scene.camera == own.camera || !scene.markup.tour.is_empty();
        (own.camera, own.speed, own.is_foreign) = (scene.camera, scene.speed, scene.is_foreign);
        own.script.has_view = scene.script.has_view;
        (own == *scene && (is_all_in_view || has_own_view)).then_some(stem)
    }

    /// The page's own address, or else the player's setting, or else the release's.
    fn address(&self) -> Option<String> {
        let page = platform::link_base().unwrap_or_default();
        let address = [&page, &self.settings.link_base, &self.release.0]
            .into_iter()
            // The site reads no query, and one that is there may identify the player.
            .filter_map(|address| address.trim().split(['#', '?']).next())
            .find(|address| !address.is_empty())?;
        Some(if address.contains("://") { address.into() } else { format!("https://{address}") })
    }
}

fn open_manual(_: On<OpenManual>, site: Site, mut notices: Notices, mut commands: Commands) {
    let Some(address) = site.address() else { return notices.say("no-manual", &[]) };
    let folder = address.trim_end_matches("index.html").trim_end_matches('/');
    commands.trigger(Browse(format!("{folder}/manual/")));
}

/// Whether `address` is a web address that leads somewhere other than the computer that opens it.
fn is_public(address: &str) -> bool {
    let address = address.to_lowercase();
    let Some(("http" | "https", rest)) = address.split_once("://") else { return false };
    let authority = rest.split('/').next().unwrap_or_default();
    let with_port = authority.rsplit('@').next().unwrap_or_default();
    let host = match with_port.strip_prefix('[') {
        Some(bracketed) => bracketed.split(']').next(),
        None => with_port.split(':').next(),
    };
    let host = host.unwrap_or_default().trim_end_matches('.');
    match host.parse().map(|number: IpAddr| number.to_canonical()) {
        Ok(number) => !number.is_loopback() && !number.is_unspecified(),
        Err(_) => !matches!(host.rsplit('.').next(), Some("" | "localhost")),
    }
}

fn embed_code(scene: &Scene, address: &str) -> Result<String, WriteError> {
    let source = escaped(&vivarium_formats::link(scene, &format!("{address}?embed"))?);
    let title = escaped(if scene.name.trim().is_empty() { "Vivarium" } else { &scene.name });
    Ok(format!(
        "<iframe src=\"{source}\" title=\"{title}\" width=\"480\" height=\"360\" loading=\"lazy\" \
         style=\"max-width: 100%; border: 0\"></iframe>"
    ))
}

/// `text` as the value of an HTML attribute.
fn escaped(text: &str) -> String {
    let entities = [('&', "&amp;"), ('"', "&quot;"), ('\'', "&#39;"), ('<', "&lt;"), ('>', "&gt;")];
    let line = text.replace(char::is_control, " ");
    entities.into_iter().fold(line, |text, (sign, entity)| text.replace(sign, entity))
}
