//! A card, with confetti, for a tier that is complete or a round number of species made.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, RichText, Ui};
use vivarium_library::field_guide::Species;

use super::book::Book;
use super::tiers::TIERS;
use crate::game::core::{Action, AddEscape, Celebrate, Replaced, View, Workspace, icon};
use crate::game::shell::{AddPart, Slot};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    let is_shown = |world: &World| world.resource::<Reached>().0.is_some();
    app.init_resource::<Reached>()
        .add_observer(notice)
        .add_observer(|_: On<Replaced>, mut reached: ResMut<Reached>| reached.0 = None)
        .add_part(Slot::Notice("milestone", is_shown), show)
        .on_escape(is_shown, close());
}

const COUNTS: [usize; 6] = [10, 25, 50, 100, 250, 500];

/// The player has made these species for the first time, and they are in the guide.
#[derive(Event)]
pub struct Made(pub Vec<Species>);

#[derive(Clone, Copy)]
enum Milestone {
    Tier(&'static str),
    Count(usize),
}

#[derive(Resource, Default)]
struct Reached(Option<Milestone>);

fn close() -> Action {
    Action::change(|reached: &mut Reached| reached.0 = None)
}

fn notice(
    made: On<Made>,
    mut reached: ResMut<Reached>,
    mut commands: Commands,
    (book, workspace, view): (Res<Book>, Res<Workspace>, Res<View>),
) {
    let mut tiers = TIERS.iter().filter(|tier| made.0.iter().any(|it| tier.species.contains(it)));
    let tier = tiers.rfind(|tier| tier.is_complete(book.guide()));
    let now = book.guide().count_made();
    let count = COUNTS.into_iter().rfind(|&count| count <= now && now < count + made.0.len());
    if let Some(milestone) = tier.map(|it| Milestone::Tier(it.id)).or(count.map(Milestone::Count)) {
        reached.0 = Some(milestone);
        commands.trigger(Celebrate(workspace.pattern().cropped(view.uncovered())));
    }
}

fn show(InMut(ui): InMut<Ui>, mut widgets: Widgets, reached: Res<Reached>) {
    let text = match reached.0 {
        Some(Milestone::Tier(id)) => {
            widgets.translations.with("milestone-tier", &[("tier", &widgets.text(id))])
        }
        Some(Milestone::Count(count)) => widgets.counted("milestone-count", count as u64),
        None => return,
    };
    ui.set_width(ui.available_width().min(340.0));
    ui.horizontal(|ui| {
        let title = RichText::new(widgets.titled(icon::TROPHY, "milestone"));
        ui.label(title.heading().color(widgets.theme.accent));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            widgets.cancel_button(ui, close())
        });
    });
    ui.label(text);
    ui.add_space(4.0);
}
