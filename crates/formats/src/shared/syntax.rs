//! What is wrong with a RON text, as a message that can be translated.

use ron::Error;
use serde::{Deserialize, Serialize};
use vivarium_engine::message::{Explain, Text, Word, excerpt, word};

vivarium_engine::messages! {
    /// Why a text could not be parsed as RON.
    #[derive(Serialize, Deserialize)]
    pub enum SyntaxError {
        AtLine { line: usize, cause: Box<SyntaxError> } = "syntax-at-line": "line {line}: {cause}",
        CutOff = "syntax-cut-off": "the text ends too soon",
        Sign { sign: char } = "syntax-sign": "expected \"{sign}\"",
        Quotes = "syntax-quotes": "expected a text in quotes",
        Escape = "syntax-escape": "a backslash is followed by something that it cannot escape",
        Number = "syntax-number": "expected a number of the right kind and size",
        Missing { #[serde(deserialize_with = "word")] field: Word } = "syntax-missing": "the field \"{field}\" is missing",
        Repeated { #[serde(deserialize_with = "word")] field: Word } = "syntax-repeated": "the field \"{field}\" is there twice",
        Unknown { name: String } = "syntax-unknown": "the name \"{name}\" is not known here",
        Trailing = "syntax-trailing": "there is more text after the last bracket",
        Other = "syntax-other": "a value is not written as expected",
    }
}

impl From<&Error> for SyntaxError {
    fn from(error: &Error) -> Self {
        let sign = |sign| Self::Sign { sign };
        match error {
            Error::Eof | Error::ExpectedStringEnd | Error::UnclosedBlockComment => Self::CutOff,
            Error::ExpectedArray => sign('['),
            Error::ExpectedArrayEnd => sign(']'),
            Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => sign('('),
            Error::ExpectedStructLikeEnd | Error::ExpectedOptionEnd => sign(')'),
            Error::ExpectedComma => sign(','),
            Error::ExpectedMapColon => sign(':'),
            Error::ExpectedString => Self::Quotes,
            Error::InvalidEscape(_) => Self::Escape,
            Error::ExpectedInteger
            | Error::ExpectedFloat
            | Error::IntegerOutOfBounds
            | Error::InvalidIntegerDigit { .. } => Self::Number,
            Error::MissingStructField { field, .. } => Self::Missing { field },
            Error::DuplicateStructField { field, .. } => Self::Repeated { field },
            Error::NoSuchEnumVariant { found, .. }
            | Error::NoSuchStructField { found, .. }
            | Error::ExpectedDifferentStructName { found, .. } => {
                Self::Unknown { name: excerpt(found) }
            }
            Error::TrailingCharacters => Self::Trailing,
            _ => Self::Other,
        }
    }
}

impl From<&ron::error::SpannedError> for SyntaxError {
    fn from(error: &ron::error::SpannedError) -> Self {
        Self::AtLine { line: error.span.end.line, cause: Box::new(Self::from(&error.code)) }
    }
}

impl Explain for Box<SyntaxError> {
    fn explain(&self) -> Text {
        SyntaxError::explain(self)
    }
}
