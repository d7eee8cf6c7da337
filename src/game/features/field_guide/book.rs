//! The guide as the game holds it, and keeping it.

use std::time::Duration;

use bevy::prelude::*;
use vivarium_engine::JobContext;
use vivarium_library::LibraryError;
use vivarium_library::field_guide::{FieldGuide, Sighting, Species};

use crate::game::core::{Awake, GameSystems, IoQueue, ManageScenes, Notices, Store, icon};
use crate::game::platform::PlatformEvent;
use crate::game::shell::Tab;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Book>()
        .add_observer(refresh)
        .add_systems(Update, save.in_set(GameSystems::Overlay))
        .add_systems(Last, save_and_finish.run_if(on_message::<AppExit>));
}

pub const GUIDE_TAB: Tab = Tab { id: "field-guide", icon: icon::NOTEBOOK };

/// A hunt finds many species a second at first.
const BETWEEN_SAVES: Duration = Duration::from_secs(3);

#[derive(Resource, Default)]
pub struct Book {
    guide: FieldGuide,
    /// The entry that the tab shows.
    pub(super) chosen: Option<Species>,
    is_unsaved: bool,
    next_save: Duration,
}

impl Book {
    pub fn guide(&self) -> &FieldGuide {
        &self.guide
    }

    /// Says whether the species is new, or is made for the first time.
    pub(super) fn add(&mut self, species: Species, sighting: Sighting) -> bool {
        let is_first_made = sighting.is_made() && !self.guide.has_made(&species);
        let is_new = self.guide.add(species, sighting) || is_first_made;
        self.is_unsaved |= is_new;
        is_new
    }

    pub(super) fn remove(&mut self, species: &[Species]) {
        species.iter().for_each(|species| self.guide.remove(species));
        (self.chosen, self.is_unsaved) = (None, true);
        self.save_at_once();
    }

    pub(super) fn save_at_once(&mut self) {
        self.next_save = Duration::ZERO;
    }

    /// Gives the store what is new here, and takes what is new there.
    fn exchange(&mut self, store: &Store, queue: &mut IoQueue) {
        let (library, own) = (store.0.clone(), self.guide.clone());
        self.is_unsaved = false;
        let work = async move |_: &JobContext| library.merge_field_guide(&own).await;
        queue.push(None, work, take_in);
    }
}

/// The game starts with a refresh, and an import ends with one.
fn refresh(
    ask: On<ManageScenes>,
    mut book: ResMut<Book>,
    store: Res<Store>,
    mut queue: ResMut<IoQueue>,
) {
    if *ask == ManageScenes::Refresh {
        book.exchange(&store, &mut queue);
    }
}

fn take_in(
    In(stored): In<Result<FieldGuide, LibraryError>>,
    mut book: ResMut<Book>,
    mut notices: Notices,
) {
    match stored {
        Ok(stored) => _ = book.guide.merge(&stored),
        // A store that cannot be reached is reported once, by the autosave.
        Err(LibraryError::Storage { .. }) if book.guide.count() == 0 => {}
        Err(cause) => {
            book.is_unsaved |= matches!(cause, LibraryError::SetAside { .. });
            notices.fail("guide-failed", &cause);
        }
    }
}

fn save(
    mut book: ResMut<Book>,
    mut queue: ResMut<IoQueue>,
    mut awake: ResMut<Awake>,
    mut events: MessageReader<PlatformEvent>,
    (store, time): (Res<Store>, Res<Time<Real>>),
) {
    let is_hidden = events.read().filter(|event| **event == PlatformEvent::Hidden).count() > 0;
    if !book.is_unsaved {
        return;
    }
    match book.next_save.checked_sub(time.elapsed()).filter(|_| !is_hidden) {
        Some(wait) => awake.after(wait),
        None => {
            book.next_save = time.elapsed() + BETWEEN_SAVES;
            book.exchange(&store, &mut queue);
            awake.for_a_frame();
        }
    }
}

fn save_and_finish(mut book: ResMut<Book>, store: Res<Store>, mut queue: ResMut<IoQueue>) {
    if book.is_unsaved {
        book.exchange(&store, &mut queue);
        queue.finish();
    }
}
