//! Cells with states, and the rule files that come with them.

use fastrand::Rng;
use vivarium::life::format::{Format, Reader, Warning};
use vivarium::life::{Grid, Pattern, Rule, RuleFile, Scene, format, step};

use super::{FADE, TREE, assert_refused, cells, glider, open};

fn scene(rule: Rule, pattern: Pattern) -> Scene {
    let mut scene = Scene::new(pattern);
    scene.rule = rule;
    scene
}

pub fn written(scene: &Scene, format: Format) -> String {
    match format {
        Format::Link => format::link(scene, "https://example.org/").unwrap(),
        _ => String::from_utf8(format::write(scene, format).unwrap().bytes).unwrap(),
    }
}

fn row(states: &[u8]) -> Pattern {
    Pattern::from_states((0..).zip(states).map(|(x, &state)| ((x, 0), state))).unwrap()
}

#[test]
fn states_and_rules_survive_every_format_that_has_them() {
    let names = "/2/3 23/2/256 2-a/2ci/25:K200*,200 LifeHistory B36/S23Super LifeInvestigator \
        R2,C30,S2-4,B3,5,N+ WireWorld:T200,200 JvN29 B013568/S01 W110";
    let rules = names.split(' ').map(|text| text.parse::<Rule>().unwrap());
    let files = [FADE.to_owned(), FADE.replace("n_states:3", "n_states:200")];
    let mut random = Rng::with_seed(1970);
    for rule in rules.chain(files.map(|text| RuleFile::parse(&text).unwrap().rule().unwrap())) {
        for (count, reach) in [(0, 1), (1, 90), (9, 2), (40, 90), (900, 20)] {
            let cells = (0..count).map(|_| {
                let cell = (random.i64(-reach..reach), random.i64(-reach..reach));
                (cell, random.u16(1..rule.states()) as u8)
            });
            let mut scene = scene(rule.clone(), Pattern::from_states(cells).unwrap());
            scene.generation = random.u128(..4);
            for format in [Format::Rle, Format::Macrocell, Format::Ron, Format::Link] {
                let text = written(&scene, format);
                let opened = Reader::new().read(text.as_bytes());
                assert_eq!(opened.map(|it| it.scene).as_ref(), Ok(&scene), "{text}");
            }
        }
    }
}

#[test]
fn states_are_spelled_as_in_golly() {
    let pattern = row(&[1, 0, 24, 25, 25, 48, 49, 255]);
    let rle = written(&scene("/2/256".parse().unwrap(), pattern.clone()), Format::Rle);
    assert!(rle.contains("A.X2pApXqAyO!"), "{rle}");
    assert_eq!(open("x = 8, y = 1, rule = /2/256\nA.X2pApXqAyO!").scene.pattern, pattern);
    assert_refused("x = 1, y = 1, rule = /2/3\nC!", "has no cell state 3");
    assert_refused("[M2]\n#R /2/3\n1 0 1 2 3", "has no cell state 3");
    assert_refused("[M2]\n#R /2/4\n1 0 1 2 3\n#R /2/3", "has no cell state 3");
}

#[test]
fn a_format_with_two_states_warns_of_the_others() {
    let scene = scene("/2/3".parse().unwrap(), row(&[1, 2]));
    let warnings = format::write(&scene, Format::Plaintext).unwrap().warnings;
    assert!(warnings.iter().any(|it| matches!(it, Warning::StatesLost)), "{warnings:?}");
}

#[test]
fn marks_are_kept_unless_they_are_to_be_dropped() {
    let marked = "x = 5, y = 1, rule = LifeHistory\nABCDE!";
    let kept = open(marked).scene;
    assert_eq!((kept.rule.states(), kept.pattern), (7, row(&[1, 2, 3, 4, 5])));
    assert_eq!("LifeHistory".parse(), Ok(kept.rule));
    let flat = Reader::new().drop_marks().read(marked.as_bytes()).unwrap().scene;
    assert_eq!((flat.rule, flat.pattern), (Rule::life(), cells([(0, 0), (2, 0), (4, 0)])));
    let coloured = b"x = 3, y = 3, rule = LifeSuper\nBM$2NpA$CEG!";
    assert_eq!(Reader::new().drop_marks().read(coloured).unwrap().scene.pattern, glider());
    let walled = Reader::new().drop_marks().read(marked.replace('E', "F").as_bytes()).unwrap();
    assert_eq!(walled.scene.pattern, cells([(0, 0), (2, 0)]));
    assert!(matches!(walled.warnings[..], [Warning::Walls]));
}

