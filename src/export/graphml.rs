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
        "\"><data key=\"n0\">",
        "</data><data key=\"n1\">",
        "</data><data key=\"n2\">",
        "</data><data key=\"n4\">",
        "</data>",
        "</node>\n",
    ];
    const TO_GOAL: [&str; 3] = ["</data><data key=\"n3\">", "", ""];
    const MOVE: [&str; 6] = [
        "<edge source=\"",
        "\" target=\"",
        "\"><data key=\"e0\">",
        "</data><data key=\"e1\">",
        "</data><data key=\"e2\">",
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
    // Gephi gives its own meaning to ids such as `g`, `x`, `d3` and `label`.
    declare("puzzle", "graph", "puzzle", "string");
    declare("start", "graph", "start", "long");
    declare("n0", "node", "label", "string");
    declare("n1", "node", "status", "string");
    declare("n2", "node", "depth", "long");
    declare("n3", "node", "to_goal", "long");
    declare("n4", "node", "on_shortest", "boolean");
    for (position, (column, heading)) in graph.columns().iter().zip(headings(graph)).enumerate() {
        let kind = if column.texts.is_some() { "string" } else { "long" };
        declare(&format!("v{position}"), "node", &heading, kind);
    }
    let fits_long = |id| graph.moves().cost(id).whole().is_some_and(|c| i64::try_from(c).is_ok());
    declare("e0", "edge", "move", "string");
    declare(
        "e1",
        "edge",
        "cost",
        if graph.moves().ids().all(fits_long) { "long" } else { "double" },
    );
    declare("e2", "edge", "on_shortest", "boolean");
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
