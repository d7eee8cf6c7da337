//! Takes a table's rows as a list of cells and as a board at once, until one reading fails.

use vivarium_engine::message::excerpt;
use vivarium_engine::{Cell, Grid, Memory, Pattern, Scene};

use super::tokens::{truth, ungrouped};
use crate::readers::canvas::Canvas;
use crate::readers::opened::Opened;
use crate::readers::scatter::Scatter;
use crate::readers::source::Source;
use crate::readers::values::coordinate;
use crate::shared::{Format, ReadError, Warning};

/// A reading that is still possible, or the text at which it failed and why.
type Reading<'a, T> = Result<T, (&'a str, ReadError)>;

pub struct Readings<'a> {
    list: Reading<'a, List<'a>>,
    board: Reading<'a, Board>,
    /// Which failure to report if both readings fail.
    likelier: Option<Format>,
    last_word: &'a str,
    row_length: usize,
}

impl<'a> Readings<'a> {
    pub fn new(wanted: Option<Format>, memory: Memory) -> Self {
        let unwanted = || ("", ReadError::NotABoard);
        let list = List { cells: Scatter::new(memory), x: None, has_rows: false, long_row: None };
        Self {
            list: (wanted != Some(Format::Board)).then_some(list).ok_or_else(unwanted),
            board: (wanted != Some(Format::List)).then(Board::default).ok_or_else(unwanted),
            likelier: wanted,
            last_word: "",
            row_length: 0,
        }
    }

    pub fn rule_out_board(&mut self) {
        self.board = Err(("", ReadError::NotABoard));
        self.likelier.get_or_insert(Format::List);
    }

    /// Whether both readings have failed. The first row is needed to choose the message.
    pub fn has_failed(&self) -> bool {
        self.list.is_err() && self.board.is_err() && self.likelier.is_some()
    }

    /// Adds a cell whose coordinates are labelled as such.
    pub fn cell(&mut self, x: &str, y: &str) -> Result<(), ReadError> {
        let cell = Cell::new(coordinate(x)?, coordinate(y)?);
        self.list.iter_mut().try_for_each(|list| Ok(list.cells.add(cell)?))
    }

    pub fn value(&mut self, word: &'a str) {
        (self.last_word, self.row_length) = (word, self.row_length + 1);
        attempt(&mut self.list, word, |list| list.value(word));
        attempt(&mut self.board, word, |board| board.value(word));
    }

    pub fn end_row(&mut self) {
        let length = std::mem::take(&mut self.row_length);
        // Where both readings fail at one word, all that came before it was 0s and 1s.
        let is_board = match (&self.list, &self.board) {
            (Err((list, _)), Err((board, _))) => length > 2 && std::ptr::eq(*list, *board),
            _ => length != 2 && self.board.is_ok(),
        };
        self.likelier.get_or_insert(if is_board { Format::Board } else { Format::List });
        if let Ok(Err(failure)) =
            self.list.as_mut().map(|list| list.end_row(length, self.last_word))
        {
            self.list = Err(failure);
        }
        attempt(&mut self.board, self.last_word, Board::end_row);
    }

    /// The reading that fits. If both do, a repeated row makes the board the likelier. A board that
    /// states its `corner` has no edges but those of its rule.
    pub async fn finish(
        self,
        scene: Scene,
        corner: Option<Cell>,
        source: &Source<'_>,
    ) -> Result<Opened, ReadError> {
        let as_list = async |list: List| {
            let pattern = list.cells.finish(source.cx).await?;
            Ok::<_, ReadError>(Opened::new(Scene { pattern, ..scene.clone() }, Format::List))
        };
        let as_board = async |board: Board| {
            let plane = Grid::plane(board.width, board.height);
            let has_grid = corner.is_some() || scene.rule.grid().is_bounded();
            let grid = if has_grid { scene.rule.grid() } else { plane };
            let pattern = board.pattern(corner.unwrap_or(plane.area().top_left()), source).await?;
            let scene = Scene { pattern, rule: scene.rule.with_grid(grid), ..scene.clone() };
            Ok::<_, ReadError>(Opened::new(scene, Format::Board))
        };
        match (self.list, self.board) {
            (Ok(list), Ok(board)) if board.width == 2 && !board.is_packed && corner.is_none() => {
                let rows = u128::from(board.height);
                let (list, board) = (as_list(list).await?, as_board(board).await?);
                let (mut first, second, warning) = match list.scene.pattern.population() == rows {
                    true => (list, board, Warning::CouldBeBoard),
                    false => (board, list, Warning::CouldBeList),
                };
                first.warnings.push(warning);
                Ok(Opened { alternative: Some(Box::new(second)), ..first })
            }
            (Ok(list), Ok(Board { height: 0, .. }) | Err(_)) => as_list(list).await,
            (_, Ok(board)) => as_board(board).await,
            (Err(list), Err(board)) => {
                let (place, cause) =
                    if self.likelier == Some(Format::Board) { board } else { list };
                Err(source.error(place, cause))
            }
        }
    }
}

