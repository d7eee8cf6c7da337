//! The cells that a brush covers along a line or round a rectangle.

use bevy::prelude::*;
use vivarium_engine::{Cell, Limit, Pattern, Rect, Rule, Transform};

use crate::game::core::{GameSystems, View};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Brush>()
        .add_observer(|size: On<SetBrush>, mut brush: ResMut<Brush>| {
            brush.size = size.0.clamp(1, Brush::LARGEST);
        })
        .add_observer(|symmetry: On<SetSymmetry>, mut brush: ResMut<Brush>, view: Res<View>| {
            brush.symmetry = symmetry.0;
            brush.centre_on(view.uncovered().centre());
        })
        .add_systems(Update, keep_axes_in_view.in_set(GameSystems::Overlay));
}

#[derive(Event, Clone)]
pub struct SetBrush(pub u8);

/// Sets the symmetry, about the middle of the view.
#[derive(Event, Clone)]
pub struct SetSymmetry(pub Symmetry);

/// How a stroke is repeated about the brush's centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    LeftRight,
    TopBottom,
    BothMirrors,
    HalfTurn,
    QuarterTurn,
    Kaleidoscope,
}

impl Symmetry {
    /// Each of these adds a turned copy of all that there is so far.
    fn steps(self) -> &'static [Transform] {
        use vivarium_engine::Transform::*;
        match self {
            Self::None => &[],
            Self::LeftRight => &[FlipX],
            Self::TopBottom => &[FlipY],
            Self::BothMirrors => &[FlipX, FlipY],
            Self::HalfTurn => &[HalfTurn],
            // Hexagons turn by sixths, and need the second turn.
            Self::QuarterTurn => &[HalfTurn, Clockwise, Clockwise],
            Self::Kaleidoscope => &[HalfTurn, Clockwise, Clockwise, FlipX],
        }
    }

    /// How many times a cell off the axes is drawn.
    pub(super) fn copies(self, rule: &Rule) -> Result<u128, Limit> {
        Ok(self.repeat(Pattern::from_cells([(5, 1)])?, rule)?.population())
    }

    /// `cells` with their mirror images and turns about (0, 0).
    fn repeat(self, cells: Pattern, rule: &Rule) -> Result<Pattern, Limit> {
        self.steps().iter().try_fold(cells, |all, &step| Ok(all.union(&rule.turn(&all, step)?)))
    }
}

#[derive(Resource, Clone, Copy, Debug)]
pub struct Brush {
    /// The side of the square that it covers.
    pub size: u8,
    pub symmetry: Symmetry,
    /// Where the axes cross. It is always in view.
    pub centre: Cell,
    /// Where they were set or last used, and return to when that place is in view.
    home: Cell,
    /// Whether a stroke is under way, whose axes must not move.
    pub(super) is_down: bool,
}

impl Default for Brush {
    fn default() -> Self {
        let (symmetry, centre, home) = default();
        Self { size: 1, symmetry, centre, home, is_down: false }
    }
}

impl Brush {
    pub const LARGEST: u8 = 16;
    /// Zoomed far out, a flick of the mouse spans more cells than could ever be listed.
    const LONGEST_LINE: u64 = 1 << 16;

    /// Puts the axes at `cell`, to stay.
    pub(super) fn centre_on(&mut self, cell: Cell) {
        (self.centre, self.home) = (cell, cell);
    }

    /// A line with no gaps, or `None` if it is too long to draw.
    pub fn line(self, from: Cell, to: Cell, rule: &Rule) -> Option<Result<Pattern, Limit>> {
        let steps = to.x.abs_diff(from.x).max(to.y.abs_diff(from.y));
        if steps > Self::LONGEST_LINE / u64::from(self.size).pow(2) * 4 {
            return None;
        }
        let steps = steps as i64;
        let along = |from: i64, to: i64, step: i64| {
            from + (2 * (to - from) * step + steps).div_euclid(2 * steps.max(1))
        };
        let cells = (0..=steps).flat_map(|step| {
            let dab = self.dab(Cell::new(along(from.x, to.x, step), along(from.y, to.y, step)));
            let (min, max) = (dab.top_left(), dab.bottom_right());
            (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| (x, y)))
        });
        Some(Pattern::from_cells(cells).and_then(|line| self.repeated(line, rule)))
    }

    /// The outline of `area`, as thick as the brush.
    pub fn rectangle(self, area: Rect, rule: &Rule) -> Result<Pattern, Limit> {
        let (min, max, inset) = (area.top_left(), area.bottom_right(), i64::from(self.size));
        let mut outline = Pattern::filled(area);
        if area.width().min(area.height()) > 2 * u64::from(self.size) {
            let hole = Rect::new((min.x + inset, min.y + inset), (max.x - inset, max.y - inset));
            outline = outline.difference(&Pattern::filled(hole));
        }
        self.repeated(outline, rule)
    }

    fn dab(self, cell: Cell) -> Rect {
        let (before, after) = (i64::from(self.size - 1) / 2, i64::from(self.size) / 2);
        Rect::new((cell.x - before, cell.y - before), (cell.x + after, cell.y + after))
    }

    /// `stroke` with its mirror images and turns.
    pub(super) fn repeated(self, stroke: Pattern, rule: &Rule) -> Result<Pattern, Limit> {
        if self.symmetry == Symmetry::None {
            return Ok(stroke);
        }
        let Cell { x, y } = self.centre;
        self.symmetry.repeat(stroke.translated(-x, -y)?, rule)?.translated(x, y)
    }
}

/// An axis that was left behind would mirror strokes to where they cannot be seen.
pub(super) fn keep_axes_in_view(mut brush: ResMut<Brush>, view: Res<View>) {
    if !brush.is_down {
        let (home, seen) = (brush.home, view.uncovered());
        let (first, last, middle) = (seen.top_left(), seen.bottom_right(), seen.centre());
        brush.centre = Cell::new(
            if (first.x..=last.x).contains(&home.x) { home.x } else { middle.x },
            if (first.y..=last.y).contains(&home.y) { home.y } else { middle.y },
        );
    }
}
