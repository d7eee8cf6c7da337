//! The player's preferences, and keeping them.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy_egui::egui;
use serde::{Deserialize, Serialize};
use vivarium_engine::JobContext;
use vivarium_library::{Document, LibraryError};
use vivarium_viewer::{Language, Translations};

use super::action::Action;
use super::bindings::Bindings;
use super::commands::CommandRegistry;
use super::gui::Gui;
use super::io_queue::{IoQueue, work};
use super::notices::Notices;
use super::schedule::GameSystems;
use super::store::Store;
use super::strings::system_language;
use super::theme::{Palette, Theme};
use crate::game::platform;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Settings>().add_systems(PreStartup, load).add_systems(
        Update,
        (save.before(work), apply.run_if(resource_changed::<Settings>).after(work))
            .in_set(GameSystems::Work),
    );
}

/// The first release stored this for a player who had given no address.
const OLD_LINK_BASE: &str = "http://localhost:8080/";

/// What a cell's colour tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColourMode {
    Plain,
    Age,
    Changes,
    #[default]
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
    /// Without them there is no glow, no fade and no colour mode.
    pub effects: bool,
    pub grid: bool,
    pub interface_scale: f32,
    pub reduced_motion: bool,
    pub muted: bool,
    pub births_play_notes: bool,
    pub announce_settling: bool,
    pub pause_when_settled: bool,
    /// How far ahead a stamp's ghost looks.
    pub ghost_generations: u32,
    pub memory_mib: u64,
    /// Where the desktop game's links point. If it is blank, they point at the release's site.
    pub link_base: String,
    /// Whether a pattern that is much larger than the view gets a map.
    pub minimap: bool,
    #[serde(skip_serializing_if = "Bindings::is_empty")]
    pub keys: Bindings,
}

impl Settings {
    pub const SCALES: RangeInclusive<f32> = 0.75..=2.0;
    /// The sizes on offer.
    pub const SCALE_STEPS: [f32; 5] = [0.75, 1.0, 1.25, 1.5, 2.0];
    pub const GHOST_GENERATIONS: RangeInclusive<u32> = 1..=1000;
    pub const MEMORY_MIB: RangeInclusive<u64> = 64..=if usize::BITS == 32 { 2048 } else { 1 << 20 };

    /// The colour mode in force.
    pub fn colours(&self) -> ColourMode {
        if self.effects { self.colour_mode } else { ColourMode::Plain }
    }

    /// How opaque a cell's glow is at its middle. Light adds up faster on a dark board.
    pub fn glow(&self) -> f32 {
        let strength = if self.dark { 0.055 } else { 0.16 };
        if self.effects && !self.reduced_motion { strength } else { 0.0 }
    }

    /// These settings, with a colour mode that the player has asked to see.
    pub fn with_colours(&self, colour_mode: ColourMode) -> Self {
        Self {
            colour_mode,
            effects: self.effects || colour_mode != ColourMode::Plain,
            ..self.clone()
        }
    }

    /// The action that puts these settings in force.
    pub fn into_action(self) -> Action {
        let new = self.within_limits();
        Action::change(move |settings: &mut Self| settings.clone_from(&new))
    }

    /// The largest interface size that leaves a board to see in this window. 100% is always allowed.
    pub fn largest_scale(context: &egui::Context) -> f32 {
        const LEAST_ROOM: egui::Vec2 = egui::vec2(360.0, 420.0);
        // egui rounds the size, differently at each scale.
        let window = context.content_rect().size() * context.zoom_factor() + egui::Vec2::splat(0.1);
        let most = (window / LEAST_ROOM).min_elem();
        Self::SCALE_STEPS.into_iter().filter(|&scale| scale <= most).fold(1.0, f32::max)
    }

    /// `stored`, with whatever differs between `old` and these settings.
    fn changes_onto(self, old: &Self, stored: Self) -> Self {
        macro_rules! merge {
            ($($field:ident)*) => {
                Self { $($field: if self.$field == old.$field { stored.$field } else { self.$field }),* }
            };
        }
        merge!(
            language dark palette colour_mode effects grid interface_scale reduced_motion announce_settling
            pause_when_settled ghost_generations memory_mib link_base minimap keys muted
            births_play_notes
        )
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
            effects: true,
            grid: true,
            interface_scale: 1.0,
            reduced_motion: platform::prefers_reduced_motion(),
            muted: false,
            births_play_notes: false,
            announce_settling: true,
            pause_when_settled: false,
            ghost_generations: 100,
            memory_mib: platform::DEFAULT_MEMORY_MIB,
            link_base: String::new(),
            minimap: true,
            keys: Bindings::default(),
        }
    }
}

impl Document for Settings {
    const FILE: &'static str = "settings.ron";
}

/// This game's settings at two earlier moments. It is absent until the store has been read.
#[derive(Resource)]
struct Stored {
    /// When they were read, or last written.
    written: Settings,
    /// When a write was last tried.
    tried: Settings,
}

fn apply(
    settings: Res<Settings>,
    gui: Res<Gui>,
    mut theme: ResMut<Theme>,
    mut translations: ResMut<Translations>,
    mut commands: ResMut<CommandRegistry>,
) {
    commands.rebind(&settings.keys);
    *theme = Theme::new(settings.palette, settings.dark);
    theme.apply(&gui.context, settings.reduced_motion);
    let language = settings.language.unwrap_or_else(system_language);
    if language != translations.language() {
        translations.switch_to(language);
    }
}

fn load(store: Res<Store>, mut queue: ResMut<IoQueue>) {
    let library = store.0.clone();
    queue.push(None, async move |_: &JobContext| library.read_document().await, apply_loaded);
}

fn apply_loaded(
    In(result): In<Result<Option<Settings>, LibraryError>>,
    mut settings: ResMut<Settings>,
    mut notices: Notices,
    mut commands: Commands,
) {
    match result {
        Ok(loaded) => *settings = loaded.unwrap_or_default().within_limits(),
        Err(cause) => notices.fail("settings-unread", &cause),
    }
    if settings.link_base == OLD_LINK_BASE {
        settings.link_base.clear();
    }
    commands.insert_resource(Stored { written: settings.clone(), tried: settings.clone() });
}

/// Writes only what this game changed, since another window or tab may have changed the rest.
/// It waits for an idle queue, so that dragging a slider does not queue a write for every frame.
fn save(
    settings: Res<Settings>,
    store: Res<Store>,
    stored: Option<ResMut<Stored>>,
    mut queue: ResMut<IoQueue>,
) {
    let Some(mut stored) = stored.filter(|stored| queue.is_idle() && stored.tried != *settings)
    else {
        return;
    };
    stored.tried = settings.clone();
    let (library, old, new) = (store.0.clone(), stored.written.clone(), settings.clone());
    let write = async move |_: &JobContext| {
        let current = match library.read_document().await {
            Err(LibraryError::SetAside { .. }) => None,
            read => read?,
        };
        let merged = new.changes_onto(&old, current.unwrap_or_else(|| old.clone()));
        library.write_document(&merged).await
    };
    queue.push(None, write, report_save);
}

fn report_save(
    In(result): In<Result<(), LibraryError>>,
    mut stored: ResMut<Stored>,
    mut notices: Notices,
) {
    match result {
        Ok(()) => stored.written = stored.tried.clone(),
        Err(cause) => notices.fail("settings-unsaved", &cause),
    }
}
