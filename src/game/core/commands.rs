//! The registry that gives actions their labels, icons, keys and places.
//!
//! Buttons, tooltips, menus, the keyboard, help and the command palette are all made from it.

use bevy::prelude::*;
use bevy_egui::egui::{Key, KeyboardShortcut, Modifiers};

use super::action::Action;
use super::bindings::Bindings;
use super::schedule::{Interface, InterfaceSystems};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CommandRegistry>()
        .add_systems(Interface, refresh.before(InterfaceSystems::Panels));
}

/// The headings of help, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Time,
    View,
    Tools,
    Edit,
    Learn,
    Files,
    Interface,
}

impl Group {
    /// The heading's Fluent id.
    pub fn label(self) -> &'static str {
        match self {
            Self::Time => "group-time",
            Self::View => "group-view",
            Self::Tools => "group-tools",
            Self::Edit => "group-edit",
            Self::Learn => "group-learn",
            Self::Files => "group-files",
            Self::Interface => "group-interface",
        }
    }
}

/// Where the shell can show a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The two ends of the main menu.
    FileMenu,
    GameMenu,
    /// Beside the menu's button.
    TopLeft,
    /// The two sets of buttons at the right of a wide top bar. Ranks run from the right.
    TopView,
    TopRight,
    /// What a narrow top bar has instead of those.
    TopNarrow,
    /// The two ends of the tool strip.
    Tools,
    BelowTools,
    /// What the strip has instead of those in a lesson.
    LessonTools,
    /// The labelled menu in the selection's bar.
    SelectionMenu,
    /// The submenus of the main menu.
    CollectionMenu,
    EditMenu,
    BoardsMenu,
    PlacesMenu,
    StudyMenu,
}

type Test = Box<dyn Fn(&World) -> bool + Send + Sync>;

pub struct Command {
    /// Its name, which is also its label's Fluent id.
    pub id: &'static str,
    pub icon: &'static str,
    /// An icon that says that it is on, in place of a light.
    pub icon_when_on: Option<&'static str>,
    pub action: Action,
    /// The player's own, or else `default_keys`.
    pub keys: Vec<KeyboardShortcut>,
    pub default_keys: Vec<KeyboardShortcut>,
    /// Whether a held key sends it again and again.
    pub repeats: bool,
    /// Whether its buttons can be pressed, in this frame.
    pub is_enabled: bool,
    /// Whether its buttons are lit, in this frame.
    pub is_on: bool,
    enabled_when: Option<Test>,
    on_when: Option<Test>,
    places: Vec<(Place, u8)>,
    order: (Group, u8),
}

impl Command {
    pub fn new(id: &'static str, icon: &'static str, action: impl Into<Action>) -> Self {
        Self {
            id,
            icon,
            icon_when_on: None,
            action: action.into(),
            keys: Vec::new(),
            default_keys: Vec::new(),
            repeats: false,
            is_enabled: true,
            is_on: false,
            enabled_when: None,
            on_when: None,
            places: Vec::new(),
            order: (Group::Interface, 0),
        }
    }

    pub fn key(self, key: Key) -> Self {
        self.chord(Modifiers::NONE, key)
    }

    pub fn shift(self, key: Key) -> Self {
        self.chord(Modifiers::SHIFT, key)
    }

    /// Ctrl, or Cmd on a Mac.
    pub fn ctrl(self, key: Key) -> Self {
        self.chord(Modifiers::COMMAND, key)
    }

