//! The soup search's board against the plain reference, on every instruction set that the machine has.

use vivarium::life::{Pattern, Rule};
use vivarium_engine::engine::kernel::Simd;
use vivarium_engine::engine::small_board::{Point, STRIDE, SmallBoard};

use crate::reference;
use crate::support::{built_in, soup};

fn points(pattern: &Pattern) -> Vec<Point> {
    pattern.cells().map(|it| [it.x as i32, it.y as i32]).collect()
}

fn pattern_on(board: &SmallBoard) -> Pattern {
    let (mut cells, [left, top]) = (Vec::new(), SmallBoard::ORIGIN);
    board.used_area().into_iter().for_each(|used| board.cells().collect(used, &mut cells));
    Pattern::from_cells(cells.iter().map(|[x, y]| (i64::from(x - left), i64::from(y - top))))
        .unwrap()
}

#[test]
fn scattered_soups_follow_the_reference_pass_by_pass() {
    let mut random = fastrand::Rng::with_seed(32);
    for rule in ["B3/S23", "B36/S125", "B3/S2-i34q", "B2/S", "B2/S34H"] {
        let rule: Rule = rule.parse().unwrap();
        let boards = Simd::available().map(|simd| SmallBoard::with_simd(&rule, simd).unwrap());
        let mut boards = Vec::from_iter(boards);
        for spread in [1, 30, 100] {
            let mut place = || random.i64(-spread..spread);
            let soups = [5, 18, 40].map(|side| soup(place(), place(), side, place() as u64));
            let mut expected = soups.iter().fold(Pattern::new(), |all, it| all.union(it));
            boards.iter_mut().for_each(|board| board.start(&points(&expected)).unwrap());
            for _ in 0..5 {
                (0..STRIDE).for_each(|_| expected = reference::next(&expected, &rule).unwrap());
                for board in &mut boards {
                    board.pass().unwrap();
                    assert_eq!(pattern_on(board), expected, "{rule}");
                }
            }
        }
    }
}

#[test]
fn it_stops_at_each_edge_and_then_starts_clean() {
    let mut board = SmallBoard::new(&Rule::life()).unwrap();
    for [right, down] in [[1, 1], [1, -1], [-1, 1], [-1, -1]] {
        let glider = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]];
        board.start(&glider.map(|[x, y]| [(x + 1400) * right, (y + 1400) * down])).unwrap();
        let passes = (0..100).take_while(|_| board.pass().is_some()).count();
        assert!((10..100).contains(&passes));
        assert_eq!(board.start(&[[0, 0], [1600 * right, 0]]), None);

        board.start(&points(&built_in("blinker"))).unwrap();
        board.pass().unwrap();
        assert!(board.is_asleep());
        assert_eq!(board.cells().count(board.used_area().unwrap().grown(3000)), 3);
    }
}
