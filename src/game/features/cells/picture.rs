//! Drawing the board. The cost follows what is on screen, never what is in the universe.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use vivarium_engine::raster::Raster;
use vivarium_engine::{Cell, Pattern, Rect, RuleFile, Scene};
use vivarium_picture::ages::{Ages, Texels};
use vivarium_picture::icons::Icons;
use vivarium_picture::shades;
use vivarium_runtime::Revision;
use vivarium_viewer::{CALM_INTERVAL, Touring};

use super::sprites::{Frame, Layer, Sprites};
use crate::game::core::{
    Awake, ColourMode, GameSystems, Overlays, Playback, Replaced, Settings, Theme, View, Workspace,
    board_is_shown,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<Replaced>, mut picture: ResMut<Picture>| picture.ages.forget());
    app.init_resource::<Sprites>().init_resource::<Picture>().add_systems(
        Update,
        (
            suit_view,
            choose_colours,
            take_picture,
            draw_states.run_if(not(has_two_states)),
            draw_cells.run_if(has_two_states),
            set_glow,
            draw_overlays,
            draw_second_pane,
        )
            .chain()
            .run_if(board_is_shown)
            .in_set(GameSystems::Draw),
    );
    app.add_systems(Update, draw_nothing.run_if(not(board_is_shown)).in_set(GameSystems::Draw));
}

/// The cells in view.
#[derive(Resource, Default)]
struct Picture {
    raster: Raster,
    /// The board, the area and the scale that the raster shows.
    shown: Option<(Revision, Rect, u32)>,
    ages: Ages,
    changed_at: Duration,
    /// With reduced motion: the board on show, its generation, and when it was taken.
    held: Option<(Pattern, u128, Duration)>,
    mode: ColourMode,
}

/// Cells fade in and out up to this many generations a second.
const FASTEST_FADE: f64 = 12.0;

fn draw_nothing(
    mut picture: ResMut<Picture>,
    mut sprites: ResMut<Sprites>,
    mut overlays: ResMut<Overlays>,
) {
    picture.ages.forget();
    *sprites = default();
    overlays.drain().for_each(drop);
}

fn suit_view(mut view: ResMut<View>, workspace: Res<Workspace>) {
    view.bypass_change_detection().suit(workspace.rule());
}

fn take_picture(
    mut picture: ResMut<Picture>,
    workspace: Res<Workspace>,
    mut sprites: ResMut<Sprites>,
    view: Res<View>,
    playback: Res<Playback>,
    settings: Res<Settings>,
    theme: Res<Theme>,
    time: Res<Time<Real>>,
) {
    let Picture { raster, shown, ages, changed_at, held, mode } = &mut *picture;
    let now = time.elapsed();
    let mut generation = workspace.generation();
    if settings.reduced_motion && playback.is_moving() {
        held.take_if(|(_, _, taken_at)| now - *taken_at >= CALM_INTERVAL);
        let (pattern, held_generation, _) =
            held.get_or_insert_with(|| (workspace.pattern(), generation, now));
        raster.reset(view.visible(), view.scale());
        raster.add_pattern(pattern);
        (generation, *shown) = (*held_generation, None);
    } else {
        *held = None;
        // In the middle of a step, the last one's end stays on show.
        let kept = shown.filter(|_| playback.is_mid_step(generation)).map(|it| it.0);
        let wanted = (kept.unwrap_or(workspace.revision()), view.visible(), view.scale());
        if shown.replace(wanted) != Some(wanted) {
            workspace.paint(raster, view.visible(), view.scale());
        }
    }

    let pixels = |point: bevy_egui::egui::Pos2| <[f32; 2]>::from(point * view.pixels_per_point);
    let squared = view.squared();
    let edges = squared.screen_from_rect(workspace.rule().grid().area());
    let ([left, top], [right, bottom]) = (pixels(edges.min), pixels(edges.max));
    let corner = raster.corner();
    let frame = Frame {
        window: pixels(view.window.max),
        origin: pixels(squared.screen_from_cell(corner)),
        edges: [left, top, right, bottom],
        grid_phase: [corner.x, corner.y].map(|cells| cells.rem_euclid(10) as f32),
        texel: (view.zoom() * f64::from(view.scale()).exp2()) as f32 * view.pixels_per_point,
        pixels_per_point: view.pixels_per_point,
        split: view.split().map_or([0.0, 0.0, f32::MAX, f32::MAX], |(offset, corner)| {
            let ([dx, dy], [x, y]) = (pixels(offset.to_pos2()), pixels(corner));
            [dx.round(), dy.round(), x, y]
        }),
        is_hexagonal: view.is_hexagonal.into(),
        glow: 0.0,
        padding: [0; 2],
        states: theme
            .states_with(workspace.rule(), &workspace.details().script.colours)
            .map(|colour| colour.to_array()),
    };
    let lines = if settings.grid && view.scale() == 0 { theme.grid } else { Color32::TRANSPARENT };
    sprites.begin(frame, lines, theme.accent);

    let is_plain = *mode == ColourMode::Plain && !sprites.is_close_up();
    if is_plain || workspace.rule().states() > 2 {
        ages.forget();
    } else if ages.observe(raster, generation) {
        *changed_at = now;
    }
}

