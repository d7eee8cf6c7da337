//! Reading a rule file that is opened with no pattern.

use vivarium_engine::message::excerpt;
use vivarium_engine::{JobContext, Memory, RuleError, RuleFile};

use super::rule_files::{NO_STEM, decode};
use super::rule_paths::rule_stem;
use super::zip;

/// Reads a rule file in any encoding that a pattern may have. It may be in a post's code tags, or
/// be the first in a zip. A `.table` or `.tree` takes its name from `path`, which may be empty.
pub async fn read_rule_file(
    path: &str,
    bytes: &[u8],
    cx: &JobContext,
) -> Result<RuleFile, RuleError> {
    let memory = Memory::UNLIMITED;
    if let Ok(archive) = zip::Archive::open(bytes)
        && let Some(stem) = archive.first_rule()
    {
        let refused = |cause| RuleError::FileRefused { name: excerpt(stem), cause };
        let bytes = archive.rule_file(stem, 0, memory).map_err(refused)?;
        return decode(stem, false, &bytes.unwrap_or_default(), memory, cx).await;
    }
    decode(rule_stem(path).map_or(NO_STEM, |(stem, _)| stem), false, bytes, memory, cx).await
}
