"""Cleared grids and boards, as the playable pages have saved them in a solver's browser."""

import json
from pathlib import Path

import pytest
from playing import button, has_done
from playwright.sync_api import expect
from support import MINI

from gridwright import read_pix, read_puzzle, write_pix, write_puzzle

STORED = Path(__file__).parent


def open_with_progress(browser, path, sample):
    page = browser.new_page()
    saved = json.loads((STORED / sample / "browser.json").read_bytes())
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(saved)})")
    page.goto(path.as_uri())
    return page


@pytest.mark.parametrize(("sample", "paths"), [("progress-1-cleared", 0), ("progress-2", 1)])
def test_undo_brings_back_a_cleared_link_a_pix(browser, tmp_path, sample, paths):
    write_pix(read_pix(STORED / "pix-1" / "table.json"), tmp_path / "table.html")
    with open_with_progress(browser, tmp_path / "table.html", sample) as page:
        for count in range(paths, -1, -1):
            has_done(page, count)
            button(page, "Undo").click()
        expect(page.locator("#solved")).to_be_visible()


def test_a_crossword_opens_with_its_letters_and_its_cleared_attempt(browser, tmp_path):
    write_puzzle(read_puzzle(MINI), tmp_path / "mini.html")
    with open_with_progress(browser, tmp_path / "mini.html", "progress-2") as page:
        expect(page.locator("#squares")).to_have_text("Q")
        button(page, "Reset").click()
        button(page, "Restore: 2 / 23 · 0:02").click()
        expect(page.locator("#squares")).to_have_text("BX")
