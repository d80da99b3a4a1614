"""How far an enumeration has come, and the file that docs/enumerating.md describes.

The file names cells and letters, not the kernel's numbers, so it outlives changes to the search."""

import hashlib
import json
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock, Timeout

from gridwright.enumeration.fills import Decoder, Mark
from gridwright.enumeration.resuming import SHARED_WORD, Begun
from gridwright.enumeration.tree import Fills, Part, SearchTree
from gridwright.fill.kernel.exhaustive import STEP
from gridwright.fill.kernel.records import Records
from gridwright.fill.kernel.trail import LAST_BIT
from gridwright.fill.request import Request
from gridwright.model.messages import InputError, listed
from gridwright.model.spelling import joined, spell_bans
from gridwright.system.saving import check_writable, make_folder, save_own, writing_to
from gridwright.system.text import MEGABYTE, read_bytes

FORMAT, VERSION = "gridwright-checkpoint", 2
_MAX_BYTES = 1024 * MEGABYTE
_LIST = "the word list"
_SETTINGS = {"-o": "`output`", "--floor": "`entry_min_score`"}  # The file names them as flags.


@dataclass
class SearchState:
    best: Fills  # Empty, unless only the best are wanted.
    parts: list[Part] = field(default_factory=lambda: [Part()])  # All that is still to search.
    count: int = 0
    decisions: int = 0
    written: Mark = field(default_factory=Mark)  # How much of the file of fills is accounted for.

    @property
    def share_left(self) -> float:
        return sum(part.share for part in self.parts)


class Checkpoint:
    def __init__(self, path: Path, begun: Begun, tree: SearchTree, aim: dict[str, Any]) -> None:
        """`aim` is what is done with the fills, which must stay the same too."""
        self._path, self._tree, self._alphabet = path, tree, tree.problem.alphabet
        self._decoder, self._is_same_list = Decoder(begun.request, tree), begun.is_same_list
        self._search = json.loads(json.dumps(_identity(begun.request) | aim))
        self._words = begun.words.to_json() | {"choices": begun.choices}

    @contextmanager
    def held(self) -> Iterator[None]:
        """Two runs from one checkpoint would write each fill twice."""
        check_writable(self._path)
        make_folder(self._path.parent)  # Which clears what a killed run left there.
        lock = FileLock(f"{self._path}.lock", blocking=False)
        with writing_to(self._path):
            try:
                lock.acquire()
            except Timeout:
                raise InputError("another search is using it", str(self._path)) from None
        try:
            yield
        finally:
            lock.release()
            with suppress(OSError):
                Path(lock.lock_file).unlink()

    def save(self, state: SearchState) -> None:
        best = zip(state.best.letters, state.best.worths.tolist(), strict=True)
        content = {
            "search": self._search,
            "count": state.count,
            "decisions": state.decisions,
            "written": state.written,
            "best": [[joined([self._alphabet[x] for x in codes]), worth] for codes, worth in best],
            "parts": list(map(self._part_as_json, state.parts)),
            "words": self._words,
        }
        content = {"format": FORMAT, "version": VERSION, "checksum": _checksum(content), **content}
        save_own(self._path, json.dumps(content, separators=(",", ":")) + "\n")

    def load(self) -> SearchState | None:
        """None if the search has not begun."""
        if (content := read_intact(self._path)) is None:
            return None
        with _blaming_damage(self._path):
            return self._state_from(content)

    def _state_from(self, content: dict[str, Any]) -> SearchState:
        stored, own = content["search"] | {_LIST: True}, self._search | {_LIST: self._is_same_list}
        if changed := [x for x in own | stored if stored.get(x) != own.get(x)]:
            names = [
                _SETTINGS.get(x) or re.sub("^--(.*)", r"`\1`", x).replace("-", "_") for x in changed
            ]
            raise InputError(
                f"this checkpoint is of another search, which differs in {listed(names)}; "
                "name a new file to start afresh"
            )
        count, decisions, *written = map(
            int, [content["count"], content["decisions"], *content["written"]]
        )
        if min(count, decisions, *written) < 0 or decisions >= 2**63:
            raise ValueError
        return SearchState(
            self._decoder.encode([text for text, _ in content["best"]]),
            list(map(self._part_from_json, content["parts"])),
            count,
            decisions,
            Mark(*written),
        )

    def _part_as_json(self, part: Part) -> dict[str, Any]:
        positions, alphabet = self._tree.model.positions, self._alphabet
        steps = [
            [*positions[cell], alphabet[letter], *rest]
            for cell, letter, *rest in part.steps.tolist()
        ]
        return {"steps": steps, "fixed": part.fixed, "share": part.tip_share}

    def _part_from_json(self, content: dict[str, Any]) -> Part:
        cells, codes = self._tree.open_cells, {x: at for at, x in enumerate(self._alphabet)}
        given = [(cells[x, y], codes[letter], *rest) for x, y, letter, *rest in content["steps"]]
        steps, fixed = np.array(given, STEP), int(content["fixed"])
        chosen = steps["cell"][steps["chosen"] != 0].tolist()
        # The kernel checks no bounds, and has a level for each cell.
        if not 0 <= fixed <= len(chosen) == len(set(chosen)) or _blames_later_choice(steps):
            raise ValueError
        part = Part(steps, fixed, float(content["share"]))
        if not math.isfinite(part.share):
            raise ValueError
        return part


def _blames_later_choice(steps: Records) -> bool:
    """A reason has a bit for each level, and the kernel would jump to the highest."""
    levels = np.cumsum(steps["chosen"] != 0).tolist()
    reasons = zip(steps["reason"].tolist(), levels, strict=True)
    return any(reason >> (level + 1) for reason, level in reasons if level + 1 < LAST_BIT)


def _checksum(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def read_intact(path: Path) -> dict[str, Any] | None:
    """Return the checkpoint's content, or None if the search has not begun."""
    data = read_bytes(path, _MAX_BYTES) if path.exists() else b""
    if not data:
        return None
    with _blaming_damage(path):
        content: dict[str, Any] = json.loads(data)
        if content["format"] != FORMAT:
            raise ValueError
        if content["version"] > VERSION:
            raise InputError("a later Gridwright made this checkpoint")
        summed = {x: content[x] for x in content.keys() - {"format", "version", "checksum"}}
        if content["checksum"] != _checksum(summed):
            raise ValueError
        return content


@contextmanager
def _blaming_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(str(error), str(path)) from None
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        cause = "this is no checkpoint, or a damaged one; it was left as it is"
        raise InputError(cause, str(path)) from None


def _identity(request: Request) -> dict[str, Any]:
    """All that decides the fills and their order. A key that an older file lacks counts as None."""
    grid, options, objective = request.grid, request.options, request.objective

    def spelled(words: Iterable[str]) -> list[str]:
        return sorted(spell_bans(words, request.words.language))

    identity = {
        "the grid": [grid.rows, sorted(grid.bars)],
        "--min-score": options.min_score,
        "--good-score": options.good_score,
        "--near-duplicates": options.near_duplicates,
        "--ban": [
            spelled(options.ban),
            sorted((grid.slot(name).name, spelled(x)) for name, x in options.entry_ban.items()),
        ],
        "--include": spelled(options.include),
        "--prefer": spelled(options.prefer),
        "--floor": {grid.slot(name).name: x for name, x in options.entry_min_score.items()},
        "--max-weak": options.max_weak,
        "--pangram": options.pangram,
        "--style": options.style if objective.taste else None,
    }
    if objective.taste and objective.shared_word_spans != 1:
        identity[SHARED_WORD] = objective.shared_word_spans
    return identity
