//! `RLE` and `PASTE`, and the settings that say when and how the pastes after them are made.

use rustc_hash::FxHashMap;
use vivarium_engine::paste::{MAX_PASTED_CELLS, MAX_PASTES, OR, Paste, PasteMode, Repeat};
use vivarium_engine::{Cell, Grid, JobContext, Memory, Pattern, Scene, Simulation, Transform};

use super::words::{Command, TURNS, generation};
use crate::readers::rle::rows;
use crate::readers::source::Source;

pub const COMMANDS: [&str; 8] =
    ["RLE", "PASTE", "PASTET", "PASTEMODE", "PASTEDELTA", "RECIPE", "XT", "YT"];

/// The most generations that a script may run its clips for, all together.
const MAX_EVOLUTION: u32 = 20_000;
const MODES: [&str; 16] = [
    "ZERO", "AND", "0010", "X", "DIFF", "Y", "XOR", "OR", "NOR", "XNOR", "NOTY", "1011", "NOTX",
    "1101", "NAND", "ONE",
];

struct Pastes<'a> {
    scene: &'a Scene,
    origin: Cell,
    cx: &'a JobContext,
    clips: FxHashMap<&'a str, Pattern>,
    mode: PasteMode,
    generations: Vec<u128>,
    repeat: Option<Repeat>,
    delta: (i64, i64),
    /// What is left of the limits.
    cells_left: u128,
    evolution_left: u32,
    found: Vec<Paste>,
}

/// The pastes that `commands` ask for, or the first command that cannot be followed.
pub async fn read<'a>(
    commands: &'a [Command<'a>],
    scene: &Scene,
    origin: Cell,
    cx: &JobContext,
) -> Result<Vec<Paste>, &'a Command<'a>> {
    let mut pastes = Pastes {
        scene,
        origin,
        cx,
        clips: FxHashMap::default(),
        mode: OR,
        generations: vec![scene.generation],
        repeat: None,
        delta: (0, 0),
        cells_left: MAX_PASTED_CELLS,
        evolution_left: MAX_EVOLUTION,
        found: Vec::new(),
    };
    for command in commands {
        pastes.follow(command).await.ok_or(command)?;
    }
    Ok(pastes.found)
}

impl<'a> Pastes<'a> {
    async fn follow(&mut self, command: &Command<'a>) -> Option<()> {
        let scene = self.scene;
        match (command.name, &command.arguments[..]) {
            ("RLE", [name, rest @ ..]) if self.clips.len() < MAX_PASTES => {
                let clip = self.placed(rest).await?;
                self.clips.insert(name, clip);
            }
            ("PASTE", words) => {
                let cells = self.placed(words).await?;
                let cells = cells.translated(self.origin.x, self.origin.y).ok()?;
                let repeat = self.repeat.map(|repeat| Repeat { delta: self.delta, ..repeat });
                for &generation in &self.generations {
                    let paste =
                        Paste { repeat, ..Paste::new(cells.clone(), self.mode, generation) };
                    self.cells_left = self.cells_left.checked_sub(paste.weight())?;
                    (self.found.len() < MAX_PASTES).then(|| self.found.push(paste))?;
                }
            }
            ("PASTET", ["EVERY", every, span @ ..]) if span.len() <= 2 => {
                let span: Vec<_> =
                    span.iter().map(|it| generation(it, scene)).collect::<Option<_>>()?;
                let (every, last) = (every.parse().ok()?, span.get(1).copied());
                self.generations = vec![span.first().copied().unwrap_or(scene.generation)];
                self.repeat = Some(Repeat { every, last, delta: (0, 0) });
            }
            ("PASTET", [first, gaps @ ..]) => {
                (self.generations, self.repeat) = (vec![generation(first, scene)?], None);
                for gap in gaps {
                    self.generations.push(self.generations.last()?.checked_add(gap.parse().ok()?)?);
                }
            }
            ("PASTEMODE", [word]) => {
                let name = if *word == "COPY" { "X" } else { word };
                let bits = || u8::from_str_radix(name, if name.len() == 4 { 2 } else { 10 }).ok();
                let named = MODES.iter().position(|mode| *mode == name).map(|mode| mode as u8);
                self.mode = named.or_else(bits).filter(|&mode| mode < 16)?;
            }
            ("PASTEDELTA", [dx, dy]) => self.delta = (dx.parse().ok()?, dy.parse().ok()?),
            _ => return None,
        }
        Some(())
    }

    /// A clip, whose rows may be in several words, turned about its own corner and then moved.
    async fn placed(&mut self, words: &[&str]) -> Option<Pattern> {
        let turn = |word: &str| TURNS.iter().find(|(name, _)| *name == word).map(|turn| turn.1);
        let is_placing = |word: &&str| word.parse::<i64>().is_ok() || turn(word).is_some();
        let end = words.iter().position(|word| word.contains('!')).map(|at| at + 1);
        let length = end.or(words.iter().position(is_placing)).unwrap_or(words.len());
        let (clip, position) = words.split_at_checked(length.max(1))?;
        let (x, y, turn) = match *position {
            [] => ("0", "0", Transform::Identity),
            [word] => ("0", "0", turn(word)?),
            [x, y] => (x, y, Transform::Identity),
            [x, y, word] => (x, y, turn(word)?),
            _ => return None,
        };
        let cells = self.clip(&clip.concat()).await?.transformed(turn).ok()?;
        cells.translated(x.parse().ok()?, y.parse().ok()?).ok()
    }

    /// A name or rows of RLE, and perhaps `[n]` to run it for `n` generations.
    async fn clip(&mut self, word: &str) -> Option<Pattern> {
        let evolved = word.strip_suffix(']').and_then(|word| word.split_once('['));
        let (name, generations) = evolved.unwrap_or((word, "0"));
        let (rule, generations) = (&self.scene.rule, generations.parse().ok()?);
        self.evolution_left = self.evolution_left.checked_sub(generations)?;
        self.cx.yield_now().await;
        let cells = match self.clips.get(name) {
            Some(cells) => cells.clone(),
            None => {
                let mut source = Source::new(name, Memory::new(4), self.cx);
                rows::read(&mut source, Cell::default(), rule).await.ok()?.pattern
            }
        };
        let is_small = |population| (population <= self.cells_left).then_some(());
        is_small(cells.population())?;
        if generations == 0 {
            return Some(cells);
        }
        let mut simulation = Simulation::new(&cells, &rule.with_grid(Grid::ENDLESS)).ok()?;
        for _ in 0..generations {
            self.cx.advance(&mut simulation, 1).await.ok()?;
            is_small(simulation.occupied())?;
        }
        Some(simulation.pattern())
    }
}
