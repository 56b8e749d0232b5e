//! `stategraph completions`

use std::io::Write;
use std::process::ExitCode;

use clap_complete::Shell;
use stategraph::Result;
use stategraph::jobs::Output;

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

pub fn run(args: Args, mut main: clap::Command, out: &mut Output) -> Result<ExitCode> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut main, "stategraph", &mut script);
    out.write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
