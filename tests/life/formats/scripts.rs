//! LifeViewer's scripts, read as LifeViewer means them.

use fastrand::Rng;
use vivarium::life::format::{Format, Reader, Warning};
use vivarium::life::{Budget, Camera, Cell, Options, Pattern, Rect, Scene, Simulation, format};
use vivarium_engine::annotations::{Annotation, Shape};
use vivarium_engine::timeline::Timeline;

use super::{cells, open};

const BLOCK: &str = "x = 2, y = 2\n2o$2o!";

fn scripted(script: &str, pattern: &str) -> Scene {
    let opened = open(format!("#C [[ {script} ]]\n{pattern}"));
    assert_eq!(opened.warnings, [], "{script}");
    assert_eq!(opened.scene.description, "");
    opened.scene
}

fn rle(scene: &Scene) -> String {
    String::from_utf8(format::write(scene, Format::Rle).unwrap().bytes).unwrap()
}

/// Where its first point is, in cells.
fn place(annotation: &Annotation, generation: u128) -> (f64, f64) {
    annotation.points_at(generation).next().unwrap().offset_from(Cell::default())
}

fn after(scene: &Scene, generations: u128) -> Pattern {
    let mut simulation = Simulation::from_scene(scene, Options::default()).unwrap();
    simulation.run(generations).unwrap();
    simulation.pattern()
}

fn block(x: i64, y: i64) -> Pattern {
    cells([(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)])
}

#[test]
fn the_script_leaves_the_comments_wherever_it_stands() {
    let text = "#C One.\n#C [[ GPS 4\n#C AUTOSTART ]]\n#C Two [[ STOP 9 ]] and [[three]] [[ four ]]\n\
                x = 1, y = 1\no!\n[[ LOOP 20 ]]";
    let scene = open(text).scene;
    assert_eq!(scene.description, "One.\nTwo and [[three]] [[ four ]]");
    let script = &scene.script;
    assert_eq!((scene.speed, script.autostart), (Some(4.0), true));
    assert_eq!((script.stop_at, script.loop_at), (Some(9), Some(20)));
}

#[test]
fn no_break_spaces_part_words_as_spaces_do() {
    let text = format!("#C [[ ZOOM 4 LABEL 1 2 4 \"a\" STOP 5 ]]\n{BLOCK}");
    let spaced = text.replacen(' ', "\u{a0}", 11).replacen('\u{a0}', " ", 1);
    assert_eq!(open(spaced).scene, open(text).scene);
}

#[test]
fn labels_count_from_the_corner_and_the_camera_from_the_middle() {
    // The data is 10 by 7 with its leading blanks, whatever the header says.
    let rows = "x = 99, y = 99\n6$8b2o!";
    let script = "X -1 Y 2 ZOOM -4 LABEL 8.5 -1/4 8 \"Here\"";
    for position in ["", "#CXRLE Pos=100,100\n", "#P 100 100\n"] {
        let scene = scripted(script, &format!("{position}{rows}"));
        assert_eq!(scene.camera, Some(Camera::new(4, 5, 0.25)), "{position}");
        assert_eq!(place(&scene.markup.annotations[0], 0), (8.5, -0.25));
    }
    let torus = scripted(script, "x = 10, y = 8, rule = B3/S23:T40,40\n6$8b2o!");
    assert_eq!(place(&torus.markup.annotations[0], 0), (8.5, -0.25));
}

#[test]
fn what_the_view_leaves_out_is_fitted() {
    assert_eq!(scripted("ZOOM 8", "x = 11, y = 1\no9bo!").camera, Some(Camera::new(5, 0, 8.0)));
    assert_eq!(scripted("X 3", BLOCK).camera, Some(Camera::new(4, 1, 32.0)));
    assert_eq!(scripted("STEP 4", BLOCK).speed, Some(240.0));
}

