//! The lab's tab: its name and place.

use crate::game::core::icon;
use crate::game::shell::Tab;

pub const LAB_TAB: Tab = Tab { id: "tab-lab", icon: icon::FLASK };
