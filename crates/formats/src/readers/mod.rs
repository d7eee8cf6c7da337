//! Reading a file: decompress it, decode its text, detect its format, and call that reader.

mod apgcode;
mod canvas;
mod catagolue;
mod database;
mod dblife;
mod detect;
mod encoding;
mod gzip;
mod life106;
mod link;
mod macrocell;
mod mcell;
mod mention;
mod notes;
mod opened;
mod plaintext;
mod post;
mod rle;
mod ron;
mod rule_alone;
mod rule_files;
mod rule_paths;
mod scatter;
mod script;
mod source;
mod split;
mod state_canvas;
mod table;
mod values;
mod zip;

use std::sync::atomic::Ordering::Relaxed;

pub use apgcode::is_code as is_apgcode;
pub use catagolue::is_address;
pub use encoding::text as decode_text;
use link::Payload;
pub use link::is_link;
pub use opened::Opened;
pub use rule_alone::read_rule_file;
pub use rule_files::RuleBytes;
use rule_files::RuleFiles;
pub use rule_paths::{RULE_ENDINGS, rule_stem};
use source::Source;
use vivarium_engine::job::{JobContext, finish};
use vivarium_engine::{Grid, Memory, Pattern, Rule, RuleFile, Scene};
pub use zip::{Archive, has_pattern_ending, is_zip, nearest_rule_file};

use super::shared::{Format, ReadError, Warning, copied_bytes};

/// Reads a pattern file or a share link, telling its format from its contents. Of several
/// patterns it reads the first, with a warning.
pub fn read(bytes: &[u8]) -> Result<Opened, ReadError> {
    Reader::new().read(bytes)
}

/// What a text's start says its format is. A board passes for a list.
pub async fn detect(bytes: &[u8], cx: &JobContext) -> Result<Format, ReadError> {
    let text = encoding::text(bytes, Memory::UNLIMITED, cx).await?;
    let mut source = Source::new(&text, Memory::UNLIMITED, cx);
    post::detach_rule_files(&mut source, None).await?;
    detect::unwrap(&mut source).await?;
    detect::format(&mut source).await
}

/// [`read`], with options.
///
/// ```
/// use vivarium_formats::Reader;
///
/// let file = b"#N Blinker\nx = 3, y = 1\n3o!\n#N Block\nx = 2, y = 2\n2o$2o!";
///
/// assert_eq!(Reader::new().pattern_names(file)?, ["Blinker", "Block"]);
/// assert_eq!(Reader::new().pattern(1).read(file)?.scene.pattern.population(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Reader<'a> {
    format: Option<Format>,
    /// Which of several patterns was asked for, from 0.
    index: Option<usize>,
    drops_marks: bool,
    rule: Option<&'a Rule>,
    memory: Memory,
    rule_files: RuleFiles<'a>,
    find_scene: fn(&str) -> Option<&'static Scene>,
}

impl Default for Reader<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Reader<'a> {
    /// A reader that does as [`read`] does.
    pub fn new() -> Self {
        Self {
            format: None,
            index: None,
            drops_marks: false,
            rule: None,
            memory: Memory::UNLIMITED,
            rule_files: RuleFiles::default(),
            find_scene: |_| None,
        }
    }

    /// Reads files as this format.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Reads the pattern at this place in [`Reader::pattern_names`], which counts from 0.
    pub fn pattern(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }

    /// Opens patterns under this rule, even those whose own rule would be refused.
    pub fn rule(self, rule: &'a Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// Opens a History or Super pattern under its base rule, with only its live cells.
    pub fn drop_marks(self) -> Self {
        Self { drops_marks: true, ..self }
    }

    /// Adds rule files that patterns may name. One that comes with the pattern wins.
    pub fn rule_files(mut self, files: &'a [RuleFile]) -> Self {
        self.rule_files.parsed = files;
        self
    }

    /// Looks up the name in a link such as `#pattern=acorn`. Pass `library::find_built_in`.
    pub fn named_scenes(self, find_scene: fn(&str) -> Option<&'static Scene>) -> Self {
        Self { find_scene, ..self }
    }

    /// Reads a pattern file or a share link.
    pub fn read(&self, bytes: &[u8]) -> Result<Opened, ReadError> {
        finish(async |cx| self.read_async(bytes, cx).await)
    }

    /// A name for each pattern in a file, a post or a zip. It is empty for a pattern that has none.
    /// The patterns are not read, so some may be damaged.
    pub fn pattern_names(&self, bytes: &[u8]) -> Result<Vec<String>, ReadError> {
        finish(async |cx| self.pattern_names_async(bytes, cx).await)
    }
}

