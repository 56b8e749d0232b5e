//! `stategraph man`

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

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write it in DIR instead, with a page for each command
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: Args, _: &Context) -> Result<ExitCode> {
    let mut main = Cli::command().disable_help_subcommand(true);
    main.build();
    let Some(folder) = args.out else {
        let mut out = Output::stdout();
        Man::new(main).render(&mut out)?;
        out.finish()?;
        return Ok(ExitCode::SUCCESS);
    };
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
