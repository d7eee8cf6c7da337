//! Finding rule files, and the rule of a command that has no input.

use std::path::PathBuf;

use clap::Args;
use vivarium_engine::Rule;
use vivarium_library::parse_rule;

use super::output::Failure;

#[derive(Args)]
pub struct RuleChoice {
    /// The rule, such as B36/S23 or HighLife; Life unless given
    #[arg(long)]
    rule: Option<String>,
    /// Another folder of rule files, beside `rules` in the data folder
    #[arg(long, value_name = "FOLDER", value_parser = folder)]
    rules: Vec<PathBuf>,
}

impl RuleChoice {
    pub fn rule(&self) -> Result<Rule, Failure> {
        self.rule.as_deref().map_or(Ok(Rule::life()), |text| Ok(parse_rule(text, &self.rules)?))
    }
}

#[derive(Args)]
pub struct RuleList {
    /// A rule, such as B36/S23 or HighLife; it may be repeated
    #[arg(long, default_value = "B3/S23")]
    rule: Vec<String>,
    /// Another folder of rule files, beside `rules` in the data folder
    #[arg(long, value_name = "FOLDER", value_parser = folder)]
    rules: Vec<PathBuf>,
}

impl RuleList {
    pub fn rules(&self) -> Result<Vec<Rule>, Failure> {
        self.rule.iter().map(|text| Ok(parse_rule(text, &self.rules)?)).collect()
    }
}

pub fn folder(name: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(name)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}
