//! The game.

fn main() -> bevy::app::AppExit {
    vivarium::game::app::window::run()
}
