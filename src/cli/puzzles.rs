//! `stategraph puzzles`

use std::io::Write;
use std::process::ExitCode;

use stategraph::jobs::Output;
use stategraph::puzzle::{BUILT_IN, Synopsis, synopses};
use stategraph::{Limits, PuzzleFile, Result};

use super::arguments::{Setting, parse_setting};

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
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_setting, requires = "name")]
    set: Vec<Setting>,
}

pub fn run(args: Args, out: &mut Output, limits: &Limits) -> Result<ExitCode> {
    if let Some(name) = &args.name {
        let file = PuzzleFile::builtin(name)?.set_all(&args.set)?;
        file.build_within(limits)?;
        out.write_all(file.text().as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    }
    let width = BUILT_IN.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    for Synopsis { name, description, texts, params } in synopses() {
        writeln!(out, "{name:width$}  {description}")?;
        let params = params.iter().map(|(name, value)| format!("{name}={value}").replace(' ', ""));
        let params: Vec<_> =
            texts.iter().map(|name| format!("{name}=TEXT")).chain(params).collect();
        if !params.is_empty() {
            writeln!(out, "{:width$}  {}", "", params.join(" "))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
