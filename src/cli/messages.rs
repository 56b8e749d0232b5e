//! What the command says beside its results, and its exit statuses.

use std::io::Write;
use std::process::ExitCode;
use std::sync::OnceLock;

use clap::builder::styling::{AnsiColor, Style};
use stategraph::Mention;

use super::progress;

/// The exit status when `solve` finds no solution or `verify` finds a fault.
pub const ANSWER_IS_NO: u8 = 1;
pub const BAD_INPUT_OR_FAILED_WRITE: u8 = 2;
pub const LIMIT_REACHED: u8 = 3;

pub const NONE_KEPT: &str = "no solution meets the filters";

/// What to try once a limit has been reached.
pub static ADVICE: OnceLock<String> = OnceLock::new();

/// An option or a job as it is typed, safe to paste into a shell.
pub fn spell(mention: &Mention) -> String {
    let flag = |name: &str| format!("--{}", name.replace('_', "-"));
    match mention {
        Mention::Job(name, None) => format!("`stategraph {name}`"),
        Mention::Job(name, Some(format)) => format!("`stategraph {name} --format {format}`"),
        Mention::Setting(name, None) => flag(name),
        Mention::Setting(name, Some(value)) => {
            let (joint, value) = (
                if value.starts_with('-') { '=' } else { ' ' },
                value.replace(char::is_control, " "),
            );
            format!("{}{joint}{}", flag(name), shlex::try_quote(&value).unwrap_or_default())
        }
    }
}

pub fn moves(count: usize) -> String {
    format!("{count} {}", if count == 1 { "move" } else { "moves" })
}

pub fn print_limit(message: &str) -> ExitCode {
    print_error(message);
    ADVICE.get().inspect(|advice| print_note(advice));
    LIMIT_REACHED.into()
}

pub fn print_error(message: &str) {
    progress::end();
    print_to_stderr(AnsiColor::Red.on_default().bold(), "error", message);
}

/// Tells the user something beside the result, on stderr.
pub fn print_note(message: &str) {
    progress::suspended(|| print_to_stderr(Style::new().bold(), "note", message));
}

fn print_to_stderr(style: Style, kind: &str, message: &str) {
    // If stderr is closed or full there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{kind}:{style:#} {message}");
}