fn attempt<'a, T>(
    reading: &mut Reading<'a, T>,
    word: &'a str,
    step: impl FnOnce(&mut T) -> Result<(), ReadError>,
) {
    if let Ok(Err(cause)) = reading.as_mut().map(step) {
        *reading = Err((word, cause));
    }
}

struct List<'a> {
    cells: Scatter,
    x: Option<i64>,
    has_rows: bool,
    /// The end of a first row that holds many pairs, which is fine only if no other follows.
    long_row: Option<&'a str>,
}

impl<'a> List<'a> {
    fn value(&mut self, word: &str) -> Result<(), ReadError> {
        let number =
            coordinate(word).or_else(|error| coordinate(&ungrouped(word).ok_or(error)?))?;
        match self.x.take() {
            Some(x) => self.cells.add(Cell::new(x, number))?,
            None => self.x = Some(number),
        }
        Ok(())
    }

    fn end_row(&mut self, length: usize, last_word: &'a str) -> Reading<'a, ()> {
        if self.x.is_some() || self.long_row.is_some() || (length > 2 && self.has_rows) {
            return Err((self.long_row.unwrap_or(last_word), ReadError::NotAPair));
        }
        (self.has_rows, self.long_row) = (true, Some(last_word).filter(|_| length > 2));
        Ok(())
    }
}

/// A file is too short to hold 2^32 cells in a row, or as many rows.
#[derive(Default)]
struct Board {
    /// Each row starts a new word.
    words: Vec<u32>,
    width: u32,
    height: u32,
    column: u32,
    /// Whether the rows are written with no separators, as in `0110`.
    is_packed: bool,
}

impl Board {
    fn value(&mut self, word: &str) -> Result<(), ReadError> {
        let is_packed = word.len() > 1 && word.bytes().all(|byte| byte == b'0' || byte == b'1');
        let not_a_state = || ReadError::NotAState { found: excerpt(word) };
        if self.words.is_empty() {
            self.is_packed = is_packed;
        } else if is_packed != self.is_packed || (is_packed && self.column > 0) {
            return Err(not_a_state());
        }
        if is_packed {
            word.bytes().for_each(|digit| self.push(digit == b'1'));
        } else {
            self.push(truth(word).ok_or_else(not_a_state)?);
        }
        Ok(())
    }

    fn push(&mut self, alive: bool) {
        let bit = self.column % 32;
        match self.words.last_mut() {
            Some(word) if bit > 0 => *word |= u32::from(alive) << bit,
            _ => self.words.push(alive.into()),
        }
        self.column += 1;
    }

    fn end_row(&mut self) -> Result<(), ReadError> {
        let found = std::mem::take(&mut self.column);
        if self.height > 0 && found != self.width {
            return Err(ReadError::Ragged { found, expected: self.width });
        }
        (self.width, self.height) = (found, self.height + 1);
        Ok(())
    }

    async fn pattern(&self, corner: Cell, source: &Source<'_>) -> Result<Pattern, ReadError> {
        let (memory, cx) = (source.memory.less(size_of_val(&self.words[..]))?, source.cx);
        let (left, top) = corner.wide();
        let (mut canvas, per_row) =
            (Canvas::new(left, top, memory, cx), self.width.div_ceil(32) as usize);
        for (index, &word) in self.words.iter().enumerate() {
            if index % per_row == 0 {
                canvas.move_to(left, top + (index / per_row) as i128).await?;
            }
            canvas.push(word, 32)?;
            if index % 16_384 == 16_383 {
                cx.yield_now().await;
            }
        }
        canvas.finish().await
    }
}
