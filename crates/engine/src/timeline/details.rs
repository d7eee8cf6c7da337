//! What a scene says of a board, apart from its cells, rule and generation.

use crate::annotations::{Markup, Script};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::{Behaviour, Camera, Scene};

macro_rules! details {
    ($($field:ident: $type:ty),*) => {
        /// The fields of a [`Scene`] that stay as they are while its board runs. A puzzle is not
        /// among them, since any step or edit would make it untrue.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Details {
            $(
                #[doc = concat!("See [`Scene::", stringify!($field), "`].")]
                pub $field: $type
            ),*
        }

        impl Details {
            /// The details of `scene`.
            pub fn of(scene: &Scene) -> Self {
                Self { $($field: scene.$field.clone()),* }
            }

            /// A scene with these details.
            pub fn scene(&self, pattern: Pattern, rule: Rule, generation: u128) -> Scene {
                Scene { $($field: self.$field.clone(),)* pattern, rule, generation, puzzle: None }
            }
        }
    };
}

details! {
    name: String, author: String, description: String, tags: Vec<String>, year: Option<u32>,
    behaviour: Option<Behaviour>, camera: Option<Camera>, speed: Option<f64>, markup: Markup,
    script: Script, is_foreign: bool
}
