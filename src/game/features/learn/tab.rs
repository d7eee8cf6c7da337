//! The feature's place in the side panel.

use crate::game::core::icon;
use crate::game::shell::Tab;

/// Players' own keys are stored under this id.
pub const LEARN_TAB: Tab = Tab { id: "tab-challenges", icon: icon::GRADUATION_CAP };
