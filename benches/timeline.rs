//! What recording costs, how long a step back takes, and editing a million cells.

mod support;

use std::time::Duration;

use support::{built_in, on_one_thread, soup, timed};
use vivarium::life::{Budget, EngineKind, Limit, Pattern, Rect, Rule, Simulation, Transform};
use vivarium_engine::timeline::Timeline;

fn main() -> Result<(), Limit> {
    let (acorn, soup) = (built_in("acorn"), soup(1024, 0.375));

    println!("{:<50}{:>10}{:>10}{:>8}", "recording, best of 7", "bare", "recorded", "cost");
    recording("1024² soup, 10,000 at once", &soup, EngineKind::Tiles, 1, 10_000)?;
    recording("1024² soup, 10,000 at once", &soup, EngineKind::Auto, 1, 10_000)?;
    recording("1024² soup, 3,000 one by one", &soup, EngineKind::Auto, 3000, 1)?;
    recording("acorn, 20,000 one by one", &acorn, EngineKind::Auto, 20_000, 1)?;
    recording("acorn, 2^40 at once", &acorn, EngineKind::HashLife, 1, 1 << 40)?;
    recording("acorn, 3,000 at once", &acorn, EngineKind::VLife, 1, 3000)?;

    println!("\n1024² soup at generation 10,000, then 1,000 steps back");
    stepping_back("reached at once", &soup, 1, 10_000)?;
    stepping_back("reached one by one", &soup, 10_000, 1)?;
    editing()
}

fn start(pattern: &Pattern, engine: EngineKind) -> Result<Simulation, Limit> {
    Simulation::with_options(pattern, &Rule::life(), on_one_thread(engine))
}

fn recording(
    title: &str,
    pattern: &Pattern,
    engine: EngineKind,
    calls: u32,
    stride: u128,
) -> Result<(), Limit> {
    let (mut bare, mut recorded, budget) = (Duration::MAX, Duration::MAX, Budget::unlimited());
    for _ in 0..7 {
        let mut simulation = start(pattern, engine)?;
        let mut timeline = Timeline::new(start(pattern, engine)?);
        let plain = || (0..calls).all(|_| simulation.advance(stride, budget).halt.is_none());
        bare = bare.min(timed(plain).0);
        let taped = || (0..calls).all(|_| timeline.advance(stride, budget).halt.is_none());
        recorded = recorded.min(timed(taped).0);
        assert_eq!(timeline.generation(), u128::from(calls) * stride);
        assert_eq!(timeline.pattern(), simulation.pattern());
    }
    let cost = 100.0 * (1.0 - bare.div_duration_f64(recorded));
    let title = format!("{title}, {}", engine.name());
    println!("{title:<50}{bare:>10.1?}{recorded:>10.1?}{cost:>7.1}%");
    Ok(())
}

fn stepping_back(title: &str, soup: &Pattern, calls: u32, stride: u128) -> Result<(), Limit> {
    let mut timeline = Timeline::new(start(soup, EngineKind::Auto)?);
    assert!((0..calls).all(|_| timeline.advance(stride, Budget::unlimited()).halt.is_none()));
    let (keyframes, kib) = (timeline.keyframes().count(), timeline.memory_bytes() / 1024);
    let mut times: Vec<_> = (9000..10_000)
        .rev()
        .map(|generation| timed(|| timeline.seek(generation, Budget::unlimited())).0)
        .collect();
    assert_eq!(timeline.generation(), 9000);
    let first = times[0];
    times.sort();
    println!(
        "{title:<20} first {first:.1?}, median {:.1?}, worst {:.1?}; {keyframes} keyframes, {kib} KiB",
        times[500], times[999]
    );
    Ok(())
}

/// The selection is off the grid of leaves, and holds a million live cells.
fn editing() -> Result<(), Limit> {
    let board = Pattern::random(Rect::new((0, 0), (2047, 2047)), 0.5, 1)?;
    let selection = Rect::new((101, 203), (1520, 1622));
    let mut timeline = Timeline::new(start(&board, EngineKind::Auto)?);

    let (copying, copy) = timed(|| board.cropped(selection).translated(-101, -203));
    let copy = copy?;
    let (turning, turned) = timed(|| copy.transformed(Transform::Clockwise)?.translated(1520, 203));
    let turned = turned?;
    let hole = Pattern::filled(selection);
    let (editing, edited) = timed(|| timeline.edit(&board.difference(&hole).union(&turned)));
    let (undoing, undone) = timed(|| timeline.undo());
    println!(
        "\n{} live cells: copy {copying:.1?}, rotate {turning:.1?}, put back {editing:.1?}, undo {undoing:.1?}",
        copy.population()
    );
    edited.and(undone)
}
