//! Filling the selection: with a soup, which may be symmetric, or with copies of a pattern.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use vivarium_engine::{Pattern, Transform};

use super::editor::SelectionEditor;
use super::typed::typed_cells;
use crate::game::core::View;
use crate::game::shell::Form;
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|soup: On<FillWithSoup>, mut both: SelectionEditor| {
        both.fill(&|area| Pattern::symmetric_soup(area, soup.density, soup.seed, soup.symmetry));
    })
    .add_observer(tile);
}

#[derive(Event, Clone)]
pub struct FillWithSoup {
    pub density: f64,
    pub seed: u64,
    pub symmetry: &'static [Transform],
}

#[derive(Event, Clone)]
pub struct FillWithTiles {
    /// A built-in scene's name, or a pattern in any format. If it is blank, the selected cells.
    pub tile: String,
    pub gap: u64,
}

/// Hexagons have only the first two.
const SYMMETRIES: [(&[Transform], &str); 7] = {
    use vivarium_engine::Transform::*;
    [
        (&[], "fill-plain"),
        (&[HalfTurn], "fill-half-turn"),
        (&[FlipX], "fill-left-right"),
        (&[FlipY], "fill-top-bottom"),
        (&[FlipX, FlipY, HalfTurn], "fill-both"),
        (&[Clockwise, HalfTurn, Anticlockwise], "fill-quarter-turn"),
        (&Transform::ALL, "fill-all"),
    ]
};

fn tile(fill: On<FillWithTiles>, mut both: SelectionEditor) {
    let tile = match fill.tile.trim() {
        "" => both.selection.cells(&both.editor).unwrap_or_default(),
        text => match typed_cells(text, both.editor.rule(), &both.editor.notices.translations) {
            Ok(cells) => cells,
            Err(cause) => return both.editor.notices.fail("refused", &cause),
        },
    };
    if tile.is_empty() {
        return both.editor.notices.say("fill-no-tile", &[]);
    }
    both.fill(&|area| tile.tiled(area, fill.gap));
}

/// What the dialog was last left with.
pub(super) struct Choices {
    is_tiled: bool,
    percent: u32,
    seed: u64,
    symmetry: &'static [Transform],
    gap: u32,
}

impl Default for Choices {
    fn default() -> Self {
        Self { is_tiled: false, percent: 35, seed: 1, symmetry: &[], gap: 2 }
    }
}

pub(super) fn ask(
    InMut(ui): InMut<Ui>,
    widgets: Widgets,
    mut form: ResMut<Form>,
    view: Res<View>,
    mut choices: Local<Choices>,
) {
    let Choices { is_tiled, percent, seed, symmetry, gap } = &mut *choices;
    let kinds = [(false, "fill-soup"), (true, "fill-tiles")];
    *is_tiled = widgets.choice(ui, *is_tiled, &kinds).unwrap_or(*is_tiled);
    ui.spacing_mut().slider_width = ui.available_width() - 80.0;
    if *is_tiled {
        widgets.section(ui, "fill-tile");
        widgets.text_area(ui, &mut form.text, "fill-tile-hint");
        widgets.section(ui, "fill-gap");
        widgets.slider(ui, gap, 0..=64, "fill-gap");
        let answer = FillWithTiles { tile: form.text.clone(), gap: (*gap).into() };
        return form.conclude_by_click("confirm-fill", Some(answer.into()));
    }
    widgets.section(ui, "density");
    widgets.slider(ui, percent, 1..=100, "density");
    widgets.section(ui, "fill-symmetry");
    let offered = &SYMMETRIES[..if view.is_hexagonal { 2 } else { SYMMETRIES.len() }];
    let chosen = widgets.choice(ui, *symmetry, offered).unwrap_or(*symmetry);
    *symmetry = if offered.iter().any(|it| it.0 == chosen) { chosen } else { &[] };
    widgets.section(ui, "seed");
    widgets.named(ui.add(egui::DragValue::new(seed)), "seed");
    widgets.note(ui, widgets.text("seed-note"));
    let answer = FillWithSoup { density: f64::from(*percent) / 100.0, seed: *seed, symmetry };
    form.conclude(ui, "confirm-fill", Some(answer.into()));
}
