//! The rule files that the player keeps.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use vivarium_engine::{JobContext, RuleFile};
use vivarium_formats::Reader;
use vivarium_library::LibraryError;

use super::io_queue::IoQueue;
use super::notices::Notices;
use super::schedule::GameSystems;
use super::store::Store;
use crate::game::platform::PlatformEvent;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RuleFiles>()
        .add_systems(PreStartup, load)
        .add_systems(Update, follow_other_copies.in_set(GameSystems::Input));
}

/// Clones share one list, so that work in the queue sees what the work before it has added.
#[derive(Resource, Clone, Default)]
pub struct RuleFiles(Arc<Mutex<Vec<RuleFile>>>);

impl RuleFiles {
    pub fn all(&self) -> Vec<RuleFile> {
        self.list().clone()
    }

    /// All of them, and each of `others` whose name would otherwise mean no rule.
    pub fn with(&self, others: Vec<RuleFile>) -> Vec<RuleFile> {
        let mut files = self.all();
        for other in others {
            if Reader::new().rule_files(&files).parse_rule(other.name()).is_err() {
                files.push(other);
            }
        }
        files
    }

    /// Adds `file`, in place of any other of its name.
    pub fn add(&self, file: RuleFile) {
        self.remove(file.name());
        self.list().push(file);
    }

    pub fn remove(&self, name: &str) {
        self.list().retain(|file| file.name() != name);
    }

    fn list(&self) -> MutexGuard<'_, Vec<RuleFile>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn load(store: Res<Store>, kept: Res<RuleFiles>, mut queue: ResMut<IoQueue>) {
    let (library, kept) = (store.0.clone(), kept.clone());
    let work = async move |cx: &JobContext| {
        // A store that cannot be read at all is reported as the settings are read.
        let (files, errors) = library.rule_files(cx).await.unwrap_or_default();
        files.into_iter().for_each(|file| kept.add(file));
        errors
    };
    queue.push(None, work, |In(errors): In<Vec<LibraryError>>, mut notices: Notices| {
        errors.iter().for_each(|cause| notices.warn("note", cause));
    });
}

/// Takes in the rule files that another window or tab has kept.
fn follow_other_copies(
    mut events: MessageReader<PlatformEvent>,
    (store, kept): (Res<Store>, Res<RuleFiles>),
    mut queue: ResMut<IoQueue>,
) {
    if events.read().filter(|event| **event == PlatformEvent::StoreChanged).count() > 0 {
        let (library, kept) = (store.0.clone(), kept.clone());
        let work = async move |cx: &JobContext| {
            let (mut files, _) = library.rule_files(cx).await.unwrap_or_default();
            let mut list = kept.list();
            files.retain(|new| list.iter().all(|old| old.name() != new.name()));
            list.extend(files);
        };
        queue.push(None, work, |In(()): In<()>| {});
    }
}
