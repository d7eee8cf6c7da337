//! The board that is being drawn, which gets an engine only once it has to move.

use vivarium_engine::raster::Raster;
use vivarium_engine::{JobContext, Limit, Memory, Options, Pattern, Rect, Rule, Scene, Simulation};

pub struct Run {
    start: Scene,
    options: Options,
    simulation: Option<Simulation>,
}

impl Run {
    pub fn new(start: &Scene, options: &Options) -> Self {
        Self { start: start.clone(), options: options.clone(), simulation: None }
    }

    /// Goes to so many generations after the start. To go back, it starts again.
    pub async fn go_to(&mut self, elapsed: u128, cx: &JobContext) -> Result<&Simulation, Limit> {
        let goal = self.start.generation.checked_add(elapsed).ok_or(Limit::Generations)?;
        let simulation = match self.simulation.take().filter(|it| it.generation() <= goal) {
            Some(simulation) => simulation,
            None => Simulation::from_scene(&self.start, self.options.clone())?,
        };
        let simulation = self.simulation.insert(simulation);
        cx.advance(simulation, goal - simulation.generation()).await?;
        cx.yield_now().await;
        Ok(simulation)
    }

    pub fn rule(&self) -> &Rule {
        self.simulation.as_ref().map_or(&self.start.rule, Simulation::rule)
    }

    pub fn pattern(&self, memory: Memory) -> Result<Pattern, Limit> {
        match &self.simulation {
            Some(simulation) => simulation.pattern_within(memory),
            None => Ok(self.start.pattern.clone()),
        }
    }

    pub fn paint(&self, raster: &mut Raster, area: Rect, scale: u32) {
        match &self.simulation {
            Some(simulation) => simulation.paint(raster, area, scale),
            None => {
                raster.reset(area, scale);
                raster.add_pattern(&self.start.pattern);
            }
        }
    }
}
