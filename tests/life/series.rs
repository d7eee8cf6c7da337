//! Series, experiments, CSV and charts. `families` checks series under every kind of rule.

use std::num::NonZero;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use vivarium::library::find_built_in;
use vivarium::life::analysis::experiment::{Density, Experiment, ExperimentError, Table, soup};
use vivarium::life::analysis::series::{Row, Series};
use vivarium::life::job::{JobContext, finish};
use vivarium::life::{Budget, Cell, Limit, Options, Pattern, Rect, Rule, Scene, format};
use vivarium_analysis::experiment::Sums;
use vivarium_formats::Csv;
use vivarium_picture::chart::{Axis, Chart, Curve};

use crate::reference;

fn rows(scene: &Scene, generations: u128, step: u128) -> Vec<Row> {
    let series = Series::new(scene, Options::default()).unwrap();
    series.rows(generations, NonZero::new(step).unwrap()).map(Result::unwrap).collect()
}

#[test]
fn the_r_pentomino_s_series_is_golly_s() {
    let (_, figures) = include_str!("r-pentomino-populations.txt").split_once('\n').unwrap();
    let golly = Vec::from_iter(figures.split_whitespace().map(|it| it.parse::<u128>().unwrap()));
    let rows = rows(find_built_in("r-pentomino").unwrap(), 1103, 1);
    assert_eq!(golly.len(), 1104);
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row.population)), golly);
    for (before, row) in rows.iter().zip(&rows[1..]) {
        assert_eq!(before.population + row.births.unwrap() - row.deaths.unwrap(), row.population);
    }
}

#[test]
fn a_step_picks_rows_of_the_full_series_and_keeps_the_last() {
    let acorn = find_built_in("acorn").unwrap();
    let all = rows(acorn, 1000, 1);
    assert_eq!(rows(acorn, 1000, 300), [0, 300, 600, 900, 1000].map(|at| all[at].clone()));
    assert_eq!(rows(acorn, 0, 300), all[..1]);
}

#[test]
fn a_long_step_leaps() {
    let glider = find_built_in("glider").unwrap();
    let last = rows(glider, 1 << 50, 1 << 48).pop().unwrap();
    let moved = last.bounds.unwrap().top_left().x - glider.pattern.bounds().unwrap().top_left().x;
    assert_eq!((last.population, last.births, moved.abs()), (5, Some(2), 1 << 48));
}

#[test]
fn pasted_cells_are_births() {
    let text = "x = 2, y = 2\n2o$2o!\n#C [[ PASTET 4 PASTE 3o! 10 10 ]]";
    let scene = format::read(text.as_bytes()).unwrap().scene;
    let counts = |step| {
        let rows = rows(&scene, 5, step).into_iter().skip(1);
        Vec::from_iter(rows.map(|it| (it.population, it.births.unwrap(), it.deaths.unwrap())))
    };
    assert_eq!(counts(1), [(4, 0, 0), (4, 0, 0), (4, 0, 0), (7, 3, 0), (7, 2, 2)]);
    assert_eq!(counts(4), [(7, 3, 0), (7, 2, 2)]);
    assert_eq!(counts(5), [(7, 2, 2)]);
}

#[test]
fn a_limit_is_the_last_item() {
    let blinker = Pattern::from_cells([(0, 0), (1, 0), (2, 0)]).unwrap();
    let at_the_edge = Scene::new(blinker.translated(0, Cell::LIMIT).unwrap());
    let series = Series::new(&at_the_edge, Options::default()).unwrap();
    let items = Vec::from_iter(series.rows(9, NonZero::<u128>::MIN).map(|it| it.err()));
    assert_eq!(items, [None, Some(Limit::Coordinates)]);
}

#[test]
fn memory_does_not_grow_with_the_run() {
    let [short, long] = [2_000, 40_000].map(|generations| {
        let options = Options { threads: 1, ..Options::default() };
        let measure = || {
            let series = Series::new(find_built_in("pulsar").unwrap(), options).unwrap();
            assert_eq!(
                series.rows(generations, NonZero::<u128>::MIN).count() as u128,
                generations + 1
            );
        };
        allocation_counter::measure(measure).bytes_max
    });
    assert!(long <= short + 4096, "{short} bytes, and then {long}");
}

