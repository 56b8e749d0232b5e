//! Where results go: stdout, a device or a pipe, or a file that is replaced whole or not at all.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::leftovers::{Leftovers, remove, with_leftovers};
use crate::{Error, Limits, Progress, Result};

const BUFFER_BYTES: usize = 1 << 16;

/// A buffered destination. Nothing is sure to be written until [`finish`](Self::finish).
pub struct Output {
    writer: BufWriter<Destination>,
    /// The temporary file that is being written, and the file that it will become.
    staged: Option<(Scratch, PathBuf)>,
}

impl Output {
    /// Standard output.
    pub fn stdout(limits: &Limits) -> Self {
        let is_file = Path::new("/dev/stdout").is_file();
        Self::new(Box::new(io::stdout()), Path::new("standard output"), is_file, limits)
    }

    /// Opens `path`, or stdout if it is `None` or `-`. It is refused if it is one of the `inputs`.
    ///
    /// Call this before the work, so that a bad path fails at once.
    pub fn create(path: Option<&Path>, inputs: &[&Path], limits: &Limits) -> Result<Self> {
        let is_stdout = |path: &Path| path == "-" || path == "/dev/stdout";
        let Some(path) = path.filter(|path| !is_stdout(path)) else {
            return Ok(Self::stdout(limits));
        };
        if inputs.iter().any(|input| is_same_file(input, path)) {
            let path = path.display();
            return Err(Error::input(format!("{path} is the input; write to another file")));
        }
        Ok(Self::open(path, limits).map_err(|error| cannot_write(path, error))?)
    }

    fn open(path: &Path, limits: &Limits) -> io::Result<Self> {
        // Opening the old file refuses a folder or a read-only file, and changes nothing.
        let old = match OpenOptions::new().append(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let metadata = old.as_ref().map(File::metadata).transpose()?;
        let target = follow_links(path);
        let is_stream = metadata.as_ref().is_some_and(|old| !old.is_file());
        if let Some(stream) = old.filter(|_| is_stream || is_descriptor(&target)) {
            return Ok(Self::new(Box::new(stream), path, !is_stream, limits));
        }
        if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let (scratch, file) = Scratch::beside(&target, |path| File::create_new(path))?;
        if let Some(old) = metadata {
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(old.permissions());
        }
        Ok(Self {
            staged: Some((scratch, target)),
            ..Self::new(Box::new(file), path, true, limits)
        })
    }

    fn new(stream: Box<dyn Write + Send>, name: &Path, is_file: bool, limits: &Limits) -> Self {
        let sink = Destination { stream, name: name.into(), is_file, limits: limits.clone() };
        Self { writer: BufWriter::with_capacity(BUFFER_BYTES, sink), staged: None }
    }

    /// Writes `value` as one line of JSON.
    pub fn write_json(&mut self, value: &impl serde::Serialize) -> Result<()> {
        serde_json::to_writer(&mut *self, value).map_err(io::Error::from)?;
        Ok(self.write_all(b"\n")?)
    }

    /// Lends `write` the files of these names in `folder`, and then finishes them together. The
    /// folder is made if need be, and goes again if that fails.
    pub fn in_folder<T>(
        folder: &Path,
        names: &[impl AsRef<Path>],
        inputs: &[&Path],
        limits: &Limits,
        write: impl FnOnce(&mut [Self]) -> Result<T>,
    ) -> Result<T> {
        let _folders = Scratch::folders(folder)?;
        let create = |name| Self::create(Some(&folder.join(name)), inputs, limits);
        let mut files = names.iter().map(create).collect::<Result<Vec<_>>>()?;
        let result = write(&mut files)?;
        Self::finish_together(files).map(|()| result)
    }

    /// Flushes, and puts a file in its place.
    pub fn finish(self) -> Result<()> {
        Self::finish_together([self])
    }

    /// Finishes all of `outputs`, or leaves every file as it was.
    fn finish_together(outputs: impl IntoIterator<Item = Self>) -> Result<()> {
        let (mut staged, mut limits) = (Vec::new(), Limits::default());
        for mut output in outputs {
            output.flush()?;
            limits.clone_from(&output.writer.get_ref().limits);
            staged.extend(output.staged);
        }
        let _turn = staged.get(1).and_then(|(_, target)| wait_for_turn(target, &limits));
        // A second name keeps each old file within reach, in case a later one cannot be replaced.
        let keep = |target| Scratch::beside(target, |kept| fs::hard_link(target, kept));
        let kept: Vec<_> = staged.iter().map(|(_, target)| keep(target)).collect();
        limits.check_cancelled()?;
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
struct Destination {
    stream: Box<dyn Write + Send>,
    name: PathBuf,
    /// Anything but a file may end up on the terminal, where progress would garble it.
    is_file: bool,
    limits: Limits,
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_file {
            self.limits.report(Progress::Streaming);
        }
        self.stream.write(bytes).map_err(|error| cannot_write(&self.name, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush().map_err(|error| cannot_write(&self.name, error))
    }
}

/// A file or an empty folder that is removed when this is dropped, or when the process is stopped.
struct Scratch(PathBuf);

impl Scratch {
    /// Has `make` create a file under an unused name, in the folder of `target`.
    fn beside<T>(target: &Path, make: impl Fn(&Path) -> io::Result<T>) -> io::Result<(Self, T)> {
        // Seeded by the system, since two runs can read the same time from the clock.
        let name = format!(".stategraph-{:x}.tmp", RandomState::new().hash_one(()));
        Self::make(target.with_file_name(name), make)
    }

    /// Makes `folder` and those above it. Any that are new go again if nothing is put in them.
    fn folders(folder: &Path) -> Result<Vec<Self>> {
        let is_missing = |path: &&Path| !path.is_empty() && !path.exists();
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
            remove(&self.0);
            paths.retain(|path| *path != self.0);
        });
    }
}

/// Locks the folder of `file`, so that two runs do not mix their files in it.
///
/// Some systems have no such locks, and a lock may be held for good, as by `flock DIR COMMAND`.
/// Neither is a reason to lose the output.
fn wait_for_turn(file: &Path, limits: &Limits) -> Option<File> {
    const PATIENCE: Duration = Duration::from_secs(10);
    let (folder, began) = (File::open(file.with_file_name(".")).ok()?, Instant::now());
    while matches!(folder.try_lock(), Err(TryLockError::WouldBlock)) && began.elapsed() < PATIENCE {
        limits.check_cancelled().ok()?;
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