#[test]
fn settings_apply_to_the_labels_after_them() {
    let script = "LABEL 0 0 4 \"a\" COLOR LABEL Red LABELSIZE 30 LABELALPHA 0.5 LABELANGLE 45 \
                  LABELT 10 20 2 LABELTRACK 1/2 -1/4 LABELZOOMRANGE -2 8 LABEL 0 0 4 \"b\\n##1 #R\" \
                  LABELT ALL LABELTRACK FIXED LABEL 0 0 4 \"c\" ARROW 0 0 5 5 4";
    let [a, b, c, arrow] = scripted(script, BLOCK).markup.annotations.try_into().unwrap();
    assert_eq!(a, Annotation::new(a.shape.clone(), 4.0));
    assert_eq!(b.text(), Some("b\n#1 B3/S23"));
    assert_eq!(
        (b.colour, b.size, b.opacity, b.angle),
        (Some([255, 0, 0]), Some(30.0), Some(0.5), 45.0)
    );
    assert_eq!((b.span, b.zooms), (Some((10, 20)), Some((0.5, 8.0))));
    assert_eq!([place(&b, 10), place(&b, 18)], [(0.0, 0.0), (4.0, -2.0)]);
    assert_eq!((c.span, c.velocity, c.colour), (None, (0.0, 0.0), b.colour));
    assert!(matches!(arrow.shape, Shape::Arrow { .. }) && arrow.colour.is_none());
}

#[test]
fn a_label_rides_with_a_tracking_camera_unless_it_is_fixed() {
    let script =
        "LABELT 8 99 0 LABEL 0 0 4 \"rides\" LABEL 0 0 4 FIXED \"stays\" TRACKLOOP 4 1/4 -1/2";
    let scene = scripted(script, BLOCK);
    let [rides, stays] = [0, 1].map(|index| place(&scene.markup.annotations[index], 12));
    assert_eq!([rides, stays], [(3.0, -6.0), (0.0, 0.0)]);
    assert_eq!((scene.script.drift(), scene.script.loop_at), ((0.25, -0.5), Some(40)));
    assert_eq!(open(rle(&scene)).scene, scene);
}

#[test]
fn waypoints_and_points_of_interest_take_the_words_after_them() {
    let script = "ZOOM 8 \"Hello\" T 50 X 10 GPS 5 ANGLE 30 PAUSE 2 ZOOM 2 \"Wait\" \
                  POI Y 4 POIT 7 POIPLAY \"Here\" POI AUTOFIT";
    let scene = scripted(script, BLOCK);
    assert_eq!((scene.camera, scene.speed), (Some(Camera::new(1, 1, 8.0)), None));
    let [start, far, wait] = &scene.script.waypoints[..] else { panic!("{scene:?}") };
    assert_eq!((start.generation, start.caption.as_deref()), (0, Some("Hello")));
    assert_eq!(
        (far.generation, far.view, far.speed),
        (50, Some(Camera::new(11, 1, 8.0)), Some(5.0))
    );
    assert_eq!((wait.generation, wait.pause, wait.view), (50, 2.0, Some(Camera::new(11, 1, 2.0))));
    assert_eq!(far.ignored, ["ANGLE 30"]);
    let [here, whole] = &scene.markup.tour[..] else { panic!("{scene:?}") };
    assert_eq!((here.generation, here.plays, &*here.caption), (Some(7), true, "Here"));
    assert_eq!((here.view.unwrap().y, whole.view), (5, None));
    assert_eq!(open(rle(&scene)).scene, scene);
}

#[test]
fn states_take_colours_by_number_or_name() {
    let text = "#C [[ COLOR MARK1 #102030 COLOUR 2 1 2 3 COLOR ALIVE gold COLOR BACKGROUND White ]]\n\
                x = 1, y = 1, rule = LifeHistory\nC!";
    let script = Reader::new().read(text.as_bytes()).unwrap().scene.script;
    assert_eq!(script.colours, [(1, [255, 215, 0]), (2, [1, 2, 3]), (3, [16, 32, 48])].into());
    assert_eq!(script.ignored, ["COLOR BACKGROUND White"]);
}

#[test]
fn a_command_that_is_ignored_is_written_again() {
    let script = "THEME MONO GRID TITLE \"A B\" LINEAR X LABELALIGN LEFT LABEL 0 0 4 \"a\"";
    let written = rle(&scripted(script, BLOCK));
    let expected =
        ["THEME MONO", "GRID", "TITLE \"A B\"", "LINEAR X", "LABELALIGN LEFT", "LABEL 0 0 4 \"a\""];
    let comments = Vec::from_iter(written.lines().filter(|line| line.starts_with('#')));
    assert_eq!(comments, expected.map(|command| format!("#C [[ {command} ]]")));
}

