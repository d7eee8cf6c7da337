//! The side panel, whose tabs the features fill.

use bevy::ecs::system::SystemId;
use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::{Gui, Kit, kit};
use crate::game::actions::Action;
use crate::game::commands;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SidePanel>().add_observer(switch);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tab {
    #[default]
    Library,
    Challenges,
    Objects,
    Scene,
    Rules,
    Lab,
}

#[derive(Resource, Default)]
pub struct SidePanel {
    pub tab: Tab,
    /// Until the player says otherwise, the panel is open where there is room for it.
    open: Option<bool>,
    contents: Vec<(Tab, SystemId<InMut<'static, Ui>>)>,
}

impl SidePanel {
    pub fn is_open(&self, narrow: bool) -> bool {
        self.open.unwrap_or(!narrow)
    }
}

/// How a feature gives itself a tab.
pub trait AddTab {
    /// `contents` draws in a column that scrolls.
    fn add_tab<Marker>(
        &mut self,
        tab: Tab,
        contents: impl IntoSystem<InMut<'static, Ui>, (), Marker> + 'static,
    ) -> &mut Self;
}

impl AddTab for App {
    fn add_tab<Marker>(
        &mut self,
        tab: Tab,
        contents: impl IntoSystem<InMut<'static, Ui>, (), Marker> + 'static,
    ) -> &mut Self {
        let system = self.world_mut().register_system(contents);
        let tabs = &mut self.world_mut().resource_mut::<SidePanel>().into_inner().contents;
        tabs.push((tab, system));
        tabs.sort_by_key(|(tab, _)| *tab);
        self
    }
}

fn switch(action: On<Action>, mut panel: ResMut<SidePanel>, gui: Res<Gui>) {
    match *action {
        Action::TogglePanel => panel.open = Some(!panel.is_open(gui.is_narrow())),
        Action::ShowTab(tab) => (panel.tab, panel.open) = (tab, Some(true)),
        // On a phone, the sheet would hide what was just asked for.
        Action::Open(_) | Action::Stamp(_) if gui.is_narrow() => panel.open = Some(false),
        _ => {}
    }
}

pub(super) fn show(world: &mut World, ui: &mut Ui, size: egui::Vec2) {
    ui.set_min_size(size);
    ui.set_max_size(size);
    super::draw(world, ui, header);
    let panel = world.resource::<SidePanel>();
    let Some(&(tab, contents)) = panel.contents.iter().find(|(tab, _)| *tab == panel.tab) else {
        return;
    };
    egui::ScrollArea::vertical().id_salt(tab).auto_shrink(false).show(ui, |ui| {
        egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 2)).show(ui, |ui| {
            if let Err(error) = world.run_system_with(contents, ui) {
                error!("{error}");
            }
        });
    });
}

fn header(InMut(ui): InMut<Ui>, mut kit: Kit, panel: Res<SidePanel>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.set_height(kit::BUTTON);
        for &(tab, _) in &panel.contents {
            let action = Action::ShowTab(tab);
            match commands::for_action(&action).filter(|_| tab == panel.tab) {
                Some(command) => {
                    let label = egui::RichText::new(format!(
                        "{}  {}",
                        command.icon,
                        kit.text(command.label)
                    ))
                    .size(16.0);
                    let others = (panel.contents.len() - 1) as f32 * (kit::BUTTON + 1.0);
                    let size = egui::vec2(ui.max_rect().width() - others, kit::BUTTON);
                    let response =
                        ui.add(egui::Button::new(label.color(kit.theme.accent)).min_size(size));
                    kit.bind(response, action)
                }
                None => kit.button(ui, action),
            };
        }
    });
    ui.separator();
}
