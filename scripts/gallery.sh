#!/bin/sh
# Redraws docs/pictures by running the commands that docs/gallery.md shows. It needs Graphviz.
set -eu
cd "$(dirname "$0")/.."
STATEGRAPH=$(realpath "${STATEGRAPH:-$(cargo build --release && echo target/release/stategraph)}")

stategraph() { "$STATEGRAPH" "$@"; }

cd docs/pictures
eval "$(grep '^stategraph draw .* -o [a-z-]*\.[a-z]*$' ../gallery.md)"
