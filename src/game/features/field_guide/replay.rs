//! Playing a find's soup or board again, with the camera on the place where the object forms.

use bevy::prelude::*;
use bevy_egui::egui::StrokeKind;
use vivarium_analysis::{Forming, forming};
use vivarium_engine::{JobContext, Limit, Rect, Scene};
use vivarium_library::field_guide::Origin;
use vivarium_runtime::Revision;

use super::book::Book;
use super::entry::{self, Replay};
use crate::game::core::{
    ChangeBoard, GameSystems, Gui, Hold, Interface, InterfaceSystems, IoQueue, Look, Notices,
    Playback, Transport, View, Workspace,
};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Replaying>()
        .add_observer(prepare)
        .add_systems(Update, follow.in_set(GameSystems::Overlay))
        .add_systems(Interface, mark.in_set(InterfaceSystems::Marks));
}

const OWNER: &str = "replay";
/// The run reaches the object in about this time.
const SECONDS: f64 = 8.0;
const SLOWEST: f64 = 20.0;
/// The cells in view on each side of the object.
const SURROUNDINGS: u64 = 28;

#[derive(Resource, Default)]
struct Replaying(Option<Showing>);

struct Showing {
    name: String,
    area: Rect,
    generation: u128,
    /// The board that was opened for it.
    revision: Revision,
}

type Prepared = Option<(String, Scene, Forming)>;

fn prepare(
    replay: On<Replay>,
    mut queue: ResMut<IoQueue>,
    notices: Notices,
    (book, workspace): (Res<Book>, Res<Workspace>),
) {
    let (species, options) = (replay.0.clone(), workspace.side_options());
    let Some(sighting) = book.guide().get(&species).cloned() else { return };
    let name = entry::name(&notices.translations, &species, &sighting);
    let title = entry::origin(&notices.translations, &sighting);
    let work = async move |cx: &JobContext| {
        let scene = sighting.specimen(&species).and_then(|it| sighting.origin.scene(&it.rule));
        let Some(scene) = scene else { return Ok(None) };
        let formed = forming(&scene, &species.apgcode, options, cx).await?;
        // What a hunt's soup leaves is not of the player's making.
        let is_foreign = matches!(sighting.origin, Origin::Soup { .. });
        Ok(formed.map(|formed| (name, Scene { name: title, is_foreign, ..scene }, formed)))
    };
    queue.push(Some("opening"), work, start);
}

fn start(In(prepared): In<Result<Prepared, Limit>>, mut notices: Notices, mut commands: Commands) {
    let Some(prepared) = notices.check(prepared) else { return };
    let Some((name, scene, Forming { generation, area, .. })) = prepared else {
        return notices.say("replay-failed", &[]);
    };
    let speed = ((generation - scene.generation) as f64 / SECONDS).max(SLOWEST);
    commands.trigger(ChangeBoard::Open(Box::new(scene)));
    commands.trigger(Look::FitTo(area.grown(SURROUNDINGS)));
    commands.trigger(Transport::PlayTo(Hold { owner: OWNER, generation }, Some(speed)));
    commands.queue(move |world: &mut World| {
        let revision = world.resource::<Workspace>().revision();
        world.insert_resource(Replaying(Some(Showing { name, area, generation, revision })));
    });
}

/// Pauses where the object has formed, and forgets it once the run is changed or goes further.
fn follow(
    mut replaying: ResMut<Replaying>,
    mut commands: Commands,
    (workspace, playback): (Res<Workspace>, Res<Playback>),
) {
    let now = workspace.generation();
    replaying.0.take_if(|it| now > it.generation || !it.revision.is_same_run(workspace.revision()));
    if replaying.0.as_ref().is_some_and(|it| it.generation == now)
        && playback.held_by(OWNER) == Some(now)
    {
        commands.trigger(Transport::Pause);
    }
}

fn mark(replaying: Res<Replaying>, view: Res<View>, gui: Res<Gui>, widgets: Widgets) {
    let Some(Showing { name, area, .. }) = &replaying.0 else { return };
    let outline = view.screen_from_rect(*area).expand(8.0);
    gui.board_painter().rect_stroke(outline, 8, (2.0, widgets.theme.born), StrokeKind::Outside);
    if view.free.intersects(outline) {
        widgets.caption(&gui, &view, outline, name.clone());
    }
}
