//! The figures for one combination of parameters, and a table of such rows.

use std::str::FromStr;

use super::analyze::{AnalyzeOptions, Analyzed, Counting, analyze};
use super::combinations::Combinations;
use super::source::Source;
use crate::analysis::{Status, Summary};
use crate::count::AllSolutions;
use crate::export::{Cells, TypedColumn, free_names};
use crate::{Error, Limits, PuzzleFile, Result};

/// One combination of parameters, and what came of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct SweepRow {
    /// Each parameter's value. An expression such as `monks + 1` is shown by its result.
    pub values: Vec<String>,
    /// The figures, with no report.
    pub figures: Result<Analyzed>,
    counting: Counting,
    extras: [bool; 3],
}

/// How many statuses a whole graph has.
const SETTLED: usize = Status::Open as usize;

/// Which of the columns for partial and folded graphs there are.
fn extras(limits: &Limits) -> [bool; 3] {
    [limits.max_depth.is_some(), limits.max_depth.is_some(), limits.folds]
}

impl SweepRow {
    /// Analyses `file` with one combination of `settings`. Whatever goes wrong is in the row.
    pub fn new(
        file: &PuzzleFile,
        settings: Vec<(String, String)>,
        counting: Counting,
        limits: &Limits,
    ) -> Self {
        let limits = &limits.clone().started();
        Self::with(file, settings, counting, limits, |source, options| {
            analyze(source, options, limits)
        })
    }

    pub(super) fn with(
        file: &PuzzleFile,
        settings: Vec<(String, String)>,
        counting: Counting,
        limits: &Limits,
        analyze: impl FnOnce(&Source, &AnalyzeOptions) -> Result<Analyzed>,
    ) -> Self {
        let puzzle = file.clone().set_all(&settings).and_then(|it| it.build_within(limits));
        let shown = |(name, value): (String, String)| {
            let value = if value.starts_with("@@") { value[1..].into() } else { value };
            let is_literal = serde_json::from_str::<serde_json::Value>(&value).is_ok();
            let found = puzzle.as_ref().ok().and_then(|puzzle| puzzle.about().params.get(&name));
            found
                .filter(|found| !is_literal && !found.is_string())
                .map_or(value, ToString::to_string)
        };
        let values = settings.into_iter().map(shown).collect();
        let options = &AnalyzeOptions { counting, no_report: true, ..Default::default() };
        let figures = puzzle.and_then(|puzzle| analyze(&Source::Puzzle(puzzle), options));
        Self { values, counting, extras: extras(limits), figures }
    }

    /// Whether it has no figures for a limit, or lacks a count that was wanted in full.
    pub fn is_at_limit(&self) -> bool {
        match &self.figures {
            Ok(it) => {
                self.counting == Counting::Full && matches!(it.solutions, AllSolutions::Stopped(_))
            }
            Err(error) => error.limit().is_some(),
        }
    }

    /// Whether it lacks only the count of all solutions, as that was slow or reached a limit.
    pub fn is_uncounted(&self) -> bool {
        let lacks_count = |it: &Analyzed| {
            matches!(it.solutions, AllSolutions::TooHard | AllSolutions::Stopped(_))
        };
        !self.is_at_limit() && self.figures.as_ref().is_ok_and(lacks_count)
    }

    /// The headings of the [`cells`](Self::cells).
    pub fn headings(combinations: &Combinations, limits: &Limits) -> Vec<String> {
        let last = ["shortest_length", "shortest_solutions", "cheapest_cost", "solutions", "error"];
        let more = ["complete", "open", "unfolded_states"]
            .into_iter()
            .zip(extras(limits))
            .filter_map(|it| it.1.then_some(it.0));
        let fields = [
            &["states", "moves", "depth"][..],
            &Status::ALL.map(Status::name)[..SETTLED],
            &last,
            &Vec::from_iter(more),
        ]
        .concat();
        free_names(&fields, combinations.names())
            .into_iter()
            .chain(fields.iter().map(|&it| it.into()))
            .collect()
    }

    fn error(&self) -> Option<String> {
        match &self.figures {
            Ok(Analyzed { solutions: AllSolutions::Stopped(why), .. })
                if self.counting == Counting::Full =>
            {
                Some(why.to_string())
            }
            figures => figures.as_ref().err().map(Error::to_string),
        }
    }

    /// The row as text, with nothing where a figure is null.
    pub fn cells(&self) -> Vec<String> {
        fn cell(figure: Option<impl ToString>) -> String {
            figure.map(|figure| figure.to_string()).unwrap_or_default()
        }
        let (found, mut cells) = (self.figures.as_ref().ok(), self.values.clone());
        let summary = found.map(|it| &it.summary);
        let sizes = summary.map(|Summary { size, .. }| [size.states, size.moves, size.depth]);
        cells.extend((0..3).map(|at| cell(sizes.map(|sizes| sizes[at]))));
        let [settled @ .., open] =
            Status::ALL.map(|status| cell(summary.map(|it| it.status.get(status))));
        cells.extend(settled);
        cells.extend([
            cell(summary.and_then(|it| it.shortest_length)),
            cell(summary.and_then(|it| it.shortest_solutions.as_ref())),
            cell(summary.and_then(|it| it.cheapest_cost.as_ref())),
            cell(found.and_then(|it| it.solutions.number())),
            cell(cell(self.error()).lines().next()),
        ]);
        let more = [
            cell(summary.map(|it| it.size.complete)),
            open,
            cell(summary.and_then(|it| it.size.unfolded_states)),
        ];
        cells.extend(more.into_iter().zip(self.extras).filter_map(|it| it.1.then_some(it.0)));
        cells
    }

    /// The [`cells`](Self::cells) of many rows as typed columns. Cells are plain text so that rows
    /// can come from other machines.
    pub fn columns(
        file: &PuzzleFile,
        headings: &[String],
        rows: &[Vec<String>],
    ) -> Vec<TypedColumn> {
        fn parsed<T: FromStr + Default>(cells: &[&str]) -> Option<Vec<T>> {
            cells
                .iter()
                .map(|it| if it.is_empty() { Some(T::default()) } else { it.parse().ok() })
                .collect()
        }
        let column = |(at, name): (usize, &String)| {
            let texts: Vec<_> =
                rows.iter().map(|row| row.get(at).map_or("", String::as_str)).collect();
            let is_setting = !headings[..=at].iter().any(|heading| heading == "states");
            let cells = match &**name {
                _ if is_setting && file.is_text(name) => None,
                "error" => None,
                "complete" => parsed(&texts).map(Cells::Truth),
                _ if is_setting => parsed(&texts).map(Cells::Whole),
                _ => parsed(&texts).map(Cells::Whole).or_else(|| parsed(&texts).map(Cells::Exact)),
            };
            TypedColumn {
                name: name.clone(),
                cells: cells.unwrap_or_else(|| Cells::of_texts(texts.iter())),
                nulls: (!is_setting).then(|| texts.iter().map(|text| text.is_empty()).collect()),
            }
        };
        headings.iter().enumerate().map(column).collect()
    }
}
