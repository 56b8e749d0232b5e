//! `stategraph man`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap_mangen::Man;
use stategraph::jobs::Output;
use stategraph::{Limits, Result};

const EXAMPLES: &str = "\
Examples:
  stategraph man | man -l -
  stategraph man --out ~/.local/share/man/man1";

/// Print the manual as one page
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write it in DIR instead, as a page for each command
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: Args, main: clap::Command, out: &mut Output, limits: &Limits) -> Result<ExitCode> {
    let mut main = main.disable_help_subcommand(true);
    if let Some(folder) = args.out {
        main.build();
        let pages: Vec<_> = main.get_subcommands().chain([&main]).cloned().map(Man::new).collect();
        let names: Vec<_> = pages.iter().map(Man::get_filename).collect();
        let write = |files: &mut [Output]| {
            Ok(pages.iter().zip(files).try_for_each(|(page, file)| page.render(file))?)
        };
        Output::in_folder(&folder, &names, &[], limits, write)?;
    } else {
        Man::new(main.clone()).render(out)?;
        main.get_subcommands().try_for_each(|command| write_section(command, out))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Writes a command's own options and examples, with their headings one level down.
fn write_section(command: &clap::Command, out: &mut Output) -> Result<()> {
    let (page, mut roff) = (Man::new(command.clone().disable_help_flag(true)), Vec::new());
    page.render_description_section(&mut roff)?;
    page.render_options_section(&mut roff)?;
    page.render_extra_section(&mut roff)?;
    writeln!(out, ".SH \"STATEGRAPH {}\"", command.get_name().to_uppercase())?;
    Ok(out.write_all(String::from_utf8_lossy(&roff).replace("\n.SH ", "\n.SS ").as_bytes())?)
}
