//! `render`'s films and solids.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use vivarium::life::Rule;
use vivarium_picture::DEFAULT_CELLS;

use super::Home;
use crate::analysis::{GLIDER, drawn};
use crate::footage::{Pixels, Video, has_ffmpeg, play_gif};
use crate::reference;

impl Home {
    /// The file that `render` writes.
    fn render(&self, input: &str, name: &str, options: &str) -> Vec<u8> {
        let output = self.run(format!("render {input} -o {name} {options}").trim_end(), "");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        fs::read(self.path(name)).unwrap()
    }

    /// A command to film a glider over an earlier film, with a folder of its own for temporary files.
    fn filming(&self, options: &str) -> Command {
        fs::create_dir_all(self.path("temporary")).unwrap();
        fs::write(self.path("a.mp4"), EARLIER).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_vivarium-cli"));
        command.args(format!("render glider.rle -o a.mp4 {options}").split(' '));
        command.current_dir(self.path("")).env("VIVARIUM_HOME", self.path(""));
        command.env("TMPDIR", self.path("temporary")).stderr(Stdio::piped());
        command
    }

    fn assert_nothing_is_left(&self) {
        let count = |folder: &Path| fs::read_dir(folder).unwrap().count();
        assert_eq!(fs::read(self.path("a.mp4")).unwrap(), EARLIER);
        // The folder, the earlier film and the glider.
        assert_eq!([count(&self.path("temporary")), count(&self.path(""))], [0, 3]);
    }
}

const EARLIER: &[u8] = b"\0\0\0\x20ftypisom";

#[test]
fn a_film_has_exactly_the_frames_and_the_rate_asked_for() {
    if !has_ffmpeg() {
        return;
    }
    let home = Home::new();
    // The second of each replaces the first.
    for (name, codec) in [("a.mp4", "h264"), ("a.webm", "vp9")] {
        let video = Video::read(&home.render("glider.rle", name, "--frames 5 --fps 24"));
        assert_eq!(video.summary(), format!("{codec} 1280x720, 5 frames at 24/1"));
        let options = "--frames 17 --fps 60 --step 2 --size 160x120 --area 0,0,16,12";
        let video = Video::read(&home.render("glider.rle", name, options));
        assert_eq!(video.summary(), format!("{codec} 160x120, 17 frames at 60/1"));
        let (mut cells, life) = (drawn(GLIDER), Rule::life());
        for frame in video.frames {
            assert_eq!(frame.cells(10, DEFAULT_CELLS), cells);
            cells = reference::next(&reference::next(&cells, &life).unwrap(), &life).unwrap();
        }
    }
    for (options, size) in [("--tour --size 321", "320x180"), ("--stack 9 --size 64x48", "64x48")] {
        let video =
            Video::read(&home.render("tour-gun", "b.mp4", &format!("--frames 20 {options}")));
        assert_eq!(video.summary(), format!("h264 {size}, 20 frames at 30/1"));
        assert!(video.frames[0] != video.frames[19]);
    }
}

#[test]
fn a_still_takes_its_ages_from_the_generations_before_it() {
    let home = Home::new();
    fs::write(home.path("a.rle"), "x = 8, y = 3\n2o$2o3b3o!").unwrap();
    let file =
        home.render("a.rle", "a.png", "-g 100 --colours age --area 0,0,8,4 --size 80x40 --grid");
    let count = |colour| Pixels::of_png(&file).cells(10, colour).population();
    assert_eq!([[0xf7, 0xe8, 0x6b], [0x3b, 0x8f, 0xd9]].map(count), [2, 5]);
}

#[test]
fn a_stack_is_a_picture_a_gif_or_a_solid() {
    let home = Home::new();
    let picture =
        |options: &str| home.render("glider", "a.png", &format!("--size 99x66 {options}"));
    assert!(picture("--stack 20") != picture("--stack 21"));
    assert!(picture("--stack 20") != picture("--stack 20 --orbit -90,10"));
    assert_eq!(
        play_gif(&home.render("glider", "a.gif", "--stack 8 --size 99 --frames 5")).len(),
        5
    );
    let [short, tall] = ["--stack 4", ""].map(|options| home.render("glider", "a.stl", options));
    assert!(84 < short.len() && 8 * short.len() < tall.len());

    fs::write(home.path("b.stl"), "Dear Bob. ".repeat(20)).unwrap();
    home.assert_fails("render glider -o b.stl", "", 1, "--force");
}

