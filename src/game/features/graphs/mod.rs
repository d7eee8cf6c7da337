//! Numbers: the graph of a run, and experiments on many soups.

mod bar;
mod experiment;
mod export;
mod form;
mod graph;
mod measure;
mod page;
mod plot;
mod style;

use bevy::prelude::*;
pub use experiment::{Experiments, RunExperiment};
pub use export::{ExportResult, Kind, Subject};
pub use form::ExperimentForm;
pub use graph::Graph;
pub use measure::Measure;

use crate::game::core::{Action, AddCommands, Command, Group, Place, Workspace, icon};
use crate::game::shell::{AddPart, AddTab, ShowTab, Slot, Tab};

pub const EXPERIMENT_TAB: Tab = Tab { id: "experiment", icon: icon::TEST_TUBE };

pub(super) fn plugin(app: &mut App) {
    let commands = vec![
        Command::new("graph", icon::CHART_LINE_UP, Action::change(Graph::toggle))
            .at(Place::StudyMenu, 5)
            .on_when(|world| world.resource::<Graph>().is_open)
            .enabled_when(|world| !world.resource::<Workspace>().in_challenge()),
        Command::new(EXPERIMENT_TAB.id, EXPERIMENT_TAB.icon, ShowTab(EXPERIMENT_TAB))
            .at(Place::StudyMenu, 35),
    ];
    app.add_commands(Group::Learn, 6, commands)
        .add_part(Slot::BottomBar, bar::show)
        .add_page(EXPERIMENT_TAB, page::show)
        .add_plugins((graph::plugin, experiment::plugin, export::plugin));
}
