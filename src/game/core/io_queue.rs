//! Reading, writing and storing, done off the frame and strictly in turn.
//!
//! One queue means that a load always sees the save before it.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;
use vivarium_engine::JobContext;
use vivarium_runtime::Task;

use super::action::Action;
use super::escape::AddEscape;
use super::idle::Awake;
use super::schedule::GameSystems;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<IoQueue>()
        .on_escape(
            |world| world.resource::<IoQueue>().is_cancellable(),
            Action::change(IoQueue::cancel),
        )
        .add_systems(Update, work.in_set(GameSystems::Work));
}

type Completion = Box<dyn FnOnce(&mut World) + Send + Sync>;
type Start = Box<dyn FnOnce() -> Task<Completion> + Send + Sync>;

#[derive(Resource, Default)]
pub struct IoQueue {
    waiting: VecDeque<(Option<&'static str>, Start)>,
    running: Option<Running>,
}

struct Running {
    label: Option<&'static str>,
    task: Task<Completion>,
    since: Duration,
}

impl IoQueue {
    /// Queues `work`, whose result then goes to the system `then`. Work with a `label`, a Fluent
    /// id, shows its progress and can be cancelled.
    pub fn push<T: Send + Sync + 'static, Marker: 'static>(
        &mut self,
        label: Option<&'static str>,
        work: impl AsyncFnOnce(&JobContext) -> T + Send + Sync + 'static,
        then: impl IntoSystem<In<T>, (), Marker> + Send + Sync + 'static,
    ) {
        let start = move || {
            Task::spawn(async move |cx: &JobContext| {
                let result = work(cx).await;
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

    /// Waits for the whole queue, as the game exits. Work that could be cancelled is dropped.
    pub fn finish(&mut self) {
        self.cancel();
        let running = self.running.take().map(|running| running.task);
        let waiting = self.waiting.drain(..).filter(|(label, _)| label.is_none());
        running
            .into_iter()
            .chain(waiting.map(|(_, start)| start()))
            .for_each(|task| drop(task.finish()));
    }

    fn is_cancellable(&self) -> bool {
        self.running.as_ref().is_some_and(|running| running.label.is_some())
    }

    /// Drops the work that is running, if it has a label.
    pub fn cancel(&mut self) {
        self.running.take_if(|running| running.label.is_some());
    }
}

/// Completes what has finished, and starts what is next.
pub(super) fn work(world: &mut World) {
    let now = world.resource::<Time<Real>>().elapsed();

    loop {
        let queue = &mut *world.resource_mut::<IoQueue>();
        if queue.running.is_none() {
            let Some((label, start)) = queue.waiting.pop_front() else { return };
            queue.running = Some(Running { label, task: start(), since: now });
        }
        let finished = queue.running.as_mut().and_then(|running| running.task.poll());
        let Some(complete) = finished else {
            // A task wakes the game when it ends, so only a progress bar needs frames meanwhile.
            if queue.is_cancellable() {
                world.resource_mut::<Awake>().to_show_progress();
            }
            return;
        };
        queue.running = None;
        complete(world);
        world.flush();
    }
}
