//! Catagolue's names for objects, such as `xq4_153`, alone or in the address of their page, and the
//! addresses of its soups.
//!
//! After the `_`, each base-32 digit is a column of five cells with its lowest bit on top. `w` and
//! `x` are two and three empty columns, `y` is four more than the base-36 digit after it, and `z`
//! starts the next strip of five rows. Each further `_` starts a layer, which holds the next bit of
//! every cell's state.

use vivarium_engine::message::excerpt;
use vivarium_engine::pattern::set_bits;
use vivarium_engine::{Cell, Memory, Pattern, Rule, Scene};

use super::catagolue::{self, Reference, Subject};
use super::opened::Opened;
use super::scatter::Scatter;
use super::source::Source;
use crate::shared::soup::SoupLayout;
use crate::shared::{Format, ReadError};

/// Far longer than any code that Catagolue gives out.
const MAX_BYTES: usize = 1 << 20;
/// Enough for a Generations rule with 256 states.
const MAX_LAYERS: usize = 10;
/// What a cell takes while its layers are put together.
const LAYERED_CELL_BYTES: usize = 64;

/// Whether `line` has the form of an apgcode, or the address of an object or a soup.
pub fn is_code(line: &str) -> bool {
    let code = match catagolue::reference(line).subject {
        Subject::Object { code } => code.to_ascii_lowercase(),
        Subject::Soup { name, .. } => return !name.is_empty(),
    };
    let numbered =
        |prefix| code.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(char::is_numeric));
    let spelled = ["xs", "xp", "xq", "yl"].into_iter().any(numbered) && code.contains('_');
    spelled || ["ov_", "zz_", "pathological"].iter().any(|prefix| code.starts_with(prefix))
}

pub async fn read(mut source: Source<'_>) -> Result<Opened, ReadError> {
    let mut scene = None;
    while let Some(line) = source.line().await {
        let line = line.trim();
        if line.is_empty() || line.starts_with(['#', '!']) {
            continue;
        } else if scene.is_some() || line.len() > MAX_BYTES {
            return Err(source.error(line, ReadError::unexpected(line, Format::Apgcode)));
        }
        let Reference { subject, rule } = catagolue::reference(line);
        let rule = if rule.is_empty() { source.unstated_rule() } else { source.rule(&rule)? };
        let (pattern, name) = match subject {
            Subject::Object { code } => {
                (object(&code.to_ascii_lowercase(), &rule, &source).await?, code)
            }
            Subject::Soup { symmetry, name } => {
                let unknown = || ReadError::SoupSymmetry { name: excerpt(&symmetry) };
                let layout = SoupLayout::named(&symmetry).ok_or_else(unknown)?;
                let title = format!("Soup {} ({})", excerpt(&name), layout.name());
                (layout.soup(&name, &[]).pattern(), title)
            }
        };
        scene = Some(Scene { name, rule, ..Scene::new(pattern) });
    }
    Ok(Opened::new(scene.ok_or(ReadError::Empty)?, Format::Apgcode))
}

async fn object(code: &str, rule: &Rule, source: &Source<'_>) -> Result<Pattern, ReadError> {
    let damaged = || ReadError::DamagedApgcode { code: excerpt(code) };
    let Some((kind, spelling)) = code.split_once('_').filter(|_| code.starts_with('x')) else {
        return Err(ReadError::BareApgcode { code: excerpt(code) });
    };
    if spelling.ends_with('_') || spelling.is_empty() || spelling.split('_').count() > MAX_LAYERS {
        return Err(damaged());
    }
    let mut layers = Vec::new();
    for strips in spelling.split('_') {
        layers.push(layer(strips, source.memory, damaged)?.finish(source.cx).await?);
    }
    if let [cells] = &layers[..] {
        // A still life's code states its population, which reveals a code that was cut short.
        let stated = kind.strip_prefix("xs").and_then(|number| number.parse().ok());
        let is_whole = stated.is_none_or(|stated: u128| stated == cells.population());
        return is_whole.then(|| cells.clone()).ok_or_else(damaged);
    } else if rule.states() == 2 {
        return Err(ReadError::ApgcodeStates { code: excerpt(code) });
    }
    let all = layers.iter().fold(Pattern::default(), |all, layer| all.union(layer));
    source.memory.check(all.population() as usize * LAYERED_CELL_BYTES)?;
    let states = all.cells().map(|cell| {
        let bits = layers.iter().rev().fold(0, |bits, it| bits << 1 | u16::from(it.state(cell)));
        Some((cell, state(bits, rule)?))
    });
    let unfit = || ReadError::ApgcodeRule { code: excerpt(code), rule: excerpt(&rule.to_string()) };
    Ok(Pattern::from_states(states.collect::<Option<Vec<_>>>().ok_or_else(unfit)?)?)
}

/// A dying cell has bit 1, and above that the number of generations for which it will still be dying.
fn state(bits: u16, rule: &Rule) -> Option<u8> {
    let state = match bits {
        2.. if rule.fades() => (rule.states() - 1)
            .checked_sub(bits >> 2)
            .filter(|&state| bits & 3 == 2 && state > 1)?,
        _ => bits,
    };
    (state < rule.states()).then_some(state as u8)
}

fn layer(
    strips: &str,
    memory: Memory,
    damaged: impl Fn() -> ReadError + Copy,
) -> Result<Scatter, ReadError> {
    let (mut cells, mut x, mut top) = (Scatter::new(memory), 0, 0);
    let mut digits = strips.chars().map(|digit| digit.to_digit(36).ok_or_else(damaged));
    while let Some(digit) = digits.next().transpose()? {
        match digit {
            32 | 33 => x += i64::from(digit) - 30,
            34 => x += 4 + i64::from(digits.next().ok_or_else(damaged)??),
            35 => (x, top) = (0, top + 5),
            column => {
                for row in set_bits(column.into()) {
                    cells.add(Cell::new(x, top + i64::from(row)))?;
                }
                x += 1;
            }
        }
    }
    Ok(cells)
}
