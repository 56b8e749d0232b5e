#!/bin/sh
# Redraws docs/pictures by running the commands that docs/gallery.md shows. It needs Graphviz,
# and Python with Pillow.
set -eu
cd "$(dirname "$0")/.."
STATEGRAPH=$(realpath "${STATEGRAPH:-$(cargo build --release && echo target/release/stategraph)}")

stategraph() { "$STATEGRAPH" "$@"; }

cd docs/pictures
eval "$(grep '^stategraph draw .* -o [a-z-]*\.[a-z]*$' ../gallery.md)"

# Half the width and few colours make a PNG far smaller.
python3 - $(sed -n 's/^stategraph draw .* -o \([a-z-]*\.png\)$/\1/p' ../gallery.md) <<'END'
import sys
from PIL import Image

for name in sys.argv[1:]:
    picture = Image.open(name).convert("RGB").reduce(2)
    picture.quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=3).save(name, optimize=True)
END
