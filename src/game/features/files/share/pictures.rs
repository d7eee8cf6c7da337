//! Asking for a picture or a film of what is on screen, in the look that it has there.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Color32;
use vivarium_engine::{Budget, JobContext, Rect, Scene};
use vivarium_picture::{Colouring, Film, Medium, Picture, PictureError};
use vivarium_runtime::Task;
use vivarium_runtime::work::Draw;

use super::super::current::{Current, file_name};
use super::choices::Choices;
use crate::game::core::{
    ColourMode, Follow, Following, FrameBudget, IoQueue, Notices, SaveLoop, Settings, Theme, Way,
    Workspace,
};
use crate::game::features::selection::Selection;
use crate::game::features::stack::Stacked;
use crate::game::platform::Outgoing;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(save_loop);
}

const LOOP_PIXELS: u32 = 480;
const LEAST_PIXELS: u32 = 32;
/// Frames a second. A GIF counts time in hundredths of a second, so 25 is exact.
const VIDEO_RATE: u32 = 30;
const GIF_RATE: u32 = 25;
/// A film runs at the player's speed, within these steps a second and generations a step.
const TOP_SPEED: f64 = 32_768.0;
const LONGEST_STEP: u128 = 1 << 40;
/// No colour tells of more generations than this.
const LEAD_IN: u128 = 33;
const MOST_CELLS_TO_REWIND: u128 = 100_000;

#[derive(SystemParam)]
pub struct Screen<'w> {
    selection: Res<'w, Selection>,
    following: Res<'w, Following>,
    stacked: Option<Res<'w, Stacked>>,
    settings: Res<'w, Settings>,
    theme: Res<'w, Theme>,
    budget: Res<'w, FrameBudget>,
}

impl Screen<'_> {
    pub fn has_stack(&self) -> bool {
        self.stacked.is_some()
    }

    pub fn has_selection(&self) -> bool {
        self.selection.area.is_some()
    }

    /// A request for what `choices` describe as a file of `medium`, and its width and height.
    pub fn request(
        &self,
        current: &mut Current,
        choices: Choices,
        medium: Medium,
    ) -> (Draw, [u32; 2]) {
        let has_tour = !current.workspace.details().markup.tour.is_empty();
        let is_tour = choices.way == Way::Film && choices.is_tour && has_tour;
        let stacked = self.stacked.as_ref().filter(|_| !is_tour);
        let stack = stacked.and_then(|it| Some((it.stacker.stack()?.clone(), it.orbit)));
        let area = self.selection.area.unwrap_or(current.view.uncovered());
        let shape = match stacked {
            Some(stacked) => {
                usual(<[f32; 2]>::from(stacked.room(&current.view).size()).map(f64::from))
            }
            None if is_tour => [16.0, 9.0],
            None if self.has_selection() => shape_on_screen(area, current),
            None => usual(shape_on_screen(area, current)),
        };
        let [width, height] = fitted(shape, choices.pixels);
        let picture = self.look(is_tour).frame(width, height);
        let (scene, picture) = match stack {
            Some((stack, orbit)) => {
                let stack = if self.has_selection() { stack } else { stack.following() };
                (current.workspace.scene(), picture.stack(stack, orbit))
            }
            None if is_tour => (current.scene(), picture),
            None => {
                let scene = self.with_past(with_annotations_on_show(current), &current.workspace);
                let lead_in = (current.workspace.generation() - scene.generation) as u32;
                (scene, picture.area(area).lead_in(lead_in))
            }
        };

        let rate = if medium == Medium::Gif { GIF_RATE } else { VIDEO_RATE };
        let (frames, playback) = (choices.film.seconds * rate, &current.playback);
        let step = playback.step_size.min(LONGEST_STEP) as u64;
        let playing = Film::playing(frames, playback.speed.min(TOP_SPEED), step);
        let film = match self.following.0.filter(|_| self.selection.area.is_none()) {
            _ if is_tour => Film::tour(None),
            Some(Follow::Pattern) => playing.following(None),
            Some(Follow::Area(area)) => playing.following(Some(area)),
            None => playing,
        };
        let (film, options) =
            (film.frames_per_second(rate as f32), current.workspace.side_options());
        (Draw { scene, picture, film, medium, options }, [width, height])
    }

    /// The board a little earlier, so that the first frame has ages and trails. It stays as it is if
    /// it is so large that the picture would be slow to come.
    fn with_past(&self, scene: Scene, workspace: &Workspace) -> Scene {
        let (timeline, now) = (workspace.timeline(), scene.generation);
        let is_coloured = self.settings.colours() != ColourMode::Plain && scene.rule.states() == 2;
        if !is_coloured || workspace.population() > MOST_CELLS_TO_REWIND {
            return scene;
        }
        let edited = timeline.marks().take_while(|&at| at <= now).last();
        let earliest = edited.unwrap_or(0).max(now.saturating_sub(u32::MAX.into()));
        let (mut copy, wanted) = (timeline.frozen(), earliest.max(now.saturating_sub(LEAD_IN)));
        _ = copy.seek(wanted, Budget::until(&self.budget.for_side_work()));
        match (earliest..now).contains(&copy.generation()) {
            true => Scene { markup: scene.markup, ..copy.scene() },
            false => scene,
        }
    }

    fn look(&self, is_tour: bool) -> Picture {
        let theme = &self.theme;
        let colouring = match self.settings.colours() {
            ColourMode::Age => Colouring::Age { young: rgb(theme.young), old: rgb(theme.old) },
            ColourMode::Changes => {
                Colouring::Changes { born: rgb(theme.born), died: rgb(theme.died) }
            }
            ColourMode::Trails if !is_tour => Colouring::Trails { trail: rgb(theme.trail) },
            ColourMode::Plain | ColourMode::Trails => Colouring::Plain,
        };
        let lines = if self.settings.grid { theme.grid } else { Color32::TRANSPARENT };
        plain(theme)
            .colouring(colouring)
            .grid(lines.to_srgba_unmultiplied())
            .glow(self.settings.glow())
    }
}

