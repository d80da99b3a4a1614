import doctest
import re

from support import ROOT

import gridwright

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "wordlists" / "README.md"]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_packages_own_example():
    assert doctest.testmod(gridwright) == (0, 4)


def test_links_lead_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
            target = page.parent / (file or page.name)
            assert target.exists(), f"{page.name}: {file}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {file}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [x.name for x in ROOT.glob("docs/*.md") if f"](docs/{x.name}) |" not in readme] == []
