//! GraphML, with the fields of the two CSV files.

use std::io::Write;

use super::frame::{Frame, Series, Type};
use super::pieces::put;
use super::rows::RowWriter;
use crate::analysis::Analysis;
use crate::{Limits, Pacer, Result};

const HEAD: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="puzzle" for="graph" attr.name="puzzle" attr.type="string"/>
<key id="start" for="graph" attr.name="start" attr.type="long"/>
"#;

/// Escapes text for an element or an attribute. What XML 1.0 cannot hold becomes U+FFFD.
fn push_escaped(buffer: &mut Vec<u8>, text: &str) {
    // U+FFFE and U+FFFF begin with this byte.
    const LAST_OF_PLANE: u8 = 0xef;
    let is_suspect = |byte| matches!(byte, ..b' ' | b'&' | b'<' | b'>' | b'"' | LAST_OF_PLANE);
    if !text.bytes().fold(false, |any, byte| any | is_suspect(byte)) {
        return put!(buffer, text);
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
        put!(buffer, escaped);
    }
}

/// Writes the whole graph as GraphML, for igraph, networkx, Gephi, Cytoscape and yEd.
pub fn graphml(analysis: &Analysis, out: &mut dyn Write, limits: &Limits) -> Result<()> {
    let pacer = &Pacer::new(limits);
    // Each element, its frame, and how many of its fields are attributes and not data.
    let parts = [("node", Frame::of_states(analysis), 1), ("edge", Frame::of_moves(analysis), 2)];
    // Gephi gives its own meaning to ids such as `g`, `x`, `d3` and `label`.
    let key = |element: &str, data: usize, own: usize| match data.checked_sub(own) {
        Some(column) => format!("v{column}"),
        None => format!("{}{data}", &element[..1]),
    };
    let (head, graph) = (&mut Vec::from(HEAD), analysis.graph());
    // What the whole graph of a puzzle need not say.
    let partial = [
        ("complete", "boolean", "false".into()),
        ("has_goal", "boolean", graph.goals().is_some().to_string()),
    ];
    let folded =
        graph.is_folded().then(|| ("unfolded_states", "long", graph.unfolded_states().to_string()));
    let extras: Vec<(_, _, String)> =
        partial.into_iter().filter(|_| !graph.is_complete()).chain(folded).collect();
    for (name, kind, _) in &extras {
        put!(
            head,
            "<key id=\"",
            *name,
            "\" for=\"graph\" attr.name=\"",
            *name,
            "\" attr.type=\"",
            *kind,
            "\"/>\n"
        );
    }
    for (element, frame, attributes) in &parts {
        let columns = frame.columns.iter().zip(frame.headings(&[])).skip(*attributes);
        for (data, (column, heading)) in columns.enumerate() {
            let id = key(element, data, frame.own() - attributes);
            put!(head, "<key id=\"", &*id, "\" for=\"", *element, "\" attr.name=\"");
            push_escaped(head, &heading);
            put!(head, "\" attr.type=\"", type_name(column.holds), "\"/>\n");
        }
    }
    put!(head, "<graph edgedefault=\"directed\">\n<data key=\"puzzle\">");
    push_escaped(head, &analysis.graph().about().name);
    put!(head, "</data>\n<data key=\"start\">0</data>\n");
    extras.iter().for_each(|(name, _, value)| {
        put!(head, "<data key=\"", *name, "\">", &**value, "</data>\n")
    });
    out.write_all(head)?;

    for (element, frame, attributes) in parts {
        let own = frame.own() - attributes;
        let around = |position: usize, Series { name, .. }: &Series| match position
            .checked_sub(attributes)
        {
            Some(data) => {
                [format!("<data key=\"{}\">", key(element, data, own)), "</data>".into(), "".into()]
            }
            None => {
                let lead = if position == 0 { format!("<{element}") } else { String::new() };
                let after = if position + 1 == attributes { "\">" } else { "\"" };
                [format!("{lead} {name}=\""), after.into(), "".into()]
            }
        };
        let end = format!("</{element}>\n");
        RowWriter::new(frame, push_escaped, around, &end).write(0, out, pacer)?;
    }
    Ok(out.write_all(b"</graph>\n</graphml>\n")?)
}

fn type_name(holds: Type) -> &'static str {
    match holds {
        Type::Text => "string",
        Type::Whole | Type::WholeOrNull => "long",
        Type::Decimal => "double",
        Type::Truth => "boolean",
    }
}
