//! The ways in which an attempt fails.

use vivarium_engine::Limit;

vivarium_engine::messages! {
    /// Why a trial was lost.
    pub enum Loss {
        Mistakes { count: u128 } = "loss-mistakes": "Squares that do not match: {count}.",
        Died { generation: u32 } = "loss-died": "Every cell was gone by generation {generation}.",
        Changed = "loss-changed": "The shape did not hold.",
        Froze = "loss-froze": "The board stopped changing.",
        Looped { period: u32 } = "loss-looped":
            "The board got stuck in a loop of {period} generations.",
        TooSmall { cells: u32 } = "loss-too-small":
            "It holds together, but it needs at least {cells} cells.",
        FlewAway = "loss-flew-away": "It flew away.",
        Diagonal = "loss-diagonal": "It flies, but along a diagonal.",
        Explosion = "loss-explosion": "An explosion does not count. Send one small traveller.",
        Settled { generation: u32 } = "loss-settled": "It settled at generation {generation}.",
        TooLate { generation: u32 } = "loss-too-late": "Time ran out at generation {generation}.",
        Fizzled = "loss-fizzled": "The electron died out before it reached the target.",
        Mistimed { generation: u32, wanted: u32 } = "loss-mistimed":
            "The electron arrived at generation {generation}, not {wanted}.",
        Leaked = "loss-leaked": "An electron got through to the cross.",
        Overgrown { most: u128 } = "loss-overgrown": "The board grew to more than {most} cells.",
        Missing { case: u32, pin: String } = "loss-missing": "Case {case}: no signal reached {pin}.",
        Unwanted { case: u32, pin: String } = "loss-unwanted":
            "Case {case}: a signal reached {pin}, which should get none.",
        Doubled { case: u32, pin: String } = "loss-doubled":
            "Case {case}: a second signal reached {pin}.",
        OffTime { case: u32, pin: String, time: u32, wanted: u32 } = "loss-off-time":
            "Case {case}: the signal reached {pin} after {time} generations, not {wanted}.",
        Stray { case: u32 } = "loss-stray": "Case {case}: a glider got away.",
        Damaged { case: u32 } = "loss-damaged": "Case {case}: a part was damaged.",
        Limit { limit: Limit } = "loss-limit": "The run stopped: {limit}",
    }
}
