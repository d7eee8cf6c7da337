//! Everything that a script's calls share: its layers, its clipboard and perhaps the game.

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, MutexGuard, TryLockError};

use pyo3::prelude::*;
use rustc_hash::FxHashMap;
use vivarium_engine::{Camera, Memory, Options, Pattern, Rect, Rule, Scene};
use vivarium_runtime::script::{self, Start};

use super::algorithm::Algorithm;
use super::board::Board;
use super::failure::failure;
use super::game::Game;
use super::rule_cache::RuleCache;

/// The view of a new pattern.
pub const HOME: Camera = Camera { x: 0, y: 0, zoom: 16.0 };

static SESSION: LazyLock<Mutex<Session>> = LazyLock::new(Mutex::default);

pub struct Session {
    /// Never empty.
    pub layers: Vec<Layer>,
    pub current: usize,
    /// By the id of the layer that each was made for.
    pub universes: FxHashMap<u64, Universe>,
    pub next_id: u64,
    pub clipboard: String,
    pub rules: RuleCache,
    pub options: Options,
    /// The view's width and height, in pixels.
    pub viewport: (f64, f64),
    pub is_autoupdating: bool,
    pub game: Option<Game>,
    /// Runs cells that are on no layer.
    scratch: Board,
}

/// A view of a universe. Clones share one.
#[derive(Clone)]
pub struct Layer {
    pub id: u64,
    pub universe: u64,
    pub name: String,
    pub camera: Camera,
}

pub struct Universe {
    pub board: Board,
    pub settings: Settings,
    /// Running from this generation records what `reset` restores.
    pub first_generation: u128,
    pub origin: Option<Origin>,
}

#[derive(Clone)]
pub struct Settings {
    pub selection: Option<Rect>,
    pub algorithm: Algorithm,
    /// A step is `base` to the power `exponent` generations.
    pub base: u32,
    pub exponent: i32,
    /// The file that was last opened or saved.
    pub path: PathBuf,
    pub colours: FxHashMap<u8, [u8; 3]>,
}

/// What `reset` restores.
#[derive(Clone)]
pub struct Origin {
    pub scene: Scene,
    pub settings: Settings,
    pub name: String,
    pub camera: Camera,
}

/// The session, unless a call on another thread has it. To wait with the GIL would deadlock.
pub fn session() -> PyResult<MutexGuard<'static, Session>> {
    try_session().ok_or_else(|| failure("another of Golly's calls is still running"))
}

pub fn try_session() -> Option<MutexGuard<'static, Session>> {
    match SESSION.try_lock() {
        Ok(session) => Some(session),
        Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => None,
    }
}

/// For a call that changes what the game would show.
pub fn change<T>(call: impl FnOnce(&mut Session) -> PyResult<T>) -> PyResult<T> {
    let mut session = session()?;
    let outcome = call(&mut session);
    if session.is_autoupdating {
        session.publish();
    }
    outcome
}

impl Default for Session {
    fn default() -> Self {
        let mut session = Self::without_layers();
        session.push_layer(0, Scene::default(), HOME);
        session
    }
}

impl Session {
    /// A layer for each of the game's tabs.
    pub fn from_game(game: Game, start: Start) -> Self {
        let Start { tabs, shown, selection, camera, viewport, options } = start;
        let mut session = Self { game: Some(game), viewport, options, ..Self::without_layers() };
        session.current = tabs.iter().position(|tab| tab.number == shown).unwrap_or(0);
        for tab in tabs {
            let own = tab.scene.camera.filter(|_| tab.number != shown);
            session.push_layer(tab.number, tab.scene, own.unwrap_or(camera));
        }
        if session.layers.is_empty() {
            session.push_layer(0, Scene::default(), camera);
        }
        session.settings().selection = selection;
        session
    }

