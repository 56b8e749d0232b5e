"""Has Graphviz read the DOT back, and checks the pictures that it draws."""

import csv
import io
import itertools
import json
import os
import random
import re
import select
import shutil
import signal
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PUZZLES = sorted(path.stem for path in (ROOT / "src/puzzle/builtin").glob("*.toml"))
LONGEST_SIDE = 3000
SVG = "{http://www.w3.org/2000/svg}"
TOOLTIP = "{http://www.w3.org/1999/xlink}title"

PICTURES = [
    *(puzzle for puzzle in PUZZLES if puzzle != "peg-solitaire"),
    *(f"{puzzle} --view solution" for puzzle in PUZZLES if puzzle != "peg-solitaire"),
    "peg-solitaire --set=board=o.oooooo",
    "peg-solitaire --set=board=o.oooooo --view solution",
    "bridge-and-torch --view solution --cheapest --direction across",
    "bridge-and-torch --cheapest --color to-goal",
    "triangle-solitaire --fold --view solution --color depth",
    "grid-walk --color solutions",
    "hanoi --set discs=5 --color solutions",
    "sokoban --color to-goal",
    "farmer-fox-chicken-grain --forbidden --layout structure",
    "water-jugs --layout ranks",
    "hanoi --layout neato",
    "hanoi --set discs=6 --layout sfdp",
    "sliding-tiles --set rows=3",
    "sliding-tiles --set rows=3 --first 4",
    "sliding-tiles --set rows=3 --view solution",
    "hanoi --set discs=4",
    "hanoi --set discs=7",
    "hanoi --set discs=10",
    "hanoi --set pegs=4",
    "hanoi --layout dot",
    "grid-walk --set side=20",
    "water-jugs --set holds=[7,11] --set target=2",
    "monks-and-monsters --direction across",
    "monks-and-monsters --forbidden",
    "monks-and-monsters --set monks=4 --set monsters=4",
    "monks-and-monsters --set monks=200 --set monsters=100 --set seats=4",
    "farmer-fox-chicken-grain --forbidden --direction across",
    "jealous-couples --set couples=4 --set seats=3",
    "jealous-couples-island --forbidden",
    "toads-and-frogs --view live",
    "toads-and-frogs --view overview --direction down",
    "triangle-solitaire --view shortest",
]

AWKWARD = [
    'say "hi"',
    r"a\N\G\l",
    "end\\",
    "&lt;&#65;&",
    "<B>{x|y}]",
    "a:b",
    "node",
    "狼吃羊",
]


def graphviz(text, *arguments):
    """The output of `dot`, which must have no complaint."""
    done = subprocess.run(
        ["dot", *arguments], input=text.encode(), capture_output=True, check=False
    )
    assert (done.returncode, done.stderr.decode()) == (0, "")
    return done.stdout.decode()


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


