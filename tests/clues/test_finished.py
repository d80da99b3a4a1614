"""Puzzles that are finished by default, from the real bank."""

import json
import threading

import pytest
from pypdf import PdfReader
from support import grid_of

from gridwright import Clueing, Options, Puzzle, WordList, build, read_puzzle, review
from gridwright.design.clueing import mended_until_clued, steered
from gridwright.fill.request import Request
from gridwright.fill.search.budget import Budget
from gridwright.fill.solve import fill_letters

MINI = "build", "--rules", "mini", "--first", "--threads", 1


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("audience", ["general", "children"])
def test_a_finished_puzzle_has_every_clue_and_no_giveaway(audience, seed):
    words, options = (
        WordList.load(audience=audience),
        Options(rules="mini", first=True, seed=seed),
    )
    puzzle = build([], words, options, clueing=Clueing(only_clued=True)).puzzle
    assert puzzle.grid.is_filled and not puzzle.unclued
    assert [x for x in review(puzzle, words).findings if "clue" in x.kind] == []


def test_outputs_that_hold_clues_get_them_unless_told_not_to(cli):
    assert cli(*MINI, "-o", "a.ipuz").code == cli(*MINI, "-o", "b.ipuz", "--no-clues").code == 0
    assert read_puzzle("a.ipuz").clues and not read_puzzle("b.ipuz").clues
    assert "clue" not in cli(*MINI, "-o", "a.txt").err
    entries = json.loads(cli(*MINI, "-o", "a.pdf", "--json").out)["entries"]
    printed = "".join(PdfReader("a.pdf").pages[0].extract_text().split())
    assert all("".join(entry["clue"].split()) in printed for entry in entries)


def test_an_arrowword_in_print_has_clues_that_all_fit(cli):
    made = json.loads(cli("arrowword", "9x9", "--first", "-o", "a.pdf", "--json").out)
    assert all(question["clue"] and question["fits"] for question in made["questions"])


def test_the_users_words_stay_without_a_clue_and_are_named(cli, write):
    write("mine.txt", "SNERT;90")
    lists = "-w", "mine.txt", "-w", "default"
    code, out, err = cli(*MINI, "--theme", "tresa", *lists, "-o", "a.html", "--json")
    assert code == 0 and "TRESA" in out and "there is no clue for" in err and "TRESA" in err
    words = WordList.load("mine.txt", "default")
    request = steered(Request(grid_of("....."), words, Options()), Clueing(only_clued=True))
    assert "SNERT" in request.words and "ANOA" in words and "ANOA" not in request.words


def test_a_criss_cross_gets_the_clues_that_its_list_lacks(cli, write):
    write("list.txt", "answer,clue\nplanet,Mine\nmoon,\ncomet,\nstar,")
    assert cli("criss-cross", "list.txt", "--first", "-o", "a.ipuz").code == 0
    puzzle = read_puzzle("a.ipuz")
    assert not puzzle.unclued and "Mine" in [clue.text for clue in puzzle.clues.values()]
    assert cli("criss-cross", "list.txt", "--first", "-o", "b.ipuz", "--no-clues").code == 0
    assert len(read_puzzle("b.ipuz").clues) == 1


def test_an_entry_whose_clues_all_give_another_away_is_replaced(bank, default_words):
    bank("CAT easy - Cow's friend", "CAB easy - Taxi", "COW easy - Milk giver")
    clueing, options = Clueing(only_clued=True), Options(style="plain", entry_ban={"1A": ["CAB"]})
    request = steered(Request(grid_of("C../O##/W##"), default_words, options), clueing)
    budget = Budget(1, threading.Event(), None).for_at_most(60)
    filled = fill_letters(request, request.grid, budget)
    request = request.with_options(entry_ban={})
    mended = mended_until_clued(filled, Puzzle(filled.grid), request, clueing, budget)
    assert (filled.rows[0], mended.rows[0], mended.entries[0].word) == ("CAT", "CAB", "CAB")
