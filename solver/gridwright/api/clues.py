"""Collecting clues, looking them up, and drafting a puzzle's."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from gridwright.clues.database import remove_source
from gridwright.clues.drafting import Draft, draft_clues
from gridwright.clues.flaws import flaw
from gridwright.clues.importing import add_clues
from gridwright.clues.offers import Offers
from gridwright.clues.rows import BLANK, Candidate, Imported, Kind, Progress, Source
from gridwright.clues.store import ClueStore, has_old_wordnet, require_clues, source_named
from gridwright.model.messages import Notice
from gridwright.model.puzzle import Puzzle
from gridwright.model.spelling import spell, spell_or_refuse
from gridwright.system.text import StrPath
from gridwright.words.tables.table import first_rows
from gridwright.words.wordlist import WordList

Record = dict[str, Any]


def first_rows_of(account: Imported) -> list[str]:
    """Return the line that shows how the first rows of a table were read, if there was one."""
    rows = first_rows(account.first_rows, account.read)
    return [Notice(f"Read {account.source}: {rows}.")] if account.first_rows else []


def open_store(path: StrPath | None, *, needs_clues: bool = False) -> ClueStore:
    store = ClueStore(path)
    if needs_clues:
        require_clues(store.path)
    return store


def clues_for(word: str, store: ClueStore, language: str, cryptic: bool) -> list[Record]:
    """The best first, and those that have a flaw last."""
    answer = spell_or_refuse(word, language)
    records = [
        {**x._asdict(), "kind": x.kind.name.lower(), "flaw": flaw(answer, x.text, x.kind)}
        for x, _ in Offers(store.path, None, language, cryptic)(word)
    ]
    return sorted(records, key=lambda record: bool(record["flaw"]))


def offers_for(
    answer: str, puzzle: Puzzle, store: ClueStore, words: WordList, cryptic: bool, limit: int
) -> list[Candidate]:
    """The best that have no flaw."""
    entries = [puzzle.answer(slot) or "" for slot in puzzle.grid.slots]
    offers = Offers(store.path, words, words.language, cryptic, entries)(answer, None)
    sound = (x for x, _ in offers if not flaw(answer, x.text, x.kind))
    return list(
        islice((x for x in sound if not is_stand_in(answer, x.text, words.language)), limit)
    )


def is_straight(clue: Candidate) -> bool:
    return clue.kind != Kind.CRYPTIC


def is_stand_in(answer: str, text: str, language: str) -> bool:
    """Whether the clue is the answer with a part blanked out, as "Plot ___" for PLOTTWIST."""
    before, blank, after = (spell(x, language) or x.strip() for x in text.partition(BLANK))
    return bool(blank and before + after) and answer.startswith(before) and answer.endswith(after)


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


def draft_warnings(draft: Draft, store: ClueStore) -> list[str]:
    clues, puzzle = draft.puzzle.clues, draft.puzzle
    answers = (
        puzzle.answer(slot) or ""
        for slot in puzzle.grid.slots
        if slot.name in draft.drafted and clues[slot.name].source.startswith("WordNet")
    )
    warnings = list(draft.warnings)
    if has_old_wordnet(store.path, answers):
        warnings.append(
            "an earlier release wrote these definitions; for better ones: `add_clues` wordnet"
        )
    return warnings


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
