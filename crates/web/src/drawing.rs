//! What the page is to draw. `web/player/frame.js` describes the same fields.

use std::time::Duration;

use emath::Pos2;
use serde::{Serialize, Serializer};
use vivarium_engine::Limit;
use vivarium_engine::annotations::{Annotation, Colour, Label, Shape, lay_out_labels};
use vivarium_engine::raster::Raster;
use vivarium_picture::{annotation_colour, shades, state_colours};
use vivarium_viewer::{CALM_INTERVAL, Handover, View};

use crate::player::Player;
use crate::screen::Screen;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    pub generation: u128,
    pub population: u128,
    pub is_playing: bool,
    pub is_travelling: bool,
    pub is_resuming: bool,
    pub wants_another: bool,
    pub handover: Handover,
    /// `memory`, or `edge` for the end of space or time.
    pub limit: Option<&'static str>,
    pub caption: String,
    /// `None` if the board looks as it did.
    pub board: Option<Board>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Board {
    pub columns: u32,
    #[serde(serialize_with = "as_bytes")]
    pub rgba: Vec<u8>,
    /// From texels to CSS pixels, in the order that a canvas takes.
    pub transform: [f32; 6],
    pub is_hexagonal: bool,
    pub lines: Vec<Line>,
    pub labels: Vec<PlacedLabel>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Line {
    pub path: Vec<[f32; 2]>,
    pub width: f32,
    pub ink: Ink,
    pub is_arrow: bool,
    pub is_filled: bool,
}

#[derive(Serialize)]
pub struct PlacedLabel {
    /// Its place among the scene's annotations.
    pub index: u32,
    pub middle: [f32; 2],
    pub size: f32,
    pub angle: f32,
    pub ink: Ink,
}

/// A colour, or `None` for that of text, and an opacity.
type Ink = (Option<Colour>, f32);

fn as_bytes<S: Serializer>(bytes: &[u8], output: S) -> Result<S::Ok, S::Error> {
    output.serialize_bytes(bytes)
}

#[derive(Default)]
pub struct Painter {
    /// The width and height of each annotation's text, in ems, as the page has measured them.
    label_sizes: Vec<[f32; 2]>,
    raster: Raster,
    /// The view, screen and revision that were last drawn, and when.
    shown: Option<(View, Screen, u64, Duration)>,
}

impl Painter {
    pub fn set_label_sizes(&mut self, sizes: Vec<[f32; 2]>) {
        (self.label_sizes, self.shown) = (sizes, None);
    }

    pub fn frame(&mut self, player: &Player, wants_another: bool) -> Frame {
        let Player { timeline, playback, touring, director, .. } = player;
        let stop = touring.stop.and_then(|index| timeline.details().markup.tour.get(index));
        Frame {
            generation: timeline.generation(),
            population: timeline.simulation().population(),
            is_playing: playback.running,
            is_travelling: playback.journey.is_some(),
            is_resuming: player.is_resuming(),
            wants_another,
            handover: player.handover(),
            limit: player.limit.as_ref().map(|limit| match limit {
                Limit::Coordinates | Limit::Generations => "edge",
                _ => "memory",
            }),
            caption: stop.map(|it| &*it.caption).or(director.caption()).unwrap_or_default().into(),
            board: self.is_stale(player).then(|| self.board(player)),
        }
    }

    fn is_stale(&self, player: &Player) -> bool {
        self.shown.as_ref().is_none_or(|(view, screen, revision, time)| {
            let is_calm = screen.reduced_motion
                && player.playback.is_moving()
                && player.time - *time < CALM_INTERVAL;
            (view, screen) != (&player.view, &player.screen)
                || (*revision != player.timeline.revision() && !is_calm)
        })
    }

    fn board(&mut self, Player { timeline, view, screen, time, .. }: &Player) -> Board {
        self.shown = Some((view.clone(), *screen, timeline.revision(), *time));
        let (simulation, [background, cells]) = (timeline.simulation(), screen.colours);
        simulation.paint(&mut self.raster, view.visible(), view.scale());
        let asked = &timeline.details().script.colours;
        let colours = state_colours(simulation.rule(), asked, background, cells);
        let (side, corner) = (1 << view.scale(), view.screen_from_cell(self.raster.corner()));
        let [right, down] = [(side, 0), (0, side)].map(|way| view.screen_from_way(way));

        let grid = simulation.rule().grid();
        let edge = view.corners(grid.area()).filter(|_| grid.is_bounded());
        let mut lines = Vec::from_iter(edge.map(|[a, b, c, d]| Line {
            path: [a, b, c, d, a].map(Pos2::into).into(),
            width: 1.0,
            ink: (Some(cells), 0.6),
            is_arrow: false,
            is_filled: false,
        }));
        let ink = |of: &Annotation| (annotation_colour(of, background), of.strength());
        let (mut indices, mut labels, now) = (Vec::new(), Vec::new(), timeline.generation());
        for (index, annotation) in timeline.details().markup.annotations.iter().enumerate() {
            if !annotation.is_on_at(now) || !annotation.is_on_at_zoom(view.zoom()) {
                continue;
            }
            match annotation.shape_at(now) {
                Shape::Label { text, .. } if text.trim().is_empty() => {}
                Shape::Label { at, .. } => {
                    indices.push(index);
                    labels.push(Label {
                        annotation,
                        middle: view.screen_from_point(at).into(),
                        priority: 0,
                    });
                }
                shape => lines.push(Line {
                    path: shape
                        .path()
                        .into_iter()
                        .map(|it| view.screen_from_point(it).into())
                        .collect(),
                    width: annotation.line_width(),
                    ink: ink(annotation),
                    is_arrow: matches!(shape, Shape::Arrow { .. }),
                    is_filled: matches!(shape, Shape::Line { filled: true, .. }),
                }),
            }
        }
        let size = |at: usize| labels[at].annotation.text_size(view.zoom()).round();
        let ems = |at: usize| self.label_sizes.get(indices[at]).copied().unwrap_or_default();
        let placed =
            lay_out_labels(&labels, screen.size, view.zoom(), |at| ems(at).map(|it| it * size(at)));
        let place = |at: usize| {
            let Label { annotation, middle, .. } = labels[at];
            let (index, angle) = (indices[at] as u32, annotation.angle);
            PlacedLabel { index, middle, size: size(at), angle, ink: ink(annotation) }
        };
        Board {
            columns: self.raster.size().0 as u32,
            rgba: shades::rgba(&self.raster, &colours),
            transform: [right.x, right.y, down.x, down.y, corner.x, corner.y],
            is_hexagonal: view.is_hexagonal,
            lines,
            labels: placed.into_iter().map(place).collect(),
        }
    }
}