#[test]
fn a_rule_file_comes_with_the_pattern_or_is_supplied() {
    let rle = "x = 2, y = 1, rule = Fade\nAB!\n";
    assert_refused(rle, "supply its .rule file");
    let others = [RuleFile::parse(&FADE.replace("n_states:3", "n_states:4")).unwrap()];
    let states = |text: &str| {
        Reader::new().rule_files(&others).read(text.as_bytes()).unwrap().scene.rule.states()
    };
    assert_eq!((states(rle), states(&format!("{rle}{FADE}"))), (4, 3));
    assert_refused(FADE, "with no pattern");
}

#[test]
fn a_rule_file_may_be_in_any_code_tags_of_a_post() {
    let rle = "x = 2, y = 1, rule = Fade\nAB!\n";
    let tags =
        [("[code]", "[/code]"), ("[CODE=text]", "[/CODE]"), ("```\n", "```"), ("~~~\n", "~~~")];
    for (start, end) in tags {
        for (first, second) in [(rle, FADE), (FADE, rle)] {
            for between in [String::new(), format!("{end}\nWith this:\n{start}")] {
                let post = format!("Look:\n{start}{first}{between}{second}{end}\nNice, no?");
                assert_eq!(open(&post).scene, open(format!("{rle}{FADE}")).scene, "{post}");
            }
        }
    }
    assert_eq!(open("#C [code]@RULE Fade\nx = 1, y = 1\no!").scene.pattern, row(&[1]));
}

#[test]
fn a_bad_rule_file_gets_its_line_and_the_cause() {
    assert_eq!(RuleFile::parse(TREE).unwrap().rule().unwrap().states(), 2);
    let long = "0,".repeat(4001);
    let faults = [
        (FADE, "@RULE Fade", "@RULE", 1, "should start with @RULE"),
        (FADE, "n_states:3", "n_states:257", 3, "2…256"),
        (FADE, "vonNeumann", "Margolus", 4, "neighborhood is \"Margolus\""),
        (FADE, "rotate4", "rotate8", 5, "symmetries is \"rotate8\""),
        (FADE, "symmetries:rotate4", "", 6, "symmetries has to be given"),
        (FADE, "a={0,1,2}", "a={}", 6, "var a={0,1,2}"),
        (FADE, "a={0,1,2}", "a={0,3}", 6, "\"3\" is neither"),
        (FADE, "1,a,0,0,0,2", "1,b,0,0,0,2", 7, "\"b\" is neither"),
        (FADE, "1,a,0,0,0,2", "1,a,0", 7, "has 3 entries, but needs 6"),
        (FADE, "1,a,0,0,0,2", "1,0,0,0,0,a", 7, "not among the inputs"),
        (FADE, "1,a,0,0,0,2", "n_states:4", 7, "cannot change"),
        (FADE, "1,a,0,0,0,2", &long, 7, "8,000 bytes"),
        (FADE, "1,a,0,0,0,2", "0,a,0,0,0,2", 2, "empty space"),
        (TREE, "neighbors=4", "neighbors=6", 4, "4, 8"),
        (TREE, "1 0 1", "1 0 2", 6, "\"2\" is not"),
        (TREE, "3 1 1", "3 1 0", 8, "\"0\" is not"),
        (TREE, "3 1 1", "3 1 2", 8, "\"2\" is not"),
        (TREE, "5 3 3", "", 9, "cut off"),
        (TREE, "5 3 3", "4 2 2", 10, "last node"),
    ];
    for (good, old, new, line, cause) in faults {
        for ending in ["\n", "\r\n", "\r"] {
            let text = good.replace(old, new).replace('\n', ending);
            let message = RuleFile::parse(&text).expect_err(new).to_string();
            assert!(message.contains(&format!("line {line}:")), "{new}: {message}");
            assert!(message.contains(cause), "{new}: {message}");
        }
        if line > 1 {
            let post = format!("x = 1, y = 1, rule = Fade\nA!\n{}", good.replace(old, new));
            assert_refused(post, &format!("\"Fade\", line {}:", line + 2));
        }
    }
}