def read_back(text):
    """The states and moves that Graphviz finds, without laying them out."""

    program = (
        'N { print($.name); } E { print($.tail.name, " ", $.head.name, " ", aget($, "dir")); }'
    )
    done = subprocess.run(
        ["gvpr", "-q", program],
        input=text,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert done.stderr == ""
    states, moves = [], []
    for names in map(str.split, done.stdout.splitlines()):
        if all(name.startswith("s") for name in names[:2]):
            ids = tuple(name[1:] for name in names[:2])
            (states if len(ids) == 1 else moves).append(ids)
            if names[2:] == ["none"]:
                moves.append(ids[::-1])
    return sorted(states), sorted(moves)


def text_boxes(layout):
    """Each text of a laid-out graph, with its left, right, bottom and top."""
    for item in [layout, *layout.get("objects", []), *layout.get("edges", [])]:
        size = 0
        for step in item.get("_ldraw_", []):
            size = step.get("size", size)
            if step["op"] == "T" and step["text"].strip():
                x, y = step["pt"]
                left = x - step["width"] * {"l": 0, "c": 0.5, "r": 1}[step["align"]]
                yield (
                    step["text"],
                    left + 1,
                    left + step["width"] - 1,
                    y,
                    y + 0.75 * size,
                )


def overlaps(layout):
    pairs = itertools.combinations(text_boxes(layout), 2)
    return [
        (a[0], b[0])
        for a, b in pairs
        if a[1] < b[2] and b[1] < a[2] and a[3] < b[4] and b[3] < a[4]
    ]


def texts(svg):
    return [text.text.replace("\xa0", " ").strip() for text in svg.iter(f"{SVG}text") if text.text]


def stand_in(folder, script):
    """An environment in which `dot` is this shell script."""
    folder.mkdir()
    (folder / "dot").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "dot").chmod(0o755)
    return {**os.environ, "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


def run(command, env=None):
    return subprocess.run(
        command,
        env=env,
        capture_output=True,
        encoding="utf-8",
        check=False,
        timeout=120,
    )


@pytest.fixture
def draw(binary, tmp_path):
    """Draws an SVG, and returns it with Graphviz's own account of the layout and the notes."""
    picture, layout = tmp_path / "picture.svg", tmp_path / "layout.json"
    script = f'exec "{shutil.which("dot")}" -Tjson -o "{layout}" "$@"'
    env = stand_in(tmp_path / "bin", script)

    def draw(*arguments):
        done = run([binary, "draw", *arguments, "-o", picture], env)
        assert done.returncode == 0 and "Graphviz" not in done.stderr, done.stderr
        return ET.parse(picture).getroot(), layout, done.stderr

    return draw


@pytest.fixture
def old_picture(tmp_path):
    """A file that the test must leave as it was, and alone in its folder."""
    path = tmp_path / "pictures" / "old.svg"
    path.parent.mkdir()
    path.write_text("old")
    yield path
    assert list(path.parent.iterdir()) == [path]
    assert path.read_text() == "old"


@pytest.mark.parametrize("form", [[], ["--plain"]])
@pytest.mark.parametrize("puzzle", PUZZLES)
def test_graphviz_finds_the_same_graph_as_the_tables_hold(stategraph, puzzle, form):
    small = ["--set=board=o.oo oooo oooo"] if puzzle == "peg-solitaire" else []
    states = table(stategraph("export", puzzle, *small, "--format", "states-csv"))
    moves = table(stategraph("export", puzzle, *small, "--format", "moves-csv"))
    assert read_back(stategraph("export", puzzle, *small, "--format", "dot", *form)) == (
        sorted((row["id"],) for row in states),
        sorted((row["source"], row["target"]) for row in moves),
    )


@pytest.mark.parametrize("arguments", PICTURES)
def test_a_picture_has_no_warning_no_overlapping_text_and_a_usable_size(draw, arguments):
    svg, layout, _ = draw(*arguments.split())
    assert (
        max(int(svg.get(side).removesuffix("pt")) for side in ["width", "height"]) <= LONGEST_SIDE
    )
    layout = json.loads(layout.read_text())
    assert len(list(text_boxes(layout))) > 4
    assert overlaps(layout) == []


@pytest.mark.parametrize(
    "arguments",
    ["hanoi", "water-jugs", "jealous-couples", "toads-and-frogs", "klotski --view solution"],
)
def test_no_box_that_we_place_touches_another(draw, arguments):
    layout = json.loads(draw(*arguments.split())[1].read_text())
    assert layout["layout"] == "nop2"
    boxes = [
        (*map(float, node["pos"].split(",")), 72 * float(node["width"]), 72 * float(node["height"]))
        for node in layout["objects"]
        if node["name"].startswith("s")
    ]
    assert len(boxes) > 15
    for a, b in itertools.combinations(boxes, 2):
        assert any(abs(a[axis] - b[axis]) > (a[axis + 2] + b[axis + 2]) / 2 for axis in (0, 1))


def test_a_storyboard_tells_the_solution_that_solve_prints(stategraph, draw):
    for arguments in [["water-jugs"], ["bridge-and-torch", "--cheapest"], ["grid-walk", "--fold"]]:
        solution = json.loads(stategraph("solve", *arguments, "--json").splitlines()[0])
        layout = json.loads(draw(*arguments, "--view", "solution")[1].read_text())
        captions = [node for node in layout["objects"] if node["name"].startswith("m")]
        assert [node["tooltip"] for node in captions[1:]] == solution["moves"]


def test_the_overlap_check_sees_an_overlap():
    text = 'digraph { layout=neato; a [pos="0,0!"]; b [pos="0.02,0!"] }'
    assert overlaps(json.loads(graphviz(text, "-Tjson"))) == [("a", "b")]


@pytest.mark.parametrize("seed", range(20))
def test_a_random_graph_has_one_rank_for_each_depth(stategraph, tmp_path, seed):
    chance = random.Random(seed)
    size = chance.choice([8, 20, 28, 60])
    edges = [(chance.randrange(node), node) for node in range(1, size)]
    edges += [(chance.randrange(size), chance.randrange(size)) for _ in range(size)]
    path = tmp_path / "graph.csv"
    path.write_text("source,target,move\n" + "".join(f"{a},{b},to {b}\n" for a, b in edges))
    source = [path, "--from", 0, "--to", size - 1, *["--undirected"] * (seed % 3 == 0)]
    direction, axis, sign = [("down", 1, -1), ("across", 0, 1)][seed % 2]
    text = stategraph("export", *source, "--format", "dot", "--direction", direction)
    layout = json.loads(graphviz(text, "-Tjson"))
    along = {
        node["name"]: sign * float(node["pos"].split(",")[axis])
        for node in layout["objects"]
        if "pos" in node
    }
    ranks = sorted(set(along.values()))
    for row in table(stategraph("export", *source, "--format", "states-csv")):
        assert along[f"s{row['id']}"] == along[f"d{row['depth']}"] == ranks[int(row["depth"])]
    assert overlaps(layout) == []


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_comes_out_as_typed(draw, tmp_path, name):
    quoted = json.dumps(name, ensure_ascii=False)
    rule = json.dumps(f"no {name}", ensure_ascii=False)
    move = json.dumps("go" + name.replace("{", "(").replace("}", ")"), ensure_ascii=False)
    path = tmp_path / "puzzle.toml"
    path.write_text(
        f'name = {quoted}\ndescription = {quoted}\ngoal = "x == 1"\n'
        f'state.x = {{ max = 2, start = 0, symbols = [{quoted}, "end", "past"] }}\n'
        f'forbid.{rule} = "x == 2"\n'
        f'[[move]]\nname = {move}\ndo = "x += 1"\n',
        encoding="utf-8",
    )
    svg, _, _ = draw(path, "--forbidden")
    assert texts(svg).count(name) == 3
    assert json.loads(move) in texts(svg) and json.loads(rule) in texts(svg)
    tooltips = [link.get(TOOLTIP) for link in svg.iter(f"{SVG}a")]
    assert json.loads(move) in tooltips
    assert any(tooltip.endswith(f": no {name}") for tooltip in tooltips)
    assert json.loads(move) in texts(draw(path, "--layout", "ranks")[0])
    assert f"1. {json.loads(move)}" in " ".join(texts(draw(path, "--view", "solution")[0]))


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_text_in_a_cell_comes_out_as_typed(draw, tmp_path, name):
    path = tmp_path / "puzzle.toml"
    path.write_text(
        f'name = "cells"\ngoal = "x == 1"\ntext.mark = {json.dumps(name, ensure_ascii=False)}\n'
        "state.x = { max = 1, start = 0 }\n"
        "show.board = \"[[mark if x == i else 'other' for i in range(2)]]\"\n"
        "show.colors = \"{mark: 'tan'}\"\n"
        '[[move]]\nname = "go"\ndo = "x = 1"\n',
        encoding="utf-8",
    )
    for options in [[], ["--view", "solution"], ["--layout", "structure", "--color", "depth"]]:
        svg, _, _ = draw(path, *options)
        assert texts(svg).count(name) == texts(svg).count("other") == 2


@pytest.mark.parametrize("form", [[], ["--plain"], ["--labels", "none"]])
def test_graphviz_takes_any_name_that_a_graph_file_holds(stategraph, tmp_path, form):
    names = [
        *AWKWARD,
        "a-b",
        "1a",
        "nul\0",
        "one\x01",
        "\ufeffmark",
        "\uffff",
        "two\nlines",
        " ",
    ]
    names += ["x" * 20_000, "\\" * 9_000, "e" + "\u0301" * 20_000]
    edges = [{"source": a, "target": b, "move": b} for a, b in itertools.pairwise(names)]
    path = tmp_path / "graph.json"
    path.write_text(
        json.dumps(
            {
                "directed": True,
                "nodes": [{"id": name} for name in names],
                "edges": edges,
            }
        )
    )
    text = stategraph("export", path, "--from", names[0], "--to", "node", "--format", "dot", *form)
    assert len(read_back(text)[0]) == len(names)
    if form != ["--plain"]:
        svg = ET.fromstring(graphviz(text, "-Tsvg"))
        assert {*AWKWARD, "x" * 20_000, "\\" * 9_000} <= {
            link.get(TOOLTIP) for link in svg.iter(f"{SVG}a")
        }


def test_a_river_shows_its_banks_its_boat_and_what_the_symbols_mean(draw):
    svg, _, notes = draw("monks-and-monsters", "--font", "DejaVu Serif")
    assert texts(svg).count("●") == 16
    assert texts(svg).count("MMM XXX") == 2
    assert any("M = monk, X = monster" in text for text in texts(svg))
    assert {text.get("font-family") for text in svg.iter(f"{SVG}text")} == {"DejaVu Serif"}
    assert notes == ""


@pytest.mark.parametrize("arguments", ["triangle-solitaire", "sliding-tiles", "hanoi --first 2"])
def test_what_is_left_out_is_said_in_the_picture_and_on_stderr(draw, arguments):
    svg, _, notes = draw(*arguments.split())
    said = [text for text in texts(svg) if "left out" in text.lower()]
    assert said and all(text in notes for text in said)


def test_the_layout_suits_the_graph_unless_it_is_overruled(draw):
    def engine(*arguments):
        return json.loads(draw(*arguments)[1].read_text()).get("layout", "dot")

    assert engine("monks-and-monsters") == "dot"
    assert engine("hanoi") == engine("hanoi", "--set", "discs=7") == "nop2"
    assert engine("hanoi", "--layout", "neato") == "neato"
    assert engine("hanoi", "--layout", "dot") == "dot"


@pytest.mark.parametrize(("name", "opening"), [("a.png", b"\x89PNG"), ("a.PDF", b"%PDF")])
def test_the_extension_picks_the_format(stategraph, tmp_path, name, opening):
    stategraph("draw", "hanoi", "-o", tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(opening)


def test_an_unknown_extension_is_refused(binary, old_picture):
    done = run([binary, "draw", "hanoi", "-o", old_picture.with_suffix(".gif")])
    assert done.returncode == 2 and ".svg, .png, .pdf or .html" in done.stderr


def test_without_graphviz_the_message_says_how_to_install_it(binary, old_picture):
    done = run([binary, "draw", "hanoi", "-o", old_picture], {"PATH": str(old_picture.parent)})
    assert done.returncode == 2 and "apt install graphviz" in done.stderr


def test_graphviz_is_found_where_the_windows_installer_puts_it(binary, tmp_path):
    (tmp_path / "Graphviz").mkdir()
    stand_in(tmp_path / "Graphviz/bin", f'exec "{shutil.which("dot")}" "$@"')
    (tmp_path / "Graphviz/bin/dot").rename(tmp_path / "Graphviz/bin/dot.exe")
    env = {"PATH": str(tmp_path), "ProgramFiles": str(tmp_path)}
    assert run([binary, "draw", "hanoi", "-o", tmp_path / "a.svg"], env).returncode == 0


@pytest.fixture
def without_neato(tmp_path):
    """An environment in which Graphviz has all its plugins but that for neato and sfdp."""
    told = subprocess.run(["dot", "-v"], input="", capture_output=True, text=True, check=True)
    installed = Path(re.search(r'libdir = "(.*)"', told.stderr)[1])
    plugins = shutil.copytree(
        installed, tmp_path / "plugins", ignore=shutil.ignore_patterns("*neato*")
    )
    (config,) = plugins.glob("config*")
    config.write_text(re.sub(r"libgvplugin_neato.*?\n}\n", "", config.read_text(), flags=re.DOTALL))
    return {**os.environ, "GVBINDIR": str(plugins)}


def test_without_the_neato_plugin_dot_draws_what_it_can(binary, tmp_path, without_neato):
    done = run([binary, "draw", "hanoi", "-o", tmp_path / "a.svg"], without_neato)
    assert done.returncode == 0 and "layout is by depth" in done.stderr
    assert "Tower of Hanoi" in texts(ET.parse(tmp_path / "a.svg").getroot())


@pytest.mark.parametrize("option", ["--view=overview", "--layout=neato", "--layout=structure"])
def test_a_picture_that_needs_the_plugin_names_it(binary, old_picture, without_neato, option):
    done = run([binary, "draw", "hanoi", option, "-o", old_picture], without_neato)
    assert done.returncode == 2 and "libgvplugin-neato-layout8" in done.stderr


@pytest.mark.parametrize("script", ["echo half; echo broken >&2; exit 1", "kill -KILL $$", "true"])
def test_a_failing_graphviz_is_reported(binary, old_picture, tmp_path, script):
    command = [binary, "draw", "triangle-solitaire", "--view", "all", "-o", old_picture]
    done = run(command, stand_in(tmp_path / "bin", script))
    assert done.returncode == 2 and "Graphviz failed" in done.stderr
    assert ("broken" in done.stderr) == ("broken" in script)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, None])