fn experiment() -> Experiment {
    Experiment {
        seed: "class".into(),
        soups: 5,
        size: 12,
        rules: vec![Rule::life(), "B36/S23:T10,10".parse().unwrap()],
        densities: Density::parse_list("0.25,50%").unwrap(),
        generations: 10,
        step: NonZero::new(4).unwrap(),
    }
}

#[test]
fn an_experiment_gives_the_mean_and_deviation_of_its_soups() {
    let table = experiment().run(&Options::default()).unwrap();
    assert_eq!(table.settings.len(), 4);
    for setting in &table.settings {
        let mut boards = Vec::from_iter((0..5).map(|index| {
            soup("class", index, 12, setting.density).unwrap().cropped(setting.rule.grid().area())
        }));
        let mut points = setting.points.iter();
        for generation in 0..=10 {
            if generation % 4 == 0 || generation == 10 {
                let counts = boards.iter().map(|it| it.population() as f64);
                let mean = counts.clone().sum::<f64>() / 5.0;
                let deviation = (counts.map(|it| (it - mean).powi(2)).sum::<f64>() / 4.0).sqrt();
                let point = points.next().unwrap();
                assert_eq!((point.generation, point.mean), (generation, mean));
                assert!(deviation > 0.0 && (point.deviation.unwrap() - deviation).abs() < 1e-9);
            }
            boards.iter_mut().for_each(|it| *it = reference::next(it, &setting.rule).unwrap());
        }
        assert_eq!(points.next(), None);
    }
}

#[test]
fn the_table_is_the_same_however_the_soups_are_shared() {
    let (experiment, options) = (experiment(), Options::default());
    let expected = experiment.run(&options).unwrap();
    for shares in [1, 3, 7, 50] {
        let mut all = Sums::default();
        for share in (0..shares).rev() {
            let trials = (share..).step_by(shares as usize);
            all.add(&finish(async |cx| Sums::of(&experiment, trials, &options, cx).await).unwrap());
        }
        assert_eq!(Table::new(&experiment, &all), expected);
    }
}

#[test]
fn an_experiment_reports_progress_and_stops_when_its_budget_is_spent() {
    let long = Experiment { soups: 1_000_000, ..experiment() };
    let (cx, checks) = (JobContext::default(), AtomicU32::new(0));
    let is_spent = || checks.fetch_add(1, Relaxed) > 100;
    let options = Options { threads: 1, ..Options::default() };
    assert_eq!(long.run_watched(&options, &cx, Budget::until(&is_spent)), None);
    assert!(cx.progress() > 0.0 && cx.progress() < 0.001);
}

#[test]
fn an_experiment_beyond_a_limit_is_refused() {
    use ExperimentError::*;
    let refusal = |change: fn(&mut Experiment)| {
        let mut experiment = experiment();
        change(&mut experiment);
        experiment.run(&Options::default()).unwrap_err()
    };
    assert!(matches!(refusal(|it| it.size = 0), Size { .. }));
    assert!(matches!(refusal(|it| it.size = 1 << 32 | 8), Size { .. }));
    assert!(matches!(refusal(|it| it.soups = 0), Soups { .. }));
    assert!(matches!(refusal(|it| it.soups = u64::MAX), Soups { .. }));
    assert!(matches!(refusal(|it| it.generations = u64::MAX), Generations { .. }));
    assert!(matches!(refusal(|it| it.generations = 1_000_000), Rows { .. }));
    assert!(matches!(refusal(|it| it.rules.clear()), Settings { .. }));
    assert!(matches!(refusal(|it| it.rules = vec![Rule::life(); 65]), Settings { .. }));
}

