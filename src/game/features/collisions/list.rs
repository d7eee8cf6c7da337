//! The collisions that pass the filter, each with a picture of its outcome.

use bevy_egui::egui::{self, Sense, Ui, UiBuilder};
use vivarium_analysis::collision::{Collision, Outcome};
use vivarium_engine::Rule;
use vivarium_library::name_in_life;

use super::explorer::{Explorer, Filter, name};
use super::placing::PlaceCollision;
use crate::game::core::{Awake, icon};
use crate::game::widgets::{Thumbnail, Widgets};

/// For each point of the compass.
pub const ARROWS: [&str; 8] = [
    icon::ARROW_UP,
    icon::ARROW_UP_RIGHT,
    icon::ARROW_RIGHT,
    icon::ARROW_DOWN_RIGHT,
    icon::ARROW_DOWN,
    icon::ARROW_DOWN_LEFT,
    icon::ARROW_LEFT,
    icon::ARROW_UP_LEFT,
];
const ROW_HEIGHT: f32 = 72.0;
const MOST_THUMBNAILS: usize = 100;

/// Rows out of view only take space.
pub(super) fn show(
    ui: &mut Ui,
    widgets: &mut Widgets,
    explorer: &mut Explorer,
    spent: &dyn Fn() -> bool,
    awake: &mut Awake,
) {
    let mut listed = Vec::from_iter(explorer.listed().map(|(index, _)| index));
    let Explorer {
        question: Some(question), answer, thumbnails, placed, filter, catalysts, ..
    } = explorer
    else {
        return;
    };
    // A collision that starts from the object that is wanted is the least help.
    if let Filter::Makes(apgcode) = filter
        && let Some(wanted) = name_in_life(apgcode)
    {
        let target = |index: usize| answer.target_names.get(answer.collisions[index].target);
        listed.sort_by_key(|&index| target(index).is_some_and(|it| it.as_deref() == Some(wanted)));
    }
    let counts =
        [listed.len(), answer.collisions.len()].map(|it| widgets.translations.number(it as u64));
    let id = if listed.is_empty() { "collisions-none" } else { "collisions-count" };
    widgets.note(ui, widgets.translations.with(id, &[("count", &counts[0]), ("all", &counts[1])]));
    if thumbnails.len() > MOST_THUMBNAILS {
        thumbnails.clear();
    }
    for index in listed {
        let (id, row) = ui.allocate_space(egui::vec2(ui.available_width(), ROW_HEIGHT));
        if !ui.is_rect_visible(row) {
            continue;
        }
        let (collision, response) =
            (&answer.collisions[index], ui.interact(row, id, Sense::click()));
        if !thumbnails.contains_key(&index) && !spent() {
            // Catalysts differ in where they stand, more than in what they leave.
            let cells = match catalysts {
                Some(_) => answer.targets[index].phases()[0].union(&collision.shot.ship),
                None => collision.result.clone(),
            };
            thumbnails.insert(index, Thumbnail::new(ui.ctx(), &cells, &question.rule));
        }
        if !thumbnails.contains_key(&index) {
            awake.for_a_frame();
        }
        let square =
            widgets.thumbnail(ui, &response, thumbnails.get(&index), *placed == Some(index));
        let translations = &widgets.translations;
        let target = answer.target_names.get(collision.target).map(|name| {
            name.as_ref().map_or_else(
                || translations.get("collision-twin"),
                |it| translations.scene_name(it),
            )
        });
        let parts = catalysts.as_ref().map(|it| {
            let names = it.results[index].parts.iter().map(|it| name(it, &question.rule, widgets));
            Vec::from_iter(names).join(" + ")
        });
        let aim = parts.is_none().then(|| aim(collision, target, widgets));
        let time = if parts.is_some() { "catalysts-time" } else { "collision-time" };
        let time = collision.outcome.as_ref().map(|it| widgets.counted(time, it.generations));
        let outcome = words(collision.outcome.as_ref(), parts, &question.rule, widgets);
        let text =
            &mut ui.new_child(UiBuilder::new().max_rect(row.with_min_x(square.right() + 10.0)));
        text.spacing_mut().item_spacing.y = 1.0;
        text.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        for line in &outcome[..outcome.len().min(2)] {
            text.label(line);
        }
        for line in aim.into_iter().chain(time) {
            text.label(egui::RichText::new(line).size(12.0).weak());
        }
        widgets.set_label(&response, || outcome.join("\n"));
        if response.on_hover_text(outcome.join("\n")).clicked() {
            widgets.send(PlaceCollision(index));
        }
    }
}

/// What is left, and on a second line what flies off. A target may be known by the names of its `parts`.
fn words(
    outcome: Option<&Outcome>,
    parts: Option<String>,
    rule: &Rule,
    widgets: &Widgets,
) -> Vec<String> {
    let translations = &widgets.translations;
    let Some(outcome) = outcome else { return vec![translations.get("collision-unsettled")] };
    let names = |flies: bool| {
        let products = outcome.products.iter().filter(move |it| it.flies_off() == flies);
        products.map(|it| match (it.count, name(&it.identity, rule, widgets)) {
            (1, name) => name,
            (count, name) => format!("{} × {name}", translations.number(count as u64)),
        })
    };
    let first = match (outcome.target_survives, outcome.leaves_nothing()) {
        (true, _) => parts.or_else(|| Some(translations.get("collision-survives"))),
        (_, true) => Some(translations.get("collision-vanishes")),
        _ => None,
    };
    let left = Vec::from_iter(first.into_iter().chain(names(false))).join(", ");
    let flying = Vec::from_iter(names(true)).join(", ");
    let flying =
        (!flying.is_empty()).then(|| translations.with("collision-flies", &[("names", &flying)]));
    Some(left).filter(|left| !left.is_empty()).into_iter().chain(flying).collect()
}

fn aim(collision: &Collision, target: Option<String>, widgets: &Widgets) -> String {
    let (shot, translations) = (&collision.shot, &widgets.translations);
    let (lane, phase) = (translations.signed(shot.lane), translations.number(shot.phase));
    let aim = translations.with("collision-aim", &[("lane", &lane), ("phase", &phase)]);
    let target = target.map(|name| format!("{name} · ")).unwrap_or_default();
    format!("{} {target}{aim}", ARROWS[shot.direction])
}
