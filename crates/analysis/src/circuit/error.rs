//! Why parts cannot be made or connected.

vivarium_engine::messages! {
    /// Why parts cannot be made or connected.
    pub enum CircuitError {
        TooLarge { side: u64, cells: u128 } = "circuit-too-large":
            "a part is limited to {side} cells a side, and {cells} cells",
        NoSource = "circuit-no-source": "start on the path of a glider",
        Colour = "circuit-colour": "that lane has the other colour, and no reflector here changes it",
        TooFast { gap: i64 } = "circuit-too-fast":
            "no reflector here can take gliders that are {gap} generations apart",
        TooShort { least: i64 } = "circuit-too-short": "the least delay is {least} generations",
        NoDelay = "circuit-no-delay": "no chain of these reflectors has exactly that delay",
        NoRoom = "circuit-no-room": "no way was found past what is there",
        Period { least: u32, most: u32 } = "circuit-period": "the period must be from {least} to {most}",
    }
}