#[test]
fn a_command_that_is_malformed_or_would_change_the_cells_gets_a_warning() {
    let cases = [
        ("ZOOM big", "\"ZOOM big\" could not be read"),
        ("LABEL 1 \"a\"", "could not be read"),
        ("T 9 T 3", "\"T 3\" could not be read"),
        ("KILLGLIDERS", "\"KILLGLIDERS\" cannot be followed"),
        ("PASTE 2o! 5 5 PASTE nameless 0 0", "\"PASTE nameless 0 0\" cannot be followed"),
        ("PASTE 999999999999o! 0 0", "cannot be followed"),
        ("PASTEMODE ONE PASTE o99999$99999bo! 0 0", "cannot be followed"),
        ("PASTE 3o![99999999] 0 0", "cannot be followed"),
    ];
    for (script, words) in cases {
        let opened = open(format!("#C [[ {script} ]]\n{BLOCK}"));
        assert!(opened.warnings[0].to_string().contains(words), "{script}: {:?}", opened.warnings);
        assert_eq!(opened.scene.pattern, block(0, 0));
        let again = open(rle(&opened.scene));
        assert_eq!((again.scene, again.warnings), (opened.scene, opened.warnings), "{script}");
    }
}

#[test]
fn a_script_past_a_limit_stays_a_comment() {
    for script in ["LABEL 0 0 1 \"a\" ".repeat(5001), "POI ".repeat(1001), "GRID ".repeat(1 << 20)]
    {
        let opened = open(format!("#C [[ {script}]]\n{BLOCK}"));
        assert!(matches!(opened.warnings[..], [Warning::ScriptTooLarge]));
        assert!(!opened.scene.is_scripted() && opened.scene.description.contains(&script));
    }
}

#[test]
fn a_clip_is_turned_about_its_corner_and_may_be_run_first() {
    let pasted = |script| scripted(&format!("RLE hook 3o$ o! {script}"), "x = 0, y = 0\n!").pattern;
    assert_eq!(pasted("PASTE hook 10 20"), cells([(10, 20), (11, 20), (12, 20), (10, 21)]));
    assert_eq!(pasted("PASTE hook 10 20 RCW"), cells([(10, 20), (10, 21), (10, 22), (9, 20)]));
    assert_eq!(pasted("PASTE hook 0 0 FLIPX"), cells([(0, 0), (-1, 0), (-2, 0), (0, 1)]));
    assert_eq!(pasted("PASTE 3o![1] 0 0"), cells([(1, -1), (1, 0), (1, 1)]));
}

#[test]
fn each_paste_mode_is_its_truth_table() {
    // Columns 0 to 3 are alive in both, in neither, on the board, and in the clip.
    let modes = [
        ("OR", "o.oo"),
        ("COPY", "o..o"),
        ("XOR", "..oo"),
        ("AND", "o..."),
        ("DIFF", "..o."),
        ("NOR", ".o.."),
        ("0010", "...o"),
        ("1011", "oo.o"),
        ("15", "oooo"),
    ];
    for (mode, expected) in modes {
        let board = scripted(&format!("PASTEMODE {mode} PASTE o2bo! 0 0"), "obo2bo!").pattern;
        let row = String::from_iter(
            (0..6).map(|x| if board.contains((x, 0).into()) { 'o' } else { '.' }),
        );
        assert_eq!(row, format!("{expected}.o"), "{mode}");
    }
}

#[test]
fn later_pastes_are_made_as_the_board_runs() {
    let script = "PASTET 5 PASTE 2o$2o! 10 0 PASTET 15 PASTE 2o$2o! 10 9 \
                  PASTET EVERY 100 0 200 PASTEDELTA -9 0 PASTE 2o$2o! -9 0";
    let scene = scripted(script, BLOCK);
    let arrivals = [(0, 0, 0), (0, -9, 0), (5, 10, 0), (15, 10, 9), (100, -18, 0), (200, -27, 0)];
    for generation in [0, 4, 5, 14, 15, 99, 100, 200, 1 << 40] {
        let arrived = arrivals.iter().filter(|arrival| arrival.0 <= generation);
        let expected = arrived.fold(Pattern::new(), |all, &(_, x, y)| all.union(&block(x, y)));
        assert_eq!(after(&scene, generation), expected, "{generation}");
        // A file saved on the way has the same future.
        let mut saved = scene.clone();
        (saved.pattern, saved.generation) = (expected, generation);
        for format in [Format::Ron, Format::Rle, Format::Macrocell] {
            let back = open(format::write(&saved, format).unwrap().bytes).scene;
            assert_eq!(after(&back, 300), after(&scene, 300), "{format} at {generation}");
        }
    }
}

