//! Writes a scene's annotations, tour and script as LifeViewer's commands, in `#C` comments.

use vivarium_engine::annotations::{Annotation, Point, Shape, Stop, Waypoint};
use vivarium_engine::paste::{Paste, Repeat};
use vivarium_engine::{Camera, Cell, Scene};

use super::rows;
use super::sink::Sink;
use crate::shared::script::{
    GUARD, KINDS, MAX_SCRIPT_BYTES, Origins, PLAIN_COLOUR, PLAIN_SIZES, RowPosition,
};
use crate::shared::{Warning, WriteError, head};

/// A command goes on to another line between two words, once its line is this long.
const LINE_BYTES: usize = 1000;

pub async fn write(scene: &Scene, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    if !scene.is_scripted() {
        return Ok(());
    }
    let (start, origins) = (sink.bytes.len(), Origins::new(scene, RowPosition::default()));
    let mut writer = Writer { scene, origins, sink };
    writer.settings();
    let mut pens = [0, 1, 2].map(|kind| settings(kind, None));
    for annotation in &scene.markup.annotations {
        annotation.retimed(scene.generation, 0).inspect(|it| writer.annotation(it, &mut pens));
        writer.sink.yield_if_due(0).await?;
    }
    for (index, paste) in scene.script.pastes.iter().enumerate() {
        if let Some(paste) = paste.after(scene.generation)? {
            writer.paste(&paste, &format!("clip{index}")).await?;
        }
    }
    let mut later = scene.script.pastes.iter().filter(|it| it.generation > scene.generation);
    writer.sink.warn_if(later.any(|it| it.rule.is_some()), Warning::RuleChangesLost);
    // What follows a waypoint or a stop applies to it, so these come last.
    writer.waypoints();
    scene.markup.tour.iter().for_each(|stop| writer.stop(stop));
    let is_too_large = sink.bytes.len() - start > MAX_SCRIPT_BYTES;
    sink.warn_if(is_too_large, Warning::ScriptTooLarge);
    Ok(())
}

struct Writer<'a, 'b> {
    scene: &'a Scene,
    origins: Origins,
    sink: &'a mut Sink<'b>,
}

impl Writer<'_, '_> {
    /// Writes commands in brackets of their own.
    fn block(&mut self, commands: impl IntoIterator<Item = String>) {
        let text = Vec::from_iter(commands).join(" ").replace(char::is_control, " ");
        if text.is_empty() {
            return;
        }
        self.sink.push("#C [[");
        let mut length = 0;
        for word in text.split(' ') {
            if length > LINE_BYTES {
                self.sink.push("\n#C");
                length = 0;
            }
            // Only a command that is merely kept can have so long a word, and Golly would take the
            // end of its line for cells.
            write!(self.sink, " {}", head(word, 8 * LINE_BYTES));
            length += 1 + word.len();
        }
        self.sink.push(" ]]\n");
    }

    fn kept(&mut self, commands: &[String]) {
        commands.iter().for_each(|command| self.block([command.clone()]));
    }

    /// A script counts generations from the scene's own.
    fn since_start(&self, generation: u128) -> u128 {
        generation.saturating_sub(self.scene.generation)
    }

    fn view(&self, Camera { x, y, zoom }: Camera) -> String {
        let (x, y) = Point::from(Cell::new(x, y)).hundredths_from(self.origins.camera);
        format!("X {} Y {} ZOOM {zoom}", x / 100, y / 100)
    }

    fn settings(&mut self) {
        let Scene { script, camera, speed, generation, .. } = self.scene;
        let mut words = Vec::from_iter(camera.map(|camera| self.view(camera)));
        words.extend(speed.map(speed_commands));
        words.extend(script.autofit.then(|| "AUTOFIT".into()));
        words.extend(script.autostart.then(|| "AUTOSTART".into()));
        let moments =
            [("STARTFROM", script.start_from), ("STOP", script.stop_at), ("LOOP", script.loop_at)];
        for (name, at) in moments {
            let at = at.filter(|at| at > generation);
            words.extend(at.map(|at| format!("{name} {}", self.since_start(at))));
        }
        words.extend(script.track.map(|[first @ (west, north), last @ (east, south)]| {
            match first == last {
                true => format!("TRACK {west} {north}"),
                false => format!("TRACKBOX {east} {south} {west} {north}"),
            }
        }));
        self.block(words);
        for (state, [red, green, blue]) in &script.colours {
            self.block([format!("COLOR {state} {red} {green} {blue}")]);
        }
        self.kept(&script.ignored);
    }

    /// `pens` are the settings that are in force for each kind.
    fn annotation(&mut self, annotation: &Annotation, pens: &mut [[String; 7]; 3]) {
        let (kind, name) = match annotation.shape {
            Shape::Label { .. } => (0, "LABEL"),
            Shape::Arrow { .. } => (1, "ARROW"),
            Shape::Line { filled: true, .. } => (2, "POLYFILL"),
            Shape::Line { .. } | Shape::Box { .. } => (2, "POLYLINE"),
        };
        let wanted = settings(kind, Some(annotation));
        let old = std::mem::replace(&mut pens[kind], wanted.clone());
        self.block(wanted.into_iter().filter(|setting| !old.contains(setting)));
        self.kept(&annotation.ignored);
        let points = match annotation.shape {
            Shape::Box { .. } => annotation.shape.path(),
            _ => annotation.shape.points(),
        };
        let mut words = vec![name.to_owned()];
        for point in points {
            let (x, y) = point.hundredths_from(self.origins.annotations);
            words.extend([x, y].map(decimal));
        }
        words.push(annotation.zoom.to_string());
        words.extend(self.scene.script.track.map(|_| "FIXED".into()));
        words.extend(annotation.text().map(string));
        self.block(words);
    }

