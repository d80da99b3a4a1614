import pytest

from gridwright import Puzzle, write_pix, write_puzzle


@pytest.fixture
def play(browser, tmp_path):
    """Opens a puzzle's page. The test fails if it logs an error or asks for another file."""
    contexts, faults = [], []

    def start(puzzle, phone=None, script=""):
        path = tmp_path / "puzzle.html"
        (write_puzzle if isinstance(puzzle, Puzzle) else write_pix)(puzzle, path)
        size = dict(zip(("width", "height"), phone or (1200, 750), strict=True))
        context = browser.new_context(viewport=size, has_touch=bool(phone), is_mobile=bool(phone))
        contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(20_000)
        page.add_init_script(script)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda x: x.url == path.as_uri() or faults.append(x.url))
        page.goto(path.as_uri())
        return page

    yield start
    for context in contexts:
        context.close()
    assert faults == []
