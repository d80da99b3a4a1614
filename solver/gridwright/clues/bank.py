"""The model-written English clues that come with Gridwright. cluebank/README.md has the format."""

import re
import string
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, cast

from gridwright.clues.levels import Level
from gridwright.system.machine import shipped
from gridwright.words.audience import Audience

CREDIT = "Gridwright (model-written)"


class BankClue(NamedTuple):
    answer: str
    level: Level
    suits_children: bool
    is_american: bool
    text: str

    @classmethod
    def from_line(cls, line: str) -> "BankClue":
        answer, level, marks, text = line.split("\t")
        return cls(answer, cast(Level, level), "children" in marks, "american" in marks, text)


class Readers(NamedTuple):
    """Whom the clues are for."""

    audience: Audience = "general"
    are_british: bool = False


def path_for(initial: str) -> Path:
    return shipped(f"cluebank/{initial}.tsv")


@cache
def _lines_from(initial: str) -> str:
    return "\n" + path_for(initial).read_text("utf-8") if initial in string.ascii_uppercase else ""


def all_clues() -> Iterator[BankClue]:
    for initial in string.ascii_uppercase:
        yield from map(BankClue.from_line, _lines_from(initial).splitlines()[1:])


def clues_for(answer: str, readers: Readers) -> list[BankClue]:
    """Return the clues that suit these readers, in their spelling. `answer` is in grid letters."""
    if readers.are_british:
        answer = _american_answers().get(answer, answer)
    lines, found = _lines_from(answer[0]), []
    start = lines.find(f"\n{answer}\t")
    while start >= 0 and lines.startswith(f"\n{answer}\t", start):
        end = lines.index("\n", start + 1)
        found.append(BankClue.from_line(lines[start + 1 : end]))
        start = end
    found = [x for x in found if x.suits_children or readers.audience != "children"]
    if not readers.are_british:
        return found
    return [x._replace(text=in_british_spelling(x.text)) for x in found if not x.is_american]


@lru_cache(maxsize=4)
def clued_answers(readers: Readers, *, short: bool = False) -> frozenset[str]:
    """Return the answers that have a clue for these readers, or a short one."""
    marks = "children" if readers.audience == "children" else "(?:children|-|american)"
    marks = marks.replace("|american", "") if readers.are_british else f"{marks}(?: american)?"
    line = re.compile(rf"\n([A-Z]+)\t{'short' if short else '[a-z]+'}\t{marks}\t")
    answers = {x for initial in string.ascii_uppercase for x in line.findall(_lines_from(initial))}
    if readers.are_british:
        answers.update(own for own, twin in _american_answers().items() if twin in answers)
    return frozenset(answers)


def in_british_spelling(text: str) -> str:
    """Names and titles, which have capitals, keep their spelling."""

    def respelled(found: re.Match[str]) -> str:
        word = found[0]
        if word.islower():
            return _british_words().get(word, word)
        is_name = re.match(r"['\"]? [A-Z]", text[found.end() :])
        starts_the_clue = not text[: found.start()].strip('"') and not is_name
        return _british_words().get(word.lower(), word).capitalize() if starts_the_clue else word

    return re.sub(r"\b[A-Za-z][a-z]+\b", respelled, text)


@cache
def _spellings() -> list[list[str]]:
    lines = shipped("wordlists/spellings.tsv").read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines]


@cache
def _british_words() -> dict[str, str]:
    return {american: british for american, british in _spellings() if american.islower()}


@cache
def _american_answers() -> dict[str, str]:
    return {british: american for american, british in _spellings() if american.isupper()}
