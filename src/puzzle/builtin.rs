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
];
