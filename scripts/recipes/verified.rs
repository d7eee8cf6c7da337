//! An attempt that the engine has run from far away, and what the exact census finds of it.

use std::iter::repeat_n;

use vivarium::life::analysis::census;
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
        let copies = census.tallies().iter().flat_map(|it| repeat_n(it.identity(), it.count()));
        let mut others = Vec::from_iter(copies);
        let motions = others.iter().filter_map(|it| it.motion());
        let (moving, staying): (Vec<_>, Vec<_>) = motions.partition(|it| it.heading().is_some());
        others.remove(others.iter().position(|it| it.apgcode() == Some(&apgcode))?);
        let escaping = others.iter().filter(|it| it.apgcode() == Some(GLIDER)).count();
        Some(Self {
            gliders,
            generations: census.settled_at()? as u64,
            made: census.pattern().clone(),
            escaping,
            debris: others.len() - escaping,
            period: staying.iter().map(|it| it.period).fold(1, u64::max),
            has_spaceship: !moving.is_empty(),
            apgcode,
        })
    }

    /// Lowest for the cleanest, and of those for the quickest.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.debris, self.escaping, self.generations)
    }
}
