//! How to make objects of Life from gliders: `assets/recipes.tsv`, which `scripts/recipes` makes.
//!
//! A row has an apgcode, the generations until it is made, the number of gliders that fly off, and
//! each [`Glider`]'s direction, lane and delay.

use std::sync::LazyLock;

use vivarium_engine::{Pattern, Rule};

use super::glider::Glider;
use super::known::{name_in_life, rule_key};

/// Gliders that collide and leave one object. They could have come from any distance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// The object's.
    pub apgcode: &'static str,
    /// From [`Recipe::pattern`] until the object is made.
    pub generations: u64,
    /// The gliders that fly off. Nothing else is left beside the object.
    pub escaping: usize,
    gliders: Vec<Glider>,
}

impl Recipe {
    /// The object's name, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        name_in_life(self.apgcode)
    }

    /// The number of gliders that it takes.
    pub fn gliders(&self) -> usize {
        self.gliders.len()
    }

    /// The gliders, before any has met another. The first collision is near the origin.
    pub fn pattern(&self) -> Pattern {
        Glider::pattern(&self.gliders, 0).unwrap_or_default()
    }

    fn parse(row: &'static str) -> Option<Self> {
        let glider = |text: &str| {
            let mut numbers = text.split(',').map(|number| number.parse().ok());
            let [direction, lane, delay] = [(); 3].map(|()| numbers.next()?);
            Some(Glider { direction: direction?, lane: lane?, delay: delay? })
        };
        let mut fields = row.split('\t');
        Some(Self {
            apgcode: fields.next()?,
            generations: fields.next()?.parse().ok()?,
            escaping: fields.next()?.parse().ok()?,
            gliders: fields.map(glider).collect::<Option<_>>()?,
        })
    }
}

/// Every recipe for this rule, which is none unless it is Life. Those of one object are together,
/// and the commonest objects come first.
pub fn all_recipes(rule: &Rule) -> &'static [Recipe] {
    static TABLE: LazyLock<Vec<Recipe>> = LazyLock::new(|| {
        include_str!("../assets/recipes.tsv").lines().skip(1).filter_map(Recipe::parse).collect()
    });
    if rule_key(rule) == rule_key(&Rule::life()) { &TABLE } else { &[] }
}

/// The recipes for an object of Life. The first is the cleanest, and of those the one with the
/// fewest gliders. A second takes fewer still, but sends some away.
///
/// ```
/// use vivarium_analysis::census;
/// use vivarium_engine::Rule;
///
/// let (long_boat, life) = ("xs7_25ac", Rule::life());
/// let recipe = &vivarium_library::recipes(long_boat, &life)[0];
/// assert_eq!((recipe.gliders(), recipe.pattern().population()), (3, 15));
/// let made = census(&recipe.pattern(), &life)?;
/// assert_eq!(made.tallies()[0].identity().apgcode(), Some(long_boat));
/// # Ok::<(), vivarium_engine::Limit>(())
/// ```
pub fn recipes(apgcode: &str, rule: &Rule) -> &'static [Recipe] {
    let mut objects = all_recipes(rule).chunk_by(|a, b| a.apgcode == b.apgcode);
    objects.find(|recipes| recipes[0].apgcode == apgcode).unwrap_or_default()
}
