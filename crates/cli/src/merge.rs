//! `vivarium-cli merge`: joins the parts of a search.

use std::path::PathBuf;

use clap::Args;

use super::haul;
use super::output::{self, Failure};

/// Join the results of searches that ran different soups of one seed
#[derive(Args)]
pub struct Merge {
    /// Files that hold the output of `search --json` or of `merge --json`
    #[arg(required = true, value_name = "RESULT.json")]
    results: Vec<PathBuf>,
    /// Report in JSON
    #[arg(long)]
    json: bool,
}

impl Merge {
    pub fn run(self) -> Result<(), Failure> {
        let mut whole = haul::read(&self.results[0])?;
        for path in &self.results[1..] {
            whole.merge(&haul::read(path)?).map_err(|cause| output::in_file(path, cause))?;
        }
        if let [before, after, ..] = whole.ranges() {
            let (first, last) = (before.end, after.start - 1);
            output::tell(
                "warning",
                format_args!("the parts leave gaps, first soups {first} to {last}"),
            );
        }
        haul::print(&whole, self.json)
    }
}
