import itertools
from urllib.parse import quote

import pytest
from editing import PATIENCE, Tab, serving
from support import grid_of

from gridwright import ClueStore, Puzzle, add_clues
from gridwright.api.folder import Folder
from gridwright.editor.document import Settings, document_of
from gridwright.editor.storing import Work, save_work

NUMBERS = itertools.count()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One for most tests, since each starts several processes."""
    data = tmp_path_factory.mktemp("data")
    (data / "clues.csv").write_text("answer,clue\nCOW,Moo maker\nTEN,Perfect score\nWIN,Prevail\n")
    add_clues(data / "clues.csv", ClueStore(data / "clues.sqlite"))
    own = {"GRIDWRIGHT_WORDS": f"{data}/words.txt", "GRIDWRIGHT_CLUES": f"{data}/clues.sqlite"}
    with serving(tmp_path_factory.mktemp("puzzles"), **own) as running:
        yield running


def is_routine(message):
    """Chromium's remarks, as on autofocus, depend on timing."""
    return message.type in ("info", "verbose") or "Failed to load" in message.text


@pytest.fixture
def visit(browser):
    """Opens a tab. The test fails if a script does, or if the page asks any other host."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 720}), []
    context.set_default_timeout(PATIENCE)

    def open_tab(server, name=None):
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("console", lambda x: is_routine(x) or faults.append(x.text))
        page.on("request", lambda x: x.url.startswith(server.origin) or faults.append(x.url))
        page.goto(server.address + (f"&file={quote(name)}" if name else ""))
        page.wait_for_selector("#typing:focus, #start")
        return Tab(page, server)

    yield open_tab
    context.close()
    assert faults == []


@pytest.fixture
def edit(server, visit):
    """Opens a grid. `words`, such as `CAT COW:25`, are then its only list."""

    def open_grid(puzzle, words=None, **settings):
        name = f"puzzle-{next(NUMBERS)}"
        if words:
            lines = (x.replace(":", ";") if ":" in x else f"{x};50" for x in words.split())
            (server.folder / f"{name}.dict").write_text("\n".join(lines))
            settings["lists"] = (f"{name}.dict",)
        puzzle = Puzzle(grid_of(puzzle)) if isinstance(puzzle, str) else puzzle
        document = document_of(puzzle, Settings(**{"rules": "none", "seconds": 20} | settings))
        save_work(Folder(server.folder), Work(f"{name}.ipuz", "", document))
        return visit(server, f"{name}.ipuz")

    return open_grid
