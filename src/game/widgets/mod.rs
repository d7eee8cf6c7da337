//! Buttons, cards, fields and thumbnails: what every panel is made of.

mod announce;
mod card;
mod catagolue;
mod command_buttons;
mod controls;
mod edit_bar;
mod fields;
mod sketch;
mod thumbnail;
mod units;

pub use announce::announce;
pub use card::{CARD_MARGIN, GAP, card, draw, scroller};
pub use controls::{BUTTON, Widgets, drop_down, paint_centred};
pub use edit_bar::edit_bar;
pub use fields::field_copy;
pub use thumbnail::Thumbnail;
pub use units::{bytes, scaled};
