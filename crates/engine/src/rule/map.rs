//! MAP rules: the next state for every window, as bits in base64.

use base64::Engine;
use base64::engine::general_purpose::NO_PAD;
use base64::engine::{DecodePaddingMode, GeneralPurpose};

use super::binary::{Binary, Neighbourhood};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    NO_PAD
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The window's bit for each bit of an index into the table, lowest first. From the highest bit,
/// Golly's orders are NW N NE W C E SW S SE, then S SE W C E NW N, then N W C E S. With more than two
/// states, its hexagonal order is NW N W C E S SE instead.
fn places(neighbourhood: Neighbourhood, has_two_states: bool) -> &'static [u8] {
    match neighbourhood {
        Neighbourhood::Moore => &[0, 1, 2, 3, 4, 5, 6, 7, 8],
        Neighbourhood::Hexagonal if has_two_states => &[7, 8, 3, 4, 5, 0, 1],
        Neighbourhood::Hexagonal => &[0, 1, 3, 4, 5, 7, 8],
        Neighbourhood::VonNeumann => &[1, 3, 4, 5, 7],
    }
}

/// The rule and the number of states for what follows `MAP`. The data may hold a slash too.
pub fn parse(text: &str) -> Option<(Binary, u32)> {
    decode(text, true).map(|binary| (binary, 2)).or_else(|| {
        let (data, states) = text.rsplit_once('/')?;
        Some((decode(data, false)?, states.parse().ok().filter(|&states| states >= 2)?))
    })
}

/// If `text` is a MAP, what it means as the base of a rule such as History.
pub fn for_many_states(text: &str) -> Option<Binary> {
    let (label, data) = text.split_at_checked(3)?;
    decode(data, false).filter(|_| label.eq_ignore_ascii_case("map"))
}

/// The length tells the neighbourhood.
fn decode(data: &str, has_two_states: bool) -> Option<Binary> {
    let bytes = BASE64.decode(data).ok()?;
    let neighbourhood = match bytes.len() {
        64 => Neighbourhood::Moore,
        16 => Neighbourhood::Hexagonal,
        4 => Neighbourhood::VonNeumann,
        _ => return None,
    };
    Some(Binary::from_fn(neighbourhood, |window| {
        let places = places(neighbourhood, has_two_states).iter().zip(0..);
        let index: usize = places.map(|(place, bit)| usize::from(window >> place & 1) << bit).sum();
        bytes[index / 8] >> (7 - index % 8) & 1 == 1
    }))
}

pub fn encode(binary: &Binary, has_two_states: bool) -> String {
    let places = places(binary.neighbourhood, has_two_states);
    let window =
        |index: u16| places.iter().zip(0..).map(|(place, bit)| (index >> bit & 1) << place).sum();
    let byte = |first: u16| {
        (first..first + 8).fold(0, |byte, index| byte << 1 | u8::from(binary.lives(window(index))))
    };
    BASE64.encode((0..1 << places.len()).step_by(8).map(byte).collect::<Vec<u8>>())
}
