"""Files as a release wrote them. Never change one: a new format version gets a new folder."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import MINI, THEMED

from gridwright import ClueStore, add_clues, read_pix, read_puzzle, solve_pix


@pytest.fixture
def unpack(tmp_path):
    """Copies a sample into the folder in which commands run."""
    return lambda name, to=".": shutil.copytree(
        Path(__file__).with_name(name), tmp_path / to, dirs_exist_ok=True
    )


def test_link_a_pix_1(unpack):
    puzzle = read_pix(unpack("pix-1") / "table.json")
    assert (puzzle.title, puzzle.difficulty) == ("Table", "easy")
    assert puzzle.palette == ("#c81e1e", "#1e3cc8", "#000000")
    assert (puzzle.width, puzzle.height, len(puzzle.clues), len(puzzle.paths)) == (7, 6, 11, 6)
    assert set(solve_pix(puzzle).paths) == set(puzzle.paths)


def test_a_folder_of_link_a_pix_1_is_not_made_again(unpack, cli):
    folder = unpack("pix-1", "puzzles")
    before = (folder / "table.json").read_bytes()
    image = (folder / "original.png").rename("Table.png")
    assert "made 0, kept 1" in cli("pix", "make", image, "-o", folder).out
    assert (folder / "table.json").read_bytes() == before


def test_new_pages_find_the_progress_in_a_solvers_browser(unpack, cli, browser):
    page, saved = (
        browser.new_page(),
        json.loads((unpack("progress-1") / "browser.json").read_bytes()),
    )
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(saved)})")
    for puzzle in (unpack("arrowword-1") / "tea.ipuz", THEMED, MINI):
        cli("convert", puzzle, "a.html")
        page.goto(Path("a.html").resolve().as_uri())
        assert page.locator(".square").all_text_contents()[:3] == ["B", "X", ""]
    assert page.locator(".wrong").all_text_contents() == ["X"]
    cli("pix", "site", unpack("pix-1", "puzzles"))
    page.goto(Path("site/index.html").resolve().as_uri())
    page.get_by_text("Started: 1 of 6 paths").click()
    expect(page.locator("#progress")).to_have_text("1 / 6")
    assert page.evaluate("game.lines.size") == 2
    page.close()


SEARCH = "enumerate", "grid.txt", "-w", "words.txt"


def test_checkpoint_1_resumes_its_fills(unpack, cli):
    unpack("checkpoint-1")
    early = Path("fills.txt").read_text()
    assert cli(*SEARCH, "-o", "fills.txt", "--checkpoint", "search.json").code == 0
    fills = Path("fills.txt").read_text()
    assert fills.startswith(early) and 0 < len(early) < len(fills)
    assert sorted(fills.split("\n\n")) == sorted(cli(*SEARCH).out.split("\n\n"))


def test_checkpoint_1_resumes_its_best(unpack, cli):
    stored = json.loads((unpack("checkpoint-1") / "best.json").read_bytes())
    assert stored["best"] and stored["parts"]
    resumed = cli(*SEARCH, "--best", 3, "--checkpoint", "best.json")
    assert (resumed.code, resumed.out) == (0, cli(*SEARCH, "--best", 3).out)


def test_clue_store_1(unpack, write):
    store = ClueStore(unpack("clues-1") / "clues.sqlite")
    assert [(x.name, x.clues) for x in store.sources()] == [("pets.csv", 3), ("mini.xd", 10)]
    assert [(x.text, x.year, x.uses, x.kind.name) for x in store.candidates("CAT")] == [
        ("Purring pet", 2020, 2, "ORDINARY"),
        ("Act badly for a pet (3)", None, 1, "CRYPTIC"),
    ]
    assert add_clues(write("more.csv", "answer,clue\nEMU,Tall bird"), store).added == 1
    store.remove("mini.xd")
    assert store.candidates("BAER", language="de")[0].credit == "Tageblatt 1999"
    assert not store.candidates("SOLVE")


def test_arrowword_1(unpack):
    puzzle = read_puzzle(unpack("arrowword-1") / "tea.ipuz")
    assert "/".join(puzzle.grid.rows) == "HAS##/##TWO/STEER/#EASE/#ALTO"
    assert (puzzle.title, puzzle.solution_word) == ("Tea time", "EAT")
    assert (len(puzzle.questions), puzzle.questions["1A"]) == (9, (0, 1))
    assert [clue.text for clue in puzzle.clues.values()] == ["Afternoon cup"]


def test_arrowword_1_with_straight_arrows_counts_its_cells_from_0(unpack):
    puzzle = read_puzzle(unpack("arrowword-1-straight") / "at.ipuz")
    assert puzzle.questions == {"1A": (0, 1), "3A": (0, 2), "1D": (1, 0), "2D": (2, 0)}
    assert (puzzle.clues["3A"].text, puzzle.warnings) == ("Thus", ())


def test_checkpoint_1_of_the_default_list_goes_on_with_that_list(unpack, cli):
    unpack("checkpoint-1-default-list")
    search = "enumerate", "grid.txt", "--min-score", 50, "--best", 3
    resumed = cli(*search, "--checkpoint", "best.json")
    assert resumed.out.split()[1::5] == ["LAGER", "RALLY", "LAGER"]  # As the release gives.
    assert resumed.out == cli(*search, "-w", "classic", "--style", "plain").out
    assert resumed.code == 0 and "classic" in resumed.err


OF_RELEASE_0_1 = "enumerate", "grid.txt", "--min-score", 50


@pytest.mark.parametrize(
    ("name", "lists", "count"),
    [
        ("default", [], 6258),
        ("british", ["-w", "british"], 5418),
        ("classic", ["-w", "classic"], 5833),
    ],
)
def test_checkpoint_1_of_release_0_1_ends_with_that_releases_count(unpack, cli, name, lists, count):
    assert json.loads((unpack("checkpoint-1-of-0.1") / f"{name}.json").read_bytes())["parts"]
    search = *OF_RELEASE_0_1, *lists, "--count"
    # The first run turns it into version 2, and the second goes on from the words that it carries.
    assert cli(*search, "--checkpoint", f"{name}.json", "--time-limit", 0.001).code in (0, 3)
    assert json.loads(Path(f"{name}.json").read_bytes())["version"] == 2
    resumed = cli(*search, "--checkpoint", f"{name}.json")
    assert resumed.out == f"{count}\n" != cli(*search).out and "goes on as it began" in resumed.err


def test_checkpoint_1_of_release_0_1_ends_with_that_releases_best(unpack, cli):
    unpack("checkpoint-1-of-0.1")
    resumed = cli(*OF_RELEASE_0_1, "--best", 3, "--checkpoint", "best.json")
    assert resumed.out.split()[1::5] == ["RALLY", "LAGER", "LUNAR"]


def test_checkpoint_2_carries_its_words(unpack, cli):
    """Its words are those of release 0.1, which no list has any longer."""
    assert json.loads((unpack("checkpoint-2") / "default.json").read_bytes())["parts"]
    search = *OF_RELEASE_0_1, "--count", "--checkpoint", "default.json"
    refused = cli(*search, "--audience", "any")
    assert refused.code == 2 and "differs in the word list" in refused.err
    assert cli(*search).out == "6258\n"
