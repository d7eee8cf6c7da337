//! The Objects tab's name and place.

use crate::game::core::icon;
use crate::game::shell::Tab;

pub const OBJECTS_TAB: Tab = Tab { id: "tab-objects", icon: icon::SHAPES };
