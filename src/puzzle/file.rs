//! A puzzle file, and the settings that replace its parameters.

use std::fmt::Display;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use toml::de::DeTable;

use super::builtin::is_plain;
use super::excerpts::Excerpts;
use super::lowering::{Form, Lowering};
use super::params::{self, Override};
use super::rules::{Change, Rebuild};
use super::show::Show;
use super::table::{Document, Table};
use super::{BUILT_IN, Puzzle, Rules, general, river};
use crate::expr::{Mistake, Text, normal_name};
use crate::files::read::{decode, open, read_to_end};
use crate::graph::About;
use crate::text::{free_name, nearest};
use crate::{Context, Error, Limits, Pacer, Progress, Result};

/// The text of a puzzle, whose parameters can still be [set](Self::set).
///
/// ```
/// use stategraph::{Limits, PuzzleFile};
///
/// let puzzle = PuzzleFile::builtin("hanoi")?.set("discs", 4).build()?;
/// assert_eq!(puzzle.explore(&Limits::default())?.state_count(), 81);
/// # Ok::<(), stategraph::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PuzzleFile {
    origin: String,
    text: Arc<str>,
    settings: Vec<(String, String)>,
    goals: Vec<String>,
    reads_symmetries: bool,
}

impl PuzzleFile {
    /// The size of the largest file that is taken as a puzzle.
    pub const MOST_BYTES: usize = 2 << 20;

