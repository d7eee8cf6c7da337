//! The census: running the board until it settles, listing its objects and pointing them out.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Sense, StrokeKind, Ui, vec2};
use vivarium_analysis::{StateCell, Tally};
use vivarium_engine::{Pattern, Rect, Rule};
use vivarium_runtime::work::{self, Finding};
use vivarium_runtime::{BoardStamp, Task};

use super::finding::{Counted, conclusion};
use super::naming;
use super::tab::OBJECTS_TAB;
use crate::game::core::{
    Action, AddEscape, Awake, BoardQuery, GameSystems, Gui, Interface, Look, Notices, Overlays,
    Summary, Theme, Transport, View, Workspace,
};
use crate::game::shell::ShowTab;
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Count>()
        .add_observer(start)
        .add_observer(choose)
        .on_escape(|world| world.resource::<Count>().census.progress().is_some(), stop())
        .on_escape(
            |world| world.resource::<Count>().highlight.is_some(),
            Action::change(|count: &mut Count| count.chosen = None),
        )
        .add_systems(
            Update,
            (collect.in_set(GameSystems::Work), highlight.in_set(GameSystems::Overlay)),
        )
        .add_systems(Interface, ring);
}

const ROW_HEIGHT: f32 = 44.0;
/// More objects than this are only coloured.
const MOST_RINGS: usize = 500;

#[derive(Event, Clone)]
pub struct TakeCensus;

/// Points out the objects in one row of the census, or stops doing so.
#[derive(Event, Clone)]
pub struct Highlight(pub usize);

#[derive(Resource, Default)]
pub(super) struct Count {
    census: BoardQuery<Finding>,
    rule: Rule,
    chosen: Option<usize>,
    highlight: Option<Highlighted>,
}

/// Where the objects of one tally are at one time.
struct Highlighted {
    time: i128,
    cells: Pattern,
    rings: Vec<Rect>,
}

fn start(
    _: On<TakeCensus>,
    mut count: ResMut<Count>,
    workspace: Res<Workspace>,
    mut commands: Commands,
) {
    let stamp = BoardStamp::of(&workspace);
    let (scene, options) = (workspace.scene(), workspace.side_options());
    let rule = scene.rule.clone();
    let task = Task::start(work::TakeCensus(scene, stamp.history.clone(), options));
    *count = Count { census: BoardQuery::new(stamp, task), rule, ..default() };
    commands.trigger(ShowTab(OBJECTS_TAB));
}

fn stop() -> Action {
    Action::change(|count: &mut Count| count.census.cancel())
}

fn choose(
    row: On<Highlight>,
    mut count: ResMut<Count>,
    summary: Res<Summary>,
    mut commands: Commands,
) {
    (count.chosen, count.highlight) = (Some(row.0).filter(|_| count.chosen != Some(row.0)), None);
    if count.chosen.is_some() {
        go_and_look(&count, &summary, &mut commands);
    }
}

fn collect(
    mut count: ResMut<Count>,
    mut notices: Notices,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
    workspace: Res<Workspace>,
    summary: Res<Summary>,
) {
    if count.census.update(&workspace, &mut notices, &mut awake) {
        if let Some(finding) = count.census.current_answer() {
            commands.trigger(Counted(finding.census.clone()));
        }
        go_and_look(&count, &summary, &mut commands);
    }
}

/// Takes the board to where it has settled, unless it is there already or has been changed, and
/// shows the chosen objects, or else those that stay in place.
fn go_and_look(count: &Count, summary: &Summary, commands: &mut Commands) {
    let Some(Finding { census, area, .. }) = count.census.current_answer() else { return };
    // A board that never settles is taken that far only to point something out.
    let (settled_at, is_wanted) =
        (census.generation(), census.gave_up().is_none() || count.chosen.is_some());
    if !is_wanted || edit_on_the_way(count, summary).is_some() {
        return;
    }
    if summary.generation() < settled_at {
        commands.trigger(Transport::GoTo(settled_at));
    }
    let time = i128::try_from(summary.generation().saturating_sub(settled_at)).unwrap_or(i128::MAX);
    let bounds = |tallies: &[Tally]| {
        let objects = tallies.iter().flat_map(Tally::objects);
        objects.filter_map(|object| object.bounds_at(time)).reduce(Rect::union)
    };
    let area = match count.chosen {
        Some(row) => census.listed().get(row..=row).and_then(bounds),
        None => area.or_else(|| bounds(census.listed())),
    };
    if let Some(area) = area {
        commands.trigger(Look::Reveal(area));
    }
}

/// After a rewind: the generation of a recorded edit that comes before the board would settle.
fn edit_on_the_way(count: &Count, summary: &Summary) -> Option<u128> {
    let settled_at = count.census.current_answer()?.census.generation();
    let asked_at = count.census.asked_at()?;
    summary.marks.iter().copied().find(|&mark| asked_at < mark && mark <= settled_at)
}

