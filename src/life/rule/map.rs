//! MAP rules: the next state for every window, as bits in base64.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, general_purpose::NO_PAD};

use super::{Neighbourhood, Rule};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    NO_PAD
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The window's bit for each bit of an index into the table, lowest first. From the highest bit,
/// Golly's orders are NW N NE W C E SW S SE, then S SE W C E NW N, then N W C E S.
fn places(neighbourhood: Neighbourhood) -> &'static [u8] {
    match neighbourhood {
        Neighbourhood::Moore => &[0, 1, 2, 3, 4, 5, 6, 7, 8],
        Neighbourhood::Hexagonal => &[7, 8, 3, 4, 5, 0, 1],
        Neighbourhood::VonNeumann => &[1, 3, 4, 5, 7],
    }
}

/// The windows that a table has an entry for, in its order.
fn windows(neighbourhood: Neighbourhood) -> Vec<u16> {
    let places = places(neighbourhood);
    let window =
        |index: u16| places.iter().zip(0..).map(|(place, bit)| (index >> bit & 1) << place).sum();
    (0..1 << places.len()).map(window).collect()
}

/// The rule for what follows `MAP`. The length tells the neighbourhood.
pub fn decode(data: &str) -> Option<Rule> {
    let bytes = BASE64.decode(data).ok()?;
    let neighbourhood = match bytes.len() {
        64 => Neighbourhood::Moore,
        16 => Neighbourhood::Hexagonal,
        4 => Neighbourhood::VonNeumann,
        _ => return None,
    };
    Some(Rule::from_fn(neighbourhood, |window| {
        let places = places(neighbourhood).iter().zip(0..);
        let index: usize = places.map(|(place, bit)| usize::from(window >> place & 1) << bit).sum();
        bytes[index / 8] >> (7 - index % 8) & 1 == 1
    }))
}

pub fn encode(rule: &Rule) -> String {
    let byte = |eight: &[u16]| {
        eight.iter().fold(0, |byte, &window| byte << 1 | u8::from(rule.lives(window)))
    };
    BASE64.encode(windows(rule.neighbourhood).chunks(8).map(byte).collect::<Vec<u8>>())
}