fn rgb(colour: Color32) -> [u8; 3] {
    [colour.r(), colour.g(), colour.b()]
}

fn plain(theme: &Theme) -> Picture {
    Picture::new().colours(rgb(theme.board), rgb(theme.cell))
}

/// The width and height that `area` has on the board, where rows of hexagons slant.
fn shape_on_screen(area: Rect, current: &Current) -> [f64; 2] {
    let [width, height] = [area.width(), area.height()].map(|cells| cells as f64);
    [width + if current.view.is_hexagonal { height / 2.0 } else { 0.0 }, height]
}

/// Panels may leave only a strip of the window, but a picture is no longer than 16:9.
fn usual([width, height]: [f64; 2]) -> [f64; 2] {
    [(width / height).clamp(9.0 / 16.0, 16.0 / 9.0), 1.0]
}

/// Both sides are even, as a film's must be.
fn fitted(shape: [f64; 2], longer: u32) -> [u32; 2] {
    let scale = f64::from(longer) / shape[0].max(shape[1]);
    shape.map(|side| (2 * (side * scale / 2.0).round() as u32).max(LEAST_PIXELS))
}

/// The picture has a zoom of its own, but shows the annotations that the player sees.
fn with_annotations_on_show(current: &Current) -> Scene {
    let mut scene = current.workspace.scene();
    scene.markup.annotations.retain_mut(|annotation| {
        let is_on = annotation.is_on_at_zoom(current.view.zoom());
        annotation.zooms = None;
        is_on
    });
    scene
}

fn save_loop(
    request: On<SaveLoop>,
    mut queue: ResMut<IoQueue>,
    (theme, workspace): (Res<Theme>, Res<Workspace>),
) {
    let (scene, options) = (Scene::clone(&request.0), workspace.side_options());
    let (name, picture) = (file_name(&scene, "gif"), plain(&theme).size(LOOP_PIXELS));
    let draw = Draw { scene, picture, film: Film::perfect_loop(), medium: Medium::Gif, options };
    let work = async move |cx: &JobContext| {
        Ok(Outgoing::File { name, bytes: Task::start(draw).next(cx).await?.bytes })
    };
    queue.push(Some("drawing"), work, offer);
}

fn offer(
    In(file): In<Result<Outgoing, PictureError>>,
    mut outgoing: MessageWriter<Outgoing>,
    mut notices: Notices,
) {
    outgoing.write_batch(notices.check(file));
}