/// In a puzzle or a tour, a trail could pass for one of its cells.
fn choose_colours(
    mut picture: ResMut<Picture>,
    (settings, workspace, touring): (Res<Settings>, Res<Workspace>, Option<Res<Touring>>),
) {
    let is_teaching = workspace.in_challenge() || touring.is_some_and(|it| it.stop.is_some());
    picture.mode = match settings.colours() {
        ColourMode::Trails if is_teaching || settings.reduced_motion => ColourMode::Plain,
        mode => mode,
    };
}

fn set_glow(mut sprites: ResMut<Sprites>, settings: Res<Settings>) {
    sprites.glow(settings.glow());
}

fn has_two_states(workspace: Res<Workspace>) -> bool {
    workspace.rule().states() == 2
}

/// Under a rule with more than two states, a cell's colour always tells its state. Close up, so do
/// the icons of the rule's file, unless the look is plain.
fn draw_states(
    picture: Res<Picture>,
    mut sprites: ResMut<Sprites>,
    (workspace, settings, view): (Res<Workspace>, Res<Settings>, Res<View>),
    mut states: Local<Vec<u8>>,
    mut read: Local<Option<(RuleFile, Icons)>>,
) {
    let file = workspace.rule().file().filter(|_| settings.effects && !view.is_hexagonal);
    // Files that differ only in their icons are equal.
    let place = |file: &RuleFile| file.other_sections().as_ptr();
    if file.map(place) != read.as_ref().map(|(file, _)| place(file)) {
        *read = file.map(|file| (file.clone(), Icons::of(file)));
    }
    let layer = layer_of_states(&picture.raster, &mut states);
    let icons = read.as_ref().and_then(|(_, icons)| icons.at(sprites.frame.texel));
    if let Some(icons) = icons.filter(|_| sprites.is_close_up()) {
        sprites.add_icons(&layer, icons);
        sprites.begin_glow();
    } else {
        sprites.begin_glow();
        sprites.add_states(&layer);
    }
}

fn layer_of_states<'a>(raster: &Raster, states: &'a mut Vec<u8>) -> Layer<'a> {
    shades::of_states(raster, states);
    let (columns, colours) = (raster.size().0, [Color32::TRANSPARENT; 2]);
    Layer { shades: states, columns, offset: [0.0; 2], colours, size: 1.0 }
}