#[test]
fn densities_are_read_exactly_or_refused() {
    let read = |text| {
        Density::parse_list(text).map(|all| Vec::from_iter(all.iter().map(Density::to_string)))
    };
    assert_eq!(
        read("0.1:0.35:0.1, 37.5 %,.5,1,0").unwrap(),
        ["0.1", "0.2", "0.3", "0.375", "0.5", "1", "0"]
    );
    let bad =
        ["", ".", "35", "1.001", "0.0001", "-0.5", "+.5", "0.-5", "0.5.1", "NaN", "1e-1", "101%"];
    for text in bad.into_iter().chain(["0.1:0.5", "0.5:0.1:0.1", "0.1:0.5:0"]) {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn a_soup_has_its_size_and_density_and_depends_on_its_seed_and_number() {
    let cells = |seed, index| soup(seed, index, 200, Density::percent(25)).unwrap();
    assert_eq!(cells("a", 11).bounds(), Some(Rect::new((-100, -100), (99, 99))));
    // Five standard deviations of the binomial distribution.
    assert!(cells("a", 11).population().abs_diff(10_000) < 433);
    assert_eq!(cells("a", 11), cells("a", 11));
    assert!(cells("a", 11) != cells("a1", 1) && cells("a", 11) != cells("a", 12));
    for thousandths in [1.0, 10.0, 350.0, 999.0] {
        let density: Density = (thousandths / 1000.0_f64).to_string().parse().unwrap();
        let count = soup("a", 0, 1000, density).unwrap().population() as f64;
        let deviation = f64::sqrt(thousandths * (1000.0 - thousandths));
        assert!((count - 1000.0 * thousandths).abs() < 5.0 * deviation, "{count} at {density}");
    }
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    for (name, field) in [
        ("Gosper glider gun", "Gosper glider gun"),
        ("2-glider mess", "2-glider mess"),
        ("B3/S23", "B3/S23"),
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-A1", "'-A1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("  =1", "'  =1"),
        ("\tx", "\"'\tx\""),
        ("\rx", "\"'\rx\""),
        ("=T(\"a\",1)", "\"'=T(\"\"a\"\",1)\""),
        ("a\n=1", "\"a\n=1\""),
        ("a;=1", "\"a;=1\""),
        ("007", "'007"),
        ("12/3/4", "'12/3/4"),
        ("a\u{1b}[2J", "a\u{fffd}[2J"),
    ] {
        assert_eq!(Csv::default().text(name).take(), field);
    }
}

fn labels(axis: &Axis) -> Vec<&str> {
    axis.ticks.iter().map(|(_, label)| label.as_str()).collect()
}

#[test]
fn an_axis_marks_round_numbers() {
    let spell = |number: u128| number.to_string();
    let late = Axis::linear(String::new(), 1030, 2133, 5, &spell);
    assert_eq!((labels(&late), late.ticks[0].0), (vec!["1500", "2000"], 470.0));
    let up = |highest, is_log| Axis::from_zero(String::new(), highest, is_log, 4, &spell);
    assert_eq!(labels(&up(319.0, false)), ["0", "100", "200", "300", "400"]);
    assert_eq!(labels(&up(0.0, false)), ["0", "1"]);
    let log = up(319.0, true);
    assert_eq!(labels(&log), ["1", "10", "100", "1000"]);
    let [zero, one, ten, hundred, top] = [0.0, 1.0, 10.0, 100.0, 1e3].map(|it| log.share(it));
    assert!((zero, top) == (0.0, 1.0) && ((ten - one) - (hundred - ten)).abs() < 1e-12);
    for is_log in [false, true] {
        assert!(up(f64::MAX, is_log).share(1e38) > 0.0);
    }
    assert_eq!(labels(&Axis::linear(String::new(), u128::MAX, u128::MAX, 4, &spell)).len(), 1);
}

#[test]
fn a_chart_s_picture_has_its_curve_and_its_band_where_the_values_are() {
    let (spell, red) = (|number: u128| number.to_string(), [255, 0, 0]);
    let points = vec![[0.0, 0.0, 0.0], [50.0, 50.0, 10.0], [100.0, 100.0, 0.0]];
    let chart = Chart {
        x: Axis::linear("Generation".into(), 0, 100, 5, &spell),
        y: Axis::from_zero("Population".into(), 100.0, false, 5, &spell),
        curves: vec![Curve { name: "Rising ".repeat(99), colour: red, points }],
        background: [255; 3],
        ink: [0; 3],
    };
    let file = finish(async |cx| chart.png(cx).await);
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    let pixels = bytes.as_chunks::<3>().0;
    let column = |x: usize| pixels[x..].iter().step_by(width);
    let [a, b, c] = [400, 800, 1200].map(|x| column(x).position(|it| *it == red).unwrap());
    assert!(a > b + 100 && (a - b).abs_diff(b - c) <= 2, "{a}, {b}, {c}");
    // Near the middle the band covers a fifth of an axis of about 700 pixels.
    let band = column(800).filter(|[red, green, _]| red > green).count();
    assert!((120..150).contains(&band), "{band}");
}
