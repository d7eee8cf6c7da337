//! What a search of a box has found.

use bevy_egui::egui::{self, Align, Layout, RichText, Sense, Ui, UiBuilder};
use vivarium_analysis::StateCell;
use vivarium_engine::Scene;
use vivarium_library::field_guide::Species;
use vivarium_runtime::work::BoxSearch;

use crate::game::core::icon;
use crate::game::features::field_guide::{Book, EnterObject};
use crate::game::features::objects::title;
use crate::game::features::stamps::PickUp;
use crate::game::shell::HideSheet;
use crate::game::widgets::{BUTTON, Widgets};

const ROW_HEIGHT: f32 = 64.0;

/// The latest comes first. Rows out of view only take space.
pub(super) fn show(
    ui: &mut Ui,
    widgets: &mut Widgets,
    search: &BoxSearch,
    book: &Book,
    is_new: bool,
) {
    if search.finds.is_empty() {
        return;
    }
    widgets.note(ui, widgets.counted("finder-count", search.finds.len() as u64));
    let rule = search.problem.plain_rule();
    for (index, find) in search.finds.iter().rev().enumerate() {
        let (id, row) = ui.allocate_space(egui::vec2(ui.available_width(), ROW_HEIGHT));
        if is_new && index == 0 {
            ui.scroll_to_rect(row, None);
        }
        if !ui.is_rect_visible(row) {
            continue;
        }
        let (rest, end) = row.split_left_right_at_x(row.right() - BUTTON);
        let (response, name) =
            (ui.interact(rest, id, Sense::click()), title(widgets, &find.identity, &rule));
        let square = widgets.thumbnail(ui, &response, None, false);
        widgets.sketch(
            ui.painter(),
            square.shrink(3.0),
            &rule,
            &Vec::from_iter(StateCell::all(&find.pattern)),
        );
        let text =
            &mut ui.new_child(UiBuilder::new().max_rect(rest.with_min_x(square.right() + 10.0)));
        text.spacing_mut().item_spacing.y = 1.0;
        let mut heading = egui::text::LayoutJob::default();
        RichText::new(&name).append_to(
            &mut heading,
            text.style(),
            egui::FontSelection::Default,
            Align::Min,
        );
        heading.wrap.max_rows = 2;
        text.add(egui::Label::new(heading).wrap());
        text.label(
            RichText::new(widgets.counted("finder-cells", find.population)).size(12.0).weak(),
        );
        widgets.set_label(&response, || name.clone());
        let scene = || Box::new(Scene { rule: rule.clone(), ..Scene::new(find.pattern.clone()) });
        if response.on_hover_text(&name).clicked() {
            widgets.send(PickUp(scene()));
            widgets.send(HideSheet);
        }
        let species = find.identity.apgcode().map(|apgcode| Species::new(&rule, apgcode));
        if species.is_some_and(|it| !book.guide().has_made(&it)) {
            let end = &mut ui.new_child(
                UiBuilder::new().max_rect(end).layout(Layout::left_to_right(Align::Center)),
            );
            if widgets.icon_button(end, icon::NOTEBOOK, "finder-enter", false).clicked() {
                widgets.send(EnterObject(find.identity.clone(), scene()));
            }
        }
    }
}
