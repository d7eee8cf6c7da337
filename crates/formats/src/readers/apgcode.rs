//! Catagolue's names for objects, such as `xq4_153`, alone or in the address of their page.
//!
//! After the `_`, each base-32 digit is a column of five cells with its lowest bit on top. `w` and
//! `x` are two and three empty columns, `y` is four more than the base-36 digit after it, and `z`
//! starts the next strip of five rows.

use vivarium_engine::message::excerpt;
use vivarium_engine::pattern::set_bits;
use vivarium_engine::{Cell, Memory, Rule, Scene};

use super::opened::Opened;
use super::scatter::Scatter;
use super::source::Source;
use crate::shared::{Format, ReadError};

/// Far longer than any code that Catagolue gives out.
const MAX_BYTES: usize = 1 << 20;

/// The code in `xq4_153`, `xq4_153/b3s23` or `https://…/object/xq4_153/b3s23`, and its rule.
fn parts(line: &str) -> (&str, &str) {
    let path = line.split_once("/object/").map_or(line, |(_, path)| path);
    let path = path.split(['?', '#']).next().unwrap_or_default();
    let (code, rule) = path.split_once('/').unwrap_or((path, ""));
    (code, rule.trim_end_matches('/'))
}

/// Whether `line` has the form of an apgcode.
pub fn is_code(line: &str) -> bool {
    let code = parts(line).0.to_ascii_lowercase();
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
        let (code, rule) = parts(line);
        let rule = if rule.is_empty() { Rule::life() } else { source.rule(rule)? };
        let pattern = cells(&code.to_ascii_lowercase(), source.memory)?.finish(source.cx).await?;
        scene = Some(Scene { name: code.to_owned(), rule, ..Scene::new(pattern) });
    }
    Ok(Opened::new(scene.ok_or(ReadError::Empty)?, Format::Apgcode))
}

fn cells(code: &str, memory: Memory) -> Result<Scatter, ReadError> {
    let damaged = || ReadError::DamagedApgcode { code: excerpt(code) };
    let Some((kind, strips)) = code.split_once('_').filter(|_| code.starts_with('x')) else {
        return Err(ReadError::BareApgcode { code: excerpt(code) });
    };
    let (mut cells, mut population, mut x, mut top) = (Scatter::new(memory), 0u64, 0, 0);
    let mut digits = strips.chars().map(|digit| digit.to_digit(36).ok_or_else(damaged));
    while let Some(digit) = digits.next().transpose()? {
        match digit {
            32 | 33 => x += i64::from(digit) - 30,
            34 => x += 4 + i64::from(digits.next().ok_or_else(damaged)??),
            35 => (x, top) = (0, top + 5),
            column => {
                for row in set_bits(column.into()) {
                    cells.add(Cell::new(x, top + i64::from(row)))?;
                    population += 1;
                }
                x += 1;
            }
        }
    }
    // A still life's code states its population, which reveals a code that was cut short.
    let stated = kind.strip_prefix("xs").and_then(|number| number.parse().ok());
    if strips.is_empty() || stated.is_some_and(|stated: u64| stated != population) {
        Err(damaged())
    } else {
        Ok(cells)
    }
}
