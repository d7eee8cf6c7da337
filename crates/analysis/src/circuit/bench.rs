//! Running a part by itself, with signals sent in.

use vivarium_engine::parts::{MAX_TIME, Signal, SignalKind};
use vivarium_engine::{JobContext, Pattern, Rect, Simulation};

use super::medium::{HEAD, Medium, cells_of_signals, gliders, is_alone, wire_ends};
use crate::run::SMALL;

/// A signal, and the generation at which it is there.
pub(super) type Timed = (Signal, i64);

/// The longest that a part is watched for its period.
const LONGEST_WAIT: i64 = 4096;
/// A run with more cells than this above twice the part's has exploded.
const MOST_GROWTH: u128 = 1_000;

/// Cells that repeat in place.
pub(super) struct Bench<'a> {
    pub medium: Medium,
    pub cells: Pattern,
    pub period: i64,
    pub area: Rect,
    /// What it sends out in each period, at generations from 1 to the period.
    pub shots: Vec<Timed>,
    pub cx: &'a JobContext,
}

/// How a run differs from one with no signals sent in.
pub(super) struct Response {
    /// The signals that only one of the two runs sends out, in order. Gliders are at generation 0.
    pub outputs: Vec<Timed>,
    /// A generation by which nothing else differs, if one came.
    pub end: Option<i64>,
}

/// A run that starts before generation 0.
pub(super) struct Run<'a> {
    simulation: Simulation,
    pub now: i64,
    cx: &'a JobContext,
}

impl<'a> Run<'a> {
    fn new(cells: &Pattern, medium: Medium, now: i64, cx: &'a JobContext) -> Option<Self> {
        Some(Self {
            simulation: Simulation::with_options(cells, &medium.rule(), SMALL).ok()?,
            now,
            cx,
        })
    }

    /// The cells at a generation that has not passed.
    pub async fn at(&mut self, generation: i64) -> Option<Pattern> {
        let way = u128::try_from(generation - self.now).ok()?;
        self.cx.advance(&mut self.simulation, way).await.ok()?;
        if generation / 64 != self.now / 64 {
            self.cx.yield_now().await;
        }
        self.now = generation;
        Some(self.simulation.pattern())
    }
}

impl<'a> Bench<'a> {
    /// The bench for `cells`, if they come round again.
    pub async fn new(cells: &Pattern, medium: Medium, cx: &'a JobContext) -> Option<Self> {
        let area = cells.bounds()?;
        let (window, mut run) = (area.grown(24), Run::new(cells, medium, 0, cx)?);
        let (mut mark, mut marked) = (0, cells.clone());
        let period = loop {
            let board = run.at(run.now + 1).await?.cropped(window);
            if board == marked {
                break run.now - mark;
            } else if run.now >= LONGEST_WAIT || has_exploded(&board, cells) {
                return None;
            } else if run.now > 2 * mark {
                (mark, marked) = (run.now, board);
            }
        };
        let start = round_up(run.now, period);
        let side = area.width().max(area.height()) as i64;
        let mut history = Vec::new();
        for time in 0..=period + if medium == Medium::Life { 4 * side + 64 } else { 0 } {
            history.push(run.at(start + time).await?);
        }
        let mut bench =
            Self { medium, cells: history[0].clone(), period, area, shots: Vec::new(), cx };
        match medium {
            Medium::Life => bench.note_gliders(&history),
            Medium::WireWorld => bench.note_electrons(&history),
        }
        // A machine that starts empty has some of its parts at work once it repeats.
        let is_own = 4 * cells.difference(&bench.cells).population() <= cells.population()
            && bench.cells.cropped(window) == bench.cells;
        is_own.then_some(bench)
    }

    fn note_gliders(&mut self, history: &[Pattern]) {
        let (last, end) = (&history[history.len() - 1], history.len() as i64 - 1);
        for glider in gliders(last, last).into_iter().map(|it| it.later(-end)) {
            let is_out = |&time: &i64| is_alone(glider.later(time), &history[time as usize]);
            match (0..=end).rev().take_while(is_out).last() {
                Some(0) => self.cells = self.cells.difference(&glider.cells()),
                Some(time) if time <= self.period => self.shots.push((glider.later(time), time)),
                _ => {}
            }
        }
    }

    fn note_electrons(&mut self, history: &[Pattern]) {
        for end in wire_ends(&self.cells) {
            let is_out = |&time: &i64| history[time as usize].state(end.cell()) == HEAD;
            self.shots.extend((1..=self.period).filter(is_out).map(|time| (end, time)));
        }
    }

    /// For how many generations `glider` has been past the near edges of the part, or with `sense`
    /// -1, how many it takes to be past the far ones.
    pub fn depth(&self, glider: Signal, sense: i64) -> i64 {
        let area = self.area.grown(6);
        let (corner, far) = (area.top_left(), area.bottom_right());
        let depth = |at: i64, heading: i64, edges: [i64; 2]| {
            let heading = heading * sense;
            at * heading - 4 * (edges[0] * heading).min(edges[1] * heading)
        };
        depth(glider.at.0, glider.heading.0, [corner.x, far.x]).min(depth(
            glider.at.1,
            glider.heading.1,
            [corner.y, far.y],
        ))
    }

