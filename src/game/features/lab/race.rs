//! The race panel: every engine on the current board.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};
use vivarium_engine::JobContext;
use vivarium_engine::race::{Lane, Race, dissenters};
use vivarium_runtime::{BoardStamp, Task};

use super::chart;
use super::chart::Measure;
use super::names::engine_name;
use super::tab::LAB_TAB;
use crate::game::core::{
    Action, AddCommands, AddEscape, Awake, BoardQuery, Command, GameSystems, Group, Notices,
    Transport, Workspace, icon,
};
use crate::game::shell::ShowTab;
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(RacePanel { distance: DISTANCES[1], race: default(), is_fresh: false })
        .add_commands(Group::Learn, 20, vec![Command::new("race", icon::FLAG_CHECKERED, StartRace)])
        .add_observer(start)
        .on_escape(|world| world.resource::<RacePanel>().race.progress().is_some(), stop())
        .add_systems(Update, collect.in_set(GameSystems::Work));
}

const DISTANCES: [u128; 4] = [100, 1000, 10_000, 1_000_000];
const TIME_LIMIT: Duration = Duration::from_secs(1);

#[derive(Event, Clone)]
struct StartRace;

#[derive(Resource)]
pub(super) struct RacePanel {
    distance: u128,
    race: BoardQuery<Vec<Lane>>,
    /// The lanes have yet to be scrolled into view.
    is_fresh: bool,
}

fn start(
    _: On<StartRace>,
    mut panel: ResMut<RacePanel>,
    workspace: Res<Workspace>,
    mut commands: Commands,
) {
    let stamp = BoardStamp::of(&workspace);
    let (scene, options, generations) =
        (workspace.scene(), workspace.side_options(), panel.distance);
    let start = Instant::now();
    let task = Task::spawn(async move |cx: &JobContext| {
        let (pastes, rule) = (scene.pastes_from_now()?, scene.rule.at(scene.generation));
        let race = Race {
            pattern: scene.pattern,
            rule,
            pastes,
            generations,
            options,
            time_limit: TIME_LIMIT,
        };
        let lanes = race.run(&|| start.elapsed(), cx).await;
        // The boards have been compared, and could be large.
        Ok(lanes.into_iter().map(|lane| Lane { pattern: None, ..lane }).collect())
    });
    panel.race = BoardQuery::new(stamp, task);
    // A running board would take time from the engines being measured.
    commands.trigger(Transport::Pause);
    commands.trigger(ShowTab(LAB_TAB));
}

fn stop() -> Action {
    Action::change(|panel: &mut RacePanel| panel.race.cancel())
}

fn collect(
    mut panel: ResMut<RacePanel>,
    mut notices: Notices,
    mut awake: ResMut<Awake>,
    workspace: Res<Workspace>,
) {
    panel.is_fresh |= panel.race.update(&workspace, &mut notices, &mut awake);
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    mut panel: ResMut<RacePanel>,
    mut measure: Local<Measure>,
) {
    widgets.section(ui, "race-heading");
    if let Some(done) = panel.race.progress() {
        return widgets.progress(ui, done, stop());
    }
    widgets.note(ui, widgets.text("race-note"));
    let distances = DISTANCES.map(|distance| (distance, widgets.translations.number(distance)));
    panel.distance = widgets.choice_of(ui, panel.distance, distances).unwrap_or(panel.distance);
    let button = widgets.primary(ui, widgets.titled(icon::FLAG_CHECKERED, "race"));
    widgets.bind(button, "race");
    let Some(lanes) = panel.race.current_answer() else { return };

    let different: Vec<_> =
        dissenters(lanes).map(|engine| engine_name(&widgets.translations, engine)).collect();
    let agreeing = lanes.iter().filter(|lane| lane.agrees == Some(true)).count();
    let (is_good, verdict) = if !different.is_empty() {
        (false, widgets.translations.with("race-differ", &[("engines", &different.join(", "))]))
    } else if lanes.iter().all(|lane| lane.generations == 0) {
        (false, widgets.text("race-none"))
    } else {
        (true, widgets.counted("race-agree", agreeing as u64))
    };
    let theme = &widgets.theme;
    let (sign, colour) =
        if is_good { (icon::CHECK, theme.accent) } else { (icon::WARNING, theme.danger) };
    let top = ui.label(RichText::new(format!("{sign}  {verdict}")).color(colour));
    let measures = [
        (Measure::Time, "race-time"),
        (Measure::Cells, "race-cells"),
        (Measure::Memory, "race-memory"),
    ];
    *measure = widgets.choice(ui, *measure, &measures).unwrap_or(*measure);
    chart::show(ui, &widgets, lanes, *measure);
    if std::mem::take(&mut panel.is_fresh) {
        top.scroll_to_me(Some(bevy_egui::egui::Align::TOP));
    }
}
