//! `stategraph puzzles`

use std::io::Write;
use std::process::ExitCode;

use stategraph::puzzle::BUILT_IN;
use stategraph::{Puzzle, PuzzleFile, Result};
use toml::de::DeTable;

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
    for (name, _) in BUILT_IN {
        let puzzle = Puzzle::builtin(name)?;
        let about = puzzle.about();
        let params: Vec<_> = about.params.iter().map(|(n, value)| format!("{n}={value}")).collect();
        writeln!(out, "{name:width$}  {}", about.description)?;
        if !params.is_empty() {
            writeln!(out, "{:width$}  {}", "", params.join(" "))?;
        }
    }
    Ok(())
}

/// The puzzle's text with one parameter's value replaced.
fn rewrite(mut text: String, setting: &Setting) -> String {
    let find = |file: &DeTable| Some(file.get("params")?.get_ref().get(&*setting.name)?.span());
    if let Some(span) = DeTable::parse(&text).ok().and_then(|file| find(file.get_ref())) {
        let number_or_list = |value: &toml::Value| value.is_integer() || value.is_array();
        let value = setting.value.parse().ok().filter(number_or_list);
        text.replace_range(span, &value.unwrap_or(setting.value.clone().into()).to_string());
    }
    text
}
