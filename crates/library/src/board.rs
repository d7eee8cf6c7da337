//! A board with the run that led to it, as the autosave stores it.
//!
//! The file is an ordinary scene. The run follows it as a comment, which other readers skip, so the
//! two are always written, moved and rescued together:
//!
//! ```text
//! // run to 300, checksum 5d1c09e2f4
//! // generation 0 under B3/S23
//! // (…a scene of the first board…)
//! // generation 12 under B3/S23
//! // (…a scene of the cells that were changed then…)
//! ```
//!
//! The changed cells may be in any state, so those with states are under a rule that has all 256. A
//! rule's own file is on a line below the first entry that uses it, as `// file "…"`.
//!
//! Before the run, a board that came from a file or a link has the line `// foreign`, and one that
//! holds no unsaved work has `// unedited, checksum …`.

use memchr::memmem;
use serde::{Deserialize, Serialize};
use vivarium_engine::annotations::Markup;
use vivarium_engine::job::finish;
use vivarium_engine::timeline::{Entry, Journal};
use vivarium_engine::{JobContext, Pattern, RuleFile, Scene};
use vivarium_formats::{MAX_FILE_BYTES, Reader};

use super::LibraryError;
use super::file_names::{chunks, fingerprint_of};
use super::scene_file::{decode, encode};

const RUN: &str = "// run to ";
const FOREIGN: &str = "// foreign\n";
const UNEDITED: &str = "// unedited";
const CHECKSUM: &str = ", checksum ";
const ENTRY: &str = "// generation ";
const RULE: &str = " under ";
const FILED: &str = " from its file";
const FILE: &str = "// file ";
const ANY_STATE: &str = "//256";

/// A scene and its past.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredBoard {
    /// The board as it was left.
    pub scene: Scene,
    /// The run that it is part of.
    pub journal: Journal,
    /// Whether the player has changed nothing since it was opened or saved.
    pub is_unedited: bool,
}

impl From<Scene> for StoredBoard {
    fn from(scene: Scene) -> Self {
        Self { scene, ..Self::default() }
    }
}

impl StoredBoard {
    /// The live cells, or if all have died, the first that the run had.
    pub fn likeness(&self) -> Option<&Pattern> {
        let past = self.journal.entries.iter().map(|entry| &entry.flipped);
        [&self.scene.pattern].into_iter().chain(past).find(|cells| !cells.is_empty())
    }

    /// Whether it never had a cell, and has no annotation, tour or bookmark.
    pub fn is_blank(&self) -> bool {
        self.likeness().is_none() && self.scene.markup == Markup::default()
    }

    /// A run that would take the file past the size limit is left out.
    pub(super) async fn encode(&self, cx: &JobContext) -> Result<Vec<u8>, LibraryError> {
        let mut file = encode(&self.scene, cx).await?;
        if self.scene.is_foreign {
            file.extend(FOREIGN.bytes());
        }
        if self.is_unedited {
            let checksum = checksum(&file, &[], cx).await;
            file.extend(format!("{UNEDITED}{CHECKSUM}{checksum}\n").into_bytes());
        }
        if let Some(entries) = self.encode_entries(cx).await {
            let checksum = checksum(&file, &entries, cx).await;
            let heading = format!("{RUN}{}{CHECKSUM}{checksum}\n", self.journal.furthest);
            if file.len() + heading.len() + entries.len() <= MAX_FILE_BYTES {
                file.extend(heading.into_bytes());
                file.extend(entries);
            }
        }
        Ok(file)
    }

