//! Ways to end the game other than by closing its window, and keeping the board through them.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use vivarium_engine::job::{JobContext, finish};
use vivarium_library::{Library, Storage, StoredBoard, signals};

use crate::game::platform::events::wake;

/// What a shell expects of a program that was interrupted.
const INTERRUPTED: u8 = 130;
/// Logging out sends two signals at once. One that comes this much later means that the game hangs.
const PATIENCE: Duration = Duration::from_secs(2);

static FIRST_SIGNAL: OnceLock<Instant> = OnceLock::new();
static UNSAVED: Mutex<Option<(Library, StoredBoard)>> = Mutex::new(None);

/// Makes Ctrl+C, SIGTERM and SIGHUP end the game as closing its window does.
pub fn catch_signals() {
    let on_signal = || {
        if FIRST_SIGNAL.get_or_init(Instant::now).elapsed() > PATIENCE {
            std::process::exit(INTERRUPTED.into());
        }
        wake();
    };
    if let Err(error) = signals::on_stop(on_signal) {
        error!("a signal will end the game without saving: {error}");
    }
}

pub fn exit_on_signal(mut exit: MessageWriter<AppExit>) {
    if FIRST_SIGNAL.get().is_some() {
        exit.write(AppExit::from_code(INTERRUPTED));
    }
}

/// Names the board that the autosave lacks, or `None` once it has it.
pub fn keep_if_closed(library: &Library, unsaved: Option<StoredBoard>) {
    *UNSAVED.lock().unwrap_or_else(PoisonError::into_inner) =
        unsaved.map(|board| (library.clone(), board));
}

/// Stores the board that the autosave lacks, if the game ends without a last frame.
///
/// On macOS, Cmd+Q, the Dock's Quit and logging out all end in `applicationWillTerminate`. There
/// Bevy runs no system and only clears the world, which drops this.
#[derive(Resource)]
pub struct RescueOnDrop(pub Option<Arc<dyn Storage>>);

/// A last frame writes the autosave itself.
pub fn call_off_rescue(mut rescue: ResMut<RescueOnDrop>) {
    rescue.0 = None;
}

impl Drop for RescueOnDrop {
    fn drop(&mut self) {
        if let Some(storage) = &self.0 {
            rescue(&**storage);
        }
    }
}

/// Stores the board that [`keep_if_closed`] was given, for the next launch to start from.
pub fn rescue(storage: &dyn Storage) {
    let unsaved = UNSAVED.lock().unwrap_or_else(PoisonError::into_inner).take();
    let Some((library, board)) = unsaved else { return };
    // There is no window left in which to report a failure.
    finish(async |cx: &JobContext| {
        let (key, bytes) = library.rescue_file(&board, cx).await.ok()?;
        storage.write(&key, &bytes).await.ok()
    });
}

#[cfg(test)]
mod tests {
    use vivarium_engine::{Pattern, Scene};
    use vivarium_library::MemoryStorage;

    use super::*;

    #[test]
    fn a_world_that_is_cleared_with_no_last_frame_keeps_the_unsaved_board() {
        let storage = Arc::new(MemoryStorage::default());
        let cells = Pattern::from_cells([(0, 0), (5, 1)]).unwrap();
        let mut world = World::new();
        world.insert_resource(RescueOnDrop(Some(storage.clone())));
        keep_if_closed(&Library::new(storage.clone()), Some(Scene::new(cells.clone()).into()));
        world.clear_all();

        let next_launch = Library::new(storage);
        let found = finish(async |cx: &JobContext| next_launch.read_autosave(cx).await);
        assert_eq!(found.unwrap().map(|(board, _)| board.scene.pattern), Some(cells));
    }
}
