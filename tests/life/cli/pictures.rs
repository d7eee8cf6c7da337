//! A PNG as the input.

use std::fs;

use super::Home;

#[test]
fn a_picture_opens_as_its_cells_and_its_other_readings_are_further_patterns() {
    let home = Home::new();
    let glider = [0, 1, 0, 0, 0, 1, 1, 1, 1];
    let shades = (0..144).map(|at| 255 - 255 * glider[at / 48 * 3 + at % 12 / 4]);
    let file = crate::tracing::encoded(12, 12, png::ColorType::Grayscale, &Vec::from_iter(shades));
    fs::write(home.path("a.png"), &file).unwrap();

    let (report, said) = home.report("identify a.png", "");
    assert_eq!(report["apgcode"], "xq4_153");
    assert!(said.contains("4 pixels to a cell") && said.contains("pattern 3 takes"), "{said}");
    for (number, population) in [(2, "80"), (3, "4")] {
        let (report, _) = home.report(&format!("run a.png --pattern {number} --rule HighLife"), "");
        assert_eq!([&report["population"], &report["rule"]], [population, "B36/S23"]);
    }
    home.assert_fails("run a.png --pattern 4", "", 1, "no pattern 4");
    fs::write(home.path("a.png"), &file[..40]).unwrap();
    home.assert_fails("run a.png", "", 1, "the PNG is truncated");
}
