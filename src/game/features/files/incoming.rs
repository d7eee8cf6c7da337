//! Files, links and pasted text, which all go through the one reader.

use std::sync::Arc;

use bevy::prelude::*;
use vivarium_engine::message::excerpt;
use vivarium_engine::{Grid, JobContext, Rule, RuleError, Scene};
use vivarium_formats::{Archive, Format, Opened, ReadError, Warning, is_zip};
use vivarium_library::{file_stem, is_export};
use vivarium_picture::tracing::is_png;
use vivarium_runtime::work::read_file;

use super::choosing::{Choices, Chosen};
use super::recent::NoteOpened;
use super::rule_files::{KeepRule, RuleKept};
use super::tracing::TracePicture;
use super::zips::{ImportScenes, WantsZip};
use crate::game::core::{
    Action, ChangeBoard, CollectZip, IoQueue, Notices, RuleFiles, Store, Workspace,
};
use crate::game::features::stamps::PickUp;
use crate::game::platform::Outgoing;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stalled>()
        .add_observer(|pattern: On<ReadPattern>, mut commands: Commands| {
            commands.trigger(Reading { pattern: pattern.event().clone(), source: Source::Text });
        })
        .add_observer(read)
        .add_observer(resume)
        .add_observer(
            |_: On<OpenFile>,
             mut outgoing: MessageWriter<Outgoing>,
             mut wants_zip: ResMut<WantsZip>| {
                wants_zip.0 = false;
                outgoing.write(Outgoing::PickFile);
            },
        );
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

/// A [`ReadPattern`], with where it came from.
#[derive(Event, Clone)]
pub(super) struct Reading {
    pub pattern: ReadPattern,
    pub source: Source,
}

#[derive(Clone)]
pub(super) enum Source {
    Text,
    /// It joins the recent files once it has opened. Only the desktop knows its path.
    File(Option<String>),
    /// The pattern with this index, in a file that has been read before.
    Choice(usize),
}

/// A pattern that waits for the file of the rule with this name.
#[derive(Resource, Default)]
struct Stalled(Option<(String, Reading)>);

fn read(
    request: On<Reading>,
    (store, kept, workspace): (Res<Store>, Res<RuleFiles>, Res<Workspace>),
    mut queue: ResMut<IoQueue>,
    mut wants_zip: ResMut<WantsZip>,
    mut commands: Commands,
) {
    let ReadPattern { name, bytes, .. } = &request.pattern;
    let is_wanted = std::mem::take(&mut wants_zip.0);
    if is_png(bytes) {
        return commands.trigger(TracePicture(bytes.clone()));
    } else if let Some(zip) = is_zip(bytes).then(|| Archive::open(bytes).ok()).flatten() {
        if is_export(&zip) {
            return commands.trigger(ImportScenes(bytes.clone()));
        } else if is_wanted {
            return commands
                .trigger(CollectZip { name: name.clone(), bytes: bytes.as_slice().into() });
        }
    }
    let (library, kept, request) = (store.0.clone(), kept.clone(), request.event().clone());
    let running = workspace.rule_files();
    let work = async move |cx: &JobContext| {
        let ReadPattern { name, bytes, .. } = &request.pattern;
        let index = if let Source::Choice(index) = request.source { Some(index) } else { None };
        let (files, library) = (kept.with(running), name.is_empty().then_some(&library));
        let (opened, names) = read_file(bytes, &files, index, library, cx).await;
        (request, opened.map(mark_foreign), names)
    };
    queue.push(Some("opening"), work, show);
}

/// Opens the pattern that waited for a rule, or else offers the rule itself.
fn resume(
    kept: On<RuleKept>,
    mut stalled: ResMut<Stalled>,
    mut notices: Notices,
    mut commands: Commands,
) {
    notices.withdraw("open-failed");
    let id = if kept.replaces { "rule-file-replaces" } else { "rule-file-kept" };
    notices.say(id, &[("name", kept.file.name())]);
    let letters =
        |name: &str| name.replace(|sign: char| !sign.is_alphanumeric(), "").to_lowercase();
    let quoted = letters(&excerpt(kept.file.name()));
    match stalled.0.take_if(|(rule, _)| letters(rule).starts_with(&quoted)) {
        Some((_, request)) => commands.trigger(request),
        None => {
            if let Some(rule) = notices.check(kept.file.rule()) {
                notices.offer("rule-apply", ChangeBoard::SetRule(rule));
            }
        }
    }
}

