"""Collecting clues, looking them up, and drafting a puzzle's."""

import threading
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from gridwright.clues.database import remove_source
from gridwright.clues.drafting import Draft, draft_clues, offers_in
from gridwright.clues.flaws import flaw
from gridwright.clues.importing import add_clues
from gridwright.clues.levels import Difficulty
from gridwright.clues.llm.chat import Chat
from gridwright.clues.llm.server import LanguageModel
from gridwright.clues.llm.writing import Writer
from gridwright.clues.rows import Candidate, Imported, Kind, Progress, Source
from gridwright.clues.store import ClueStore, source_named
from gridwright.model.messages import InputError, Notice
from gridwright.model.puzzle import Puzzle, clue_rooms
from gridwright.model.spelling import spell_or_refuse
from gridwright.system.text import StrPath
from gridwright.words.audience import Audience
from gridwright.words.tables.table import first_rows
from gridwright.words.wordlist import WordList

Record = dict[str, Any]

_MORE_CLUES, _MOST_TO_AVOID = 5, 20


def first_rows_of(account: Imported) -> list[str]:
    """Return the line that shows how the first rows of a table were read, if there was one."""
    rows = first_rows(account.first_rows, account.read)
    return [Notice(f"Read {account.source}: {rows}.")] if account.first_rows else []


def open_store(path: StrPath | None, *, must_exist: bool = False) -> ClueStore:
    """With `must_exist`, a store that is named but absent is taken for a slip."""
    store = ClueStore(path)
    if must_exist and path and not store.path.exists():
        raise InputError("there is no such clue store; `add_clues` makes one", str(path))
    return store


def clues_for(
    word: str, store: ClueStore, language: str, cryptic: bool, audience: Audience = "general"
) -> list[Record]:
    """Return the word's clues, the best first, then its definitions, and last those with a flaw."""
    answer = spell_or_refuse(word, language)
    offers = offers_in(None, store, None, language, cryptic, "easy", audience)(word)
    found = [(offer.clue, offer.level) for offer in offers]
    found += ((clue, None) for clue in definitions_of(word, store, language))
    records = [
        clue._asdict()
        | {"kind": clue.kind.name.lower(), "level": level, "flaw": None}
        | ({} if clue.kind == Kind.DEFINITION else {"flaw": flaw(answer, clue.text, clue.kind)})
        for clue, level in found
    ]
    return sorted(records, key=lambda record: bool(record["flaw"]))


def definitions_of(word: str, store: ClueStore, language: str) -> list[Candidate]:
    """These are for reference. They are never drafted as clues."""
    return [x for x in store.candidates(word, language=language) if x.kind == Kind.DEFINITION]


def offers_for(
    answer: str,
    puzzle: Puzzle,
    store: ClueStore,
    words: WordList,
    cryptic: bool,
    difficulty: Difficulty,
    limit: int,
) -> list[tuple[Candidate, str | None, list[str]]]:
    """Return the best sound clues, each with its level and the answers that it gives away."""
    offers = offers_in(puzzle, store, words, words.language, cryptic, difficulty)
    sound = (x for x in offers(answer) if not flaw(answer, x.clue.text, x.clue.kind))
    return [
        (
            x.clue,
            x.level,
            sorted(offers.given_away(answer, x.clue.text)) if is_straight(x.clue) else [],
        )
        for x in islice(sound, limit)
    ]


def more_clues(
    name: str,
    puzzle: Puzzle,
    words: WordList,
    difficulty: Difficulty,
    known: Sequence[str],
    llm: LanguageModel,
    cancel: threading.Event,
) -> tuple[list[Candidate], str | None]:
    """Return a model's clues for the entry that are not `known` yet, and any warning."""
    if not (answer := puzzle.answer(puzzle.grid.slot(name))):
        return [], None
    offers = offers_in(puzzle, None, words, words.language, difficulty=difficulty)
    writer = Writer(Chat(llm, cancel), offers, [*known, *(x.text for x in puzzle.clues.values())])
    wanted = {name: writer.wanted(answer, clue_rooms(puzzle).get(name))}
    found, warning = writer.write(wanted, _MORE_CLUES, known[-_MOST_TO_AVOID:])
    return found.get(name, []), warning


def is_straight(clue: Candidate) -> bool:
    return clue.kind != Kind.CRYPTIC


def enumerated(puzzle: Puzzle, words: WordList, names: Container[str] | None = None) -> Puzzle:
    """With an enumeration for each filled entry that has none, or for those named."""
    from gridwright.design.dressing import with_enumerations

    named = (slot for slot in puzzle.grid.slots if names is None or slot.name in names)
    slots = [slot for slot in named if not puzzle.clue(slot).enumeration]
    return with_enumerations(puzzle, slots, words, {})


def remove_sources(names: Iterable[str], store: ClueStore, progress: Progress) -> Iterator[Source]:
    """Every name is looked up before any source goes."""
    for source in dict.fromkeys(source_named(store.path, name) for name in names):
        remove_source(store.path, source.number, progress)
        yield source


def with_lengths(draft: Draft, words: WordList | None, language: str) -> Draft:
    """For a cryptic: each clue that was drafted, or is still to be written, gets an enumeration."""
    words = WordList.load(language=language) if words is None else words
    return replace(draft, puzzle=enumerated(draft.puzzle, words, {*draft.drafted, *draft.left}))


def entry_records(draft: Draft) -> list[Record]:
    puzzle = draft.puzzle
    return [
        {
            "name": slot.name,
            "word": puzzle.answer(slot),
            "clue": puzzle.clue(slot).printed if puzzle.clue(slot).text else None,
            "source": puzzle.clue(slot).source or None,
            "drafted": slot.name in draft.drafted,
            "reason": draft.left.get(slot.name),
        }
        for slot in puzzle.grid.slots
    ]
