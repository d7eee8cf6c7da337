//! The stack of cards above the bottom bar: progress, the features' notices, and toasts.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText, Ui};

use super::parts::{Parts, Slot, draw_part};
use super::side_panel::SidePanel;
use crate::game::core::{Action, Gui, IoQueue, Toast, Toasts, View, icon};
use crate::game::widgets::{GAP, Widgets, announce, card};

pub(super) fn show(world: &mut World) {
    let (context, free) = (world.resource::<Gui>().context.clone(), world.resource::<View>().free);
    // A sheet leaves too little of the board to share, so they go over its foot, and are fewer.
    let sheet = world.resource::<SidePanel>().sheet;
    let free = sheet.map_or(free, |sheet| sheet.shrink(GAP));
    let mut bottom = free.center_bottom();
    let mut stack = |id: &str, contents: &mut dyn FnMut(&mut Ui)| {
        let rect = card(&context, id, Align2::CENTER_BOTTOM, bottom, |ui| {
            ui.set_max_width((free.width() - 30.0).clamp(100.0, 620.0));
            egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 2)).show(ui, contents);
        });
        if sheet.is_some() {
            context.move_to_top(egui::LayerId::new(egui::Order::Middle, egui::Id::new(id)));
        }
        bottom.y = rect.top() - GAP;
    };

    let now = world.resource::<Time<Real>>().elapsed();
    if let Some(work) = world.resource::<IoQueue>().on_show(now) {
        stack("progress", &mut |ui| _ = world.run_system_cached_with(progress, (ui, work)));
    }
    let mut has_card = false;
    for (slot, part) in world.resource::<Parts>().0.clone() {
        if let Slot::Notice(id, is_shown) = slot
            && is_shown(world)
            && !(has_card && sheet.is_some())
        {
            has_card = true;
            stack(id, &mut |ui| draw_part(world, ui, part));
        }
    }
    world.resource_scope(|world, mut toasts: Mut<Toasts>| {
        let mut newer = toasts.0.len();
        toasts.0.retain(|each| {
            newer -= 1;
            let mut keep = true;
            if sheet.is_some() && !each.is_error && newer > 0 {
                return keep;
            }
            stack(&each.text, &mut |ui| {
                keep = world.run_system_cached_with(toast, (ui, each)).unwrap_or(true);
            });
            keep
        });
    });
}

fn progress(
    (InMut(ui), In((label, done))): (InMut<Ui>, In<(&'static str, f32)>),
    mut widgets: Widgets,
) {
    let width = ui.available_width() / 3.0;
    ui.horizontal(|ui| {
        ui.label(widgets.text(label));
        ui.add(egui::ProgressBar::new(done).desired_width(width).desired_height(8.0));
        widgets.cancel_button(ui, Action::change(IoQueue::cancel));
    });
}

/// Says whether the toast is to stay.
fn toast((InMut(ui), InRef(toast)): (InMut<Ui>, InRef<Toast>), mut widgets: Widgets) -> bool {
    let (text, colour) = match toast.is_error {
        true => (format!("{}  {}", icon::WARNING, toast.text), widgets.theme.danger),
        false => (toast.text.clone(), widgets.theme.text),
    };
    announce(ui.ctx(), ui.id().with(0), || toast.text.clone());
    let label = egui::Label::new(RichText::new(text).color(colour)).wrap();
    let mut keep = !ui.add(label.sense(egui::Sense::CLICK)).clicked();
    if let Some((label, action)) = &toast.offer {
        ui.horizontal(|ui| {
            if widgets.primary(ui, label.as_str()).clicked() {
                widgets.send(action.clone());
                keep = false;
            }
            keep &= !(toast.waits() && ui.button(widgets.text("close")).clicked());
        });
    }
    keep
}
