"""Plays seeded random actions against the real editor, and checks three rules after each one.

1. Whatever is replaced is kept.
2. What the page claims is true of the present grid, lists and settings, by brute force.
3. Only typing changes typed letters, and an entry that its crossings spell must be a word.

`GRIDWRIGHT_RANDOM_RUNS` sets the number of seeds.
"""

import itertools
import json
import os
import random
import re
from contextlib import ExitStack

import pytest
from editing import serving
from support import grid_of, wait_until

from gridwright import Puzzle
from gridwright.api.folder import Folder
from gridwright.editor.document import Settings, document_of
from gridwright.editor.storing import Work, open_work, save_work

RUNS, STEPS = int(os.environ.get("GRIDWRIGHT_RANDOM_RUNS", "2")), 30
WORDS = re.findall("[A-Z]+", "CAT COW TEN WIN CAB BEN BAT BOW TOW TAN WON NET NEW TIN WET BIN NOT")
ENTRIES = {"1A": (0, 1, 2), "3A": (6, 7, 8), "1D": (0, 3, 6), "2D": (2, 5, 8)}
NAME = "ring.ipuz"


def is_typed(square):
    return square.text.isalnum() and not square.pencilled


def content_of(document):
    """Returns the letters, clues and texts, which are what a user would miss."""
    clues = sorted(clue.text for clue in document.clues.values())
    return [square.text for square in document.squares], clues, document.texts


