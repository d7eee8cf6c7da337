//! Choosing a script, finding Python, and saying how to get what is missing.

use std::path::{Path, PathBuf};

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy_egui::egui;
use vivarium_runtime::script::{Process, Prompt, Start};

use super::run::{Boards, Running, ScriptRun};
use crate::game::core::{
    Awake, GameSystems, Notices, Store, Translations, Transport, View, Workspace, icon, shortened,
};
use crate::game::features::selection::Selection;
use crate::game::platform::{self, Outgoing, PlatformEvent};
use crate::game::shell::{AddPaletteEntries, Dialog, PaletteEntry};

pub(super) fn plugin(app: &mut App) {
    let data = app.world().resource::<Store>().0.folder().map(Path::to_owned);
    let scripts = data.as_ref().map(|data| data.join(SCRIPTS));
    app.insert_resource(Python(std::env::var_os("VIVARIUM_PYTHON").map(PathBuf::from)))
        .init_resource::<Chosen>()
        .add_observer(choose)
        .add_observer(queue)
        .add_palette_entries(move |translations| palette_entries(scripts.as_deref(), translations))
        .add_systems(Update, take_choice.in_set(GameSystems::Input))
        .add_systems(Update, start.in_set(GameSystems::Work));
}

/// The folder of the player's scripts, in the data folder.
const SCRIPTS: &str = "scripts";
/// A virtual environment in the data folder, which is preferred to the system's Python.
const ENVIRONMENT: &str = "python";

/// The Python that the player has named, if any.
#[derive(Resource)]
pub struct Python(pub Option<PathBuf>);

#[derive(Event, Clone)]
pub(super) struct ChooseScript;

/// Runs the script at this absolute path.
#[derive(Event, Clone)]
pub struct RunScript(pub PathBuf);

#[derive(Resource, Default)]
struct Chosen {
    /// The file dialog that was last shown for a script.
    dialog: Option<Prompt>,
    /// A script that waits for the board to come to rest.
    script: Option<PathBuf>,
}

fn palette_entries(folder: Option<&Path>, translations: &Translations) -> Vec<PaletteEntry> {
    let files = folder.and_then(|it| it.read_dir().ok()).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(files.map(|file| file.path()));
    paths.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("py")));
    paths.sort();
    let entry = |path: PathBuf| PaletteEntry {
        icon: icon::CODE,
        label: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        detail: translations.get("script-run"),
        keywords: format!("{} python", translations.get("script-run")),
        action: RunScript(path).into(),
    };
    paths.into_iter().map(entry).collect()
}

/// Why no script can start now, as a message's id.
fn obstacle(run: &ScriptRun, workspace: &Workspace) -> Option<&'static str> {
    let in_challenge = workspace.in_challenge().then_some("not-while-guarded");
    in_challenge.or(run.is_running().then_some("script-has-board"))
}

fn choose(
    _: On<ChooseScript>,
    (run, workspace, store): (Res<ScriptRun>, Res<Workspace>, Res<Store>),
    (mut chosen, mut outgoing): (ResMut<Chosen>, MessageWriter<Outgoing>),
    mut notices: Notices,
) {
    if let Some(id) = obstacle(&run, &workspace) {
        return notices.say(id, &[]);
    }
    let own = store.0.folder().map(|data| data.join(SCRIPTS));
    let dialog = Prompt::Path {
        title: notices.translations.get("script-choose"),
        initial: run.path.parent().map(Path::to_owned).or(own).unwrap_or_default(),
        is_for_saving: false,
        is_folder: false,
    };
    outgoing.write(Outgoing::Ask(chosen.dialog.insert(dialog).clone()));
}

fn take_choice(
    mut events: MessageReader<PlatformEvent>,
    chosen: Res<Chosen>,
    mut commands: Commands,
) {
    for event in events.read() {
        if let PlatformEvent::Answer(prompt, answer) = event
            && chosen.dialog.as_ref() == Some(prompt)
            && let Some(path) = answer
        {
            commands.trigger(RunScript(path.into()));
        }
    }
}

fn queue(script: On<RunScript>, mut chosen: ResMut<Chosen>) {
    chosen.script = Some(script.0.clone());
}

fn start(
    (mut chosen, mut run, mut awake): (ResMut<Chosen>, ResMut<ScriptRun>, ResMut<Awake>),
    (workspace, view, selection): (Res<Workspace>, Res<View>, Res<Selection>),
    (python, store): (Res<Python>, Res<Store>),
    mut notices: Notices,
    mut commands: Commands,
) {
    let Some(path) = chosen.script.take() else { return };
    if let Some(id) = obstacle(&run, &workspace) {
        return notices.say(id, &[]);
    }
    commands.trigger(Transport::Pause);
    awake.for_a_frame();
    if workspace.is_stepping() {
        chosen.script = Some(path);
        return;
    }
    let start = Start {
        tabs: workspace.tabs_for_script(),
        shown: workspace.shown_tab(),
        selection: selection.area,
        camera: view.camera(),
        viewport: (view.free.width().into(), view.free.height().into()),
        options: workspace.side_options(),
    };
    let own = store.0.folder().map(|data| data.join(ENVIRONMENT).join(platform::PYTHON_IN_VENV));
    let program = python.0.clone().or(own.filter(|it| it.exists()));
    let program = program.unwrap_or(platform::PYTHON.into());
    match Process::start(platform::program(&program), &path, start, platform::wake) {
        Ok(process) => {
            let (output, process) = (process.output(), SyncCell::new(process));
            let boards = Some(Boards::of(&workspace));
            let running = Some(Running { process, boards, prompt: None, is_listening: false });
            *run = ScriptRun { path, output, running, ..default() };
        }
        Err(cause) => {
            commands.trigger(how_to_install(format!("{}: {cause}", program.display()), &store));
        }
    }
}

/// The dialog for a Python that is missing, or that lacks the module. `cause` is the system's word.
pub(super) fn how_to_install(cause: String, store: &Store) -> Dialog {
    let folder = store.0.folder().unwrap_or(Path::new(".")).display().to_string();
    let own = Path::new(ENVIRONMENT).join(platform::PYTHON_IN_VENV);
    let commands = format!(
        "{} -m venv {ENVIRONMENT}\n{} -m pip install WHEEL",
        platform::PYTHON,
        own.display()
    );
    let dialog = Dialog::asking("script-install", move |ui, widgets, _| {
        ui.label(widgets.text("script-install-steps"));
        for (text, id) in [(&folder, "script-data-folder"), (&commands, "script-commands")] {
            let mut text = text.as_str();
            let field = egui::TextEdit::multiline(&mut text).desired_rows(1);
            widgets.named(widgets.edit(ui, field), id);
        }
        ui.label(widgets.text("script-install-wheel"));
        widgets.note(ui, shortened(cause.trim()));
    });
    dialog.with_width(520.0)
}
