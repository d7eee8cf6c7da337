//! A map of a pattern that is much larger than the view. Pointing at it moves the view there.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, ColorImage, Sense, TextureHandle, TextureOptions};
use vivarium_engine::raster::Raster;
use vivarium_engine::{Cell, Rect};
use vivarium_runtime::Revision;

use crate::game::core::{
    Awake, GameSystems, Gui, Interface, InterfaceSystems, Look, Settings, Summary, Tools, View,
    Workspace, icon,
};
use crate::game::widgets::{BUTTON, Widgets, card};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Minimap>()
        .add_systems(Update, redraw.in_set(GameSystems::Overlay))
        .add_systems(Interface, show.in_set(InterfaceSystems::Cards));
}

/// How many times as wide or as high as the view a pattern must be.
const MUCH_LARGER: u64 = 4;
/// A few gliders that have flown off need no map.
const LEAST_POPULATION: u128 = 500;
const MOST_TEXELS: u64 = 160;
const BETWEEN_REDRAWS: Duration = Duration::from_millis(500);

#[derive(Resource, Default)]
pub struct Minimap {
    map: Option<Map>,
    /// Where it is on the screen, while it is on show.
    pub place: Option<egui::Rect>,
}

struct Map {
    texture: TextureHandle,
    area: Rect,
    of: Revision,
    drawn_at: Duration,
}

fn redraw(
    mut minimap: ResMut<Minimap>,
    workspace: Res<Workspace>,
    mut awake: ResMut<Awake>,
    (view, gui, summary): (Res<View>, Res<Gui>, Res<Summary>),
    (settings, time): (Res<Settings>, Res<Time<Real>>),
) {
    let seen = view.uncovered();
    let is_large = |it: &Rect| {
        it.width() / MUCH_LARGER > seen.width() || it.height() / MUCH_LARGER > seen.height()
    };
    let is_wanted = settings.minimap && summary.statistics.population >= LEAST_POPULATION;
    let Some(bounds) = summary.statistics.bounds.filter(|it| is_wanted && is_large(it)) else {
        return *minimap = default();
    };
    if let Some(map) = minimap.map.as_ref().filter(|map| map.of.is_same_board(summary.revision)) {
        match (map.drawn_at + BETWEEN_REDRAWS).checked_sub(time.elapsed()) {
            _ if map.of == summary.revision => return,
            Some(wait) => return awake.after(wait),
            None => {}
        }
    }
    let (side, mut raster) = (bounds.width().max(bounds.height()), Raster::default());
    let square = Rect::new(bounds.centre(), bounds.centre()).grown(side / 2 + side / 32);
    workspace.paint(&mut raster, square, side.div_ceil(MOST_TEXELS).next_power_of_two().ilog2());
    let shade = |&density: &u16| match density {
        0 => Color32::TRANSPARENT,
        _ => Color32::WHITE
            .gamma_multiply((0.4 + 4.0 * f32::from(density) / f32::from(Raster::FULL)).min(1.0)),
    };
    let image = ColorImage::new(raster.size().into(), raster.texels().iter().map(shade).collect());
    let texture = gui.context.load_texture("minimap", image, TextureOptions::LINEAR);
    minimap.map =
        Some(Map { texture, area: raster.area(), of: summary.revision, drawn_at: time.elapsed() });
}

fn show(
    mut minimap: ResMut<Minimap>,
    mut widgets: Widgets,
    (view, gui, tools): (Res<View>, Res<Gui>, Res<Tools>),
) {
    let side = (view.free.size().min_elem() / 3.0).min(140.0);
    let Minimap { map, place } = &mut *minimap;
    let is_shown = side >= 60.0 && tools.temporary.is_none();
    let Some(Map { texture, area, .. }) = map.as_ref().filter(|_| is_shown) else {
        return *place = None;
    };
    let (corner, size) =
        (area.top_left().wide(), [area.width(), area.height()].map(|it| it as f64));
    // On a narrow board, it leaves the top to the selection's bar.
    let room = view.second_pane.unwrap_or(view.free);
    let at =
        room.right_top() + egui::vec2(0.0, if room.width() < 680.0 { 2.0 * BUTTON } else { 0.0 });
    card(&gui.context, "minimap", Align2::RIGHT_TOP, at, |ui| {
        let (frame, response) =
            ui.allocate_exact_size(egui::Vec2::splat(side), Sense::CLICK | Sense::DRAG);
        let on_map = |cell: Cell| {
            let share = |at: i128, axis: usize| (at as f64 / size[axis]).clamp(0.0, 1.0) as f32;
            frame.lerp_inside([
                share(cell.wide().0 - corner.0, 0),
                share(cell.wide().1 - corner.1, 1),
            ])
        };
        let (painter, seen) = (ui.painter(), view.uncovered());
        let whole = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::Vec2::ONE);
        painter.rect_filled(frame, 6, widgets.theme.board);
        painter.image(texture.id(), frame, whole, widgets.theme.cell);
        let window = egui::Rect::from_min_max(on_map(seen.top_left()), on_map(seen.bottom_right()));
        painter.rect_stroke(
            window.expand(2.0),
            1,
            (1.5, widgets.theme.born),
            egui::StrokeKind::Middle,
        );
        if let Some(point) = response.interact_pointer_pos() {
            let share = (frame.clamp(point) - frame.min) / side;
            let cells = |share: f32, axis: usize| (f64::from(share) * size[axis]) as i128;
            widgets.send(Look::CentreOn(Cell::clamped(
                corner.0 + cells(share.x, 0),
                corner.1 + cells(share.y, 1),
            )));
        }
        let corner = Align2::RIGHT_TOP.anchor_size(frame.right_top(), egui::Vec2::splat(22.0));
        let close = egui::Button::new(icon::X).small().frame_when_inactive(false);
        ui.spacing_mut().button_padding = egui::Vec2::ZERO;
        widgets.bind(ui.place(corner, close), "minimap");
        *place = Some(frame);
    });
}
