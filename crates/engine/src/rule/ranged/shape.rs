//! The neighbourhoods of Larger than Life and HROT.

use std::fmt::{self, Display, Formatter};

use crate::rule::binary::Neighbourhood;

/// The letters of the shapes that have a name.
const LETTERS: &str = "MNC2+X*#BDHA3G";
/// Beyond this, the weights of the Gaussian shape get out of hand.
pub const MAX_GAUSSIAN_RANGE: u16 = 50;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Shape {
    Named(char),
    /// `@`: whether each cell counts, row by row, as the digits say. The centre is left out.
    Custom {
        digits: Vec<u8>,
        is_hexagonal: bool,
    },
    /// `W`: one or two digits for each cell, whose top bit is a sign.
    Weighted {
        digits: Vec<u8>,
        is_hexagonal: bool,
    },
}

impl Shape {
    /// What follows the `N`, in upper case.
    pub fn parse(text: &str, range: u16) -> Option<Self> {
        let (letter, rest) = (text.chars().next()?, text.get(1..)?);
        let is_hexagonal = rest.ends_with('H');
        let digits = rest.strip_suffix('H').unwrap_or(rest).chars();
        let digits: Vec<u8> =
            digits.map(|it| Some(it.to_digit(16)? as u8)).collect::<Option<_>>()?;
        let cells = (2 * usize::from(range) + 1).pow(2);
        match letter {
            '@' if digits.len() == cells / 4 => Some(Self::Custom { digits, is_hexagonal }),
            'W' if digits.len() == cells || digits.len() == 2 * cells => {
                Some(Self::Weighted { digits, is_hexagonal })
            }
            'G' if range > MAX_GAUSSIAN_RANGE => None,
            _ => (rest.is_empty() && LETTERS.contains(letter)).then_some(Self::Named(letter)),
        }
    }

    /// Whether the shape itself says what the centre counts as.
    pub fn weighs_centre(&self) -> bool {
        matches!(self, Self::Named('G') | Self::Weighted { .. })
    }

    pub fn likeness(&self) -> Neighbourhood {
        match self {
            Self::Named('H' | 'A' | '3')
            | Self::Custom { is_hexagonal: true, .. }
            | Self::Weighted { is_hexagonal: true, .. } => Neighbourhood::Hexagonal,
            Self::Named('N') => Neighbourhood::VonNeumann,
            _ => Neighbourhood::Moore,
        }
    }

    /// What the cell at (`a`, `b`), which is within `range`, counts as.
    pub fn weight(&self, a: i32, b: i32, range: i32) -> i32 {
        let side = 2 * range + 1;
        let (place, cells) = (((b + range) * side + a + range) as usize, (side * side) as usize);
        match self {
            Self::Named('G') => (range + 1 - a.abs()) * (range + 1 - b.abs()),
            Self::Named(letter) => i32::from(match letter {
                'N' => a.abs() + b.abs() <= range,
                'C' => a * a + b * b <= range * range + range,
                '2' => a * a + b * b <= range * range,
                '+' => a * b == 0,
                'X' => a.abs() == b.abs(),
                '*' => a * b == 0 || a.abs() == b.abs(),
                '#' => a.abs() == 1 || b.abs() == 1,
                'B' => (a + b) % 2 != 0,
                'D' => (a + b) % 2 == 0,
                'H' => (a - b).abs() <= range,
                'A' => a * b == 0 || a == b,
                '3' => (a * b == 0 && a + b < 0) || (a == b && a > 0),
                _ => true,
            }),
            Self::Custom { digits, .. } => {
                let bit = place - usize::from(place > cells / 2);
                i32::from(digits[bit / 4] >> (3 - bit % 4) & 1)
            }
            Self::Weighted { digits, .. } => {
                let digits = &digits[place * (digits.len() / cells)..][..digits.len() / cells];
                let value = digits.iter().fold(0, |value, &digit| value << 4 | i32::from(digit));
                let sign = 1 << (4 * digits.len() - 1);
                if value < sign { value } else { sign - value }
            }
        }
    }
}

impl Display for Shape {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let (letter, digits, is_hexagonal) = match self {
            Self::Named(letter) => return write!(formatter, "{letter}"),
            Self::Custom { digits, is_hexagonal } => ('@', digits, is_hexagonal),
            Self::Weighted { digits, is_hexagonal } => ('W', digits, is_hexagonal),
        };
        write!(formatter, "{letter}")?;
        digits.iter().try_for_each(|digit| write!(formatter, "{digit:x}"))?;
        formatter.write_str(if *is_hexagonal { "H" } else { "" })
    }
}
