//! The class `Pattern`, and `read`. Their comments are Python's docstrings.

use std::path::PathBuf;
use std::sync::OnceLock;

use pyo3::IntoPyObjectExt;
use pyo3::basic::CompareOp;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyIterator, PyList, PySlice, PyString, PyTuple, PyType};
use vivarium_analysis::EngineCache;
use vivarium_engine::{Cell, Limit, Options, Pattern as Cells, Rule, Scene};
use vivarium_finder::copies::Lookup;
use vivarium_formats::Format;
use vivarium_library::ReadOptions;

use crate::arguments::{self, Area, Generations, check_fit};
use crate::error::{invalid, limit, out_of_step, warn};
use crate::stepping::{self, Repetition};
use crate::waiting::{self, Progress};
use crate::{arrays, background, files, hashing, parts};

/// Opens a file in any format, a built-in or saved scene by name, a share link or an apgcode.
///
/// `rule` replaces the pattern's own. `format` is for a file whose contents do not tell it. `index`
/// chooses among the patterns of a file that has several, from 0.
#[pyfunction]
#[pyo3(signature = (source, *, rule=None, format=None, index=None, progress=None))]
pub fn read(
    py: Python,
    source: PathBuf,
    rule: Option<String>,
    format: Option<&str>,
    index: Option<usize>,
    progress: Progress,
) -> PyResult<Pattern> {
    let format = format.map(|name| files::format(name, Format::ALL)).transpose()?;
    let options = ReadOptions { format, index, ..files::options(rule) };
    files::read(py, source, options, &progress).map(Pattern::from)
}

/// Cells under a rule, at a generation. It never changes: each method returns another.
///
/// `cells` is text in any format, such as "bo$2bo$3o!"; or an iterable of (x, y); or a dict from
/// those to states. The rule is the text's own, or Life, unless `rule` is given.
///
/// `p[100]` is `p.advance(100)`, `p[x, y]` is a cell's state, and `p[x0:x1, y0:y1]` is a part.
/// `|` or `+`, `&`, `-`, `^` and `<=` work as on sets of cells. Where both have a cell, `|` takes its
/// state from the right and `&` from the left, and `<=` needs the same state.
#[pyclass(frozen, module = "vivarium_life")]
pub struct Pattern {
    pub scene: Scene,
    hash: OnceLock<u64>,
    repetition: OnceLock<Repetition>,
}

#[pymethods]
impl Pattern {
    #[new]
    #[pyo3(signature = (cells=None, rule=None))]
    fn new(py: Python, cells: Option<&Bound<PyAny>>, rule: Option<String>) -> PyResult<Self> {
        let listed = |cells| Self::checked(cells, &arguments::rule(rule.as_deref())?, 0);
        let text = match cells {
            None => &[],
            Some(text) if text.is_instance_of::<PyString>() => text.extract::<&str>()?.as_bytes(),
            Some(bytes) if bytes.is_instance_of::<PyBytes>() => bytes.extract()?,
            Some(other) if other.is_instance_of::<Self>() => {
                let other = other.cast::<Self>()?.get();
                return rule.map_or(Ok(other.scene.clone().into()), |it| other.with_rule(&it));
            }
            Some(cells) => return listed(arguments::cells(cells)?),
        };
        if text.is_empty() {
            return listed(Cells::new());
        }
        // One row with no header has too little to tell its format by.
        let is_row = text.ends_with(b"!") && !text.contains(&b'\n');
        let options = ReadOptions { format: is_row.then_some(Format::Rle), ..files::options(rule) };
        files::parse(py, text, &options).map(Self::from)
    }

