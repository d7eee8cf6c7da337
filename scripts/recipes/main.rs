//! Prints the table of recipes, which is the same on any machine.
//!
//!     cargo run --release --no-default-features --example recipes > table.tsv
//!     mv table.tsv crates/library/assets/recipes.tsv
//!
//! Each round takes one more glider. It tries the `collisions` of that many, and `hits` with one
//! glider what the last round made. For each object a `shortlist` keeps the attempts that leave
//! least beside it. Those are `verified`, and the next round hits them, which may clear what is
//! left or make something new.

mod attempt;
mod collisions;
mod hits;
mod shortlist;
mod verified;

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use shortlist::Shortlist;
use verified::Verified;
use vivarium_library::{Glider, commonest};

const MOST_GLIDERS: usize = 12;

fn main() {
    let (mut table, mut clean) = (BTreeMap::<String, Vec<Verified>>::new(), BTreeSet::new());
    let mut targets = Vec::new();
    for count in 2..=MOST_GLIDERS {
        let hits = targets.par_iter().flat_map_iter(hits::attempts);
        let shortlist = Shortlist::of(collisions::attempts(count).chain(hits), &clean);
        let verified = shortlist.into_attempts().into_par_iter();
        let mut verified = Vec::from_par_iter(verified.filter_map(|it| Verified::new(it.0, &it.1)));
        verified.sort_by_key(Verified::rank);

        targets.clear();
        for attempt in verified {
            if clean.contains(&attempt.apgcode) {
                continue;
            }
            if attempt.debris == 0 {
                let rows = table.entry(attempt.apgcode.clone()).or_default();
                if attempt.escaping == 0 {
                    clean.insert(attempt.apgcode.clone());
                }
                if attempt.escaping == 0 || rows.is_empty() {
                    rows.insert(0, attempt.clone());
                }
            }
            targets.push(attempt);
        }
        eprintln!("{count} gliders: {} objects, {} of them clean", table.len(), clean.len());
    }

    println!("# Made by scripts/recipes.");
    let mut objects = Vec::from_iter(table);
    objects.sort_by_cached_key(|(apgcode, _)| commonest().take_while(|it| it != apgcode).count());
    for Verified { apgcode, generations, escaping, gliders, .. } in
        objects.into_iter().flat_map(|(_, rows)| rows)
    {
        let text = |it: &Glider| format!("\t{},{},{}", it.direction, it.lane, it.delay);
        println!(
            "{apgcode}\t{generations}\t{escaping}{}",
            String::from_iter(gliders.iter().map(text))
        );
    }
}
