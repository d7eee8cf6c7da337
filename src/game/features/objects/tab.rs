//! The Objects tab's name and place.

use egui_phosphor::regular as icon;

use crate::game::shell::Tab;

pub const OBJECTS_TAB: Tab = Tab { id: "tab-objects", icon: icon::SHAPES, number: 3 };
