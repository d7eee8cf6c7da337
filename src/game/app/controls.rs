//! Telling a test that plays the real game where each labelled control is.

use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{self, FullOutput};

use crate::game::platform;

/// Reports a line for each control: the x and y of its middle in points, and its label, with tabs
/// between them. Plain text is reported too, after `text: `.
pub struct ControlReporter;

impl egui::Plugin for ControlReporter {
    fn debug_name(&self) -> &'static str {
        "controls"
    }

    fn setup(&mut self, context: &egui::Context) {
        context.enable_accesskit();
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut FullOutput) {
        let Some(tree) = &output.platform_output.accesskit_update else { return };
        let lines = tree.nodes.iter().filter_map(|(_, node)| {
            let text = || node.value().filter(|_| node.role() == Role::Label);
            let label = node.label().or(node.placeholder()).map(String::from);
            let label = label.or_else(|| Some(format!("text: {}", text()?)))?;
            let (area, label) = (node.bounds()?, label.replace(char::is_control, " "));
            Some(format!("{}\t{}\t{label}\n", area.x0.midpoint(area.x1), area.y0.midpoint(area.y1)))
        });
        platform::report_controls(&String::from_iter(lines));
    }
}
