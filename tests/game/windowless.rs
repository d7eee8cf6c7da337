//! The whole game, panels included, with no window and a clock that the caller turns.
//! Tests and benchmarks play through it.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_egui::egui::{self, Event, Key, Modifiers, PointerButton, Pos2};
use vivarium::game::core::{
    Action, ChangeBoard, CommandRegistry, Gui, Interface, IoQueue, Launch, Playback, Store, View,
    Workspace,
};
use vivarium::game::platform::{Outgoing, PlatformEvent, ReleaseSite};
use vivarium_engine::{Cell, Pattern, Scene};
use vivarium_library::{Library, Storage};

pub struct Game {
    pub app: App,
}

/// The screen, and what happened on it in this frame.
#[derive(Resource)]
struct Screen {
    size: egui::Vec2,
    events: Vec<Event>,
    /// The text that the last frame showed, and where.
    labels: Vec<(String, Pos2)>,
}

/// Stands in for the system's clipboard.
#[derive(Resource, Default)]
struct Clipboard {
    refuses: bool,
    /// It answered in the last frame, and the game has yet to hear.
    has_answered: bool,
}

impl Game {
    /// Stands in for the address that a release is built with.
    pub const SITE: &str = "https://example.org/vivarium/";

    /// Starts the game at 1280 × 720 and 60 frames a second, and waits until it has loaded.
    pub fn launch(storage: Arc<dyn Storage>, input: Option<PlatformEvent>) -> Self {
        let size = egui::vec2(1280.0, 720.0);
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
            .insert_resource(Store(Library::new(storage)))
            .insert_resource(Launch(input))
            .insert_resource(ReleaseSite(Self::SITE.into()))
            .insert_resource(Screen { size, events: Vec::new(), labels: Vec::new() })
            .init_resource::<Clipboard>()
            .add_plugins(vivarium::game::app::plugin)
            .add_systems(PostUpdate, run_interface)
            .add_systems(Last, answer_copies);
        let mut game = Self { app };
        game.set_frame_rate(60);
        game.frames(3);
        game.wait_for_work();
        game
    }

