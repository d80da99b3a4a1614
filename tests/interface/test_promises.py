"""What is released keeps working. CONTRIBUTING.md says what to do when one of these fails."""

import ast
import inspect
import re
from collections import defaultdict

import pytest
from interface.describing import DESCRIPTIONS, HERE, commands
from support import ROOT

import gridwright


@pytest.mark.parametrize("file", DESCRIPTIONS)
def test_the_interface_is_the_recorded_one(file):
    recorded, now = set((HERE / file).read_text("utf-8").splitlines()), set(DESCRIPTIONS[file]())
    assert not recorded - now, "programs may rely on these"
    assert not now - recorded, "record these: python tests/interface/describing.py"


def test_an_option_is_described_alike_in_every_command():
    descriptions = defaultdict(set)
    for _, command in commands():
        for option in command.params:
            if option.param_type_name == "option":
                descriptions[option.opts[-1]].add((option.metavar, option.help, option.is_flag))
    # What -o can write depends on the command, and `enumerate --count` counts where others make.
    differing = {flag for flag, found in descriptions.items() if len(found) > 1}
    # The difficulty of a Link-a-Pix is not that of clues.
    assert differing == {"--output", "--count", "--difficulty"}


def test_every_public_name_is_documented():
    page = (ROOT / "docs" / "library.md").read_text("utf-8")
    for name in gridwright.__all__:
        thing = getattr(gridwright, name)
        # A dataclass makes up a docstring, and a subclass inherits one, so look at the source.
        (definition,) = ast.parse(inspect.getsource(thing)).body
        assert thing.__name__ == name and ast.get_docstring(definition), name
        assert re.search(rf"`{name}\b", page), name


def test_the_version_is_the_commands(cli):
    assert cli("--version").out == f"gridwright {gridwright.__version__}\n"
