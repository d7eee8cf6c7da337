//! Opening, switching, closing and comparing tabs.

use bevy::prelude::*;
use vivarium_engine::{Budget, Limit, Memory, RuleFile, Scene};
use vivarium_library::Board;

use super::boards::{Mode, Workspace};
use super::editor::Editor;
use super::replacing::SetAside;
use super::tabs::{Comparison, Parked, ParkedBoard, TabLabel, TabsChanged, set_limit};
use crate::game::core::look::Look;
use crate::game::core::transport::Transport;

const MOST_TABS: usize = 12;

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum ChangeTabs {
    /// An empty board, under the sandbox's rule.
    New,
    /// A copy of the sandbox, with its run.
    Duplicate,
    Show(u64),
    Next,
    Previous,
    /// `None` is the tab on show.
    Close(Option<u64>),
    /// Compares the sandbox with another tab, by default a neighbour. Asking again ends that.
    Compare(Comparison, Option<u64>),
    /// Brings the compared board to the sandbox's generation.
    MatchGenerations,
}

impl Workspace {
    /// In order.
    pub fn tabs(&self) -> Vec<TabLabel<'_>> {
        let parked = self.tabs.parked.iter().map(|it| (it.number, it.timeline.details()));
        let all = parked.chain([(self.tabs.shown, self.details())]);
        let mut labels = Vec::from_iter(all.map(|(number, details)| TabLabel {
            number,
            name: &details.name,
            is_shown: number == self.tabs.shown,
        }));
        labels.sort_by_key(|label| label.number);
        labels
    }

    /// The rule files that the boards run, first that of the one on show.
    pub fn rule_files(&self) -> Vec<RuleFile> {
        let parked = self.tabs.parked.iter().map(|it| it.timeline.simulation().rule());
        [self.rule()].into_iter().chain(parked).filter_map(|rule| rule.file().cloned()).collect()
    }

    pub fn has_tabs(&self) -> bool {
        !self.tabs.parked.is_empty()
    }

    pub fn shown_tab(&self) -> u64 {
        self.tabs.shown
    }

    pub fn parked_boards(&mut self) -> Vec<ParkedBoard> {
        let board = |it: &mut Parked| ParkedBoard {
            number: it.number,
            serial: it.serial,
            board: it.board(),
        };
        self.tabs.parked.iter_mut().map(board).collect()
    }

    /// The tab that the board on show is compared with, and how.
    pub fn comparison(&self) -> Option<(u64, Comparison)> {
        self.tabs.compared.filter(|_| self.is_sandbox_shown())
    }

    /// That tab's cells, rule and generation.
    pub fn compared_board(&mut self) -> Option<Scene> {
        self.comparison()?;
        let timeline = self.tabs.compared_mut()?;
        let (rule, generation) = (timeline.simulation().rule().clone(), timeline.generation());
        Some(Scene { rule, generation, ..Scene::new(timeline.pattern()) })
    }

    pub fn compared_generation(&self) -> Option<u128> {
        self.tabs.compared().map(|timeline| timeline.generation())
    }

    /// Two boards are in step when they have moved equally far since the comparison began.
    pub fn is_compared_board_behind(&self) -> bool {
        self.compared_goal().is_some()
    }

    pub(in crate::game::core) fn step_compared_board(
        &mut self,
        spent: &(dyn Fn() -> bool + Sync),
    ) -> Result<(), Limit> {
        self.compared_goal().map_or(Ok(()), |goal| self.tabs.seek(goal, Budget::until(spent)))
    }

    fn compared_goal(&self) -> Option<u128> {
        self.comparison()?;
        self.tabs.goal(self.generation())
    }

    /// Divides the memory limit among the tabs.
    pub(super) fn share_memory(&mut self) -> Result<(), Limit> {
        let left = self.tabs.share_memory(self.memory_mib);
        set_limit(self.sandbox(), left)
    }
}

impl Editor<'_, '_> {
    /// Gives the sandbox, as it comes back from the store, its number among the tabs.
    pub fn restore_shown_tab(&mut self, number: u64) {
        self.workspace.tabs.shown = number;
    }

    /// Adds a stored board as a parked tab, and gives its [`ParkedBoard::serial`].
    pub fn restore_tab(&mut self, number: u64, board: &Board) -> Result<u64, Limit> {
        let is_taken = self.workspace.tabs().iter().any(|it| it.number == number);
        let number = if is_taken { self.workspace.tabs.next_number() } else { number };
        let parked = self.parked_from(number, board, !board.is_unedited)?;
        let serial = self.workspace.tabs.park(parked);
        self.share_memory_or_say();
        Ok(serial)
    }