    pub fn set_frame_rate(&mut self, frames_a_second: u32) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(
            Duration::from_secs(1) / frames_a_second,
        ));
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        self.get_mut::<Screen>().size = egui::vec2(width, height);
        self.frames(3);
    }

    /// Makes the clipboard refuse what it is given from now on, or take it again.
    pub fn set_clipboard_refuses(&mut self, refuses: bool) {
        self.get_mut::<Clipboard>().refuses = refuses;
    }

    pub fn get<T: Resource>(&self) -> &T {
        self.app.world().resource()
    }

    pub fn get_mut<T: Resource<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
    ) -> Mut<'_, T> {
        self.app.world_mut().resource_mut()
    }

    pub fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.app.update());
    }

    /// Runs frames, with the clock stopped, until `done` holds.
    pub fn wait_until(&mut self, done: impl Fn(&mut Self) -> bool) {
        let running = self.app.world_mut().remove_resource::<TimeUpdateStrategy>();
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        let start = bevy::platform::time::Instant::now();
        while !done(self) {
            assert!(start.elapsed() < Duration::from_secs(300), "the game never got there");
            self.frames(1);
            std::thread::yield_now();
        }
        self.app.insert_resource(running.unwrap_or_default());
    }

    /// Waits until files are read and written and a board that is not playing has come to rest.
    pub fn wait_for_work(&mut self) {
        self.wait_until(|game| {
            game.get::<IoQueue>().is_idle()
                && game.get::<Playback>().journey.is_none()
                && (game.get::<Playback>().running || !game.get::<Workspace>().is_stepping())
                && game.get::<Messages<Action>>().is_empty()
                && !game.get::<Clipboard>().has_answered
        });
    }

    /// Sends an action and sees it through.
    pub fn act(&mut self, action: impl Into<Action>) {
        self.send(action);
        self.wait_for_work();
    }

    /// Sends an action, for the next frame to carry out.
    pub fn send(&mut self, action: impl Into<Action>) {
        self.app.world_mut().write_message(action.into());
    }

    /// Sends the command `id` and sees it through.
    pub fn command(&mut self, id: &str) {
        let command = self.get::<CommandRegistry>().get(id);
        self.act(command.unwrap_or_else(|| panic!("there is no command {id}")).action.clone());
    }

    /// Opens a board of these cells.
    pub fn open(&mut self, pattern: Pattern) {
        self.act(ChangeBoard::Open(Box::new(Scene::new(pattern))));
    }

    pub fn cells(&mut self) -> Pattern {
        self.get::<Workspace>().pattern()
    }

    /// Delivers `events` in one frame.
    pub fn input(&mut self, events: impl IntoIterator<Item = Event>) {
        let events: Vec<_> = events.into_iter().collect();
        self.get_mut::<Gui>().events.clone_from(&events);
        self.get_mut::<Screen>().events = events;
        self.frames(1);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.input([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
        self.frames(2);
        self.wait_for_work();
    }

    /// Drags through `points`, all within one frame.
    pub fn drag(&mut self, button: PointerButton, points: &[Pos2]) {
        let change = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.input([Event::PointerMoved(points[0])]);
        let moves = points.iter().copied().map(Event::PointerMoved);
        self.input(
            [change(points[0], true)]
                .into_iter()
                .chain(moves)
                .chain([change(points[points.len() - 1], false)]),
        );
        self.frames(2);
        self.wait_for_work();
    }

    /// The middle of `cell` on the screen.
    pub fn point(&self, cell: impl Into<Cell> + Copy) -> Pos2 {
        self.get::<View>().screen_from_rect(vivarium_engine::Rect::new(cell, cell)).center()
    }

    /// Whether any text on the screen contains `text`.
    pub fn shows(&self, text: &str) -> bool {
        self.get::<Screen>().labels.iter().any(|(label, _)| label.contains(text))
    }

    /// Whether any text on the screen is `text`.
    pub fn shows_exactly(&self, text: &str) -> bool {
        self.get::<Screen>().labels.iter().any(|(label, _)| label == text)
    }

    /// The middle of the topmost text that ends with `text`.
    pub fn find(&self, text: &str) -> Pos2 {
        let found = self.get::<Screen>().labels.iter().rfind(|(label, _)| label.ends_with(text));
        found.unwrap_or_else(|| panic!("\"{text}\" is not on the screen")).1
    }

    /// Clicks the topmost text that ends with `text`.
    pub fn click(&mut self, text: &str) {
        self.drag(PointerButton::Primary, &[self.find(text)]);
    }

    /// Clicks the first text drawn that is `text`.
    pub fn click_exactly(&mut self, text: &str) {
        let found = self.get::<Screen>().labels.iter().find(|(label, _)| label == text);
        let point = found.unwrap_or_else(|| panic!("\"{text}\" is not on the screen")).1;
        self.drag(PointerButton::Primary, &[point]);
    }

    /// Closes the game as closing its window would.
    pub fn quit(mut self) {
        self.app.world_mut().write_message(AppExit::Success);
        self.frames(1);
    }
}

/// The requests stay where they are, for tests to read.
fn answer_copies(
    mut outgoing: MessageReader<Outgoing>,
    mut answers: MessageWriter<PlatformEvent>,
    mut clipboard: ResMut<Clipboard>,
) {
    clipboard.has_answered = false;
    for request in outgoing.read() {
        if let Outgoing::Clipboard(text) = request {
            answers
                .write(PlatformEvent::Copied { text: text.clone(), is_taken: !clipboard.refuses });
            clipboard.has_answered = true;
        }
    }
}

fn run_interface(world: &mut World) {
    let time = Some(world.resource::<Time<Real>>().elapsed_secs_f64());
    let zoom = world.resource::<Gui>().context.zoom_factor();
    let mut screen = world.resource_mut::<Screen>();
    let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, screen.size / zoom));
    let input = egui::RawInput {
        screen_rect,
        time,
        events: std::mem::take(&mut screen.events),
        ..default()
    };
    let context = world.resource::<Gui>().context.clone();
    let mut output = context.run_ui(input, |_| world.run_schedule(Interface));
    output.textures_delta.clear();
    let text = |clipped: &egui::epaint::ClippedShape| match &clipped.shape {
        egui::Shape::Text(text) => {
            Some((text.galley.text().to_owned(), text.visual_bounding_rect().center()))
        }
        _ => None,
    };
    world.resource_mut::<Screen>().labels = output.shapes.iter().filter_map(text).collect();
}
