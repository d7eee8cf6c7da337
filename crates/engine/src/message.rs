//! Errors and warnings that read as English by themselves and that the game can translate.

use serde::{Deserialize, Deserializer};

/// A message taken apart for translation.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// The message's name in `crates/viewer/assets/locales`, or `None` for a plain value.
    pub id: Option<&'static str>,
    /// The whole message in English.
    pub english: String,
    /// The values that the message mentions, by name.
    pub arguments: Vec<(&'static str, Text)>,
}

/// A message, or a value inside one.
pub trait Explain: std::fmt::Display {
    /// Takes the message apart.
    fn explain(&self) -> Text {
        Text { id: None, english: self.to_string(), arguments: Vec::new() }
    }
}

impl Explain for String {}
impl Explain for &str {}
impl Explain for char {}
impl Explain for i64 {}
impl Explain for u32 {}
impl Explain for u64 {}
impl Explain for u128 {}
impl Explain for usize {}

/// A word of the program's own in a message. Under this name, serde does not try to borrow it.
pub type Word = &'static str;

/// Reads a [`Word`]. Its few bytes are never freed.
pub fn word<'de, D: Deserializer<'de>>(input: D) -> Result<Word, D::Error> {
    Ok(String::deserialize(input)?.leak())
}

/// The start of a text that the user supplied, safe to show in a message.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 120;
    let printable = |c: char| if c.is_control() { '\u{fffd}' } else { c };
    let mut shown: String = text.chars().take(LENGTH).map(printable).collect();
    shown.extend(text.chars().nth(LENGTH).map(|_| '…'));
    shown
}

/// Declares an enum of messages. Each variant has a Fluent id and an English format string,
/// which also documents it.
#[macro_export]
macro_rules! messages {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident {
            $($variant:ident $({ $($(#[$note:meta])* $field:ident: $type:ty),* $(,)? })? = $id:literal: $english:literal),* $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        $visibility enum $name {
            $(
                #[doc = $english]
                #[allow(missing_docs, reason = "the message shows what each field is")]
                $variant $({ $($(#[$note])* $field: $type),* })?
            ),*
        }

        impl std::fmt::Display for $name {
            #[allow(unused_variables, reason = "a message need not mention every field")]
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {
                    $(Self::$variant $({ $($field),* })? => write!(formatter, $english)),*
                }
            }
        }

        impl std::error::Error for $name {}

        impl $crate::message::Explain for $name {
            fn explain(&self) -> $crate::message::Text {
                let (id, arguments) = match self {
                    $(Self::$variant $({ $($field),* })? => ($id, vec![$($((
                        stringify!($field),
                        $crate::message::Explain::explain($field),
                    )),*)?])),*
                };
                $crate::message::Text { id: Some(id), english: self.to_string(), arguments }
            }
        }
    };
}
