//! Finding where signals can enter some cells, by sending them in everywhere.

use vivarium_engine::parts::{MAX_PORTS, Signal, SignalKind};
use vivarium_engine::{Cell, JobContext, Pattern, Transform};

use super::bench::{Bench, Timed};
use super::error::CircuitError;
use super::measure::{MOST_COMBINED, centred};
use super::medium::{Medium, wire_ends};

/// The most gliders that are tried. Past that, only the likely ones are.
const MOST_SHOTS: i64 = 8_000;
/// How far apart in time two inputs are tried, to find where they act together.
const WIDEST_OFFSET: i64 = 1_200;

/// The inputs of `cells`, for [`measure`](super::measure). A glider is one if it is taken in and
/// leaves the cells as they were. If one of the `likely` gliders does, no others are tried,
/// nor are any for a gun, whose stream many would shoot down.
/// Electrons enter by the ends on one side.
pub async fn find_ports(
    cells: &Pattern,
    likely: &[(Signal, i64)],
    medium: Medium,
    cx: &JobContext,
) -> Result<Vec<(Signal, i64)>, CircuitError> {
    let (at, cells) = centred(cells)?;
    let Some(bench) = Bench::new(&cells, medium, cx).await else { return Ok(Vec::new()) };
    let moved = |inputs: &[Timed], by: Cell| {
        Vec::from_iter(inputs.iter().map(|&(it, time)| (it.placed(Transform::Identity, by), time)))
    };
    let mut inputs = match medium {
        Medium::Life => match taken_in(&bench, moved(likely, Cell::new(-at.x, -at.y))).await {
            found if found.is_empty() && bench.shots.is_empty() => {
                taken_in(&bench, every_glider(&bench)).await
            }
            found => found,
        },
        Medium::WireWorld => wire_inputs(&bench).await,
    };
    inputs.truncate(MAX_PORTS);
    if inputs.len() <= MOST_COMBINED {
        for index in 1..inputs.len() {
            inputs[index].1 += offset(&bench, &inputs[..index], inputs[index]).await;
        }
    }
    Ok(moved(&inputs, at))
}

/// One on each lane that crosses the part, in each of its phases, from just outside it.
fn every_glider(bench: &Bench<'_>) -> Vec<Timed> {
    let lanes = (bench.area.width() + bench.area.height()) as i64 / 2 + 8;
    let mut shots = Vec::new();
    for turn in Transform::ALL
        .into_iter()
        .filter(|it| !it.mirrors() && 8 * lanes * bench.period <= MOST_SHOTS)
    {
        for lane in -lanes..lanes {
            let glider =
                Signal { kind: SignalKind::Glider, at: (0, 2 + 4 * lane), heading: (1, 1) };
            let glider = glider.placed(turn, Cell::default());
            let glider = glider.later(-bench.depth(glider, 1));
            shots.extend((0..bench.period).map(|time| (glider, time)));
        }
    }
    shots
}

/// Those that send something on come first, and then the others. A lane is listed once.
async fn taken_in(bench: &Bench<'_>, shots: Vec<Timed>) -> Vec<Timed> {
    let (mut passed_on, mut eaten) = (Vec::<Timed>::new(), Vec::<Timed>::new());
    for (&shot, index) in shots.iter().zip(0..) {
        bench.cx.report(index as f32 / shots.len() as f32);
        if passed_on.iter().chain(&eaten).any(|it| it.0.time_to(shot.0).is_some()) {
            continue;
        }
        let response = bench.response(&[shot]).await;
        match response.outputs[..] {
            _ if response.end.is_none() => {}
            [] => eaten.push(shot),
            [(output, _)] if output == shot.0.later(-shot.1) => {}
            _ => passed_on.push(shot),
        }
    }
    // Many parts have an eater in them, which is not what they are for.
    if passed_on.is_empty() || shots.len() <= MAX_PORTS {
        [passed_on, eaten].concat()
    } else {
        passed_on
    }
}

/// The ends on the first side from which an electron reaches another side, and none comes back.
async fn wire_inputs(bench: &Bench<'_>) -> Vec<Timed> {
    let mut ends = wire_ends(&bench.cells);
    ends.retain(|end| bench.shots.iter().all(|shot| shot.0 != *end));
    let side = |(x, y): (i64, i64)| {
        let own = ends.iter().filter(|it| it.heading == (-x, -y));
        Vec::from_iter(own.map(|it| (Signal::electron(it.cell(), (x, y)), 0)))
    };
    let sides = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(side);
    for inputs in &sides {
        let mut outputs = bench.response(inputs).await.outputs;
        for &input in inputs {
            outputs.extend(bench.response(&[input]).await.outputs);
        }
        let goes_back = |output: &Timed| inputs.iter().any(|input| input.0.at == output.0.at);
        if !outputs.is_empty() && !outputs.iter().any(goes_back) {
            return inputs.clone();
        }
    }
    sides.into_iter().find(|it| !it.is_empty()).unwrap_or_default()
}

/// By how much `input` must come later to act together with the `others`, if it ever does.
async fn offset(bench: &Bench<'_>, others: &[Timed], input: Timed) -> i64 {
    let (alone, own) = (bench.response(others).await, bench.response(&[input]).await);
    let reach = alone.end.max(own.end).unwrap_or(0).min(WIDEST_OFFSET) / bench.period;
    // An eater's lanes, and wires that cross, have nothing to do with each other.
    let are_apart = match bench.medium {
        Medium::Life => alone.outputs.is_empty() && own.outputs.is_empty(),
        Medium::WireWorld => {
            alone.outputs.first().zip(own.outputs.first()).is_some_and(|(a, b)| a.0 != b.0)
        }
    };
    let reach = if are_apart { 0 } else { reach };
    for gap in (0..=reach).flat_map(|it| [it, -it]).map(|it| it * bench.period) {
        let both = [others, &[(input.0, input.1 + gap)]].concat();
        if bench.response(&both).await.end.is_some()
            && !bench.are_independent((others, &alone.outputs), (&[input], &own.outputs), gap).await
        {
            return gap;
        }
    }
    0
}
