//! Why a rule is refused. Every message quotes the rule as it was written.

use serde::{Deserialize, Serialize};

use crate::Limit;
use crate::message::{Word, word};

messages! {
    /// Why a text is not a rule that Vivarium runs.
    #[derive(Serialize, Deserialize)]
    pub enum RuleError {
        Empty = "rule-empty": "the rule is empty: Conway's Life is B3/S23",
        Unknown { rule: String } = "rule-unknown":
            "unknown rule \"{rule}\": write a rule as B3/S23 or by a name such as HighLife, or supply its .rule file",
        Neighbours { rule: String, count: u32, most: u32 } = "rule-neighbours":
            "the rule \"{rule}\" counts {count} neighbours, but a cell has only {most}",
        Letter { rule: String, count: u32, letter: char } = "rule-letter":
            "in the rule \"{rule}\", {count}{letter} is not an arrangement of {count} neighbours",
        LettersNeedMoore { rule: String } = "rule-letters-need-moore":
            "the rule \"{rule}\" has letters, which need all eight neighbours or the hexagonal six",
        Map { rule: String } = "rule-map":
            "the rule \"{rule}\" should have 86, 22 or 6 base64 characters after MAP",
        Grid { rule: String } = "rule-grid":
            "the rule \"{rule}\" should end in a grid such as :P40,30, :T40,30, :T40+5,30, :K40*,30, :C40,30 or :S40, with sides of at most 2,000,000,000",
        TwistedGrid { rule: String } = "rule-twisted-grid":
            "the rule \"{rule}\" has a twisted or shifted grid, which Larger than Life, Margolus, cyclic and one-dimensional rules do not take",
        FilledGrid { rule: String, most: u32 } = "rule-filled-grid":
            "the rule \"{rule}\" fills empty space, so the sides of its grid are limited to {most}",
        MCell { rule: String, example: String } = "rule-mcell":
            "the MCell rule \"{rule}\" should be like {example}",
        BirthOnZero { rule: String } = "rule-birth-on-zero":
            "the rule \"{rule}\" makes empty space come alive (B0), which needs two states, or History with S8",
        Generations { rule: String } = "rule-generations":
            "the Generations rule \"{rule}\" has more states than the limit of 256",
        LargerThanLife { rule: String } = "rule-larger-than-life":
            "the Larger than Life rule \"{rule}\" should be like R5,C0,M1,S34..58,B34..45,NM or R2,C0,S6-9,12,B7-8,N+, with a range of at most 500 and at most 256 states",
        GaussianRange { rule: String, most: u32 } = "rule-gaussian-range":
            "the rule \"{rule}\" has the Gaussian neighbourhood (NG), whose range is limited to {most}",
        TooLong { rule: String } = "rule-too-long": "the rule \"{rule}\" is longer than the limit of 12,000 bytes",
        Wolfram { rule: String } = "rule-wolfram":
            "the Wolfram rule \"{rule}\" should have an even number from 0 to 254",
        Margolus { rule: String } = "rule-margolus":
            "the Margolus rule \"{rule}\" should list 16 numbers from 0 to 15, which keep empty space all dead or all alive",
        Table { rule: String } = "rule-table":
            "the rule \"{rule}\" is Hutton32, which only Golly's source code defines: Vivarium runs it only from a .rule file",
        Triangular { rule: String } = "rule-triangular":
            "\"{rule}\" is a rule for a triangular grid, which Vivarium does not run",
        Alternating { rule: String } = "rule-alternating":
            "\"{rule}\" alternates between two rules, which Vivarium does not run",
        Partitioned { rule: String } = "rule-partitioned":
            "\"{rule}\" is a partitioned (PCA) rule, which Vivarium does not run",
        File { name: String, line: usize, cause: RuleFileError } = "rule-file":
            "the rule file for \"{name}\", line {line}: {cause}",
        FileRefused { name: String, cause: RuleFileError } = "rule-file-refused":
            "the rule file for \"{name}\": {cause}",
    }
}

messages! {
    /// What is wrong with a rule file.
    #[derive(Serialize, Deserialize)]
    pub enum RuleFileError {
        Unreadable { reason: String } = "table-unreadable": "it cannot be read: {reason}",
        TooLarge = "table-too-large": "it is larger than the limit of 16 MiB",
        LongLine = "table-long-line": "the line is longer than the limit of 8,000 bytes",
        Heading = "table-heading":
            "it should start with @RULE and a name of up to 100 letters, digits and signs other than , : and #",
        LongName = "table-long-name": "its name is longer than the limit of 100 bytes",
        Limit { limit: Limit } = "table-limit": "{limit}",
        NoTable = "table-none": "it has no @TABLE or @TREE, and its name is not a rule",
        Missing { #[serde(deserialize_with = "word")] key: Word } = "table-missing": "{key} has to be given first",
        Repeated { #[serde(deserialize_with = "word")] key: Word } = "table-repeated": "{key} cannot change once it is given",
        Setting { #[serde(deserialize_with = "word")] key: Word, found: String, allowed: String } = "table-setting":
            "{key} is \"{found}\", but should be one of: {allowed}",
        Variable = "table-variable": "a variable should be defined as in var a={{0,1,2}}",
        Entry { found: String, states: u32 } = "table-entry":
            "\"{found}\" is neither a variable nor one of the {states} states",
        ShortLine { found: usize, expected: usize } = "table-short-line":
            "the line has {found} entries, but needs {expected}",
        Output { found: String } = "table-output":
            "the new state \"{found}\" has several values, and is not among the inputs",
        TooMany { most: usize } = "table-too-many":
            "with its variables and symmetries, the table passes its limit of {most} transitions",
        Node { found: String } = "table-node":
            "\"{found}\" is not a level, a state or an earlier node of the level below, as it should be here",
        NodeCount { found: usize, expected: usize } = "table-node-count":
            "the tree has {found} nodes, but num_nodes is {expected}: it may have been cut off",
        Root = "table-root": "the last node does not have a level for every neighbour and one for the cell",
        FillsSpace = "table-fills-space": "it changes empty space, which has to stay in state 0",
    }
}

impl From<Limit> for RuleFileError {
    fn from(limit: Limit) -> Self {
        Self::Limit { limit }
    }
}
