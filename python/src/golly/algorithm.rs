//! Golly's algorithms. Scripts name them and read their names, but `auto` runs every rule.

use vivarium_engine::rule::Family;
use vivarium_engine::{Grid, Rule};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Algorithm {
    QuickLife,
    HashLife,
    Generations,
    LargerThanLife,
    VonNeumann,
    Super,
    RuleLoader,
}

impl Algorithm {
    /// In the order of Golly's menu.
    pub const ALL: [Self; 7] = [
        Self::QuickLife,
        Self::HashLife,
        Self::Generations,
        Self::LargerThanLife,
        Self::VonNeumann,
        Self::Super,
        Self::RuleLoader,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::QuickLife => "QuickLife",
            Self::HashLife => "HashLife",
            Self::Generations => "Generations",
            Self::LargerThanLife => "Larger than Life",
            Self::VonNeumann => "JvN",
            Self::Super => "Super",
            Self::RuleLoader => "RuleLoader",
        }
    }

    /// Older scripts call RuleLoader by the names of the two that it replaced.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = if matches!(name, "RuleTable" | "RuleTree") { "RuleLoader" } else { name };
        Self::ALL.into_iter().find(|algorithm| algorithm.name().eq_ignore_ascii_case(name))
    }

    /// The first that runs `rule`.
    pub fn of(rule: &Rule) -> Self {
        match rule.family() {
            Family::Binary(_) => Self::QuickLife,
            Family::Generations(..) => Self::Generations,
            Family::Ranged(_) => Self::LargerThanLife,
            Family::Marked(..) => Self::Super,
            _ if matches!(&*bare_name(rule), "JvN29" | "Nobili32" | "Hutton32") => Self::VonNeumann,
            _ => Self::RuleLoader,
        }
    }

    pub fn runs(self, rule: &Rule) -> bool {
        match (self, Self::of(rule)) {
            (Self::HashLife, Self::QuickLife) => true,
            (Self::RuleLoader, Self::QuickLife | Self::Super) => {
                matches!(&*bare_name(rule), "B3/S23" | "LifeHistory")
            }
            (this, first) => this == first,
        }
    }

    /// The rule that replaces one that it does not run.
    pub fn default_rule(self) -> &'static str {
        match self {
            Self::QuickLife | Self::HashLife | Self::RuleLoader => "B3/S23",
            Self::Generations => "12/34/3",
            Self::LargerThanLife => "R1,C0,M0,S2..3,B3..3,NM",
            Self::VonNeumann => "JvN29",
            Self::Super => "LifeSuper",
        }
    }

    pub fn default_base(self) -> u32 {
        if matches!(self, Self::QuickLife | Self::LargerThanLife) { 10 } else { 8 }
    }
}

fn bare_name(rule: &Rule) -> String {
    rule.with_grid(Grid::ENDLESS).to_string()
}
