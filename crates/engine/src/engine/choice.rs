//! The engine behind each name. Where there are several, the first that runs the rule is built.

use super::auto::Auto;
use super::byte_tiles::ByteTiles;
use super::capabilities::Build;
use super::classic::driver::Driver;
use super::classic::{
    gridless, gridless_once, in_place_bits, in_place_states, naive, near_live, vlife,
};
use super::cycles::Cycles;
use super::hashlife::{BitLeaf, ByteLeaf, HashLife, Plain, Streams};
use super::interface::Engine;
use super::rows::Rows;
use super::tiles::Tiles;
use crate::{EngineKind, Limit, Options, Pattern, Rule};

type Constructor = fn(&Rule, &Options) -> Box<dyn Engine>;

/// How to make an `E`, if it runs `rule`.
fn of<E: Build>(rule: &Rule) -> Option<Constructor> {
    E::runs(rule).then_some(|rule, options| Box::new(E::new(rule, options)))
}

impl EngineKind {
    /// Whether it can run `rule`, on the rule's grid.
    pub fn runs(self, rule: &Rule) -> bool {
        self.constructor(rule).is_some()
    }

    fn constructor(self, rule: &Rule) -> Option<Constructor> {
        match self {
            _ if cfg!(small_player) => of::<Auto<Tiles, BitLeaf>>(rule),
            Self::Auto => of::<Auto<Tiles, BitLeaf>>(rule)
                .or(of::<Auto<Tiles, ByteLeaf>>(rule))
                .or(of::<Auto<ByteTiles, ByteLeaf>>(rule))
                .or_else(|| Self::Tiles.constructor(rule)),
            // Where HashLife can skip repeats, bit tiles spend nothing on looking for them.
            Self::Tiles => (of::<Tiles>(rule).filter(|_| Self::HashLife.runs(rule)))
                .or(of::<Cycles<Tiles>>(rule))
                .or(of::<Cycles<ByteTiles>>(rule))
                .or(of::<Rows>(rule)),
            Self::HashLife => {
                of::<HashLife<Plain<BitLeaf>>>(rule).or(of::<HashLife<Plain<ByteLeaf>>>(rule))
            }
            Self::StreamLife => of::<HashLife<Streams>>(rule),
            Self::Naive => of::<Driver<naive::Naive>>(rule),
            Self::InPlaceStates => of::<Driver<in_place_states::InPlaceStates>>(rule),
            Self::InPlaceBits => of::<Driver<in_place_bits::InPlaceBits>>(rule),
            Self::NearLive => of::<Driver<near_live::NearLive>>(rule),
            Self::Gridless => of::<Driver<gridless::Gridless>>(rule),
            Self::GridlessOnce => of::<Driver<gridless_once::GridlessOnce>>(rule),
            Self::VLife => of::<Driver<vlife::VLife>>(rule),
        }
    }
}

/// The engine that `options` name, holding `pattern`.
pub fn build(pattern: &Pattern, rule: &Rule, options: &Options) -> Result<Box<dyn Engine>, Limit> {
    let Options { engine: kind, memory_mib: mib, .. } = *options;
    let left = mib.checked_sub((rule.memory_bytes() >> 20) as u64).ok_or(Limit::Memory { mib })?;
    let unsupported = || Limit::UnsupportedRule { engine: kind.name(), rule: rule.to_string() };
    let new = kind.constructor(rule).ok_or_else(unsupported)?;
    let mut engine = new(rule, &Options { memory_mib: left, ..*options });
    engine.load(pattern)?;
    Ok(engine)
}
