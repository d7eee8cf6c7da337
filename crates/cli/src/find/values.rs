//! Reading the values of `find`.

use std::path::Path;

use vivarium_finder::periodic::{Known, MOST_PARTS, MOST_VOLUME};

use crate::output::Failure;

fn pair<T: std::str::FromStr>(text: &str, between: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(between)?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}

pub fn size(text: &str) -> Result<(u32, u32), &'static str> {
    pair(text, &['x', 'X', '×']).ok_or("it must be a width and a height, such as 16x6")
}

pub fn way(text: &str) -> Result<(i32, i32), &'static str> {
    pair(text, &[',']).ok_or("it must be two whole numbers, such as 0,-1")
}

/// The part, counted from 0, and the number of parts.
pub fn part(text: &str) -> Result<(u32, u32), String> {
    let part = pair(text, &['/'])
        .filter(|&(part, parts)| (1..=parts).contains(&part) && parts <= MOST_PARTS);
    let cause =
        || format!("it must be a part and their number, from 1/1 to {MOST_PARTS}/{MOST_PARTS}");
    part.map(|(part, parts)| (part - 1, parts)).ok_or_else(cause)
}

/// The cells in a file of rows. What a row or a generation leaves out is unknown.
pub fn cells(path: &Path) -> Result<Vec<Known>, Failure> {
    if path.metadata()?.len() > 64 * u64::from(MOST_VOLUME) {
        return Err("the file is far larger than any box".into());
    }
    let text = encoding_rs::UTF_8.decode(&std::fs::read(path)?).0.replace("\r\n", "\n");
    let (mut known, mut generation, mut y) = (Vec::new(), 0, 0);
    for (number, line) in (1..).zip(text.split(['\n', '\r']).map(str::trim)) {
        if line.is_empty() && y > 0 {
            (generation, y) = (generation + 1, 0);
        } else if !(line.is_empty() || line.starts_with(['!', '#'])) {
            for (x, letter) in (0..).zip(line.chars().filter(|it| !it.is_whitespace())) {
                let is_alive = match letter {
                    'O' | 'o' | '*' | '1' => true,
                    '.' | '0' => false,
                    '?' => continue,
                    _ => {
                        return Err(format!(
                            "line {number} has {letter:?}, and a cell is O, . or ?"
                        )
                        .into());
                    }
                };
                known.push(Known { generation, x, y, is_alive });
            }
            y += 1;
        }
    }
    Ok(Some(known).filter(|it| !it.is_empty()).ok_or("it gives no cell as on or off")?)
}
