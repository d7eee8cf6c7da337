//! Patterns and rules through serde, for sending them between threads and programs.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

use crate::paste::parse_with_file;
use crate::pattern::{NodeTable, Pattern};
use crate::rule::{Rule, RuleFile};

/// A pattern is its distinct nodes, and the number of its root.
impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let mut nodes = ByteBuf::new();
        let root = NodeTable::default().add(self, &mut nodes);
        (nodes, root).serialize(output)
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let ((nodes, root), mut table) =
            (<(ByteBuf, u32)>::deserialize(input)?, NodeTable::default());
        let pattern = table.apply(&nodes).and_then(|()| table.pattern(root));
        pattern.ok_or(D::Error::custom("these nodes are not a pattern"))
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        (self.to_string(), self.file(), self.is_odd()).serialize(output)
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (name, file, is_odd) = <(String, Option<RuleFile>, bool)>::deserialize(input)?;
        let rule = parse_with_file(&name, file).ok_or(D::Error::custom("this is not a rule"))?;
        Ok(rule.at(is_odd.into()))
    }
}

impl Serialize for RuleFile {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        [self.text(), self.other_sections()].concat().serialize(output)
    }
}

impl<'de> Deserialize<'de> for RuleFile {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(input)?).map_err(D::Error::custom)
    }
}
