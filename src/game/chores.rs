//! Reading, writing and storing, done off the frame and strictly in turn.
//!
//! One queue means that a load always sees the save before it.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;

use super::actions::Action;
use super::platform::Task;
use super::stepping::FrameBudget;
use super::{Awake, GameSystems};
use crate::life::Budget;
use crate::life::job::Pace;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chores>()
        .add_observer(cancel)
        .add_systems(Update, work.in_set(GameSystems::Work));
}

type Completion = Box<dyn FnOnce(&mut World) + Send + Sync>;
type Start = Box<dyn FnOnce() -> Task<Completion> + Send + Sync>;

#[derive(Resource, Default)]
pub struct Chores {
    waiting: VecDeque<(Option<&'static str>, Start)>,
    running: Option<Running>,
}

struct Running {
    label: Option<&'static str>,
    task: Task<Completion>,
    since: Duration,
}

impl Chores {
    /// Queues `work`, whose result then goes to the system `then`. Work with a `label`, a Fluent
    /// id, shows its progress and can be cancelled.
    pub fn push<T: Send + Sync + 'static, Marker: 'static>(
        &mut self,
        label: Option<&'static str>,
        work: impl AsyncFnOnce(&Pace) -> T + Send + Sync + 'static,
        then: impl IntoSystem<In<T>, (), Marker> + Send + Sync + 'static,
    ) {
        let start = move || {
            Task::spawn(async move |pace: &Pace| {
                let result = work(pace).await;
                let complete =
                    move |world: &mut World| world.commands().run_system_cached_with(then, result);
                Box::new(complete) as Completion
            })
        };
        self.waiting.push_back((label, Box::new(start)));
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none() && self.waiting.is_empty()
    }

    /// The label and progress of work that has gone on long enough to be worth showing.
    pub fn on_show(&self, now: Duration) -> Option<(&'static str, f32)> {
        let running = self
            .running
            .as_ref()
            .filter(|running| now - running.since > Duration::from_millis(250))?;
        Some((running.label?, running.task.progress()))
    }
}

fn cancel(action: On<Action>, mut chores: ResMut<Chores>) {
    if *action == Action::Cancel {
        chores.running.take_if(|running| running.label.is_some());
    }
}

/// Gives the queue a slice of time, and completes what has finished.
pub fn work(world: &mut World) {
    let now = world.resource::<Time<Real>>().elapsed();
    let spent = world.resource::<FrameBudget>().for_side_work();
    loop {
        let chores = &mut *world.resource_mut::<Chores>();
        if chores.running.is_none() {
            let Some((label, start)) = chores.waiting.pop_front() else { return };
            chores.running = Some(Running { label, task: start(), since: now });
        }
        let finished =
            chores.running.as_mut().and_then(|running| running.task.poll(Budget::until(&spent)));
        let Some(complete) = finished else { return world.resource_mut::<Awake>().for_a_frame() };
        chores.running = None;
        complete(world);
        world.flush();
    }
}

/// Waits for the whole queue, as the game exits. Work that could be cancelled is dropped.
pub fn finish(world: &mut World) {
    let chores = std::mem::take(&mut *world.resource_mut::<Chores>());
    let running =
        chores.running.filter(|running| running.label.is_none()).map(|running| running.task);
    let waiting =
        chores.waiting.into_iter().filter(|(label, _)| label.is_none()).map(|(_, start)| start());
    running.into_iter().chain(waiting).for_each(|task| drop(task.finish()));
}
