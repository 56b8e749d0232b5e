//! GraphML, with the fields of the two CSV files.

use std::io::Write;

use super::columns::{StateColumns, headings};
use super::rows::{Syntax, push, write_moves, write_states};
use crate::analysis::Analysis;
use crate::{Limits, Result};

struct GraphMl;

impl Syntax for GraphMl {
    const STATE: [&str; 7] = [
        "<node id=\"",
        "\"><data key=\"l\">",
        "</data><data key=\"s\">",
        "</data><data key=\"d\">",
        "</data><data key=\"p\">",
        "</data>",
        "</node>\n",
    ];
    const TO_GOAL: [&str; 3] = ["</data><data key=\"g\">", "", ""];
    const MOVE: [&str; 6] = [
        "<edge source=\"",
        "\" target=\"",
        "\"><data key=\"m\">",
        "</data><data key=\"c\">",
        "</data><data key=\"q\">",
        "</data></edge>\n",
    ];

    fn escaper(&self) -> impl FnMut(&str, &mut Vec<u8>) {
        push_escaped
    }
}

/// Escapes text for an element or an attribute. What XML 1.0 cannot hold becomes U+FFFD.
fn push_escaped(text: &str, buffer: &mut Vec<u8>) {
    // U+FFFE and U+FFFF begin with this byte.
    const LAST_OF_PLANE: u8 = 0xef;
    let is_suspect = |byte| matches!(byte, ..b' ' | b'&' | b'<' | b'>' | b'"' | LAST_OF_PLANE);
    if !text.bytes().fold(false, |any, byte| any | is_suspect(byte)) {
        return push(buffer, text);
    }
    for character in text.chars() {
        let mut room = [0; 4];
        let escaped = match character {
            '&' => "&amp;",
            '<' => "&lt;",
            '>' => "&gt;",
            '"' => "&quot;",
            '\t' => "&#9;",
            '\n' => "&#10;",
            '\r' => "&#13;",
            ..' ' | '\u{fffe}' | '\u{ffff}' => "\u{fffd}",
            _ => character.encode_utf8(&mut room),
        };
        push(buffer, escaped);
    }
}

/// Writes the whole graph as GraphML, for igraph, networkx, Gephi, Cytoscape and yEd.
pub fn graphml(analysis: &Analysis, out: &mut dyn Write, limits: &Limits) -> Result<()> {
    let graph = analysis.graph();
    let mut head = Vec::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    push(&mut head, "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
    let mut declare = |key: &str, owner: &str, name: &str, kind: &str| {
        push(&mut head, &format!("<key id=\"{key}\" for=\"{owner}\" attr.name=\""));
        push_escaped(name, &mut head);
        push(&mut head, &format!("\" attr.type=\"{kind}\"/>\n"));
    };
    declare("puzzle", "graph", "puzzle", "string");
    declare("start", "graph", "start", "long");
    declare("l", "node", "label", "string");
    declare("s", "node", "status", "string");
    declare("d", "node", "depth", "long");
    declare("g", "node", "to_goal", "long");
    declare("p", "node", "on_shortest", "boolean");
    for (position, (column, heading)) in graph.columns().iter().zip(headings(graph)).enumerate() {
        let kind = if column.texts.is_some() { "string" } else { "long" };
        declare(&format!("v{position}"), "node", &heading, kind);
    }
    let fits_long = |id| graph.moves().cost(id).whole().is_some_and(|c| i64::try_from(c).is_ok());
    declare("m", "edge", "move", "string");
    declare(
        "c",
        "edge",
        "cost",
        if graph.moves().ids().all(fits_long) { "long" } else { "double" },
    );
    declare("q", "edge", "on_shortest", "boolean");
    push(&mut head, "<graph edgedefault=\"directed\">\n<data key=\"puzzle\">");
    push_escaped(&graph.about().name, &mut head);
    push(&mut head, "</data>\n<data key=\"start\">0</data>\n");
    out.write_all(&head)?;

    let open = |column, field: &mut Vec<u8>| push(field, &format!("<data key=\"v{column}\">"));
    let columns = StateColumns::new(graph, open, push_escaped, "</data>");
    write_states(analysis, &GraphMl, &columns, out, limits)?;
    write_moves(analysis, &GraphMl, out, limits)?;
    Ok(out.write_all(b"</graph>\n</graphml>\n")?)
}
