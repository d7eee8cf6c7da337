//! The race panel: every engine on the current board.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};
use egui_phosphor::regular as icon;

use super::chart::{self, Measure};
use crate::game::actions::Action;
use crate::game::platform::Task;
use crate::game::stepping::FrameBudget;
use crate::game::ui::{Kit, Tab};
use crate::game::{GameSystems, Life};
use crate::life::job::Pace;
use crate::life::race::{Lane, Race, dissenters};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Track {
        distance: DISTANCES[1],
        task: None,
        lanes: Vec::new(),
        is_fresh: false,
    })
    .add_observer(start)
    .add_systems(Update, collect.in_set(GameSystems::Work));
}

const DISTANCES: [u128; 4] = [100, 1000, 10_000, 1_000_000];
const TIME_LIMIT: Duration = Duration::from_secs(1);

#[derive(Resource)]
pub(super) struct Track {
    distance: u128,
    task: Option<Task<Vec<Lane>>>,
    lanes: Vec<Lane>,
    /// The lanes have yet to be scrolled into view.
    is_fresh: bool,
}

fn start(
    action: On<Action>,
    mut track: ResMut<Track>,
    mut life: ResMut<Life>,
    mut commands: Commands,
) {
    match *action {
        Action::Race => {
            let race = Race {
                pattern: life.pattern(),
                rule: life.rule().clone(),
                generations: track.distance,
                options: life.side_options(),
                time_limit: TIME_LIMIT,
            };
            let start = Instant::now();
            track.lanes.clear();
            track.task = Some(Task::spawn(async move |pace: &Pace| {
                race.run(&|| start.elapsed(), pace).await
            }));
            // A running board would take time from the engines being measured.
            commands.trigger(Action::Pause);
            commands.trigger(Action::ShowTab(Tab::Lab));
        }
        Action::Cancel => track.task = None,
        Action::Open(_) | Action::Clear | Action::Soup | Action::SetRule(_) => {
            (track.task, track.lanes) = (None, Vec::new());
        }
        _ => {}
    }
}

fn collect(mut track: ResMut<Track>, budget: Res<FrameBudget>) {
    if let Some(lanes) = budget.poll(&mut track.task) {
        // The boards have been compared, and could be large.
        track.lanes = lanes.into_iter().map(|lane| Lane { pattern: None, ..lane }).collect();
        track.is_fresh = true;
    }
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut kit: Kit,
    mut track: ResMut<Track>,
    mut measure: Local<Measure>,
) {
    kit.section(ui, "race-heading");
    if let Some(task) = &track.task {
        return kit.progress(ui, task.progress());
    }
    kit.note(ui, kit.text("race-note"));
    let distances = DISTANCES.map(|distance| (distance, kit.words.number(distance)));
    track.distance = kit.choice_of(ui, track.distance, distances).unwrap_or(track.distance);
    let button = kit.primary(ui, format!("{}  {}", icon::FLAG_CHECKERED, kit.text("race")));
    kit.bind(button, Action::Race);
    if track.lanes.is_empty() {
        return;
    }

    let different: Vec<_> = dissenters(&track.lanes).map(|engine| engine.name()).collect();
    let agreeing = track.lanes.iter().filter(|lane| lane.agrees == Some(true)).count();
    let (sign, verdict, colour) = match different.is_empty() {
        true if track.lanes.iter().all(|lane| lane.generations == 0) => {
            (icon::WARNING, kit.text("race-none"), kit.theme.danger)
        }
        true => (
            icon::CHECK,
            kit.words.with("race-agree", &[("count", &agreeing.to_string())]),
            kit.theme.accent,
        ),
        false => (
            icon::WARNING,
            kit.words.with("race-differ", &[("engines", &different.join(", "))]),
            kit.theme.danger,
        ),
    };
    let top = ui.label(RichText::new(format!("{sign}  {verdict}")).color(colour));
    let measures = [
        (Measure::Time, "race-time"),
        (Measure::Cells, "race-cells"),
        (Measure::Memory, "race-memory"),
    ];
    *measure = kit.choice(ui, *measure, &measures).unwrap_or(*measure);
    chart::show(ui, &kit, &track.lanes, *measure);
    if std::mem::take(&mut track.is_fresh) {
        top.scroll_to_me(Some(bevy_egui::egui::Align::TOP));
    }
}
