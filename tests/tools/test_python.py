"""Generated expressions mean what they mean in Python, but for the differences in the docs."""

import ast
import itertools
import json
import os
import random
import subprocess

import pytest

STATES = list(itertools.product(range(-2, 4), [-129, -1, 0, 2, 200, 2**31, 2**62]))
TABLE = [3, 0, -1, 70000, 5, 1, 2, 9, -4]
SEEDS = int(os.environ.get("SEEDS", "1500"))


class Generator:
    """Brackets are left out at random, so that precedence is Python's to decide."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = ["a", "a", "b"]

    def one_of(self, *choices):
        return self.random.choice(choices)

    def operand(self, depth):
        return f"({self.number(depth)})"

    def run(self, depth, *operators):
        text = self.operand(depth)
        for _ in range(self.random.randint(1, 3)):
            sign = self.one_of("", "", "", "", "-", "~", "+")
            text += f" {self.one_of(*operators)} {sign}{self.operand(depth)}"
        return text

    def number(self, depth):
        if depth <= 0 or self.random.random() < 0.15:
            return self.one_of(*self.names, *self.names, "0", "1", "2", "3", "7", "True", "0xff")
        depth -= 1
        arithmetic = ["+", "-", "*", "+", "-", "*", "//", "%", "&", "|", "^", "<<", ">>", "**"]
        comparisons = ["<", "<=", "==", "!=", ">", ">="]
        return self.one_of(
            lambda: self.run(depth, *arithmetic),
            lambda: self.one_of("-", "not ") + self.run(depth, *arithmetic),
            lambda: self.run(depth, *comparisons),
            lambda: self.run(depth, "and", "or", "and not", "or not"),
            lambda: self.run(depth, *arithmetic[:6], *comparisons, "and", "or"),
            lambda: f"{self.number(depth)} if {self.operand(depth)} else {self.number(depth)}",
            lambda: f"{self.list(depth)}[{self.one_of('-1', '0', self.operand(depth) + ' + 0')}]",
            lambda: f"[[a, 1, b], table[:3]][{self.operand(depth)} % 2][a % 3]",
            lambda: f"{self.operand(depth)} {self.one_of('in', 'not in')} {self.list(depth)}",
            lambda: f"{self.list(depth)} {self.one_of('==', '!=')} {self.list(depth)}",
            lambda: f"abs({self.number(depth)})",
            lambda: f"{self.one_of('max', 'min')}({self.number(depth)}, {self.number(depth)})",
            lambda: f"{self.one_of('len', 'sum', 'all', 'any', 'max')}({self.list(depth)})",
            lambda: self.reduction(depth),
            lambda: self.reduction(depth),
        )()

    def loop(self, depth, filtered):
        name, source = f"v{len(self.names)}", self.list(depth)
        self.names.append(name)
        text = f"{self.number(depth)} for {name} in {source}"
        if self.random.random() < 0.3:
            text += f" for {name}, _ in [({name}, 0), (1, {name})]"
        if filtered:
            text += f" if {self.operand(depth)}"
        self.names.pop()
        return text

    def reduction(self, depth):
        loop = self.loop(depth, self.random.random() < 0.6)
        loop = self.one_of(f"({loop})", f"({loop})", f"[{loop}]")
        function = self.one_of("all", "any", "sum", "max", "min")
        default = self.one_of("", ", default=a") if function in ("max", "min") else ""
        return f"{function}({loop}{default})"

    def list(self, depth):
        if depth <= 0:
            return self.one_of("table", "[a, b]", "range(3)", "range(4, -3, -2)", "(a, 1, a)")
        depth -= 1
        bounds = ":".join(self.one_of("", "", "1", "-1", "2", "-2", "20") for _ in range(3))
        return self.one_of(
            lambda: f"[{self.number(depth)}, {self.number(depth)}]",
            lambda: f"({self.list(depth)} + {self.list(depth)})",
            lambda: f"({self.list(depth)} * {self.one_of('0', '2', '-1')})",
            lambda: f"{self.list(depth)}[{bounds}]",
            lambda: f"[{self.loop(depth, False)}]",
        )()


class Differences(ast.NodeTransformer):
    """Integers have 64 bits, a tuple is a list, and only a written index counts from the end."""

    def call(self, function, *arguments):
        return ast.Call(ast.Name(function, ast.Load()), list(arguments), [])

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, ast.Pow | ast.LShift):
            node.right = self.call("modest", node.right)
        return self.call("fit", node)

    def visit_UnaryOp(self, node):
        return self.call("fit", self.generic_visit(node))

    def visit_Tuple(self, node):
        return ast.List(self.generic_visit(node).elts, node.ctx)

    def visit_Subscript(self, node):
        is_written = ast.unparse(node.slice) == "-1" or isinstance(node.slice, ast.Slice)
        self.generic_visit(node)
        if not is_written:
            node.slice = self.call("from_start", node.slice)
        return node


def fit(value):
    if not isinstance(value, list) and not (isinstance(value, int) and -(2**63) <= value < 2**63):
        raise OverflowError
    return value


def from_start(index):
    if index < 0:
        raise IndexError
    return index


def checked_sum(items):
    total = 0
    for item in items:
        total = fit(total + item)
    return total


def in_python(expression):
    """The value in each state, as a move's name shows it, or None where it fails."""
    tree = Differences().visit(ast.parse(expression, mode="eval"))
    code = compile(ast.fix_missing_locations(tree), "generated", "eval")
    names = {
        "table": TABLE,
        "fit": fit,
        "from_start": from_start,
        # Past 100 only the parity of an exponent can matter, and Python would take too long.
        "modest": lambda count: min(count, 100 + count % 2),
        "abs": lambda number: fit(abs(number)),
        "sum": checked_sum,
        "range": lambda *bounds: list(range(*bounds)),
    }
    values = {}
    for a, b in STATES:
        try:
            value = eval(code, {**names, "a": a, "b": b})
            values[a, b] = str([int(item) for item in value] if type(value) is list else int(value))
        except (ArithmeticError, IndexError, ValueError):
            values[a, b] = None
    return values


