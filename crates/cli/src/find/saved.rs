//! What a search has found, and the file that keeps that with its progress.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use vivarium_finder::periodic::{Checkpoint, Find, Finder, Goal, Known, Problem};

use crate::collide::rle;
use crate::output::{self, Failure};

const VERSION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Found {
    pub rle: String,
    pub apgcode: String,
    /// In the generation that has fewest cells.
    population: u32,
}

impl Found {
    pub fn new(find: &Find, problem: &Problem) -> Result<Self, Failure> {
        let rule = problem.plain_rule();
        let apgcode = find.identity.apgcode().unwrap_or_default().to_owned();
        Ok(Self { rle: rle(find.pattern.clone(), &rule)?, apgcode, population: find.population })
    }
}

#[derive(Serialize, Deserialize)]
struct Contents {
    version: u32,
    search: Value,
    patterns: Vec<Found>,
    /// How many of those earlier runs have given as the first or the next.
    reported: usize,
    checkpoint: Checkpoint,
}

pub struct Saved {
    path: Option<PathBuf>,
    contents: Contents,
}

impl Saved {
    /// Sets the finder to the place that the file has, or else to the start of its part.
    pub fn open(
        path: Option<&Path>,
        problem: &Problem,
        goal: Goal,
        part: Option<(u32, u32)>,
        finder: &mut Finder,
    ) -> Result<Self, Failure> {
        let cell = |it: &Known| json!([it.generation, it.x, it.y, it.is_alive]);
        let search = json!({
            "rule": problem.rule.to_string(),
            "size": [problem.width, problem.height],
            "period": problem.period,
            "move": [problem.dx, problem.dy],
            "symmetry": problem.symmetry.name(),
            "cells": Value::from_iter(problem.known.iter().map(cell)),
            "goal": goal,
            "part": part.map(|(part, parts)| [part + 1, parts]),
        });
        let contents = match path.filter(|path| path.exists()) {
            Some(path) => {
                read(path, &search, finder).map_err(|cause| output::in_file(path, cause))?
            }
            None => {
                part.into_iter().try_for_each(|(part, parts)| finder.keep_part(part, parts))?;
                let checkpoint = finder.checkpoint().clone();
                Contents { version: VERSION, search, patterns: Vec::new(), reported: 0, checkpoint }
            }
        };
        Ok(Self { path: path.map(Into::into), contents })
    }

    pub fn add(&mut self, found: Found, goal: Goal) {
        if goal == Goal::Smallest {
            self.contents.patterns.clear();
        }
        self.contents.patterns.push(found);
    }

    pub fn count(&self) -> usize {
        self.contents.patterns.len()
    }

    /// Whether the first or the next is wanted, and is there.
    pub fn has_next(&self, goal: Goal) -> bool {
        goal == Goal::First && self.contents.reported < self.count()
    }

    pub fn finds_to_report(&mut self, goal: Goal) -> Vec<Found> {
        let Contents { patterns, reported, .. } = &mut self.contents;
        if goal == Goal::First {
            return Vec::from_iter(patterns.get(*reported).cloned().inspect(|_| *reported += 1));
        }
        patterns.sort_by(|a, b| (a.population, &a.apgcode).cmp(&(b.population, &b.apgcode)));
        patterns.clone()
    }

    pub fn save(&mut self, finder: &Finder) -> Result<(), Failure> {
        let Some(path) = &self.path else { return Ok(()) };
        self.contents.checkpoint = finder.checkpoint().clone();
        output::replace_file(path, &serde_json::to_vec(&self.contents)?)
    }
}

fn read(path: &Path, search: &Value, finder: &mut Finder) -> Result<Contents, Failure> {
    let contents = serde_json::from_slice::<Contents>(&std::fs::read(path)?)
        .map_err(|cause| format!("this is not the progress of a search: {cause}"))?;
    if contents.version != VERSION {
        return Err("this was saved by a later version of Vivarium".into());
    }
    let mut fields = search.as_object().into_iter().flatten();
    if let Some((name, _)) = fields.find(|(name, value)| contents.search[name] != **value) {
        return Err(format!("this is the progress of a search with another {name}").into());
    }
    finder.resume(contents.checkpoint.clone())?;
    Ok(contents)
}
