//! Slicing and marking text.

use std::borrow::Cow;

/// `text` after `prefix`, in any case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// About the first `bytes` of `text`, ending between two characters.
pub fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// The memory that `data` takes beyond what it borrows.
#[allow(clippy::ptr_arg, reason = "it asks which variant this is")]
pub fn copied_bytes<T: ToOwned + ?Sized>(data: &Cow<T>) -> usize {
    if matches!(data, Cow::Owned(_)) { size_of_val::<T>(data) } else { 0 }
}

/// What starts each line of a rule file that travels in a macrocell file's comments.
pub const RULE_FILE_MARK: &str = "#@";
