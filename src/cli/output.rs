//! Where results go: stdout, a device or a pipe, or a file that is replaced whole or not at all.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use stategraph::{Error, Result};

use super::emergency::{self, Leftovers, with_leftovers};
use super::progress;

const BUFFER_BYTES: usize = 1 << 16;

/// A buffered destination. Nothing is sure to be written until [`finish`](Self::finish).
pub struct Output {
    writer: BufWriter<Sink>,
    /// The temporary file that is being written, and the file that it will become.
    staged: Option<(Scratch, PathBuf)>,
}

impl Output {
    pub fn stdout() -> Self {
        Self::new(Box::new(io::stdout()), Path::new("standard output"), is_stdout_a_file(), None)
    }

    /// Opens `path`, or stdout if it is `None` or `-`. It is refused if it is the file `input`.
    ///
    /// Call this before the work, so that a bad path fails at once.
    pub fn create(path: Option<&Path>, input: Option<&Path>) -> Result<Self> {
        let is_stdout = |path: &Path| path == "-" || path == "/dev/stdout";
        let Some(path) = path.filter(|path| !is_stdout(path)) else { return Ok(Self::stdout()) };
        if input.is_some_and(|input| is_same_file(input, path)) {
            let path = path.display();
            return Err(Error::Input(format!("{path} is the input; write to another file")));
        }
        Ok(Self::open(path).map_err(|error| cannot_write(path, error))?)
    }

    fn open(path: &Path) -> io::Result<Self> {
        // Opening the old file refuses a folder or a read-only file, and changes nothing.
        let old = match OpenOptions::new().append(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let metadata = old.as_ref().map(File::metadata).transpose()?;
        let target = follow_links(path);
        let is_stream = metadata.as_ref().is_some_and(|old| !old.is_file());
        if let Some(stream) = old.filter(|_| is_stream || is_descriptor(&target)) {
            return Ok(Self::new(Box::new(stream), path, !is_stream, None));
        }
        if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let (scratch, file) = Scratch::beside(&target, |path| File::create_new(path))?;
        if let Some(old) = metadata {
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(old.permissions());
        }
        Ok(Self::new(Box::new(file), path, true, Some((scratch, target))))
    }

    fn new(
        stream: Box<dyn Write + Send>,
        name: &Path,
        is_file: bool,
        staged: Option<(Scratch, PathBuf)>,
    ) -> Self {
        let sink = Sink { stream, name: name.into(), is_file };
        Self { writer: BufWriter::with_capacity(BUFFER_BYTES, sink), staged }
    }

    /// Writes `value` as one line of JSON.
    pub fn write_json(&mut self, value: &impl serde::Serialize) -> Result<()> {
        serde_json::to_writer(&mut *self, value).map_err(io::Error::from)?;
        Ok(self.write_all(b"\n")?)
    }

    /// Flushes, and puts a file in its place.
    pub fn finish(self) -> Result<()> {
        Self::finish_together([self])
    }

    /// Finishes all of `outputs`, or leaves every file as it was.
    pub fn finish_together(outputs: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut staged = Vec::new();
        for mut output in outputs {
            output.flush()?;
            staged.extend(output.staged);
        }
        if staged.is_empty() {
            return Ok(());
        }
        let _turn = if staged.len() > 1 { wait_for_turn(&staged[0].1) } else { None };
        // A second name keeps each old file within reach, in case a later one cannot be replaced.
        let keep = |target| Scratch::beside(target, |kept| fs::hard_link(target, kept));
        let kept: Vec<_> = staged.iter().map(|(_, target)| keep(target)).collect();
        emergency::stop_if_interrupted();
        with_leftovers(|_| {
            for (done, (scratch, target)) in staged.iter().enumerate() {
                let Err(error) = fs::rename(&scratch.0, target) else { continue };
                for ((_, target), kept) in staged[..done].iter().zip(&kept) {
                    let _ = match kept {
                        Ok((kept, ())) => fs::rename(&kept.0, target),
                        Err(why) if why.kind() == io::ErrorKind::NotFound => {
                            fs::remove_file(target)
                        }
                        Err(_) => continue,
                    };
                }
                return Err(cannot_write(target, error).into());
            }
            Ok(())
        })
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// A stream whose errors name it.
struct Sink {
    stream: Box<dyn Write + Send>,
    name: PathBuf,
    /// Anything but a file may end up on the terminal, where progress would garble it.
    is_file: bool,
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_file {
            progress::end();
        }
        self.stream.write(bytes).map_err(|error| cannot_write(&self.name, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush().map_err(|error| cannot_write(&self.name, error))
    }
}

/// A file or an empty folder that is removed when this is dropped, or when the process is stopped.
pub struct Scratch(PathBuf);

impl Scratch {
    /// Has `make` create a file under an unused name, in the folder of `target`.
    fn beside<T>(target: &Path, make: impl Fn(&Path) -> io::Result<T>) -> io::Result<(Self, T)> {
        // Seeded by the system, since two runs can read the same time from the clock.
        let name = format!(".stategraph-{:x}.tmp", RandomState::new().hash_one(()));
        Self::make(target.with_file_name(name), make)
    }

    /// Makes `folder` and those above it. Any that are new go again if nothing is put in them.
    pub fn folders(folder: &Path) -> Result<Vec<Self>> {
        let is_missing = |path: &&Path| *path != "" && !path.exists();
        let mut made = Vec::new();
        // Another run may make one of them meanwhile, or take away one that it had made.
        while let Some(path) = folder.ancestors().take_while(is_missing).last() {
            match Self::make(path.into(), |path| fs::create_dir(path)) {
                Ok((new, ())) => made.insert(0, new),
                Err(_)
                    if path.is_dir() || path.parent().is_some_and(|above| is_missing(&above)) => {}
                Err(error) => return Err(cannot_write(path, error).into()),
            }
        }
        Ok(made)
    }

    fn make<T>(path: PathBuf, make: impl Fn(&Path) -> io::Result<T>) -> io::Result<(Self, T)> {
        let made = with_leftovers(|Leftovers { paths, .. }| {
            make(&path).inspect(|_| paths.push(path.clone()))
        })?;
        Ok((Self(path), made))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        with_leftovers(|Leftovers { paths, .. }| {
            emergency::remove(&self.0);
            paths.retain(|path| *path != self.0);
        });
    }
}

/// Locks the folder of `file`, so that two runs do not mix their files in it.
///
/// Some systems have no such locks, and a lock may be held for good, as by `flock DIR COMMAND`.
/// Neither is a reason to lose the output.
fn wait_for_turn(file: &Path) -> Option<File> {
    const PATIENCE: Duration = Duration::from_secs(10);
    let (folder, began) = (File::open(file.with_file_name(".")).ok()?, Instant::now());
    while matches!(folder.try_lock(), Err(TryLockError::WouldBlock)) && began.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(1));
    }
    Some(folder)
}

fn cannot_write(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

/// The file behind any symbolic links, which need not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while !is_descriptor(&path)
        && let Ok(link) = path.read_link()
    {
        path.pop();
        path.push(link);
    }
    path
}

/// Whether `path` stands for a file that is open already, which must be written, not replaced.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}

fn is_stdout_a_file() -> bool {
    Path::new("/dev/stdout").is_file()
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path: &Path| {
        use std::os::unix::fs::MetadataExt;
        path.metadata().map(|metadata| (metadata.dev(), metadata.ino())).ok()
    };
    #[cfg(not(unix))]
    let identity = |path: &Path| path.canonicalize().ok();
    a.is_file() && identity(a) == identity(b)
}
