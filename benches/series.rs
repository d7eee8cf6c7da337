//! `vivarium-cli series` against `bgolly -i 1`, each as a whole process.

mod support;

use std::error::Error;

use support::{milliseconds, process};
use vivarium::life::Scene;
use vivarium::life::analysis::experiment::{Density, soup};
use vivarium::life::format::{Format, write};

fn main() -> Result<(), Box<dyn Error>> {
    let file = tempfile::Builder::new().suffix(".rle").tempfile()?;
    let scene = Scene::new(soup("vivarium", 0, 1024, Density::percent(50))?);
    std::fs::write(&file, write(&scene, Format::Rle)?.bytes)?;
    println!("1024² soup, to   series ms  QuickLife ms");
    for last in ["1000", "2000", "10000", "30000"] {
        let ours =
            process(env!("CARGO_BIN_EXE_vivarium-cli"), &["series", "-g", last], file.path());
        let golly = process("bgolly", &["-a", "QuickLife", "-i", "1", "-m", last], file.path());
        let (ours, golly) = (ours.ok_or("series failed")?, golly.ok_or("bgolly is needed")?);
        let ratio = golly.div_duration_f64(ours);
        println!(
            "{last:>14}{:>12.0}{:>14.0}{ratio:>8.1}×",
            milliseconds(ours),
            milliseconds(golly)
        );
    }
    Ok(())
}
