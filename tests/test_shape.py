"""The order of imports, and how the library's messages name settings."""

import ast
import re
from graphlib import TopologicalSorter

import grimp
import pytest
from interface.describing import commands
from support import ROOT

from gridwright.cli.streams import SPELLINGS, as_json

FRONT_ENDS = ("cli", "editor")
PACKAGE = ROOT / "solver" / "gridwright"


@pytest.fixture(scope="module")
def imports():
    """Those inside functions count too."""
    graph = grimp.build_graph("gridwright", cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def test_imports_run_down_the_layers():
    linter = pytest.importorskip("importlinter.cli", reason="it needs more than the lowest Rich")
    assert linter.lint_imports(str(ROOT / "pyproject.toml"), no_cache=True) == 0


def test_no_modules_import_each_other_in_a_circle(imports):
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100


@pytest.mark.parametrize("front_end", FRONT_ENDS)
def test_a_front_end_imports_only_the_api_and_the_model(imports, front_end):
    used = {x for module, own in imports.items() if f".{front_end}." in module for x in own}
    packages = {x.partition(".")[2].partition(".")[0] for x in used}
    assert packages - {"", *FRONT_ENDS} == {"api", "model"}


def test_a_kernel_imports_only_itself_and_the_compiler(imports):
    """Its cache watches no other file."""
    kernels = [module for module in imports if ".kernel." in module]
    for module in kernels:
        others = {x for x in imports[module] if not x.startswith(module.rpartition(".")[0])}
        assert others <= {f"gridwright.system.{x}" for x in ("arithmetic", "jit", "steps")}, module
    compiled = [
        x
        for x in PACKAGE.rglob("*.py")
        if re.search("(?m)^@(entry_point|inlined)", x.read_text("utf-8"))
    ]
    assert kernels and {x.parent.name for x in compiled if x.stem != "arithmetic"} == {"kernel"}


def library_strings():
    for file in PACKAGE.rglob("*.py"):
        if file.relative_to(PACKAGE).parts[0] not in FRONT_ENDS:
            nodes = list(ast.walk(ast.parse(file.read_bytes())))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            constants = (x for x in nodes if isinstance(x, ast.Constant) and x not in docstrings)
            yield from (x.value for x in constants if isinstance(x.value, str))


def test_the_library_names_settings_and_the_command_line_spells_them():
    messages = [text for text in library_strings() if " " in text]
    assert [text for text in messages if re.search(r"(?<![\w!<-])--[a-z]", text)] == []
    assert {name for text in messages for name in re.findall(r"`(\w+)`", text)} <= SPELLINGS.keys()
    known = {" ".join(["gridwright", *path]) for path, _ in commands()}
    known |= {flag for _, command in commands() for x in command.params for flag in x.opts}
    parts = (part for text in SPELLINGS.values() for part in re.split(" (?=--)", text))
    assert {re.sub(" (FILE|URL)$", "", part) for part in parts} <= known


def test_only_messages_are_respelled():
    content = {"warnings": ["lower `min_score`"], "clue": "lower `min_score`"}
    assert as_json(content) == '{"warnings": ["lower --min-score"], "clue": "lower `min_score`"}'
