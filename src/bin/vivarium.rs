//! The game.

fn main() -> bevy::app::AppExit {
    vivarium::game::window::run()
}
