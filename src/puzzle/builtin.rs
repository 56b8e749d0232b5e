//! The puzzles that come with the crate.

macro_rules! files {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("builtin/", $name, ".toml")))),*] };
}

/// The name and the file of each built-in puzzle.
pub const BUILT_IN: &[(&str, &str)] = files![
    "monks-and-monsters",
    "farmer-fox-chicken-grain",
    "farmer-and-dog",
    "jealous-couples",
    "jealous-couples-island",
    "bridge-and-torch",
    "adults-and-children",
    "family-and-thief",
    "water-jugs",
    "hanoi",
    "sliding-tiles",
    "toads-and-frogs",
    "triangle-solitaire",
    "grid-walk",
    "klotski",
    "rush-hour",
    "sokoban",
    "peg-solitaire",
    "tic-tac-toe",
];

/// What a built-in puzzle is, and what can be set in it.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Synopsis {
    /// Its name in [`BUILT_IN`].
    pub name: &'static str,
    /// The puzzle in a sentence.
    pub description: String,
    /// The parameters that are plain text.
    pub texts: Vec<String>,
    /// The other parameters and their values, but for those that follow from the others.
    pub params: toml::Table,
}

/// One for each built-in puzzle.
pub fn synopses() -> impl Iterator<Item = Synopsis> {
    BUILT_IN.iter().map(|&(name, text)| {
        let file: toml::Table = text.parse().expect("the built-in puzzles are TOML");
        let description =
            file.get("description").and_then(toml::Value::as_str).unwrap_or_default().into();
        let mut params =
            file.get("params").and_then(toml::Value::as_table).cloned().unwrap_or_default();
        params.retain(|_, value| is_plain(value));
        let texts = file
            .get("text")
            .and_then(toml::Value::as_table)
            .into_iter()
            .flat_map(toml::Table::keys);
        Synopsis { name, description, texts: texts.cloned().collect(), params }
    })
}

/// Whether `value` is a number or a list of numbers.
pub(super) fn is_plain(value: &toml::Value) -> bool {
    value.as_array().map_or(value.is_integer(), |items| items.iter().all(toml::Value::is_integer))
}
