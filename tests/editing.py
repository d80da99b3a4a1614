"""An editor's server, and its page as a constructor uses it."""

import json
import os
import re
import subprocess
from contextlib import contextmanager
from typing import NamedTuple

import httpx
from playwright.sync_api import expect
from support import started

from gridwright import read_puzzle

PATIENCE = 60_000
RING_WORDS = "CAT COW TEN WIN CAB:45 BEN:45 CAR:60 ZOO:70"
TWO_RINGS = "...#.../.#.#.#./...#..."
TWO_RINGS_WORDS = "CAT COW TEN WIN DIG DAM GAP MOP"


class Server(NamedTuple):
    process: subprocess.Popen
    folder: os.PathLike
    address: str

    @property
    def origin(self):
        return self.address.partition("/?")[0]

    @property
    def token(self):
        return self.address.partition("=")[2]

    @property
    def port(self):
        return self.origin.rpartition(":")[2]

    @contextmanager
    def client(self):
        """Yields an HTTP client that is let in as the page is."""
        headers = {"Gridwright-Token": self.token}
        with httpx.Client(
            base_url=self.origin, headers=headers, trust_env=False, timeout=120
        ) as client:
            client.headers["Gridwright-Folder"] = client.get("/api/session").json()["folder"]
            yield client


@contextmanager
def serving(folder, *arguments, port=0, **environment):
    settings = {"cwd": folder, "stdout": subprocess.PIPE, "text": True}
    options = "--port", port, "--no-browser"
    with started("edit", *arguments, *options, env=os.environ | environment, **settings) as process:
        yield Server(process, folder, process.stdout.readline().strip())


class Tab:
    def __init__(self, page, server):
        self.page, self.server = page, server

    def __call__(self, selector):
        return self.page.locator(selector)

    def shows(self, selector, text):
        expect(self(selector)).to_contain_text(text, timeout=PATIENCE)

    def has(self, selector, count):
        expect(self(selector)).to_have_count(count, timeout=PATIENCE)

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def click(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def field(self, label):
        return self.page.get_by_label(label).first

    def go(self, entry):
        self(f'[data-entry="{entry}"] button').click()

    def cell(self, place):
        return self(f'[data-cell="{place}"]')

    def cells(self, kind):
        script = "cells => cells.map(cell => Number(cell.dataset.cell))"
        return self(f".cell.{kind}").evaluate_all(script)

    def letters(self):
        """Those shown, with a dot for any cell without one."""
        return "".join(text or "." for text in self(".cell b").all_text_contents())

    def candidates(self, verdict=""):
        rows = self(f'[data-word][data-verdict*="{verdict}"]' if verdict else "[data-word]")
        return rows.evaluate_all("rows => rows.map(row => row.dataset.word)")

    def fill(self, keys="Enter"):
        self.press(keys)
        self.shows("#caption", re.compile("^Filled|no fill"))

    @property
    def path(self):
        expect(self("#saving")).to_have_text("saved", timeout=PATIENCE)
        return self.server.folder / self(".file .soft").inner_text().rpartition(" · ")[0]

    @property
    def puzzle(self):
        """As any command reads it, once it is saved."""
        return read_puzzle(self.path)

    @property
    def rows(self):
        return "/".join(self.puzzle.grid.rows)

    @property
    def clues(self):
        return {name: clue.text for name, clue in self.puzzle.clues.items()}

    @property
    def state(self):
        return json.loads(self.path.read_bytes())["gridwright:editor"]