#[test]
fn a_rule_file_past_its_limits_is_refused_in_little_memory() {
    let all = Vec::from_iter((0..256).map(|state| state.to_string())).join(",");
    let text = format!(
        "@RULE Vast\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:rotate8reflect\n\
         var a={{{all}}}\nvar b=a\nvar c=a\nvar d=a\n1,a,a,b,b,c,c,d,d,2"
    );
    let used = allocation_counter::measure(|| {
        let message = RuleFile::parse(&text).unwrap_err().to_string();
        assert!(message.contains("line 10:") && message.contains("limit"), "{message}");
    });
    assert!(used.bytes_max < 1 << 20, "{used:?}");
    let huge = format!("{FADE}{}", "\n".repeat(vivarium::life::MAX_RULE_FILE_BYTES));
    assert!(RuleFile::parse(&huge).unwrap_err().to_string().contains("16 MiB"));
}

#[test]
fn the_lengths_and_counts_of_rules_have_their_stated_limits() {
    let named = |length| RuleFile::parse(&FADE.replace("Fade", &"F".repeat(length)));
    assert_eq!(named(100).unwrap().name().len(), 100);
    assert!(named(101).unwrap_err().to_string().contains("limit of 100 bytes"));
    assert_refused(format!("x = 1, y = 1, rule = {}\no!", "F".repeat(101)), "limit of 100 bytes");

    let post =
        |others| format!("x = 1, y = 1, rule = Fade\nA!\n{}{FADE}", "@RULE Other\n".repeat(others));
    assert_eq!(open(post(15)).scene.rule.states(), 3);
    assert_refused(post(16), "supply its .rule file");

    let custom = |range: usize| format!("R{range},C0,S1,B2,N@{}", "f".repeat(range * (range + 1)));
    assert_eq!(custom(100).parse::<Rule>().unwrap().range(), 100);
    let refusal = |text: &str| text.parse::<Rule>().unwrap_err().to_string();
    assert!(refusal(&custom(110)).contains("limit of 12,000 bytes"));

    assert_eq!("R50,C0,S1,B2,NG".parse::<Rule>().unwrap().range(), 50);
    assert!(refusal("R51,C0,S1,B2,NG").contains("limited to 50"));
}

#[test]
fn a_description_full_of_patterns_is_read_in_one_pass() {
    let samples = "x = 1, y = 1\no!\n".repeat(200_000);
    let file = FADE.replace("@TABLE", &format!("{samples}@TABLE"));
    assert_eq!(open(format!("{file}x = 2, y = 1, rule = Fade\nAB!")).scene.pattern, row(&[1, 2]));
}

#[test]
fn a_file_with_no_table_gives_its_looks_to_the_rule_that_it_is_named_after() {
    let looks = "@RULE _2_3\n@COLORS\n2 10 20 30\n@NAMES\n2 Resting\n";
    let rle = "x = 2, y = 1, rule = /2/3\nAB!\n";
    for post in [format!("{rle}{looks}"), format!("{looks}{rle}")] {
        let scene = open(post).scene;
        assert_eq!(scene.rule.state_colour(2), Some([10, 20, 30]));
        assert_eq!(scene.rule.state_name(2).to_string(), "Resting");
        assert_eq!(open(written(&scene, Format::Link)).scene, scene);
    }
}

