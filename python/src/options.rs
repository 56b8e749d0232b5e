//! Options and results that cross as JSON, in the shape that the library gives them.

use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::errors::bad_input;

pub fn to_json(result: &impl Serialize) -> String {
    serde_json::to_string(result).expect("the library's results are all JSON")
}

pub fn from_json<T: DeserializeOwned>(py: Python, options: &str) -> PyResult<T> {
    // By way of a value, so that an error gives no place in text that the user never wrote.
    let parsed = serde_json::from_str::<Value>(options).and_then(serde_json::from_value);
    parsed.or_else(|why| {
        bad_input(py, why.to_string().replace("variant", "value").replace("field", "option"))
    })
}

/// The variant that `word` names, as the value of `option`.
pub fn from_word<T: DeserializeOwned>(py: Python, option: &str, word: &str) -> PyResult<T> {
    serde_json::from_value(word.into())
        .or_else(|why| bad_input(py, why.to_string().replace("variant", option)))
}
