//! Making a design of cells, by running them with every combination of their inputs.

use std::sync::Arc;

use vivarium_engine::parts::{Case, Design, Input, MAX_PART_SIDE, MAX_PORTS, Part, Signal};
use vivarium_engine::{Cell, JobContext, Pattern, Transform};

use super::bench::{Bench, Timed, round_up};
use super::error::CircuitError;
use super::medium::{Medium, cells_of_signals, is_alone, wire_ends};

const MOST_CELLS: u128 = 5_000;
/// With more inputs than this, only one at a time is tried.
pub(super) const MOST_COMBINED: usize = 5;
/// A part that is busy for longer than this gets that time as its repeat time, untried. In
/// WireWorld, where each generation is looked at, it is a tenth of this.
const LONGEST_TRIED: i64 = 600;

/// Gliders on one lane that are closer than this destroy each other.
const CLOSEST_GLIDERS: i64 = 14;

/// A combination of inputs that leaves the part as it was.
struct Trial {
    bits: u8,
    inputs: Vec<Timed>,
    outputs: Vec<Timed>,
    end: i64,
}

/// The part that `cells` are, where they are. Each of `inputs` is a signal, and a generation at
/// which it is there if all come in step. Cells that do not repeat make a part with no ports.
pub async fn measure(
    name: &str,
    cells: &Pattern,
    inputs: &[(Signal, i64)],
    medium: Medium,
    cx: &JobContext,
) -> Result<Part, CircuitError> {
    let (at, cells) = centred(cells)?;
    let back = Cell::new(-at.x, -at.y);
    let inputs = inputs.iter().map(|&(it, time)| (it.placed(Transform::Identity, back), time));
    let inputs = Vec::from_iter(inputs.take(MAX_PORTS));
    let measured = match Bench::new(&cells, medium, cx).await {
        Some(bench) => design(&bench, &inputs).await.filter(Design::is_usable),
        None => None,
    };
    let design =
        Design { name: name.into(), ..measured.unwrap_or(Design { cells, ..Design::default() }) };
    Ok(Part { at, ..Part::new(Arc::new(design)) })
}

/// The middle of `cells`, and they about it, if they are few enough for a part.
pub(super) fn centred(cells: &Pattern) -> Result<(Cell, Pattern), CircuitError> {
    let bounds = cells.bounds().filter(|it| it.width().max(it.height()) <= MAX_PART_SIDE);
    let at = bounds.filter(|_| cells.population() <= MOST_CELLS).map(|it| it.centre());
    at.and_then(|at| Some((at, cells.translated(-at.x, -at.y).ok()?)))
        .ok_or(CircuitError::TooLarge { side: MAX_PART_SIDE, cells: MOST_CELLS })
}

async fn design(bench: &Bench<'_>, inputs: &[Timed]) -> Option<Design> {
    let is_tried = |bits: &u32| inputs.len() <= MOST_COMBINED || bits.count_ones() == 1;
    let (mut trials, mut is_complete) = (Vec::new(), true);
    for bits in (1..1 << inputs.len()).filter(is_tried) {
        let chosen = inputs.iter().zip(0..).filter(|(_, index)| bits >> index & 1 == 1);
        let chosen = Vec::from_iter(chosen.map(|(input, _)| *input));
        let response = bench.response(&chosen).await;
        let goes_back = |output: &Timed| inputs.iter().any(|input| input.0.at == output.0.at);
        match response.end.filter(|_| !response.outputs.iter().any(goes_back)) {
            Some(end) => trials.push(Trial {
                bits: bits as u8,
                inputs: chosen,
                outputs: response.outputs,
                end,
            }),
            None => is_complete = false,
        }
        bench.cx.report(0.5 * bits as f32 / (1 << inputs.len()) as f32);
    }
    let repeat = repeat_time(bench, &trials).await;
    let mut design = Design {
        cells: bench.cells.clone(),
        period: bench.period as u32,
        repeat: repeat as u32,
        ..Design::default()
    };
    let mut inputs = inputs.to_vec();
    if bench.medium == Medium::Life {
        follow_gliders(bench, &mut inputs, &mut trials, &mut design).await?;
    } else {
        // With no case to show it, any other end may be an output.
        let fires = |end: &Signal| trials.iter().flat_map(|it| &it.outputs).any(|it| it.0 == *end);
        let mut ends = wire_ends(&bench.cells);
        ends.retain(|end| {
            inputs.iter().all(|it| it.0.at != end.at) && (!is_complete || fires(end))
        });
        design.outputs = ends.into_iter().take(MAX_PORTS).collect();
    }

    let first = inputs.iter().map(|it| it.1).min().unwrap_or(0);
    let shift = first.rem_euclid(bench.period) - first;
    design
        .inputs
        .extend(inputs.iter().map(|&(signal, time)| Input { signal, time: (time + shift) as u32 }));
    let idle = (!bench.shots.is_empty()).then_some((0, &bench.shots, 0));
    for (bits, outputs, shift) in
        idle.into_iter().chain(trials.iter().map(|it| (it.bits, &it.outputs, shift)))
    {
        let mut case = Case { inputs: bits, outputs: Vec::new() };
        for &(signal, time) in outputs {
            let known =
                design.outputs.iter().zip(0..).find_map(|(&port, index)| match bench.medium {
                    Medium::Life => Some((index, signal.time_to(port)?)),
                    Medium::WireWorld => (port == signal).then_some((index, 0)),
                });
            let (index, way) = known.unwrap_or_else(|| {
                design.outputs.push(signal);
                (design.outputs.len() as u8 - 1, 0)
            });
            case.outputs.push((index, u32::try_from(time + way + shift).ok()?));
        }
        design.cases.push(case);
    }
    Some(design)
}

