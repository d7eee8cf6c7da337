//! The link to an object's page on Catagolue.

use bevy_egui::egui::Ui;
use vivarium_engine::Rule;
use vivarium_library::catagolue_page;

use super::controls::Widgets;
use crate::game::core::{Browse, icon};

impl Widgets<'_> {
    /// It shows nothing if the object has no page.
    pub fn catagolue_button(&mut self, ui: &mut Ui, apgcode: &str, rule: &Rule) {
        let Some(page) = catagolue_page(apgcode, rule) else { return };
        let button = ui.button(format!("{}  Catagolue", icon::GLOBE));
        if button.on_hover_text(self.text("catagolue-tip")).clicked() {
            self.send(Browse(page));
        }
    }
}
