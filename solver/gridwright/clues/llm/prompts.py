"""What is said to the model. Nothing else is sent."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from gridwright.clues.bank import Readers
from gridwright.clues.levels import Difficulty
from gridwright.model.spelling import base_language
from gridwright.words.audience import Audience
from gridwright.words.languages import NAMES

_SOLVERS: dict[Audience, str] = {
    "general": "readers of a family newspaper",
    "children": "ten-year-old children in a classroom",
    "any": "adults",
}
_CLUE_LEVELS: dict[Difficulty, str] = {
    "easy": "Make them easy: each points straight at its answer.",
    "medium": "Make them of medium difficulty: each takes a second sense or a small step.",
    "hard": 'Make them hard: each misleads fairly, and a pun ends in "?".',
}
_WORD_LEVELS: dict[Difficulty, str] = {
    "easy": "Choose everyday words.",
    "medium": "Choose words that a lesson on the topic would teach.",
    "hard": "Choose words that a keen student of the topic would know.",
}
_RULES = """Rules:
- A clue can replace its answer in a sentence: same part of speech, tense and number.
- It is true, uses a sense that people know, and has two to six words.
- It has no word or root of its answer, and none of the other answers.
- It signals an abbreviation. A blank, written ___, stands for the whole answer.
- It starts with a capital, has no full stop, and does not give the answer's length."""


class Style(NamedTuple):
    """How the clues of one puzzle are to be written."""

    language: str | None  # It is None for words that are not English, but name no language.
    difficulty: Difficulty
    readers: Readers
    topic: str = ""


class Wanted(NamedTuple):
    """An answer that needs a clue."""

    answer: str
    spelling: str
    room: int | None = None  # The characters that its share of an arrowword's cell holds.


def for_clues(
    wanted: Sequence[Wanted], style: Style, each: int, remarks: Mapping[Wanted, Sequence[str]]
) -> str:
    """Ask for `each` clues for every answer. `remarks` tell of the clues that will not do."""
    language = NAMES.get(base_language(style.language or ""), "the language of the answers")
    language = f"British {language}" if style.readers.are_british else language
    number = "one crossword clue" if each == 1 else f"{each} different crossword clues"
    shape = '"clue"' if each == 1 else '["clue", "clue"]'
    lines = [
        f"Write {number} in {language} for each answer below.",
        f"The solvers are {_SOLVERS[style.readers.audience]}. {_CLUE_LEVELS[style.difficulty]}",
        *([f"The puzzle's topic is {_quoted(style.topic)}."] if style.topic else []),
        _RULES,
        f'Reply with only a JSON object of the form {{"ANSWER": {shape}}}.',
        "Answers:",
    ]
    for one in wanted:
        notes = [f"written {_quoted(one.spelling)}"] * (one.spelling.upper() != one.answer)
        notes += [f"one to three short words, at most {one.room} characters"] * bool(one.room)
        notes += remarks.get(one, ())
        lines.append(f"- {one.answer} ({'; '.join(notes)})" if notes else f"- {one.answer}")
    return "\n".join(lines)


def for_words(style: Style, count: int, known: Collection[str]) -> str:
    lines = [
        f"List {count} words in {NAMES[base_language(style.language or 'en')]} for a crossword "
        f"on the topic {_quoted(style.topic)}.",
        f"The solvers are {_SOLVERS[style.readers.audience]}. {_WORD_LEVELS[style.difficulty]}",
        "Each is one word or a phrase of two, with 3 to 15 letters, no digit and no article.",
        *([f"Leave out these: {', '.join(known)}."] if known else []),
        "Reply with only a JSON list of strings.",
    ]
    return "\n".join(lines)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
