//! What the last frame painted, and whether it could be seen.

use bevy::prelude::*;
use bevy_egui::egui::epaint::ClippedShape;
use bevy_egui::egui::{self, Shape};
use vivarium::game::core::{Gui, Interface, InterfaceSystems};

use crate::windowless::Game;

#[derive(Resource, Default)]
struct Painted(Vec<ClippedShape>);

fn record(gui: Res<Gui>, mut painted: ResMut<Painted>) {
    let layers: Vec<_> = gui.context.memory(|memory| memory.layer_ids().collect());
    painted.0 = gui.context.graphics(|graphics| {
        let lists = layers.into_iter().filter_map(|layer| graphics.get(layer));
        lists.flat_map(|list| list.all_entries()).cloned().collect()
    });
}

/// Runs a frame, and returns its shapes.
pub fn shapes(game: &mut Game) -> Vec<ClippedShape> {
    if !game.app.world().contains_resource::<Painted>() {
        let record = record.after(InterfaceSystems::Notices);
        game.app.init_resource::<Painted>().add_systems(Interface, record);
    }
    game.frames(1);
    game.get::<Painted>().0.clone()
}

/// Every text that was laid out for a frame, in sight or not.
pub fn texts(game: &mut Game) -> Vec<String> {
    shapes(game).iter().filter_map(text_of).map(String::from).collect()
}

/// Whether a text that ends with `text` is wholly on the screen.
pub fn is_in_sight(game: &mut Game, text: &str) -> bool {
    let mut named = shapes(game);
    named.retain(|shape| text_of(shape).is_some_and(|own| own.ends_with(text)));
    named.iter().any(|shape| is_whole(game, shape))
}

/// Where the library's pictures are that are wholly on the screen.
pub fn pictures(game: &mut Game) -> Vec<egui::Rect> {
    let mut pictures = shapes(game);
    pictures.retain(|it| it.shape.texture_id() != egui::TextureId::default() && is_whole(game, it));
    pictures.iter().map(|it| it.shape.visual_bounding_rect()).collect()
}

/// Where the handles of upright scroll bars are.
pub fn scroll_bars(game: &mut Game) -> Vec<egui::Rect> {
    let handle = |clipped: ClippedShape| match clipped.shape {
        Shape::Rect(bar) if bar.fill.a() > 80 => Some(bar.rect),
        _ => None,
    };
    let is_bar = |rect: &egui::Rect| (3.0..=6.0).contains(&rect.width()) && rect.height() > 30.0;
    shapes(game).into_iter().filter_map(handle).filter(is_bar).collect()
}

fn text_of(clipped: &ClippedShape) -> Option<&str> {
    match &clipped.shape {
        Shape::Text(text) => Some(text.galley.text()),
        _ => None,
    }
}

fn is_whole(game: &Game, clipped: &ClippedShape) -> bool {
    let room = game.get::<Gui>().context.content_rect().intersect(clipped.clip_rect);
    room.contains_rect(clipped.shape.visual_bounding_rect())
}
