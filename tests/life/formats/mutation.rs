//! A seeded fuzzer for the readers: whatever a file turns into, it is refused or it opens, and
//! what opens can be saved and opened again.
//!
//! `VIVARIUM_FUZZ=1000000 cargo test --test life mutation` tries that many files for each reader.
//! A mutant that gets a new kind of answer joins the corpus, which leads the search deeper.

use std::collections::HashSet;
use std::fs;
use std::panic::{self, AssertUnwindSafe};

use fastrand::Rng;
use vivarium::life::format::{Format, Reader};
use vivarium::life::{Pattern, RuleFile, Scene, format, step};

use super::states::written;
use super::{FADE, TREE, test_file, zipped};

const WORDS: &[&str] = &[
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
    "255",
    "256",
    "=",
    "a",
    "yO",
    "@!",
    "[/code]",
    "[M2]",
    "\nx = 1, y = 1\n",
    "\n#L ",
    "\n#RULE ",
    "\n@RULE Fade\n",
    "\n@TABLE\n",
    "\n@TREE\n",
    "\n@COLORS\n",
    "\nvar a=",
    "permute",
];

const EXTRA_SEEDS: &[&str] = &[
    "#pattern=x%3D3,y%3D3%0Abo$2bo$3o!",
    "{\"name\": \"a\", \"rule\": \"B2/S\", \"cells\": [{\"x\": 1, \"y\": 2}]}",
    "0,1\n1,1\n",
    "0110\n1001\n",
    "https://example.org/object/xp2_1w1x1y21zg/b3s23",
    "x = 5, y = 2, rule = 23/2/256:K9*,9\nA.2pB$3yO!",
    "[M2]\n#R WireWorld\n1 0 1 2 3\n2 1 0 0 1\n3 2 2 0 2",
    "(version: 2, rule: \"/2/3\", cells: Rle(x: 0, y: 0, rows: \"AB$AB!\"))",
    "#MCell 4.20\n#GAME Generations\n#RULE 345/2/30\n#BOARD 60x40\n#WRAP 1\n#D Hi\n#L A.2B$\n#L aA",
    "#MCell 4.20\n#GAME Cyclic CA\n#RULE R2/T4/C5/NN\n#BOARD 20x20\n#D A\nb\n#L AB$2C",
    "#MCell 4.20\n#GAME 1-D totalistic\n#RULE R2,C9,M1,S1,B0\n#BOARD 20x9\n#WRAP 1\n#L A.B",
    "#MCell 4.20\n#GAME Weighted Generations\n#RULE WeightedGen,C3,SW0;2;1,PW1;1;1;1;1;1;1;1,RS4,RB4\n#L AB",
    "#MCell 4.20\n#GAME Rules table\n#RULE 1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,2,1\n#BOARD 9x9\n#L 3A",
    "#MCell 4.20\n#GAME General binary\n#RULE C4,NN,S16a,Baabab11a\n#BOARD 9x9\n#L 3A",
    "#MCell 3.00\n#GOLLY WireWorld\n#RULE 1,0,0\n#L BA12C2$.C",
    "#MCell 4.00\n#RULE R2,C0,M1,S4..8,B3..5,NM\n#BOARD 9x9\n#L 3A$A.A",
    "! A remark\n2k5h@!\n.O2.2O2\n3O\n",
];

const ORNATE: &str = "@RULE Fade
A description.
@TABLE
n_states:4
neighborhood:Moore
symmetries:rotate4reflect
var a={0,1,2}
var b={a,3}
0,1,a,a,b,0,0,0,0,a # a remark
1000000002
@COLORS
1 255 200 0
0 0 0 9 9 9
@NAMES
1 Flame
@ICONS
XPM
";

/// The formats that carry a rule file.
const CARRIERS: [Format; 4] = [Format::Rle, Format::Macrocell, Format::Ron, Format::Link];