#[test]
fn mcell_files_open_in_the_middle_of_their_board() {
    let text = "#MCell 4.20\n#GAME Generations\n#RULE 345/2/30\n#BOARD 60x40\n#WRAP 1\n#D Hi\n#L A.2\n#L BaA";
    let opened = open(text);
    assert_eq!(opened.format, Format::MCell);
    assert_eq!(opened.scene.rule.to_string(), "345/2/30:T60,40");
    assert_eq!(opened.scene.description, "Hi");
    assert_eq!(opened.scene.pattern, row(&[1, 0, 2, 2, 25]).translated(-2, 0).unwrap());
    assert_eq!(open(text.replace("aA", "bA")).scene.pattern.state((2, 0).into()), 1);
    for retyped in [text.replace("#L ", "#L"), text.replace("#L", "#l").replace("RULE", "Rule")] {
        assert_eq!(open(retyped).scene, opened.scene);
    }
    assert_refused(text.replace("60x40", "60"), "line 4:");
    assert_refused(text.replace("345/2/30", "Moss"), "line 3:");
    assert_refused(text.replace("BaA", "B?"), "line 8:");
    assert_refused(format!("{text}7"), "cut off");
    assert_refused("#MCell\n#RULE /2/3\n#L 99999999999999999999999B", "limit");
}

#[test]
fn an_mcell_file_s_family_says_how_its_rule_is_read() {
    let file = |settings: &str| format!("#MCell 4.20\n{settings}\n#BOARD 60x60\n#L AB");
    assert_refused(file("#GAME Hexagonal\n#RULE 23/3"), "\"Hexagonal\"");
    assert_refused(file("#GAME Cyclic CA\n#RULE 23/3"), "line 3:");
    assert_refused(file("#GAME Cyclic CA"), "empty");
    let rule = |settings| open(file(settings)).scene.rule.with_grid(Grid::ENDLESS).to_string();
    assert_eq!(rule("#GAME Rules table\n#RULE 1,0,0\n#GOLLY WireWorld"), "WireWorld");
    assert_eq!(rule("#GAME Vote for Life\n#RULE 46789"), "B4678/S35678");
    assert_eq!(rule("#GAME 1-D totalistic\n#RULE R2,C0,M1,S1,B3"), "1-DTotalistic,R2,C0,M1,S1,B3");
    assert_eq!(open(file("#D One\nline\n#D more")).scene.description, "One\nline\nmore");
    assert_refused(file("#D One\n#SPEED 5\nline"), "line 4:");
    assert_eq!(rule("#GAME Generations\n#RULE 345/2/2\n#RULE 5"), "345/2/25");
    let stream = |active| format!("#DIV #SYSTEM,act={active}\n#DIV #STRIN,act=1,x=0,y=0,str=1");
    assert!(open(file(&stream(1))).warnings[0].to_string().contains("#DIV #STRIN"));
    assert_eq!(open(file(&stream(0))).warnings, []);
}

const BILLIARDS: &str = "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15";

#[test]
fn mcell_s_margolus_blocks_start_at_the_corner_of_its_board() {
    // A lone cell crosses its block. It is in column and row 29 of 60, or 14 of 30.
    for (side, way) in [(60, -1), (30, 1)] {
        let text = format!("#MCell\n#GAME Margolus\n#RULE {BILLIARDS}\n#BOARD {side}x{side}\n#L A");
        let Scene { pattern, rule, .. } = open(text).scene;
        assert_eq!(rule.grid(), Grid::torus(side, side));
        assert_eq!(step(&pattern, &rule).unwrap().0, pattern.translated(way, way).unwrap());
    }
}

#[test]
fn dblife_files_have_a_corner_and_counts() {
    let opened = open("! A remark\n2k5h@!\n.O2. 2O2\n3O\n");
    assert_eq!(opened.format, Format::DbLife);
    let expected = cells([(1, 0), (4, 0), (5, 0), (0, 2), (1, 2), (2, 2)]);
    assert_eq!(opened.scene.pattern, expected.translated(-5, -2).unwrap());
    assert_refused("! A remark\n2k5h@!\n.O\n3?\n", "line 4:");
    assert_refused("! A remark\n2k5h@!\n99999999999999999999999O\n", "limit");
}
