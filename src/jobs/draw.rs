//! A picture, through Graphviz, or the page.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use super::source::Source;
use crate::analysis::Analysis;
use crate::export::{DotOptions, Graphviz, dot, page, springs_are_missing};
use crate::files::output::Output;
use crate::view::{Layout, View};
use crate::{Error, Limits, Message, Pacer, Result};

/// How a picture was drawn.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Drawn {
    /// The options, with what they left open filled in.
    pub chosen: DotOptions,
    /// The sentences in the picture that say what it leaves out.
    pub left_out: Vec<String>,
    /// What Graphviz had to say.
    pub warnings: String,
}

/// Draws the graph as SVG, PNG or PDF, by the extension of `path`. What `options` leave open is
/// [chosen to suit it](DotOptions::fitted). A name that ends in `.html` gets the [`page`].
pub fn draw(source: &Source, path: &Path, options: &DotOptions, limits: &Limits) -> Result<Drawn> {
    Painter::default().save(source, path, options, limits)
}

/// A kind of picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "each is named for its extension")]
pub enum Medium {
    Svg,
    Png,
    Pdf,
    Html,
}

impl Medium {
    fn of_file(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("pdf") => Ok(Self::Pdf),
            Some("html" | "htm") => Ok(Self::Html),
            _ => {
                let advice =
                    " {}: end its name in .svg, .png, .pdf or .html, or use {export(dot)} for DOT";
                let path = &path.to_string_lossy();
                Err(Error::input(Message::new("cannot tell the format of", advice, &[path])))
            }
        }
    }

    /// `None` if Graphviz has no part in it.
    fn graphviz_arguments(self) -> Option<&'static [&'static str]> {
        match self {
            Self::Svg => Some(&["-Tsvg"]),
            Self::Png => Some(&["-Tpng", "-Gdpi=144"]),
            Self::Pdf => Some(&["-Tpdf"]),
            Self::Html => None,
        }
    }
}

/// What [`draw`] does, for a caller that has its own Graphviz or wants no file.
#[derive(Clone, Debug, Default)]
pub struct Painter {
    /// A program and its first arguments, to run in place of `dot` if that is not installed.
    pub stand_in: Vec<OsString>,
}

impl Painter {
    /// The same as [`draw`].
    pub fn save(
        &self,
        source: &Source,
        path: &Path,
        options: &DotOptions,
        limits: &Limits,
    ) -> Result<Drawn> {
        let (medium, limits) = (Medium::of_file(path)?, &limits.clone().started());
        let mut output = Output::create(Some(path), &source.paths(), limits)?;
        let drawn = self.write(source, medium, options, &mut output, limits)?;
        output.finish().map(|()| drawn)
    }

    /// Writes the picture to `out`.
    pub fn write(
        &self,
        source: &Source,
        medium: Medium,
        options: &DotOptions,
        out: &mut dyn Write,
        limits: &Limits,
    ) -> Result<Drawn> {
        let (start, pacer) = (|it| Graphviz::start(it, &self.stand_in), &Pacer::new(limits));
        // Started first, so that a missing Graphviz is found before a long enumeration.
        let arguments = medium.graphviz_arguments();
        let graphviz = arguments.map(start).transpose()?;
        let graph = source.graph_to_show(options.first_moves, pacer)?;
        let (analysis, mut asked) = (&Analysis::new(&graph, pacer)?, options.clone());
        let Some((mut graphviz, arguments)) = graphviz.zip(arguments) else {
            let left_out = page(analysis, options, out, pacer)?;
            return Ok(Drawn { chosen: asked, left_out, warnings: String::new() });
        };
        loop {
            let (chosen, mut text) = (asked.fitted(analysis, pacer)?, Vec::new());
            let left_out = dot(analysis, &chosen, &mut text, pacer)?;
            if let Some((picture, warnings)) = graphviz.draw(text, pacer)? {
                out.write_all(&picture)?;
                return Ok(Drawn { chosen, left_out, warnings });
            } else if asked.layout.is_some() || chosen.view == Some(View::Overview) {
                return Err(springs_are_missing());
            }
            pacer.note(
                "Graphviz has no neato plugin (libgvplugin-neato-layout8), so the layout is by depth.",
            );
            (asked.layout, graphviz) = (Some(Layout::Dot), start(arguments)?);
        }
    }
}
