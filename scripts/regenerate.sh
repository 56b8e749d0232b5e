#!/bin/sh
# Rewrites the exports under out/. A test fails when they are stale.
set -eu
cd "$(dirname "$0")/.."

for puzzle in monks-and-monsters farmer-fox-chicken-grain; do
    cargo run --quiet -- analyze "$puzzle" --out "out/$puzzle" >/dev/null
done