    /// `speed` is the one that the sandbox is watched at.
    pub(in crate::game::core) fn change_tabs(&mut self, change: ChangeTabs, speed: f64) {
        if !self.workspace.is_sandbox_shown() {
            return self.notices.say("not-while-guarded", &[]);
        }
        let numbers = Vec::from_iter(self.workspace.tabs().iter().map(|it| it.number));
        let (shown, count) = (self.workspace.tabs.shown, numbers.len());
        let at = numbers.partition_point(|&number| number < shown);
        let neighbour = numbers[if at > 0 { at - 1 } else { 1 % count }];
        match change {
            ChangeTabs::New | ChangeTabs::Duplicate if count >= MOST_TABS => {
                return self.notices.say("tabs-full", &[("count", &MOST_TABS.to_string())]);
            }
            ChangeTabs::New => {
                let (rule, camera) = (self.workspace.rule().clone(), Some(self.view.camera()));
                self.add_tab(&Scene { rule, camera, ..default() }.into(), speed);
            }
            ChangeTabs::Duplicate => {
                let mut board = self.workspace.sandbox_board();
                (board.scene.camera, board.scene.speed) = (Some(self.view.camera()), None);
                self.add_tab(&board, speed);
            }
            _ if count == 1 => return self.notices.say("tabs-only-one", &[]),
            ChangeTabs::Show(number) => self.show_tab(number, speed),
            ChangeTabs::Next => self.show_tab(numbers[(at + 1) % count], speed),
            ChangeTabs::Previous => self.show_tab(numbers[(at + count - 1) % count], speed),
            ChangeTabs::Close(number) => {
                let number = number.unwrap_or(shown);
                self.workspace
                    .tabs
                    .compared
                    .take_if(|(other, _)| [*other, shown].contains(&number));
                if number == shown {
                    self.show_tab(neighbour, speed);
                }
                self.close_parked(number);
            }
            ChangeTabs::MatchGenerations => self.workspace.tabs.anchor = (0, 0),
            ChangeTabs::Compare(how, with) => {
                let old = self.workspace.tabs.compared;
                let with = with.filter(|it| *it != shown && numbers.contains(it));
                let new = Some((with.or(old.map(|it| it.0)).unwrap_or(neighbour), how));
                self.workspace.tabs.compared = new.filter(|_| new != old);
                if new.map(|it| it.0) != old.map(|it| it.0) {
                    let now = self.workspace.generation();
                    self.workspace.tabs.anchor(now);
                }
            }
        }
        self.share_memory_or_say();
        self.commands.trigger(TabsChanged);
    }

    pub(super) fn share_memory_or_say(&mut self) {
        let result = self.workspace.share_memory();
        self.notices.check(result);
    }

    fn add_tab(&mut self, board: &Board, speed: f64) {
        let number = self.workspace.tabs.next_number();
        let made = self.parked_from(number, board, !board.is_blank());
        let Some(parked) = self.notices.check(made) else { return };
        self.workspace.tabs.park(parked);
        if let Err(limit) = self.workspace.share_memory() {
            self.workspace.tabs.take(number);
            let limit = Memory::new(self.workspace.memory_mib).restate(limit);
            return self.notices.fail("refused", &limit);
        }
        self.workspace.tabs.compared = None;
        self.show_tab(number, speed);
    }

    fn parked_from(
        &mut self,
        number: u64,
        board: &Board,
        is_unsaved: bool,
    ) -> Result<Parked, Limit> {
        let mut timeline = self.timeline_of(&board.scene)?;
        if let Err(limit) = timeline.resume(&board.journal) {
            self.notices.fail("run-unread", &limit);
        }
        let (camera, speed) = (board.scene.camera, board.scene.speed);
        Ok(Parked { number, serial: 0, timeline, is_unsaved, camera, speed })
    }

    fn show_tab(&mut self, number: u64, speed: f64) {
        let Some(new) = self.workspace.tabs.take(number) else { return };
        let workspace = &mut *self.workspace;
        let old = Parked {
            number: std::mem::replace(&mut workspace.tabs.shown, number),
            serial: 0,
            timeline: std::mem::replace(workspace.sandbox(), new.timeline),
            is_unsaved: std::mem::replace(&mut workspace.is_unsaved, new.is_unsaved),
            camera: Some(self.view.camera()),
            speed: Some(speed),
        };
        if let Some((other, _)) = workspace.tabs.compared.as_mut().filter(|it| it.0 == number) {
            *other = old.number;
        }
        workspace.tabs.park(old);
        workspace.show_sandbox();
        self.announce(Mode::Sandbox, true);
        // Boards that are compared share the view and the speed.
        if self.workspace.tabs.compared.is_none() {
            self.commands.trigger(Look::At(new.camera));
            self.commands.trigger(Transport::SetSpeed(new.speed.unwrap_or(speed)));
        }
    }

    fn close_parked(&mut self, number: u64) {
        let Some(mut closed) = self.workspace.tabs.take(number) else { return };
        let board = closed.board();
        if closed.is_unsaved && !board.is_blank() {
            self.commands.trigger(SetAside(board));
            self.notices.say("tab-set-aside", &[]);
        }
    }
}
