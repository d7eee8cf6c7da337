//! An attempt that the engine has run from far away, and what the exact census finds of it.

use vivarium::life::analysis::{Tally, census};
use vivarium::life::{Pattern, Rule, Simulation};
use vivarium_library::Glider;

use crate::attempt::apart_until;
use crate::shortlist::GLIDER;

/// A recipe starts so many generations before its gliders can meet.
const APPROACH: i32 = 24;
/// It is checked from so many before that.
const FAR: i32 = 1000;

#[derive(Clone)]
pub struct Verified {
    /// The object that is wanted of it.
    pub apgcode: String,
    /// They start at time 0.
    pub gliders: Vec<Glider>,
    pub generations: u64,
    /// The board by then.
    pub made: Pattern,
    /// The gliders that it leaves beside the object.
    pub escaping: usize,
    /// Any other objects.
    pub debris: usize,
    /// The longest of those that stay in place.
    pub period: u64,
    pub has_spaceship: bool,
}

impl Verified {
    /// `None` if the gliders would have met earlier, or do not make the object.
    pub fn new(apgcode: String, gliders: &[Glider]) -> Option<Self> {
        let start = apart_until(gliders) - APPROACH;
        let gliders =
            Vec::from_iter(gliders.iter().map(|&it| Glider { delay: it.delay - start, ..it }));
        let (cells, life) = (Glider::pattern(&gliders, 0).ok()?, Rule::life());
        let mut from_far = Simulation::new(&Glider::pattern(&gliders, -FAR).ok()?, &life).ok()?;
        from_far.run(FAR as u128).ok()?;
        if from_far.pattern() != cells {
            return None;
        }
        let census = census(&cells, &life).ok()?;
        let tallies = census.tallies();
        let count = |apgcode| {
            tallies
                .iter()
                .find(|it| it.identity().apgcode() == Some(apgcode))
                .map_or(0, Tally::count)
        };
        let others = count(&apgcode)
            .checked_sub(1)
            .map(|_| tallies.iter().map(Tally::count).sum::<usize>() - 1)?;
        let escaping = count(GLIDER) - usize::from(apgcode == GLIDER);
        let motions = || tallies.iter().filter_map(|it| it.identity().motion());
        Some(Self {
            gliders,
            generations: census.settled_at()? as u64,
            made: census.pattern().clone(),
            escaping,
            debris: others - escaping,
            period: motions()
                .filter(|it| it.heading().is_none())
                .map(|it| it.period)
                .fold(1, u64::max),
            has_spaceship: motions().any(|it| it.heading().is_some()),
            apgcode,
        })
    }

    /// Lowest for the cleanest, and of those for the quickest.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.debris, self.escaping, self.generations)
    }
}
