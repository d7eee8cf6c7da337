//! A board that shows a rule at its best, and playing it.

use bevy::prelude::*;
use vivarium_engine::{Camera, Grid, Neighbourhood, PRESETS, Preset, Rect, Rule, Scene, Start};
use vivarium_library::built_in;

use crate::game::core::{ChangeBoard, Notices, Translations, Transport, Workspace, icon};
use crate::game::shell::{AddPaletteEntries, PaletteEntry};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show).add_observer(show_preset).add_palette_entries(presets);
}

/// Opens a scene, and runs it.
#[derive(Event, Clone)]
pub struct Show(pub Box<Scene>);

/// Shows a preset's start, with a new soup each time.
#[derive(Event, Clone)]
pub struct ShowPreset(pub &'static Preset);

fn show(show: On<Show>, workspace: Res<Workspace>, mut notices: Notices, mut commands: Commands) {
    if workspace.in_challenge() {
        return notices.say("not-while-guarded", &[]);
    }
    commands.trigger(ChangeBoard::Open(show.0.clone()));
    commands.trigger(Transport::Play);
}

fn show_preset(
    preset: On<ShowPreset>,
    time: Res<Time<Real>>,
    translations: Res<Translations>,
    mut commands: Commands,
) {
    if let Some(scene) = of_preset(preset.0, time.elapsed().as_nanos() as u64) {
        commands.trigger(Show(translations.scene(scene).into()));
    }
}

fn presets(translations: &Translations) -> Vec<PaletteEntry> {
    let entry = |preset: &'static Preset| PaletteEntry {
        icon: icon::PLAY,
        label: preset.name.to_owned(),
        detail: translations.get("rule-try"),
        keywords: preset.rule.to_owned(),
        action: ShowPreset(preset).into(),
    };
    PRESETS.iter().map(entry).collect()
}

pub fn of_preset(preset: &Preset, seed: u64) -> Option<Scene> {
    let rule: Rule = preset.rule.parse().ok()?;
    let on_torus = |side: u16| rule.with_grid(Grid::torus(side.into(), side.into()));
    let scene = match preset.start {
        Start::Soup(side, percent) => soup(rule.clone(), side, percent, seed),
        Start::Torus(side) => {
            Scene { camera: Some(Camera::new(0, 0, 3.0)), ..soup(on_torus(side), side, 50, seed) }
        }
        Start::Row(side) => {
            let scene = soup(on_torus(side), side, 50, seed);
            let pattern = scene.pattern.cropped(Rect::new((-i64::from(side), 0), (side.into(), 0)));
            Scene { pattern, camera: Some(Camera::new(0, 90, 3.0)), ..scene }
        }
        Start::Scene(stem) => {
            return built_in()
                .iter()
                .find(|entry| entry.stem == stem)
                .map(|entry| entry.scene.clone());
        }
    };
    Some(Scene { name: preset.name.to_owned(), ..scene })
}

/// A random square about the origin, with `percent` of its cells alive.
pub fn soup(rule: Rule, side: u16, percent: u8, seed: u64) -> Scene {
    let (first, density) = (-i64::from(side / 2), f64::from(percent) / 100.0);
    let last = first + i64::from(side) - 1;
    let pattern =
        rule.soup(Rect::new((first, first), (last, last)), density, seed).unwrap_or_default();
    let zoom = match rule.neighbourhood() {
        _ if rule.range() > 1 => 3.0,
        Neighbourhood::Hexagonal => 9.0,
        _ => 5.0,
    };
    // A single cell is the start of a rule that grows downwards.
    let camera = Camera::new(0, if side == 1 { 50 } else { 0 }, zoom);
    Scene { rule, camera: Some(camera), speed: Some(20.0), ..Scene::new(pattern) }
}
