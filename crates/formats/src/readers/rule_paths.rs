//! Telling a rule file by its name.

/// The endings of rule files. Of two files for one rule, that with the earlier ending is taken.
pub const RULE_ENDINGS: [&str; 3] = ["rule", "table", "tree"];

/// If `path` is a rule file's: its name without the ending, and that ending's place in
/// [`RULE_ENDINGS`].
pub fn rule_stem(path: &str) -> Option<(&str, usize)> {
    let (stem, ending) = path.rsplit(['/', '\\']).next()?.rsplit_once('.')?;
    Some((stem, RULE_ENDINGS.iter().position(|known| known.eq_ignore_ascii_case(ending))?))
}
