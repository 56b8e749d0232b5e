//! Puts the data, the markup, the style and the script into one file.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use quick_xml::escape::escape;

use super::data::PageData;
use crate::text::one_line;
use crate::{Pacer, Result};

/// Each comes after those that it imports.
const MODULES: &[&str] = &[
    include_str!("script/data.js"),
    include_str!("script/graph.js"),
    include_str!("script/game.js"),
    include_str!("script/words.js"),
    include_str!("script/dom.js"),
    include_str!("script/theme.js"),
    include_str!("script/board.js"),
    include_str!("script/river.js"),
    include_str!("script/card.js"),
    include_str!("script/hand.js"),
    include_str!("script/stage.js"),
    include_str!("script/paint.js"),
    include_str!("script/camera.js"),
    include_str!("script/chart.js"),
    include_str!("script/terrain.js"),
    include_str!("script/backdrop.js"),
    include_str!("script/ruler.js"),
    include_str!("script/markers.js"),
    include_str!("script/gestures.js"),
    include_str!("script/inset.js"),
    include_str!("script/legend.js"),
    include_str!("script/map.js"),
    include_str!("script/panel.js"),
    include_str!("script/search.js"),
    include_str!("script/link.js"),
    include_str!("script/controls.js"),
    include_str!("script/main.js"),
];

/// The user's text is only in the title, escaped, and in the data, which is base 64.
pub(super) fn write(data: &PageData, out: &mut dyn Write, pacer: &Pacer) -> Result<()> {
    let json = serde_json::to_vec(data).map_err(io::Error::from)?;
    pacer.poll()?;
    let packed = BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json, 3));
    pacer.poll()?;
    let title = one_line(&data.title);
    Ok(write!(
        out,
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<body style="margin: 0">
<div class="stategraph">
<p>Open this page in a current browser, with JavaScript on.</p>
<script type="text/plain">{packed}</script>
<template>
<style>
{style}</style>
{markup}</template>
</div>
<script>
"use strict";
{{
{script}}}
</script>
"#,
        title = escape(&*title),
        style = include_str!("page.css"),
        markup = include_str!("page.html"),
        script = script(),
    )?)
}

/// The modules as one block with no comments, since a page that is opened from a file cannot import.
fn script() -> String {
    let (mut script, mut is_importing) = (String::new(), false);
    for line in MODULES.iter().flat_map(|module| module.lines()).map(str::trim) {
        is_importing |= line.starts_with("import ");
        if !is_importing && !is_comment(line) {
            script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
        }
        is_importing &= !line.ends_with(';');
    }
    script
}

/// Prettier, which CI runs, never begins a line of code with `*`.
fn is_comment(line: &str) -> bool {
    let has_no_code = || line.split_once("*/").is_none_or(|(_, code)| code.is_empty());
    line.starts_with("//") || line.starts_with('*') || line.starts_with("/*") && has_no_code()
}
