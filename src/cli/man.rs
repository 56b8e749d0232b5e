//! `stategraph man`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::CommandFactory;
use clap_mangen::Man;
use stategraph::Result;

use super::output::Scratch;
use super::{Cli, Context, Output};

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

pub fn run(args: Args, _: &Context) -> Result<ExitCode> {
    let mut main = Cli::command().disable_help_subcommand(true);
    let Some(folder) = args.out else {
        let mut out = Output::stdout();
        Man::new(main.clone()).render(&mut out)?;
        main.get_subcommands().try_for_each(|command| write_section(command, &mut out))?;
        out.finish()?;
        return Ok(ExitCode::SUCCESS);
    };
    main.build();
    let _folders = Scratch::folders(&folder)?;
    let mut pages = Vec::new();
    for command in main.get_subcommands().chain([&main]) {
        let page = Man::new(command.clone());
        let mut out = Output::create(Some(&folder.join(page.get_filename())), None)?;
        page.render(&mut out)?;
        pages.push(out);
    }
    Output::finish_together(pages)?;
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
