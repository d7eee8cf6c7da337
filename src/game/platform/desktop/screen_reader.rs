//! Passing egui's controls to a screen reader through AccessKit, and its requests back.
//!
//! bevy_egui's own feature builds the tree in every frame, for nobody, and takes no requests.

use std::time::Duration;

use bevy::a11y::{AccessibilityRequested, ActionRequest, ManageAccessibilityUpdates};
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::winit::accessibility::{ACCESS_KIT_ADAPTERS, WinitActionRequestHandlers};
use bevy_egui::egui::Event;
use bevy_egui::egui::accesskit::TreeUpdate;
use bevy_egui::{EguiContext, EguiInput, EguiOutput, EguiPreUpdateSet};

use crate::game::platform::events::wake;

pub(super) fn plugin(app: &mut App) {
    let is_wanted = |requested: Res<AccessibilityRequested>| requested.get();
    let take_requests =
        take_requests.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, take_requests.run_if(is_wanted))
        .add_systems(Last, (watch_for_requests, send_tree).run_if(is_wanted));
}

fn take_requests(
    egui: Single<(&mut EguiContext, &mut EguiInput)>,
    mut requests: MessageReader<ActionRequest>,
    mut is_bevy_in_charge: ResMut<ManageAccessibilityUpdates>,
) {
    let (mut context, mut input) = egui.into_inner();
    is_bevy_in_charge.set(false);
    context.get_mut().enable_accesskit();
    input.events.extend(requests.read().map(|it| Event::AccessKitActionRequest(it.0.clone())));
}

/// Bevy queues a request without waking the game, so a thread looks at the queue.
fn watch_for_requests(handlers: Res<WinitActionRequestHandlers>, mut is_watched: Local<bool>) {
    let Some(queue) = handlers.values().next().filter(|_| !*is_watched).cloned() else { return };
    *is_watched = true;
    std::thread::spawn(move || {
        while let Ok(is_empty) = queue.lock().map(|requests| requests.is_empty()) {
            (!is_empty).then(wake);
            std::thread::sleep(Duration::from_millis(50));
        }
    });
}

fn send_tree(
    mut output: Single<&mut EguiOutput>,
    requests: Res<Messages<ActionRequest>>,
    _on_main_thread: NonSendMarker,
) {
    match output.platform_output.accesskit_update.take() {
        Some(tree) => ACCESS_KIT_ADAPTERS.with_borrow_mut(|adapters| {
            if let Some(adapter) = adapters.values_mut().next() {
                adapter.update_if_active(|| without_icons(tree));
            }
        }),
        None => wake(),
    }
    (!requests.is_empty()).then(wake);
}

/// Icons are characters for private use, which a screen reader would spell out.
fn without_icons(mut tree: TreeUpdate) -> TreeUpdate {
    let words = |text: &str| text.replace(|it| ('\u{e000}'..='\u{f8ff}').contains(&it), "");
    for (_, node) in &mut tree.nodes {
        if let Some(label) = node.label().map(words) {
            node.set_label(label.trim());
        }
        if let Some(value) = node.value().map(words) {
            node.set_value(value);
        }
    }
    tree
}
