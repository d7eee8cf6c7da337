//! The tile engine: each instruction set, growing areas, and two races with Golly's
//! QuickLife, if bgolly is installed.

mod support;

use std::error::Error;

use support::{fastest, milliseconds, on_one_thread, process, soup};
use vivarium::life::format::Format;
use vivarium::life::{Budget, EngineKind, Options, Pattern, Rule, Scene, Simulation, format};
use vivarium_engine::engine::Engine;
use vivarium_engine::engine::kernel::Simd;
use vivarium_engine::engine::tiles::Tiles;

fn main() -> Result<(), Box<dyn Error>> {
    instruction_sets();
    areas();
    println!("\n1024² soup, without loading           QuickLife ms   one thread  all threads");
    against_golly("B3/S23", 2000, 1)?;
    against_golly("B3/S2-i34q", 2000, 2000)?;
    against_golly("B2-a/S12", 2000, 2000)?;
    against_golly("B2ce3-ey4e/S1c23-a4ity", 500, 500)
}

fn run(pattern: &Pattern, generations: u128, simd: Simd) -> Tiles {
    let mut tiles = Tiles::with_simd(&Rule::life(), &on_one_thread(EngineKind::Tiles), simd);
    tiles.load(pattern).unwrap();
    assert_eq!(tiles.advance(generations, Budget::unlimited()).halt, None);
    tiles
}

fn instruction_sets() {
    let (large, small) = (soup(1024, 0.5), soup(256, 0.5));
    println!("generations a second   1024² soup, to 10,000   256², to 200,000");
    for simd in Simd::available() {
        let [large, small] = [(&large, 10_000), (&small, 200_000)].map(|(pattern, count)| {
            count as f64 / fastest(|| run(pattern, count, simd)).0.as_secs_f64()
        });
        println!("{:<20}{large:>24.0}{small:>19.0}", simd.name());
    }
}

/// Each soup has ten times the area of the one before.
fn areas() {
    println!("\nsoup, to 1,000        ms      × before       MiB  × before");
    let mut before = None;
    for side in [1024, 3238, 10_240] {
        let soup = soup(side, 0.5);
        let (time, bytes) = fastest(|| run(&soup, 1000, Simd::best()).status().memory_bytes);
        let (time, mib) = (milliseconds(time), bytes as f64 / f64::from(1 << 20));
        let (old_time, old_mib) = before.replace((time, mib)).unwrap_or((time, mib));
        println!(
            "{side:>6}² {time:>16.0} {:>13.1} {mib:>9.1} {:>9.1}",
            time / old_time,
            mib / old_mib
        );
    }
}

/// Both programs count the population after each `stride`.
fn against_golly(rule: &str, generations: u128, stride: u128) -> Result<(), Box<dyn Error>> {
    let mut scene = Scene::new(soup(1024, 0.5));
    scene.rule = rule.parse()?;
    let file = tempfile::Builder::new().suffix(".rle").tempfile()?;
    std::fs::write(&file, format::write(&scene, Format::Rle)?.bytes)?;

    let [alone, threaded] = [on_one_thread(EngineKind::Auto), Options::default()].map(|options| {
        let (time, ()) = fastest(|| {
            let mut simulation = Simulation::from_scene(&scene, options.clone()).unwrap();
            for _ in 0..generations / stride {
                simulation.run(stride).unwrap();
                std::hint::black_box(simulation.population());
            }
        });
        time
    });
    let golly = |generations: u128| {
        let (last, stride) = (generations.to_string(), stride.to_string());
        process("bgolly", &["-a", "QuickLife", "-m", &last, "-i", &stride], file.path())
    };
    let title = format!("{rule}, {generations} by {stride}");
    match golly(generations).zip(golly(0)).map(|(whole, loading)| whole.saturating_sub(loading)) {
        Some(golly) => {
            let [alone, threaded] = [alone, threaded].map(|ours| golly.div_duration_f64(ours));
            println!("{title:<36}{:>14.0}{alone:>12.1}×{threaded:>12.1}×", milliseconds(golly));
        }
        None => println!("{title:<36}  needs bgolly on the PATH"),
    }
    Ok(())
}
