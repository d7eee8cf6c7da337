//! Dialogs: one at a time, over everything else.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Key, Layout, Ui};

use super::focus::scroll_into_view;
use crate::game::core::{Action, Gui, icon};
use crate::game::widgets::{BUTTON, Widgets, draw, scroller};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Form>().add_observer(|dialog: On<Dialog>, mut form: ResMut<Form>| {
        *form =
            Form { text: dialog.text.clone(), dialog: Some(dialog.event().clone()), buttons: None };
    });
}

type Contents = Arc<dyn Fn(&mut World, &mut Ui) + Send + Sync>;
type Question = Arc<dyn Fn(&mut Ui, &mut Widgets, &mut Form) + Send + Sync>;

/// A dialog. Triggering it shows it.
#[derive(Event, Clone)]
pub struct Dialog {
    /// A Fluent id.
    title: &'static str,
    width: f32,
    text: String,
    contents: Contents,
}

impl Dialog {
    /// A dialog that the system `contents` fills.
    pub fn new<Marker>(
        title: &'static str,
        contents: impl IntoSystem<InMut<'static, Ui>, (), Marker> + Copy + Send + Sync + 'static,
    ) -> Self {
        Self::of(title, Arc::new(move |world, ui| draw(world, ui, contents)))
    }

    /// A dialog that needs nothing of the world but widgets, and may carry values of its own.
    pub fn asking(
        title: &'static str,
        question: impl Fn(&mut Ui, &mut Widgets, &mut Form) + Send + Sync + 'static,
    ) -> Self {
        fn ask(
            (InMut(ui), In(ask)): (InMut<Ui>, In<Question>),
            mut widgets: Widgets,
            mut form: ResMut<Form>,
        ) {
            ask(ui, &mut widgets, &mut form);
        }
        let question: Question = Arc::new(question);
        let contents = move |world: &mut World, ui: &mut Ui| {
            world.run_system_cached_with(ask, (ui, question.clone())).ok();
        };
        Self::of(title, Arc::new(contents))
    }

    /// Starts its form with `text`.
    pub fn with_text(self, text: String) -> Self {
        Self { text, ..self }
    }

    pub fn with_width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    fn of(title: &'static str, contents: Contents) -> Self {
        Self { title, width: 420.0, text: String::new(), contents }
    }
}

/// The dialog on show, and what has been typed in it.
#[derive(Resource, Default)]
pub struct Form {
    dialog: Option<Dialog>,
    pub text: String,
    /// What the contents asked for in this frame.
    buttons: Option<Buttons>,
}

/// A dialog's last row. It is drawn below the part that scrolls, so it is always in sight.
struct Buttons {
    /// A Fluent id.
    label: &'static str,
    answer: Option<Action>,
    is_entered: bool,
}

impl Form {
    pub fn close(&mut self) {
        self.dialog = None;
    }

    /// Whether the dialog with this title is on show.
    pub fn shows(&self, title: &str) -> bool {
        self.dialog.as_ref().is_some_and(|dialog| dialog.title == title)
    }

    /// A field that has the keyboard, and what is in it unless that is blank.
    pub fn ask(&mut self, ui: &mut Ui, widgets: &Widgets, hint: &str) -> Option<String> {
        widgets.field(ui, &mut self.text, hint).request_focus();
        Some(self.text.trim().to_owned()).filter(|text| !text.is_empty())
    }

    /// The row of buttons. The main one, and Enter, send the `answer` if there is one.
    pub fn conclude(&mut self, ui: &Ui, label: &'static str, answer: Option<Action>) {
        self.buttons = Some(Buttons { label, answer, is_entered: is_entered(ui) });
    }

    /// The row of buttons alone, for a form in which Enter starts a new line.
    pub fn conclude_by_click(&mut self, label: &'static str, answer: Option<Action>) {
        self.buttons = Some(Buttons { label, answer, is_entered: false });
    }
}

pub(super) fn is_entered(ui: &Ui) -> bool {
    let is_enter = |event: &egui::Event| {
        matches!(event, egui::Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
    };
    ui.input(|input| input.events.iter().any(is_enter))
}

pub(super) fn show(world: &mut World) {
    let Some(dialog) = world.resource::<Form>().dialog.clone() else { return };
    let context = world.resource::<Gui>().context.clone();
    let room = context.content_rect().size() - egui::vec2(56.0, 138.0);
    let frame = egui::Frame::window(&context.global_style()).inner_margin(16);
    let id = egui::Id::new(("dialog", dialog.title));
    let modal = egui::Modal::new(id).frame(frame).show(&context, |ui| {
        ui.set_width(room.x.clamp(0.0, dialog.width));
        draw(world, ui, title);
        scroller(room.y).show(ui, |ui| {
            (dialog.contents)(world, ui);
            scroll_into_view(ui);
        });
        draw(world, ui, buttons);
    });
    if modal.should_close() {
        world.resource_mut::<Form>().close();
    }
}

fn title(InMut(ui): InMut<Ui>, widgets: Widgets, mut form: ResMut<Form>) {
    let Some(id) = form.dialog.as_ref().map(|dialog| dialog.title) else { return };
    ui.horizontal(|ui| {
        ui.set_height(BUTTON);
        ui.heading(widgets.text(id).trim_end_matches('…'));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets.icon_button(ui, icon::X, "close", false).clicked() {
                form.close();
            }
        });
    });
}

fn buttons(InMut(ui): InMut<Ui>, mut widgets: Widgets, mut form: ResMut<Form>) {
    let Some(Buttons { label, answer, is_entered }) = form.buttons.take() else { return };
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let main = |ui: &mut Ui| widgets.primary(ui, widgets.text(label));
            let main = ui.add_enabled_ui(answer.is_some(), main).inner;
            // The button may appear under a double click on whatever opened the dialog.
            let clicked = main.clicked() && !main.double_clicked() && !main.triple_clicked();
            if ui.button(widgets.text("cancel")).clicked() {
                form.close();
            } else if let Some(action) = answer.filter(|_| clicked || is_entered) {
                widgets.send(action);
                form.close();
            }
        });
    });
}
