//! Puts the data, the markup, the style and the script into one file.

use std::io::{self, Write};

use quick_xml::escape::escape;

use super::data::PageData;
use crate::text::one_line;
use crate::{Pacer, Result};

/// Each comes after those that it imports.
const MODULES: &[&str] = &[include_str!("script/main.js")];
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";

/// The user's text is only in the title, escaped, and in the data, which is base 64.
pub(super) fn write(data: &PageData, out: &mut dyn Write, pacer: &Pacer) -> Result<()> {
    let json = serde_json::to_vec(data).map_err(io::Error::from)?;
    pacer.poll()?;
    let packed = base64(&miniz_oxide::deflate::compress_to_vec_zlib(&json, 3));
    pacer.poll()?;
    let title = one_line(&data.title);
    Ok(write!(
        out,
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title}</title>
<body style="margin: 0">
<div class="stategraph">
<noscript>This page needs JavaScript.</noscript>
<script type="text/plain">{packed}</script>
</div>
<script>
"use strict";
{{
{script}}}
</script>
"#,
        title = escape(&*title),
        script = script(),
    )?)
}

/// The modules as one block, since a page that is opened from a file cannot import.
fn script() -> String {
    let (mut script, mut is_importing) = (String::new(), false);
    for line in MODULES.iter().flat_map(|module| module.lines()) {
        is_importing |= line.starts_with("import ");
        if !is_importing {
            script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
        }
        is_importing &= !line.ends_with(';');
    }
    script
}

fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digits = |three: &[u8]| {
        let bits = three.iter().zip([16, 8, 0]).map(|(&byte, at)| usize::from(byte) << at);
        let bits: usize = bits.sum();
        [18, 12, 6, 0].map(|at| DIGITS[bits >> at & 63] as char).into_iter().take(three.len() + 1)
    };
    bytes.chunks(3).flat_map(digits).collect()
}
