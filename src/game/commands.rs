//! The one table that gives actions their labels, icons and keys.
//!
//! Buttons, tooltips, the keyboard, help and the command palette are all made from it.

use bevy_egui::egui::{Key, KeyboardShortcut, Modifiers};
use egui_phosphor::regular as icon;

use super::actions::Action;
use super::files::Shot;
use super::tools::Tool;
use super::ui::{Dialog, Tab};
use crate::life::Transform;

pub struct Command {
    pub action: Action,
    /// The label's Fluent id.
    pub label: &'static str,
    pub icon: &'static str,
    pub keys: &'static [KeyboardShortcut],
}

/// Commands under a heading, given as a Fluent id.
pub type Group = (&'static str, &'static [Command]);

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

macro_rules! commands {
    ($($label:literal $icon:ident [$($modifiers:ident $key:ident),*] $action:expr;)*) => {
        &[$(Command {
            action: $action,
            label: $label,
            icon: icon::$icon,
            keys: &[$(KeyboardShortcut::new($modifiers, Key::$key)),*],
        }),*]
    };
}

#[rustfmt::skip]
pub static GROUPS: &[Group] = &[
    ("group-time", commands! {
        "play-pause"     PLAY                      [PLAIN Space, PLAIN Enter]  Action::PlayPause;
        "step"           SKIP_FORWARD              [PLAIN Period]              Action::Step;
        "step-back"      SKIP_BACK                 [PLAIN Comma]               Action::StepBack;
        "reset"          CLOCK_COUNTER_CLOCKWISE   [CTRL R]                    Action::Reset;
        "faster"         PLUS                      [PLAIN Plus, PLAIN Equals]  Action::Faster;
        "slower"         MINUS                     [PLAIN Minus]               Action::Slower;
        "go-to"          FLAG                      [PLAIN J]                   Action::Show(Dialog::GoTo);
    }),
    ("group-view", commands! {
        "zoom-in"        MAGNIFYING_GLASS_PLUS     [PLAIN CloseBracket]        Action::ZoomIn;
        "zoom-out"       MAGNIFYING_GLASS_MINUS    [PLAIN OpenBracket]         Action::ZoomOut;
        "fit"            FRAME_CORNERS             [PLAIN F]                   Action::Fit;
        "follow"         CROSSHAIR                 [SHIFT F]                   Action::ToggleFollow;
        "pan-left"       ARROW_LEFT                [PLAIN ArrowLeft]           Action::Pan(-1, 0);
        "pan-right"      ARROW_RIGHT               [PLAIN ArrowRight]          Action::Pan(1, 0);
        "pan-up"         ARROW_UP                  [PLAIN ArrowUp]             Action::Pan(0, -1);
        "pan-down"       ARROW_DOWN                [PLAIN ArrowDown]           Action::Pan(0, 1);
        "next-colours"   PALETTE                   [PLAIN C]                   Action::NextColourMode;
        "grid"           GRID_FOUR                 []                          Action::ToggleGrid;
        "dark"           MOON                      []                          Action::ToggleDark;
        "full-screen"    ARROWS_OUT                [PLAIN F11]                 Action::ToggleFullScreen;
    }),
    ("group-tools", commands! {
        "pencil"         PENCIL_SIMPLE             [PLAIN P]                   Action::UseTool(Tool::Pencil);
        "eraser"         ERASER                    [PLAIN E]                   Action::UseTool(Tool::Eraser);
        "line"           LINE_SEGMENT              [PLAIN L]                   Action::UseTool(Tool::Line);
        "rectangle"      RECTANGLE                 [PLAIN R]                   Action::UseTool(Tool::Rectangle);
        "select"         SELECTION                 [PLAIN S]                   Action::UseTool(Tool::Select);
        "inspect"        EYE                       [PLAIN I]                   Action::UseTool(Tool::Inspect);
        "hand"           HAND                      [PLAIN H]                   Action::UseTool(Tool::Hand);
        "soup"           DICE_FIVE                 [PLAIN D]                   Action::Soup;
        "clear"          TRASH                     [SHIFT Delete]              Action::Clear;
    }),
    ("group-edit", commands! {
        "undo"           ARROW_U_UP_LEFT           [CTRL Z]                    Action::Undo;
        "redo"           ARROW_U_UP_RIGHT          [CTRL_SHIFT Z, CTRL Y]      Action::Redo;
        "cut"            SCISSORS                  [CTRL X]                    Action::Cut;
        "copy"           COPY                      [CTRL C]                    Action::Copy;
        "paste"          CLIPBOARD                 [CTRL V]                    Action::Paste;
        "select-all"     SELECTION_ALL             [CTRL A]                    Action::SelectAll;
        "delete"         BACKSPACE                 [PLAIN Delete, PLAIN Backspace] Action::Delete;
        "clear-outside"  SELECTION_INVERSE         []                          Action::ClearOutside;
        "fill"           DICE_THREE                []                          Action::Show(Dialog::Fill);
        "turn-right"     ARROW_CLOCKWISE           [SHIFT Period]              Action::Turn(Transform::Clockwise);
        "turn-left"      ARROW_COUNTER_CLOCKWISE   [SHIFT Comma]               Action::Turn(Transform::Anticlockwise);
        "flip-x"         FLIP_HORIZONTAL           [PLAIN X]                   Action::Turn(Transform::FlipX);
        "flip-y"         FLIP_VERTICAL             [PLAIN Y]                   Action::Turn(Transform::FlipY);
        "nudge-left"     CARET_LEFT                [SHIFT ArrowLeft]           Action::Nudge(-1, 0);
        "nudge-right"    CARET_RIGHT               [SHIFT ArrowRight]          Action::Nudge(1, 0);
        "nudge-up"       CARET_UP                  [SHIFT ArrowUp]             Action::Nudge(0, -1);
        "nudge-down"     CARET_DOWN                [SHIFT ArrowDown]           Action::Nudge(0, 1);
        "next-phase"     CARET_DOUBLE_RIGHT        [PLAIN N]                   Action::NextPhase;
        "ghost"          GHOST                     [PLAIN G]                   Action::ToggleGhost;
        "cancel"         X                         [PLAIN Escape]              Action::Cancel;
    }),
    ("group-learn", commands! {
        "why"            LIGHTBULB                 [PLAIN W]                   Action::ToggleWhy;
        "identify"       FINGERPRINT               [SHIFT I]                   Action::Identify;
        "take-census"    LIST_NUMBERS              [SHIFT C]                   Action::Census;
        "work"           SCAN                      []                          Action::ToggleWork;
        "race"           FLAG_CHECKERED            []                          Action::Race;
    }),
    ("group-files", commands! {
        "save"           FLOPPY_DISK               [CTRL S]                    Action::Show(Dialog::Save { selection: false });
        "save-selection" BOOKMARK_SIMPLE           []                          Action::Show(Dialog::Save { selection: true });
        "open-file"      FOLDER_OPEN               [CTRL O]                    Action::OpenFile;
        "export"         DOWNLOAD_SIMPLE           []                          Action::Show(Dialog::Export);
        "picture-png"    IMAGE                     []                          Action::Picture(Shot::Png);
        "picture-gif"    FILM_STRIP                []                          Action::Picture(Shot::Gif);
        "copy-link"      LINK                      [CTRL_SHIFT L]              Action::CopyLink;
        "recover"        LIFEBUOY                  []                          Action::Show(Dialog::Recover);
    }),
    ("group-interface", commands! {
        "panel"          SIDEBAR_SIMPLE            [PLAIN B]                   Action::TogglePanel;
        "tab-library"    BOOKS                     [PLAIN Num1]                Action::ShowTab(Tab::Library);
        "tab-challenges" TROPHY                    [PLAIN Num2]                Action::ShowTab(Tab::Challenges);
        "tab-objects"    SHAPES                    [PLAIN Num3]                Action::ShowTab(Tab::Objects);
        "tab-scene"      CHART_LINE                [PLAIN Num4]                Action::ShowTab(Tab::Scene);
        "tab-rules"      SLIDERS_HORIZONTAL        [PLAIN Num5]                Action::ShowTab(Tab::Rules);
        "tab-lab"        FLASK                     [PLAIN Num6]                Action::ShowTab(Tab::Lab);
        "commands"       MAGNIFYING_GLASS          [CTRL K]                    Action::Show(Dialog::Commands);
        "settings"       GEAR                      []                          Action::Show(Dialog::Settings);
        "help"           QUESTION                  [PLAIN Questionmark, PLAIN F1] Action::Show(Dialog::Help);
        "about"          INFO                      []                          Action::Show(Dialog::About);
    }),
];

