//! Reading and writing patterns.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use pyo3::exceptions::{PyFileExistsError, PyFileNotFoundError, PyIsADirectoryError, PyOSError};
use pyo3::prelude::*;
use vivarium_engine::message::excerpt;
use vivarium_engine::{Memory, Options, Scene};
use vivarium_formats::{Format, Opened, ReadError, WriteError, Written, gzip, write_async};
use vivarium_library::replacing::{self, Refusal};
use vivarium_library::{InputError, ReadOptions, Source, replace_file};

use crate::error::{LimitError, invalid, warn};
use crate::waiting::Progress;
use crate::{arguments, background, waiting};

/// The format with this name or extension, among `formats`.
pub fn format(name: &str, formats: &[Format]) -> PyResult<Format> {
    let found = Format::from_name(name).or_else(|| Format::from_file_name(&format!(".{name}")));
    found.filter(|it| formats.contains(it)).ok_or_else(|| {
        let names = Vec::from_iter(formats.iter().map(|it| it.name()));
        invalid(format!("the format must be one of {}", names.join(", ")))
    })
}

pub fn options(rule: Option<String>) -> ReadOptions {
    ReadOptions { rule, rule_folders: arguments::rule_folders(), ..ReadOptions::default() }
}

/// Opens a file, a scene, a link or an apgcode.
pub fn read(
    py: Python,
    name: PathBuf,
    options: ReadOptions,
    progress: &Progress,
) -> PyResult<Scene> {
    let label = format!("{}: ", excerpt(&name.to_string_lossy()));
    let work = async move |cx: &_| options.open(Source::Name(&name), memory(), cx).await;
    accepted(py, background::finish(py, progress, work)?, &label)
}

/// Reads a file's contents.
pub fn parse(py: Python, text: &[u8], options: &ReadOptions) -> PyResult<Scene> {
    let work = async |cx: &_| options.open(Source::Bytes(text), memory(), cx).await;
    accepted(py, waiting::finish(py, &None, work)?, "")
}

fn accepted(py: Python, opened: Result<Opened, InputError>, label: &str) -> PyResult<Scene> {
    let Opened { scene, warnings, .. } = opened.map_err(|cause| {
        let text = format!("{label}{cause}");
        match cause {
            InputError::Missing if label.contains(['!', '$', '\n']) => {
                PyFileNotFoundError::new_err(format!("{text}; Pattern(text) reads RLE itself"))
            }
            InputError::Missing => PyFileNotFoundError::new_err(text),
            InputError::Folder => PyIsADirectoryError::new_err(text),
            InputError::Io(cause) => io::Error::new(cause.kind(), text).into(),
            InputError::Read(
                ReadError::Limit { .. } | ReadError::FileTooLarge | ReadError::TooManyCells,
            )
            | InputError::RuleMemory(_) => LimitError::new_err(text),
            InputError::Rule(cause) => invalid(cause),
            InputError::FirstOfSeveral(_) => invalid(format!("{text}, and index= chooses one")),
            _ => invalid(text),
        }
    })?;
    warn(py, &warnings).map(|()| scene)
}

/// A file's contents, and what they lack.
pub fn written(py: Python, scene: &Scene, format: Format) -> PyResult<Written> {
    let work = async |cx: &_| write_async(scene, format, memory(), cx).await;
    waiting::finish(py, &None, work)?.map_err(unwritten)
}

pub fn unwritten(cause: WriteError) -> PyErr {
    LimitError::new_err(cause.to_string())
}

/// Saves in the format that the name asks for. It loses no other work unless it `is_forced`.
pub fn write(py: Python, scene: &Scene, path: &Path, is_forced: bool) -> PyResult<()> {
    let name = path.to_string_lossy();
    let about = |cause: &dyn Display| format!("{name}: {cause}");
    let format = Format::from_file_name(&name).ok_or_else(|| {
        invalid(about(
            &"the name must end in .ron, .rle, .mc, .cells, .lif or .json, with or without .gz",
        ))
    })?;
    if !is_forced {
        replacing::check_pattern(path, memory()).map_err(|refusal| refused(path, refusal))?;
    }
    let written = written(py, scene, format)?;
    if let Some(lost) = replacing::essential_loss(&written).filter(|_| !is_forced) {
        let advice = "save it as .rle, .mc or .ron, or pass force=True";
        return Err(invalid(about(&format!("the {format} format does not keep {lost}: {advice}"))));
    }
    warn(py, &written.warnings)?;
    let bytes = match name.to_ascii_lowercase().ends_with(".gz") {
        true => waiting::finish(py, &None, async |cx| gzip(&written.bytes, cx).await)?,
        false => written.bytes,
    };
    replace(py, path, &bytes)
}

pub fn replace(py: Python, path: &Path, bytes: &[u8]) -> PyResult<()> {
    check_folder(path)?;
    py.detach(|| replace_file(path, bytes)).map_err(|it| PyOSError::new_err(it.to_string()))
}

pub fn check_folder(file: &Path) -> PyResult<()> {
    match file.parent().filter(|it| !it.as_os_str().is_empty() && !it.is_dir()) {
        Some(it) => {
            Err(PyFileNotFoundError::new_err(format!("there is no folder {}", it.display())))
        }
        None => Ok(()),
    }
}

pub fn refused(path: &Path, refusal: Refusal) -> PyErr {
    let path = path.display();
    match refusal {
        Refusal::Kept(reason) => PyFileExistsError::new_err(format!(
            "{path} {reason}: choose another name, or pass force=True to replace it"
        )),
        Refusal::Unwritable(cause) => {
            io::Error::new(cause.kind(), format!("cannot write to {path}: {cause}")).into()
        }
    }
}

fn memory() -> Memory {
    Memory::new(Options::default().memory_mib)
}
