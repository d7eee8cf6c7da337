//! Writes tables of results as CSV, for a spreadsheet or a script.

use std::fmt::{Display, Write};

/// A table that is being written, one field at a time.
///
/// ```
/// let mut csv = vivarium_formats::Csv::default();
/// csv.number(5).text("=1+1").text("a, b").end_row();
/// assert_eq!(csv.take(), "5,'=1+1,\"a, b\"\n");
/// ```
#[derive(Default)]
pub struct Csv {
    written: String,
    is_in_row: bool,
}

impl Csv {
    /// Adds a number.
    pub fn number(&mut self, number: impl Display) -> &mut Self {
        self.start_field();
        write!(self.written, "{number}").expect("a string takes any text");
        self
    }

    /// Adds a number, or an empty field.
    pub fn optional(&mut self, number: Option<impl Display>) -> &mut Self {
        match number {
            Some(number) => self.number(number),
            None => self.text(""),
        }
    }

    /// Adds a name. One that a spreadsheet would take for a formula, a number or a date gets an
    /// apostrophe before it. Control characters other than tabs and line breaks become U+FFFD.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.start_field();
        // Some spreadsheets split at semicolons or tabs.
        let quote = if text.contains([',', ';', '"', '\t', '\r', '\n']) { "\"" } else { "" };
        self.written += quote;
        if is_formula(text) || is_numeric(text) {
            self.written.push('\'');
        }
        for letter in text.chars() {
            match letter {
                '"' => self.written += "\"\"",
                '\t' | '\r' | '\n' => self.written.push(letter),
                _ if letter.is_control() => self.written.push('\u{fffd}'),
                _ => self.written.push(letter),
            }
        }
        self.written += quote;
        self
    }

    /// Ends the row.
    pub fn end_row(&mut self) {
        self.written.push('\n');
        self.is_in_row = false;
    }

    /// The number of bytes that are waiting to be taken.
    pub fn waiting_bytes(&self) -> usize {
        self.written.len()
    }

    /// All that has been written since the last call.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.written)
    }

    fn start_field(&mut self) {
        if std::mem::replace(&mut self.is_in_row, true) {
            self.written.push(',');
        }
    }
}

fn is_formula(text: &str) -> bool {
    text.starts_with(['\t', '\r', '\n'])
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Such as `007`, `1e5`, or the rule `12/3/4`.
fn is_numeric(text: &str) -> bool {
    text.trim_start().trim_start_matches('.').starts_with(|it: char| it.is_ascii_digit())
        && text.chars().all(|it| it.is_ascii_digit() || " .,:/+-%eE".contains(it))
}