/// Unstable: for the game and the command line.
#[doc(hidden)]
impl<'a> Reader<'a> {
    /// Sets what the file, its text and its cells must all fit in.
    pub fn memory(self, memory: Memory) -> Self {
        Self { memory, ..self }
    }

    /// Sets where to look for a rule file last of all.
    pub fn rule_folders(mut self, folders: RuleBytes<'a>) -> Self {
        self.rule_files.folders = Some(folders);
        self
    }

    /// [`Reader::pattern_names`], in slices.
    pub async fn pattern_names_async(
        &self,
        bytes: &[u8],
        cx: &JobContext,
    ) -> Result<Vec<String>, ReadError> {
        let unpacked = gzip::unpacked(bytes, self.memory, cx).await?;
        if !zip::is_zip(&unpacked) {
            return split::names(&unpacked, self.memory, cx).await;
        }
        let patterns = zip::Archive::open(&unpacked)?.patterns(self.memory, cx).await?;
        Ok(patterns.into_iter().map(|pattern| pattern.name).collect())
    }

    /// A rule, which may be that of one of the reader's files.
    pub fn parse_rule(&self, text: &str) -> Result<Rule, vivarium_engine::RuleError> {
        Rule::parse_with_files(text, &|stem| self.rule_files.find(stem, self.memory))
    }

    /// Applies the reader's options to a scene that was found by its name.
    pub fn open_named(&self, scene: Scene) -> Result<Opened, ReadError> {
        self.apply_options(Opened::named(scene))
    }

    /// Applies them to one of the `readings` of a picture, of which the likeliest is first.
    pub fn open_picture(
        &self,
        readings: &[Pattern],
        doubts: Vec<Warning>,
    ) -> Result<Opened, ReadError> {
        let cells = readings[self.chosen_of(readings.len())?].clone();
        let warnings = if self.index.is_none() { doubts } else { Vec::new() };
        let opened = Opened::new(Scene::new(cells), Format::Png);
        self.apply_options(Opened { warnings, pattern_count: readings.len(), ..opened })
    }

    fn apply_options(&self, opened: Opened) -> Result<Opened, ReadError> {
        self.chosen_of(opened.pattern_count)?;
        let rule = self.rule.unwrap_or(&opened.scene.rule);
        let base = (self.drops_marks && rule.has_marks()).then(|| rule.without_marks());
        let opened = opened.under(self.rule)?;
        if base.is_some() { opened.under(base.as_ref()) } else { Ok(opened) }
    }

    /// The place of the pattern to read, among `count`.
    fn chosen_of(&self, count: usize) -> Result<usize, ReadError> {
        match self.index.unwrap_or(0) {
            index if index < count => Ok(index),
            index => Err(ReadError::NoSuchPattern { number: index.saturating_add(1), count }),
        }
    }

    /// [`Reader::read`], in slices and with progress.
    pub async fn read_async(&self, bytes: &[u8], cx: &JobContext) -> Result<Opened, ReadError> {
        let unpacked = gzip::unpacked(bytes, self.memory, cx).await?;
        let memory = self.memory.less(bytes.len() + copied_bytes(&unpacked))?;
        let reader = Self { memory, ..self.clone() };
        let opened = match zip::is_zip(&unpacked) || self.format == Some(Format::Zip) {
            #[cfg(not(small_player))]
            true => reader.read_zip(&unpacked, cx).await?,
            _ => reader.read_text(&unpacked, cx).await?,
        };
        cx.report(1.0);
        self.apply_options(opened)
    }

    async fn read_zip(&self, bytes: &[u8], cx: &JobContext) -> Result<Opened, ReadError> {
        let archive = zip::Archive::open(bytes)?;
        let patterns = archive.patterns(self.memory, cx).await?;
        let (count, chosen) = (patterns.len(), &patterns[self.chosen_of(patterns.len())?]);
        let find = |stem: &str| archive.rule_file(stem, chosen.file, self.memory);
        let mut reader: Reader = self.clone();
        reader.format = self.format.filter(|&format| format != Format::Zip);
        reader.index = chosen.index;
        reader.rule_files.archive = Some(&find);
        let name = archive.file_name(chosen.file);
        let reading = async {
            let bytes = archive.contents(chosen.file, self.memory, cx).await?;
            let unpacked = gzip::unpacked(&bytes, self.memory, cx).await?;
            reader.memory = self.memory.less(bytes.len() + copied_bytes(&unpacked))?;
            reader.read_text(&unpacked, cx).await
        };
        let in_zip = |cause| ReadError::InZip { name: name.clone(), cause: Box::new(cause) };
        let mut opened = reading.await.map_err(in_zip)?;
        if count > 1 && self.index.is_none() {
            opened.warnings.push(Warning::OneOfSeveral { name, count });
        }
        Ok(Opened { format: Format::Zip, pattern_count: count, ..opened })
    }

