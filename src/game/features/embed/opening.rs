//! Opening the player's scene, or saying for good why it cannot be opened.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use vivarium_engine::{JobContext, Scene};
use vivarium_formats::{Opened, ReadError, Reader};
use vivarium_library::find_built_in;

use crate::game::core::{
    Action, ChangeBoard, IoQueue, Launch, Notices, Toasts, Translations, icon,
};
use crate::game::platform::PlatformEvent;
use crate::game::shell::{AddPart, Slot};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    let has_failed = |world: &World| world.resource::<Failure>().0.is_some();
    app.init_resource::<Failure>()
        .add_systems(Startup, start)
        .add_part(Slot::Notice("failure", has_failed), show_failure);
}

/// Why there is no scene.
#[derive(Resource, Default)]
pub(super) struct Failure(pub Option<String>);

fn start(
    mut launch: ResMut<Launch>,
    mut queue: ResMut<IoQueue>,
    mut failure: ResMut<Failure>,
    translations: Res<Translations>,
) {
    match launch.0.take() {
        Some(PlatformEvent::Link(link)) => {
            queue.push(Some("opening"), async move |cx: &JobContext| read(&link, cx).await, open)
        }
        _ => failure.0 = Some(translations.get("embed-empty")),
    }
}

async fn read(link: &str, cx: &JobContext) -> Result<Opened, ReadError> {
    Reader::new().named_scenes(find_built_in).read_async(link.as_bytes(), cx).await
}

fn open(In(opened): In<Result<Opened, ReadError>>, mut notices: Notices, mut commands: Commands) {
    match opened {
        Ok(Opened { scene, warnings, .. }) => {
            warnings.iter().for_each(|warning| notices.warn("note", warning));
            // A puzzle is played in the full game.
            let scene = Scene { puzzle: None, ..notices.translations.scene(scene) };
            let import = Action::from(ChangeBoard::Import(Box::new(scene)));
            commands.queue(move |world: &mut World| import.trigger(world));
        }
        Err(cause) => notices.fail("open-failed", &cause),
    }
    commands.run_system_cached(keep_failure);
}

/// A toast would be gone before the reader had scrolled to it.
fn keep_failure(mut toasts: ResMut<Toasts>, mut failure: ResMut<Failure>) {
    failure.0 = toasts.0.pop_if(|toast| toast.is_error).map(|toast| toast.text);
}

fn show_failure(InMut(ui): InMut<Ui>, widgets: Widgets, failure: Res<Failure>) {
    let text = format!("{}  {}", icon::WARNING, failure.0.as_deref().unwrap_or_default());
    ui.add(egui::Label::new(RichText::new(text).color(widgets.theme.danger)).wrap());
}
