//! The file in which finished parts are kept. It only ever grows, a line at a time.

use std::borrow::Cow;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::blueprint::Blueprint;
use super::plan::{PartName, Split};
use super::seal::{has_heading, seal, unseal};
use crate::count::crossings::Crossings;
use crate::count::network::Network;
use crate::{Error, Pacer, Result};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum JournalLine<'a> {
    Split(Cow<'a, Split>),
    /// Of the split with that position in the file.
    Part(usize, Cow<'a, PartName>, Cow<'a, Crossings>),
}

/// What the file has of one network.
pub(in crate::count) struct Journal<'a> {
    path: &'a Path,
    /// It is locked while this is open.
    file: File,
    /// The position of the network's split, or of the next to be written.
    position: usize,
    split: Option<Split>,
    pub(super) finished: HashMap<PartName, Crossings>,
}

impl<'a> Journal<'a> {
    /// `None` if parts are not kept.
    pub fn open(network: &Network, pacer: &'a Pacer) -> Result<Option<Self>> {
        let Some(path) = pacer.parts_file.as_deref() else { return Ok(None) };
        let failed = |why: io::Error| cannot_keep(path, why);
        let file =
            File::options().read(true).append(true).create(true).open(path).map_err(failed)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(cannot_keep(path, "another count is using it"));
        }
        let mut journal =
            Self { path, file, position: 0, split: None, finished: HashMap::default() };
        journal.read(&Blueprint::of(network, pacer)?, pacer).map(|()| Some(journal))
    }

    fn read(&mut self, network: &Blueprint, pacer: &Pacer) -> Result<()> {
        const FOREIGN: &str = "it has been changed, or is no file of parts from this version of stategraph; name a new file";
        let failed = |why: io::Error| cannot_keep(self.path, why);
        let (mut reader, mut bytes, mut whole) = (BufReader::new(&self.file), Vec::new(), 0);
        while reader.read_until(b'\n', &mut bytes).map_err(failed)? > 0 {
            pacer.poll()?;
            let text = String::from_utf8_lossy(&bytes);
            match unseal(text.trim_end()).filter(|_| text.ends_with('\n')) {
                Some(JournalLine::Split(split))
                    if self.split.is_none() && split.network == *network =>
                {
                    self.split = Some(split.into_owned());
                }
                Some(JournalLine::Split(_)) => self.position += usize::from(self.split.is_none()),
                Some(JournalLine::Part(position, name, found)) if position == self.position => {
                    self.finished.insert(name.into_owned(), found.into_owned());
                }
                Some(JournalLine::Part(..)) => {}
                // The count was stopped half way through its last line.
                None if !text.ends_with('\n') && (whole > 0 || has_heading(&text)) => {
                    return self.file.set_len(whole).map_err(failed);
                }
                None => return Err(cannot_keep(self.path, FOREIGN)),
            }
            whole += bytes.len() as u64;
            bytes.clear();
        }
        Ok(())
    }

    /// The split that an earlier run began on.
    pub fn split(&self) -> Option<Split> {
        self.split.clone()
    }

    pub(super) fn begin(&mut self, split: &Split) -> Result<()> {
        if self.split.is_some() {
            Ok(())
        } else {
            self.write(&JournalLine::Split(Cow::Borrowed(split)))
        }
    }

    pub(super) fn keep(&mut self, name: &PartName, found: &Crossings) -> Result<()> {
        self.write(&JournalLine::Part(self.position, Cow::Borrowed(name), Cow::Borrowed(found)))
    }

    fn write(&mut self, line: &JournalLine) -> Result<()> {
        let written = self.file.write_all((seal(line) + "\n").as_bytes());
        written.and_then(|()| self.file.sync_data()).map_err(|why| cannot_keep(self.path, why))
    }
}

fn cannot_keep(path: &Path, why: impl std::fmt::Display) -> Error {
    Error::input(format!("cannot keep parts in {}: {why}", path.display()))
}
