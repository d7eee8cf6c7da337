//! Reading a pattern file.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use vivarium_engine::{JobContext, Limit, RuleFile};
use vivarium_formats::{Opened, ReadError, Reader};
use vivarium_library::{Library, find_built_in};

use crate::pool::{Task, Work, workers};

/// A smaller file is read in less time than it takes to start a Worker.
const LARGE_BYTES: usize = 64 << 10;

/// The pattern. If none was chosen and there may be several, the names of them all.
pub type FileContents = (Result<Opened, ReadError>, Vec<String>);

/// Reads a file, a link or a text as part of a task. `index` chooses one of several patterns, from 0.
/// A typed text may also be the name of a scene in `library`.
pub async fn read_file(
    bytes: &[u8],
    rule_files: &[RuleFile],
    index: Option<usize>,
    library: Option<&Library>,
    cx: &JobContext,
) -> FileContents {
    if bytes.len() < LARGE_BYTES || !workers().is_some_and(|it| it.are_ready()) {
        return read_here(bytes, rule_files, index, library, cx).await;
    }
    Task::start(ReadFile(bytes.to_vec().into(), rule_files.to_vec(), index)).next(cx).await
}

async fn read_here(
    bytes: &[u8],
    rule_files: &[RuleFile],
    index: Option<usize>,
    library: Option<&Library>,
    cx: &JobContext,
) -> FileContents {
    let reader = Reader::new().rule_files(rule_files).named_scenes(find_built_in);
    let opened = match (index, library) {
        (Some(index), _) => return (reader.pattern(index).read_async(bytes, cx).await, Vec::new()),
        (None, Some(library)) => library.read_typed(bytes, &reader, cx).await,
        (None, None) => reader.read_async(bytes, cx).await,
    };
    let names = match &opened {
        Ok(opened) if opened.pattern_count == 1 => Vec::new(),
        _ => reader.pattern_names_async(bytes, cx).await.unwrap_or_default(),
    };
    (opened, names)
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ReadFile(ByteBuf, Vec<RuleFile>, Option<usize>);

impl Work for ReadFile {
    const SUBJECT: &str = "reading";

    type Output = FileContents;

    async fn run(self, cx: &JobContext, send: &dyn Fn(FileContents)) {
        send(read_here(&self.0, &self.1, self.2, None, cx).await);
    }

    fn lost() -> FileContents {
        (Err(Limit::WorkerLost.into()), Vec::new())
    }
}
