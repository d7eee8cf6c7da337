//! `Rule`, `Grid` and `Neighbourhood`.

use std::collections::HashSet;

use vivarium::life::{Grid, Neighbourhood, Rect, Rule, RuleError, step};

use crate::{cells, rule};

#[test]
fn life_is_the_default_and_has_many_spellings() {
    let spellings = ["B3/S23", "b3s23", "23/3", "Life"];
    assert_eq!(HashSet::from(spellings.map(rule)), HashSet::from([Rule::life()]));
    assert_eq!(Rule::default(), Rule::life());
    assert_eq!(Rule::life().to_string(), "B3/S23");
    assert_eq!(rule("highlife:t64").to_string(), "B36/S23:T64,64");
}

#[test]
fn a_cell_has_the_neighbours_of_its_neighbourhood() {
    let edges = [(0, -1), (-1, 0), (1, 0), (0, 1)];
    for (text, neighbourhood, corners) in [
        ("B1/S", Neighbourhood::Moore, &[(-1, -1), (1, -1), (-1, 1), (1, 1)][..]),
        ("B1/SH", Neighbourhood::Hexagonal, &[(-1, -1), (1, 1)]),
        ("B1/SV", Neighbourhood::VonNeumann, &[]),
    ] {
        assert_eq!(rule(text).neighbourhood(), neighbourhood);
        let (born, _) = step(&cells(&[(0, 0)]), &rule(text)).unwrap();
        assert_eq!(born, cells(&edges).union(&cells(corners)), "{text}");
    }
}

#[test]
fn a_grid_is_centred_on_the_origin() {
    const PLANE: Grid = Grid::plane(4, 3);
    const TORUS: Grid = Grid::torus(5, 0);
    assert_eq!((PLANE.width(), PLANE.height(), PLANE.wraps()), (4u32, 3u32, false));
    assert_eq!((TORUS.width(), TORUS.height(), TORUS.wraps()), (5, 0, true));
    assert!(PLANE.is_bounded() && TORUS.is_bounded() && !Grid::ENDLESS.is_bounded());
    assert_eq!(PLANE.area(), Rect::new((-2, -1), (1, 1)));
    assert_eq!(Grid::ENDLESS.area(), Rect::EVERYWHERE);
}

#[test]
fn a_rule_carries_its_grid() {
    assert_eq!(Rule::life().grid(), Grid::ENDLESS);
    assert_eq!(rule("B3/S23:P4,3").grid(), Grid::plane(4, 3));
    assert_eq!(Rule::life().with_grid(Grid::torus(8, 6)), rule("B3/S23:T8,6"));
}

#[test]
fn a_text_that_is_no_rule_is_refused_with_the_reason() {
    let refusal = |text: &str| text.parse::<Rule>().unwrap_err();
    assert!(matches!(refusal(""), RuleError::Empty { .. }));
    assert!(matches!(refusal("Nonsense"), RuleError::Unknown { rule, .. } if rule == "Nonsense"));
    assert!(matches!(refusal("B9/S23"), RuleError::Neighbours { count: 9, most: 8, .. }));
    assert!(matches!(refusal("B1a/S23"), RuleError::Letter { count: 1, letter: 'a', .. }));
    assert!(refusal("B9/S23").to_string().contains("B9/S23"));
}