#[test]
fn options_that_make_no_film_are_refused() {
    let home = Home::new();
    for options in
        ["--size 10x", "--stack 257", "--stack 4 --orbit 0,91", "--orbit 0,9", "--speed 0"]
    {
        home.assert_fails(&format!("render glider -o a.gif {options}"), "", 2, "error");
    }
    for (options, reason) in [
        ("a.mp4 --size 641x480", "even"),
        ("a.webm --frames 36001", "36000"),
        ("a.gif --tour", "no tour"),
        ("a.png --tour", "GIF"),
    ] {
        home.assert_fails(&format!("render glider -o {options}"), "", 1, reason);
    }
}

#[test]
fn with_no_ffmpeg_it_says_what_to_install_and_suggests_a_gif() {
    let home = Home::new();
    let output = home.filming("--frames 3").env("PATH", home.path("temporary")).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains("ffmpeg: install") && said.contains("GIF"), "{said}");
    assert_eq!(output.status.code(), Some(1));
    home.assert_nothing_is_left();
}

#[cfg(unix)]
mod with_a_mock {
    use std::os::unix::fs::PermissionsExt;
    use std::time::{Duration, Instant};

    use tempfile::TempDir;

    use super::*;

    /// A folder with an `ffmpeg` that lists `encoders`, or else runs `script`.
    fn mock(command: &mut Command, encoders: &str, script: &str) -> TempDir {
        let (folder, path) = (TempDir::new().unwrap(), std::env::var("PATH").unwrap());
        let text =
            format!("#!/bin/sh\ncase $* in *-encoders) echo {encoders}; exit;; esac\n{script}");
        // A file that this process has had open for writing may be too busy to run, so `cp` writes it.
        let [draft, program] = ["draft", "ffmpeg"].map(|name| folder.path().join(name));
        fs::write(&draft, text).unwrap();
        fs::set_permissions(&draft, fs::Permissions::from_mode(0o755)).unwrap();
        assert!(Command::new("cp").args([draft, program]).status().unwrap().success());
        command.env("PATH", format!("{}:{path}", folder.path().display()));
        folder
    }

    #[test]
    fn ffmpeg_s_failure_is_reported() {
        for (encoders, script, reason) in [
            ("mpeg4", "", "no libx264 encoder"),
            ("libx264", "echo half; echo The disk is full >&2; exit 3", "The disk is full"),
            ("libx264", "cat >/dev/null; echo half; echo Too late >&2; exit 1", "Too late"),
            ("libx264", "echo half", "ffmpeg"),
        ] {
            let home = Home::new();
            let mut command = home.filming("--frames 5");
            let _mock = mock(&mut command, encoders, script);
            let output = command.output().unwrap();
            let said = String::from_utf8(output.stderr).unwrap();
            assert!(output.status.code() == Some(1) && said.contains(reason), "{said}");
            home.assert_nothing_is_left();
        }
    }

    #[test]
    fn a_request_to_stop_ends_even_an_ffmpeg_that_hangs_and_leaves_nothing() {
        let signal = |name: &str, id: &str| {
            let script = format!("kill -{name} {id} 2>/dev/null");
            Command::new("sh").args(["-c", &script]).status().unwrap().success()
        };
        for name in ["INT", "TERM"] {
            let home = Home::new();
            let mut command = home.filming("--frames 9000");
            let mock =
                mock(&mut command, "libx264", "echo half; echo $$ >\"$0.id\"; exec sleep 60");
            let (mut child, start) = (command.spawn().unwrap(), Instant::now());
            let ffmpeg = loop {
                match fs::read_to_string(mock.path().join("ffmpeg.id")) {
                    Ok(id) if id.ends_with('\n') => break id.trim().to_owned(),
                    _ => assert!(start.elapsed() < Duration::from_secs(30)),
                }
                std::thread::sleep(Duration::from_millis(10));
            };
            assert!(signal("0", &ffmpeg) && signal(name, &child.id().to_string()));
            assert_eq!(child.wait().unwrap().code(), Some(130));
            assert!(!signal("0", &ffmpeg) && start.elapsed() < Duration::from_secs(50));
            home.assert_nothing_is_left();
        }
    }
}
