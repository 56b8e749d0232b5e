//! The commands: their arguments, what they print, and their exit statuses.

mod combinations;
mod context;
mod csv_args;
mod diagram;
mod emergency;
mod graphviz;
mod output;
mod progress;
mod source;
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

use clap::builder::styling::{AnsiColor, Style};
use clap::{Parser, Subcommand};
use stategraph::{Error, Result};

use context::{Context, LimitArgs};
use output::Output;
use source::Source;
pub use watchdog::Allocator;

/// The exit status when `solve` finds no solution or `verify` finds a fault.
const ANSWER_IS_NO: u8 = 1;
const BAD_INPUT_OR_FAILED_WRITE: u8 = 2;
const LIMIT_REACHED: u8 = 3;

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
    fn run(self, context: &Context) -> Result<ExitCode> {
        match self {
            Self::Analyze(args) => analyze::run(args, context),
            Self::Explore(args) => explore::run(args, context),
            Self::Solve(args) => solve::run(args, context),
            Self::Count(args) => count::run(args, context),
            Self::Export(args) => export::run(args, context),
            Self::Draw(args) => draw::run(args, context),
            Self::Sweep(args) => sweep::run(args, context),
            Self::Puzzles(args) => puzzles::run(args, context),
            Self::Verify(args) => verify::run(args, context),
            Self::Completions(args) => completions::run(args, context),
            Self::Man(args) => man::run(args, context),
        }
    }
}

pub fn run() -> ExitCode {
    let Cli { command, limits } = Cli::parse();
    let outcome = Context::new(&limits).and_then(|context| command.run(&context));
    emergency::stop_if_interrupted();
    progress::end();
    match outcome {
        Ok(status) => status,
        Err(Error::Write(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Error::Limit(message)) => {
            print_error(&message);
            print_note(&limits.advice());
            LIMIT_REACHED.into()
        }
        Err(error) => {
            print_error(&error.to_string());
            BAD_INPUT_OR_FAILED_WRITE.into()
        }
    }
}

/// The status of a no that was `written`. A reader who has left does not make it a yes.
fn answer_is_no(written: Result<()>) -> Result<ExitCode> {
    match written {
        Err(Error::Write(error)) if error.kind() == ErrorKind::BrokenPipe => {}
        written => written?,
    }
    Ok(ANSWER_IS_NO.into())
}

fn print_error(message: &str) {
    print_to_stderr(AnsiColor::Red.on_default().bold(), "error", message);
}

/// Tells the user something beside the result, on stderr.
fn print_note(message: &str) {
    progress::suspended(|| print_to_stderr(Style::new().bold(), "note", message));
}

fn print_to_stderr(style: Style, kind: &str, message: &str) {
    // If stderr is closed or full there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{kind}:{style:#} {message}");
}
