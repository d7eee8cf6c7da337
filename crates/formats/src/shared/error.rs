//! What can go wrong with a file, and what is worth a warning.

use serde::{Deserialize, Serialize};
use vivarium_engine::message::{Explain, Text, Word, excerpt, word};
use vivarium_engine::{Limit, RuleError};

use super::kind::Format;
use super::syntax::SyntaxError;

vivarium_engine::messages! {
    /// Why a file or link could not be read.
    #[derive(Serialize, Deserialize)]
    pub enum ReadError {
        AtLine { line: usize, cause: Box<ReadError> } = "read-at-line": "line {line}: {cause}",
        Empty = "read-empty": "it is empty: there is no pattern in it",
        Unrecognised = "read-unrecognised": "this is not a pattern in any format that Vivarium recognises",
        Foreign { #[serde(deserialize_with = "word")] kind: Word } = "read-foreign": "this is {kind} data, not a pattern format that Vivarium reads",
        Binary = "read-binary": "this is binary data, not a pattern file",
        Gzip = "read-gzip": "the gzip data is truncated or damaged",
        FileTooLarge = "read-file-too-large": "the file is too large: the limit is 256 MiB, after decompression",
        TooManyCells = "read-too-many-cells": "there are too many live cells: the limit is 2^32, except in a macrocell file",
        Limit { limit: Limit } = "read-limit": "{limit}",
        Rule { cause: RuleError } = "read-rule": "{cause}",
        Unexpected { found: String, format: Format } = "read-unexpected": "\"{found}\" does not belong here in the {format} format",
        NotWhole { found: String } = "read-not-whole": "\"{found}\" is not a whole number",
        Generation { found: String } = "read-generation": "the generation \"{found}\" is not a whole number from 0 to the limit of 2^128",
        CutOff = "read-cut-off": "the cells end with a count that counts nothing: the file may have been cut off",
        NoCells = "read-no-cells": "the header has no cells below it: the file may have been cut off",
        State { state: u32, rule: String } = "read-state": "the rule {rule} has no cell state {state}",
        UndefinedNode { node: u64 } = "read-undefined-node": "node {node} is used before it is defined",
        NodeLevel { node: u64, level: u64 } = "read-node-level": "node {node} is the wrong size to be part of a node of level {level}",
        NotAPair = "read-not-a-pair": "expected one pair of whole numbers, x and y",
        MissingValue = "read-missing-value": "a value is missing between two separators",
        NotAState { found: String } = "read-not-a-state": "\"{found}\" is not a cell's state: expected 0 or 1",
        Ragged { found: u32, expected: u32 } = "read-ragged": "this row of 0s and 1s has a length of {found}, but the first has {expected}",
        NotABoard = "read-not-a-board": "this is a list of cells, not a board of 0s and 1s",
        Unclosed = "read-unclosed": "the brackets do not match: the file may have been cut off",
        TooDeep = "read-too-deep": "brackets are nested deeper than the limit of 32",
        BareApgcode { code: String } = "read-bare-apgcode": "the apgcode \"{code}\" holds no cells: Catagolue uses such codes for oversized and growing objects",
        DamagedApgcode { code: String } = "read-damaged-apgcode": "the apgcode \"{code}\" is damaged, or has more than two states",
        Scene { cause: String, problem: SyntaxError } = "read-scene": "this is not a valid scene: {cause}",
        Markup = "read-guide": "the scene's annotations, tour or script have a number out of range, or pass a limit: 5,000 annotations, 1,000 stops, 1,000 characters a text, 500,000 pasted cells",
        NewerVersion { version: u64 } = "read-newer-version": "this is from a newer Vivarium (format version {version}): update to open it",
        DamagedLink = "read-damaged-link": "the link is damaged or incomplete: ask for it again, and copy all of it",
        LinkTooLong = "read-link-too-long": "the link is longer than the limit of 32 KB",
        Zip = "read-zip": "the zip is truncated, damaged, encrypted or compressed in an unusual way",
        ZipEntries = "read-zip-entries": "the zip holds more files than the limit of 10,000",
        ZipWithoutPattern = "read-zip-without-pattern": "the zip holds no pattern file",
        InZip { name: String, cause: Box<ReadError> } = "read-in-zip": "{name}, in the zip: {cause}",
        RuleAlone { name: String } = "read-rule-alone": "this is the rule file for \"{name}\", with no pattern",
        MCellGame { game: String } = "read-mcell-game": "Vivarium does not run MCell's family of rules \"{game}\"",
        NoSuchPattern { number: usize, count: usize } = "read-no-such-pattern": "there is no pattern {number}: the last is pattern {count}",
        Named { name: String } = "read-named": "the link asks for a built-in pattern called \"{name}\"",
    }
}

vivarium_engine::messages! {
    /// Why a scene could not be written.
    pub enum WriteError {
        TooLarge { format: Format } = "write-too-large": "the pattern is too large for the {format} format, where the limits are 256 MiB and 2^32 cells: try macrocell (.mc)",
        TreeTooLarge = "write-tree-too-large": "the pattern is too large for a file: the limit is 256 MiB",
        LinkTooLong = "write-link-too-long": "the pattern is too large for a link, where the limit is 32 KB: share it as a file",
        ReadOnly { format: Format } = "write-read-only": "Vivarium reads the {format} format but does not write it",
        Limit { limit: Limit } = "write-limit": "{limit}",
        ZipTooLarge = "write-zip-too-large": "a zip is limited to 10,000 files and 256 MiB",
    }
}

vivarium_engine::messages! {
    /// Something to tell the user about a file that was read or written all the same.
    #[derive(Serialize, Deserialize)]
    pub enum Warning {
        OutsideGrid { count: u128 } = "warning-outside-grid": "live cells outside the rule's grid were left out: {count}",
        MovedOntoGrid = "warning-moved-onto-grid": "the pattern was moved to the middle of the rule's grid, so that it fits",
        Walls = "warning-walls": "the pattern has History walls (state 6), which were left out: without them it may evolve differently",
        NoEnd = "warning-no-end": "the cells stop short of the stated height with no final \"!\": the file may have been cut off",
        SecondPattern { count: usize } = "warning-second-pattern": "the text holds {count} patterns: only the first was opened",
        LettersLost = "warning-letters-lost": "some letters were lost, because the text is not UTF-8: save the file as UTF-8 to keep them",
        Orphans = "warning-orphans": "some nodes are not part of the last one: the file may have been cut off",
        CouldBeBoard = "warning-could-be-board": "this was read as a list of x,y pairs, but it could also be a board of 0s and 1s, two cells wide",
        CouldBeList = "warning-could-be-list": "this was read as a board of 0s and 1s, two cells wide, but it could also be a list of x,y pairs",
        TakenForTitle { line: usize, text: String } = "warning-taken-for-title": "line {line}, \"{text}\", is not all numbers, so it was taken for a title",
        IgnoredField { field: String } = "warning-ignored-field": "the scene's field \"{field}\" is unknown or out of range, and was ignored",
        RuleInComment { rule: String } = "warning-rule-in-comment": "the text mentions the rule {rule}, but the pattern opened under Conway's Life",
        OneOfSeveral { name: String, count: usize } = "warning-one-of-several": "the zip holds {count} patterns: only {name} was opened",
        ScriptUnread { command: String } = "warning-script-unread": "the script's command \"{command}\" could not be read, and was passed over",
        ScriptChangesCells { command: String } = "warning-script-changes-cells": "the script's command \"{command}\" cannot be followed, so the pattern may evolve differently than in LifeViewer",
        ScriptTooLarge = "warning-script-too-large": "the script passes a limit of 4 MiB, 5,000 annotations or 1,000 stops, so it is only a comment, and any cells that it pastes are left out",
        MarkupLost = "warning-guide-lost": "this format does not keep annotations, a tour or a script",
        RuleChangesLost = "warning-rule-changes-lost": "this format does not keep later changes of rule, so the tour will play differently: a scene (.ron) does",
        PuzzleLost = "warning-puzzle-lost": "this format keeps only the given cells of a puzzle",
        StatesLost = "warning-states-lost": "this format has only two states: the others were lost",
        RuleLost { rule: String, implied: String } = "warning-rule-lost": "this format does not keep the rule {rule}: the file will open as {implied}",
        RuleFileLost = "warning-rule-file-lost": "this format does not keep the rule's file",
        NotRun { setting: String } = "warning-not-run": "Vivarium does not run \"{setting}\", so the pattern will evolve differently than in MCell",
        PositionLost = "warning-position-lost": "this format does not keep the pattern's position",
        GenerationLost = "warning-generation-lost": "this format does not keep the generation",
        NotesLost = "warning-notes-lost": "this format does not keep the name, author or comments",
        WideForGolly = "warning-wide-for-golly": "Golly misreads plaintext rows of 20,000 cells or more: RLE has no such limit",
        FarForGolly = "warning-far-for-golly": "Golly reads coordinates beyond ±1,000,000,000 only from macrocell (.mc) files",
        BookmarksLost = "warning-bookmarks-lost": "this format does not keep bookmarks",
    }
}

impl ReadError {
    /// The error without its line number, or its file's name in a zip.
    pub fn cause(&self) -> &Self {
        match self {
            Self::AtLine { cause, .. } | Self::InZip { cause, .. } => cause.cause(),
            _ => self,
        }
    }

    pub(crate) fn unexpected(found: &str, format: Format) -> Self {
        Self::Unexpected { found: excerpt(found), format }
    }
}

impl Explain for Box<ReadError> {
    fn explain(&self) -> Text {
        ReadError::explain(self)
    }
}

impl From<Limit> for ReadError {
    fn from(limit: Limit) -> Self {
        Self::Limit { limit }
    }
}

impl From<RuleError> for ReadError {
    fn from(cause: RuleError) -> Self {
        Self::Rule { cause }
    }
}

impl From<Limit> for WriteError {
    fn from(limit: Limit) -> Self {
        Self::Limit { limit }
    }
}
