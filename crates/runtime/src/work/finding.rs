//! The finder's searches that only need sharing out: for a parent or a still life, for catalysts,
//! and for copies.

use std::cell::Cell;

use serde::{Deserialize, Serialize};
use vivarium_engine::{JobContext, Limit, Options, Pattern};
use vivarium_finder::FindError;
use vivarium_finder::catalysts::{Catalysis, MOST_RESULTS, Placer};
use vivarium_finder::copies::{Copies, Lookup};
use vivarium_finder::solve::{Answer, Query};

use crate::pool::{Program, Work, spare_cores};
use crate::shares::Shares;

/// Races a solver on every spare core. The first result is the answer.
pub fn solve(query: &Query, options: &Options) -> Shares<Result<Answer, FindError>> {
    Shares::start(spare_cores(), |(racer, _)| Racer(query.clone(), racer, options.memory_mib))
}

/// Gives each result as it is found, and some more than once.
pub fn place_catalysts(placer: &Placer) -> Shares<Result<Catalysis, FindError>> {
    Shares::start(spare_cores(), |share| CatalystShare(placer.clone(), share))
}

/// Gives one result for each share, and [`Copies::join`] makes them whole.
pub fn find_copies(
    lookup: &Lookup,
    board: &Pattern,
    options: &Options,
) -> Shares<Result<Copies, FindError>> {
    /// Most patterns have no more forms than this, and each Worker needs the whole board.
    const MOST_SHARES: usize = 8;
    let work = |share| CopiesShare(lookup.clone(), board.clone(), share, options.memory_mib);
    Shares::start(spare_cores().min(MOST_SHARES), work)
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Racer(Query, usize, u64);

impl Work for Racer {
    const SUBJECT: &str = "solve";
    const PROGRAM: Program = Program::Finder;

    type Output = Result<Answer, FindError>;

    async fn run(self, cx: &JobContext, send: &dyn Fn(Self::Output)) {
        let Self(query, racer, memory_mib) = self;
        query.race(racer, memory_mib, cx).await.into_iter().for_each(send);
    }

    fn lost() -> Self::Output {
        Err(Limit::WorkerLost.into())
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct CatalystShare(Placer, (usize, usize));

impl Work for CatalystShare {
    const SUBJECT: &str = "catalysts";
    const PROGRAM: Program = Program::Finder;

    type Output = Result<Catalysis, FindError>;

    async fn run(self, cx: &JobContext, send: &dyn Fn(Self::Output)) {
        let (Self(placer, share), sent) = (self, Cell::new(0));
        let keep = |found| {
            send(Ok(found));
            sent.replace(sent.get() + 1) < 2 * MOST_RESULTS
        };
        for count in 1..=placer.most.max(1) {
            match placer.find_share(count, share, &keep, cx).await {
                Ok(true) => {}
                Ok(false) => return,
                Err(error) => return send(Err(error)),
            }
        }
    }

    fn lost() -> Self::Output {
        Err(Limit::WorkerLost.into())
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct CopiesShare(Lookup, Pattern, (usize, usize), u64);

impl Work for CopiesShare {
    const SUBJECT: &str = "copies";
    const PROGRAM: Program = Program::Finder;

    type Output = Result<Copies, FindError>;

    async fn run(self, cx: &JobContext, send: &dyn Fn(Self::Output)) {
        let Self(lookup, board, share, memory_mib) = self;
        send(lookup.find_share(&board, share, memory_mib, cx).await);
    }

    fn lost() -> Self::Output {
        Err(Limit::WorkerLost.into())
    }
}