    fn without_layers() -> Self {
        Self {
            layers: Vec::new(),
            current: 0,
            universes: FxHashMap::default(),
            next_id: 0,
            clipboard: String::new(),
            rules: RuleCache::default(),
            options: Options::default(),
            viewport: (1024.0, 768.0),
            is_autoupdating: false,
            game: None,
            scratch: Board::default(),
        }
    }

    fn push_layer(&mut self, id: u64, scene: Scene, camera: Camera) {
        self.layers.push(Layer { id, universe: id, name: scene.name.clone(), camera });
        self.universes.insert(id, Universe::new(scene, Algorithm::QuickLife));
        self.next_id = self.next_id.max(id + 1);
    }

    pub fn layer(&mut self) -> &mut Layer {
        &mut self.layers[self.current]
    }

    pub fn universe(&mut self) -> &mut Universe {
        let id = self.layer().universe;
        self.universes.get_mut(&id).expect("a universe lasts as long as its layers")
    }

    pub fn board(&mut self) -> &mut Board {
        &mut self.universe().board
    }

    pub fn settings(&mut self) -> &mut Settings {
        &mut self.universe().settings
    }

    pub fn rule(&mut self) -> &Rule {
        self.board().rule()
    }

    pub fn selection(&mut self) -> PyResult<Rect> {
        self.settings().selection.ok_or_else(|| failure("there is no selection"))
    }

    pub fn memory(&self) -> Memory {
        Memory::new(self.options.memory_mib)
    }

    /// Runs `pattern` under the current rule, as if from generation `from`.
    pub fn evolve(
        &mut self,
        py: Python,
        pattern: Pattern,
        from: u128,
        generations: u128,
    ) -> PyResult<Pattern> {
        if generations == 0 {
            return Ok(pattern);
        }
        let scene = Scene { rule: self.rule().clone(), generation: from, ..Scene::new(pattern) };
        self.scratch.replace(scene);
        self.scratch.run(py, generations, &self.options)?;
        self.scratch.pattern().cloned()
    }

    /// Has the game, if there is one, show the layers as they are now.
    pub fn publish(&mut self) {
        let (selection, camera) = (self.settings().selection, self.layer().camera);
        let Some(game) = &self.game else { return };
        let layers = self.layers.iter().filter_map(|layer| {
            let scene = self.universes.get_mut(&layer.universe)?.board.scene().clone();
            Some(script::Layer { id: layer.id, scene: Scene { name: layer.name.clone(), ..scene } })
        });
        let (layers, current) = (layers.collect(), self.current);
        game.link.show(script::Layers { layers, current, selection, camera });
    }
}

impl Universe {
    /// It keeps `algorithm` if that runs the scene's rule.
    pub fn new(scene: Scene, algorithm: Algorithm) -> Self {
        let (board, settings) = (Board::default(), Settings::new(algorithm));
        let mut universe = Self { board, settings, first_generation: 0, origin: None };
        universe.restart(scene);
        universe
    }

    /// Starts again from `scene`, with no selection and the default step.
    pub fn restart(&mut self, scene: Scene) {
        self.settings = Settings::new(self.settings.algorithm);
        self.settings.suit(&scene.rule);
        (self.first_generation, self.origin) = (scene.generation, None);
        self.board.replace(scene);
    }
}

impl Settings {
    fn new(algorithm: Algorithm) -> Self {
        let (selection, exponent, path, colours) = Default::default();
        Self { selection, algorithm, base: algorithm.default_base(), exponent, path, colours }
    }

    pub fn set_algorithm(&mut self, algorithm: Algorithm) {
        if algorithm != self.algorithm {
            (self.algorithm, self.base, self.exponent) = (algorithm, algorithm.default_base(), 0);
        }
    }

    /// Changes what does not go with `rule`.
    pub fn suit(&mut self, rule: &Rule) {
        if !self.algorithm.runs(rule) {
            self.set_algorithm(Algorithm::of(rule));
        }
        self.selection = self.selection.and_then(|it| it.intersection(rule.grid().area()));
        self.colours.clear();
    }
}