    async fn encode_entries(&self, cx: &JobContext) -> Option<Vec<u8>> {
        if self.journal.entries.first()?.generation == self.journal.furthest {
            return None;
        }
        let (mut text, mut last_file) = (Vec::new(), None);
        for Entry { generation, rule, flipped } in &self.journal.entries {
            let filed = if rule.file().is_some() { FILED } else { "" };
            text.extend(format!("{ENTRY}{generation}{RULE}{rule}{filed}\n").into_bytes());
            if let Some(file) = rule.file().filter(|&file| last_file.replace(file) != Some(file)) {
                text.extend(format!("{FILE}{}\n", ron::to_string(file.text()).ok()?).into_bytes());
            }
            let mut scene = Scene::new(flipped.clone());
            if flipped.highest_state() > 1 {
                scene.rule = ANY_STATE.parse().ok()?;
            }
            let scene = encode(&scene, cx).await.ok()?;
            for (index, line) in scene.split_inclusive(|&byte| byte == b'\n').enumerate() {
                text.extend_from_slice(b"// ");
                text.extend_from_slice(line);
                if index % 4096 == 0 {
                    cx.yield_now().await;
                }
            }
        }
        Some(text)
    }

    /// Gives the board, and whether it had a run that is damaged or belongs to other cells.
    pub(super) async fn decode(
        file: &str,
        bytes: &[u8],
        cx: &JobContext,
    ) -> Result<(Self, bool), LibraryError> {
        let start = memmem::rfind(bytes, format!("\n{RUN}").as_bytes());
        let (head, run) = bytes.split_at(start.map_or(bytes.len(), |at| at + 1));
        let is_foreign = memmem::find(head, format!("\n{FOREIGN}").as_bytes()).is_some();
        let scene = Scene { is_foreign, ..decode(file, head, cx).await? };
        let journal = decode_run(head, run, cx).await.filter(|run| run.spans(scene.generation));
        let is_run_lost = start.is_some() && journal.is_none();
        let (journal, is_unedited) = (journal.unwrap_or_default(), is_unedited(head));
        Ok((Self { scene, journal, is_unedited }, is_run_lost))
    }
}

/// Whether a board's file says that it is unedited, and has not been changed by hand since.
pub(super) fn is_unedited(bytes: &[u8]) -> bool {
    let line = format!("\n{UNEDITED}{CHECKSUM}");
    memmem::rfind(bytes, line.as_bytes()).is_some_and(|at| {
        let checksum = finish(async |cx| checksum(&bytes[..at], &[], cx).await);
        bytes[at + line.len()..].starts_with(checksum.as_bytes())
    })
}

async fn decode_run(head: &[u8], run: &[u8], cx: &JobContext) -> Option<Journal> {
    let (heading, entries) = str::from_utf8(run).ok()?.strip_prefix(RUN)?.split_once('\n')?;
    let (furthest, stated) = heading.trim_end().split_once(CHECKSUM)?;
    if stated != checksum(head, entries.as_bytes(), cx).await {
        return None;
    }
    let mut journal = Journal { entries: Vec::new(), furthest: furthest.parse().ok()? };
    let mut file = None;
    for entry in format!("\n{entries}").split(&format!("\n{ENTRY}")).skip(1) {
        let (heading, mut scene) = entry.split_once('\n')?;
        let (generation, rule) = heading.trim_end().split_once(RULE)?;
        if let Some((text, rest)) = scene.strip_prefix(FILE).and_then(|it| it.split_once('\n')) {
            (file, scene) =
                (Some(RuleFile::parse(&ron::from_str::<String>(text).ok()?).ok()?), rest);
        }
        let files = if rule.ends_with(FILED) { file.as_slice() } else { &[] };
        let reader = Reader::new().rule_files(files);
        let scene = decode("", scene.replace("// ", "").as_bytes(), cx).await.ok()?;
        journal.entries.push(Entry {
            generation: generation.parse().ok()?,
            rule: reader.parse_rule(rule.trim_end_matches(FILED)).ok()?,
            flipped: scene.pattern,
        });
        cx.yield_now().await;
    }
    Some(journal)
}

/// It ties a run to its board. Line endings and a byte order mark make no difference to it.
async fn checksum(scene: &[u8], entries: &[u8], cx: &JobContext) -> String {
    let printed = |chunk: &[u8]| Vec::from_iter(chunk.iter().copied().filter(u8::is_ascii_graphic));
    fingerprint_of(chunks(scene).chain(chunks(entries)).map(printed), cx).await
}
