//! Searching soups in the background for species that the guide lacks.

use bevy::prelude::*;
use vivarium_analysis::search::Symmetry;
use vivarium_engine::{Grid, Limit, Rule};
use vivarium_library::rule_key;
use vivarium_runtime::work::{self, HuntReport, HuntTotals, Hunters};
use web_time::SystemTime;

use super::book::{Book, GUIDE_TAB};
use super::card::Found;
use crate::game::core::{GameSystems, Notices, ObjectNames, Workspace};
use crate::game::shell::ShowTab;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hunt>()
        .add_observer(toggle)
        .add_systems(Update, collect.in_set(GameSystems::Work));
}

#[derive(Event, Clone)]
pub struct ToggleHunt;

#[derive(Resource, Default)]
pub struct Hunt {
    pub(super) symmetry: Symmetry,
    /// The rule and the figures of the hunt in progress, or of the last.
    pub(super) rule: Option<Rule>,
    pub(super) totals: HuntTotals,
    pub(super) new_species: u64,
    /// Whether it ended because soups leave only inert cells under its rule.
    pub(super) is_fruitless: bool,
    running: Option<Hunters>,
}

impl Hunt {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }
}

fn toggle(
    _: On<ToggleHunt>,
    mut hunt: ResMut<Hunt>,
    mut book: ResMut<Book>,
    mut notices: Notices,
    mut commands: Commands,
    (workspace, names): (Res<Workspace>, Res<ObjectNames>),
) {
    if hunt.is_running() {
        take_reports(&mut hunt, &mut book, &mut notices, &mut commands);
        hunt.running = None;
        return book.save_at_once();
    }
    let rule = workspace.rule().without_marks().with_grid(Grid::ENDLESS);
    let (key, symmetry) = (rule_key(&rule), hunt.symmetry);
    let known = book.guide().all().filter(|(species, _)| species.rule == key);
    let known = known.map(|(species, _)| species.apgcode).collect();
    let seed = format!("v_{:x}_", SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros());
    let work = work::Hunt { seed, symmetry, rule: rule.clone(), known, names: names.0.clone() };
    *hunt = Hunt { symmetry, rule: Some(rule), running: Some(Hunters::start(&work)), ..default() };
    commands.trigger(ShowTab(GUIDE_TAB));
}

fn collect(
    mut hunt: ResMut<Hunt>,
    mut book: ResMut<Book>,
    mut notices: Notices,
    mut commands: Commands,
) {
    take_reports(&mut hunt, &mut book, &mut notices, &mut commands);
}

fn take_reports(hunt: &mut Hunt, book: &mut Book, notices: &mut Notices, commands: &mut Commands) {
    while let Some(report) = hunt.running.as_mut().and_then(Hunters::poll) {
        match report {
            HuntReport::Found(species, sighting) => {
                if book.add(species.clone(), *sighting) {
                    hunt.new_species += 1;
                    commands.trigger(Found(species));
                }
            }
            HuntReport::Progress(totals) => hunt.totals = totals,
            HuntReport::Lost => {
                hunt.running = None;
                notices.fail("hunt-lost", &Limit::WorkerLost);
            }
            HuntReport::Fruitless => (hunt.is_fruitless, hunt.running) = (true, None),
        }
    }
}
