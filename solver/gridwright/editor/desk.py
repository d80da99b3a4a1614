"""What the editor was started with, and the words and options that a document asks for."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from gridwright import api
from gridwright.api import Options
from gridwright.api.folder import Folder
from gridwright.api.words import ALWAYS_PERSONAL, Lists
from gridwright.editor.document import Document, EntryRules, Settings, Word, grid_of, slots_by_span
from gridwright.model.spelling import base_language

SHIPPED_LISTS = ("default", "british", "classic")


@dataclass(frozen=True)
class Desk:
    path: Path  # Of the puzzle's folder.
    lists: tuple[str, ...] = ()
    language: str = "en"
    store: str | None = None
    threads: int | None = None
    llm: api.LanguageModel | None = None  # Its URL may hold a password, so the page never gets it.

    @property
    def folder(self) -> Folder:
        return Folder(self.path)

    def usual_words(self, settings: Settings) -> api.words.WordList:
        return _loaded(self._lists(settings))

    def _lists(self, settings: Settings) -> _Stamped:
        """A puzzle's file names its lists, so those lie in its folder, or else ship with us."""
        own = [x if x in SHIPPED_LISTS else str(self.folder.file(x)) for x in settings.lists]
        # Lists that were named together with a language are for puzzles in that language.
        if not own and base_language(self.language) in ("en", base_language(settings.language)):
            own = list(self.lists)
        lists = Lists(
            (ALWAYS_PERSONAL, *own),
            settings.language,
            store=self.store,
            is_british=api.RuleChoice(settings.rules).is_british,
            audience=settings.audience,
        )
        return _Stamped(lists.stamp, lists)

    def words(self, document: Document) -> api.words.WordList:
        """With the scores that the puzzle gives."""
        rescored = [*document.words.values()]
        rescored += (
            word for rules in _entry_rules(document).values() for word in rules.words.values()
        )
        scored = {word.spelling: word for word in rescored if word.score is not None}
        return _rescored(self._lists(document.settings), tuple(scored.values()))

    def options(self, document: Document) -> Options:
        """A word has one score in a fill, so one that is scored for an entry is kept for it."""
        settings, ruled = document.settings, _entry_rules(document)
        allowed = {name: _words_that(x.words, is_banned=False) for name, x in ruled.items()}
        reserved = set[str]().union(*allowed.values())
        bans = {name: _words_that(x.words, is_banned=True) for name, x in ruled.items()}
        everywhere = _words_that(document.words, is_banned=True)
        if reserved:
            for slot in grid_of(document).slots:
                others = (everywhere | reserved) - allowed.get(slot.name, set())
                bans[slot.name] = bans.get(slot.name, set()) | others
            everywhere = set()
        return Options(
            min_score=settings.min_score,
            good_score=settings.good_score,
            style=settings.style,
            threads=self.threads,
            rules=document.rules,
            ban=everywhere,
            entry_ban=bans,
            entry_min_score={name: x.floor for name, x in ruled.items() if x.floor is not None},
        )


def _entry_rules(document: Document) -> dict[str, EntryRules]:
    """By name. Those of an entry that is gone wait for it to come back."""
    slots = slots_by_span(grid_of(document)) if document.entries else {}
    return {slots[span].name: x for span, x in document.entries.items() if span in slots}


def _words_that(words: dict[str, Word], is_banned: bool) -> set[str]:
    return {letters for letters, word in words.items() if (word.score is None) == is_banned}


@dataclass(frozen=True)
class _Stamped:
    stamp: object
    lists: Lists = field(compare=False)


@lru_cache(2)
def _loaded(stamped: _Stamped) -> api.words.WordList:
    return stamped.lists.load()


@lru_cache(2)
def _rescored(stamped: _Stamped, own: tuple[Word, ...]) -> api.words.WordList:
    scores = {x.spelling: x.score for x in own if x.score is not None}
    return _loaded(stamped).rescored(scores) if scores else _loaded(stamped)