fn mark_foreign(mut opened: Opened) -> Opened {
    opened.scene.is_foreign |= !opened.is_named;
    opened.alternative.iter_mut().for_each(|other| other.scene.is_foreign = true);
    opened
}

/// Offers the patterns of a file that has several.
fn offer_others(file: &ReadPattern, names: Vec<String>) -> Chosen {
    let (name, stamp) = (file.name.clone(), file.stamp);
    let bytes = Arc::<[u8]>::from(&file.bytes[..]);
    let zip = is_zip(&bytes).then(|| CollectZip { name: name.clone(), bytes: bytes.clone() });
    let open = move |index| {
        let pattern = ReadPattern { name: name.clone(), bytes: bytes.to_vec(), stamp };
        Reading { pattern, source: Source::Choice(index) }.into()
    };
    Chosen(Arc::new(Choices { message: "one-of-patterns", names, open: Box::new(open), zip }), 0)
}

fn show(
    In((reading, opened, names)): In<(Reading, Result<Opened, ReadError>, Vec<String>)>,
    mut stalled: ResMut<Stalled>,
    mut notices: Notices,
    mut commands: Commands,
    workspace: Res<Workspace>,
) {
    let request = &reading.pattern;
    let (name, stamp) = (request.name.clone(), request.stamp);
    if names.len() > 1 {
        commands.trigger(offer_others(request, names));
    }
    let Opened { mut scene, format, warnings, alternative, .. } = match opened {
        Ok(opened) => opened,
        Err(error)
            if matches!(error.cause(), ReadError::RuleAlone { .. } | ReadError::TableAlone) =>
        {
            return commands.trigger(KeepRule(name, reading.pattern.bytes));
        }
        Err(error) => {
            let cause = notices.translations.explain(&error);
            let cause = if name.is_empty() { cause } else { format!("{name}: {cause}") };
            notices.fail("open-failed", &cause);
            if let ReadError::Rule { cause: RuleError::Unknown { rule } } = error.cause() {
                notices.offer("rule-file-open", OpenFile);
                stalled.0 = Some((rule.clone(), reading));
            } else if matches!(error, ReadError::InZip { .. }) {
                notices
                    .offer("zip-collect", CollectZip { name, bytes: reading.pattern.bytes.into() });
            }
            return;
        }
    };
    stalled.0 = None;
    if let Source::File(path) = reading.source.clone() {
        commands.trigger(NoteOpened { name: name.clone(), path, bytes: request.bytes.clone() });
    }
    if scene.name.is_empty() {
        scene.name = file_stem(&name).into();
    }
    if format == Format::Link {
        scene = notices.translations.scene(scene);
    }
    let is_blank = !workspace.in_challenge() && workspace.bounds().is_none();
    let stamp = stamp && format != Format::Link && !needs_own_board(&scene, is_blank);
    if stamp && is_blank {
        adopt(&scene, format, &workspace, &mut notices, &mut commands);
    }
    let take = |scene| match stamp {
        true => Action::from(PickUp(Box::new(scene))),
        false => Action::from(ChangeBoard::Import(Box::new(scene))),
    };
    let action = take(scene);
    commands.queue(move |world: &mut World| action.trigger(world));
    for warning in &warnings {
        if !matches!(warning, Warning::SecondPattern { .. } | Warning::OneOfSeveral { .. }) {
            notices.warn("note", warning);
        }
    }
    if let Some(other) = alternative {
        notices.say("two-readings", &[]);
        notices.offer("other-reading", take(other.scene));
    }
}

/// A stamp brings cells and annotations, which is not all there is to these.
fn needs_own_board(scene: &Scene, is_board_blank: bool) -> bool {
    let Scene { markup, script, puzzle, .. } = scene;
    (puzzle.is_some() || !markup.tour.is_empty() || !script.pastes.is_empty())
        || (is_board_blank && *script != default())
}

/// An empty board takes the rule and the name of what is pasted on it.
fn adopt(
    scene: &Scene,
    format: Format,
    workspace: &Workspace,
    notices: &mut Notices,
    commands: &mut Commands,
) {
    let states_rule =
        matches!(format, Format::Rle | Format::Macrocell | Format::Ron | Format::MCell);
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
