//! What a rule asks of an engine. Each engine lists the features that it has.

use super::interface::Engine;
use crate::rule::marks::Marks;
use crate::rule::{Binary, Family};
use crate::{Neighbourhood, Options, Rule};

/// An engine that declares what it can run.
pub trait Build: Engine + 'static {
    /// Whether it can run `rule`.
    fn runs(rule: &Rule) -> bool;

    /// An empty board, under a rule that it runs.
    fn new(rule: &Rule, options: &Options) -> Self;
}

/// Something that Life on an endless board does not need.
#[derive(Clone, Copy, PartialEq)]
pub enum Feature {
    /// Any rule but two-state B/S of eight neighbours, without B0.
    NotLifeLike,
    /// The states of Generations and History, which a few gates can update.
    StatePlanes,
    /// Any other states.
    StateTable,
    /// Larger than Life, HROT, cyclic and one-dimensional rules.
    LongRange,
    /// Margolus rules.
    Blocks,
    /// Even and odd generations differ.
    Alternation,
    /// A plane with dead edges.
    Walls,
    /// Opposite edges are joined.
    Torus,
    /// Edges are joined in any other way.
    Twist,
    /// Empty space, or what is beyond a plane's edges, does not stay in state 0.
    NoEmptySpace,
}

/// Whether `rule` needs none but these `features`.
pub fn needs_only(features: &[Feature], rule: &Rule) -> bool {
    use Feature::*;
    let (family, grid) = (rule.family(), rule.grid());
    let of_family = match family {
        Family::Binary(_) => None,
        Family::Generations(..) | Family::Marked(_, Marks::History) => Some(StatePlanes),
        Family::Marked(..) | Family::Table(_) => Some(StateTable),
        Family::Ranged(_) | Family::Cyclic(_) | Family::OneDimensional(_) => Some(LongRange),
        Family::Margolus(_) => Some(Blocks),
    };
    let of_edges = match grid.wraps() {
        false => grid.is_bounded().then_some(Walls),
        true => Some(if grid.is_torus() { Torus } else { Twist }),
    };
    let is_life_like = || {
        rule.neighbourhood() == Neighbourhood::Moore
            && rule.as_plain().and_then(Binary::counts).is_some()
    };
    let of_space = (rule.fills_space() || rule.repeats_edges()).then_some(NoEmptySpace);
    let needs = [of_family, of_edges, of_space, rule.alternates().then_some(Alternation)];
    needs.iter().flatten().all(|need| features.contains(need))
        && (features.contains(&NotLifeLike) || is_life_like())
}
