//! The game in a real window or canvas: what the windowless tests leave out.

use std::time::Duration;

use bevy::asset::AssetEventSystems;
use bevy::input::InputSystems;
use bevy::log::{DEFAULT_FILTER, Level, LogPlugin};
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiContext, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet};
use vivarium_library::Library;

use super::controls::ControlReporter;
use crate::game::core::{Action, Awake, GameSystems, Gui, Launch, Store, Workspace};
use crate::game::platform;
use crate::game::shell::{correct_modifiers, name_keys_alike, route_clipboard};

/// Runs the game until its window closes.
pub fn run() -> AppExit {
    platform::prepare();
    let window = WindowPlugin { primary_window: Some(platform::window()), ..default() };
    // The sound library takes a stream that is closed for an error.
    let filter = format!("{DEFAULT_FILTER},pulseaudio=off");
    let quiet = LogPlugin { level: Level::ERROR, filter, ..default() };
    let on_demand = UpdateMode::reactive_low_power(Duration::MAX);
    App::new()
        .add_plugins(platform::engine_plugins().set(window).set(quiet))
        .insert_resource(WinitSettings { focused_mode: on_demand, unfocused_mode: on_demand })
        .insert_resource(Store(Library::new(platform::storage())))
        .insert_resource(Launch(platform::launch_input()))
        .add_plugins((super::plugins::plugin, egui_plugin))
        .add_systems(First, read_clock.before(TimeSystems))
        .add_systems(Update, set_title.after(GameSystems::Work))
        .add_systems(Last, (request_frames, report_typing))
        .run()
}

/// Feeds egui from the window, and draws it with the board's camera.
pub fn egui_plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        .add_systems(
            PreUpdate,
            name_keys_alike.before(InputSystems).before(EguiPreUpdateSet::ProcessInput),
        )
        .add_systems(
            PreUpdate,
            (correct_modifiers, route_clipboard, share_input)
                .chain()
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        // Otherwise a new texture may reach the GPU a frame late, and thumbnails blink.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

/// Pipelines compile in the background, so the first frames show nothing.
const WARM_UP_FRAMES: u32 = 30;
/// Panels act a frame late, and egui takes a frame to size a new card.
const TRAILING_FRAMES: u32 = 3;

/// Bevy would take the time at which the last frame was drawn, which after a rest is long ago. A
/// frame that was woken for a timer would then find that it was not yet due.
fn read_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}

fn share_input(egui: Single<(&mut EguiContext, &EguiInput)>, mut gui: ResMut<Gui>) {
    let (mut context, input) = egui.into_inner();
    if gui.context != *context.get_mut() {
        context.get_mut().set_os(platform::operating_system());
        if platform::are_controls_wanted() {
            context.get_mut().add_plugin(ControlReporter);
        }
    }
    gui.attach(context.get_mut());
    gui.events.clone_from(&input.events);
}

fn request_frames(
    awake: Res<Awake>,
    gui: Res<Gui>,
    actions: Res<Messages<Action>>,
    time: Res<Time<Real>>,
    mut window_events: MessageReader<WindowEvent>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut counts: Local<(u32, u32)>,
    mut alarm: Local<Duration>,
) {
    let (frames, quiet_frames) = &mut *counts;
    // egui learns of a new size or pixel ratio a frame late.
    let busy = window_events.read().count() > 0
        || awake.next_frame() == Some(Duration::ZERO)
        || !actions.is_empty()
        || gui.context.input(|input| !input.events.is_empty());
    *frames = frames.saturating_add(1);
    *quiet_frames = if busy { 0 } else { quiet_frames.saturating_add(1) };
    if *frames < WARM_UP_FRAMES || *quiet_frames < TRAILING_FRAMES {
        redraw.write(RequestRedraw);
    } else if let Some(delay) = awake.next_frame()
        && (*alarm <= time.elapsed() || time.elapsed() + delay < *alarm)
    {
        *alarm = time.elapsed() + delay;
        platform::wake_after(delay);
    }
}

fn report_typing(gui: Res<Gui>) {
    platform::set_typing(gui.context.text_edit_focused());
}

fn set_title(workspace: Res<Workspace>, mut window: Single<&mut Window>) {
    let name: String =
        workspace.details().name.chars().filter(|letter| !letter.is_control()).take(80).collect();
    let title = if name.is_empty() { "Vivarium".into() } else { format!("{name} – Vivarium") };
    if window.title != title {
        window.title = title;
    }
}
