//! Why a search cannot be made.

use serde::{Deserialize, Serialize};
use vivarium_engine::Limit;

vivarium_engine::messages! {
    /// Why a search cannot be made.
    #[derive(Serialize, Deserialize)]
    pub enum FindError {
        Rule { rule: String } = "find-rule":
            "this search needs a two-state rule of nearest neighbours or its Generations form, and {rule} is neither",
        TwoStates { rule: String } = "find-two-states":
            "this search needs a two-state rule of nearest neighbours, and {rule} is not one",
        BirthOnNothing = "find-birth-on-nothing": "this search needs a rule without B0",
        Sides { most: u32 } = "find-sides": "each side of the box must be from 1 to {most} cells",
        Period { most: u32 } = "find-period": "the period must be from 1 to {most}",
        OddPeriod = "find-odd-period":
            "this rule treats even and odd generations differently, so the period must be even",
        Volume { most: u32 } = "find-volume":
            "the box is too large: its width × height × period can be at most {most}",
        Crowded = "find-crowded":
            "the box is too large for a rule with this many states",
        Speed { least: u64 } = "find-speed":
            "nothing can be that fast under this rule: such a move takes at least {least} generations",
        NotSquare { symmetry: String } = "find-not-square":
            "the symmetry {symmetry} needs a square box",
        CannotMove { symmetry: String } = "find-cannot-move":
            "a pattern with the symmetry {symmetry} cannot move that way",
        Symmetry { name: String, names: String } = "find-symmetry":
            "there is no symmetry {name}: choose one of {names}",
        Outside { generation: u32, x: u32, y: u32 } = "find-outside":
            "the cell ({x}, {y}) of generation {generation} is outside the box or the period",
        Contradiction { generation: u32, x: u32, y: u32 } = "find-contradiction":
            "the cell ({x}, {y}) of generation {generation} contradicts the other cells, the symmetry or the edge of the box",
        Part { most: u32 } = "find-part": "a part must be one of at most {most}",
        Checkpoint = "find-checkpoint": "the saved progress is not that of this search",
        Empty = "find-empty": "the pattern has no live cell",
        Generations { most: u32 } = "find-generations":
            "it can go back from 1 to {most} generations at once",
        Margin { most: u32 } = "find-margin": "the margin can be at most {most} cells",
        Unknowns { most: u32 } = "find-unknowns":
            "the pattern is too large: with its margin, and over all generations, it can cover at most {most} cells",
        Extent { most: u32 } = "find-extent": "the pattern must fit in {most} × {most} cells",
        Catalysts { most: u32 } = "find-catalyst-count": "it can place from 1 to {most} catalysts",
        NoCatalyst = "find-no-catalyst": "none of the catalysts is a small still life under this rule",
        OffBoard = "find-off-board": "a replacement would reach past the edge of the board",
        Model = "find-model": "the solver's answer is not a solution of this problem",
        Unverified = "find-unverified":
            "the engine did not confirm what was found, which is a fault in Vivarium",
        Limit { limit: Limit } = "find-limit": "{limit}",
    }
}

impl From<Limit> for FindError {
    fn from(limit: Limit) -> Self {
        Self::Limit { limit }
    }
}
