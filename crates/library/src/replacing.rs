//! Which files a result replaces: an earlier one of its own kind, and no other unless it is forced.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use vivarium_engine::job::finish;
use vivarium_engine::{Memory, Rule};
use vivarium_formats::{Format, Reader, Warning, Written};

/// Why a file is not to be replaced.
#[derive(Debug)]
pub enum Refusal {
    /// It is worth keeping. The reason follows its name, as in "is read-only".
    Kept(String),
    /// It cannot be written to, even by force.
    Unwritable(io::Error),
}

/// A longer file is judged by this much of its start.
const START_BYTES: usize = 256 << 10;

/// Fails unless `path` is new, empty, or of a kind that pictures and films are written in.
pub fn check_picture(path: &Path) -> Result<(), Refusal> {
    let start = start_of(path)?;
    let is_picture = start.starts_with(b"\x89PNG") || start.starts_with(b"GIF8");
    let is_video = start.get(4..8) == Some(b"ftyp") || start.starts_with(b"\x1a\x45\xdf\xa3");
    match start.is_empty() || is_picture || is_video || is_binary_stl(path, &start) {
        true => Ok(()),
        false => Err(Refusal::Kept("is not a picture, a film or an STL solid".into())),
    }
}

/// The format has no signature, but its header counts the triangles, and each is 50 bytes.
fn is_binary_stl(path: &Path, start: &[u8]) -> bool {
    let Some(&count) = start.get(80..).and_then(<[u8]>::first_chunk) else { return false };
    let length = 84 + 50 * u64::from(u32::from_le_bytes(count));
    fs::metadata(path).is_ok_and(|about| about.len() == length)
}

/// Fails unless `path` is new, empty, or holds one pattern.
pub fn check_pattern(path: &Path, memory: Memory) -> Result<(), Refusal> {
    let start = start_of(path)?;
    if let Ok(count @ 2..) = Reader::new().pattern_names(&start).map(|names| names.len()) {
        Err(Refusal::Kept(format!("holds {count} patterns")))
    } else if start.is_empty() || is_pattern(&start, memory) {
        Ok(())
    } else {
        Err(Refusal::Kept("holds something other than a pattern".into()))
    }
}

/// What a file lacks, if it would not open in the same states and under the same rule.
pub fn essential_loss(written: &Written) -> Option<String> {
    written.warnings.iter().find_map(|warning| match warning {
        Warning::StatesLost => Some("states above 1".to_owned()),
        Warning::RuleLost { rule, .. } => Some(format!("the rule {rule}")),
        Warning::RuleFileLost => Some("a rule file".to_owned()),
        _ => None,
    })
}

/// Whether a file that starts so is a pattern, be it a damaged one or one whose rule is unknown.
fn is_pattern(start: &[u8], memory: Memory) -> bool {
    let text = String::from_utf8_lossy(start);
    let is_cut = start.len() > START_BYTES;
    match finish(async |cx| vivarium_formats::detect(start, cx).await) {
        // Other programs write RON and JSON too.
        Ok(Format::Ron) if is_cut => text.starts_with("(\n    version: "),
        Ok(Format::List) if is_cut => {
            let rows = text.split_once("\"rows\": ").map_or(&*text, |(_, rows)| rows);
            rows.chars().all(|sign| sign.is_ascii_digit() || "[],- \r\n".contains(sign))
        }
        Ok(Format::Ron | Format::List) => {
            let any_states = "//256".parse::<Rule>().ok();
            let reader = any_states.iter().fold(Reader::new().memory(memory), Reader::rule);
            reader.read(start).is_ok_and(|opened| !opened.has_unread_parts)
        }
        detected => detected.is_ok(),
    }
}

/// The start of a file without its gzip, or nothing if there is no file. It fails for one that is
/// not to be written to.
fn start_of(path: &Path) -> Result<Vec<u8>, Refusal> {
    let Ok(about) = fs::metadata(path) else { return Ok(Vec::new()) };
    if !about.is_file() {
        return Err(Refusal::Unwritable(io::Error::other("it is not a file")));
    }
    // Renaming over a file needs no right to change it, so that is asked for here.
    let file = match File::options().read(true).write(true).open(path) {
        Ok(file) if !about.permissions().readonly() => file,
        Err(error) if error.kind() != ErrorKind::PermissionDenied => {
            return Err(Refusal::Unwritable(error));
        }
        _ => return Err(Refusal::Kept("is read-only".into())),
    };
    let (mut start, mut unpacked, most) = (Vec::new(), Vec::new(), START_BYTES as u64 + 1);
    file.take(2 * most).read_to_end(&mut start).map_err(Refusal::Unwritable)?;
    if MultiGzDecoder::new(&start[..]).take(most).read_to_end(&mut unpacked).is_ok() {
        return Ok(unpacked);
    }
    start.truncate(most as usize);
    Ok(start)
}
