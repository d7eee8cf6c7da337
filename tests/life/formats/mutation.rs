//! A seeded fuzzer for the readers: whatever a file turns into, it is refused or it opens, and
//! what opens can be saved and opened again.
//!
//! `VIVARIUM_FUZZ=1000000 cargo test --test life mutation` tries that many files for each reader.
//! A mutant that gets a new kind of answer joins the corpus, which leads the search deeper.

use std::collections::HashSet;
use std::{fs, panic};

use fastrand::Rng;
use vivarium::life::format::{self, Format};

use super::test_file;

const WORDS: [&str; 52] = [
    "\n",
    "\r",
    " ",
    "\t",
    ",",
    ";",
    ":",
    "\"",
    "\\",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    "#",
    "!",
    "$",
    "o",
    "*",
    "-",
    "0",
    "1",
    "é",
    "…",
    "32",
    "64",
    "65",
    "4294967295",
    "4611686018427387904",
    "9223372036854775807",
    "-9223372036854775808",
    "99999999999999999999",
    "1e400",
    "x = ",
    "rule = ",
    "History",
    ":T5,0",
    "MAP",
    "#P ",
    "#R ",
    "#CXRLE Pos=",
    "```",
    "[code]",
    "/*",
    "r#\"",
    "pA",
    "y",
    "\"x\":",
    "\"cells\":",
    "%",
    "true",
];

const EXTRA_SEEDS: [&str; 5] = [
    "#pattern=x%3D3,y%3D3%0Abo$2bo$3o!",
    "{\"name\": \"a\", \"rule\": \"B2/S\", \"cells\": [{\"x\": 1, \"y\": 2}]}",
    "0,1\n1,1\n",
    "0110\n1001\n",
    "https://example.org/object/xp2_1w1x1y21zg/b3s23",
];

fn corpus(format: Format) -> Vec<Vec<u8>> {
    let files = ["inputs/good", "fixtures"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(test_file(folder)).unwrap());
    let mut corpus: Vec<_> = files.map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    corpus.extend(EXTRA_SEEDS.map(Vec::from));
    corpus.retain(|file| format::read(file).unwrap().format == format);
    corpus.sort();
    corpus
}

fn mutate(file: &mut Vec<u8>, donor: &[u8], random: &mut Rng) {
    let mut span = |length: usize, most: usize| {
        let start = random.usize(..=length);
        start..length.min(start + random.usize(..=most))
    };
    let (short, long, borrowed) =
        (span(file.len(), 1), span(file.len(), 12), span(donor.len(), 40));
    let (place, new) = match random.u8(..8) {
        0 => (short, vec![random.u8(..)]),
        1 => (short, vec![random.u8(b' '..=b'~')]),
        2 => (long, vec![]),
        3 => (long.start..file.len(), vec![]),
        4 => (short, donor[borrowed].to_vec()),
        5 => (long.clone(), file[long].repeat(random.usize(2..40))),
        _ => (short, WORDS[random.usize(..WORDS.len())].into()),
    };
    file.splice(place, new);
}

/// Checks one file, and sums up the answer without its details.
fn answer(file: &[u8], format: Option<Format>) -> String {
    match format.map_or_else(|| format::read(file), |format| format::read_as(file, format)) {
        Ok(opened) => {
            let saved = format::write(&opened.scene, Format::Ron).unwrap();
            assert_eq!(format::read(&saved.bytes).unwrap().scene, opened.scene);
            let size = opened.scene.pattern.bounds().map(|bounds| bounds.area().ilog2() / 4);
            format!("{} {size:?} {}", opened.format, opened.warnings.len())
        }
        Err(error) => error
            .cause()
            .to_string()
            .split('"')
            .step_by(2)
            .take(2)
            .flat_map(str::chars)
            .filter(|c| c.is_alphabetic())
            .take(40)
            .collect(),
    }
}

#[test]
fn mutated_files_open_or_are_refused() {
    let rounds = std::env::var("VIVARIUM_FUZZ").map_or(1500, |rounds| rounds.parse().unwrap());
    for &format in Format::ALL {
        let (mut corpus, mut answers) = (corpus(format), HashSet::new());
        let mut random = Rng::with_seed(rounds);
        for _ in 0..rounds {
            let mut file = corpus[random.usize(..corpus.len())].clone();
            for _ in 0..random.u8(1..4) {
                mutate(&mut file, &corpus[random.usize(..corpus.len())], &mut random);
            }
            let stated = random.bool().then_some(format);
            let Ok(answer) = panic::catch_unwind(|| answer(&file, stated)) else {
                panic!("as {stated:?}: b\"{}\"", file.escape_ascii());
            };
            if file.len() < 2000 && answers.insert(answer) {
                corpus.push(file);
            }
        }
        assert!(answers.len() > 3, "{format}: {answers:?}");
    }
}