    /// The pattern of a two-dimensional array of states, with `array[0, 0]` at (`x`, `y`).
    ///
    /// That is by default (0, 0), or the corner of a bounded grid.
    #[staticmethod]
    #[pyo3(signature = (array, x=None, y=None, *, rule=None))]
    fn from_numpy(
        array: &Bound<PyAny>,
        x: Option<i128>,
        y: Option<i128>,
        rule: Option<&str>,
    ) -> PyResult<Self> {
        let rule = arguments::rule(rule)?;
        let (grid, (left, top)) = (rule.grid(), rule.grid().area().top_left().wide());
        let x = x.unwrap_or(if grid.width() == 0 { 0 } else { left });
        let y = y.unwrap_or(if grid.height() == 0 { 0 } else { top });
        Self::checked(arrays::pattern(array, arguments::cell(x, y)?)?, &rule, 0)
    }

    /// The number of live cells. The marks of a History rule are not among them.
    #[getter]
    fn population(&self) -> u128 {
        self.scene.rule.population_of(self.cells_now())
    }

    /// `(x, y, width, height)` of the cells, or None if there are none.
    #[getter]
    fn bounding_box(&self) -> Option<Area> {
        self.cells_now().bounds().map(arguments::area)
    }

    /// The rule, such as "B3/S23".
    #[getter]
    fn rule(&self) -> String {
        self.scene.rule.to_string()
    }

    /// How many generations have passed.
    #[getter]
    fn generation(&self) -> u128 {
        self.scene.generation
    }

    /// The name that its file gave it, or "".
    #[getter]
    fn name(&self) -> &str {
        &self.scene.name
    }

    /// The comments in its file, or "".
    #[getter]
    fn description(&self) -> &str {
        &self.scene.description
    }

    /// The fewest generations after which the whole pattern is back, or None if it is not seen to be.
    #[getter]
    fn period(&self, py: Python) -> PyResult<Option<u64>> {
        Ok(self.repetition(py)?.motion.map(|it| it.period))
    }

    /// How far right and down it moves in a period, or None if it has none.
    #[getter]
    fn displacement(&self, py: Python) -> PyResult<Option<(i64, i64)>> {
        Ok(self.repetition(py)?.motion.map(|it| (it.dx, it.dy)))
    }

    /// Catagolue's code for a still life, an oscillator or a spaceship, or else None.
    #[getter]
    fn apgcode(&self, py: Python) -> PyResult<Option<&str>> {
        Ok(self.repetition(py)?.apgcode.as_deref())
    }

    /// The pattern so many generations later.
    #[pyo3(signature = (generations=Generations(1), *, progress=None))]
    #[pyo3(text_signature = "($self, generations=1, *, progress=None)")]
    fn advance(&self, py: Python, generations: Generations, progress: Progress) -> PyResult<Self> {
        let (Generations(generations), scene) = (generations, self.scene.clone());
        let is_quick = EngineCache::suits(&scene, generations);
        let work = async move |cx: &_| {
            stepping::advanced(&scene, generations, Options::default(), cx).await
        };
        let later = match is_quick {
            true => waiting::finish(py, &progress, work),
            false => background::finish(py, &progress, work),
        };
        later?.map(Self::from).map_err(limit)
    }

    /// The same cells under another rule. States that it has no use for are dropped or become 1.
    fn with_rule(&self, rule: &str) -> PyResult<Self> {
        let rule = arguments::rule(Some(rule))?;
        Self::checked(self.scene.rule.convert(self.cells_now(), &rule), &rule, self.generation())
    }

    /// The pattern moved `dx` cells to the right and `dy` down.
    fn shift(&self, py: Python, dx: i128, dy: i128) -> PyResult<Self> {
        let Some(bounds) = self.cells_now().bounds() else { return self.with(Cells::new()) };
        let (x, y) = bounds.top_left().wide();
        self.moved_to(py, x.saturating_add(dx), y.saturating_add(dy))
    }

    /// The pattern with the top-left corner of its bounding box at (`x`, `y`).
    #[pyo3(signature = (x=0, y=0))]
    fn moved_to(&self, py: Python, x: i128, y: i128) -> PyResult<Self> {
        let corner = arguments::cell(x, y)?;
        self.changed(py, move |cells| cells.moved_to(corner))
    }

    /// The pattern with the middle of its bounding box at (0, 0).
    fn centre(&self, py: Python) -> PyResult<Self> {
        let (x, y) = self.cells_now().bounds().map_or((0, 0), |bounds| bounds.centre().wide());
        self.shift(py, -x, -y)
    }