/// Moves each input and output to where the part starts or stops touching it, and notes which cells
/// the part uses in between.
async fn follow_gliders(
    bench: &Bench<'_>,
    inputs: &mut [Timed],
    trials: &mut [Trial],
    design: &mut Design,
) -> Option<()> {
    let [_, mut idle] = bench.runs(&[])?;
    let (mut stator, mut envelope) = (bench.cells.clone(), Pattern::new());
    for now in 0..bench.period {
        let shots = bench.shots.iter().filter(|it| it.1 <= now).map(|it| it.0.later(now - it.1));
        let board = idle.at(now).await?.difference(&cells_of_signals(shots));
        (stator, envelope) = (stator.intersection(&board), envelope.union(&board));
    }

    // For each trial: its first generation, and then each board and how that differs from idling.
    let mut histories = Vec::new();
    for trial in trials.iter() {
        let [mut run, mut idle] = bench.runs(&trial.inputs)?;
        let mut history = Vec::new();
        for now in run.now..=trial.end {
            let board = run.at(now).await?;
            stator = stator.intersection(&board);
            history.push((now, board.symmetric_difference(&idle.at(now).await?), board));
        }
        histories.push(history);
    }
    for (index, input) in inputs.iter_mut().enumerate() {
        let glider = input.0.later(-input.1);
        let own = trials.iter().zip(&histories).filter(|it| it.0.bits >> index & 1 == 1);
        let mut touches = Vec::from_iter(own.filter_map(|(_, history)| {
            Some(history.iter().find(|(now, _, board)| !is_alone(glider.later(*now), board))?.0)
        }));
        touches.sort_unstable();
        if let Some(time) = touches.first().map(|time| time - 2) {
            *input = (glider.later(time), time);
        }
    }
    for (trial, history) in trials.iter_mut().zip(&histories) {
        let own = inputs.iter().zip(0..).filter(|(_, index)| trial.bits >> index & 1 == 1);
        let own = Vec::from_iter(own.map(|it| *it.0));
        let last_input = own.iter().map(|it| it.1).max()?;
        for output in &mut trial.outputs {
            let is_out = |(now, changes, board): &&(i64, Pattern, Pattern)| {
                let glider = output.0.later(*now);
                let is_held_back = glider.cells().intersection(board).is_empty();
                *now > last_input && is_alone(glider, if is_held_back { changes } else { board })
            };
            let time = history.iter().rev().take_while(is_out).last()?.0;
            *output = (output.0.later(time), time);
        }
        for (now, changes, _) in history {
            let coming = own.iter().filter(|it| it.1 > *now);
            let going = trial.outputs.iter().filter(|it| it.1 <= *now);
            let flying = coming.chain(going).map(|&(glider, time)| glider.later(now - time));
            envelope = envelope.union(&changes.difference(&cells_of_signals(flying)));
        }
    }

    // Outputs on one lane share the port that is furthest along it.
    for &(signal, _) in bench.shots.iter().chain(trials.iter().flat_map(|it| &it.outputs)) {
        match design.outputs.iter_mut().find_map(|port| Some((port.time_to(signal)?, port))) {
            Some((way, port)) => *port = port.later(way.max(0)),
            None => design.outputs.push(signal),
        }
    }
    design.stator = if stator == bench.cells { Pattern::new() } else { stator };
    design.envelope = if envelope == bench.cells { Pattern::new() } else { envelope };
    Some(())
}

/// The least gap, in whole periods, from which on any trial can follow any other.
async fn repeat_time(bench: &Bench<'_>, trials: &[Trial]) -> i64 {
    let first = |trial: &Trial| trial.inputs.iter().map(|it| it.1).min().unwrap_or(0);
    let Some(busy) = trials.iter().map(|it| it.end - first(it)).max() else { return 1 };
    let mut repeat = round_up(busy, bench.period);
    let longest = if bench.medium == Medium::Life { LONGEST_TRIED } else { LONGEST_TRIED / 10 };
    if busy > longest || trials.len() > 7 {
        return repeat;
    }
    let least = if bench.medium == Medium::Life { CLOSEST_GLIDERS } else { 1 };
    while repeat - bench.period >= least {
        for (first, second) in trials.iter().flat_map(|a| trials.iter().map(move |b| (a, b))) {
            let [first, second] = [first, second].map(|it| (&*it.inputs, &*it.outputs));
            if !bench.are_independent(first, second, repeat - bench.period).await {
                return repeat;
            }
        }
        repeat -= bench.period;
        bench.cx.report(1.0 - 0.5 * repeat as f32 / busy as f32);
    }
    repeat
}
