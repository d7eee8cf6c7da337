//! `identify` on breeders, and on emitters that are too large or too slow to list.

use std::fs;

use serde_json::{Value, json};
use vivarium::library::find_built_in;
use vivarium::life::Pattern;

use super::Home;

/// Under this rule, state 1 is a still life. The others are runners, each of which moves one way and
/// leaves something in every eighth cell.
///
/// | First state | Moves | Leaves |
/// |---|---|---|
/// | 2, `B` | right at c | state 1 |
/// | 10, `J` | right at c | a runner in state 18 |
/// | 18, `R` | down at c | state 1 |
/// | 26, `pB` | right at c/3, over whatever is there | state 1 |
fn runners() -> String {
    let mut lines = Vec::new();
    for (first, steps, is_down, leaves) in
        [(2, 1, false, 1), (10, 1, false, 18), (18, 1, true, 1), (26, 3, false, 1)]
    {
        for phase in 0..8 * steps {
            let (state, next) = (first + phase, first + (phase + 1) % (8 * steps));
            if (phase + 1) % steps > 0 {
                lines.push(format!("{state},0,0,0,0,{next}"));
                lines
                    .extend(["1,0,0", "0,0,1", "1,0,1"].map(|it| format!("{state},0,{it},{next}")));
                continue;
            }
            let (north, west) = if is_down { (state, 0) } else { (0, state) };
            lines.push(format!("a,{north},b,0,{west},{next}"));
            lines.push(format!("{state},c,d,e,f,{}", if next == first { leaves } else { 0 }));
        }
    }
    let any = Vec::from_iter((0..50).map(|state: u8| state.to_string())).join(",");
    let variables = ["c", "d", "e", "f"].map(|name| format!("var {name}={{{any}}}\n")).concat();
    format!(
        "@RULE Runners\n@TABLE\nn_states:50\nneighborhood:vonNeumann\nsymmetries:none\n\
         var a={{0,1}}\nvar b={{0,1}}\n{variables}{}\n",
        lines.join("\n")
    )
}

fn with_runners(cells: &str) -> Home {
    let home = Home::new();
    let file = format!("x = 1, y = 1, rule = Runners\n{cells}!\n{}", runners());
    fs::write(home.path("a.rle"), file).unwrap();
    home
}

/// The growth of built-in patterns, each with its top left cell at a place.
fn growth_of(parts: impl IntoIterator<Item = (&'static str, i64, i64)>) -> Value {
    let board = parts.into_iter().fold(Pattern::new(), |board, (name, x, y)| {
        board.union(&find_built_in(name).unwrap().pattern.moved_to((x, y).into()).unwrap())
    });
    let cells = String::from_iter(board.cells().map(|it| format!("{} {}\n", it.x, it.y)));
    let home = Home::new();
    fs::write(home.path("a.lif"), format!("#Life 1.06\n{cells}")).unwrap();
    home.report("identify a.lif", "").0["growth"].clone()
}

fn glider_gun(period: u64, count: u64) -> Value {
    let makes = json!([{"apgcode": "xq4_153", "name": "Glider", "count": count}]);
    json!({"kind": "gun", "period": period, "dx": 0, "dy": 0, "makes": makes})
}

#[test]
fn a_gun_is_found_on_a_board_that_is_too_large_to_list() {
    let guns = (0..400).map(|index| ("gosper-glider-gun", 60 * index, 0));
    assert_eq!(growth_of(guns), glider_gun(30, 400));
}

#[test]
fn emitters_that_go_different_ways_have_no_growth() {
    let parts = [("gosper-glider-gun", 0, 0), ("space-rake", -20_000, -40_000)];
    assert_eq!(growth_of(parts), Value::Null);
}

#[test]
fn a_puffer_is_found_ahead_of_a_slower_reaction_on_its_trail_but_not_beside_another_puffer() {
    let growth = |last_rows: &str| {
        let home = with_runners(&format!("40.B4$41.C4$42.D4$43.E{last_rows}"));
        home.report("identify a.rle", "").0["growth"].clone()
    };
    let puffer = growth("4$pB43.F");
    let found =
        json!([puffer["kind"], puffer["period"], puffer["dx"], puffer["makes"][0]["count"]]);
    assert_eq!(found, json!(["puffer", 8, 8, 5]));
    assert_eq!(growth("4$44.F200$pB"), Value::Null);
}

#[test]
fn a_puffer_of_puffers_is_a_breeder() {
    let home = with_runners("J");
    assert_eq!(
        home.report("identify a.rle", "").0["growth"],
        json!({"kind": "breeder", "period": null, "dx": null, "dy": null, "makes": []})
    );
    let text = String::from_utf8(home.run("identify a.rle", "").stdout).unwrap();
    assert!(text.starts_with("Kind     breeder: "), "{text}");
}
