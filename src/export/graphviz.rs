//! Runs Graphviz, within the limits, and never leaves it running.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::files::leftovers::Watched;
use crate::limits::resident_bytes;
use crate::{Context, Error, Message, Pacer, Progress, Result};

const HOW_TO_INSTALL: &str = "\
drawing needs Graphviz, and its `dot` command is not on the PATH. Install it with one of:
  sudo apt install graphviz    (Debian, Ubuntu)
  sudo dnf install graphviz    (Fedora)
  brew install graphviz        (macOS)
  winget install graphviz      (Windows)
If it is installed already, add the folder that holds `dot`, such as C:\\Program Files\\Graphviz\\bin,
to the PATH, and open a new terminal.
{export(dot)} writes the diagram without Graphviz.";

pub(crate) fn springs_are_missing() -> Error {
    let advice = "\
this picture needs Graphviz's neato plugin, which some systems package apart. Install it with:
  sudo apt install libgvplugin-neato-layout8    (Debian, Ubuntu)
Without it, {layout=dot} draws any view but the overview.";
    Error::input(Message::new("", advice, &[]))
}

/// A running `dot`, which waits for its input.
pub(crate) struct Graphviz(Watched);

impl Graphviz {
    /// `stand_in` is a program and its first arguments, to run if there is no `dot`. It may be empty.
    pub fn start(arguments: &[&str], stand_in: &[OsString]) -> Result<Self> {
        let spawn = |program: &OsStr, first: &[OsString]| {
            let mut command = Command::new(program);
            command.args(first).args(arguments);
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            Watched::spawn(&mut command)
        };
        // The installers for Windows leave `dot` off the PATH.
        let installed = ["ProgramFiles", "ProgramFiles(x86)"].into_iter().filter_map(env::var_os);
        let mut installed = installed.map(|folder| Path::new(&folder).join("Graphviz/bin/dot.exe"));
        let spawned = spawn("dot".as_ref(), &[]).or_else(|error| {
            match (installed.find(|dot| dot.is_file()), stand_in) {
                (Some(dot), _) => spawn(dot.as_ref(), &[]),
                (None, [program, first @ ..]) => spawn(program, first),
                (None, []) => Err(error),
            }
        });
        spawned.map(Self).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::input(Message::new("", HOW_TO_INSTALL, &[])),
            _ => Error::input(format!("cannot run Graphviz's `dot`: {error}")),
        })
    }

    /// The picture of a DOT text, and Graphviz's warnings; `None` if Graphviz has no plugin for
    /// springs, and the text asks for them.
    pub fn draw(self, dot: Vec<u8>, pacer: &Pacer) -> Result<Option<(Vec<u8>, String)>> {
        pacer.report(Progress::Drawing);
        let pipes = |it: &mut Child| Some((it.stdin.take()?, it.stdout.take()?, it.stderr.take()?));
        let (mut stdin, stdout, stderr) = self.0.with(pipes).expect("all three are piped");
        // If Graphviz stops reading, its exit status tells why.
        thread::Builder::new().spawn(move || stdin.write_all(&dot))?;
        let readers = [read_aside(stdout)?, read_aside(stderr)?];
        let status = self.wait(pacer).during(|| Progress::Drawing)?;
        let [picture, complaints] =
            readers.map(|reader| reader.join().expect("reading cannot panic"));
        let (picture, complaints) =
            (picture?, String::from_utf8_lossy(&complaints?).trim().to_owned());
        if status.success() && !picture.is_empty() {
            return Ok(Some((picture, complaints)));
        }
        let lacks =
            |engine| complaints.contains(&format!("Layout type: \"{engine}\" not recognized"));
        if ["neato", "sfdp", "nop2"].into_iter().any(lacks) {
            return Ok(None);
        }
        let message = format!("Graphviz failed to draw the picture ({status})\n{complaints}");
        Err(Error::input(message.trim_end()))
    }

    fn wait(&self, pacer: &Pacer) -> Result<ExitStatus> {
        const SHORTEST_SLEEP: Duration = Duration::from_millis(4);
        const LONGEST_SLEEP: Duration = Duration::from_millis(50);
        let started = Instant::now();
        loop {
            thread::sleep((started.elapsed() / 16).clamp(SHORTEST_SLEEP, LONGEST_SLEEP));
            if let Some(status) = self.0.with(Child::try_wait)? {
                return Ok(status);
            }
            pacer.check_beside(resident_bytes(self.0.id))?;
        }
    }
}

/// Reads a pipe to its end on another thread, so that a full pipe never stalls Graphviz.
fn read_aside(mut pipe: impl Read + Send + 'static) -> io::Result<JoinHandle<io::Result<Vec<u8>>>> {
    thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        pipe.read_to_end(&mut bytes).map(|_| bytes)
    })
}
