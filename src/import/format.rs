//! Tells the formats of graph files apart, including those that are not read.

use std::path::Path;

use crate::{Error, Message};

#[derive(Clone, Copy)]
pub(super) enum Syntax {
    EdgeList,
    Json,
    GraphMl,
    Foreign(Foreign),
}

/// A format that is not read: what it is, and how to turn it into one that is.
#[derive(Clone, Copy)]
pub(super) struct Foreign(&'static str, &'static str);

impl Foreign {
    const DOT: Self = Self("a DOT file", "networkx converts it, with nx_pydot.read_dot");
    const GML: Self = Self("a GML file", "networkx converts it, with read_gml");
    const GEXF: Self = Self("a GEXF file", "Gephi exports GraphML too");
    const XGMML: Self = Self("an XGMML file", "Cytoscape exports GraphML too");
    const SIF: Self = Self("a SIF file", "Cytoscape exports GraphML too");
    const PAJEK: Self = Self("a Pajek file", "networkx converts it, with read_pajek");
    const MATRIX_MARKET: Self = Self("a Matrix Market file", "SciPy loads it, with io.mmread");
    const WORKBOOK: Self = Self("a spreadsheet", "choose CSV UTF-8");
    const ARCHIVE: Self = Self("compressed", "unpack it first");
    const ADJACENCY_LIST: Self =
        Self("an adjacency list", "networkx converts it, with read_adjlist");
    pub const ADJACENCY_MATRIX: Self =
        Self("an adjacency matrix", "if its rows are edges after all, give {no_header}");
    pub const CYTOSCAPE_JSON: Self = Self("Cytoscape's JSON", "Cytoscape exports GraphML too");
    pub const ADJACENCY_JSON: Self =
        Self("adjacency JSON", "in networkx, use node_link_data in place of adjacency_data");

    pub fn refusal(self, origin: &str) -> Error {
        let Self(what, how) = self;
        let lead = format!(
            "{origin} is {what}, which stategraph does not read\n\
             Save the graph as GraphML, node-link JSON or a CSV edge list; "
        );
        Error::input(Message::new(Message::new(lead, how, &[]), ".", &[]))
    }
}

impl Syntax {
    pub fn of_name(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_ascii_lowercase().to_str()? {
            "csv" | "tsv" | "edgelist" | "edges" | "ncol" => Self::EdgeList,
            "json" => Self::Json,
            "graphml" | "xml" => Self::GraphMl,
            other => Self::Foreign(match other {
                "dot" | "gv" => Foreign::DOT,
                "gml" => Foreign::GML,
                "gexf" => Foreign::GEXF,
                "xgmml" => Foreign::XGMML,
                "sif" => Foreign::SIF,
                "cyjs" => Foreign::CYTOSCAPE_JSON,
                "mtx" => Foreign::MATRIX_MARKET,
                "adjlist" => Foreign::ADJACENCY_LIST,
                "xlsx" | "xls" | "ods" => Foreign::WORKBOOK,
                "gz" | "bz2" | "zip" => Foreign::ARCHIVE,
                _ => return None,
            }),
        })
    }

    /// The format that the opening of `text` shows. An edge list has no mark of its own.
    pub fn of_text(text: &str) -> Option<Self> {
        const OPENING_BYTES: usize = 4096;
        /// What opens and closes a comment, or a line of GML's preamble.
        const SKIPPED: [(&str, &str); 5] =
            [("#", "\n"), ("//", "\n"), ("/*", "*/"), ("creator \"", "\n"), ("version ", "\n")];
        let head = text[..text.floor_char_boundary(OPENING_BYTES)].trim_start().to_lowercase();
        let mut code = head.as_str();
        while let Some((_, end)) = SKIPPED.iter().find(|(start, _)| code.starts_with(start)) {
            code = code.split_once(end).map_or("", |(_, rest)| rest.trim_start());
        }
        // The words before the first bracket, as in `strict digraph "name" {`.
        let (lead, bracket) = code.split_at(code.find(['{', '[']).unwrap_or(code.len()));
        let lead = lead.split('"').next().unwrap_or_default().split_whitespace();
        let lead: Vec<_> = lead.skip_while(|&word| word == "strict").collect();
        let inside = bracket.trim_start_matches(|c: char| "{[".contains(c) || c.is_whitespace());
        let opens_xml = ["<?xml", "<!", "<graph", "<gexf"].iter().any(|tag| head.starts_with(tag));
        // A puzzle may open with a quoted table, as in `["params"]`.
        let opens_json = head.starts_with(['{', '[']) && !head.starts_with("[\"");
        Some(match (&lead[..], bracket.chars().next()) {
            _ if opens_xml && head.contains("<gexf") => Self::Foreign(Foreign::GEXF),
            _ if opens_xml && head.contains("/xgmml") => Self::Foreign(Foreign::XGMML),
            _ if opens_xml => Self::GraphMl,
            _ if opens_json && inside.starts_with('"') => Self::Json,
            _ if head.starts_with("%%matrixmarket") => Self::Foreign(Foreign::MATRIX_MARKET),
            (["*vertices" | "*network", ..], _) => Self::Foreign(Foreign::PAJEK),
            (["digraph" | "graph"] | ["digraph" | "graph", _], Some('{'))
                if !inside.starts_with(['\'', '}']) =>
            {
                Self::Foreign(Foreign::DOT)
            }
            (["graph"], Some('[')) => Self::Foreign(Foreign::GML),
            _ => return None,
        })
    }
}
