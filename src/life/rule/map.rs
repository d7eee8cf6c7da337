//! MAP rules: the next state for every window, as bits in base64.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, general_purpose::NO_PAD};

use super::{CENTRE, Neighbourhood, Rule};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    NO_PAD
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The windows that a table has an entry for, in its order.
fn windows(neighbourhood: Neighbourhood) -> Vec<u16> {
    (0..512).filter(|window| window & !(neighbourhood.mask() | CENTRE) == 0).collect()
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
    let windows = windows(neighbourhood);
    Some(Rule::from_fn(neighbourhood, |window| {
        let index =
            windows.partition_point(|&other| other < window & (neighbourhood.mask() | CENTRE));
        bytes[index / 8] >> (7 - index % 8) & 1 == 1
    }))
}

pub fn encode(rule: &Rule) -> String {
    let byte = |eight: &[u16]| {
        eight.iter().fold(0, |byte, &window| byte << 1 | u8::from(rule.lives(window)))
    };
    BASE64.encode(windows(rule.neighbourhood).chunks(8).map(byte).collect::<Vec<u8>>())
}
