//! The graph of a run, and experiments.

use bevy::prelude::{Last, Messages, ResMut, Resource};
use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2};
use vivarium::game::core::{ChangeBoard, Gui, Playback, Transport, View, Workspace, icon};
use vivarium::game::features::challenges::Move;
use vivarium::game::features::graphs::{
    EXPERIMENT_TAB, ExperimentForm, Experiments, ExportResult, Graph, Kind, Measure, Subject,
};
use vivarium::game::platform::Outgoing;
use vivarium::life::analysis::experiment::{Density, Experiment};
use vivarium::life::{Options, Pattern, Rule, Scene};

use crate::painted::is_in_sight;
use crate::support::{blank, cells, open_built_in, play_until, show_tab, stroke, tap, with};
use crate::windowless::Game;

fn catch_up(game: &mut Game) {
    game.frames(2);
    game.wait_until(|game| game.get::<Graph>().is_complete());
    game.frames(3);
}

fn open_graph(game: &mut Game, generation: u128) {
    game.act(Transport::GoTo(generation));
    game.command("graph");
    catch_up(game);
}

/// The R-pentomino, at the generation in which it settles.
fn pentomino() -> Game {
    let mut game = blank();
    open_built_in(&mut game, "r-pentomino");
    open_graph(&mut game, 1103);
    game
}

fn block() -> Pattern {
    cells([(0, 0), (1, 0), (0, 1), (1, 1)])
}

fn populations(game: &Game) -> Vec<u128> {
    game.get::<Graph>().rows().iter().map(|row| row.population).collect()
}

fn generation(game: &Game) -> u128 {
    game.get::<Workspace>().generation()
}

/// A point of the plot, above this label of its axis of generations.
fn above(game: &Game, label: &str) -> Pos2 {
    let at = game.find(label);
    pos2(at.x, at.y - 30.0)
}

/// The name and bytes of the file that `request` gives.
fn exported(game: &mut Game, request: impl FnOnce(&mut Game)) -> (String, Vec<u8>) {
    #[derive(Resource, Default)]
    struct Files(Vec<(String, Vec<u8>)>);
    fn keep(mut outgoing: ResMut<Messages<Outgoing>>, mut files: ResMut<Files>) {
        files.0.extend(outgoing.drain().filter_map(|it| match it {
            Outgoing::File { name, bytes } => Some((name, bytes)),
            _ => None,
        }));
    }
    if !game.app.world().contains_resource::<Files>() {
        game.app.init_resource::<Files>().add_systems(Last, keep);
    }
    request(game);
    game.wait_until(|game| !game.get::<Files>().0.is_empty());
    game.get_mut::<Files>().0.remove(0)
}

fn csv(game: &mut Game, subject: Subject) -> String {
    String::from_utf8(exported(game, |game| game.act(ExportResult(subject, Kind::Csv))).1).unwrap()
}

#[test]
fn the_button_beside_the_timeline_opens_the_graph_and_closing_it_drops_its_rows() {
    let mut game = with(&block());
    game.act(Transport::GoTo(3));
    assert!(populations(&game).is_empty());
    game.click_exactly(icon::CHART_LINE_UP);
    catch_up(&mut game);
    assert_eq!(populations(&game), [4; 4]);
    game.click_exactly(icon::CHART_LINE_UP);
    game.frames(3);
    assert!(populations(&game).is_empty() && !game.shows_exactly("Log"));
}

#[test]
fn the_graph_has_axes_values_under_the_pointer_and_a_click_goes_there() {
    let mut game = pentomino();
    let all = populations(&game);
    assert_eq!((all.len(), all[821], all[1103]), (1104, 319, 116));
    assert!(game.shows_exactly("1,000") && game.shows_exactly("400"));

    let point = above(&game, "900");
    game.input([Event::PointerMoved(point)]);
    game.frames(2);
    game.drag(PointerButton::Primary, &[point]);
    game.frames(2);
    let now = generation(&game);
    assert!((897..=903).contains(&now), "{now}");
    assert!(game.shows(&format!("Generation {now}\nPopulation: {}", all[now as usize])));
    assert_eq!(populations(&game), all, "going back keeps the run");
}

#[test]
fn a_tap_goes_to_a_generation_on_a_phone_held_either_way() {
    for (width, height) in [(390.0, 844.0), (844.0, 390.0)] {
        let mut game = pentomino();
        game.resize(width, height);
        game.frames(15);
        assert!(is_in_sight(&mut game, "Log") && is_in_sight(&mut game, icon::DOWNLOAD_SIMPLE));
        let view = game.get::<View>();
        assert!(view.free != view.window, "some of the board is left at {width}");
        let point = above(&game, "1,000");
        tap(&mut game, point);
        assert!((950..1050).contains(&generation(&game)), "{width}");
    }
}

#[test]
fn the_arrow_keys_read_the_graph_and_enter_goes_there() {
    let mut game = pentomino();
    for _ in 0..200 {
        if !game.shows("Generation 1,103\nPopulation: 116") {
            game.press(Modifiers::NONE, Key::Tab);
        }
    }
    assert!(game.get::<Gui>().has_focus());
    game.press(Modifiers::NONE, Key::ArrowLeft);
    assert!(game.shows("Generation 1,102\nPopulation: 118"));
    game.press(Modifiers::NONE, Key::Enter);
    assert_eq!((generation(&game), game.get::<Playback>().running), (1102, false));
}