class Session:
    """One constructor's tab, and what must be true of it."""

    def __init__(self, folder, visit, stack, seed):
        self.folder, self.visit, self.stack = folder, visit, stack
        self.random, self.numbers = random.Random(seed), itertools.count()
        self.named, self.earlier_files = [], []
        self.edit_the_list()
        settings = Settings(rules="none", symmetry="none", lists=("own.dict",), seconds=20)
        document = document_of(Puzzle(grid_of(".../.#./...")), settings)
        save_work(Folder(folder), Work(NAME, "", document))
        self.server = stack.enter_context(serving(folder, "--threads", "1"))
        self.tab = visit(self.server, NAME)

    def work(self):
        """Returns what the file holds, once the tab has saved."""
        return open_work(Folder(self.folder), self.tab.path.name, "en")

    def typed(self):
        return [x.text if is_typed(x) else "." for x in self.work().document.squares]

    def go_to_an_entry(self):
        name = self.random.choice(list(ENTRIES))
        self.tab.go(name)
        self.tab("#typing").focus()  # The Clues panel would take the keyboard.
        self.tab.press("Home")
        return ENTRIES[name]

    # These actions may change typed letters.

    def type_a_word(self):
        before, cells = self.typed(), self.go_to_an_entry()
        word = self.random.choice([*WORDS, "XQZ"])
        self.tab.type(word[0] + self.random.choice(["", "-", "'", "!", "7"]) + word[1:])
        after = self.typed()
        assert all(after[at] == before[at] for at in range(9) if at not in cells)
        assert after[cells[0]] == word[0]

    def erase(self):
        self.tab.cell(self.random.choice([0, 1, 2, 3, 5, 6, 7, 8])).click()
        self.tab.press("Delete")

    def clear(self):
        for cell in (0, 1, 2, 3, 5, 6, 7, 8):
            self.tab.cell(cell).click()
            self.tab.press("Delete")

    def undo(self):
        self.tab.press(self.random.choice(["Control+z", "Control+z Control+z", "Control+y"]))

    def restore_a_version(self):
        if not (work := self.work()).versions:
            return
        self.tab.press("Alt+7")
        at = self.random.randrange(len(work.versions))
        self.tab("#versions").get_by_role("button", name="Restore").nth(at).click()
        self.tab("#typing").focus()
        self.check_kept(work.document)

    def save_from_outside(self):
        """Saves an earlier text of the file with a new title, as a text editor would."""
        mine = self.work().document
        content = json.loads(self.random.choice(self.earlier_files))
        content["title"] = f"Outside {next(self.numbers)}"
        (self.folder / NAME).write_text(json.dumps(content))
        theirs = open_work(Folder(self.folder), NAME, "en").document
        self.settle(self.random.choice(["reload", "Keep mine", "Take the file's"]))
        self.check_kept(mine, theirs)

    def write_in_a_second_tab(self):
        mine, other = self.work().document, self.visit(self.server, NAME)
        self.write_a_clue(other)
        theirs = open_work(Folder(self.folder), other.path.name, "en").document
        other.page.close()
        self.settle(self.random.choice(["reload", "Keep mine", "Take the file's"]))
        self.check_kept(mine, theirs)

    # These must leave typed letters as they are.

    def press_a_stray_key(self):
        self.go_to_an_entry()
        self.tab.type(self.random.choice("-'&;_! "))

    def fill(self):
        if self.work().document.clues:  # It would ask before replacing clued answers.
            self.tab.type("_")
        self.tab.press("Enter")
        self.tab.shows("#fill", re.compile("^(?!Stop)"))

    def judge_a_word(self):
        cells, squares = self.go_to_an_entry(), self.work().document.squares
        if all(squares[at].text.isalpha() for at in cells):
            self.tab.press("*")
            self.tab("[name=score]").fill(self.random.choice(["35", "80"]))
            self.tab.field("This puzzle").check()
            self.tab(f"[value={self.random.choice(['ban', 'score'])}]").click()
            self.tab.has("dialog", 0)

    def edit_the_list(self):
        chosen = self.random.sample(WORDS, self.random.randint(8, len(WORDS)))
        self.scores = {word: self.random.choice([35, 45, 60, 70]) for word in chosen}
        lines = (f"{word};{score}\n" for word, score in self.scores.items())
        (self.folder / "own.dict").write_text("".join(lines))

    def change_the_floor(self):
        self.tab.press("Alt+6")
        self.tab.field("Floor").fill(self.random.choice(["30", "40", "50"]))
        self.tab.press("Enter Escape")

    def write_a_clue(self, tab=None):
        tab = tab or self.tab
        tab.go(self.random.choice(list(ENTRIES)))
        tab.press("Alt+3")
        tab("#clue").fill(f"Clue number {next(self.numbers)}")
        tab.press("Escape")

    def keep_a_version(self):
        self.named.append(f"Named {next(self.numbers)}")
        self.tab.press("Control+s")
        self.tab.type(self.named[-1])
        self.tab.press("Enter Escape")

    def reload(self):
        before = self.work().document
        self.settle("reload")
        assert content_of(self.work().document) == content_of(before)

    def restart(self):
        """Kills the server, writes a clue while it is down, and starts it again."""
        self.work()
        self.server.process.kill()
        self.server.process.wait()
        self.tab.shows("#banner", "server has stopped")
        self.write_a_clue()
        written = f"Clue number {next(self.numbers) - 1}"
        again = serving(self.folder, "--threads", "1", port=self.server.port)
        self.server = self.tab.server = self.stack.enter_context(again)
        self.visit(self.server).page.close()
        assert written in content_of(self.work().document)[1]

    def settle(self, way):
        if way == "reload":
            self.tab.page.reload()
            self.tab.page.wait_for_selector("#typing:focus")
        else:
            self.tab.click(way)
            self.tab.has("#banner", 0)

    def check_kept(self, *documents):
        work = self.work()
        held = [content_of(x) for x in (work.document, *(x.document for x in work.versions))]
        assert all(content_of(document) in held for document in documents)

    def fills(self, document):
        """Returns every fill, and whether crossings spell a non-word."""
        scores = self.scores | {word: own.score for word, own in document.words.items()}
        floor = document.settings.min_score
        usable = [word for word, x in scores.items() if x is not None and x >= floor]
        choices, open_entries, is_misspelled = [], [], False
        for name, cells in ENTRIES.items():
            squares = [document.squares[at] for at in cells]
            pattern = "".join(x.text if is_typed(x) else "." for x in squares)
            if "." in pattern:
                open_entries.append(len(choices))
                choices.append([word for word in usable if re.fullmatch(pattern, word)])
                continue
            choices.append([pattern])
            way = "h" if name.endswith("A") else "v"
            is_answer = all(not x.along or way in x.along for x in squares)
            is_misspelled |= not is_answer and pattern not in scores
        fills = [
            words
            for words in itertools.product(*choices)
            for top, bottom, left, right in [words]
            if (top[0], top[2], bottom[0], bottom[2]) == (left[0], right[0], left[2], right[2])
            and all(words.count(words[at]) == 1 for at in open_entries)
        ]
        return fills, is_misspelled

    def check_claims(self):
        """An edit of the list is noticed by a poll, so the page is given a moment to be right."""
        shown = {}

        def is_right():
            fills, is_misspelled = self.fills(self.work().document)
            shown.update({x: self.tab(x).inner_text() for x in ("#light", "#caption")}, fills=fills)
            if "It fills" in shown["#light"]:
                return fills and not is_misspelled and "There is no fill" not in shown["#caption"]
            if "Proved the best" in shown["#caption"]:
                return False
            if "Not all words" in shown["#light"]:
                return True
            return "No fill" in shown["#light"] and (not fills or self.has_a_repeat())

        try:
            wait_until(is_right, seconds=30)
        except AssertionError:
            document = self.work().document
            pytest.fail(f"The page's claims are not true: {shown}, {self.scores}, {document}")

    def has_a_repeat(self):
        typed = self.typed()
        words = ["".join(typed[at] for at in cells) for cells in ENTRIES.values()]
        return any("." not in word and words.count(word) > 1 for word in words)


CHANGING = {"type_a_word": 4, "erase": 2, "clear": 2, "undo": 2, "restore_a_version": 1}
CHANGING |= {"save_from_outside": 2, "write_in_a_second_tab": 1}
HARMLESS = {"press_a_stray_key": 2, "fill": 4, "judge_a_word": 2, "edit_the_list": 2}
HARMLESS |= {"change_the_floor": 1, "write_a_clue": 1, "keep_a_version": 1, "reload": 1}
HARMLESS |= {"restart": 1}


@pytest.mark.parametrize("seed", range(RUNS))
def test_random_actions_break_no_rule(tmp_path, visit, seed):
    weights = CHANGING | HARMLESS
    with ExitStack() as stack:
        session = Session(tmp_path, visit, stack, seed)
        for action in session.random.choices(list(weights), list(weights.values()), k=STEPS):
            print(action)  # A failure shows the steps that led to it.
            session.earlier_files.append(session.tab.path.read_bytes())
            typed = session.typed()
            getattr(session, action)()
            session.check_claims()
            assert action in CHANGING or session.typed() == typed
            assert set(session.named) <= {version.name for version in session.work().versions}
