//! Searching soups in the background, on one thread, for species that the guide lacks.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use rustc_hash::FxHashSet;
use vivarium_analysis::forming;
use vivarium_analysis::search::{Find, Search, Symmetry};
use vivarium_engine::job::JobContext;
use vivarium_engine::{Budget, Grid, Options, Rule};
use vivarium_library::field_guide::{Origin, Sighting, Species, is_inert};
use vivarium_library::{Names, rule_key};
use web_time::SystemTime;

use super::book::{Book, GUIDE_TAB};
use super::card::Found;
use crate::game::core::{Awake, GameSystems, Workspace};
use vivarium_runtime::pool::{Task};
use crate::game::shell::ShowTab;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hunt>()
        .add_observer(toggle)
        .add_systems(Update, collect.in_set(GameSystems::Work));
}

/// How often the search reports.
const ROUND: Duration = Duration::from_millis(500);
/// A hunt ends once it has met this many inert shapes, unless it has also found a species.
const INERT_FINDS_TO_JUDGE: u64 = 50;

#[derive(Event, Clone)]
pub struct ToggleHunt;

#[derive(Resource, Default)]
pub struct Hunt {
    pub(super) symmetry: Symmetry,
    /// The rule and the figures of the hunt in progress, or of the last.
    pub(super) rule: Option<Rule>,
    pub(super) soups: u64,
    pub(super) soups_a_second: f64,
    pub(super) unsettled: u64,
    pub(super) new_species: u64,
    /// Whether it ended because soups leave only inert cells under its rule.
    pub(super) is_fruitless: bool,
    running: Option<(Task<()>, Shared)>,
}

impl Hunt {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }
}

/// What the search has to say.
#[derive(Default)]
struct Report {
    soups: u64,
    unsettled: u64,
    seconds: f64,
    is_fruitless: bool,
    /// Those that the game has not taken yet.
    finds: Vec<(Species, Sighting)>,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Report>>);

impl Shared {
    fn report(&self) -> MutexGuard<'_, Report> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn toggle(
    _: On<ToggleHunt>,
    mut hunt: ResMut<Hunt>,
    mut book: ResMut<Book>,
    mut commands: Commands,
    workspace: Res<Workspace>,
) {
    if hunt.is_running() {
        take_report(&mut hunt, &mut book, &mut commands);
        hunt.running = None;
        return book.save_at_once();
    }
    let rule = workspace.rule().without_marks().with_grid(Grid::ENDLESS);
    let (key, symmetry, shared) = (rule_key(&rule), hunt.symmetry, Shared::default());
    let known = book.guide().all().filter(|(species, _)| species.rule == key);
    let known = known.map(|(species, _)| species.apgcode).collect();
    let (their_rule, theirs) = (rule.clone(), shared.clone());
    let task = Task::spawn(async move |cx: &JobContext| {
        search(&their_rule, symmetry, known, theirs, cx).await
    });
    *hunt = Hunt { symmetry, rule: Some(rule), running: Some((task, shared)), ..default() };
    commands.trigger(ShowTab(GUIDE_TAB));
}

/// Runs until its task is dropped, or it proves fruitless.
async fn search(
    rule: &Rule,
    symmetry: Symmetry,
    mut known: FxHashSet<String>,
    shared: Shared,
    cx: &JobContext,
) {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let mut search = Search::new(&format!("v_{:x}_", now.as_micros()), symmetry, rule);
    search.name_with(|object, rule| Some(Names::default().find(object, rule)?.name.to_owned()));
    let (start, mut inert_count, mut has_found) = (Instant::now(), 0, false);
    loop {
        let deadline = Instant::now() + ROUND;
        search.run_async(Budget::until(&|| Instant::now() >= deadline), cx).await;
        let haul = search.haul();
        for Find { apgcode, name, soups, .. } in haul.objects() {
            if known.contains(apgcode) {
                continue;
            }
            let species = Species::new(rule, apgcode);
            let origin = Origin::Soup { seed: haul.seed().to_owned(), index: soups[0], symmetry };
            let (spelled, mut specimen) = (species.spelled().map(|scene| scene.pattern), None);
            if let Some(scene) = origin.scene(rule).filter(|_| spelled.is_none()) {
                let options = Options { threads: 1, ..default() };
                let formed = forming(&scene, apgcode, options, cx).await.ok().flatten();
                specimen = formed.map(|formed| (formed.cells, rule));
            }
            let cells = spelled.as_ref().or(specimen.as_ref().map(|(cells, _)| cells));
            if cells.is_some_and(|cells| is_inert(cells, rule)) {
                inert_count += 1;
            } else {
                let sighting = Sighting::new(origin, name.clone(), specimen);
                shared.report().finds.push((species, sighting));
                has_found = true;
            }
            known.insert(apgcode.clone());
            cx.yield_now().await;
        }
        let mut report = shared.report();
        (report.soups, report.seconds) = (haul.soups(), start.elapsed().as_secs_f64());
        report.unsettled = haul.unsettled().len() as u64;
        report.is_fruitless = inert_count >= INERT_FINDS_TO_JUDGE && !has_found;
        if report.is_fruitless {
            return;
        }
    }
}

fn collect(
    mut hunt: ResMut<Hunt>,
    mut book: ResMut<Book>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    if hunt.is_running() {
        awake.after(ROUND);
        take_report(&mut hunt, &mut book, &mut commands);
        if hunt.is_fruitless {
            hunt.running = None;
        }
    }
}

fn take_report(hunt: &mut Hunt, book: &mut Book, commands: &mut Commands) {
    let Some((_, shared)) = &hunt.running else { return };
    let mut report = shared.report();
    (hunt.soups, hunt.unsettled) = (report.soups, report.unsettled);
    hunt.is_fruitless = report.is_fruitless;
    hunt.soups_a_second = report.soups as f64 / report.seconds.max(ROUND.as_secs_f64());
    for (species, sighting) in report.finds.drain(..) {
        if book.add(species.clone(), sighting) {
            hunt.new_species += 1;
            commands.trigger(Found(species));
        }
    }
}