    /// A run with `inputs` sent in, and one without. Gliders come from outside the part.
    pub fn runs(&self, inputs: &[Timed]) -> Option<[Run<'a>; 2]> {
        let lead = |&(signal, time): &Timed| match signal.kind {
            SignalKind::Glider => self.depth(signal, 1).max(0) - time,
            _ => 1 - time,
        };
        let start = -round_up(inputs.iter().map(lead).max().unwrap_or(0), self.period);
        let (flying, pasted): (Vec<_>, Vec<_>) =
            inputs.iter().copied().partition(|it| it.0.kind == SignalKind::Glider);
        let flying = cells_of_signals(flying.iter().map(|(it, time)| it.later(start - time)));
        let pastes = pasted.iter().map(|&(it, time)| Medium::paste(it, (time - start) as u128));
        let mut run = Run::new(&self.cells.union(&flying), self.medium, start, self.cx)?;
        run.simulation.set_pastes(&Vec::from_iter(pastes));
        Some([run, Run::new(&self.cells, self.medium, start, self.cx)?])
    }

    /// What comes of `inputs`.
    pub async fn response(&self, inputs: &[Timed]) -> Response {
        let mut outputs = Vec::new();
        let end = match self.medium {
            Medium::Life => self.watch_gliders(inputs, &mut outputs).await,
            Medium::WireWorld => self.watch_electrons(inputs, &mut outputs).await,
        };
        outputs.sort_unstable();
        Response { outputs, end }
    }

    async fn watch_gliders(&self, inputs: &[Timed], outputs: &mut Vec<Timed>) -> Option<i64> {
        let [mut run, mut idle] = self.runs(inputs)?;
        // The periods of common ash divide 6.
        let stride =
            round_up(48, 6 * self.period / crate::motion::gcd(6, self.period as u64) as i64);
        let last_input = inputs.iter().map(|it| it.1).max()?;
        let longest = (40 * (self.area.width() + self.area.height()) as i64).min(MAX_TIME.into());
        let mut before = Pattern::new();
        while run.now < last_input + longest.max(400) {
            let now = run.now + stride;
            let board = run.at(now).await?;
            let usual =
                if self.shots.is_empty() { self.cells.clone() } else { idle.at(now).await? };
            let changes = board.symmetric_difference(&usual);
            let mut gone = gliders(&changes, &changes);
            gone.retain(|&glider| self.depth(glider, -1) < 0);
            let rest = changes.difference(&cells_of_signals(gone.iter().copied()));
            if rest.is_empty() {
                outputs.extend(gone.iter().map(|glider| (glider.later(-now), 0)));
                return Some(now);
            } else if rest == before || has_exploded(&board, &usual) {
                break;
            }
            before = rest;
        }
        None
    }

    async fn watch_electrons(&self, inputs: &[Timed], outputs: &mut Vec<Timed>) -> Option<i64> {
        let ([mut run, mut idle], ends) = (self.runs(inputs)?, wire_ends(&self.cells));
        let last_input = inputs.iter().map(|it| it.1).max()?;
        for now in run.now + 1..=last_input + 2 * self.cells.population() as i64 {
            let board = run.at(now).await?;
            let usual = if self.period == 1 { self.cells.clone() } else { idle.at(now).await? };
            let differs = |end: &&Signal| {
                (board.state(end.cell()) == HEAD) != (usual.state(end.cell()) == HEAD)
                    && !inputs.iter().any(|&(input, time)| (input.at, time) == (end.at, now))
            };
            outputs.extend(ends.iter().filter(differs).map(|&end| (end, now)));
            if now > last_input && board == usual {
                return Some(now);
            }
        }
        None
    }

    /// Whether `first`, and `second` so many generations later, do what each does alone.
    pub async fn are_independent(
        &self,
        (first, first_outputs): (&[Timed], &[Timed]),
        (second, second_outputs): (&[Timed], &[Timed]),
        gap: i64,
    ) -> bool {
        let inputs = second.iter().map(|&(signal, time)| (signal, time + gap));
        let both = self.response(&Vec::from_iter(first.iter().copied().chain(inputs))).await;
        let delayed = second_outputs.iter().map(|&(signal, time)| match signal.kind {
            SignalKind::Glider => (signal.later(-gap), 0),
            _ => (signal, time + gap),
        });
        let mut expected = Vec::from_iter(first_outputs.iter().copied().chain(delayed));
        expected.sort_unstable();
        both.end.is_some() && both.outputs == expected
    }
}

fn has_exploded(board: &Pattern, usual: &Pattern) -> bool {
    board.population() > 2 * usual.population() + MOST_GROWTH
}

/// The least multiple of `step` that is not below `number`.
pub(super) fn round_up(number: i64, step: i64) -> i64 {
    number + (-number).rem_euclid(step)
}
