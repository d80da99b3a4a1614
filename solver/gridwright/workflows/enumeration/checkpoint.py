"""The checkpoint file, which docs/enumerating.md describes. It names cells and letters, not the
kernel's numbers, so that it outlives changes to the search."""

import hashlib
import json
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock, Timeout

from gridwright.fill.exhaustive.part import Part
from gridwright.fill.exhaustive.survey import Fills, Survey
from gridwright.fill.kernel.path import STEP
from gridwright.fill.kernel.records import Records
from gridwright.fill.kernel.trail import LAST_BIT
from gridwright.fill.request import Request
from gridwright.model.errors import InputError
from gridwright.model.spelling import spell_bans
from gridwright.model.wording import listed
from gridwright.system.atomic import check_writable, write_output, writing_to
from gridwright.system.text import MEGABYTE, read_bytes
from gridwright.words.wordlist import index_behind
from gridwright.workflows.enumeration.fill_file import Mark
from gridwright.workflows.enumeration.ledger import Ledger

FORMAT, VERSION = "gridwright-checkpoint", 1
_MAX_BYTES = 1024 * MEGABYTE


class Checkpoint:
    def __init__(self, path: Path, request: Request, survey: Survey, aim: dict[str, Any]) -> None:
        """`aim` is what is done with the fills, which must stay the same too."""
        self._path, self._survey, self._index = path, survey, survey.problem.index
        self._search = json.loads(json.dumps(_identity(request) | aim))

    @contextmanager
    def held(self) -> Iterator[None]:
        """Two runs from one checkpoint would write each fill twice."""
        check_writable(self._path)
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

    def save(self, ledger: Ledger) -> None:
        best = zip(ledger.best.letters, ledger.best.worths.tolist(), strict=True)
        state = {
            "search": self._search,
            "count": ledger.count,
            "decisions": ledger.decisions,
            "written": ledger.written,
            "best": [[self._index.text_of(letters), worth] for letters, worth in best],
            "parts": list(map(self._part_as_json, ledger.parts)),
        }
        content = {"format": FORMAT, "version": VERSION, "checksum": _checksum(state), **state}
        write_output(self._path, json.dumps(content, separators=(",", ":")) + "\n")

    def load(self) -> Ledger | None:
        """None if the search has not begun."""
        data = read_bytes(self._path, _MAX_BYTES) if self._path.exists() else b""
        if not data:
            return None
        try:
            return self._ledger_from(json.loads(data))
        except InputError as error:
            raise InputError(str(error), str(self._path)) from None
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            cause = "this is no checkpoint, or a damaged one; it was left as it is"
            raise InputError(cause, str(self._path)) from None

    def _ledger_from(self, state: dict[str, Any]) -> Ledger:
        if state.pop("format") != FORMAT:
            raise ValueError
        if state.pop("version") > VERSION:
            raise InputError("a later Gridwright made this checkpoint")
        if state.pop("checksum") != _checksum(state):
            raise ValueError
        if changed := [x for x, value in self._search.items() if state["search"][x] != value]:
            raise InputError(
                f"this checkpoint is of another search, which differs in {listed(changed)}; "
                "name a new file to start afresh"
            )
        codes, width = self._index.codes, len(self._survey.open_cells)
        letters = [[codes[letter] for letter in text] for text, _ in state["best"]]
        worths = np.array([worth for _, worth in state["best"]], np.int64)
        count, decisions, *written = map(
            int, [state["count"], state["decisions"], *state["written"]]
        )
        if min(count, decisions, *written) < 0 or decisions >= 2**63:
            raise ValueError
        return Ledger(
            Fills(np.array(letters, np.uint8).reshape(len(worths), width), worths),
            list(map(self._part_from_json, state["parts"])),
            count,
            decisions,
            Mark(*written),
        )

    def _part_as_json(self, part: Part) -> dict[str, Any]:
        positions, alphabet = self._survey.model.positions, self._index.alphabet
        steps = [
            [*positions[cell], alphabet[letter], *rest]
            for cell, letter, *rest in part.steps.tolist()
        ]
        return {"steps": steps, "fixed": part.fixed, "share": part.tip_share}

    def _part_from_json(self, content: dict[str, Any]) -> Part:
        cells, codes = self._survey.open_cells, self._index.codes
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


def _checksum(state: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()[:16]


def _identity(request: Request) -> dict[str, Any]:
    """All that decides which fills there are, under the names that a refusal shows."""
    grid, options, index = request.grid, request.options, index_behind(request.words)
    digest = hashlib.sha256()
    for length in range(1, len(index.counts)):
        digest.update("".join(index.words(length)).encode())
        digest.update(index.shelf(length).scores.astype("<i4").tobytes())

    def spelled(words: Iterable[str]) -> list[str]:
        return sorted(spell_bans(words, request.words.language))

    return {
        "the grid": [grid.rows, sorted(grid.bars)],
        "the word list": [request.words.language, digest.hexdigest()],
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
    }
