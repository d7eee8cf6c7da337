//! Labels, lines, tours and bookmarks, in a board's own coordinates and generations.
//!
//! A scene's annotations are drawn with it:
//!
//! ```
//! use vivarium::life::annotations::Annotation;
//! use vivarium::life::{Cell, format};
//! use vivarium::picture::Picture;
//!
//! let mut scene = format::read(b"x = 3, y = 3\nbo$2bo$3o!")?.scene;
//! let plain = Picture::new().png(&scene)?;
//!
//! scene.markup.annotations.push(Annotation::label("A glider", Cell::new(1, -2), 16.0));
//! assert_ne!(Picture::new().png(&scene)?, plain);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use vivarium_engine::annotations::{
    Annotation, Bookmark, Colour, MAX_ANNOTATIONS, MAX_CORNERS, MAX_STOPS, MAX_TEXT, Markup, Point,
    Shape, Stop, Velocity,
};
