//! Opening, switching, closing and comparing tabs.

use vivarium_engine::timeline::Timeline;
use vivarium_engine::{Budget, Limit, Memory, RuleFile, Scene};
use vivarium_library::StoredBoard;

use crate::command::{Comparison, TabCommand};
use crate::event::{Event, Refusal};
use crate::runtime::Runtime;
use crate::tabs::{Parked, ParkedBoard, TabLabel, set_limit};

/// The most tabs that can be open.
pub const MOST_TABS: usize = 12;

impl Runtime {
    /// The tabs, in order.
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

    /// The run of a tab that is not on show.
    pub fn parked_timeline(&self, number: u64) -> Option<&Timeline> {
        self.tabs.parked.iter().find(|it| it.number == number).map(|it| &it.timeline)
    }

    /// The rule files that the boards run, first that of the one on show.
    pub fn rule_files(&self) -> Vec<RuleFile> {
        let parked = self.tabs.parked.iter().map(|it| it.timeline.simulation().rule());
        [self.rule()].into_iter().chain(parked).filter_map(|rule| rule.file().cloned()).collect()
    }

    /// Whether there is more than one tab.
    pub fn has_tabs(&self) -> bool {
        !self.tabs.parked.is_empty()
    }

    /// The sandbox's number.
    pub fn shown_tab(&self) -> u64 {
        self.tabs.shown
    }

    /// The [`ParkedBoard::serial`] of the board that was parked or changed last.
    pub fn last_serial(&self) -> u64 {
        self.tabs.parkings
    }

    /// The boards of the tabs that are not on show.
    pub fn parked_boards(&self) -> Vec<ParkedBoard> {
        let board =
            |it: &Parked| ParkedBoard { number: it.number, serial: it.serial, board: it.board() };
        self.tabs.parked.iter().map(board).collect()
    }

    /// The tab that the board on show is compared with, and how.
    pub fn comparison(&self) -> Option<(u64, Comparison)> {
        self.tabs.compared.filter(|_| !self.in_challenge())
    }

    /// That tab's cells, rule and generation.
    pub fn compared_board(&self) -> Option<Scene> {
        self.comparison()?;
        let timeline = self.tabs.compared()?;
        let (rule, generation) = (timeline.simulation().rule().clone(), timeline.generation());
        Some(Scene { rule, generation, ..Scene::new(timeline.pattern()) })
    }

    /// That tab's generation.
    pub fn compared_generation(&self) -> Option<u128> {
        self.tabs.compared().map(|timeline| timeline.generation())
    }

    /// Two boards are in step when they have moved equally far since the comparison began.
    pub fn is_compared_board_behind(&self) -> bool {
        self.compared_goal().is_some()
    }

    /// Brings the compared board into step, while the budget lasts.
    pub fn step_compared_board(&mut self, budget: Budget) -> Result<(), Limit> {
        self.compared_goal().map_or(Ok(()), |goal| self.tabs.seek(goal, budget))
    }

    fn compared_goal(&self) -> Option<u128> {
        self.comparison()?;
        self.tabs.goal(self.generation())
    }

    /// Divides the memory limit among the tabs.
    pub(crate) fn share_memory(&mut self) -> Result<(), Limit> {
        let left = self.tabs.share_memory(self.memory_mib);
        set_limit(self.sandbox_mut(), left)
    }
}

impl Runtime {
    pub(crate) fn restore_tab(&mut self, number: u64, board: &StoredBoard) -> Result<(), Limit> {
        let is_taken = self.tabs().iter().any(|it| it.number == number);
        let number = if is_taken { self.tabs.next_number() } else { number };
        let parked = self.parked_from(number, board, !board.is_unedited)?;
        self.tabs.park(parked);
        self.share_memory_or_say();
        Ok(())
    }

