//! Keeping a rule file that was opened or pasted.

use bevy::prelude::*;
use vivarium_engine::{JobContext, RuleFile};
use vivarium_formats::{ReadError, Reader, read_rule_file};
use vivarium_library::LibraryError;

use crate::game::core::{IoQueue, Notices, RuleFiles, Store};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(keep);
}

/// A rule file's name, which is empty for a pasted text, and its contents.
#[derive(Event, Clone)]
pub struct KeepRule(pub String, pub Vec<u8>);

/// Patterns may now name this rule.
#[derive(Event)]
pub struct RuleKept {
    pub file: RuleFile,
    /// Whether the name meant another rule until now.
    pub replaces: bool,
}

type Stored = Result<(), LibraryError>;

fn keep(
    request: On<KeepRule>,
    store: Res<Store>,
    kept: Res<RuleFiles>,
    mut queue: ResMut<IoQueue>,
) {
    let (library, kept) = (store.0.clone(), kept.clone());
    let KeepRule(name, bytes) = request.event().clone();
    let work = async move |cx: &JobContext| {
        let file = read_rule_file(&name, &bytes, cx).await?;
        let before = Reader::new().rule_files(&kept.all()).parse_rule(file.name());
        let replaces = before.is_ok_and(|rule| file.rule().ok() != Some(rule));
        kept.add(file.clone());
        let stored = library.keep_rule_file(&file).await;
        Ok((RuleKept { file, replaces }, stored))
    };
    queue.push(Some("opening"), work, report);
}

/// A file that could not be stored still serves until the game closes.
fn report(
    In(result): In<Result<(RuleKept, Stored), ReadError>>,
    mut notices: Notices,
    mut commands: Commands,
) {
    match result {
        Ok((kept, stored)) => {
            notices.check(stored);
            commands.trigger(kept);
        }
        Err(cause) => notices.fail("open-failed", &cause),
    }
}
