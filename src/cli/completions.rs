//! `stategraph completions`

use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;
use stategraph::Result;

use super::{Cli, Context, Output};

const EXAMPLES: &str = "\
Examples:
  stategraph completions bash > ~/.local/share/bash-completion/completions/stategraph
  stategraph completions fish > ~/.config/fish/completions/stategraph.fish
  stategraph completions zsh > ~/.zfunc/_stategraph";

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to complete in
    shell: Shell,
}

pub fn run(args: Args, _: &Context) -> Result<ExitCode> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "stategraph", &mut script);
    let mut out = Output::stdout();
    out.write_all(&script)?;
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}
