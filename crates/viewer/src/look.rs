//! Requests to move the view.

use emath::{Pos2, Vec2};
use vivarium_engine::{Camera, Cell, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::prelude::Event))]
pub enum Look {
    ZoomIn,
    ZoomOut,
    ZoomAt(Pos2, f64),
    Pan(i8, i8),
    /// A drag or pinch, which the board follows with no glide.
    Grab {
        anchor: Pos2,
        by: Vec2,
        zoom: f64,
    },
    Fit,
    /// Fills the view with an area.
    FitTo(Rect),
    /// Puts a cell in the middle of the view, at the same zoom.
    CentreOn(Cell),
    /// Brings an area into view, unless it can be seen well already.
    Reveal(Rect),
    /// Jumps to a stored view, or to one that fits.
    At(Option<Camera>),
    /// Glides to a view that was chosen for a window with room to spare. See [`View::framed`].
    ///
    /// [`View::framed`]: crate::View::framed
    Frame(Camera),
    /// Lets go of that view, and of nothing else.
    Unframe,
    ToggleFollow,
    Follow(Rect),
    /// Ends any glide, for a feature that moves the view itself.
    Stop,
}

/// What the camera keeps in view. Panning by hand ends it.
#[derive(Default)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::prelude::Resource))]
pub struct Following(pub Option<Follow>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Follow {
    /// All live cells.
    Pattern,
    /// An object's area, which its owner keeps up to date.
    Area(Rect),
}
