//! The symmetries that a pattern can be asked to have in its box.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use vivarium_engine::Transform;
use vivarium_engine::message::excerpt;

use crate::FindError;

/// What each generation looks the same under, about the middle of the box. The names are those of
/// rlifesrc and LLS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Symmetry {
    /// `C1`: nothing.
    #[default]
    None,
    /// `C2`: a half turn.
    HalfTurn,
    /// `C4`: a quarter turn.
    QuarterTurn,
    /// `D2|`: a mirror between left and right.
    LeftRight,
    /// `D2-`: a mirror between top and bottom.
    TopBottom,
    /// `D2\`: a mirror on the diagonal that falls to the right.
    Diagonal,
    /// `D2/`: a mirror on the diagonal that rises to the right.
    AntiDiagonal,
    /// `D4+`: both straight mirrors.
    Plus,
    /// `D4X`: both diagonal mirrors.
    Cross,
    /// `D8`: every turn and mirror.
    Full,
}

impl Symmetry {
    /// All ten.
    pub const ALL: [Self; 10] = [
        Self::None,
        Self::LeftRight,
        Self::TopBottom,
        Self::Diagonal,
        Self::AntiDiagonal,
        Self::HalfTurn,
        Self::QuarterTurn,
        Self::Plus,
        Self::Cross,
        Self::Full,
    ];

    /// Such as `D2|`.
    pub fn name(self) -> &'static str {
        self.definition().0
    }

    /// The turns and flips, without the identity.
    pub fn transforms(self) -> &'static [Transform] {
        self.definition().1
    }

    /// Whether it takes rows to columns.
    pub fn needs_square(self) -> bool {
        self.transforms().iter().any(|it| it.apply((1, 0).into()).x == 0)
    }

    /// Whether a pattern that has it can move this way.
    pub fn allows_move(self, dx: i32, dy: i32) -> bool {
        let way = (i64::from(dx), i64::from(dy)).into();
        self.transforms().iter().all(|it| it.apply(way) == way)
    }

    fn definition(self) -> (&'static str, &'static [Transform]) {
        use Transform::*;
        match self {
            Self::None => ("C1", &[]),
            Self::HalfTurn => ("C2", &[HalfTurn]),
            Self::QuarterTurn => ("C4", &[Clockwise, HalfTurn, Anticlockwise]),
            Self::LeftRight => ("D2|", &[FlipX]),
            Self::TopBottom => ("D2-", &[FlipY]),
            Self::Diagonal => ("D2\\", &[Transpose]),
            Self::AntiDiagonal => ("D2/", &[AntiTranspose]),
            Self::Plus => ("D4+", &[FlipX, FlipY, HalfTurn]),
            Self::Cross => ("D4X", &[Transpose, AntiTranspose, HalfTurn]),
            Self::Full => ("D8", Transform::ALL.split_at(1).1),
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = FindError;

    fn from_str(name: &str) -> Result<Self, FindError> {
        Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name.trim())).ok_or_else(
            || FindError::Symmetry {
                name: excerpt(name),
                names: Self::ALL.map(Self::name).join(" "),
            },
        )
    }
}
