"""How objects show themselves, and pictures with and without Graphviz on the PATH."""

import html
import re
import sys
from xml.etree import ElementTree

import pytest
import stategraph as sg
from IPython.core.formatters import DisplayFormatter

RIVER = sg.Puzzle("monks-and-monsters").explore()
MARKUP = '</td></iframe><script>alert("&")</script>'


def shown(thing):
    return DisplayFormatter().format(thing)[0]


def test_each_object_shows_itself():
    assert re.search("16 states, 34 moves.*<img", shown(RIVER)["text/html"])
    assert shown(RIVER.solve())["text/html"].count("<tr>") == 13
    assert shown(RIVER.states)["text/html"].count("<tr>") == 17
    assert ElementTree.fromstring(shown(RIVER.draw())["image/svg+xml"]).tag.endswith("svg")
    assert html.unescape(shown(RIVER.page())["text/html"]).count(RIVER.page().render()) == 1


def test_large_objects_show_only_a_little():
    graph = sg.Puzzle("hanoi", discs=10).explore()
    for thing in graph, graph.states, graph.moves, graph.solve():
        assert all(len(text) < 20_000 for text in shown(thing).values()) and len(shown(thing)) == 2
    assert repr(graph.states).splitlines()[-1].startswith("59048 ")


def test_users_text_stays_text():
    graph = sg.explore(MARKUP, lambda _: [(MARKUP, "end")], "end", name=MARKUP)
    for thing in graph, graph.states, graph.moves, graph.solve(), graph.page():
        assert "<script" not in shown(thing)["text/html"]


@pytest.mark.parametrize(
    ("name", "look", "flags"),
    [
        (
            "live.svg",
            {"view": "live", "direction": "across"},
            ["--view=live", "--direction=across"],
        ),
        ("first.svg", {"first": 2, "color": "to-goal"}, ["--first=2", "--color=to-goal"]),
        ("page.html", {}, []),
    ],
)
def test_a_picture_is_the_commands(stategraph, tmp_path, name, look, flags):
    stategraph("draw", "monks-and-monsters", "-o", tmp_path / f"command-{name}", *flags)
    RIVER.draw(**look).save(tmp_path / name)
    assert (tmp_path / name).read_bytes() == (tmp_path / f"command-{name}").read_bytes()


@pytest.mark.parametrize(
    ("look", "words"), [({"view": "alive"}, "`live`"), ({"veiw": "all"}, "veiw")]
)
def test_a_wrong_option_is_refused_at_once(look, words):
    with pytest.raises(sg.InputError, match=words):
        RIVER.draw(**look)


@pytest.mark.parametrize(
    ("format", "start"), [("svg", b"<?xml"), ("png", b"\x89PNG"), ("pdf", b"%PDF")]
)
def test_pygraphviz_stands_in_for_dot(monkeypatch, format, start):
    monkeypatch.setenv("PATH", "")
    for look in {}, {"view": "overview"}, {"view": "solution"}:
        assert RIVER.draw(**look).render(format).startswith(start)


def test_with_no_graphviz_a_picture_says_what_to_install_and_the_rest_works(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    with pytest.raises(ImportError, match="pip install pygraphviz"):
        RIVER.draw().save(tmp_path / "river.svg")
    RIVER.page().save(tmp_path / "river.html")
    assert [path.name for path in tmp_path.iterdir()] == ["river.html"]
    assert "16 states" in shown(RIVER)["text/html"]