fn highlight(
    mut count: ResMut<Count>,
    mut overlays: ResMut<Overlays>,
    workspace: Res<Workspace>,
    theme: Res<Theme>,
) {
    let Count { census, chosen, highlight, .. } = &mut *count;
    let stamp = census.current_answer().and_then(|Finding { census, .. }| {
        // On a board that has not settled, the objects are sure to be there only then.
        let time = workspace.generation().checked_sub(census.generation());
        let time = time.filter(|&time| time == 0 || census.gave_up().is_none())?;
        Some((census.listed().get((*chosen)?)?, i128::try_from(time).ok()?))
    });
    let Some((tally, mut time)) = stamp else { return *highlight = None };
    if let Some(motion) = tally.identity().motion().filter(|motion| motion.heading().is_none()) {
        time %= i128::from(motion.period);
    }
    highlight.take_if(|highlight| highlight.time != time);
    let highlight = highlight.get_or_insert_with(|| {
        let objects = tally.objects();
        let cells = StateCell::pattern(objects.iter().flat_map(|object| object.cells_at(time)));
        let ringed = if objects.len() <= MOST_RINGS { objects } else { &[] };
        let rings = ringed.iter().filter_map(|object| object.bounds_at(time)).collect();
        Highlighted { time, cells: cells.unwrap_or_default(), rings }
    });
    overlays.add(&highlight.cells, theme.born);
}

fn ring(count: Res<Count>, view: Res<View>, gui: Res<Gui>, theme: Res<Theme>) {
    for bounds in count.highlight.iter().flat_map(|highlight| &highlight.rings) {
        let outline = view.screen_from_rect(*bounds).expand(5.0);
        gui.board_painter().rect_stroke(outline, 8, (1.5, theme.born), StrokeKind::Outside);
    }
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    count: Res<Count>,
    summary: Res<Summary>,
) {
    widgets.section(ui, "census");
    if let Some(done) = count.census.progress() {
        return widgets.progress(ui, done, stop());
    }
    let (finding, is_current) = (count.census.answer(), count.census.current_answer().is_some());
    match finding {
        None => widgets.note(ui, widgets.text("census-note")),
        Some(finding) => _ = ui.label(conclusion(&widgets.translations, finding)),
    }
    let edit = edit_on_the_way(&count, &summary);
    if let Some(generation) = edit {
        let values = [("generation", &*widgets.translations.number(generation))];
        widgets.note(ui, widgets.translations.with("census-edited-later", &values));
    } else if finding.is_some() && !is_current {
        widgets.note(ui, widgets.text("census-stale"));
    }
    widgets.labelled(ui, "take-census");
    let unsettled = finding.map(|it| &it.census).filter(|it| it.gave_up().is_some());
    if let Some(census) = unsettled.filter(|census| !census.listed().is_empty()) {
        widgets.note(ui, widgets.counted("census-so-far", census.changing().population()));
    }
    ui.add_enabled_ui(is_current && edit.is_none(), |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, tally) in
            finding.into_iter().flat_map(|finding| finding.census.listed()).enumerate()
        {
            if row(ui, &widgets, tally, &count.rule, count.chosen == Some(index)).clicked() {
                widgets.send(Highlight(index));
            }
        }
    });
}

fn row(ui: &mut Ui, widgets: &Widgets, tally: &Tally, rule: &Rule, chosen: bool) -> egui::Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let name = || naming::name(widgets, tally.identity(), rule);
    widgets.set_label(&response, || format!("{}: {}", name(), tally.count()));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let (painter, theme, identity) = (ui.painter(), &widgets.theme, tally.identity());
    if chosen || response.hovered() || response.has_focus() {
        let edge = if chosen { theme.born } else { theme.raised };
        painter.rect(rect, 8, theme.raised, (1.5, edge), StrokeKind::Inside);
    }
    let inner = rect.shrink(4.0);
    let frame = inner.with_max_x(inner.left() + inner.height());
    widgets.sketch(painter, frame, rule, tally.objects()[0].cells());

    let count = widgets.translations.number(tally.count() as u64);
    let at = inner.right_center() - vec2(6.0, 0.0);
    let count =
        painter.text(at, Align2::RIGHT_CENTER, count, FontId::proportional(17.0), theme.text);
    let text = inner.with_min_x(frame.right() + 10.0).with_max_x(count.left() - 6.0);
    let painter = painter.with_clip_rect(text);
    painter.text(text.left_top(), Align2::LEFT_TOP, name(), FontId::proportional(14.5), theme.text);
    let (does, small) = (naming::behaviour(widgets, identity, rule), FontId::proportional(12.0));
    painter.text(text.left_bottom(), Align2::LEFT_BOTTOM, does, small, theme.faint_text);
    response.on_hover_text(identity.apgcode().unwrap_or_default())
}
