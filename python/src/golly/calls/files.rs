//! Pattern files, and the folders that a script may ask for.

use std::path::{Path, PathBuf, absolute};

use pyo3::prelude::*;
use pyo3::types::PyList;
use vivarium_engine::{Cell, Memory, Scene, job};
use vivarium_formats::{Format, Reader, gzip, read_rule_file, write_async};
use vivarium_library::replacing::{Refusal, check_pattern};
use vivarium_library::{Folder, find_built_in, read_file, replace_file, rule_file};

use crate::error::limit;
use crate::files;
use crate::golly::cell_list::CellList;
use crate::golly::failure::failure;
use crate::golly::session::{HOME, Session, change, session};
use crate::waiting::finish;

calls!(
    open_pattern,
    open_rule,
    save,
    check_output,
    write_output,
    load,
    store,
    getpath,
    getinfo,
    rules_folder,
    use_rules_in
);

/// Replaces the layer with a file's pattern, rule and generation.
#[pyfunction]
fn open_pattern(py: Python, path: PathBuf) -> PyResult<()> {
    change(|session| {
        let scene = read_path(py, session, &path)?;
        let fitted = scene.pattern.bounds().map(|it| super::view::around(it, session.viewport));
        session.layer().camera = scene.camera.or(fitted).unwrap_or(HOME);
        session.universe().restart(scene);
        name_after(session, &path);
        Ok(())
    })
}

/// Sets the rule to that of a `.rule`, `.table` or `.tree` file.
#[pyfunction]
fn open_rule(path: PathBuf) -> PyResult<()> {
    let bytes = read_file(&path).map_err(failure)?;
    let file = job::finish(async |cx| read_rule_file(&path.to_string_lossy(), &bytes, cx).await);
    let rule = file.and_then(|file| file.rule());
    let rule = rule.map_err(failure)?;
    change(|session| {
        session.settings().suit(&rule);
        session.board().set_rule(rule);
        Ok(())
    })
}

/// Writes the layer as rle, mc, rle.gz or mc.gz, and names it after the file.
#[pyfunction]
#[pyo3(signature = (path, format, _remember=0, /))]
fn save(py: Python, path: PathBuf, format: &str, _remember: i64) -> PyResult<()> {
    let (kind, is_gzip) = match &*format.to_ascii_lowercase() {
        "rle" => (Format::Rle, false),
        "rle.gz" => (Format::Rle, true),
        "mc" => (Format::Macrocell, false),
        "mc.gz" => (Format::Macrocell, true),
        _ => return Err(failure(format_args!("save has no format \"{format}\""))),
    };
    change(|session| {
        let board = session.board();
        let (rule, generation) = (board.rule().clone(), board.generation());
        let scene = Scene { rule, generation, ..Scene::new(board.pattern()?.clone()) };
        write_path(py, &scene, (kind, is_gzip), &path, session.memory())?;
        name_after(session, &path);
        Ok(())
    })
}

/// Fails unless `write_output` could write there and lose no other work.
#[pyfunction]
fn check_output(path: PathBuf) -> PyResult<()> {
    files::check_folder(&path)?;
    check_pattern(&path, session()?.memory()).map_err(|refusal| match refusal {
        Refusal::Kept(reason) => failure(format_args!("{} {reason}", path.display())),
        other => files::refused(&path, other),
    })
}

/// Writes the layer for `--save`. Unlike `save`, it keeps the comments and the annotations.
#[pyfunction]
fn write_output(py: Python, path: PathBuf) -> PyResult<()> {
    let mut session = session()?;
    session.board().check_range()?;
    files::write(py, &Scene { behaviour: None, ..session.board().scene().clone() }, &path, true)
}

/// A file's cells, with their corner at 0, 0.
#[pyfunction]
#[pyo3(signature = (path, /))]
fn load(py: Python, path: PathBuf) -> PyResult<Bound<PyList>> {
    let session = session()?;
    at_origin(&read_path(py, &session, &path)?, session.memory())?.to_python(py)
}

/// Writes cells as RLE, under the current rule.
#[pyfunction]
#[pyo3(signature = (cells, path, _description=None, /))]
fn store(cells: &Bound<PyList>, path: PathBuf, _description: Option<&str>) -> PyResult<()> {
    let (list, mut session) = (CellList::from_python(cells)?, session()?);
    list.check(session.rule())?;
    let scene = Scene { rule: session.rule().clone(), ..Scene::new(list.to_pattern()?) };
    write_path(cells.py(), &scene, (Format::Rle, false), &path, session.memory())
}

/// The file that the layer was opened from or saved to, or `""`.
#[pyfunction]
fn getpath() -> PyResult<std::ffi::OsString> {
    Ok(session()?.settings().path.clone().into())
}

/// The pattern's comments, as the lines of an RLE file.
#[pyfunction]
fn getinfo() -> PyResult<String> {
    let mut session = session()?;
    let Scene { name, author, description, .. } = session.board().scene();
    let fields = [("N", name), ("O", author), ("C", description)].into_iter();
    let lines = fields.flat_map(|(tag, text)| text.lines().map(move |it| format!("#{tag} {it}\n")));
    Ok(lines.collect())
}

/// The folder of the player's rule files, which is in their data folder.
#[pyfunction]
fn rules_folder() -> Option<PathBuf> {
    Folder::home().rules()
}

/// Has rules looked for in this folder first.
#[pyfunction]
fn use_rules_in(folder: PathBuf) -> PyResult<()> {
    session().map(|mut session| session.rules.folders = vec![folder])
}

/// Reads a pattern in any format. Its rule may be a file in `folders`.
pub fn read_scene(
    py: Python,
    bytes: &[u8],
    folders: &[PathBuf],
    memory: Memory,
) -> PyResult<Scene> {
    let opened = finish(py, &None, async |cx| {
        let find = |stem: &str| rule_file(stem, folders, memory);
        let reader = Reader::new().memory(memory).named_scenes(find_built_in).rule_folders(&find);
        reader.read_async(bytes, cx).await
    })?;
    Ok(opened.map_err(failure)?.scene)
}

/// A scene's cells, with their corner at 0, 0.
pub fn at_origin(scene: &Scene, memory: Memory) -> PyResult<CellList> {
    let moved = scene.pattern.moved_to(Cell::default()).map_err(limit)?;
    CellList::from_pattern(&moved, &scene.rule, memory)
}

fn read_path(py: Python, session: &Session, path: &Path) -> PyResult<Scene> {
    let bytes = py.detach(|| read_file(path)).map_err(failure)?;
    let folders = session.rules.folders.iter().cloned().chain(path.parent().map(Path::to_owned));
    read_scene(py, &bytes, &Vec::from_iter(folders), session.memory())
}

fn write_path(
    py: Python,
    scene: &Scene,
    (format, is_gzip): (Format, bool),
    path: &Path,
    memory: Memory,
) -> PyResult<()> {
    finish(py, &None, async |cx| {
        let bytes = write_async(scene, format, memory, cx).await.map_err(failure)?.bytes;
        let bytes = if is_gzip { gzip(&bytes, cx).await } else { bytes };
        replace_file(path, &bytes).map_err(failure)
    })?
}

fn name_after(session: &mut Session, path: &Path) {
    session.layer().name = path.file_name().unwrap_or_default().to_string_lossy().into();
    session.settings().path = absolute(path).unwrap_or_else(|_| path.into());
}
