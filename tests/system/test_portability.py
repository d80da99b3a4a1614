"""What must be the same on every machine."""

import ast
import hashlib
import random

import pytest
from support import ROOT, words_of

from gridwright import Grid, Options, Rules, WordList, make_pattern, solve
from gridwright.layout import editorial
from gridwright.layout.plan import Plan
from gridwright.layout.spans import SpanCosts

PACKAGE = ROOT / "solver" / "gridwright"
SEARCHES = ("design", "fill", "layout", "pix/kernel", "pix/making.py")
# Their last bits depend on the processor or the C library. system/arithmetic.py has stand-ins.
INEXACT = {"exp", "log", "log1p", "log2", "log10", "pow", "power", "tanh", "sin", "cos", "linalg"}
INEXACT |= {"dot", "einsum", "normal", "gauss", "normalvariate", "expovariate", "argpartition"}


def places(is_wrong, folders=("",)):
    """Where in the source there is such a node."""
    files = (x for name in folders for x in [PACKAGE / name, *(PACKAGE / name).rglob("*.py")])
    return [
        f"{file.relative_to(PACKAGE)}:{node.lineno}"
        for file in files
        if file.is_file()
        for node in ast.walk(ast.parse(file.read_bytes()))
        if is_wrong(node)
    ]


def is_call_of(node, *methods):
    return isinstance(node, ast.Call) and getattr(node.func, "attr", None) in methods


def test_no_search_calls_a_function_that_rounds_differently_elsewhere():
    def is_inexact(node):
        if is_call_of(node, "argsort"):
            return "kind='stable'" not in ast.unparse(node)
        return isinstance(node, ast.Attribute) and node.attr in INEXACT

    assert places(is_inexact, SEARCHES) == []


def test_no_file_is_read_or_written_in_the_encoding_of_the_locale():
    def lacks_an_encoding(node):
        if is_call_of(node, "open") and node.args:
            is_text = getattr(node.args[0], "value", None) in ("r", "w", "a", "x", "r+")
        else:
            is_text = is_call_of(node, "read_text", "write_text")
        return is_text and "'utf-8" not in ast.unparse(node) and "'ascii'" not in ast.unparse(node)

    assert places(lacks_an_encoding) == []


def draft():
    """No flow is enough for it, so it draws its narrows again and again."""
    plan = Plan(Grid(["?" * 13] * 13), Rules(symmetry="90"))
    usual = plan, SpanCosts(lambda pattern: (5000, 4000)), random.Random(1), lambda: False, 0
    return editorial.EditorialDrafter(*usual, editorial.THEMED._replace(flow=999), 0.5).draw().rows


def bars():
    rules = Rules(size=(8, 8), checking="barred")
    words = WordList.load("classic", audience="any")  # This list never changes.
    return sorted(make_pattern(rules, words=words, options=Options(seed=1)).grid.bars)


def fill():
    chance = random.Random(1)
    words = words_of(" ".join("".join(chance.choices("ABCDEFGH", k=5)) for _ in range(4000)))
    options = Options(seed=1, first=True, threads=1, style="plain")
    result = solve(Grid(["....."] * 5), words, options)
    assert result.filled
    return result.rows


@pytest.mark.parametrize(
    ("make", "digest"), [(draft, "6210267c92d5"), (bars, "2b6fd29e9890"), (fill, "0da77cc93071")]
)
def test_a_seed_gives_what_it_gave_on_other_machines(make, digest):
    """A change to a search may change its digest. Another machine must not."""
    assert hashlib.sha256(repr(list(make())).encode()).hexdigest()[:12] == digest
