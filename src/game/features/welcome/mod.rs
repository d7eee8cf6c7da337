//! A first launch: a sentence on what Life is, a choice, and then one line on how to draw.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText, Ui, vec2};

use crate::game::core::{
    Action, AddEscape, CommandRegistry, Gui, Interface, InterfaceSystems, Look, Replaced, Stroke,
    View, Welcoming, icon,
};
use crate::game::shell::{AddPart, ShowTab, Slot};
use crate::game::widgets::{GAP, Widgets, card};

pub(super) fn plugin(app: &mut App) {
    let choice = choice.run_if(|welcoming: Res<Welcoming>| welcoming.0);
    app.init_resource::<Hint>()
        .add_systems(
            Interface,
            choice.after(InterfaceSystems::Panels).before(InterfaceSystems::Cards),
        )
        .add_part(Slot::Notice("hint", has_hint), hint)
        .on_escape(|world| world.resource::<Welcoming>().0, JustPlay)
        .on_escape(has_hint, Action::change(|hint: &mut Hint| hint.0 = false))
        .add_observer(just_play)
        .add_observer(|_: On<ShowTab>, mut welcoming: ResMut<Welcoming>| welcoming.0 = false)
        .add_observer(
            |_: On<Replaced>, mut hint: ResMut<Hint>, mut welcoming: ResMut<Welcoming>| {
                (hint.0, welcoming.0) = (false, false);
            },
        )
        .add_observer(end_on_stroke);
}

const WIDEST: f32 = 440.0;

/// Whether the one-line hint is on show.
#[derive(Resource, Default)]
struct Hint(bool);

/// On a phone, it waits while the panel is open.
fn has_hint(world: &World) -> bool {
    let has_panel = world.resource::<CommandRegistry>().get("panel").is_some_and(|it| it.is_on);
    world.resource::<Hint>().0 && !(has_panel && world.resource::<Gui>().is_narrow())
}

#[derive(Event, Clone)]
struct JustPlay;

fn just_play(
    _: On<JustPlay>,
    mut welcoming: ResMut<Welcoming>,
    mut hint: ResMut<Hint>,
    mut commands: Commands,
) {
    (welcoming.0, hint.0) = (false, true);
    commands.trigger(Look::At(None));
}

/// Whoever draws has chosen to play, and needs no hint.
fn end_on_stroke(stroke: On<Stroke>, mut welcoming: ResMut<Welcoming>, mut hint: ResMut<Hint>) {
    if *stroke == Stroke::Release {
        (hint.0, welcoming.0) = (false, false);
    }
}

/// The card takes its room from the free part of the view.
fn choice(
    mut widgets: Widgets,
    mut view: ResMut<View>,
    gui: Res<Gui>,
    mut fitted: Local<Option<egui::Rect>>,
) {
    let foot = view.free.center_bottom() - vec2(0.0, 0.03 * view.free.height());
    let rect = card(&gui.context, "welcome", Align2::CENTER_BOTTOM, foot, |ui| {
        egui::Frame::new().inner_margin(10).show(ui, |ui| {
            ui.set_width((view.free.width() - 36.0).clamp(100.0, WIDEST));
            ui.label(RichText::new("Vivarium").size(24.0).color(widgets.theme.accent));
            ui.label(RichText::new(widgets.text("welcome")).size(16.0));
            ui.add_space(4.0);
            ui.spacing_mut().interact_size.y = 40.0;
            ui.columns(2, |sides| {
                let learn = widgets.titled(icon::GRADUATION_CAP, "welcome-learn");
                let learn = sides[0].vertical_centered_justified(|ui| widgets.primary(ui, learn));
                widgets.activate(&learn.inner, "learn-next");
                sides[1].vertical_centered_justified(|ui| {
                    widgets.titled_action(ui, icon::PLAY, "welcome-play", JustPlay);
                });
            });
        });
    });
    view.free.max.y = (rect.top() - GAP).max(view.free.top() + 50.0);
    if fitted.replace(view.free) != Some(view.free) {
        widgets.send(Look::At(None));
    }
}

fn hint(InMut(ui): InMut<Ui>, widgets: Widgets, gui: Res<Gui>) {
    let id = if gui.is_narrow() { "hint-touch" } else { "hint" };
    ui.add(egui::Label::new(widgets.text(id)).wrap());
}