    /// The pattern turned or flipped about the cell (0, 0).
    ///
    /// The names are "rcw" (or "rot270"), "rccw" ("rot90"), "rot180" ("flip"), "flip_x", "flip_y",
    /// "swap_xy" ("transpose"), "swap_xy_flip" and "identity". Hexagons turn by a sixth.
    fn transform(&self, py: Python, name: &str) -> PyResult<Self> {
        let (transform, rule) = (arguments::transform(name)?, self.scene.rule.clone());
        self.changed(py, move |cells| rule.turn(cells, transform))
    }

    /// `p(dx, dy)` shifts, `p(name)` transforms, and `p(name, dx, dy)` does one and then the other.
    #[pyo3(signature = (*how))]
    fn __call__(&self, py: Python, how: &Bound<PyTuple>) -> PyResult<Self> {
        match how.len() {
            1 => self.transform(py, how.get_item(0)?.extract()?),
            2 => how.extract().and_then(|(dx, dy)| self.shift(py, dx, dy)),
            3 => {
                let (name, dx, dy): (String, _, _) = how.extract()?;
                self.transform(py, &name)?.shift(py, dx, dy)
            }
            _ => Err(PyTypeError::new_err("a pattern takes (dx, dy), (name) or (name, dx, dy)")),
        }
    }

    /// Its separate pieces, row by row. Cells up to `reach` apart belong together.
    #[pyo3(signature = (reach=1))]
    fn components(&self, py: Python, reach: u64) -> PyResult<Vec<Self>> {
        self.with_each(parts::components(py, &self.scene, reach)?)
    }

    /// A pattern with a cell (dx, dy) wherever `part.shift(dx, dy)` is in this one.
    ///
    /// The part can be up to 256 cells wide and high. With `isolated`, no other cell may touch the part.
    #[pyo3(name = "match", signature = (part, *, isolated=false))]
    fn shifts_of(&self, py: Python, part: &Self, isolated: bool) -> PyResult<Self> {
        let shifts = parts::shifts(py, self.cells_now(), self.lookup(part, isolated))?;
        Ok(Scene::new(shifts).into())
    }

    /// Each copy of `part` in any orientation and phase, row by row.
    #[pyo3(signature = (part, *, isolated=true, progress=None))]
    fn copies(
        &self,
        py: Python,
        part: &Self,
        isolated: bool,
        progress: Progress,
    ) -> PyResult<Vec<Self>> {
        let copies = parts::copies(py, self.cells_now(), self.lookup(part, isolated), &progress)?;
        self.with_each(parts::separately(py, copies)?)
    }

    /// The pattern with `new` in place of each of the `copies` of `old`.
    ///
    /// Its middle goes on the copy's, and it is turned as the copy is and put in the same phase.
    #[pyo3(signature = (old, new, *, isolated=true, progress=None))]
    fn replace(
        &self,
        py: Python,
        old: &Self,
        new: &Self,
        isolated: bool,
        progress: Progress,
    ) -> PyResult<Self> {
        let mut lookup = self.lookup(old, isolated);
        lookup.replacement = Some(self.converted(new));
        let copies = parts::copies(py, self.cells_now(), lookup, &progress)?;
        self.changed(py, move |board| Ok(copies.replaced(board)))
    }