    pub fn ctrl_shift(self, key: Key) -> Self {
        self.chord(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
    }

    pub fn icon_when_on(self, icon: &'static str) -> Self {
        Self { icon_when_on: Some(icon), ..self }
    }

    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Shows it at `place`, where a lower `rank` comes first.
    pub fn at(mut self, place: Place, rank: u8) -> Self {
        self.places.push((place, rank));
        self
    }

    /// Greys its buttons out unless `test` holds. Its keys still send it, since what enables it
    /// may come in the same frame.
    pub fn enabled_when(self, test: impl Fn(&World) -> bool + Send + Sync + 'static) -> Self {
        Self { enabled_when: Some(Box::new(test)), ..self }
    }

    /// Lights its buttons while `test` holds.
    pub fn on_when(self, test: impl Fn(&World) -> bool + Send + Sync + 'static) -> Self {
        Self { on_when: Some(Box::new(test)), ..self }
    }

    pub fn group(&self) -> Group {
        self.order.0
    }

    fn chord(mut self, modifiers: Modifiers, key: Key) -> Self {
        self.default_keys.push(KeyboardShortcut::new(modifiers, key));
        self.keys.clone_from(&self.default_keys);
        self
    }
}

/// Every command, in the order of help.
#[derive(Resource, Default)]
pub struct CommandRegistry(Vec<Command>);

impl CommandRegistry {
    pub fn all(&self) -> &[Command] {
        &self.0
    }

    pub fn get(&self, id: &str) -> Option<&Command> {
        self.0.iter().find(|command| command.id == id)
    }

    /// The ids of the commands at `place`, in order.
    pub fn at(&self, place: Place) -> Vec<&'static str> {
        let rank = |command: &Command| {
            let (_, rank) = command.places.iter().find(|(own, _)| *own == place)?;
            Some((*rank, command.id))
        };
        let mut ranked: Vec<_> = self.0.iter().filter_map(rank).collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, id)| id).collect()
    }

    pub fn for_key(&self, key: Key, modifiers: Modifiers) -> Option<&Command> {
        let find = |modifiers: Modifiers| {
            let matches = |keys: &KeyboardShortcut| {
                keys.logical_key == key && modifiers.matches_exact(keys.modifiers)
            };
            // Of two commands with one key, it goes to the one that the player gave it to.
            let bound = self.0.iter().filter(|command| command.keys.iter().any(matches));
            bound.min_by_key(|command| command.default_keys.iter().any(matches))
        };
        // Some keyboards need Shift or AltGr for a digit or for a sign such as + or [.
        let is_sign = key.symbol_or_name().chars().all(|sign| !sign.is_alphabetic());
        let may_be_plain = is_sign && (!modifiers.command || modifiers.alt);
        find(modifiers).or_else(|| may_be_plain.then(|| find(Modifiers::NONE))?)
    }

    /// Those of `command`'s keys that no other command has taken.
    pub fn working_keys<'a>(
        &'a self,
        command: &'a Command,
    ) -> impl Iterator<Item = &'a KeyboardShortcut> {
        command.keys.iter().filter(|keys| {
            self.for_key(keys.logical_key, keys.modifiers).is_some_and(|it| it.id == command.id)
        })
    }

    /// The other commands that have any of `command`'s keys.
    pub fn conflicts<'a>(&'a self, command: &'a Command) -> impl Iterator<Item = &'a Command> {
        let shares_a_key = |other: &Command| other.keys.iter().any(|it| command.keys.contains(it));
        self.0.iter().filter(move |other| other.id != command.id && shares_a_key(other))
    }

    pub(super) fn rebind(&mut self, bindings: &Bindings) {
        for command in &mut self.0 {
            command.keys = bindings.of(command.id).unwrap_or_else(|| command.default_keys.clone());
        }
    }

    fn add(&mut self, command: Command) {
        self.0.insert(self.0.partition_point(|other| other.order <= command.order), command);
    }
}

/// How a feature registers its commands.
pub trait AddCommands {
    /// Lists them under `group`, where a lower `rank` comes first.
    fn add_commands(&mut self, group: Group, rank: u8, commands: Vec<Command>) -> &mut Self;
}

impl AddCommands for App {
    fn add_commands(&mut self, group: Group, rank: u8, commands: Vec<Command>) -> &mut Self {
        let mut registry = self.world_mut().resource_mut::<CommandRegistry>();
        for command in commands {
            registry.add(Command { order: (group, rank), ..command });
        }
        self
    }
}

fn refresh(world: &mut World) {
    world.resource_scope(|world, mut registry: Mut<CommandRegistry>| {
        for command in &mut registry.0 {
            command.is_enabled = command.enabled_when.as_ref().is_none_or(|test| test(world));
            command.is_on = command.on_when.as_ref().is_some_and(|test| test(world));
        }
    });
}