pub fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.iter().flat_map(|(_, commands)| commands.iter())
}

pub fn for_action(action: &Action) -> Option<&'static Command> {
    all().find(|command| command.action == *action)
}

pub fn for_key(key: Key, modifiers: Modifiers) -> Option<&'static Command> {
    let find = |modifiers: Modifiers| {
        all().find(|command| {
            command
                .keys
                .iter()
                .any(|keys| keys.logical_key == key && modifiers.matches_exact(keys.modifiers))
        })
    };
    // Some keyboards need Shift or AltGr for a digit or for a sign such as + or [.
    let is_sign = key.symbol_or_name().chars().all(|sign| !sign.is_alphabetic());
    find(modifiers)
        .or_else(|| (is_sign && (!modifiers.command || modifiers.alt)).then(|| find(PLAIN))?)
}

/// A shortcut as it is printed on the keys.
pub fn spell(keys: &KeyboardShortcut, on_mac: bool) -> String {
    let key = match keys.logical_key {
        Key::Period if keys.modifiers.shift => return ">".into(),
        Key::Comma if keys.modifiers.shift => return "<".into(),
        Key::ArrowLeft => icon::ARROW_LEFT,
        Key::ArrowRight => icon::ARROW_RIGHT,
        Key::ArrowUp => icon::ARROW_UP,
        Key::ArrowDown => icon::ARROW_DOWN,
        Key::Escape => "Esc",
        key => key.symbol_or_name(),
    };
    let command = keys.modifiers.command.then_some(if on_mac { "Cmd+" } else { "Ctrl+" });
    [command, keys.modifiers.shift.then_some("Shift+"), Some(key)].into_iter().flatten().collect()
}
