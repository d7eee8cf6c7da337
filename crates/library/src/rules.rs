//! The player's rule files, each kept as `rules/NAME.rule`. A `.table` or `.tree` that the player
//! puts in that folder is read too.

use vivarium_engine::{JobContext, RuleFile};
use vivarium_formats::{read_rule_file, rule_stem};

use super::file_names::fingerprint;
use super::{Library, LibraryError};

pub(super) const RULES_FOLDER: &str = "rules";

impl Library {
    /// Every rule file that can be read, in order of name, and an error for each of the others.
    pub async fn rule_files(
        &self,
        cx: &JobContext,
    ) -> Result<(Vec<RuleFile>, Vec<LibraryError>), LibraryError> {
        let (mut files, mut errors) = (Vec::<RuleFile>::new(), Vec::new());
        for key in &self.rule_keys().await? {
            match self.storage.read(key).await {
                Ok(Some(bytes)) => match read_rule_file(key, &bytes, cx).await {
                    // Keys are in order, so a `.rule` comes before its `.table` and its `.tree`.
                    Ok(file)
                        if !key.ends_with(".rule")
                            && files.iter().any(|it| it.name() == file.name()) => {}
                    Ok(file) => files.push(file),
                    Err(cause) => errors.push(LibraryError::damaged(key, &cause)),
                },
                Ok(None) => {}
                Err(cause) => errors.push(cause.into()),
            }
            cx.yield_now().await;
        }
        files.sort_by_key(|file| file.name().to_lowercase());
        Ok((files, errors))
    }

    /// Keeps a rule file. Another of the same name is not lost: it moves to `rules/replaced`.
    pub async fn keep_rule_file(&self, file: &RuleFile) -> Result<(), LibraryError> {
        // Every sign that a system forbids in a file's name is left out of it.
        let stem = file.name().replace(['/', '\\', '<', '>', '|', '?', '*'], "_");
        let stem = stem.strip_prefix('.').map_or(stem.clone(), |rest| format!("_{rest}"));
        let (key, text) = (format!("{RULES_FOLDER}/{stem}.rule"), file.text().as_bytes());
        if let Some(old) = self.storage.read(&key).await?.filter(|old| old != text) {
            self.keep_as_replaced(&key, &old).await?;
        }
        Ok(self.storage.write(&key, text).await?)
    }

    /// Moves every file that defines the rule `name` to `rules/replaced`.
    pub async fn remove_rule_file(&self, name: &str, cx: &JobContext) -> Result<(), LibraryError> {
        for key in self.rule_keys().await? {
            let Some(bytes) = self.storage.read(&key).await? else { continue };
            if read_rule_file(&key, &bytes, cx).await.is_ok_and(|file| file.name() == name) {
                self.keep_as_replaced(&key, &bytes).await?;
                self.storage.remove(&key).await?;
            }
        }
        Ok(())
    }

    async fn rule_keys(&self) -> Result<Vec<String>, LibraryError> {
        let keys = self.storage.list(RULES_FOLDER).await?;
        Ok(keys.into_iter().filter(|key| rule_stem(key).is_some()).collect())
    }

    async fn keep_as_replaced(&self, key: &str, bytes: &[u8]) -> Result<(), LibraryError> {
        let stem = rule_stem(key).map_or(key, |(stem, _)| stem);
        // A file's name has room for only so much beside the fingerprint.
        let stem = &stem[..stem.floor_char_boundary(200)];
        let kept = format!("{RULES_FOLDER}/replaced/{}-{stem}.old", fingerprint(bytes));
        Ok(self.storage.write(&kept, bytes).await?)
    }
}
