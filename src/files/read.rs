//! Loads a text file, and finds places in it.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::{Context, Error, Pacer, Progress, Result};

pub(crate) fn unreadable(path: &Path, error: io::Error) -> Error {
    Error::input(format!("cannot read {}: {error}", path.display()))
}

pub(crate) fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(|error| unreadable(path, error))
}

pub(crate) fn read_file(path: &Path, pacer: &Pacer) -> Result<Vec<u8>> {
    let (file, mut bytes) = (open(path)?, Vec::new());
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    pacer.make_room(&mut bytes, size as usize + 1).during(|| opening(path))?;
    read_to_end(file, path, &mut bytes, pacer).map(|()| bytes)
}

/// Appends all that is left of `file`, which messages call `path`.
pub(crate) fn read_to_end(
    mut file: impl Read,
    path: &Path,
    bytes: &mut Vec<u8>,
    pacer: &Pacer,
) -> Result<()> {
    const BYTES_BETWEEN_POLLS: usize = 16 << 20;
    loop {
        pacer.poll().and_then(|()| pacer.make_room(bytes, 1)).during(|| opening(path))?;
        let mut piece =
            file.by_ref().take(BYTES_BETWEEN_POLLS.min(bytes.capacity() - bytes.len()) as u64);
        if piece.read_to_end(bytes).map_err(|error| unreadable(path, error))? == 0 {
            return Ok(());
        }
    }
}

fn opening(path: &Path) -> Progress {
    Progress::Opening { what: path.display().to_string() }
}

/// Decodes a file's bytes: UTF-8, or whatever its byte-order mark says.
pub(crate) fn decode<'a>(bytes: &'a [u8], path: &Path) -> Result<Cow<'a, str>> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        _ => Err(Error::input(format!("{} is not UTF-8 text; save it as UTF-8", path.display()))),
    }
}

/// The number of the line of `text` that holds `position`, from 1.
pub(crate) fn line_at(text: &str, position: usize) -> usize {
    let count = |end| text[..text.floor_char_boundary(position)].matches(end).count();
    1 + count('\n').max(count('\r'))
}
