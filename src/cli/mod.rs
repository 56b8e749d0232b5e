//! The commands: their arguments, what they print, and their exit statuses.

mod arguments;
mod context;
mod emergency;
mod messages;
mod progress;
mod watchdog;

mod analyze;
mod completions;
mod count;
mod draw;
mod explore;
mod export;
mod man;
mod puzzles;
mod solve;
mod sweep;
mod verify;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use context::LimitArgs;
use messages::{BAD_INPUT_OR_FAILED_WRITE, print_error, print_limit, spell};
use stategraph::jobs::Output;
use stategraph::{Error, Limits, Progress, Result};
pub use watchdog::Allocator;

const EXAMPLES: &str = "\
Examples:
  stategraph puzzles
  stategraph analyze monks-and-monsters --out results
  stategraph solve hanoi --set discs=4
  stategraph count my-puzzle.toml --by-length

Exit status:
  0  done; that a puzzle has no solution is an answer
  1  solve found no solution, or verify found a fault
  2  bad input, or a failed write
  3  a limit was reached";

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten, next_help_heading = "Limits")]
    limits: LimitArgs,
}

/// Each command's help is on its `Args`.
#[derive(Subcommand)]
enum Command {
    Analyze(analyze::Args),
    Explore(explore::Args),
    Solve(solve::Args),
    Count(count::Args),
    Export(export::Args),
    Draw(draw::Args),
    Sweep(sweep::Args),
    Puzzles(puzzles::Args),
    Verify(verify::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    fn run(self, limits: &Limits) -> Result<ExitCode> {
        let out = &mut Output::stdout(limits);
        let status = match self {
            Self::Analyze(args) => analyze::run(args, out, limits),
            Self::Explore(args) => explore::run(args, out, limits),
            Self::Solve(args) => solve::run(args, out, limits),
            Self::Count(args) => count::run(args, out, limits),
            Self::Export(args) => export::run(args, limits),
            Self::Draw(args) => draw::run(args, limits),
            Self::Sweep(args) => sweep::run(args, out, limits),
            Self::Puzzles(args) => puzzles::run(args, out, limits),
            Self::Verify(args) => verify::run(args, out, limits),
            Self::Completions(args) => completions::run(args, Cli::command(), out),
            Self::Man(args) => man::run(args, Cli::command(), out, limits),
        }?;
        // A reader who has left does not turn a no into a yes.
        match out.flush() {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(status),
        }
    }
}

pub fn run() -> ExitCode {
    let Cli { command, limits } = Cli::parse();
    let [counting, in_parts] = match &command {
        Command::Count(args) => [args.advice(), args.advice_for_parts()],
        Command::Solve(_) => {
            ["; this needs the count, so try --shortest or a small --max-length"; 2]
        }
        _ => [""; 2],
    };
    let outcome = limits.start().and_then(|limits| command.run(&limits));
    emergency::stop_if_interrupted();
    progress::end();
    let problem = match outcome {
        Ok(status) => return status,
        Err(Error::Write(error)) if error.kind() == ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Error::Limit(stopped)) => {
            let advice = match stopped.progress {
                _ if stopped.could_fold => "; the puzzle has symmetries, so try --fold",
                Some(Progress::Counting(_)) => counting,
                Some(Progress::CountingParts { .. }) => in_parts,
                Some(Progress::Listing { .. }) => {
                    "; --limit N lists only the first few, and `stategraph count` counts them"
                }
                Some(Progress::Drawing) => "; --view overview is always quick",
                _ => "",
            };
            return print_limit(&format!("{stopped}{advice}"));
        }
        Err(Error::Input(input)) => input.spelled(spell),
        Err(error) => error.to_string(),
    };
    print_error(&problem);
    BAD_INPUT_OR_FAILED_WRITE.into()
}
