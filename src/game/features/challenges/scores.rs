//! Best scores, finished tours and daily puzzles, and keeping them.

use std::collections::{BTreeMap, BTreeSet};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use vivarium_engine::JobContext;
use vivarium_library::challenge::Challenge;
use vivarium_library::{Document, LibraryError, challenge};

use super::attempt::{Attempt, Origin};
use crate::game::core::{IoQueue, Notices, Store};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BestScores>()
        .add_observer(record)
        .add_observer(|_: On<KeepScores>, keeper: Keeper| keeper.keep(None))
        .add_systems(PostStartup, load);
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct BestScores {
    /// The best winning score of each challenge, by its id.
    best: BTreeMap<String, u32>,
    /// The stems of the built-in tours that were followed to their end.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub tours: BTreeSet<String>,
    /// By the number of the puzzle.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub daily: BTreeMap<u32, DailyResult>,
}

/// How far the player has got with a daily puzzle. Of two results, the greater is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct DailyResult {
    pub is_solved: bool,
    pub tries: u32,
    pub hints: u32,
}

impl Document for BestScores {
    const FILE: &'static str = "scores.ron";
}

impl BestScores {
    pub fn of(&self, challenge: &Challenge) -> Option<u32> {
        // A built-in challenge may give cells that the player once had to draw.
        let most = if challenge.scoring.counts_cells() { challenge.budget } else { u32::MAX };
        self.best.get(&challenge.id).map(|&score| score.min(most))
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
        self.tours.extend(other.tours.iter().cloned());
        for (&day, &result) in &other.daily {
            let own = self.daily.entry(day).or_default();
            *own = result.max(*own);
        }
    }
}

/// The [`Attempt`] has been won.
#[derive(Event)]
pub struct Won {
    pub score: u32,
}

/// The [`Attempt`] has been lost.
#[derive(Event)]
pub struct Lost;

/// Stores [`BestScores`], after a change to its tours or its daily puzzles.
#[derive(Event)]
pub struct KeepScores;

fn load(store: Res<Store>, mut queue: ResMut<IoQueue>) {
    let library = store.0.clone();
    let read =
        async move |_: &JobContext| library.read_document().await.map(Option::unwrap_or_default);
    queue.push(None, read, take_in);
}

fn record(won: On<Won>, attempt: Res<Attempt>, mut keeper: Keeper) {
    if matches!(attempt.origin, Origin::BuiltIn(_) | Origin::Scene(_)) {
        keeper.scores.offer(&attempt.challenge, won.score);
        keeper.keep(Some((attempt.challenge.clone(), won.score)));
    }
}

#[derive(SystemParam)]
struct Keeper<'w> {
    scores: ResMut<'w, BestScores>,
    store: Res<'w, Store>,
    queue: ResMut<'w, IoQueue>,
}

impl Keeper<'_> {
    /// Reads before it writes, as another window or tab may have set records of its own.
    fn keep(mut self, win: Option<(Challenge, u32)>) {
        let (library, own) = (self.store.0.clone(), self.scores.clone());
        let write = async move |_: &JobContext| {
            let mut stored: BestScores = match library.read_document().await {
                Err(LibraryError::SetAside { .. }) => default(),
                read => read?.unwrap_or_default(),
            };
            stored.merge(&own);
            if let Some((challenge, score)) = &win {
                stored.offer(challenge, *score);
            }
            library.write_document(&stored).await.map(|()| stored)
        };
        self.queue.push(None, write, take_in);
    }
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