def in_stategraph(binary, file, expression, states):
    """One move goes to each of `states`, and a second, named by the expression, leaves it."""
    file.write_text(f"""
        params.table = {TABLE}
        state.phase = {{ max = 2, start = 0 }}
        state.a = {{ min = -2, max = 3, start = 0 }}
        state.b = {{ min = -129, max = {max(b for _, b in states) if states else 0}, start = -129 }}
        [[move]]
        for.s = {[list(state) for state in states]}
        when = "phase == 0"
        do = "phase = 1; a, b = s"
        [[move]]
        name = "{{{expression}}}"
        when = "phase == 1"
        do = "phase = 2"
    """)
    command = [binary, "export", file, "--format", "json"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("first_seed", range(0, SEEDS, 100))
def test_expressions_agree_with_python(binary, tmp_path, first_seed):
    file, agreed, failed = tmp_path / "puzzle.toml", 0, 0
    for seed in range(first_seed, first_seed + 100):
        generator = Generator(seed)
        expression = generator.one_of(*[generator.number] * 4, generator.list)(1 + seed % 3)
        values = in_python(expression)
        # The largest `b` sets the width of the integers that the expression is worked out in.
        largest = generator.one_of(2, 200, 2**31, 2**62)
        states = [state for state in STATES if state[1] <= largest]
        good = [state for state in states if values[state] is not None]
        done = in_stategraph(binary, file, expression, good)
        assert done.returncode == 0, (expression, done.stderr)
        names = [edge["move"] for edge in json.loads(done.stdout)["edges"][len(good) :]]
        assert names == [values[state] for state in good], expression
        agreed += len(good)
        bad = [state for state in states if values[state] is None]
        for a, b in generator.random.sample(bad, min(len(bad), 2)):
            done = in_stategraph(binary, file, expression, [*good, (a, b)])
            assert done.returncode == 2, (expression, a, b)
            assert f"from the state `phase=1 a={a} b={b}`" in done.stderr, (expression, done.stderr)
            failed += 1
    assert agreed > 1000
    assert failed > 10