#[test]
fn a_leap_over_many_pastes_equals_single_steps_and_stops_as_they_do_at_a_limit() {
    let far = Cell::LIMIT / 40;
    let script = format!(
        "PASTET EVERY 30 PASTE bo$2bo$3o! 20 0 PASTET EVERY 47 PASTEDELTA {far} 0 PASTE 2o$2o! 50 90"
    );
    let scene = scripted(&script, BLOCK);
    for generations in [600, 611, 3000] {
        let [mut leaping, mut stepping] =
            [(); 2].map(|()| Simulation::from_scene(&scene, Options::default()).unwrap());
        let outcome = leaping.run(generations);
        assert_eq!(outcome, (0..generations).try_for_each(|_| stepping.run(1)));
        assert_eq!(outcome.is_err(), generations == 3000);
        assert_eq!(leaping.generation(), stepping.generation());
        assert_eq!(leaping.pattern(), stepping.pattern());
    }
}

#[test]
fn a_large_clip_with_states_comes_back() {
    let mut scene = scripted("PASTET 3 PASTE AB! 0 0", "x = 1, y = 1, rule = /2/3\nA!");
    let soup = |seed| Pattern::random(Rect::new((0, 0), (80, 80)), 0.9, seed).unwrap();
    scene.script.pastes[0].cells = soup(1).map_states(|_| 2).union(&soup(2));
    assert_eq!(open(rle(&scene)).scene, scene);
}

#[test]
fn the_timeline_replays_pastes_and_undoing_a_load_ends_them() {
    let scene = scripted("PASTET EVERY 30 PASTE bo$2bo$3o! 10 10", BLOCK);
    let mut timeline =
        Timeline::new(Simulation::from_scene(&Scene::default(), Options::default()).unwrap());
    timeline.load(&scene).unwrap();
    for generation in [200, 59, 60, 0, 150] {
        assert_eq!(timeline.seek(generation, Budget::unlimited()).halt, None);
        assert_eq!(timeline.pattern().population(), 4 + 5 * (1 + generation / 30));
    }
    timeline.undo().unwrap();
    assert_eq!(timeline.advance(100, Budget::unlimited()).halt, None);
    assert!(timeline.pattern().is_empty());
}

/// Every kind of command, with arguments that suit it.
const EVERYTHING: &str = "X 1 Y -2 ZOOM 4 GPS 9 STEP 2 AUTOFIT AUTOSTART STARTFROM 3 STOP 5 LOOP 9 \
    TRACKBOX 1/2 0 -1/2 0 TRACKLOOP 4 1/4 1/4 GRIDMAJOR 5 COLOR LABEL 1 2 3 COLOR 1 Red LABELSIZE 20 \
    LABELALPHA 0.5 LABELANGLE 9 LABELT 1 9 0 LABELTRACK 1 1 LABELZOOMRANGE 1 9 LABEL 1.5 2 4 FIXED \
    \"a #N b\" ARROWSIZE 3 0.2 ARROW 0 0 4 4 8 POLYLINE 0 0 4 0 4 4 0 4 0 0 8 POLYFILL 0 0 1 1 2 0 8 \
    RLE g bo$2bo$3o! 1 1 FLIP PASTEMODE XOR PASTEDELTA 5 5 PASTET 2 3 PASTE g[2] 9 9 RCW \
    PASTET EVERY 4 0 12 PASTE g 0 0 ]] text [[ T 4 X 9 \"c\" PAUSE 1 Z 2 POI X 1 POIT 4 POIPLAY \"d\"";