    async fn paste(&mut self, paste: &Paste, name: &str) -> Result<(), WriteError> {
        let Some(corner) = paste.cells.bounds().map(|it| it.top_left()) else { return Ok(()) };
        let start = self.sink.bytes.len();
        rows::write(&paste.cells, self.scene.rule.states(), self.sink).await?;
        // A word such as `AB` would pass for a command, and one that starts with a count cannot.
        let rows = String::from_utf8_lossy(&self.sink.bytes.split_off(start)).into_owned();
        let counted = |line: &str| match line.starts_with(char::is_uppercase) {
            true => format!("1{line}"),
            false => line.to_owned(),
        };
        self.block([format!("RLE {name}")].into_iter().chain(rows.lines().map(counted)));
        let first = self.since_start(paste.generation);
        let when = match paste.repeat {
            Some(Repeat { every, last, delta: (dx, dy) }) => {
                let last = last.map_or(String::new(), |it| format!(" {}", self.since_start(it)));
                format!("PASTET EVERY {every} {first}{last} PASTEDELTA {dx} {dy}")
            }
            None => format!("PASTET {first}"),
        };
        let (x, y) = Point::from(corner).hundredths_from(self.origins.pastes);
        let how = format!("PASTEMODE {} PASTE {name} {} {}", paste.mode, x / 100, y / 100);
        self.block([when, how]);
        Ok(())
    }

    fn waypoints(&mut self) {
        let scene = self.scene;
        let mut last = scene.generation;
        for waypoint in scene.script.waypoints.iter().filter(|it| it.generation >= scene.generation)
        {
            let Waypoint { generation, pause, view, speed, caption, ignored } = waypoint;
            let mut words = Vec::new();
            if std::mem::replace(&mut last, *generation) != *generation || *pause == 0.0 {
                words.push(format!("T {}", self.since_start(*generation)));
            }
            words.extend((*pause > 0.0).then(|| format!("PAUSE {pause}")));
            words.extend(view.map(|view| self.view(view)));
            words.extend(speed.map(speed_commands));
            words.extend(caption.as_deref().map(string));
            self.block(words);
            self.kept(ignored);
        }
    }

    fn stop(&mut self, Stop { view, generation, caption, plays, ignored }: &Stop) {
        let mut words = vec!["POI".into(), view.map_or("AUTOFIT".into(), |view| self.view(view))];
        words.extend(generation.map(|at| format!("POIT {}", self.since_start(at))));
        words.extend(plays.then(|| "POIPLAY".into()));
        words.extend((!caption.is_empty()).then(|| string(caption)));
        self.block(words);
        self.kept(ignored);
    }
}

/// The commands that give one of the [`KINDS`] the look of `annotation`, or else its plain look.
fn settings(kind: usize, annotation: Option<&Annotation>) -> [String; 7] {
    let plain = Annotation::new(Shape::Line { corners: Vec::new(), filled: false }, 1.0);
    let Annotation { span, velocity: (dx, dy), zooms, colour, opacity, size, angle, .. } =
        *annotation.unwrap_or(&plain);
    let (name, [red, green, blue]) = (KINDS[kind], colour.unwrap_or(PLAIN_COLOUR));
    // An arrow's size has a second part: the length of its head, as a share of its own.
    let head = if name == "ARROW" { " 0.1" } else { "" };
    [
        format!("COLOR {name} {red} {green} {blue}"),
        format!("{name}SIZE {}{head}", size.unwrap_or(PLAIN_SIZES[kind])),
        format!("{name}ALPHA {}", opacity.unwrap_or(1.0)),
        format!("{name}ANGLE {}", if name == "LABEL" { angle } else { 0.0 }),
        format!(
            "{name}T {}",
            span.map_or("ALL".into(), |(first, last)| format!("{first} {last} 0"))
        ),
        format!("{name}TRACK {dx} {dy}"),
        format!("{name}ZOOMRANGE {}", zooms.map_or("OFF".into(), |(a, b)| format!("{a} {b}"))),
    ]
}

/// LifeViewer takes up to 60 steps a second, each of up to 64 generations.
fn speed_commands(speed: f64) -> String {
    let step = (speed / 60.0).ceil().clamp(1.0, 64.0);
    format!("GPS {} STEP {step}", (speed / step).round().clamp(1.0, 60.0))
}

fn decimal(hundredths: i128) -> String {
    let (sign, size) = (if hundredths < 0 { "-" } else { "" }, hundredths.unsigned_abs());
    let digits = format!("{sign}{}.{:02}", size / 100, size % 100);
    digits.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// `text` as a string that nothing in it can end, and that no forum takes for a tag.
fn string(text: &str) -> String {
    let (mut string, mut last) = (String::from('"'), ' ');
    for sign in text.chars().map(|sign| if sign.is_control() && sign != '\n' { ' ' } else { sign })
    {
        if matches!((last, sign), (' ', ' ') | ('\\', 'n') | ('[', '[' | '/') | (']', ']'))
            || (last == '"' && sign.is_whitespace())
        {
            string.push(GUARD);
        }
        match sign {
            '\n' => string.push_str("\\n"),
            '#' => string.push_str("##"),
            _ => string.push(sign),
        }
        last = sign;
    }
    string.extend((last == ' ' && !text.is_empty()).then_some(GUARD));
    string + "\""
}
