//! Lines that carry a plan or a result to another run, which must get them just as they were.

use miniz_oxide::mz_adler32_oxide;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// What a cut keeps depends on the engine's every detail. So this must change whenever the slots,
/// the records or the choice among their images do.
const METHOD: &str = "stategraph parts 1";

/// One line: the method, a checksum and JSON.
pub(super) fn seal(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("no map is written");
    format!("{}{json}", heading(&json))
}

/// `None` if the line has been changed, or is of another method.
pub(super) fn unseal<T: DeserializeOwned>(line: &str) -> Option<T> {
    let json = &line[line.find('{')?..];
    (line.strip_suffix(json)? == heading(json)).then(|| serde_json::from_str(json).ok())?
}

/// Whether `text` begins as a line does.
pub(super) fn has_heading(text: &str) -> bool {
    let parts = text.strip_prefix(METHOD).and_then(|rest| rest.split_once(" {"));
    parts.is_some_and(|(checksum, _)| u32::from_str_radix(checksum.trim(), 16).is_ok())
}

fn heading(json: &str) -> String {
    format!("{METHOD} {:08x} ", mz_adler32_oxide(1, json.as_bytes()))
}
