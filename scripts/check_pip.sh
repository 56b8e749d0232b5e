#!/bin/sh
# Installs the Python package as a user would, from the checkout, from a git URL and from a wheel,
# and uses each elsewhere with no Graphviz on the PATH. The wheel is tried on the oldest Python that
# it serves and on a new one, which micromamba brings.
set -eu
repository=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' INT TERM
# One target directory, so that the dependencies are compiled once.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$repository/target}"
cd "$work"

cat >job.py <<'EOF'
import sys
import stategraph as sg

assert sg.__file__.startswith(sys.prefix), sg.__file__
graph = sg.Puzzle("hanoi").explore()
assert graph.solutions().count() == 1872
assert sg.explore(1, lambda n: [("double", 2 * n % 11)], goal=3).solve().states[-1] == 3
assert sg.sweep("hanoi", discs=[1, 2]).to_pandas()["solutions"].tolist() == [2, 12]
assert graph.states.to_pandas()["label"].tolist() == graph.states["label"]
assert b"<svg" in graph.draw().render() and "<script" in graph.page().render()
EOF

try() {
    echo "== pip install from $1, on $("$2" --version)"
    rm -rf environment
    "$2" -m venv environment
    environment/bin/pip install --quiet --disable-pip-version-check "$3" pandas
    PATH='' "$work/environment/bin/python" job.py
}

try "the checkout" python3 "${repository}[pictures]"
try "a git URL" python3 "stategraph[pictures] @ git+file://localhost$repository"
python3 -m pip wheel --quiet --disable-pip-version-check --no-deps "$repository"
wheel=$(echo "$work"/stategraph-*.whl)
for version in 3.10 3.14; do
    prefix="$CARGO_TARGET_DIR/python-$version"
    [ -x "$prefix/bin/python" ] ||
        micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "python=$version"
    try "a wheel" "$prefix/bin/python" "${wheel}[pictures]"
done
echo "== all three work"
