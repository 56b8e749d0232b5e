//! `stategraph puzzles`

use std::io::Write;
use std::process::ExitCode;

use stategraph::puzzle::BUILT_IN;
use stategraph::{PuzzleFile, Result};
use toml::de::DeTable;
use toml::{Table, Value};

use super::source::{Setting, with_settings};
use super::{Context, Output};

const EXAMPLES: &str = "\
Examples:
  stategraph puzzles
  stategraph puzzles monks-and-monsters > my-puzzle.toml
  stategraph puzzles hanoi --set discs=5";

/// List the built-in puzzles, or print one's file to start from
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The puzzle whose file to print
    name: Option<String>,

    /// Replace a parameter in the printed file; may be repeated
    #[arg(long, value_name = "NAME=VALUE", requires = "name")]
    set: Vec<Setting>,
}

pub fn run(args: Args, _: &Context) -> Result<ExitCode> {
    let mut out = Output::stdout();
    match &args.name {
        Some(name) => {
            with_settings(PuzzleFile::builtin(name)?, &args.set).build()?;
            for (_, text) in BUILT_IN.iter().filter(|(known, _)| known == name) {
                let text = args.set.iter().fold(text.to_string(), rewrite);
                out.write_all(text.as_bytes())?;
            }
        }
        None => list(&mut out)?,
    }
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}

fn list(out: &mut Output) -> Result<()> {
    let width = BUILT_IN.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    for (name, text) in BUILT_IN {
        let file: Table = text.parse().expect("the built-in puzzles are TOML");
        let description = file.get("description").and_then(Value::as_str).unwrap_or_default();
        writeln!(out, "{name:width$}  {description}")?;
        // A parameter that is written as an expression follows from the others.
        let params = file.get("params").and_then(Value::as_table).into_iter().flatten();
        let params: Vec<_> = (params.filter(|(_, value)| is_plain(value)))
            .map(|(name, value)| format!("{name}={value}").replace(' ', ""))
            .collect();
        if !params.is_empty() {
            writeln!(out, "{:width$}  {}", "", params.join(" "))?;
        }
    }
    Ok(())
}

/// Whether `value` is a number or a list of numbers.
fn is_plain(value: &Value) -> bool {
    value.as_array().map_or(value.is_integer(), |items| items.iter().all(Value::is_integer))
}

/// The puzzle's text with one parameter's value replaced.
fn rewrite(mut text: String, setting: &Setting) -> String {
    let find = |file: &DeTable| Some(file.get("params")?.get_ref().get(&*setting.name)?.span());
    if let Some(span) = DeTable::parse(&text).ok().and_then(|file| find(file.get_ref())) {
        let value = setting.value.parse().ok().filter(is_plain);
        text.replace_range(span, &value.unwrap_or(setting.value.clone().into()).to_string());
    }
    text
}
