//! The census: running the board until it settles, listing its objects and pointing them out.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Sense, StrokeKind, Ui, vec2};

use super::{naming, settling};
use crate::game::actions::Action;
use crate::game::board::Overlays;
use crate::game::camera::View;
use crate::game::platform::Task;
use crate::game::stepping::FrameBudget;
use crate::game::theme::Theme;
use crate::game::toasts::Notices;
use crate::game::ui::{Gui, Interface, Kit, Tab};
use crate::game::{GameSystems, Life};
use crate::life::analysis::{CENSUS_GENERATIONS, Census, Tally, take_census};
use crate::life::job::Pace;
use crate::life::{Limit, Pattern, Rect, Rule};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Count>()
        .add_observer(control)
        .add_systems(
            Update,
            (collect.in_set(GameSystems::Work), highlight.in_set(GameSystems::Overlay)),
        )
        .add_systems(Interface, ring);
}

const ROW_HEIGHT: f32 = 44.0;
/// More objects than this are only coloured.
const MOST_RINGS: usize = 500;

#[derive(Resource, Default)]
pub(super) struct Count {
    task: Option<Task<Result<Census, Limit>>>,
    census: Option<Census>,
    rule: Rule,
    /// The run that was counted.
    course: (u64, u64),
    chosen: Option<usize>,
    highlight: Option<Highlight>,
}

/// Where the objects of one tally are at one time.
struct Highlight {
    time: i128,
    cells: Pattern,
    rings: Vec<Rect>,
}

fn control(
    action: On<Action>,
    mut count: ResMut<Count>,
    mut life: ResMut<Life>,
    mut commands: Commands,
) {
    match *action {
        Action::Census => {
            let (scene, options) = (life.scene(), life.side_options());
            let (rule, course) = (scene.rule.clone(), life.course());
            let work = async move |pace: &Pace| {
                take_census(&scene, CENSUS_GENERATIONS, options, pace).await
            };
            *count = Count { task: Some(Task::spawn(work)), rule, course, ..default() };
            commands.trigger(Action::ShowTab(Tab::Objects));
        }
        Action::Highlight(tally) => {
            (count.chosen, count.highlight) =
                (Some(tally).filter(|_| count.chosen != Some(tally)), None);
            catch_up(&count, &life, &mut commands);
        }
        Action::Cancel => (count.task, count.chosen) = (None, None),
        Action::Open(_) | Action::Clear | Action::Soup => *count = default(),
        _ => {}
    }
}

fn collect(
    mut count: ResMut<Count>,
    mut notices: Notices,
    mut commands: Commands,
    life: Res<Life>,
    budget: Res<FrameBudget>,
) {
    if let Some(result) = budget.poll(&mut count.task) {
        count.census = notices.check(result);
        catch_up(&count, &life, &mut commands);
    }
}

/// Takes the board to where it has settled, unless it is there already or has been changed.
fn catch_up(count: &Count, life: &Life, commands: &mut Commands) {
    if let Some(settled_at) = count.census.as_ref().and_then(Census::settled_at)
        && count.course == life.course()
        && life.generation() < settled_at
    {
        commands.trigger(Action::GoTo(settled_at));
    }
}

fn highlight(
    mut count: ResMut<Count>,
    mut overlays: ResMut<Overlays>,
    life: Res<Life>,
    theme: Res<Theme>,
) {
    let Count { census, course, chosen, highlight, .. } = &mut *count;
    let subject = census.as_ref().filter(|_| *course == life.course()).and_then(|census| {
        let time = life.generation().checked_sub(census.settled_at()?)?;
        Some((census.tallies().get((*chosen)?)?, i128::try_from(time).ok()?))
    });
    let Some((tally, mut time)) = subject else { return *highlight = None };
    if let Some(motion) = tally.identity().motion().filter(|motion| motion.heading().is_none()) {
        time %= i128::from(motion.period);
    }
    highlight.take_if(|highlight| highlight.time != time);
    let highlight = highlight.get_or_insert_with(|| {
        let objects = tally.objects();
        let cells = Pattern::from_cells(objects.iter().flat_map(|object| object.cells_at(time)));
        let ringed = if objects.len() <= MOST_RINGS { objects } else { &[] };
        let rings = ringed.iter().filter_map(|object| object.bounds_at(time)).collect();
        Highlight { time, cells: cells.unwrap_or_default(), rings }
    });
    overlays.add(&highlight.cells, theme.born);
}

fn ring(count: Res<Count>, view: Res<View>, gui: Res<Gui>, theme: Res<Theme>) {
    for bounds in count.highlight.iter().flat_map(|highlight| &highlight.rings) {
        let outline = view.screen_from_rect(*bounds).expand(5.0);
        gui.board_painter().rect_stroke(outline, 8, (1.5, theme.born), StrokeKind::Outside);
    }
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut kit: Kit, count: Res<Count>, life: Res<Life>) {
    kit.section(ui, "census");
    if let Some(task) = &count.task {
        return kit.progress(ui, task.progress());
    }
    let is_current = count.course == life.course();
    match &count.census {
        None => kit.note(ui, kit.text("census-note")),
        Some(census) => {
            ui.label(match census.gave_up() {
                Some(reason) => {
                    kit.words.with("census-gave-up", &[("cause", &kit.words.explain(reason))])
                }
                None => settling::verdict(&kit.words, census),
            });
            if !is_current {
                kit.note(ui, kit.text("census-stale"));
            }
        }
    }
    kit.labelled(ui, Action::Census);
    ui.add_enabled_ui(is_current, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, tally) in count.census.iter().flat_map(Census::tallies).enumerate() {
            if row(ui, &kit, tally, &count.rule, count.chosen == Some(index)).clicked() {
                kit.send(Action::Highlight(index));
            }
        }
    });
}

fn row(ui: &mut Ui, kit: &Kit, tally: &Tally, rule: &Rule, chosen: bool) -> egui::Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let (painter, theme, identity) = (ui.painter(), &kit.theme, tally.identity());
    if chosen || response.hovered() || response.has_focus() {
        let edge = if chosen { theme.born } else { theme.raised };
        painter.rect(rect, 8, theme.raised, (1.5, edge), StrokeKind::Inside);
    }
    let inner = rect.shrink(4.0);
    let frame = inner.with_max_x(inner.left() + inner.height());
    naming::sketch(painter, theme, frame, tally.objects()[0].cells());

    let count = kit.words.number(tally.count() as u64);
    let at = inner.right_center() - vec2(6.0, 0.0);
    let count =
        painter.text(at, Align2::RIGHT_CENTER, count, FontId::proportional(17.0), theme.text);
    let text = inner.with_min_x(frame.right() + 10.0).with_max_x(count.left() - 6.0);
    let painter = painter.with_clip_rect(text);
    let name = naming::name(&kit.words, identity, rule);
    painter.text(text.left_top(), Align2::LEFT_TOP, name, FontId::proportional(14.5), theme.text);
    let behaviour = naming::behaviour(&kit.words, identity, rule);
    painter.text(
        text.left_bottom(),
        Align2::LEFT_BOTTOM,
        behaviour,
        FontId::proportional(12.0),
        theme.faint_text,
    );
    response.on_hover_text(identity.apgcode().unwrap_or_default())
}