/// `VIVARIUM_FUZZ` sets how many scripts are tried.
#[test]
fn a_mutated_script_opens_runs_and_is_saved_without_a_panic() {
    #[rustfmt::skip]
    let odd = [
        "0", "-0", "-1", "1/0", "0/0", "1e308", "-1e308", "1e-320", "NaN", "inf", "9223372036854775807",
        "-9223372036854775808", "4611686018427387904", "340282366920938463463374607431768211455", "\"",
        "\"\"", "[[", "]]", "\n#C", "é", "OFF", "ALL", "INITIAL", "1.", ".5", "g[", "g[]", "#", "\\[[",
    ];
    let words = Vec::from_iter(EVERYTHING.split(' '));
    let whole = open(format!("#C [[ {EVERYTHING} ]]\n{BLOCK}"));
    assert_eq!((whole.warnings, whole.scene.markup.annotations.len()), (vec![], 4));
    let tries = std::env::var("VIVARIUM_FUZZ").map_or(3000, |count| count.parse().unwrap());
    let mut random = Rng::with_seed(15);
    for _ in 0..tries {
        let mut script = words.clone();
        for _ in 0..random.usize(1..6) {
            let at = random.usize(..script.len());
            match random.u8(..5) {
                0 => _ = script.remove(at),
                1 => script.insert(at, words[random.usize(..words.len())]),
                _ => script[at] = odd[random.usize(..odd.len())],
            }
        }
        let heading = ["", "#CXRLE Pos=4611686018427387900,-7 Gen=99\n"][random.usize(..2)];
        let text = format!("{heading}#C [[ {} ]]\n{BLOCK}", script.join(" "));
        let Ok(opened) = format::read(text.as_bytes()) else { continue };
        let scene = opened.scene;
        Simulation::from_scene(&scene, Options::default()).unwrap().run(20).ok();
        for annotation in &scene.markup.annotations {
            assert!(annotation.bounds_at(u128::MAX).is_some() && annotation.text_size(1.0) >= 13.0);
        }
        assert_eq!(open(format::write(&scene, Format::Ron).unwrap().bytes).scene, scene, "{text}");
        let back = open(rle(&scene)).scene;
        assert_eq!(
            (back.pattern, back.markup.tour.len()),
            (scene.pattern, scene.markup.tour.len()),
            "{text}"
        );
    }
}

/// A block under `rule`, after its script has run for 20 generations.
fn played(rule: &str, script: &str) -> Pattern {
    let opened = open(format!("x = 2, y = 2, rule = {rule}\n2o$2o!\n#C [[ {script} ]]"));
    assert_eq!(opened.warnings, [], "{script}");
    let mut simulation = Simulation::from_scene(&opened.scene, Default::default()).unwrap();
    simulation.run(20).unwrap();
    simulation.pattern()
}

#[test]
fn a_paste_moves_by_its_delta_only_under_every() {
    let population = |when| {
        played("Life", &format!("PASTEDELTA 10 0 PASTET {when} PASTE 2o$2o! 10 10")).population()
    };
    let blinks =
        |when| played("Life", &format!("PASTEMODE XOR PASTET {when} PASTE 2o$2o!")).population();
    assert_eq!([blinks("2 2"), blinks("2 2 2")], [4, 0]);
    assert_eq!([population("2 2 2"), population("EVERY 2 2 6")], [8, 16]);
}

#[test]
fn a_mark_counts_as_a_dead_cell_in_a_paste() {
    for when in [0, 2] {
        let counts =
            |script| played("LifeHistory", &format!("PASTET {when} {script}")).state_counts();
        assert_eq!(counts("PASTE 2B3.2A$2B3.2A!"), [(1, 8)].into());
        assert_eq!(counts("PASTEMODE AND PASTE 2B$2B!"), [(2, 4)].into());
        assert_eq!(counts("PASTEMODE COPY PASTE 2D$2D!"), [(4, 4)].into());
    }
}

#[test]
fn a_clip_may_wrap_over_lines() {
    let whole = played("LifeHistory", "PASTE 2A$2A! 10 10");
    for script in
        ["PASTE 2A$\n#C 2A! 10 10", "PASTE 2A$\n#C AA 10 10", "RLE a 2A$2\n#C A PASTE a 10 10"]
    {
        assert_eq!(played("LifeHistory", script), whole, "{script}");
    }
}

#[test]
fn a_stated_position_does_not_move_the_script() {
    for position in ["#P 50 60", "#CXRLE Pos=50,60"] {
        let scene = open(format!("{position}\n#C [[ PASTE o! 7 8 ]]\nx = 1, y = 1\no!")).scene;
        assert_eq!(scene.pattern, super::cells([(50, 60), (7, 8)]), "{position}");
    }
}

#[test]
fn a_script_ends_before_a_closing_tag() {
    for (start, end) in [("[code]", "[/code]"), ("", "[/code]"), ("```\n", "```")] {
        let opened =
            open(format!("{start}x = 1, y = 1\no!\n#C [[ STOP 12 ]]{end}\nNow LOOP 5 times!"));
        let script = opened.scene.script;
        assert_eq!((script.stop_at, script.loop_at, opened.warnings), (Some(12), None, vec![]));
    }
}
