//! Handing a search to another SAT solver.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use clap::Args;

use super::output::{self, Failure};

#[derive(Args)]
pub struct OtherSolver {
    /// Print the problem as DIMACS, for a SAT solver such as Kissat, and do not search
    #[arg(long, conflicts_with_all = ["model", "json"])]
    pub dimacs: bool,
    /// Take the answer from what that solver printed; `-` is standard input
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
}

impl OtherSolver {
    pub fn model(&self) -> Result<Option<String>, Failure> {
        let Some(path) = &self.model else { return Ok(None) };
        let mut bytes = Vec::new();
        let read = match path.to_str() {
            Some("-") => std::io::stdin().read_to_end(&mut bytes),
            _ => File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)),
        };
        read.map_err(|cause| output::in_file(path, cause))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        if text.lines().any(|line| matches!(line.trim(), "s UNSATISFIABLE" | "UNSAT")) {
            return Err(output::in_file(path, "the solver says that there is no solution"));
        }
        Ok(Some(text))
    }
}