    /// The (x, y) of each cell that is not in state 0, row by row.
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        for (Cell { x, y }, _) in arrays::listed(py, self.cells_now())? {
            py.check_signals().and_then(|()| list.append((x, y)))?;
        }
        Ok(list)
    }

    /// A dict from each of those to its state.
    fn states<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        for (Cell { x, y }, state) in arrays::listed(py, self.cells_now())? {
            py.check_signals().and_then(|()| dict.set_item((x, y), state))?;
        }
        Ok(dict)
    }

    /// `cells()` as a NumPy array with two columns.
    fn coords<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        arrays::coordinates(py, self.cells_now())
    }

    /// The states as a NumPy array, indexed by [row, column].
    ///
    /// It covers the bounding box, or `area`, which is (x, y, width, height).
    #[pyo3(signature = (area=None))]
    fn to_numpy<'py>(
        &self,
        py: Python<'py>,
        area: Option<[i64; 4]>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let area = area.map(arguments::rect).transpose()?.or(self.cells_now().bounds());
        arrays::states(py, self.cells_now(), area)
    }

    /// The pattern as "rle", "ron", "macrocell", "plaintext", "life106" or "board".
    #[pyo3(signature = (format="rle"))]
    fn text(&self, py: Python, format: &str) -> PyResult<String> {
        let written = files::written(py, &self.scene, files::format(format, Format::WRITABLE)?)?;
        warn(py, &written.warnings)?;
        String::from_utf8(written.bytes).map_err(invalid)
    }

    /// Saves it as .rle, .ron, .mc, .cells, .lif or .json, with or without .gz.
    ///
    /// Without `force`, it replaces only a file of one pattern, and must keep the rule and the states.
    #[pyo3(signature = (path, *, force=false))]
    fn write(&self, py: Python, path: PathBuf, force: bool) -> PyResult<()> {
        files::write(py, &self.scene, &path, force)
    }

    /// A link that opens it in the Vivarium at the address `site`.
    fn link(&self, py: Python, site: &str) -> PyResult<String> {
        py.detach(|| vivarium_formats::link(&self.scene, site)).map_err(files::unwritten)
    }

    fn __getitem__(&self, py: Python, index: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        if index.is_instance_of::<PySlice>() {
            return Err(PyTypeError::new_err("a part of a pattern is p[x0:x1, y0:y1]"));
        } else if !index.is_instance_of::<PyTuple>() {
            return self.advance(py, index.extract()?, None)?.into_py_any(py);
        }
        let (x, y): (Bound<PyAny>, Bound<PyAny>) = index.extract()?;
        if !x.is_instance_of::<PySlice>() && !y.is_instance_of::<PySlice>() {
            return self
                .cells_now()
                .state(arguments::cell(x.extract()?, y.extract()?)?)
                .into_py_any(py);
        }
        let part = arguments::sliced(&x, &y)?.map(|area| self.cells_now().cropped(area));
        self.with(part.unwrap_or_default())?.into_py_any(py)
    }

    fn __contains__(&self, cell: (i128, i128)) -> bool {
        Cell::checked(cell.0, cell.1).is_ok_and(|cell| self.cells_now().contains(cell))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.cells(py)?.try_iter()
    }

    fn __bool__(&self) -> bool {
        !self.cells_now().is_empty()
    }

    fn __or__(&self, py: Python, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Cells::union)
    }

    fn __add__(&self, py: Python, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Cells::union)
    }

    fn __and__(&self, py: Python, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Cells::intersection)
    }

    fn __sub__(&self, py: Python, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Cells::difference)
    }

    fn __xor__(&self, py: Python, other: &Self) -> PyResult<Self> {
        self.combined(py, other, |ours, theirs| {
            ours.difference(theirs).union(&theirs.difference(ours))
        })
    }

    fn __richcmp__(&self, other: &Self, how: CompareOp) -> bool {
        let (ours, theirs) = (self.cells_now(), other.cells_now());
        let has_same_rule = self.rule_now() == other.rule_now();
        let is_within =
            |part: &Cells, whole: &Cells| has_same_rule && whole.intersection(part) == *part;
        match how {
            CompareOp::Eq => has_same_rule && ours == theirs,
            CompareOp::Ne => !self.__richcmp__(other, CompareOp::Eq),
            CompareOp::Le => is_within(ours, theirs),
            CompareOp::Ge => is_within(theirs, ours),
            CompareOp::Lt => ours != theirs && is_within(ours, theirs),
            CompareOp::Gt => ours != theirs && is_within(theirs, ours),
        }
    }

    fn __hash__(&self) -> u64 {
        *self.hash.get_or_init(|| hashing::hash(self.cells_now()))
    }

    /// A pickle holds a RON scene, which every later version reads.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Vec<u8>,))> {
        Ok((py.get_type::<Self>(), (files::written(py, &self.scene, Format::Ron)?.bytes,)))
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(invalid("an array of a pattern is always a copy"));
        }
        let array = self.to_numpy(py, None)?;
        dtype.into_iter().try_fold(array, |array, dtype| array.call_method1("astype", (dtype,)))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let Scene { name, rule, generation, .. } = &self.scene;
        let name = match name.is_empty() {
            true => String::new(),
            false => format!(" {}", PyString::new(py, name).repr()?),
        };
        let population = self.population();
        Ok(format!("<Pattern{name}: population {population} at generation {generation}, {rule}>"))
    }

    #[pyo3(signature = (**_options))]
    fn _repr_mimebundle_<'py>(
        this: &Bound<'py, Self>,
        _options: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("vivarium_life._notebook")?.call_method1("mimebundle", (this,))
    }
}

