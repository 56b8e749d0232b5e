//! The formats, by name.

use std::io::Write;
use std::path::Path;

use super::csv::{CsvOptions, moves_csv, states_csv};
use super::dot::dot;
use super::graphml::graphml;
use super::json::json;
use crate::analysis::Analysis;
use crate::view::PictureOptions;
use crate::{Limits, Result};

/// A format that a whole graph can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[expect(missing_docs, reason = "a comment would show in the command's help")]
pub enum Format {
    Dot,
    Json,
    StatesCsv,
    MovesCsv,
    Graphml,
}

/// The options of every format.
#[derive(Clone, Debug, Default)]
pub struct ExportOptions {
    /// For DOT.
    pub picture: PictureOptions,
    /// For the two CSV files.
    pub csv: CsvOptions,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "dot" | "gv" => Some(Self::Dot),
            "json" => Some(Self::Json),
            "graphml" => Some(Self::Graphml),
            _ => None,
        }
    }

    /// Writes the graph, and returns the sentences that say what a picture leaves out.
    pub fn write(
        self,
        analysis: &Analysis,
        options: &ExportOptions,
        out: &mut dyn Write,
        limits: &Limits,
    ) -> Result<Vec<String>> {
        match self {
            Self::Dot => return dot(analysis, &options.picture, out, limits),
            Self::Json => json(analysis, out, limits)?,
            Self::StatesCsv => states_csv(analysis, &options.csv, out, limits)?,
            Self::MovesCsv => moves_csv(analysis, &options.csv, out, limits)?,
            Self::Graphml => graphml(analysis, out, limits)?,
        }
        Ok(Vec::new())
    }
}
