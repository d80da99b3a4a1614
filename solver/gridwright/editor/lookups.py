"""The page's jobs that need no search: rules, words, clues, the review and exports."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from gridwright import api
from gridwright.api import Paper, Printing
from gridwright.api.folder import Folder
from gridwright.editor.document import (
    Document,
    Score,
    Settings,
    Span,
    document_of,
    puzzle_of,
    slots_by_span,
    span_of,
)
from gridwright.editor.lanes import Call, Event
from gridwright.editor.wording import all_worded, worded
from gridwright.model.messages import InputError, check_choice
from gridwright.model.puzzle import Puzzle
from gridwright.model.spelling import spell_or_refuse

Text = Annotated[str, Meta(max_length=1000)]

_MOST_FOUND, _MOST_CLUES, _MOST_EARLIER_PUZZLES = 300, 12, 300
_SUFFIXES = {"grid": "txt", "placements": "txt", "across-lite": "txt", "jpz-zipped": "zip"}


class About(Struct):
    document: Document
    entry: Span = ""
    name: str = ""  # Of the puzzle's file.


class Drafting(Struct):
    document: Document
    asks_model: bool = False


class MoreClues(Struct):
    document: Document
    entry: Span
    known: list[str] = []  # The clues that the page already offers.


class Search(Struct):
    settings: Settings
    kind: Literal[
        "pattern", "regex", "anagram", "hidden", "begins", "ends", "added", "dropped", "changed"
    ]
    text: Text
    lengths: list[int] = []


class OwnWord(Struct):
    settings: Settings
    spelling: Text
    action: Literal["look up", "score", "ban", "forget"] = "look up"
    score: Score | None = None


class Export(Struct):
    document: Document
    name: Text
    format: str
    solution: bool = False
    manuscript: bool = False
    contact: list[Text] = []
    paper: Paper = "letter"


def check(document: Document) -> Event:
    """It needs no word list, so the server answers at once."""
    puzzle, rules = puzzle_of(document), document.rules
    violations = api.check(puzzle.grid, rules)
    figures, compared = api.reviewing.grid_figures(puzzle, document.settings.rules != "themeless")
    return {
        "faults": [
            {
                "message": worded(x.message),
                "cells": list(map(document.place, x.cells)),
                "rule": x.rule,
            }
            for x in violations
        ],
        "statistics": api.statistics_of(puzzle.grid, {}),
        "max_words": rules.max_words,
        "figures": figures,
        "compared_with": compared,
    }


def review(asked: About, call: Call) -> Event:
    document = asked.document
    puzzle, words = puzzle_of(document), call.desk.words(document)
    found = api.reviewing.review(puzzle, words, good_score=document.settings.good_score)
    spans = {slot.name: span_of(slot) for slot in puzzle.grid.slots}
    remarks = [
        {
            "kind": remark.kind,
            "message": worded(remark.message),
            "spans": [spans[name] for name in remark.entries],
            "cells": list(map(document.place, remark.cells)),
            "note": remark not in found.findings,
        }
        for remark in (*found.findings, *found.notes)
    ]
    return {"remarks": remarks}


def search(asked: Search, call: Call) -> Event:
    text, words = asked.text.strip(), call.desk.usual_words(asked.settings)
    several, (old, _, new) = list(filter(str.strip, text.split(","))), text.partition("=")
    if not several:
        raise InputError("write what to search for")
    if asked.kind == "changed" and not (old and new):
        raise InputError("write a change such as A=O")
    changes = {"added": ("", text), "dropped": (text, ""), "changed": (old, new)}
    if asked.kind in changes:
        query: Event = {"change": changes[asked.kind]}
    else:
        query = {asked.kind: several if asked.kind in ("hidden", "begins", "ends") else text}
    query |= {"lengths": asked.lengths, "min_score": asked.settings.min_score}
    found = api.words.search_words(words, limit=_MOST_FOUND + 1, **query)
    return {
        "words": api.words.described(words, found[:_MOST_FOUND]),
        "more": len(found) > _MOST_FOUND,
    }


def word(asked: OwnWord, call: Call) -> Event:
    """How the lists have it, after any change to the personal one."""
    language = asked.settings.language
    if asked.action == "score":
        api.personal.add_words({asked.spelling: asked.score}, language)
    elif asked.action == "ban":
        api.personal.ban_words([asked.spelling], language)
    elif asked.action == "forget":
        api.personal.remove_words([asked.spelling], language)
    words, letters = (
        call.desk.usual_words(asked.settings),
        spell_or_refuse(asked.spelling, language),
    )
    return {
        "word": letters,
        "spelling": words.reading(asked.spelling).spelling,
        "score": words.get(letters),
        "banned": bool(api.personal.banned_among([letters], words)),
        "personal": api.personal.is_remembered(letters, language),
    }


def clues(asked: About, call: Call) -> Event:
    """For one entry: the constructor's own in the folder's other puzzles, and drafts."""
    document, folder = asked.document, call.desk.folder
    puzzle, store = puzzle_of(document), api.clues.open_store(call.desk.store)
    slot = slots_by_span(puzzle.grid).get(asked.entry)
    found: Event = {
        "earlier": [],
        "drafts": [],
        "enumeration": "",
        "definitions": [],
        "has_wordnet": any(source.name == "wordnet" for source in store.sources()),
    }
    if not (slot and (answer := puzzle.answer(slot))):
        return found
    words, is_cryptic = (
        call.desk.words(document),
        api.checking.is_enumerated(puzzle, document.rules),
    )
    for name, changed in folder.puzzles()[:_MOST_EARLIER_PUZZLES]:
        if Path(name).stem != Path(asked.name).stem:
            texts = _own_clues(folder.path, name, changed).get(answer, ())
            found["earlier"] += ({"text": text, "source": name} for text in texts)
    difficulty = document.settings.difficulty
    offers = api.clues.offers_for(answer, puzzle, store, words, is_cryptic, difficulty, _MOST_CLUES)
    wants_cryptic = api.RuleChoice(document.settings.rules).is_british
    found["drafts"] = [
        {"text": clue.text, "source": clue.credit, "level": level, "shows": shown}
        | {"straight": wants_cryptic and api.clues.is_straight(clue)}
        for clue, level, shown in offers
    ]
    definitions = api.clues.definitions_of(answer, store, words.language)
    found["definitions"] = [definition.text for definition in definitions[:_MOST_CLUES]]
    if is_cryptic:
        found["enumeration"] = api.clues.enumerated(puzzle, words).clue(slot).enumeration
    return found


@lru_cache(2 * _MOST_EARLIER_PUZZLES)
def _own_clues(path: Path, name: str, _changed: float) -> dict[str | None, list[str]]:
    by_answer: dict[str | None, list[str]] = {}
    with suppress(InputError):
        puzzle = Folder(path).read(name, "en").puzzle
        for slot in puzzle.grid.slots:
            if (clue := puzzle.clue(slot)).text and not clue.source:
                by_answer.setdefault(puzzle.answer(slot), []).append(clue.text)
    return by_answer


def draft(asked: Drafting, call: Call) -> Event:
    """A clue for each filled entry that has none."""
    document = asked.document
    puzzle, words = puzzle_of(document), call.desk.words(document)
    store = api.clues.open_store(call.desk.store)
    is_cryptic = api.checking.is_enumerated(puzzle, document.rules)
    made = api.clues.draft_clues(
        puzzle,
        store,
        language=words.language,
        cryptic=is_cryptic,
        words=words,
        difficulty=document.settings.difficulty,
        llm=call.desk.llm if asked.asks_model else None,
        cancel=call.cancel,
    )
    drafted = {span_of(slot) for slot in puzzle.grid.slots if slot.name in made.drafted}
    found = document_of(made.puzzle, document.settings).clues
    new = [found[span] for span in drafted]
    straight = {span_of(puzzle.grid.slot(name)) for name in made.straight}
    # A criss-cross has enumerations too, and nobody expects its clues to be cryptic.
    wants_cryptic = api.RuleChoice(document.settings.rules).is_british
    return {
        "clues": new,
        "left": len(made.left),
        "warning": made.llm_warning and worded(made.llm_warning),
        "straight": sum(x.span in straight for x in new) if wants_cryptic else 0,
    }


def more_clues(asked: MoreClues, call: Call) -> Event:
    """Ask the language model for clues for one entry."""
    document, llm = asked.document, call.desk.llm
    if llm is None:
        raise InputError("there is no language model; start the editor with `llm`")
    puzzle, words = puzzle_of(document), call.desk.words(document)
    if not (slot := slots_by_span(puzzle.grid).get(asked.entry)):
        return {"clues": []}
    found, warning = api.clues.more_clues(
        slot.name, puzzle, words, document.settings.difficulty, asked.known, llm, call.cancel
    )
    return {
        "clues": [{"text": clue.text, "source": clue.credit} for clue in found],
        "warning": warning and worded(warning),
    }


def add_wordnet(_: object, call: Call) -> Event:
    def tell(stage: str) -> None:
        call.tell({"stage": stage})

    account = api.clues.add_clues("wordnet", api.clues.open_store(call.desk.store), progress=tell)
    return {"added": account.added}


def long_clues(document: Document, call: Call) -> Event:
    """Find the entries of an arrowword whose clues will not fit their cells in print."""
    slots = api.editing.entries_with_long_clues(_as_exported(document, call))
    return {"spans": list(map(span_of, slots))}


def _as_exported(document: Document, call: Call) -> Puzzle:
    puzzle = puzzle_of(document)
    if api.checking.is_enumerated(puzzle, document.rules):
        return api.clues.enumerated(puzzle, call.desk.words(document))
    return puzzle


def export(asked: Export, call: Call) -> Event:
    """`content` is for the server to keep, until the browser fetches it."""
    check_choice("the format", asked.format, api.saving.KINDS)
    printing = Printing(asked.solution, asked.manuscript, asked.contact, asked.paper)
    printing.check(asked.format)
    puzzle = _as_exported(asked.document, call)
    content, warnings = api.saving.encode(puzzle, asked.format, printing)
    ending = "-manuscript" * asked.manuscript + "-key" * asked.solution
    name = f"{Path(asked.name).stem}{ending}.{_SUFFIXES.get(asked.format, asked.format)}"
    return {"content": content, "name": name, "warnings": all_worded(warnings)}