impl Pattern {
    fn checked(cells: Cells, rule: &Rule, generation: u128) -> PyResult<Self> {
        check_fit(&cells, rule)?;
        Ok(Scene { rule: rule.clone(), generation, ..Scene::new(cells) }.into())
    }

    fn cells_now(&self) -> &Cells {
        &self.scene.pattern
    }

    /// A B0 rule acts otherwise from an odd generation.
    fn rule_now(&self) -> Rule {
        self.scene.rule.at(self.scene.generation)
    }

    /// Other cells under this rule, at this generation.
    fn with(&self, cells: Cells) -> PyResult<Self> {
        Self::checked(cells, &self.scene.rule, self.scene.generation)
    }

    fn with_each(&self, parts: Vec<Cells>) -> PyResult<Vec<Self>> {
        parts.into_iter().map(|cells| self.with(cells)).collect()
    }

    fn changed(
        &self,
        py: Python,
        change: impl FnOnce(&Cells) -> Result<Cells, Limit> + Send + 'static,
    ) -> PyResult<Self> {
        let cells = self.cells_now().clone();
        let changed = background::on_cells(py, cells.population(), move || change(&cells))?;
        self.with(changed.map_err(limit)?)
    }

    fn combined(
        &self,
        py: Python,
        other: &Self,
        how: fn(&Cells, &Cells) -> Cells,
    ) -> PyResult<Self> {
        let (ours, theirs) = (self.cells_now(), other.cells_now());
        if !ours.is_empty() && !theirs.is_empty() && self.rule_now() != other.rule_now() {
            return Err(invalid(match [self.rule(), other.rule()] {
                [rule, _] if self.scene.rule == other.scene.rule => return Err(out_of_step(&rule)),
                [rule, same] if rule == same => format!("two different rules are named {rule}"),
                [first, second] => format!("the rules {first} and {second} differ: use with_rule"),
            }));
        }
        let source = if ours.is_empty() && !theirs.is_empty() { other } else { self };
        source.with(py.detach(|| how(ours, theirs)))
    }

    /// The cells of `other`, in the states of this rule.
    fn converted(&self, other: &Self) -> Cells {
        other.scene.rule.convert(other.cells_now(), &self.scene.rule)
    }

    fn lookup(&self, part: &Self, is_isolated: bool) -> Lookup {
        let mut lookup = Lookup::new(&self.converted(part), &self.rule_now());
        lookup.may_touch = !is_isolated;
        lookup
    }

    fn repetition(&self, py: Python) -> PyResult<&Repetition> {
        if let Some(known) = self.repetition.get() {
            return Ok(known);
        }
        let work = async |cx: &_| stepping::repetition(&self.scene, &Options::default(), cx).await;
        let found = waiting::finish(py, &None, work)?.map_err(limit)?;
        Ok(self.repetition.get_or_init(|| found))
    }
}

impl From<Scene> for Pattern {
    fn from(scene: Scene) -> Self {
        Self { scene, hash: OnceLock::new(), repetition: OnceLock::new() }
    }
}
