"""Tries every kind of request against a real server, and prints what came of each.

Start a server first, as docs/language-models.md describes. A very small model tests the protocol,
and not the clues: most of its replies should be refused, each job with one line that says so.
The exit code is 1 if the server never replied.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from gridwright import ClueStore, LanguageModel, draft_clues, parse_grid
from gridwright.clues.llm.chat import Chat, NoAnswer
from gridwright.clues.llm.topics import vocabulary_on


def greeting(llm: LanguageModel) -> list[str]:
    chat = Chat(llm)
    return [f"{chat.credit}: {chat.ask('Name one color.')[:200]!r}"]


def clues(llm: LanguageModel, rows: str, language: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        store = ClueStore(Path(folder, "clues.sqlite"))
        draft = draft_clues(parse_grid(rows), store, language=language, llm=llm)
    puzzle = draft.puzzle
    lines = [f"{puzzle.answer(x)}: {puzzle.clue(x).text or '(none)'}" for x in puzzle.grid.slots]
    return [*lines, *draft.warnings]


def topic(llm: LanguageModel) -> list[str]:
    found = vocabulary_on("volcanoes", llm, 4, "en", "children", "easy")
    return [*map(": ".join, found.clues.items()), *found.warnings]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("--model", help="by default the first that the server lists")
    parser.add_argument("--timeout", type=float, default=120, help="seconds for each request")
    arguments = parser.parse_args()
    llm = LanguageModel(arguments.url, arguments.model, timeout=arguments.timeout)
    trials: dict[str, Callable[[], list[str]]] = {
        "A plain question": lambda: greeting(llm),
        "A theme answer": lambda: clues(llm, "VOLCANOTOUR", "en"),
        "German words": lambda: clues(llm, "HUND\nA###\nU###\nS###", "de"),
        "A topic": lambda: topic(llm),
    }
    for name, trial in trials.items():
        began = time.perf_counter()
        try:
            lines = trial()
        except NoAnswer as failure:
            print(failure, file=sys.stderr)
            return 1
        print(f"{name}, {time.perf_counter() - began:.1f} s", *lines, sep="\n  ", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
