//! The side panel, whose tabs the features fill.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui};

use super::parts::{Part, draw_part};
use crate::game::core::{AddCommands, Command, Group, Gui, Replaced, icon};
use crate::game::widgets::{BUTTON, Widgets, draw};

pub(super) fn plugin(app: &mut App) {
    let toggle =
        Command::new("panel", icon::SIDEBAR_SIMPLE, TogglePanel).key(Key::B).on_when(|world| {
            world.resource::<SidePanel>().is_open(world.resource::<Gui>().is_narrow())
        });
    app.init_resource::<SidePanel>()
        .add_commands(Group::Interface, 0, vec![toggle])
        .add_observer(|_: On<TogglePanel>, mut panel: ResMut<SidePanel>, gui: Res<Gui>| {
            panel.open = Some(!panel.is_open(gui.is_narrow()));
        })
        .add_observer(|show: On<ShowTab>, mut panel: ResMut<SidePanel>| {
            (panel.chosen, panel.open) = (Some(show.0), Some(true));
        })
        .add_observer(hide_sheet)
        .add_observer(|replaced: On<Replaced>, mut commands: Commands| {
            if replaced.is_opened {
                commands.trigger(HideSheet);
            }
        });
}

/// A tab. Its feature declares it as a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tab {
    /// The id of the command that shows it.
    pub id: &'static str,
    pub icon: &'static str,
    /// Its place from the left, from 1, which is also its key. See also [`Tab::ON_DEMAND`].
    pub number: u8,
}

impl Tab {
    /// The number of a tab that has a button only while it is chosen. Its feature adds the command.
    pub const ON_DEMAND: u8 = u8::MAX;
}

#[derive(Event, Clone, Copy)]
pub struct ShowTab(pub Tab);

#[derive(Event, Clone)]
struct TogglePanel;

/// Closes the panel on a phone, where it would hide what was just asked for.
#[derive(Event)]
pub struct HideSheet;

#[derive(Resource, Default)]
pub(super) struct SidePanel {
    chosen: Option<Tab>,
    /// Until the player says otherwise, the panel is open where there is room for it.
    open: Option<bool>,
    tabs: Vec<(Tab, Part)>,
}

impl SidePanel {
    pub fn is_open(&self, narrow: bool) -> bool {
        self.open.unwrap_or(!narrow)
    }

    /// The chosen tab, or else the first.
    fn current(&self) -> Option<(Tab, Part)> {
        self.tabs.iter().find(|(tab, _)| self.chosen.is_none_or(|chosen| chosen == *tab)).copied()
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
        let tabs = &mut self.world_mut().resource_mut::<SidePanel>().into_inner().tabs;
        tabs.insert(tabs.partition_point(|(other, _)| other.number < tab.number), (tab, system));
        if tab.number == Tab::ON_DEMAND {
            return self;
        }
        let mut command = Command::new(tab.id, tab.icon, ShowTab(tab));
        if let Some(key) = Key::from_name(&tab.number.to_string()) {
            command = command.key(key);
        }
        self.add_commands(Group::Interface, tab.number, vec![command])
    }
}

fn hide_sheet(_: On<HideSheet>, mut panel: ResMut<SidePanel>, gui: Res<Gui>) {
    if gui.is_narrow() && panel.is_open(true) {
        panel.open = Some(false);
    }
}

pub(super) fn show(world: &mut World, ui: &mut Ui, size: egui::Vec2) {
    ui.set_min_size(size);
    ui.set_max_size(size);
    draw(world, ui, header);
    let Some((tab, contents)) = world.resource::<SidePanel>().current() else { return };
    // The scroll bar lies in the margin. If it took room, a grid that only just overflows would
    // shrink to fit, lose the bar, and grow again without end.
    ui.spacing_mut().scroll.floating_allocated_width = 0.0;
    egui::ScrollArea::vertical().id_salt(tab.id).auto_shrink(false).show(ui, |ui| {
        egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 2)).show(ui, |ui| {
            draw_part(world, ui, contents);
        });
    });
}

fn header(InMut(ui): InMut<Ui>, mut widgets: Widgets, panel: Res<SidePanel>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.set_height(BUTTON);
        let has_button = |tab: &Tab| tab.number != Tab::ON_DEMAND || panel.chosen == Some(*tab);
        let tabs = Vec::from_iter(panel.tabs.iter().map(|(tab, _)| *tab).filter(has_button));
        for &tab in &tabs {
            if panel.current().is_none_or(|(current, _)| current != tab) {
                widgets.button(ui, tab.id);
                continue;
            }
            let label = egui::RichText::new(widgets.titled(tab.icon, tab.id));
            let others = (tabs.len() - 1) as f32 * (BUTTON + 1.0);
            let size = egui::vec2(ui.max_rect().width() - others, BUTTON);
            let button = egui::Button::new(label.size(16.0).color(widgets.theme.accent));
            widgets.bind(ui.add(button.min_size(size).truncate()), tab.id);
        }
    });
    ui.separator();
}
