//! The game.
#![windows_subsystem = "windows"]

fn main() -> bevy::app::AppExit {
    vivarium::game::app::window::run()
}
