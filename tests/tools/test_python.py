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
RAGGED = "[[], [4], [1, 2, 3], [0, 5], [7], [8, 9]]"
SET = "{'x', '1', 'xyx'}"
SEEDS = int(os.environ.get("SEEDS", "1500"))


class Generator:
    """Brackets are left out at random, so that precedence is Python's to decide."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = ["a", "a", "b"]
        self.functions = []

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


class RicherGenerator(Generator):
    """Adds text, dicts, sets, the methods of lists, and functions with loops and jumps."""

    def small(self, depth):
        return self.one_of("a", "a + 2", "1", "2", f"{self.operand(depth)} % 3")

    def number(self, depth):
        if depth <= 0 or self.random.random() < 0.3:
            return super().number(depth)
        depth -= 1
        order = self.one_of("<", "<=", "==", "!=", ">", ">=")
        test = self.one_of("isalpha", "isdigit", "islower", "isupper")
        search = self.one_of("count", "index", "find", "startswith", "endswith")
        return self.one_of(
            lambda: f"{self.text(depth)} {order} {self.text(depth)}",
            lambda: f"{self.list(depth)} {order} {self.list(depth)}",
            lambda: f"{self.text(0)} {self.one_of('in', 'not in')} {self.text(depth)}",
            lambda: f"{self.text(depth)} in {self.one_of(self.texts(depth), self.dict(), SET)}",
            lambda: f"{self.one_of('len', 'bool', 'int', 'ord')}({self.text(depth)})",
            lambda: f"{self.text(depth)}.{test}()",
            lambda: f"{self.text(depth)}.{search}({self.text(0)})",
            lambda: f"{self.list(depth)}.{self.one_of('count', 'index')}({self.number(depth)})",
            lambda: f"{self.dict()}[{self.text(depth)}]",
            lambda: f"{self.dict()}.get({self.text(depth)}, {self.number(depth)})",
            lambda: f"{{0: 5, 2: a, 200: -1}}.get({self.number(depth)}, 9)",
            lambda: f"{{k: k * a for k in range(4)}}[{self.number(depth)}]",
            lambda: f"{{'x': {{'y': 1}}, 'y': {{'x': 2, 'y': 3}}}}[{self.text(0)}]['y']",
            lambda: f"{{'x': {{'y': 1}}, 'y': {{'y': a}}}}[{self.text(0)}]['y']",
            lambda: f"len({RAGGED}[{self.small(depth)}]) + {RAGGED}[a + 2][{self.small(depth)}]",
            lambda: f"sum(x * a for x in {RAGGED}[{self.small(depth)}])",
            lambda: f"sum(table[i % 9] for i in range({self.small(depth)}, a + 1, {self.step()}))",
            lambda: f"len([x for x in {self.list(depth)} if x > {self.operand(depth)}])",
            lambda: f"[a, {self.operand(depth)} % 9] in [[x % 4, x % 7] for x in range(40)]",
            lambda: f"sum(i * x for i, x in enumerate({self.list(depth)}, {self.small(0)}))",
            lambda: f"sum(x - y for x, y in zip({self.list(depth)}, {self.list(depth)}))",
            lambda: f"sum(len(k) * v for k, v in {self.dict()}.items())",
            lambda: f"next((x for x in {self.list(depth)} if x > a){self.one_of('', ', -1')})",
            lambda: f"{self.dict()}.get({self.text(0)}) {self.one_of('is', 'is not')} None",
            lambda: f"([a, 1] if {self.operand(depth)} else None)[{self.small(0)}]",
            lambda: f"len(set(table[:4]) {self.one_of(*'-&|^')} set(table[2:]))",
            lambda: f"set(table[:{self.one_of(1, 3, 5)}]) {order} {{3, 0, -1}}",
            lambda: self.call(depth),
            lambda: self.call(depth),
        )()

    def step(self):
        return self.one_of("1", "2", "-1")

    def dict(self):
        return self.one_of("{'x': 1, 'y': a, '': 7}", "dict(zip('xyz1', table))", "{}")

    def list(self, depth):
        if depth <= 0 or self.random.random() < 0.5:
            return super().list(depth)
        depth -= 1
        pairs = f"[[x % 2, x] for x in {self.list(depth)}]"
        return self.one_of(
            lambda: f"sorted({self.list(depth)}{self.one_of('', ', reverse=a > 0')})",
            lambda: f"list(reversed({self.list(depth)}))",
            lambda: f"divmod({self.number(depth)}, {self.number(depth)})",
            lambda: f"sum(sorted({pairs}), [])",
            lambda: f"{self.one_of('max', 'min')}({pairs}, default=[0, 0])",
            lambda: f"[len(t) for t in sorted({self.texts(depth)})]",
            lambda: "sorted({x % 3 for x in table})",
        )()

    def texts(self, depth):
        return f"[{self.text(depth)}, {self.text(0)}, {self.text(depth)}]"

    def text(self, depth):
        if depth <= 0:
            plain = ["'x'", "'y'", "''", "'1'", "' Ab x '", "'xyx'", "'狼\\t1'", "'a\\r\\nb\\n'"]
            return self.one_of(
                *plain, "str(a)", "'xyz'[a % 3]", "['', 'x', 'yx'][a % 3]", "f'{a}x'"
            )
        depth -= 1
        bounds = ":".join(self.one_of("", "", "1", "-1", "2", "-2") for _ in range(3))
        plain = self.one_of("strip", "lstrip", "rstrip", "lower", "upper")
        pad = self.one_of("center", "ljust", "rjust")
        return self.one_of(
            lambda: self.text(0),
            lambda: f"({self.text(depth)} + {self.text(depth)})",
            lambda: f"({self.text(depth)} * ({self.small(depth)}))",
            lambda: f"({self.text(depth)} if {self.operand(depth)} else {self.text(depth)})",
            lambda: f"({self.text(depth)} {self.one_of('and', 'or')} {self.text(depth)})",
            lambda: f"{self.text(depth)}[{self.one_of('-1', self.small(depth), bounds, ':a')}]",
            lambda: f"{self.texts(depth)}[{self.small(depth)}][{self.small(0)}]",
            lambda: f"{self.text(0)}.join({self.texts(depth)})",
            lambda: f"'-'.join({self.text(depth)}.{self.one_of('split', 'splitlines')}())",
            lambda: f"{self.text(depth)}.split({self.text(0)})[{self.one_of('0', '-1')}]",
            lambda: f"{self.text(depth)}.replace({self.text(0)}, {self.text(0)})",
            lambda: f"{self.text(depth)}.{plain}()",
            lambda: f"{self.text(depth)}.strip({self.text(0)})",
            lambda: f"{self.text(depth)}.{pad}({self.small(0)} + 2, '.')",
            lambda: f"{self.one_of('max', 'min')}({self.texts(depth)})",
            lambda: f"str([a, {self.text(depth)}])",
            lambda: f"chr(120 + {self.small(depth)})",
        )()

    def call(self, depth):
        arguments = f"{self.number(depth)}{self.one_of('', ', 1', ', q=a')}"
        outer, self.names = self.names, ["a", "b", "p", "q", "t"]
        body = ["t = p", "w = [p, 0, q]", "s = 'x'", *self.block(depth, 2, False)]
        body += self.one_of(*[["return [t, len(s), w[1]][a % 3]"]] * 5, ["if a > 0: return t"])
        self.names = outer
        name = f"f{len(self.functions)}"
        self.functions.append(f"def {name}(p, q=2):\n" + "".join(f"  {line}\n" for line in body))
        return f"{name}({arguments})"

    def block(self, depth, nesting, in_loop):
        count = self.random.randint(1, 2)
        return [line for _ in range(count) for line in self.statement(depth, nesting, in_loop)]

    def statement(self, depth, nesting, in_loop):
        def inner(in_loop):
            return [f"  {line}" for line in self.block(depth, nesting - 1, in_loop)]

        if nesting == 0 or self.random.random() < 0.3:
            jump = self.one_of("return t + 1", *["break", "continue"] * 2 * in_loop)
            return self.one_of(
                lambda: [f"t = {self.number(depth)}"],
                lambda: [f"t += {self.operand(0)} % 5"],
                lambda: [f"w[{self.operand(0)} % 3] = t"],
                lambda: [f"s = {self.text(min(depth, 1))}"],
                lambda: [f"if {self.operand(depth)} > t: {jump}"],
                lambda: [f"if {self.operand(0)} % 2: {jump}"],
                lambda: [jump],
            )()
        if self.random.random() < 0.5:
            first = [f"if {self.number(depth)}:", *inner(in_loop)]
            return first + self.one_of([], ["else:", *inner(in_loop)], ["elif a:", *inner(in_loop)])
        source = self.one_of("range(3)", "range(a)", "[a, p]", "[x for x in table[:3] if x < a]")
        return [f"for q in {source}:", *inner(True)]


class Differences(ast.NodeTransformer):
    """Integers have 64 bits, a tuple is a list, and only a written index counts from the end."""

    def call(self, function, *arguments):
        return ast.Call(ast.Name(function, ast.Load()), list(arguments), [])

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, ast.Pow | ast.LShift):
            node.right = self.call("modest", node.right)
        return self.call("fit", node)

    def visit_AugAssign(self, node):
        total = ast.BinOp(ast.Name(node.target.id, ast.Load()), node.op, node.value)
        return ast.Assign([node.target], self.visit(total))

    def visit_FunctionDef(self, node):
        self.generic_visit(node).body.append(ast.Raise(self.call("ValueError")))
        return node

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
    if isinstance(value, float) or (isinstance(value, int) and not -(2**63) <= value < 2**63):
        raise OverflowError
    return value


def from_start(index):
    if isinstance(index, int) and index < 0:
        raise IndexError
    return index


def checked_sum(items, total=0):
    for item in items:
        total = fit(total + item)
    return total


def shown(value):
    return [shown(item) for item in value] if isinstance(value, list) else value * 1


def in_python(expression, functions):
    """The value in each state, as a move's name shows it, or None where it fails."""
    tree = Differences().visit(ast.parse(expression, mode="eval"))
    code = compile(ast.fix_missing_locations(tree), "generated", "eval")
    definitions = Differences().visit(ast.parse(functions))
    definitions = compile(ast.fix_missing_locations(definitions), "define", "exec")
    names = {
        "table": TABLE,
        "fit": fit,
        "from_start": from_start,
        # Past 100 only the parity of an exponent can matter, and Python would take too long.
        "modest": lambda count: min(count, 100 + count % 2),
        "abs": lambda number: fit(abs(number)),
        "sum": checked_sum,
        "range": lambda *bounds: list(range(*bounds)),
        "divmod": lambda a, b: [fit(a // b), a % b],
    }
    values = {}
    for a, b in STATES:
        try:
            scope = {**names, "a": a, "b": b}
            exec(definitions, scope)  # noqa: S102
            values[a, b] = str(shown(eval(code, scope)))
        except (ArithmeticError, LookupError, TypeError, ValueError, StopIteration):
            values[a, b] = None
    return values


def in_stategraph(binary, file, expression, functions, states):
    """One move goes to each of `states`, and a second, named by the expression, leaves it."""
    file.write_text(f"""
        define = '''\n{functions}'''
        params.table = {TABLE}
        state.phase = {{ max = 2, start = 0 }}
        state.a = {{ min = -2, max = 3, start = 0 }}
        state.b = {{ min = -129, max = {max(b for _, b in states) if states else 0}, start = -129 }}
        [[move]]
        for.s = {[list(state) for state in states]}
        when = "phase == 0"
        do = "phase = 1; a, b = s"
        [[move]]
        name = '''{{ {expression} }}'''
        when = "phase == 1"
        do = "phase = 2"
    """)
    command = [binary, "export", file, "--format", "json"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("first_seed", range(0, SEEDS, 100))
@pytest.mark.parametrize("kind", [Generator, RicherGenerator])
def test_expressions_agree_with_python(binary, tmp_path, kind, first_seed):
    file, agreed, failed, too_large = tmp_path / "puzzle.toml", 0, 0, 0
    for seed in range(first_seed, first_seed + 100):
        generator = kind(seed)
        forms = [*[generator.number] * 4, generator.list]
        forms += [generator.text] * 2 if kind is RicherGenerator else []
        expression = generator.one_of(*forms)(1 + seed % 3)
        functions = "".join(generator.functions)
        values = in_python(expression, functions)
        # The largest `b` sets the width of the integers that the expression is worked out in.
        largest = generator.one_of(2, 200, 2**31, 2**62)
        states = [state for state in STATES if state[1] <= largest]
        good = [state for state in states if values[state] is not None]
        done = in_stategraph(binary, file, expression, functions, good)
        if kind is RicherGenerator and "cases that the state may choose among" in done.stderr:
            too_large += 1
            continue
        assert done.returncode == 0, (expression, functions, done.stderr)
        names = [edge["move"] for edge in json.loads(done.stdout)["edges"][len(good) :]]
        assert names == [values[state] for state in good], (expression, functions)
        agreed += len(good)
        bad = [state for state in states if values[state] is None]
        for a, b in generator.random.sample(bad, min(len(bad), 2)):
            done = in_stategraph(binary, file, expression, functions, [*good, (a, b)])
            assert done.returncode == 2, (expression, functions, a, b)
            assert f"from the state `phase=1 a={a} b={b}`" in done.stderr, (expression, done.stderr)
            failed += 1
    assert agreed > 1000
    assert failed > 10
    assert too_large < 5
