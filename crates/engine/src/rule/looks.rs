//! What a rule's states are called, and the colours that they are known by.

use super::definition::{Family, Rule};
use super::marks::{self, Marks};

messages! {
    /// What a state is called.
    pub enum StateName {
        Given { name: String } = "state-given": "{name}",
        Numbered { state: u32 } = "state-numbered": "State {state}",
        Empty = "state-empty": "Empty",
        Alive = "state-alive": "Alive",
        Dying { stage: u32 } = "state-dying": "Dying, stage {stage}",
        Trail = "state-trail": "Trail",
        MarkedAlive = "state-marked-alive": "Marked, alive",
        MarkedDead = "state-marked-dead": "Marked, dead",
        Start = "state-start": "Starting cell",
        Wall = "state-wall": "Wall",
        Head = "state-head": "Electron head",
        Tail = "state-tail": "Electron tail",
        Wire = "state-wire": "Wire",
        Flipped = "state-flipped": "Flipped ground",
        Ant { heading: char } = "state-ant": "Ant {heading}",
        FlippedAnt { heading: char } = "state-flipped-ant": "Ant {heading} on flipped ground",
        Core = "state-core": "Core",
        Sheath = "state-sheath": "Sheath",
        Signal { state: u32 } = "state-signal": "Signal {state}",
        Building { state: u32 } = "state-building": "Being built ({state})",
        Arrow { heading: char } = "state-arrow": "Arrow {heading}",
        ExcitedArrow { heading: char } = "state-excited-arrow": "Excited arrow {heading}",
        SpecialArrow { heading: char } = "state-special-arrow": "Special arrow {heading}",
        ExcitedSpecialArrow { heading: char } = "state-excited-special-arrow":
            "Excited special arrow {heading}",
        Confluent = "state-confluent": "Confluent",
        ExcitedConfluent { stage: u32 } = "state-excited-confluent": "Excited confluent ({stage})",
        Crossing { stage: u32 } = "state-crossing": "Excited crossing ({stage})",
    }
}

/// A state's name, and its colour on a dark board if it has one of its own.
type Look = (StateName, Option<[u8; 3]>);

impl Rule {
    /// What `state` is called, by the rule's file or by Vivarium.
    pub fn state_name(&self, state: u8) -> StateName {
        match self.file.as_ref().and_then(|file| file.state_name(state)) {
            Some(name) => StateName::Given { name: name.to_owned() },
            None => self.look(state).0,
        }
    }

    /// The red, green and blue of `state` on a dark board, if the rule or its file has a colour
    /// for it.
    pub fn state_colour(&self, state: u8) -> Option<[u8; 3]> {
        let given = self.file.as_ref().and_then(|file| file.colour(state, self.states()));
        given.or_else(|| self.look(state).1)
    }

    fn look(&self, state: u8) -> Look {
        let numbered = (StateName::Numbered { state: state.into() }, None);
        match &self.family {
            _ if state == 0 => (StateName::Empty, None),
            _ if u16::from(state) >= self.states() => numbered,
            Family::Table(table) if !self.fades() => match (table.name.as_str(), table.states) {
                ("WireWorld", 4) => wire_world(state),
                ("Langtons-Ant", 10) => ant(state),
                ("Langtons-Loops", 8) => loops(state),
                ("JvN29", 29) | ("Nobili32", 32) => von_neumann(state),
                _ => numbered,
            },
            Family::Cyclic(_) => numbered,
            _ if state == 1 => (StateName::Alive, None),
            Family::Margolus(_) => history(marks::WALL).unwrap_or(numbered),
            _ if self.fades() => (StateName::Dying { stage: u32::from(state) - 1 }, None),
            Family::Marked(_, Marks::History | Marks::Super) => history(state).unwrap_or(numbered),
            _ => numbered,
        }
    }
}

fn history(state: u8) -> Option<Look> {
    Some(match state {
        2 => (StateName::Trail, Some([0x27, 0x3c, 0x78])),
        3 => (StateName::MarkedAlive, Some([0xff, 0xd9, 0xf2])),
        4 => (StateName::MarkedDead, Some([0xd6, 0x3c, 0x50])),
        5 => (StateName::Start, Some([0xfa, 0xcc, 0x15])),
        6 => (StateName::Wall, Some([0x80, 0x86, 0x92])),
        _ => return None,
    })
}

fn wire_world(state: u8) -> Look {
    match state {
        1 => (StateName::Head, Some([0x8b, 0xe9, 0xff])),
        2 => (StateName::Tail, Some([0x2f, 0x7b, 0xf5])),
        _ => (StateName::Wire, Some([0x9a, 0x5b, 0x1e])),
    }
}

fn ant(state: u8) -> Look {
    let heading = ['↑', '→', '↓', '←'][usize::from(state + 2) % 4];
    match state {
        1 => (StateName::Flipped, None),
        2..=5 => (StateName::Ant { heading }, Some([0xff, 0x4d, 0x5e])),
        _ => (StateName::FlippedAnt { heading }, Some([0xff, 0x8a, 0x3d])),
    }
}

fn loops(state: u8) -> Look {
    match state {
        1 => (StateName::Core, Some([0x3b, 0x6f, 0xe0])),
        2 => (StateName::Sheath, Some([0xb8, 0x43, 0x55])),
        _ => (StateName::Signal { state: state.into() }, None),
    }
}

fn von_neumann(state: u8) -> Look {
    let direction = usize::from(state + 3) % 4;
    let heading = ['→', '↑', '←', '↓'][direction];
    // Each direction or stage has a shade of its own.
    let shaded = |colour: [u8; 3]| Some(colour.map(|it| it - it / 9 * direction as u8));
    match state {
        ..=8 => {
            (StateName::Building { state: state.into() }, Some([0xff, 0x50 + 16 * state, 0x28]))
        }
        9..=12 => (StateName::Arrow { heading }, shaded([0x5b, 0x7c, 0xf0])),
        13..=16 => (StateName::ExcitedArrow { heading }, shaded([0x5c, 0xff, 0xa0])),
        17..=20 => (StateName::SpecialArrow { heading }, shaded([0xe0, 0x4a, 0x5a])),
        21..=24 => (StateName::ExcitedSpecialArrow { heading }, shaded([0xff, 0x8c, 0xf5])),
        25 => (StateName::Confluent, Some([0xc0, 0x8a, 0x2a])),
        26..=28 => (
            StateName::ExcitedConfluent { stage: u32::from(state) - 25 },
            shaded([0xff, 0xf0, 0x70]),
        ),
        _ => (StateName::Crossing { stage: u32::from(state) - 28 }, shaded([0xb0, 0xff, 0xff])),
    }
}