fn corpus(format: Format) -> Vec<Vec<u8>> {
    let files = ["inputs/good", "fixtures"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(test_file(folder)).unwrap());
    let mut corpus: Vec<_> = files.map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    corpus.extend(EXTRA_SEEDS.iter().map(|&seed| seed.into()));
    let rle = "x = 3, y = 1, rule = Fade\nA.A!\n";
    for file in [FADE, TREE] {
        let scene = format::read(format!("{rle}{file}").as_bytes()).unwrap().scene;
        corpus.extend(CARRIERS.map(|format| written(&scene, format).into()));
        corpus.push(zipped(&[("a.rle", rle), ("rules/Fade.rule", file)]));
    }
    corpus.push(zipped(&[("readme", "Hi."), ("a.txt", "2o$2o!")]));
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
    let (place, new) = match random.u8(..9) {
        0 => (short, vec![random.u8(..)]),
        1 => (short, vec![random.u8(b' '..=b'~')]),
        2 => (long, vec![]),
        3 => (long.start..file.len(), vec![]),
        4 => (short, donor[borrowed].to_vec()),
        5 => (long.clone(), file[long].repeat(random.usize(2..40))),
        // A zip survives only changes that keep its length.
        6 => (long.clone(), vec![random.choice([0, 1, 255]).unwrap(); long.len()]),
        _ => (short, WORDS[random.usize(..WORDS.len())].into()),
    };
    file.splice(place, new);
}

/// Checks one file, and sums up the answer without its details.
fn answer(file: &[u8], format: Option<Format>) -> String {
    match format.into_iter().fold(format::Reader::new(), format::Reader::format).read(file) {
        Ok(opened) => {
            let saved = format::write(&opened.scene, Format::Ron).unwrap();
            assert_eq!(format::read(&saved.bytes).unwrap().scene, opened.scene);
            let size = opened.scene.pattern.bounds().map(|bounds| bounds.area().ilog2() / 4);
            format!("{} {size:?} {}", opened.format, opened.warnings.len())
        }
        Err(error) => gist(&error.cause().to_string()),
    }
}

/// A message without its quotations and numbers.
fn gist(message: &str) -> String {
    let words = message.split('"').step_by(2).take(2).flat_map(str::chars);
    words.filter(|c| c.is_alphabetic()).take(40).collect()
}

/// The same for a rule file. Its rule has to run, and to come back from every format that carries it.
fn rule_answer(file: &[u8]) -> String {
    match RuleFile::parse(&String::from_utf8_lossy(file)).and_then(|file| file.rule()) {
        Ok(rule) => {
            let cells = (0..9).map(|at| ((at % 3, at / 3), (at as u16 % rule.states()) as u8));
            let mut scene =
                Scene::new(step(&Pattern::from_states(cells).unwrap(), &rule).unwrap().0);
            scene.rule = rule;
            for format in CARRIERS {
                let text = written(&scene, format);
                let opened = Reader::new().read(text.as_bytes());
                assert_eq!(opened.map(|it| it.scene).as_ref(), Ok(&scene), "{text}");
            }
            format!("{} {}", scene.rule.states(), scene.pattern.population())
        }
        Err(error) => gist(&error.to_string()),
    }
}

/// Tries mutants of `corpus`, and gives the kinds of answer that they got.
fn fuzz(mut corpus: Vec<Vec<u8>>, answer: impl Fn(&[u8]) -> String) -> HashSet<String> {
    let rounds = std::env::var("VIVARIUM_FUZZ").map_or(1500, |rounds| rounds.parse().unwrap());
    let (mut random, mut answers) = (Rng::with_seed(rounds), HashSet::new());
    for _ in 0..rounds {
        let mut file = corpus[random.usize(..corpus.len())].clone();
        for _ in 0..random.u8(1..4) {
            mutate(&mut file, &corpus[random.usize(..corpus.len())], &mut random);
        }
        let Ok(answer) = panic::catch_unwind(AssertUnwindSafe(|| answer(&file))) else {
            panic!("b\"{}\"", file.escape_ascii());
        };
        if file.len() < 2000 && answers.insert(answer) {
            corpus.push(file);
        }
    }
    answers
}

#[test]
fn mutated_files_open_or_are_refused() {
    for &format in Format::ALL {
        let stated = |file: &[u8]| file.len().is_multiple_of(2).then_some(format);
        let answers = fuzz(corpus(format), |file| answer(file, stated(file)));
        assert!(answers.len() > 3, "{format}: {answers:?}");
    }
}

#[test]
fn mutated_rule_files_run_or_are_refused() {
    for seeds in [&[FADE, ORNATE][..], &[TREE]] {
        let answers = fuzz(seeds.iter().map(|&seed| seed.into()).collect(), rule_answer);
        assert!(answers.len() > 8, "{answers:?}");
    }
}
