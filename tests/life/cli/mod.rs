//! `vivarium-cli`, run as a process.

mod analysis;
mod collide;
mod compare;
mod films;
mod finder;
mod growth;
mod list;
#[cfg(target_os = "linux")]
mod memory;
mod output;
mod pastes;
mod pictures;
mod recipes;
mod rules;
mod run;
mod search;
mod series;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const GLIDER: &str = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!";

/// A folder that is both the working directory and the player's data folder.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(TempDir::new().unwrap());
        fs::write(home.path("glider.rle"), GLIDER).unwrap();
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, arguments: &str, input: &str) -> Output {
        let mut child = Command::new(env!("CARGO_BIN_EXE_vivarium-cli"))
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env("VIVARIUM_HOME", self.0.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    }

    /// The JSON report, and what was said on standard error.
    fn report(&self, arguments: &str, input: &str) -> (Value, String) {
        let output = self.run(&format!("{arguments} --json"), input);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{arguments}: {said}");
        (serde_json::from_slice(&output.stdout).unwrap(), said)
    }

    fn assert_fails(&self, arguments: &str, input: &str, status: i32, reason: &str) {
        let output = self.run(arguments, input);
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), &output.stdout[..]),
            (Some(status), &b""[..]),
            "{arguments}"
        );
        assert!(said.contains(reason), "{arguments}: {said}");
    }
}
