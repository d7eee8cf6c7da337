//! Small versioned RON files, such as the settings.

use serde::Serialize;
use serde::de::DeserializeOwned;
use vivarium_formats::SyntaxError;

use super::{Library, LibraryError};

/// A struct that is stored as one file. The library adds the `version` field, and checks it.
pub trait Document: Serialize + DeserializeOwned {
    /// The file's name, such as `settings.ron`.
    const FILE: &'static str;
    /// A file with a higher version is neither read nor overwritten.
    const VERSION: u64 = 1;
}

impl Library {
    /// The stored document, if there is one. A damaged one is set aside, and the error says so.
    pub async fn read_document<T: Document>(&self) -> Result<Option<T>, LibraryError> {
        let Some(bytes) = self.storage.read(T::FILE).await? else { return Ok(None) };
        match decode(&bytes) {
            Ok(document) => Ok(Some(document)),
            Err(error) => Err(self.set_aside(error, &bytes).await),
        }
    }

    /// Stores a document.
    pub async fn write_document<T: Document>(&self, document: &T) -> Result<(), LibraryError> {
        if let Some(old) = self.storage.read(T::FILE).await? {
            refuse_newer(T::FILE, &old, T::VERSION)?;
        }
        let fields = ron::ser::to_string_pretty(document, ron::ser::PrettyConfig::new())
            .expect("a document holds only plain data");
        let text = fields.replacen('(', &format!("(\n    version: {},", T::VERSION), 1) + "\n";
        Ok(self.storage.write(T::FILE, text.as_bytes()).await?)
    }
}

pub(super) fn decode<T: Document>(bytes: &[u8]) -> Result<T, LibraryError> {
    refuse_newer(T::FILE, bytes, T::VERSION)?;
    ron::de::from_bytes(bytes).map_err(|it| LibraryError::damaged(T::FILE, &SyntaxError::from(&it)))
}

/// Fails if a RON file says that its version is above `known`.
pub(super) fn refuse_newer(file: &str, bytes: &[u8], known: u64) -> Result<(), LibraryError> {
    match version(bytes) {
        Some(version) if version > known => Err(LibraryError::Newer { file: file.into() }),
        _ => Ok(()),
    }
}

/// Reads no further than the `version` field: what follows may be huge, or in a newer syntax.
fn version(bytes: &[u8]) -> Option<u64> {
    use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, Visitor};

    #[derive(serde::Deserialize)]
    #[serde(field_identifier, rename_all = "lowercase")]
    enum Field {
        Version,
        #[serde(other)]
        Other,
    }

    struct Seeker<'a>(&'a mut Option<u64>);

    impl<'de> Visitor<'de> for Seeker<'_> {
        type Value = ();

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("a struct")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
            while let Some(Field::Other) = fields.next_key()? {
                fields.next_value::<IgnoredAny>()?;
            }
            *self.0 = Some(fields.next_value()?);
            Err(A::Error::custom("read enough"))
        }
    }

    let mut version = None;
    let mut reader = ron::Deserializer::from_bytes(bytes).ok()?;
    reader.deserialize_struct("Scene", &[], Seeker(&mut version)).ok();
    version
}
