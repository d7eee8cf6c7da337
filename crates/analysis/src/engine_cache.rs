//! Running one small pattern after another.
//!
//! Building an engine costs several times what a hundred generations of a small pattern do, and
//! finding a rule's symmetries costs more than spelling an object. Both are kept for the next pattern.

use vivarium_engine::{JobContext, Limit, Memory, Options, Pattern, Rule, Scene, Simulation};

use super::apgcode::ApgcodeEncoder;
use super::effort::Effort;
use super::identify::{SEARCH_MILLISECONDS, spell_period};
use super::identity::Identity;
use super::period::{MAX_PERIOD, find_repeat};
use super::quick::QuickCensus;
use super::run::{Run, SMALL, restored};

/// The longest side of a small pattern.
const MOST_SIDE: u64 = 256;
/// The furthest that a small pattern may spread in a short run. Beyond that, HashLife may win.
const MOST_SPREAD: u128 = 1024;
/// An engine that has grown past this is not kept.
const MOST_KEPT_BYTES: usize = 4 << 20;

/// An engine, an apgcode encoder and a quick census, for the rule that was last used.
#[derive(Default)]
pub struct EngineCache {
    simulation: Option<Simulation>,
    encoder: Option<(Rule, ApgcodeEncoder)>,
    quick: Option<(Rule, QuickCensus)>,
}

impl EngineCache {
    /// Whether a pattern is small enough for the kept engine.
    pub fn is_small(pattern: &Pattern) -> bool {
        pattern.bounds().is_none_or(|it| it.width().max(it.height()) <= MOST_SIDE)
    }

    /// Whether the kept engine is the best one for advancing a scene so far.
    pub fn suits(scene: &Scene, generations: u128) -> bool {
        generations.saturating_mul(scene.rule.range().into()) <= MOST_SPREAD
            && scene.script.pastes.is_empty()
            && Self::is_small(&scene.pattern)
    }

    /// The cells of a scene that it [suits](Self::suits), so many generations on.
    pub async fn advance(
        &mut self,
        scene: &Scene,
        generations: u128,
        cx: &JobContext,
    ) -> Result<Pattern, Limit> {
        let mut simulation = self.take(&scene.pattern, &scene.rule, scene.generation)?;
        cx.advance(&mut simulation, generations).await?;
        let pattern = simulation.pattern();
        self.keep(simulation);
        Ok(pattern)
    }

    /// The motion and apgcode that [`identify`](super::identify()) gives, and nothing else of it.
    /// `None` if the pattern does not come back.
    pub async fn identify(
        &mut self,
        pattern: &Pattern,
        rule: &Rule,
        options: &Options,
        cx: &JobContext,
    ) -> Result<Option<Identity>, Limit> {
        rule.check_has_objects()?;
        let (pattern, rule) = &rule.for_analysis(pattern);
        if pattern.is_empty() {
            return Ok(Some(Identity::unsettled(0, 0)));
        }
        let mut memory = Memory::new(options.memory_mib);
        let simulation = if Self::is_small(pattern) {
            self.take(pattern, rule, 0)?
        } else {
            memory = memory.less(pattern.working_bytes())?;
            Simulation::with_options(pattern, rule, memory.for_engine(options, 2))?
        };
        let mut run =
            Run::resumed(simulation, Effort::milliseconds(SEARCH_MILLISECONDS), memory, cx);
        let longest = async || {
            let quick = for_rule(&mut self.quick, rule, QuickCensus::new);
            quick.final_period(pattern, MAX_PERIOD, cx).await.unwrap_or(MAX_PERIOD)
        };
        let found = find_repeat(&mut run, pattern, longest).await?;
        let identity = match found {
            Some((motion, 0)) => {
                let encoder = for_rule(&mut self.encoder, &run.rule_now(), ApgcodeEncoder::new);
                Some(spell_period(&mut run, motion, encoder, |_| {}).await?)
            }
            _ => None,
        };
        if Self::is_small(pattern) {
            self.keep(run.simulation);
        }
        Ok(identity)
    }

    fn take(
        &mut self,
        pattern: &Pattern,
        rule: &Rule,
        generation: u128,
    ) -> Result<Simulation, Limit> {
        let options = Options { memory_mib: Options::default().memory_mib, ..SMALL };
        restored(self.simulation.take(), (generation, pattern), rule, options)
    }

    fn keep(&mut self, simulation: Simulation) {
        self.simulation = Some(simulation).filter(|it| it.memory_bytes() <= MOST_KEPT_BYTES);
    }
}

/// What `make` gives for `rule`, which is kept until the rule changes.
fn for_rule<'a, T>(
    kept: &'a mut Option<(Rule, T)>,
    rule: &Rule,
    make: fn(&Rule) -> T,
) -> &'a mut T {
    kept.take_if(|(old, _)| old != rule);
    &mut kept.get_or_insert_with(|| (rule.clone(), make(rule))).1
}
