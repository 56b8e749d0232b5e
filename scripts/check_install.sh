#!/bin/sh
# Installs the committed tree as a user would, from a git URL and from the packaged archive, and
# builds an outside crate on the library alone. It takes several minutes.
set -eu
repository=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' INT TERM
# One target directory, so that the dependencies are compiled once.
export CARGO_TARGET_DIR="$work/target"

fail() {
    echo "check_install: $1" >&2
    exit 1
}

run_main_job() {
    mkdir "$work/$1/job"
    cd "$work/$1/job"
    ../bin/stategraph --version
    ../bin/stategraph analyze monks-and-monsters --out results >report.txt
    grep -q '11 crossings' report.txt || fail "the report from the $1 install is wrong"
    diff -r results "$work/clone/out/monks-and-monsters" ||
        fail "the exports from the $1 install are wrong"
}

echo "== cargo install from a git URL"
git clone --quiet "$repository" "$work/clone"
git -C "$work/clone" checkout --quiet -B installed
cd "$work"
cargo install --quiet --locked --git "file://$work/clone" --root "$work/git" stategraph
run_main_job git

echo "== cargo install from the packaged archive"
cd "$work/clone"
cargo package --quiet --locked --no-verify
mkdir "$work/unpacked"
tar -xzf "$CARGO_TARGET_DIR"/package/stategraph-*.crate -C "$work/unpacked" --strip-components=1
cargo install --quiet --locked --path "$work/unpacked" --root "$work/archive"
run_main_job archive

echo "== an outside crate on the library alone"
mkdir -p "$work/outside/src"
cd "$work/outside"
cat >Cargo.toml <<'EOF'
[package]
name = "outside"
edition = "2024"

[dependencies]
stategraph = { path = "../unpacked", default-features = false }
EOF
cat >src/main.rs <<'EOF'
use stategraph::analysis::Analysis;
use stategraph::{Limits, Puzzle, count};

fn main() -> stategraph::Result<()> {
    let limits = Limits::default();
    let graph = Puzzle::builtin("hanoi")?.explore(&limits)?;
    assert_eq!(Analysis::new(&graph, &limits)?.summary().shortest_length, Some(7));
    assert_eq!(count::solutions(&graph, &limits)?, Some(1872u32.into()));
    Ok(())
}
EOF
cp ../unpacked/Cargo.lock .
cargo run --quiet

compiled=$(cargo tree --quiet --edges normal,build --prefix none)
command_only=$(grep -o '"dep:[^"]*"' ../unpacked/Cargo.toml | tr -d '"' | cut -d: -f2)
[ -n "$command_only" ] || fail "found no optional dependencies in Cargo.toml"
for crate in $command_only; do
    if echo "$compiled" | grep -q "^$crate v"; then
        fail "the library alone compiles $crate, which only the command needs"
    fi
done
echo "== all three work"
