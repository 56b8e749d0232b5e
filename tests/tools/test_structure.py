"""The rules of docs/architecture.md that the compiler does not enforce."""

import graphlib
import re
from collections import defaultdict
from pathlib import Path

SRC = Path(__file__).parents[2] / "src"
LAYERS = [
    "machine text message progress error limits",
    "graph",
    "files",
    "expr",
    "puzzle",
    "explore",
    "import",
    "analysis",
    "count",
    "solutions",
    "view",
    "export",
    "report verify",
    "jobs",
]
LAYER_OF = {name: n for n, names in enumerate(LAYERS) for name in names.split()}


def module_of(path):
    parts = path.relative_to(SRC).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


def code_of(path):
    """The file without its comments and its tests."""
    text = re.split(r"#\[cfg\(test\)\]\n(?:mod tests \{|pub\(crate\) fn)", path.read_text())[0]
    return re.sub(r"^\s*//.*$", "", text, flags=re.MULTILINE)


CODE = {
    module_of(path): code_of(path)
    for path in SRC.rglob("*.rs")
    if path.name not in ("tests.rs", "testing.rs", "main.rs")
}


def uses(module, pattern):
    """Each name that the module's `use` lines bring in, with the module that they name."""
    for path, names in re.findall(
        pattern + r" ([\w:]+)::\{?([^;}]*)\}?;", CODE[module], re.MULTILINE
    ):
        first, *rest = path.split("::")
        roots = {"crate": (), "stategraph": (), "super": module[:-1]}
        source = (*roots.get(first, (*module, first)), *rest)
        for name in filter(None, map(str.strip, names.split(","))):
            if source in CODE:
                yield name.split(" as "), source


def home(name, module):
    """The module that defines a name, past any that only export it again."""
    if (*module, name) in CODE and not re.search(rf"use {name}::\{{?[^;]*\b{name}\b", CODE[module]):
        return (*module, name)
    for names, source in uses(module, r"^pub(?:\([\w: ]+\))? use"):
        if names[-1] == name:
            return home(names[0], source)
    return module


IMPORTS = {
    module: {home(names[0], source) for names, source in uses(module, "^use")} - {module}
    for module in CODE
}


def test_the_imports_are_read():
    assert ("limits", "pacer") in IMPORTS[("explore", "search")]
    assert ("graph", "state_graph") in IMPORTS[("jobs", "source")]


def test_no_files_import_each_other_in_a_circle():
    assert len(list(graphlib.TopologicalSorter(IMPORTS).static_order())) == len(CODE)


def test_no_folder_imports_one_that_is_below_it():
    for module, imported in IMPORTS.items():
        if module and module[0] != "cli":
            below = [it for it in imported if it and LAYER_OF[it[0]] > LAYER_OF[module[0]]]
            assert not below, module


def test_no_two_types_have_one_name():
    homes = defaultdict(list)
    for module, code in CODE.items():
        for name in re.findall(
            r"^(?:pub\S* (?:\S+\) )?)?(?:struct|enum|trait|type) (\w+)", code, re.MULTILINE
        ):
            homes[name].append(module)
    # Each command has its own `Args`.
    assert [name for name, modules in homes.items() if len(modules) > 1] == ["Args"]


def test_the_library_names_no_flag_and_view_writes_no_dot():
    for module, code in CODE.items():
        assert module[:1] == ("cli",) or not re.search(r"(?<![\w-])--[a-z]", code), module
        assert module[:1] != ("view",) or not re.search(r"<TD|<FONT|\w=\\?\"|digraph", code), module
