//! The command line: one file a subcommand.
#![cfg(not(target_arch = "wasm32"))]

mod catalysts;
mod census;
mod collide;
mod compare;
mod copies;
mod dimacs;
mod experiment;
mod find;
mod haul;
mod home;
mod identify;
mod input;
mod list;
mod lock;
mod machine;
mod merge;
mod number;
mod output;
mod pattern_file;
mod progress;
mod recipes;
mod render;
mod rules;
mod run;
mod search;
mod series;
mod solve;
mod soup;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Conway's Game of Life, without the window.
#[derive(Parser)]
#[command(name = "vivarium-cli", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Series(series::Series),
    Experiment(experiment::Experiment),
    Identify(identify::Identify),
    Census(census::Census),
    Search(search::Search),
    Merge(merge::Merge),
    Soup(soup::Soup),
    Collide(collide::Collide),
    Recipes(recipes::Recipes),
    Find(find::Find),
    Parent(solve::Parent),
    Complete(solve::Complete),
    Catalysts(catalysts::Catalysts),
    Match(copies::Match),
    Render(render::Render),
    Compare(compare::Compare),
    List(list::List),
}

/// Runs the command that the program's arguments ask for.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(command) => command.run(),
        Command::Series(command) => command.run(),
        Command::Experiment(command) => command.run(),
        Command::Identify(command) => command.run(),
        Command::Census(command) => command.run(),
        Command::Search(command) => command.run(),
        Command::Merge(command) => command.run(),
        Command::Soup(command) => command.run(),
        Command::Collide(command) => command.run(),
        Command::Recipes(command) => command.run(),
        Command::Find(command) => command.run(),
        Command::Parent(command) => command.run(),
        Command::Complete(command) => command.run(),
        Command::Catalysts(command) => command.run(),
        Command::Match(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::List(command) => command.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            output::tell("error", failure);
            ExitCode::FAILURE
        }
    }
}
