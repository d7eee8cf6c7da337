//! Making the stack that `render` shows.

use vivarium_engine::{JobContext, Limit, Memory, Options, Rect, Scene, Simulation};
use vivarium_picture::Stack;

/// The most generations at which the cells are measured, beyond those of the first stack.
const MOST_SAMPLES: u128 = 2048;

pub struct Stacking {
    pub area: Option<Rect>,
    pub layers: usize,
    /// The generations from one layer to the next.
    pub step: u64,
    /// For how many more steps a film goes on.
    pub later_steps: u128,
    pub memory: Memory,
    pub options: Options,
}

impl Stacking {
    /// The stack whose lowest layer is `scene`. The scene moves on to its highest.
    pub async fn run(&self, scene: &mut Scene, cx: &JobContext) -> Result<Stack, Limit> {
        let area = match self.area {
            Some(area) => area,
            None => self.bounds(scene, cx).await?,
        };
        let mut stack = Stack::new(area, self.step).with_depth(self.layers);
        let mut simulation = Simulation::from_scene(scene, self.options.clone())?;
        for layer in 0..self.layers {
            cx.advance(&mut simulation, if layer == 0 { 0 } else { self.step.into() }).await?;
            stack.push(&simulation);
            self.memory.check(size_of::<u32>() * stack.cube_count())?;
            cx.report(layer as f32 / self.layers as f32);
            cx.yield_now().await;
        }
        (scene.rule, scene.generation) = (simulation.rule().clone(), simulation.generation());
        scene.pattern = simulation.pattern_within(self.memory)?;
        Ok(stack)
    }

    /// The rectangle around the cells of every layer, now and later.
    async fn bounds(&self, scene: &Scene, cx: &JobContext) -> Result<Rect, Limit> {
        let mut simulation = Simulation::from_scene(scene, self.options.clone())?;
        let samples = self.later_steps.min(MOST_SAMPLES);
        let later = (0..samples).map(|_| self.later_steps.div_ceil(samples));
        let mut all = Vec::from_iter(simulation.bounds());
        for steps in std::iter::repeat_n(1, self.layers - 1).chain(later) {
            cx.advance(&mut simulation, steps.saturating_mul(self.step.into())).await?;
            all.extend(simulation.bounds());
            cx.yield_now().await;
        }
        Ok(all.into_iter().reduce(Rect::union).unwrap_or(Rect::new((0, 0), (0, 0))))
    }
}
