//! A graph's size, and the whole analysis with its report and files.

use std::path::PathBuf;

use serde::{Serialize, Serializer};

use super::source::Source;
use crate::analysis::{Analysis, Size, Summary};
use crate::count::{AllSolutions, quick, within};
use crate::export::{CsvOptions, ExportOptions, Format};
use crate::files::output::Output;
use crate::report::Report;
use crate::{Limits, Message, Result};

/// What [`analyze`] writes in a folder: the four exports, and the summary.
pub const FILES: [&str; 5] = ["graph.dot", "graph.json", "states.csv", "moves.csv", "summary.json"];
const FORMATS: [Format; 4] = [Format::Dot, Format::Json, Format::StatesCsv, Format::MovesCsv];

/// What [`analyze`] is to do. The default is the report and the count, with no files.
#[derive(Clone, Debug, Default)]
pub struct AnalyzeOptions {
    /// The folder to write the [`FILES`] in.
    pub out: Option<PathBuf>,
    /// How hard to try to count all solutions.
    pub counting: Counting,
    /// Leaves out the report.
    pub no_report: bool,
    /// How the CSV files are written.
    pub csv: CsvOptions,
}

/// How hard to try to count all solutions. A limit that stops the count is no error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Counting {
    /// Not at all.
    Skip,
    /// For [about a second](crate::count::quick).
    #[default]
    Quick,
    /// For as long as it takes.
    Full,
}

/// The state from which a goal is farthest, though still in reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct HardestStart {
    /// Its id.
    pub id: usize,
    /// The state as one line of text.
    pub label: String,
    /// The fewest moves from it to a goal.
    pub to_goal: u32,
}

/// What [`analyze`] found. It serializes as `summary.json`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analyzed {
    /// The figures that take linear time.
    pub summary: Summary,
    /// The number of all solutions, if it was counted.
    pub solutions: AllSolutions,
    /// The ids of the states that every solution passes, in that order, other than its ends.
    /// `None` if the graph is partial.
    pub bottlenecks: Option<Vec<usize>>,
    /// `None` if there is no solution, or the graph is partial.
    pub hardest_start: Option<HardestStart>,
    /// The [`Report`], if it was wanted.
    pub report: Option<Message>,
}

impl Serialize for Analyzed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a, T> {
            #[serde(flatten)]
            summary: T,
            bottlenecks: &'a Option<Vec<usize>>,
            hardest_start: &'a Option<HardestStart>,
        }
        let Self { bottlenecks, hardest_start, .. } = self;
        let summary = self.summary.with_solutions(self.solutions.number().cloned());
        Fields { summary, bottlenecks, hardest_start }.serialize(serializer)
    }
}

/// Builds the graph, and gives only its size.
pub fn explore(source: &Source, limits: &Limits) -> Result<Size> {
    Ok(Size::of(&*source.graph(limits)?))
}

/// Builds and analyses the graph, counts its solutions if that is quick, and writes the files.
pub fn analyze(source: &Source, options: &AnalyzeOptions, limits: &Limits) -> Result<Analyzed> {
    let limits = &limits.clone().started();
    let work = |files: &mut [Output]| {
        let graph = source.graph(limits)?;
        Analyzed::writing(&Analysis::new(&graph, limits)?, options, files, limits)
    };
    match &options.out {
        Some(folder) => Output::in_folder(folder, &FILES, &source.paths(), limits, work),
        None => work(&mut []),
    }
}

impl Analyzed {
    /// What [`analyze`] finds, for a graph that has its analysis already. It writes no files.
    pub fn of(analysis: &Analysis, options: &AnalyzeOptions, limits: &Limits) -> Result<Self> {
        Self::writing(analysis, options, &mut [], &limits.clone().started())
    }

    fn writing(
        analysis: &Analysis,
        options: &AnalyzeOptions,
        files: &mut [Output],
        limits: &Limits,
    ) -> Result<Self> {
        let graph = analysis.graph();
        let report = || Report::new(analysis, AllSolutions::Skipped, limits);
        let report = (!options.no_report).then(report).transpose()?;
        let bottlenecks = analysis
            .bottlenecks(limits)?
            .map(|all| all.iter().map(|state| state.index()).collect());
        let hardest_start = analysis.hardest_start().map(|(state, to_goal)| HardestStart {
            id: state.index(),
            label: graph.label(state),
            to_goal,
        });
        let exports = &ExportOptions { csv: options.csv, ..Default::default() };
        for (format, file) in FORMATS.iter().zip(&mut *files) {
            format.write(analysis, exports, file, limits)?;
        }
        // The count is optional, so it gets only what all the rest has left of the limits.
        let solutions = match options.counting {
            Counting::Skip => AllSolutions::Skipped,
            Counting::Quick => quick(graph, limits)?,
            Counting::Full => within(u64::MAX, graph, limits)?,
        };
        let report = report.map(|report| report.with_solutions(solutions.clone()).message());
        let analyzed = Self {
            summary: analysis.summary().clone(),
            solutions,
            bottlenecks,
            hardest_start,
            report,
        };
        files.last_mut().map_or(Ok(()), |file| file.write_json(&analyzed)).map(|()| analyzed)
    }
}
