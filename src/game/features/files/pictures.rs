//! Exporting the view or the selection as a PNG or a GIF.

use bevy::prelude::*;
use vivarium_engine::{JobContext, Limit, Options, Rect, Scene, Simulation};
use vivarium_picture::{Film, Picture, PictureError};

use super::current::{Current, file_name};
use crate::game::core::{Follow, Following, IoQueue, Notices, Shot, Theme};
use crate::game::features::selection::Selection;
use crate::game::platform::Outgoing;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(export);
}

const PNG_PIXELS: u32 = 1600;
const GIF_PIXELS: u32 = 720;
const LOOP_PIXELS: u32 = 480;
const GIF_FRAMES: u32 = 100;
/// A GIF runs at the player's speed, within these frames a second and steps a frame.
const GIF_RATES: (f64, f64) = (2.0, 25.0);
const LONGEST_GIF_STEP: f64 = 1024.0;
const LONGEST_STEP_SIZE: u128 = 1 << 40;

fn export(
    shot: On<Shot>,
    current: Current,
    mut queue: ResMut<IoQueue>,
    selection: Res<Selection>,
    theme: Res<Theme>,
    following: Res<Following>,
) {
    let [background, cells] =
        [theme.board, theme.cell].map(|colour| [colour.r(), colour.g(), colour.b()]);
    let picture = Picture::new().colours(background, cells);
    let area = selection.area.unwrap_or(current.view.uncovered());
    let framed = picture.clone().area(area);
    let rate = current.playback.speed.clamp(GIF_RATES.0, GIF_RATES.1);
    let step = (current.playback.speed / rate).round().clamp(1.0, LONGEST_GIF_STEP) as u64;
    let step = step * current.playback.step_size.min(LONGEST_STEP_SIZE) as u64;
    let (mut scene, picture, film) = match &*shot {
        Shot::Png => (current.workspace.scene(), framed.size(PNG_PIXELS), None),
        Shot::Gif => {
            let film = Film::new(GIF_FRAMES, step).frames_per_second(rate as f32);
            (current.workspace.scene(), framed.size(GIF_PIXELS), Some(film))
        }
        Shot::Loop(scene) => {
            (Scene::clone(scene), picture.size(LOOP_PIXELS), Some(Film::perfect_loop()))
        }
    };
    // The picture has a zoom of its own, but shows the annotations that the player sees.
    let zoom = current.view.camera().zoom;
    scene.markup.annotations.retain_mut(|annotation| {
        let is_on = annotation.is_on_at_zoom(zoom);
        annotation.zooms = None;
        is_on
    });
    let options = current.workspace.side_options();

    // A wrapping grid is filmed from one place, as its seam cannot be followed.
    let is_free = *shot == Shot::Gif && selection.area.is_none() && !scene.rule.grid().wraps();
    let follow = following.0.filter(|_| is_free);
    let work = async move |cx: &JobContext| {
        let (extension, bytes) = match film {
            None => ("png", picture.png_async(&scene, cx).await?),
            Some(mut film) => {
                let mut picture = picture;
                let generations = u64::from(GIF_FRAMES) * step;
                if let Some(follow) = follow
                    && let Some((start, end)) =
                        track(&scene, follow, generations, &options, cx).await?
                {
                    let (from, to) = (start.centre(), end.centre());
                    film = film.panning(to.x - from.x, to.y - from.y);
                    // What has grown by the end is still in the picture.
                    let side = |rect: Rect| rect.width().max(rect.height());
                    picture = picture
                        .area(area.union(start.grown(side(end).saturating_sub(side(start)) / 2)));
                }
                ("gif", picture.gif_async(&scene, film, options, cx).await?)
            }
        };
        Ok(Outgoing::File { name: file_name(&scene, extension), bytes })
    };
    queue.push(Some("drawing"), work, offer);
}

/// The bounds of what is followed, now and after `generations`, unless it dies.
async fn track(
    scene: &Scene,
    follow: Follow,
    generations: u64,
    options: &Options,
    cx: &JobContext,
) -> Result<Option<(Rect, Rect)>, Limit> {
    let mut followed = scene.clone();
    if let Follow::Area(area) = follow {
        followed.pattern = scene.pattern.cropped(area);
        followed.script.pastes.clear();
    }
    let mut simulation = Simulation::from_scene(&followed, options.clone())?;
    cx.advance(&mut simulation, generations.into()).await?;
    Ok(followed.pattern.bounds().zip(simulation.pattern().bounds()))
}

fn offer(
    In(file): In<Result<Outgoing, PictureError>>,
    mut outgoing: MessageWriter<Outgoing>,
    mut notices: Notices,
) {
    outgoing.write_batch(notices.check(file));
}
