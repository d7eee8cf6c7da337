//! The keys that a user of Golly expects.

use crate::game::core::{Bindings, CommandRegistry};

/// The commands whose keys are not Golly's already. Golly's Tab is not here, as Tab moves between
/// widgets, and nor is F5, which reloads a page.
const KEYS: [(&str, &[&str]); 21] = [
    ("play-pause", &["Enter"]),
    ("step", &["Space", "Period"]),
    ("advance-inside", &["Ctrl+Space"]),
    ("advance-outside", &["Ctrl+Shift+Space"]),
    ("fit-selection", &["Shift+F"]),
    ("follow", &["T"]),
    ("grid", &["L"]),
    ("pencil", &["F2", "P"]),
    ("select", &["F4"]),
    ("select-all", &["A", "Ctrl+A"]),
    ("deselect", &["K"]),
    ("shrink", &["S"]),
    ("undo", &["Z", "Ctrl+Z"]),
    ("redo", &["Shift+Z", "Ctrl+Shift+Z"]),
    ("clear-outside", &["Shift+Delete"]),
    ("fill", &["Ctrl+5"]),
    ("tab-rules", &["R", "5"]),
    ("tab-scene", &["I", "4"]),
    ("line", &["Shift+L"]),
    ("rectangle", &["Shift+R"]),
    ("inspect", &["F3"]),
];

/// Any other command loses the keys that these take.
pub(super) fn keys(commands: &CommandRegistry) -> Bindings {
    let parse = |names: &[&str]| Vec::from_iter(names.iter().filter_map(|it| Bindings::parse(it)));
    let taken = Vec::from_iter(KEYS.iter().flat_map(|(_, names)| parse(names)));
    let mut bindings = Bindings::default();
    for command in commands.all() {
        let keys = match KEYS.iter().find(|(id, _)| *id == command.id) {
            Some((_, names)) => parse(names),
            None => command.default_keys.iter().copied().filter(|it| !taken.contains(it)).collect(),
        };
        bindings.set(command.id, &keys, &command.default_keys);
    }
    bindings
}
