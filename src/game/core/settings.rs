//! The player's preferences, and keeping them.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::action::Action;
use super::gui::Gui;
use super::io_queue::IoQueue;
use super::notices::Notices;
use super::schedule::GameSystems;
use super::store::Store;
use super::theme::{Palette, Theme};
use super::translations::{Language, Translations};

use crate::game::platform;
use crate::library::{Document, LibraryError};
use crate::life::job::Pace;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Settings>()
        .init_resource::<Stored>()
        .add_systems(PreStartup, load)
        .add_systems(
            Update,
            (apply.run_if(resource_changed::<Settings>), save.before(super::io_queue::work))
                .in_set(GameSystems::Work),
        );
}

/// What a cell's colour tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColourMode {
    #[default]
    Plain,
    Age,
    Changes,
    Trails,
}

/// A field that an older `settings.ron` lacks takes its default.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// `None` follows the system.
    pub language: Option<Language>,
    pub dark: bool,
    pub palette: Palette,
    pub colour_mode: ColourMode,
    pub grid: bool,
    pub interface_scale: f32,
    pub reduced_motion: bool,
    pub announce_settling: bool,
    pub pause_when_settled: bool,
    /// How far ahead a stamp's ghost looks.
    pub ghost_generations: u32,
    pub memory_mib: u64,
    /// Where the desktop game's share links point.
    pub link_base: String,
}

impl Settings {
    pub const SCALES: RangeInclusive<f32> = 0.75..=2.0;
    pub const GHOST_GENERATIONS: RangeInclusive<u32> = 1..=1000;
    pub const MEMORY_MIB: RangeInclusive<u64> = 64..=if usize::BITS == 32 { 2048 } else { 1 << 20 };

    /// The action that puts these settings in force.
    pub fn into_action(self) -> Action {
        let new = self.within_limits();
        Action::change(move |settings: &mut Self| settings.clone_from(&new))
    }

    /// A file edited by hand may hold anything.
    fn within_limits(self) -> Self {
        fn clamp<T: PartialOrd + Copy>(value: T, range: RangeInclusive<T>) -> T {
            let (low, high) = range.into_inner();
            if value > high {
                high
            } else if value >= low {
                value
            } else {
                low
            }
        }
        Self {
            interface_scale: clamp(self.interface_scale, Self::SCALES),
            ghost_generations: clamp(self.ghost_generations, Self::GHOST_GENERATIONS),
            memory_mib: clamp(self.memory_mib, Self::MEMORY_MIB),
            ..self
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            dark: true,
            palette: Palette::default(),
            colour_mode: ColourMode::default(),
            grid: true,
            interface_scale: 1.0,
            reduced_motion: platform::prefers_reduced_motion(),
            announce_settling: true,
            pause_when_settled: false,
            ghost_generations: 100,
            memory_mib: platform::DEFAULT_MEMORY_MIB,
            link_base: "http://localhost:8080/".into(),
        }
    }
}

impl Document for Settings {
    const FILE: &'static str = "settings.ron";
}

/// The settings as the store has them, once it has been read.
#[derive(Resource, Default)]
struct Stored(Option<Settings>);

fn apply(
    settings: Res<Settings>,
    gui: Res<Gui>,
    mut theme: ResMut<Theme>,
    mut translations: ResMut<Translations>,
) {
    *theme = Theme::new(settings.palette, settings.dark);
    theme.apply(&gui.context, settings.reduced_motion);
    gui.context.set_zoom_factor(settings.interface_scale);
    let language = settings.language.unwrap_or_else(Language::of_system);
    if language != translations.language() {
        translations.switch_to(language);
    }
}

fn load(store: Res<Store>, mut queue: ResMut<IoQueue>) {
    let library = store.0.clone();
    queue.push(None, async move |_: &Pace| library.read_document().await, apply_loaded);
}

fn apply_loaded(
    In(result): In<Result<Option<Settings>, LibraryError>>,
    mut settings: ResMut<Settings>,
    mut stored: ResMut<Stored>,
    mut notices: Notices,
) {
    match result {
        Ok(loaded) => *settings = loaded.unwrap_or_default().within_limits(),
        Err(cause) => notices.fail("settings-unread", &cause),
    }
    stored.0 = Some(settings.clone());
}

/// Waits for an idle queue, so that dragging a slider does not queue a write for every frame.
fn save(
    settings: Res<Settings>,
    store: Res<Store>,
    mut stored: ResMut<Stored>,
    mut queue: ResMut<IoQueue>,
) {
    if queue.is_idle() && stored.0.as_ref().is_some_and(|stored| *stored != *settings) {
        let (library, settings) = (store.0.clone(), stored.0.insert(settings.clone()).clone());
        queue.push(
            None,
            async move |_: &Pace| library.write_document(&settings).await,
            report_save,
        );
    }
}

fn report_save(In(result): In<Result<(), LibraryError>>, mut notices: Notices) {
    if let Err(cause) = result {
        notices.fail("settings-unsaved", &cause);
    }
}