def test_a_signal_or_the_timeout_ends_graphviz_too(binary, old_picture, tmp_path, stop):
    # The stand-in holds a pipe open, which reads to its end only once the stand-in is gone.
    alive = tmp_path / "alive"
    os.mkfifo(alive)
    env = stand_in(tmp_path / "bin", f'exec sleep 60 >"{alive}"')
    command = [
        binary,
        "draw",
        "hanoi",
        "-o",
        old_picture,
        "--timeout",
        "30" if stop else "1",
    ]
    # A test run in the background would otherwise pass on an ignored SIGINT.
    process = subprocess.Popen(
        command,
        env=env,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    )
    with alive.open("rb", buffering=0) as pipe:
        if stop:
            process.send_signal(stop)
        assert process.wait(20) == (-stop if stop else 3)
        assert select.select([pipe], [], [], 20)[0] and pipe.read() == b""


def test_the_gallery_shows_what_its_commands_draw_today(draw):
    page = (ROOT / "docs/gallery.md").read_text(encoding="utf-8")
    commands = [
        line.split()[2:] for line in page.splitlines() if line.startswith("stategraph draw ")
    ]
    kept = ROOT / "docs/pictures"
    assert sorted(command[-1] for command in commands) == sorted(
        path.name for path in kept.iterdir() if not path.name.startswith("page-")
    )
    for *arguments, _, name in commands:
        # Positions vary with the fonts and the version of Graphviz; the words do not. A PNG has none.
        if name.endswith(".svg"):
            kept_texts = texts(ET.parse(kept / name).getroot())
            assert sorted(texts(draw(*arguments)[0])) == sorted(kept_texts)