    /// The file of this name in [`BUILT_IN`].
    pub fn builtin(name: &str) -> Result<Self> {
        if let Some((_, text)) = BUILT_IN.iter().find(|(known, _)| *known == name) {
            return Ok(Self::from_text(name, text));
        }
        let names = || BUILT_IN.iter().map(|(known, _)| *known);
        let likely = nearest(name, names()).or_else(|| names().find(|known| known.contains(name)));
        let help = likely.map_or(String::new(), |likely| format!("; did you mean `{likely}`?"));
        Err(Error::input(format!("there is no built-in puzzle called `{name}`{help}")))
    }

    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let mut bytes = Vec::new();
        read_to_end(
            open(path)?.take(Self::MOST_BYTES as u64 + 1),
            path,
            &mut bytes,
            &Pacer::default(),
        )?;
        Self::read(&bytes, path)
    }

    /// Like [`open`](Self::open), for the bytes of a file that is already in memory.
    pub fn read(bytes: &[u8], path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        check_size(path.display(), bytes.len())?;
        Ok(Self::from_text(path.display(), decode(bytes, path)?))
    }

    /// A puzzle in TOML. Errors call it `origin`, and so does a graph if the text has no `name`.
    pub fn from_text(origin: impl Display, text: impl AsRef<str>) -> Self {
        Self {
            origin: origin.to_string(),
            text: text.as_ref().into(),
            settings: Vec::new(),
            goals: Vec::new(),
            reads_symmetries: false,
        }
    }

    /// What errors call the file.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// Replaces a parameter with an expression, such as `4` or `"[3, 5]"`, or one under `[text]`
    /// with the value as it is. Later parameters follow it.
    pub fn set(mut self, name: &str, value: impl Display) -> Self {
        self.settings.retain(|(earlier, _)| earlier != name);
        self.settings.push((name.into(), value.to_string()));
        self
    }

    /// [Sets](Self::set) some parameters as a command line does: a value `@FILE` is the text of
    /// that file, and `@@` at the start stands for `@`.
    pub fn set_all(self, settings: &[(String, String)]) -> Result<Self> {
        settings.iter().try_fold(self, |file, (name, value)| {
            let Some(path) = Self::file_in(value) else {
                return Ok(file.set(
                    name,
                    value.strip_prefix('@').filter(|it| !it.is_empty()).unwrap_or(value),
                ));
            };
            let help = |error| {
                Error::input(format!("{error}\nFor a value that begins with `@`, write `@@`."))
            };
            let read = Self::open(path)
                .map_err(|error| if path.exists() { error } else { help(error) })?;
            Ok(file.set(name, read.text.trim_end_matches(['\r', '\n'])))
        })
    }

    /// Replaces the goal: a state is one if any of these expressions holds in it. With none, the
    /// file's own goal stands.
    pub fn with_goals(self, goals: &[impl ToString]) -> Self {
        Self { goals: goals.iter().map(ToString::to_string).collect(), ..self }
    }

    /// The file that a setting's value names, if it names one.
    pub(crate) fn file_in(value: &str) -> Option<&Path> {
        value
            .strip_prefix('@')
            .filter(|path| !path.is_empty() && !path.starts_with('@'))
            .map(Path::new)
    }

    /// Whether `name` is a parameter under `[text]`.
    pub fn is_text(&self, name: &str) -> bool {
        DeTable::parse(&self.text).is_ok_and(|file| span_of(file.get_ref(), "text", name).is_some())
    }

    /// Checks what no choice of values can mend: that the text is TOML, and that each setting
    /// names a parameter.
    pub fn check_settings(&self) -> Result<()> {
        self.with_table(|table, settings, _| params::with_settings(table, settings).map(drop))
    }

    /// The number that `expression` comes to, if it does not rest on the `unsettled` parameters.
    pub(crate) fn evaluate(
        &self,
        expression: &str,
        unsettled: &[&str],
        limits: &Limits,
    ) -> Result<i64> {
        self.with_table(|table, settings, source| {
            let text = Text::at(source.push("range", expression), expression);
            params::evaluate(
                &mut Lowering::new(table, Pacer::new(limits))?,
                table,
                settings,
                unsettled,
                &text,
            )
        })
    }

    /// Checks the whole file and compiles its rules.
    pub fn build(&self) -> Result<Puzzle> {
        self.build_within(&Limits::default())
    }

    /// Like [`build`](Self::build), but it can be cancelled or run out of time, and
    /// [notes](Limits::on_note) what looks like a slip, such as a comparison that can never hold.
    pub fn build_within(&self, limits: &Limits) -> Result<Puzzle> {
        const KEYS: [&str; 13] = [
            "name",
            "description",
            "define",
            "text",
            "params",
            "refuse",
            "river",
            "goal",
            "state",
            "forbid",
            "move",
            "show",
            "symmetry",
        ];
        let (pacer, progress) =
            (Pacer::new(limits), Progress::Opening { what: "the puzzle".into() });
        pacer.checkpoint(progress.clone())?;
        let built = self.with_table(|table, settings, source| {
            table.allow(&KEYS)?;
            let mut lowering = Lowering::new(table, Pacer::new(&pacer))?;

            for goal in &self.goals {
                let text = Text::at(source.push("condition", goal), goal);
                lowering.other_goals.push(text);
            }
            lowering.reads_symmetries = self.reads_symmetries;
            let stem = Path::new(&self.origin).file_stem().unwrap_or_default().to_string_lossy();
            let text = |key| table.get(key).map_or(Ok(""), |entry| entry.string().map(str::trim));
            let mut about = About {
                name: Some(text("name")?).filter(|name| !name.is_empty()).unwrap_or(&stem).into(),
                description: text("description")?.into(),
                ..About::default()
            };
            params::define(&mut lowering, table, settings, &mut about)?;
            let declared = table.named("symmetry")?;
            declared.iter().try_for_each(|entry| entry.string().map(drop))?;
            let form = match table.get("river") {
                Some(entry) => river::lower(&mut lowering, table, entry)?,
                None => general::lower(&mut lowering, table)?,
            };
            let (show, source) = (Show::read(&mut lowering, table)?, source.clone());
            lowering
                .unroller
                .doubts
                .iter()
                .for_each(|doubt| pacer.note(source.error(doubt).to_string()));
            let Form { start, goal, forbidden, sorting, symmetries, look } = form;
            let (program, moves) = (lowering.unroller.program, lowering.moves);
            let (mut columns, taken) = (look.columns(), &mut Default::default());
            columns
                .iter_mut()
                .for_each(|column| column.name = free_name(column.name.clone(), taken));
            let file = self.clone();
            let rebuilt: Rebuild = Box::new(move |change, limits| {
                let file = match change {
                    Change::Goal(goal) => {
                        Self { reads_symmetries: false, ..file.clone() }.with_goals(&[goal])
                    }
                    Change::ReadSymmetries => Self { reads_symmetries: true, ..file.clone() },
                };
                // What there is to say about the rest of the file has been said.
                file.build_within(&limits.clone().on_note(|_| {}))
            });
            let rules = Rules {
                has_symmetries: !declared.is_empty(),
                symmetries,
                rebuilt,
                about,
                program,
                start,
                goal,
                forbidden,
                moves,
                sorting,
                look,
                show,
                columns,
                source,
            };
            Ok(Puzzle(Arc::new(rules)))
        });
        pacer.poll().during(|| progress).and(built)
    }

    /// The text, with each setting written in.
    pub fn text(&self) -> String {
        self.settings.iter().fold(self.text.to_string(), |mut text, (name, value)| {
            let find = |table| span_of(DeTable::parse(&text).ok()?.get_ref(), table, name);
            if let Some(span) = find("params") {
                let plain = value.trim().parse().ok().filter(is_plain);
                text.replace_range(span, &plain.unwrap_or(value.trim().into()).to_string());
            } else if let Some(span) = find("text") {
                text.replace_range(
                    span,
                    &toml::Value::from(value.replace("\r\n", "\n")).to_string(),
                );
            }
            text
        })
    }

    fn with_table<T>(
        &self,
        read: impl FnOnce(Table, &[Override], &mut Excerpts) -> Result<T, Mistake>,
    ) -> Result<T> {
        check_size(&self.origin, self.text.len())?;
        let mut source = Excerpts::default();
        source.push(&self.origin, &self.text);
        let mut settings = Vec::new();
        for (name, value) in &self.settings {
            let written = format!("{name}={value}");
            check_size(format!("the value of `{name}`"), written.len())?;
            let text = Text::at(source.push("setting", &written), &written);
            settings.push(Override {
                name: text.slice(0..name.len()),
                value: text.slice(name.len() + 1..written.len()),
            });
        }
        Document::parse(&self.text)
            .and_then(|document| read(document.table(), &settings, &mut source))
            .map_err(|mistake| source.error(&mistake))
    }
}

/// Where a file has the value of `name` in `table`.
fn span_of(file: &DeTable, table: &str, name: &str) -> Option<Range<usize>> {
    let entries = file.get(table)?.get_ref().as_table()?;
    entries
        .iter()
        .find(|(key, _)| normal_name(key.get_ref()) == normal_name(name))
        .map(|(_, value)| value.span())
}

fn check_size(origin: impl Display, bytes: usize) -> Result<()> {
    if bytes > PuzzleFile::MOST_BYTES {
        return Err(Error::input(format!(
            "{origin} passes the limit of {} MiB for a puzzle",
            PuzzleFile::MOST_BYTES >> 20
        )));
    }
    Ok(())
}

impl Puzzle {
    /// The puzzle of this name in [`BUILT_IN`].
    pub fn builtin(name: &str) -> Result<Self> {
        PuzzleFile::builtin(name)?.build()
    }

    /// Reads a puzzle file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        PuzzleFile::open(path)?.build()
    }
}
