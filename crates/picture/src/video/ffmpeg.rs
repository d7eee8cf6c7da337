//! Encoding with the `ffmpeg` program.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use super::encoder::{Encoder, Format};
use crate::error::{PictureError, encoder_error};
use crate::medium::Medium;

/// The longest that a call waits for ffmpeg.
const MOMENT: Duration = Duration::from_millis(10);
/// How many frames may be on their way to it.
const QUEUE: usize = 2;
/// How much of the end of its complaint is reported.
const COMPLAINT_BYTES: u64 = 600;
const COLOURS: &str =
    "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";

pub struct Ffmpeg {
    child: Child,
    /// To the thread that writes to the pipe, which may block. It is `None` after the last frame.
    frames: Option<Sender<Vec<u8>>>,
    /// The buffers that the thread has finished with.
    spare: Receiver<Vec<u8>>,
    output: Output,
    complaints: File,
}

/// A file with no name is gone when the program ends, however that happens. Windows has no way to
/// hand one to ffmpeg.
#[cfg(unix)]
struct Output(File);
#[cfg(not(unix))]
struct Output(tempfile::NamedTempFile);

#[cfg(unix)]
impl Output {
    fn for_command(command: &mut Command) -> io::Result<Self> {
        let file = tempfile::tempfile()?;
        command.arg("/dev/fd/1").stdout(file.try_clone()?);
        Ok(Self(file))
    }

    fn file(&self) -> &File {
        &self.0
    }
}

#[cfg(not(unix))]
impl Output {
    fn for_command(command: &mut Command) -> io::Result<Self> {
        let file = tempfile::NamedTempFile::new()?;
        command.arg(file.path()).stdout(Stdio::null());
        Ok(Self(file))
    }

    fn file(&self) -> &File {
        self.0.as_file()
    }
}

impl Ffmpeg {
    /// Fails unless ffmpeg is installed, and has the encoder for `medium`.
    pub fn check(medium: Medium) -> Result<(), PictureError> {
        let listing = ffmpeg().arg("-encoders").output().map_err(not_started)?;
        let codec = codec(medium);
        if !listing.status.success() {
            return Err(failure(&listing.stderr, listing.status));
        }
        match String::from_utf8_lossy(&listing.stdout).split_whitespace().any(|it| it == codec) {
            true => Ok(()),
            false => Err(PictureError::NoCodec { codec: codec.into() }),
        }
    }

    pub fn start(format: Format) -> Result<Self, PictureError> {
        let mut command = ffmpeg();
        command.args(arguments(format).split_whitespace()).stdin(Stdio::piped());
        let output = Output::for_command(&mut command).map_err(encoder_error)?;
        let complaints = tempfile::tempfile().map_err(encoder_error)?;
        command.stderr(complaints.try_clone().map_err(encoder_error)?);
        let mut child = command.spawn().map_err(not_started)?;

        let mut pipe = child.stdin.take().expect("it was given a pipe");
        let ((frames, queue), (done, spare)) = (channel::<Vec<u8>>(), channel());
        (0..QUEUE).for_each(|_| _ = done.send(Vec::new()));
        thread::spawn(move || {
            for frame in queue {
                if pipe.write_all(&frame).is_err() || done.send(frame).is_err() {
                    break;
                }
            }
        });
        Ok(Self { child, frames: Some(frames), spare, output, complaints })
    }

    /// Whether it has ended, after a moment's wait if it has not. Ending before the last frame, or
    /// with an error, is a failure.
    fn has_ended(&mut self) -> Result<bool, PictureError> {
        let Some(status) = self.child.try_wait().map_err(encoder_error)? else {
            thread::sleep(MOMENT);
            return Ok(false);
        };
        if status.success() && self.frames.is_none() && self.bytes() > 0 {
            return Ok(true);
        }
        let length = self.complaints.metadata().map_err(encoder_error)?.len();
        Err(failure(&read_from(&self.complaints, length.saturating_sub(COMPLAINT_BYTES))?, status))
    }
}

impl Encoder for Ffmpeg {
    fn offer(&mut self, planes: &[u8]) -> Result<bool, PictureError> {
        match self.spare.recv_timeout(MOMENT) {
            Ok(mut buffer) => {
                planes.clone_into(&mut buffer);
                Ok(self.frames.as_ref().is_some_and(|frames| frames.send(buffer).is_ok()))
            }
            Err(RecvTimeoutError::Timeout) => Ok(false),
            Err(RecvTimeoutError::Disconnected) => self.has_ended(),
        }
    }

    fn bytes(&self) -> u64 {
        self.output.file().metadata().map_or(0, |about| about.len())
    }

    fn finish(&mut self) -> Result<Option<Vec<u8>>, PictureError> {
        self.frames = None;
        self.has_ended()?.then(|| read_from(self.output.file(), 0)).transpose()
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // These fail only if it has ended already.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-hide_banner", "-loglevel", "error"]).stdin(Stdio::null());
    // CREATE_NO_WINDOW, or the game would open a console for it.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
    command
}

fn codec(medium: Medium) -> &'static str {
    if medium == Medium::WebM { "libvpx-vp9" } else { "libx264" }
}

fn arguments(
    Format { medium, size: [width, height], frames, frames_per_second }: Format,
) -> String {
    let (codec, thousandths) = (codec(medium), (1000.0 * frames_per_second).round());
    let settings = match medium {
        Medium::WebM => "-crf 24 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1 -f webm".into(),
        // The index goes first, so that a film plays while it downloads. `-movflags faststart` would
        // move it there by opening the file again, so room is kept for it instead.
        _ => format!("-crf 18 -preset veryfast -moov_size {} -f mp4", 2048 + 32 * frames),
    };
    format!(
        "-f rawvideo -pixel_format yuv420p -video_size {width}x{height} \
         -framerate {thousandths}/1000 {COLOURS} -i pipe:0 \
         -c:v {codec} -pix_fmt yuv420p {COLOURS} {settings} -y"
    )
}

fn read_from(mut file: &File, start: u64) -> Result<Vec<u8>, PictureError> {
    let mut bytes = Vec::new();
    let read = file.seek(SeekFrom::Start(start)).and_then(|_| file.read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(encoder_error)
}

fn not_started(error: io::Error) -> PictureError {
    match error.kind() {
        ErrorKind::NotFound => PictureError::NoEncoder,
        _ => PictureError::Encoder { reason: format!("ffmpeg: {error}") },
    }
}

fn failure(complaint: &[u8], status: std::process::ExitStatus) -> PictureError {
    let complaint = String::from_utf8_lossy(complaint);
    let words = Vec::from_iter(complaint.split_whitespace()).join(" ");
    PictureError::Encoder { reason: format!("ffmpeg ({status}) {words}").trim_end().into() }
}
