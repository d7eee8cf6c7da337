//! The commands that make the game's tabs look like a script's layers.

use vivarium_engine::{Camera, Rect, Scene};

use super::protocol::{Request, Start};
use crate::{Command, TabCommand};

/// All that the game shows of a script's work.
#[derive(Clone, Debug)]
pub struct Layers {
    /// At least one, and no more than [`MOST_TABS`](crate::MOST_TABS).
    pub layers: Vec<Layer>,
    /// The index of the one on show.
    pub current: usize,
    /// Its selection.
    pub selection: Option<Rect>,
    /// Its view.
    pub camera: Camera,
}

/// One of a script's boards.
#[derive(Clone, Debug)]
pub struct Layer {
    /// The number of its tab, if it came from the game. Otherwise one that no layer has had.
    pub id: u64,
    /// The board.
    pub scene: Scene,
}

/// What the game has, by the script's own account.
pub(super) struct Tabs {
    tabs: Vec<Tab>,
    shown: u64,
    selection: Option<Rect>,
    camera: Camera,
}

struct Tab {
    id: u64,
    number: u64,
    /// Its branch before the script.
    branch: u64,
    /// `None` until a tab that the script added has been written.
    scene: Option<Scene>,
    is_added: bool,
}

impl Tabs {
    pub(super) fn new(start: &Start) -> Self {
        let tabs = start.tabs.iter().map(|tab| Tab {
            id: tab.number,
            number: tab.number,
            branch: tab.branch,
            scene: Some(tab.scene.clone()),
            is_added: false,
        });
        let Start { shown, selection, camera, .. } = *start;
        Self { tabs: tabs.collect(), shown, selection, camera }
    }

    /// The requests that lead to `wanted`.
    pub(super) fn change_to(&mut self, wanted: &Layers) -> Vec<Request> {
        let mut commands = Vec::new();
        // The last tab cannot close before another opens, and none can open while all are taken.
        self.close_deleted(wanted, &mut commands);
        for Layer { id, scene } in &wanted.layers {
            let at = self.position(*id).unwrap_or_else(|| self.add(*id, &mut commands));
            if self.tabs[at].scene.as_ref() != Some(scene) {
                self.write(at, scene.clone(), &mut commands);
            }
            self.close_deleted(wanted, &mut commands);
        }
        if let Some(at) = self.position(wanted.layers[wanted.current].id) {
            self.show(at, &mut commands);
        }

        // Each tab has its own view, and a new board may drop the selection.
        let is_other_tab = commands.iter().any(|it| matches!(it, Command::Tabs(_)));
        let is_changed = !commands.is_empty();
        let mut requests = Vec::from_iter(commands.into_iter().map(Request::Apply));
        let is_reselected =
            std::mem::replace(&mut self.selection, wanted.selection) != wanted.selection;
        if is_reselected || (is_changed && wanted.selection.is_some()) {
            requests.push(Request::Select(wanted.selection));
        }
        if std::mem::replace(&mut self.camera, wanted.camera) != wanted.camera || is_other_tab {
            requests.push(Request::Look(wanted.camera));
        }
        requests
    }

    fn position(&self, id: u64) -> Option<usize> {
        self.tabs.iter().position(|tab| tab.id == id)
    }

    fn add(&mut self, id: u64, commands: &mut Vec<Command>) -> usize {
        self.shown = self.tabs.last().map_or(0, |tab| tab.number) + 1;
        self.tabs.push(Tab { id, number: self.shown, branch: 0, scene: None, is_added: true });
        commands.push(Command::Tabs(TabCommand::New));
        self.tabs.len() - 1
    }

    fn show(&mut self, at: usize, commands: &mut Vec<Command>) {
        let number = self.tabs[at].number;
        if std::mem::replace(&mut self.shown, number) != number {
            commands.push(Command::Tabs(TabCommand::Show(number)));
        }
    }

    fn write(&mut self, at: usize, scene: Scene, commands: &mut Vec<Command>) {
        self.show(at, commands);
        let tab = &mut self.tabs[at];
        commands.push(Command::Rewrite(scene.clone().into(), tab.branch));
        tab.scene = Some(scene);
    }

    fn close_deleted(&mut self, wanted: &Layers, commands: &mut Vec<Command>) {
        let is_deleted = |tab: &Tab| wanted.layers.iter().all(|layer| layer.id != tab.id);
        while self.tabs.len() > 1
            && let Some(at) = self.tabs.iter().position(is_deleted)
        {
            // A blank tab is not kept among the earlier boards.
            if self.tabs[at].is_added {
                self.write(at, Scene::default(), commands);
            }
            if self.tabs[at].number == self.shown {
                self.show(usize::from(at == 0), commands);
            }
            commands.push(Command::Tabs(TabCommand::Close(Some(self.tabs.remove(at).number))));
        }
    }
}
