//! LifeViewer's scripts: upper-case commands between `[[` and `]]` in a file's comments.
//!
//! A script never stops a file from opening. A command that is not followed is kept, to be written
//! again, and there is a warning if it is malformed or would change the evolution.

mod annotations;
mod colours;
mod pastes;
mod views;
mod words;

use annotations::Annotations;
use views::Views;
use vivarium_engine::message::excerpt;
use vivarium_engine::paste::Paste;
use vivarium_engine::{JobContext, Scene};
use words::{Command, generation, number};

use super::opened::Opened;
use crate::shared::script::{KINDS, Origins, with_openings};
use crate::shared::{ReadError, Warning};

/// Commands that change the cells, and that Vivarium does not follow.
const CHANGE_EVOLUTION: [&str; 4] = ["KILLGLIDERS", "RANDOMIZE", "RANDOMIZE2", "REVERSESTART"];

/// Splits the file's comments into the scene's description and a script, and follows that.
pub async fn follow(opened: &mut Opened, cx: &JobContext) -> Result<(), ReadError> {
    let origins = Origins::new(&opened.scene, opened.position);
    let comments = std::mem::take(&mut opened.comments);
    let unescaped = |text: &str| with_openings(text, |word| word.replacen('\\', "", 1));
    let plain = &mut opened.scene;
    (plain.name, plain.author) = (unescaped(&plain.name), unescaped(&plain.author));
    if let Some((prose, commands)) = words::split(&comments) {
        let mut scene = Scene { description: unescaped(&prose), ..plain.clone() };
        let warnings = follow_all(commands, &mut scene, origins, cx).await?;
        if scene.is_within_limits() {
            opened.scene = scene;
            opened.warnings.extend(warnings);
            return Ok(());
        }
    }
    opened.scene.description = comments;
    opened.warnings.push(Warning::ScriptTooLarge);
    Ok(())
}

async fn follow_all(
    commands: Vec<Command<'_>>,
    scene: &mut Scene,
    origins: Origins,
    cx: &JobContext,
) -> Result<Vec<Warning>, ReadError> {
    let (pasting, others): (Vec<_>, Vec<_>) =
        commands.into_iter().partition(|command| pastes::COMMANDS.contains(&command.name));
    let mut reading = Reading {
        annotations: Annotations::new(origins.annotations),
        views: Views::new(origins.camera, scene),
        grid_interval: 10,
        track_period: None,
    };
    let (mut unread, mut changing) = (None, None);
    for chunk in others.chunks(500) {
        for command in chunk {
            if reading.follow(command, scene).is_none() {
                reading.views.keep(command, scene);
                unread.get_or_insert(command);
            } else if CHANGE_EVOLUTION.contains(&command.name) {
                changing.get_or_insert(command);
            }
        }
        cx.yield_now().await;
    }
    reading.finish(scene);
    // Some of the pastes without the others would be a third pattern, so it is all or none.
    match pastes::read(&pasting, scene, origins.pastes, cx).await {
        Ok(pastes) => add_pastes(pastes, scene)?,
        Err(command) => {
            changing = Some(command);
            scene.script.ignored.extend(pasting.iter().map(Command::written));
        }
    }
    let quoted = |command: &Command| excerpt(&command.written());
    let unread = unread.map(|it| Warning::ScriptUnread { command: quoted(it) });
    let changing = changing.map(|it| Warning::ScriptChangesCells { command: quoted(it) });
    Ok(changing.into_iter().chain(unread).collect())
}

/// Makes the pastes that are due at once, and leaves the rest to the simulation.
fn add_pastes(pastes: Vec<Paste>, scene: &mut Scene) -> Result<(), ReadError> {
    for paste in pastes {
        if paste.generation == scene.generation {
            scene.pattern = paste.make(&scene.pattern, scene.generation, &scene.rule)?;
        }
        scene.script.pastes.extend(paste.after(scene.generation)?);
    }
    Ok(())
}

struct Reading {
    annotations: Annotations,
    views: Views,
    /// `TRACKLOOP` loops after its period times the cells between LifeViewer's heavy grid lines.
    grid_interval: u128,
    track_period: Option<u128>,
}

impl Reading {
    /// Follows a command or keeps it, unless its arguments are wrong.
    fn follow(&mut self, command: &Command, scene: &mut Scene) -> Option<()> {
        let track = |words: [&&str; 4]| {
            let [west, north, east, south] = words.map(|word| number(word));
            Some([(west?, north?), (east?, south?)])
        };
        match (command.name, &command.arguments[..]) {
            (name, _) if let Some(kind) = KINDS.iter().position(|kind| name.starts_with(kind)) => {
                self.annotations.follow(kind, command, scene)?;
            }
            ("AUTOSTART", [] | ["OFF"]) => scene.script.autostart = command.arguments.is_empty(),
            ("STARTFROM", [at]) => scene.script.start_from = Some(generation(at, scene)?),
            ("TRACK", [dx, dy]) => scene.script.track = Some(track([dx, dy, dx, dy])?),
            ("TRACKBOX", [east, south, west, north]) => {
                scene.script.track = Some(track([west, north, east, south])?);
            }
            ("TRACKLOOP", [period, dx, dy]) => {
                (scene.script.track, self.track_period) =
                    (Some(track([dx, dy, dx, dy])?), Some(period.parse().ok()?));
            }
            ("STARTFROM" | "TRACK" | "TRACKBOX" | "TRACKLOOP", _) => return None,
            ("COLOR" | "COLOUR", [subject, words @ ..]) => {
                let kind = KINDS.iter().position(|kind| kind == subject);
                match (colours::colour(words), kind, colours::state(subject, &scene.rule)) {
                    (Some(colour), Some(kind), _) => self.annotations.set_colour(kind, colour),
                    (Some(colour), _, Some(state)) => {
                        _ = scene.script.colours.insert(state, colour)
                    }
                    (_, Some(_), _) => self.annotations.ignored.push(command.written()),
                    _ => self.views.keep(command, scene),
                }
            }
            ("GRIDMAJOR", [interval]) => {
                self.grid_interval = interval.parse::<u128>().ok()?.max(1);
                self.views.keep(command, scene);
            }
            _ => self.views.follow(command, scene)?,
        }
        Some(())
    }

    fn finish(mut self, scene: &mut Scene) {
        let script = &mut scene.script;
        if let Some(period) = self.track_period {
            let length = period.saturating_mul(self.grid_interval);
            script.loop_at = Some(scene.generation.saturating_add(length));
        }
        script.ignored.append(&mut self.annotations.ignored);
        scene.markup.annotations = self.annotations.finish(scene.generation, script.drift());
    }
}
