//! The variants of each error and warning, with their fields' types, checked at compile time.

use vivarium::life::analysis::GaveUp;
use vivarium::life::format::{Format, ReadError, Warning, WriteError};
use vivarium::life::{CountError, Limit, RuleError};
use vivarium::picture::PictureError;

macro_rules! variants {
    ($name:ident: $($variant:ident $({ $($field:ident: $type:ty),+ })?),+ $(,)?) => {
        const _: fn($name) = |value| match value {
            $($name::$variant { $($($field,)+)? .. } => { $($(let _: $type = $field;)+)? })+
            _ => {}
        };
    };
}

variants! { CountError:
    Malformed { text: String },
    TooLarge { text: String },
}

variants! { GaveUp:
    Restless { generation: u128 },
    Crowded { generation: u128, limit: u128 },
}

variants! { Limit:
    Coordinates,
    Generations,
    Memory { mib: u64 },
    TooIntricate,
    SoupTooLarge,
    UnsupportedRule { engine: &'static str, rule: String },
    Oversized { engine: &'static str },
}

variants! { PictureError:
    Size { least: u32, most: u32 },
    Frames { most: u32 },
    TooHeavy { mib: u64 },
    NoLoop,
    LongLoop { period: u64, most: u32 },
    Stopped { limit: Limit },
    Encoder { reason: String },
}

variants! { ReadError:
    AtLine { line: usize, cause: Box<ReadError> },
    Empty,
    Unrecognised,
    Foreign { kind: &'static str },
    Binary,
    Gzip,
    FileTooLarge,
    TooManyCells,
    Limit { limit: Limit },
    Rule { cause: RuleError },
    Unexpected { found: String, format: Format },
    NotWhole { found: String },
    Generation { found: String },
    CutOff,
    NoCells,
    State { state: u32, rule: String },
    UndefinedNode { node: u64 },
    NodeLevel { node: u64, level: u64 },
    NotAPair,
    MissingValue,
    NotAState { found: String },
    Ragged { found: u32, expected: u32 },
    NotABoard,
    Unclosed,
    TooDeep,
    BareApgcode { code: String },
    DamagedApgcode { code: String },
    Scene { cause: String },
    NewerVersion { version: u64 },
    DamagedLink,
    LinkTooLong,
    Named { name: String },
}

variants! { RuleError:
    Empty,
    Unknown { rule: String },
    Neighbours { rule: String, count: u32, most: u32 },
    Letter { rule: String, count: u32, letter: char },
    LettersNeedMoore { rule: String },
    Map { rule: String },
    Grid { rule: String },
    TwistedGrid { rule: String },
    BirthOnZero { rule: String },
    Generations { rule: String },
    LargerThanLife { rule: String },
    Wolfram { rule: String },
    Table { rule: String },
}

variants! { Warning:
    OutsideGrid { count: u128 },
    MovedOntoGrid,
    Walls,
    NoEnd,
    SecondPattern,
    Orphans,
    CouldBeBoard,
    CouldBeList,
    TakenForTitle { line: usize },
    IgnoredField { field: String },
    RuleInComment { rule: String },
    RuleLost { rule: String, implied: String },
    PositionLost,
    GenerationLost,
    NotesLost,
    WideForGolly,
    FarForGolly,
}

variants! { WriteError:
    TooLarge { format: Format },
    TreeTooLarge,
    LinkTooLong,
    ReadOnly { format: Format },
    Limit { limit: Limit },
}
