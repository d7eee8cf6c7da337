//! The parts that the player has made, and keeping them.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use vivarium_analysis::circuit::Medium;
use vivarium_engine::JobContext;
use vivarium_engine::parts::{Design, Part, Parts};
use vivarium_library::{Document, LibraryError};

use crate::game::core::{IoQueue, Notices, Store};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OwnParts>().add_observer(keep).add_systems(PostStartup, load);
}

/// A list of designs is kept as parts at the origin, which checks each as it is read.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct OwnParts {
    life: Parts,
    wireworld: Parts,
    /// The machine that won each level, by the level's id, if a later one uses it.
    built: BTreeMap<String, Parts>,
    /// The parts on each level's board as it was left.
    pub work: BTreeMap<String, Parts>,
}

impl Document for OwnParts {
    const FILE: &'static str = "parts.ron";
}

/// A change to [`OwnParts`], which is also stored.
#[derive(Event, Clone)]
pub enum KeepParts {
    Add(Medium, Arc<Design>),
    Forget(Arc<Design>),
    Built(String, Arc<Design>),
    Work(String, Parts),
}

impl OwnParts {
    pub(super) fn of(&self, medium: Medium) -> impl Iterator<Item = &Arc<Design>> {
        let parts = if medium == Medium::Life { &self.life } else { &self.wireworld };
        parts.iter().map(|it| &it.design)
    }

    pub fn built(&self) -> BTreeMap<String, Arc<Design>> {
        self.built
            .iter()
            .filter_map(|(id, it)| Some((id.clone(), it.first()?.design.clone())))
            .collect()
    }

    /// Says whether there was room.
    fn change(&mut self, change: KeepParts) -> bool {
        match change {
            KeepParts::Add(medium, design) if self.of(medium).any(|it| *it == design) => {}
            KeepParts::Add(medium, design) => {
                let parts =
                    if medium == Medium::Life { &mut self.life } else { &mut self.wireworld };
                parts.push(Part::new(design));
                return parts.is_usable() || parts.pop().is_none();
            }
            KeepParts::Forget(design) => {
                self.life.retain(|it| it.design != design);
                self.wireworld.retain(|it| it.design != design);
            }
            KeepParts::Built(id, design) => {
                _ = self.built.insert(id, Parts(vec![Part::new(design)]))
            }
            KeepParts::Work(id, parts) => _ = self.work.insert(id, parts),
        }
        true
    }
}

fn load(store: Res<Store>, mut queue: ResMut<IoQueue>) {
    let library = store.0.clone();
    queue.push(None, async move |_: &JobContext| library.read_document().await, take_in);
}

fn take_in(
    In(read): In<Result<Option<OwnParts>, LibraryError>>,
    mut own: ResMut<OwnParts>,
    mut notices: Notices,
) {
    if let Ok(Some(stored)) = read.inspect_err(|cause| notices.fail("parts-store-failed", cause)) {
        *own = stored;
    }
}

/// Reads before it writes, as another window or tab may have made parts of its own.
fn keep(
    change: On<KeepParts>,
    mut own: ResMut<OwnParts>,
    store: Res<Store>,
    mut queue: ResMut<IoQueue>,
    mut notices: Notices,
) {
    let (library, change) = (store.0.clone(), change.event().clone());
    if !own.change(change.clone()) {
        return notices.say("parts-tray-full", &[]);
    }
    let known = own.clone();
    let write = async move |_: &JobContext| {
        let mut stored = match library.read_document().await {
            Err(LibraryError::SetAside { .. }) => known,
            read => read?.unwrap_or(known),
        };
        stored.change(change);
        library.write_document(&stored).await
    };
    queue.push(None, write, |In(written): In<Result<(), LibraryError>>, mut notices: Notices| {
        written.inspect_err(|cause| notices.fail("parts-store-failed", cause)).ok();
    });
}