    pub(crate) fn change_tabs(&mut self, change: TabCommand) -> Result<(), Refusal> {
        self.require_sandbox()?;
        let numbers = Vec::from_iter(self.tabs().iter().map(|it| it.number));
        let (shown, count) = (self.tabs.shown, numbers.len());
        let at = numbers.partition_point(|&number| number < shown);
        let neighbour = numbers[if at > 0 { at - 1 } else { 1 % count }];
        match change {
            TabCommand::New | TabCommand::Duplicate if count >= MOST_TABS => {
                return Err(Refusal::TabsFull);
            }
            TabCommand::New => {
                let (rule, camera) = (self.rule().clone(), self.camera);
                self.add_tab(&Scene { rule, camera, ..Scene::default() }.into())?;
            }
            TabCommand::Duplicate => {
                let mut board = self.sandbox_board();
                (board.scene.camera, board.scene.speed) = (self.camera, None);
                self.add_tab(&board)?;
            }
            _ if count == 1 => return Err(Refusal::OnlyOneTab),
            TabCommand::Show(number) => self.show_tab(number),
            TabCommand::Next => self.show_tab(numbers[(at + 1) % count]),
            TabCommand::Previous => self.show_tab(numbers[(at + count - 1) % count]),
            TabCommand::Close(number) => {
                let number = number.unwrap_or(shown);
                self.tabs.compared.take_if(|(other, _)| [*other, shown].contains(&number));
                if number == shown {
                    self.show_tab(neighbour);
                }
                self.close_parked(number);
            }
            TabCommand::MatchGenerations => self.tabs.anchor = (0, 0),
            TabCommand::Compare(how, with) => {
                let old = self.tabs.compared;
                let with = with.filter(|it| *it != shown && numbers.contains(it));
                let new = Some((with.or(old.map(|it| it.0)).unwrap_or(neighbour), how));
                self.tabs.compared = new.filter(|_| new != old);
                if new.map(|it| it.0) != old.map(|it| it.0) {
                    let now = self.generation();
                    self.tabs.anchor(now);
                }
            }
        }
        self.share_memory_or_say();
        self.events.push(Event::TabsChanged);
        Ok(())
    }

    fn share_memory_or_say(&mut self) {
        let result = self.share_memory();
        self.events.extend(result.err().map(Event::MemoryUnshared));
    }

    fn add_tab(&mut self, board: &StoredBoard) -> Result<(), Limit> {
        let number = self.tabs.next_number();
        let parked = self.parked_from(number, board, !board.is_blank())?;
        self.tabs.park(parked);
        if let Err(limit) = self.share_memory() {
            self.tabs.take(number);
            // The boards that stay get back what they gave up.
            self.share_memory_or_say();
            return Err(Memory::new(self.memory_mib).restate(limit));
        }
        self.tabs.compared = None;
        self.show_tab(number);
        Ok(())
    }

    fn parked_from(
        &mut self,
        number: u64,
        board: &StoredBoard,
        is_unsaved: bool,
    ) -> Result<Parked, Limit> {
        let mut timeline = Timeline::from_scene(&board.scene, self.side_options())?;
        self.events.extend(timeline.resume(&board.journal).err().map(Event::RunUnread));
        let (camera, speed) = (board.scene.camera, board.scene.speed);
        Ok(Parked { number, serial: 0, timeline, is_unsaved, camera, speed })
    }

    fn show_tab(&mut self, number: u64) {
        let Some(new) = self.tabs.take(number) else { return };
        let old = Parked {
            number: std::mem::replace(&mut self.tabs.shown, number),
            serial: 0,
            timeline: std::mem::replace(&mut self.timeline, new.timeline),
            is_unsaved: std::mem::replace(&mut self.is_unsaved, new.is_unsaved),
            camera: self.camera,
            speed: self.speed,
        };
        if let Some((other, _)) = self.tabs.compared.as_mut().filter(|it| it.0 == number) {
            *other = old.number;
        }
        self.tabs.park(old);
        self.show_sandbox(true);
        // Boards that are compared share the view and the speed.
        if self.tabs.compared.is_none() {
            self.events.push(Event::Watch(new.camera, new.speed));
        }
    }

    fn close_parked(&mut self, number: u64) {
        let Some(closed) = self.tabs.take(number) else { return };
        let board = closed.board();
        if closed.is_unsaved && !board.is_blank() {
            self.events.extend([Event::SetAside(Box::new(board)), Event::TabSetAside]);
        }
    }
}
