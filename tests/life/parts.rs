//! Each circuit part works from the cells that it marks, as often as its label says.

use vivarium::library::built_in;
use vivarium::life::analysis::object_at;
use vivarium::life::{Behaviour, Pattern, Rule, Scene};
use vivarium_engine::annotations::{Colour, Shape};

use crate::scenes::after;

const INPUT: Colour = [120, 170, 255];
const OUTPUT: Colour = [255, 170, 90];
/// Long enough for every part to recover, and a multiple of each one's period.
const RECOVERY: u64 = 480;

/// By then a Herschel has sent its first glider back towards the conduit that made it.
const HANDOVER: u64 = 28;

struct Part {
    cells: Pattern,
    input: Pattern,
    /// What the next conduit would take away of a conduit's Herschel, and when.
    output: Option<(Pattern, u64)>,
    period: u64,
}

fn run(cells: &Pattern, generations: u64) -> Pattern {
    after(cells, &Rule::life(), generations)
}

fn marked(scene: &Scene, colour: Colour) -> Pattern {
    let marks = scene.markup.annotations.iter().filter(|it| it.colour == Some(colour));
    let boxes = marks.filter(|it| matches!(it.shape, Shape::Box { .. }));
    Pattern::from_cells(boxes.map(|it| it.shape.points()[0].cell())).unwrap()
}

fn without_glider(cells: &Pattern) -> Pattern {
    let mut objects = cells.cells().filter_map(|cell| object_at(cells, &Rule::life(), cell));
    cells.difference(&objects.find(|it| it.population() == 5).unwrap())
}

impl Part {
    fn of(scene: &Scene) -> Self {
        let (input, output) = (marked(scene, INPUT), marked(scene, OUTPUT));
        let arrives = |&time: &u64| {
            run(&scene.pattern.union(&input), time).cropped(output.bounds().unwrap().grown(1))
                == output
        };
        let output = (!output.is_empty()).then(|| {
            (without_glider(&run(&output, HANDOVER)), (1..200).find(arrives).unwrap() + HANDOVER)
        });
        let period =
            if let Some(Behaviour::Oscillator { period }) = scene.behaviour { period } else { 1 };
        Self { cells: scene.pattern.clone(), input, output, period }
    }

    /// What there is beside the part after a signal at each of `times`, unless the part is harmed.
    fn leftovers(&self, times: &[u64]) -> Option<u128> {
        let mut changes = Vec::from_iter(times.iter().map(|&time| (time, &self.input)));
        changes.extend(
            self.output
                .iter()
                .flat_map(|(cells, delay)| times.iter().map(move |it| (it + delay, cells))),
        );
        changes.sort_by_key(|change| change.0);
        let (mut board, mut now) = (self.cells.clone(), 0);
        for (time, cells) in changes {
            (board, now) = (run(&board, time - now).symmetric_difference(cells), time);
        }
        let board = run(&board, RECOVERY + times[times.len() - 1] - now);
        let is_whole = board.cropped(self.cells.bounds().unwrap().grown(8)) == self.cells;
        is_whole.then(|| board.population() - self.cells.population())
    }

    /// The least gap from which on two signals do what one does twice. Gliders on one lane cannot be
    /// closer than 14 generations.
    fn repeat_time(&self) -> Option<u64> {
        let both = Some(2 * self.leftovers(&[0])?);
        let gaps = (1..=260 / self.period).rev().map(|periods| periods * self.period);
        gaps.take_while(|&gap| gap >= 14 && self.leftovers(&[0, gap]) == both).last()
    }
}

#[test]
fn each_part_has_its_input_marked_and_the_repeat_time_that_it_states() {
    let parts = built_in().iter().filter(|it| it.scene.tags.iter().any(|tag| tag == "part"));
    let (mut stated, mut measured) = (Vec::new(), Vec::new());
    for part in parts {
        let annotations = &part.scene.markup.annotations;
        let is_lane = |it: &_| matches!(it, Shape::Arrow { .. });
        assert!(annotations.iter().any(|it| is_lane(&it.shape) && it.colour == Some(INPUT)));
        let label = annotations.iter().find_map(|it| it.text()?.strip_prefix("Repeat time "));
        stated.push((part.stem, Some(label.unwrap().parse().unwrap())));
        measured.push((part.stem, Part::of(&part.scene).repeat_time()));
    }
    assert_eq!(measured, stated);
    assert!(stated.len() >= 12 && stated.contains(&("snark", Some(43))));
}
