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
    /// After `@`, a bit for each cell but the centre, row by row, says whether it counts. After `W`,
    /// each cell has one or two digits, whose top bit is a sign.
    Listed {
        letter: char,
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
        let fits = match letter {
            '@' => digits.len() == cells / 4,
            'W' => digits.len() == cells || digits.len() == 2 * cells,
            'G' if range > MAX_GAUSSIAN_RANGE => false,
            _ if rest.is_empty() && LETTERS.contains(letter) => return Some(Self::Named(letter)),
            _ => false,
        };
        fits.then_some(Self::Listed { letter, digits, is_hexagonal })
    }

    /// Whether the shape itself says what the centre counts as.
    pub fn weighs_centre(&self) -> bool {
        matches!(self, Self::Named('G') | Self::Listed { letter: 'W', .. })
    }

    pub fn likeness(&self) -> Neighbourhood {
        match self {
            Self::Named('H' | 'A' | '3') | Self::Listed { is_hexagonal: true, .. } => {
                Neighbourhood::Hexagonal
            }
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
            Self::Listed { letter: '@', digits, .. } => {
                let bit = place - usize::from(place > cells / 2);
                i32::from(digits[bit / 4] >> (3 - bit % 4) & 1)
            }
            Self::Listed { digits, .. } => {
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
        let (Self::Named(letter) | Self::Listed { letter, .. }) = self;
        write!(formatter, "{letter}")?;
        let Self::Listed { digits, is_hexagonal, .. } = self else { return Ok(()) };
        digits.iter().try_for_each(|digit| write!(formatter, "{digit:x}"))?;
        formatter.write_str(if *is_hexagonal { "H" } else { "" })
    }
}
