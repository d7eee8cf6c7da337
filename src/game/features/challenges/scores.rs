//! Best scores, and keeping them.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use vivarium_engine::JobContext;
use vivarium_library::challenge::Challenge;
use vivarium_library::{Document, LibraryError, challenge};

use super::attempt::{Attempt, Origin};
use crate::game::core::{IoQueue, Notices, Store};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BestScores>().add_observer(record).add_systems(PostStartup, load);
}

/// The best winning score of each challenge, by its id.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct BestScores {
    best: BTreeMap<String, u32>,
}

impl Document for BestScores {
    const FILE: &'static str = "scores.ron";
}

impl BestScores {
    pub fn of(&self, challenge: &Challenge) -> Option<u32> {
        self.best.get(&challenge.id).copied()
    }

    /// From none to three.
    pub fn stars(&self, challenge: &Challenge) -> usize {
        self.of(challenge).map_or(0, |score| challenge.stars(score))
    }

    fn offer(&mut self, challenge: &Challenge, score: u32) {
        if self.of(challenge).is_none_or(|best| challenge.scoring.beats(score, best)) {
            self.best.insert(challenge.id.clone(), score);
        }
    }

    /// Which way is better is known only for built-in challenges, so any other keeps its score.
    fn merge(&mut self, other: &Self) {
        for challenge in challenge::built_in() {
            if let Some(score) = other.of(challenge) {
                self.offer(challenge, score);
            }
        }
        for (id, &score) in &other.best {
            self.best.entry(id.clone()).or_insert(score);
        }
    }
}

/// The [`Attempt`] has been won.
#[derive(Event)]
pub struct Won {
    pub score: u32,
}

fn load(store: Res<Store>, mut queue: ResMut<IoQueue>) {
    let library = store.0.clone();
    let read =
        async move |_: &JobContext| library.read_document().await.map(Option::unwrap_or_default);
    queue.push(None, read, take_in);
}

/// Reads before it writes, as another window or tab may have set records of its own.
fn record(
    won: On<Won>,
    attempt: Res<Attempt>,
    mut scores: ResMut<BestScores>,
    store: Res<Store>,
    mut queue: ResMut<IoQueue>,
) {
    if attempt.origin == Origin::Draft {
        return;
    }
    let (challenge, score) = (attempt.challenge.clone(), won.score);
    scores.offer(&challenge, score);
    let (library, own) = (store.0.clone(), scores.clone());
    let write = async move |_: &JobContext| {
        let mut stored: BestScores = match library.read_document().await {
            Err(LibraryError::SetAside { .. }) => default(),
            read => read?.unwrap_or_default(),
        };
        stored.merge(&own);
        stored.offer(&challenge, score);
        library.write_document(&stored).await.map(|()| stored)
    };
    queue.push(None, write, take_in);
}

fn take_in(
    In(stored): In<Result<BestScores, LibraryError>>,
    mut scores: ResMut<BestScores>,
    mut notices: Notices,
) {
    match stored {
        Ok(mut stored) => {
            stored.merge(&scores);
            *scores = stored;
        }
        Err(cause) => notices.fail("challenge-scores-failed", &cause),
    }
}
