import doctest
import re
import shutil

import pytest
from support import ROOT

import gridwright

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_packages_own_example():
    assert doctest.testmod(gridwright) == (0, 4)


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_python_examples_print_a_fill(page, capsys, monkeypatch, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    exec(example, {})
    assert re.search(r"^[A-Z]+#[A-Z#]+$", capsys.readouterr().out, re.MULTILINE)


def test_links_lead_to_files():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
