//! The limits that stop an operation. The board is always left as it was.

use serde::{Deserialize, Serialize};

use crate::message::{Word, word};

messages! {
    /// Why the simulation refused to do something.
    #[derive(Serialize, Deserialize)]
    pub enum Limit {
        Coordinates = "limit-coordinates": "cells would pass the coordinate limit of ±2^62",
        Generations = "limit-generations": "the generation would pass the limit of 2^128",
        Memory { mib: u64 } = "limit-memory": "this needs more than the memory limit of {mib} MiB",
        TooIntricate = "limit-intricate": "the pattern is too large to move within the memory limit",
        SoupTooLarge = "limit-soup": "a random fill is limited to the area of 16,384 × 16,384 cells",
        UnsupportedRule { #[serde(deserialize_with = "word")] engine: Word, rule: String } = "limit-rule":
            "the {engine} engine cannot run the rule {rule}",
        Oversized { #[serde(deserialize_with = "word")] engine: Word } = "limit-oversized":
            "the pattern is too large for the {engine} engine",
        FillsSpace = "limit-fills-space": "this rule fills empty space, so its board has no separate objects to examine",
        StillPasting = "limit-still-pasting":
            "the script is still pasting cells at the last generation that can be examined",
        FillTooLarge { most: u64 } = "limit-fill": "this fill is limited to {most} cells a side",
        WorkerLost = "limit-worker":
            "the browser stopped the background work or could not start it, perhaps for lack of memory",
    }
}