fn draw_cells(
    picture: Res<Picture>,
    mut sprites: ResMut<Sprites>,
    mut awake: ResMut<Awake>,
    playback: Res<Playback>,
    settings: Res<Settings>,
    theme: Res<Theme>,
    (time, workspace): (Res<Time<Real>>, Res<Workspace>),
    mut shades: Local<Vec<u8>>,
) {
    let speed = if playback.running { playback.speed } else { 0.0 };
    let has_motion = settings.effects && !settings.reduced_motion;
    let fades = has_motion && sprites.is_close_up() && speed <= FASTEST_FADE;
    let fade_seconds = (0.7 / speed).min(0.16) as f32;
    // The frame will be on show for about as long as the last, so slow frames skip the fade.
    let on_show = if awake.was_idle() { Duration::ZERO } else { time.delta() };
    let since_change = (time.elapsed() + on_show - picture.changed_at).as_secs_f32();
    let grown = if fades { (0.15 + since_change / fade_seconds).min(1.0) } else { 1.0 };
    if grown < 1.0 {
        awake.for_a_frame();
    }

    let asked = workspace.details().script.colours.get(&1);
    let cell = asked.map_or(theme.cell, |&colour| theme.legible(colour));
    let (columns, mode) = (picture.raster.size().0, picture.mode);
    if mode == ColourMode::Trails {
        picture.ages.shade(Texels::Trail, &mut shades);
        let colours = [theme.board, theme.trail];
        sprites.add(&Layer { shades: &shades, columns, offset: [0.0; 2], colours, size: 0.5 });
    }
    sprites.begin_glow();
    if matches!(mode, ColourMode::Plain | ColourMode::Trails) && grown == 1.0 {
        shades::of_density(&picture.raster, &mut shades);
        let colours = density_colours(cell);
        sprites.add(&Layer { shades: &shades, columns, offset: [0.0; 2], colours, size: 1.0 });
        return;
    }

    let mut add = |colours, size, wanted| {
        picture.ages.shade(wanted, &mut shades);
        sprites.add(&Layer { shades: &shades, columns, offset: [0.0; 2], colours, size });
    };
    let (newborn, older) = match mode {
        ColourMode::Age => (theme.young, [theme.young, theme.old]),
        ColourMode::Changes => (theme.born, [cell; 2]),
        ColourMode::Plain | ColourMode::Trails => (cell, [cell; 2]),
    };
    if mode == ColourMode::Changes {
        add([theme.died; 2], 0.55, Texels::Died);
    }
    if grown < 1.0 {
        add([cell.gamma_multiply(1.0 - grown); 2], 1.0 - 0.6 * grown, Texels::Died);
    }
    add(older, 1.0, Texels::Older);
    add([newborn; 2], grown, Texels::Born);
}

fn draw_overlays(
    mut overlays: ResMut<Overlays>,
    mut sprites: ResMut<Sprites>,
    picture: Res<Picture>,
    (view, workspace): (Res<View>, Res<Workspace>),
    mut buffers: Local<(Raster, Vec<u8>)>,
) {
    let (raster, shades) = &mut *buffers;
    for (pattern, origin, colour) in overlays.drain() {
        let (x, y) = origin.wide();
        let unmoved = |cell: Cell| Cell::clamped(cell.wide().0 - x, cell.wide().1 - y);
        let visible =
            Rect::new(unmoved(view.visible().top_left()), unmoved(view.visible().bottom_right()));
        let Some(area) = pattern.bounds().and_then(|bounds| bounds.intersection(visible)) else {
            continue;
        };
        raster.reset(area, view.scale());
        raster.add_pattern(&pattern);
        shades::of_density(raster, shades);
        let (own, board) = (raster.corner().wide(), picture.raster.corner().wide());
        let texel = f64::from(view.scale()).exp2();
        let offset =
            [own.0 + x - board.0, own.1 + y - board.1].map(|cells| (cells as f64 / texel) as f32);
        let (columns, colours) = (raster.size().0, density_colours(colour));
        sprites.add(&Layer { shades, columns, offset, colours, size: 1.0 });
        // A solid colour would hide the states, so it is left as a rim round them.
        if colour.is_opaque() && workspace.rule().states() > 2 {
            sprites.add_states(&Layer { offset, size: 0.72, ..layer_of_states(raster, shades) });
        }
    }
}

/// The board that is shown beside this one. It has states only if the rules share their colours.
fn draw_second_pane(
    mut sprites: ResMut<Sprites>,
    workspace: Res<Workspace>,
    (view, theme, playback): (Res<View>, Res<Theme>, Res<Playback>),
    mut buffers: Local<(Raster, Vec<u8>, Option<Scene>)>,
) {
    let (raster, shades, other) = &mut *buffers;
    let is_due =
        !workspace.is_compared_board_behind() && !playback.is_mid_step(workspace.generation());
    if view.second_pane.is_none() {
        return *other = None;
    } else if is_due || other.is_none() {
        *other = workspace.compared_board();
    }
    let Some(Scene { pattern, rule, .. }) = other else { return };
    raster.reset(view.visible(), view.scale());
    let has_states = rule.states() > 2 && rule == workspace.rule();
    raster.add_pattern(&if has_states { pattern.clone() } else { rule.live_cells(pattern) });
    sprites.in_second_pane(|sprites| {
        if has_states {
            return sprites.add_states(&layer_of_states(raster, shades));
        }
        shades::of_density(raster, shades);
        let (columns, colours) = (raster.size().0, density_colours(theme.cell));
        sprites.add(&Layer { shades, columns, offset: [0.0; 2], colours, size: 1.0 });
    });
}

/// The faintest shade is strong enough for a lone glider to show from any distance.
fn density_colours(colour: Color32) -> [Color32; 2] {
    [colour.gamma_multiply(0.35), colour]
}