#[test]
fn a_measure_and_a_log_scale_change_the_axis() {
    let mut game = blank();
    let mut scene = Scene::new(cells([(0, 0), (4999, 0)]));
    scene.rule = "/2/3".parse().unwrap();
    game.act(ChangeBoard::Open(Box::new(scene)));
    open_graph(&mut game, 1);
    game.get_mut::<Graph>().measure = Measure::Width;
    game.frames(2);
    assert!(game.shows_exactly("5,000") && !game.shows_exactly("10,000"));
    game.click_exactly("Log");
    assert!(game.shows_exactly("100") && game.shows_exactly("10,000"));

    game.click_exactly("Bounding box: width");
    game.frames(3);
    game.click("State 2: Dying, stage 1");
    assert_eq!(game.get::<Graph>().measure, Measure::State(2));
    game.open(block());
    catch_up(&mut game);
    assert_eq!(game.get::<Graph>().measure, Measure::Population);
}

#[test]
fn the_graph_follows_play_an_edit_and_its_undo() {
    let mut game = with(&block());
    open_graph(&mut game, 2);
    stroke(&mut game, &[(6, -3)]);
    game.act(Transport::GoTo(4));
    catch_up(&mut game);
    assert_eq!(populations(&game), [4, 4, 5, 4, 4]);
    game.command("undo");
    game.act(Transport::Play);
    play_until(&mut game, |game| generation(game) >= 10);
    game.act(Transport::Pause);
    catch_up(&mut game);
    assert_eq!(populations(&game), vec![4; generation(&game) as usize + 1]);
}

#[test]
fn another_tab_is_laid_over_the_graph_and_both_are_exported() {
    let mut game = blank();
    let mut scene = Scene::new(block());
    scene.name = "=Block".into();
    game.act(ChangeBoard::Open(Box::new(scene)));
    open_graph(&mut game, 1);
    game.command("new-board");
    catch_up(&mut game);
    assert_eq!(populations(&game), [0]);

    game.click_exactly(icon::INTERSECT_SQUARE);
    game.frames(3);
    game.click("=Block");
    catch_up(&mut game);
    let table = csv(&mut game, Subject::Graph);
    assert!(table.starts_with("generation,population,name,births,deaths,x,y,width,height\n0,0,"));
    assert!(table.ends_with("\n0,4,'=Block,,,0,0,2,2\n1,4,'=Block,0,0,0,0,2,2\n"), "{table}");

    game.command("close-board");
    catch_up(&mut game);
    assert!(csv(&mut game, Subject::Graph).ends_with("height\n0,4,,,0,0,2,2\n1,4,0,0,0,0,2,2\n"));
}

#[test]
fn the_graph_s_menu_exports_a_picture() {
    let mut game = pentomino();
    let (name, bytes) = exported(&mut game, |game| {
        game.click(icon::DOWNLOAD_SIMPLE);
        game.frames(3);
        game.click("Picture (PNG)");
    });
    let picture = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    assert_eq!((name.as_str(), picture.info().width), ("R-pentomino graph.png", 1600));
}

#[test]
fn a_challenge_closes_the_graph() {
    let mut game = pentomino();
    game.act(Move::Enter(0));
    game.frames(3);
    assert!(!game.get::<Graph>().is_open && !game.shows(icon::CHART_LINE_UP));
}

fn run_experiment(game: &mut Game) {
    game.click_exactly("Run the experiment");
    game.wait_until(|game| game.get::<Experiments>().progress().is_none());
    game.frames(3);
}

#[test]
fn an_experiment_gives_the_library_s_table_and_plots_it() {
    let mut game = blank();
    show_tab(&mut game, EXPERIMENT_TAB);
    let mut form = game.get_mut::<ExperimentForm>();
    (form.soups, form.size, form.generations) = (4, 16, 50);
    run_experiment(&mut game);
    let same = Experiment {
        seed: "vivarium".into(),
        soups: 4,
        size: 16,
        rules: vec![Rule::life()],
        densities: Density::parse_list("0.1:0.7:0.2").unwrap(),
        generations: 50,
        step: 1.try_into().unwrap(),
    };
    assert_eq!(csv(&mut game, Subject::Experiment), same.run(&Options::default()).unwrap().csv());
    assert!(game.shows("Mean population of 4 soups") && game.shows_exactly("70 %"));
    let (name, bytes) =
        exported(&mut game, |game| game.act(ExportResult(Subject::Experiment, Kind::Png)));
    assert!(name == "experiment.png" && bytes.starts_with(b"\x89PNG"));
}

#[test]
fn an_experiment_compares_rules_and_says_which_it_cannot_read() {
    let mut game = blank();
    show_tab(&mut game, EXPERIMENT_TAB);
    game.click_exactly("Compare rules");
    let mut form = game.get_mut::<ExperimentForm>();
    (form.generations, form.rules) = (5, "Life; Lief".into());
    run_experiment(&mut game);
    assert!(game.shows("could not be run") && game.get::<Experiments>().table.is_none());
    game.get_mut::<ExperimentForm>().rules = "HighLife; Brian's Brain;".into();
    run_experiment(&mut game);
    assert!(game.shows_exactly("B36/S23") && game.shows_exactly("/2/3"));
    assert!(!game.shows("could not be run"));
}

#[test]
fn escape_cancels_an_experiment() {
    let mut game = blank();
    show_tab(&mut game, EXPERIMENT_TAB);
    game.get_mut::<ExperimentForm>().soups = 1_000_000;
    game.click_exactly("Run the experiment");
    game.wait_until(|game| game.get::<Experiments>().progress() > Some(0.0));
    game.press(Modifiers::NONE, Key::Escape);
    let experiments = game.get::<Experiments>();
    assert!(experiments.progress().is_none() && experiments.table.is_none());
}
