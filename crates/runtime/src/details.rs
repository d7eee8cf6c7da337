//! Which of a scene's details stay true when its board is changed.

use vivarium_engine::timeline::Details;

/// What the player last typed as a name, an author and a description.
#[derive(Default)]
pub struct Typed([String; 3]);

impl Typed {
    /// Notes those of the `fields` that differ from the `details` so far.
    pub fn note(&mut self, details: &Details, fields: &[String; 3]) {
        for ((typed, old), new) in self.0.iter_mut().zip(texts(details)).zip(fields) {
            if old != new {
                typed.clone_from(new);
            }
        }
    }

    /// The details to keep after a change, unless that is all of them. Any change may alter what
    /// the pattern does. Once it is gone, only the player's own words stay.
    pub fn still_true(&self, details: &Details, is_pattern_gone: bool) -> Option<Details> {
        if !is_pattern_gone {
            return details.behaviour.map(|_| Details { behaviour: None, ..details.clone() });
        }
        let [name, author, description] = texts(details)
            .map(|text| if self.0.contains(text) { text.clone() } else { String::new() });
        let (tags, year, behaviour, is_foreign) = Default::default();
        let kept = Details {
            name,
            author,
            description,
            tags,
            year,
            behaviour,
            is_foreign,
            ..details.clone()
        };
        (kept != *details).then_some(kept)
    }
}

fn texts(details: &Details) -> [&String; 3] {
    [&details.name, &details.author, &details.description]
}
