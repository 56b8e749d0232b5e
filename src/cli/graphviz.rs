//! Runs Graphviz, within the limits, and never leaves it running.

use std::env;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use stategraph::{Error, Limits, Result};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::emergency::Watched;
use super::progress;

const HOW_TO_INSTALL: &str = "\
drawing needs Graphviz, and its `dot` command is not on the PATH. Install it with one of:
  sudo apt install graphviz    (Debian, Ubuntu)
  sudo dnf install graphviz    (Fedora)
  brew install graphviz        (macOS)
  winget install graphviz      (Windows)
If it is installed already, add the folder that holds `dot`, such as C:\\Program Files\\Graphviz\\bin,
to the PATH, and open a new terminal.
`stategraph export --format dot` writes the diagram without Graphviz.";

pub const HOW_TO_INSTALL_SPRINGS: &str = "\
this picture needs Graphviz's neato plugin, which some systems package apart. Install it with:
  sudo apt install libgvplugin-neato-layout8    (Debian, Ubuntu)
Without it, --layout dot draws any view but the overview.";

/// A kind of picture file.
#[derive(Clone, Copy)]
pub enum Format {
    Svg,
    Png,
    Pdf,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("pdf") => Ok(Self::Pdf),
            _ => Err(Error::Input(format!(
                "cannot tell the format of {}: end its name in .svg, .png or .pdf, or use \
                 `stategraph export --format dot` for DOT",
                path.display()
            ))),
        }
    }

    fn arguments(self) -> &'static [&'static str] {
        match self {
            Self::Svg => &["-Tsvg"],
            Self::Png => &["-Tpng", "-Gdpi=144"],
            Self::Pdf => &["-Tpdf"],
        }
    }
}

/// A running `dot`, which waits for its input.
pub struct Graphviz(Watched);

impl Graphviz {
    pub fn start(format: Format) -> Result<Self> {
        let spawn = |program: PathBuf| {
            let mut command = Command::new(program);
            command.args(format.arguments());
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            Watched::spawn(&mut command)
        };
        // The installers for Windows leave `dot` off the PATH.
        let installed = ["ProgramFiles", "ProgramFiles(x86)"].into_iter().filter_map(env::var_os);
        let mut installed = installed.map(|folder| Path::new(&folder).join("Graphviz/bin/dot.exe"));
        let spawned =
            spawn("dot".into()).or_else(|error| match installed.find(|dot| dot.is_file()) {
                Some(dot) => spawn(dot),
                None => Err(error),
            });
        spawned.map(Self).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::Input(HOW_TO_INSTALL.into()),
            _ => Error::Input(format!("cannot run Graphviz's `dot`: {error}")),
        })
    }

    /// The picture of a DOT text, and Graphviz's warnings; `None` if Graphviz has no plugin for
    /// springs, and the text asks for them.
    pub fn draw(self, dot: Vec<u8>, limits: &Limits) -> Result<Option<(Vec<u8>, String)>> {
        progress::set("Graphviz is laying out the picture");
        let pipes = self
            .0
            .with(|child| Some((child.stdin.take()?, child.stdout.take()?, child.stderr.take()?)));
        let (mut stdin, stdout, stderr) = pipes.expect("all three are piped");
        // If Graphviz stops reading, its exit status tells why.
        thread::Builder::new().spawn(move || stdin.write_all(&dot))?;
        let readers = [read_aside(stdout)?, read_aside(stderr)?];
        let status = self.wait(limits).map_err(|error| match error {
            Error::Limit(limit) => Error::Limit(format!(
                "{limit} while Graphviz laid out the picture; --view overview is always quick"
            )),
            other => other,
        })?;
        let [picture, complaints] =
            readers.map(|reader| reader.join().expect("reading cannot panic"));
        let (picture, complaints) =
            (picture?, String::from_utf8_lossy(&complaints?).trim().to_owned());
        if status.success() && !picture.is_empty() {
            return Ok(Some((picture, complaints)));
        }
        let lacks =
            |engine| complaints.contains(&format!("Layout type: \"{engine}\" not recognized"));
        if lacks("neato") || lacks("sfdp") {
            return Ok(None);
        }
        let message = format!("Graphviz failed to draw the picture ({status})\n{complaints}");
        Err(Error::Input(message.trim_end().into()))
    }

    fn wait(&self, limits: &Limits) -> Result<ExitStatus> {
        const SHORTEST_SLEEP: Duration = Duration::from_millis(4);
        const LONGEST_SLEEP: Duration = Duration::from_millis(50);
        let started = Instant::now();
        loop {
            thread::sleep((started.elapsed() / 16).clamp(SHORTEST_SLEEP, LONGEST_SLEEP));
            if let Some(status) = self.0.with(Child::try_wait)? {
                return Ok(status);
            }
            limits.check()?;
            if self.memory() > limits.memory_left() {
                return Err(Error::Limit("memory would run out".into()));
            }
        }
    }

    /// The bytes that Graphviz holds, or 0 if the system will not say.
    fn memory(&self) -> u64 {
        let Ok(mut system) = System::new() else { return 0 };
        let id = Pid::from_u32(self.0.with(|child| child.id()));
        let memory = ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, memory);
        system.process(id).map_or(0, |process| process.memory())
    }
}

/// Reads a pipe to its end on another thread, so that a full pipe never stalls Graphviz.
fn read_aside(mut pipe: impl Read + Send + 'static) -> io::Result<JoinHandle<io::Result<Vec<u8>>>> {
    thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        pipe.read_to_end(&mut bytes).map(|_| bytes)
    })
}