    async fn read_text(&self, bytes: &[u8], cx: &JobContext) -> Result<Opened, ReadError> {
        let text = encoding::text(bytes, self.memory, cx).await?;
        let copied = copied_bytes(&text);
        let mut source = Source::new(&text, self.memory.less(copied)?, cx);
        (source.rule_override, source.rule_files) = (self.rule, self.rule_files.clone());
        let (mut count, mut chosen) = (0, None);
        let choose = |part| {
            chosen = chosen.or((count == self.index.unwrap_or(0)).then_some(part));
            count += 1;
        };
        split::patterns(&source, choose).await;
        if count > 1 {
            self.chosen_of(count)?;
        }
        // A lone pattern outside code tags has all the text around it for its comments.
        let chosen = chosen.filter(|part| count > 1 || part.is_in_tags);
        let post = post::detach_rule_files(&mut source, chosen.map(|part| part.text)).await?;
        let rule_files = source.rule_files.attached.len() - self.rule_files.attached.len();
        // A link may hold several patterns of its own.
        let reader = Self { index: self.index.filter(|_| count <= 1), ..self.clone() };
        let mut opened = reader.read_pattern(source, post).await?;
        if count > 1 {
            opened.pattern_count = count;
            let warning = Warning::SecondPattern { count };
            opened.warnings.extend(self.index.is_none().then_some(warning));
        }
        let has_lost_letters = copied > 0 && text.contains(char::REPLACEMENT_CHARACTER);
        opened.warnings.extend(has_lost_letters.then_some(Warning::LettersLost));
        let used = usize::from(opened.scene.rule.file().is_some());
        opened.has_unread_parts |= chosen.is_some() || rule_files > used;
        Ok(opened)
    }

    /// Reads one pattern, which is part of `post`.
    async fn read_pattern(&self, mut source: Source<'_>, post: &str) -> Result<Opened, ReadError> {
        let (has_rule, cx) = (source.has_rule.clone(), source.cx);
        detect::unwrap(&mut source).await?;
        let detected = match self.format {
            Some(format) => format,
            None => detect::format(&mut source).await?,
        };
        let unstated_rule = source.unstated_rule();
        let mut opened = match detected {
            Format::Ron => ron::read(source).await?,
            #[cfg(not(small_player))]
            Format::Rle if let Some(entry) = database::first_entry(&source).await => {
                database::read(source, entry).await?
            }
            Format::Rle => rle::read(source).await?,
            Format::Macrocell => macrocell::read(source, unstated_rule).await?,
            Format::Link => self.read_link(source).await?,
            Format::Plaintext | Format::Life105 => plaintext::read(source, detected).await?,
            #[cfg(not(small_player))]
            Format::Life106 => life106::read(source).await?,
            #[cfg(not(small_player))]
            Format::Board | Format::List => table::read(source, self.format).await?,
            #[cfg(not(small_player))]
            Format::Apgcode => apgcode::read(source).await?,
            #[cfg(not(small_player))]
            Format::MCell => mcell::read(source).await?,
            #[cfg(not(small_player))]
            Format::DbLife => dblife::read(source).await?,
            Format::Zip => return Err(ReadError::Zip),
            _ => return Err(ReadError::Unrecognised),
        };
        let is_scene = matches!(opened.format, Format::Ron | Format::Link);
        if !is_scene {
            script::follow(&mut opened, cx).await?;
            if let Some(other) = &mut opened.alternative {
                script::follow(other, cx).await?;
            }
        }
        let is_life = opened.scene.rule.with_grid(Grid::ENDLESS) == Rule::life();
        if !is_scene && self.rule.is_none() && is_life {
            let mentioned = mention::labelled_rule(&opened.scene.description)
                .or_else(|| (!has_rule.load(Relaxed)).then(|| mention::rule_in_prose(post))?);
            opened.warnings.extend(mentioned.map(|rule| Warning::RuleInComment { rule }));
        }
        Ok(opened)
    }

    async fn read_link(&self, source: Source<'_>) -> Result<Opened, ReadError> {
        let (text, format) = match link::payload(source.rest)? {
            Payload::Scene(text) => (text, Some(Format::Ron)),
            Payload::Pattern(text) => (text, None),
            Payload::Name(name) => {
                let scene = (self.find_scene)(&name).ok_or(ReadError::Named { name })?;
                return Ok(Opened::named(scene.clone()));
            }
        };
        let reader = Self { format, memory: source.memory, ..self.clone() };
        let opened = Box::pin(reader.read_text(text.as_bytes(), source.cx)).await?;
        Ok(Opened { format: Format::Link, ..opened })
    }
}
