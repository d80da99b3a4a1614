"""How far an enumeration has come, and the file that docs/enumerating.md describes.

The file names cells and letters, not the kernel's numbers, so it outlives changes to the search."""

import hashlib
import json
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock, Timeout

from gridwright.enumeration.fills import Decoder, Mark
from gridwright.enumeration.tree import Fills, Part, SearchTree
from gridwright.fill.kernel.exhaustive import STEP
from gridwright.fill.kernel.records import Records
from gridwright.fill.kernel.trail import LAST_BIT
from gridwright.fill.options import Options
from gridwright.fill.request import Request
from gridwright.model.messages import InputError, listed
from gridwright.model.spelling import joined, spell_bans
from gridwright.system.saving import check_writable, make_folder, save_own, writing_to
from gridwright.system.text import MEGABYTE, read_bytes
from gridwright.words.wordlist import WordList, earlier_lists, index_behind

FORMAT, VERSION = "gridwright-checkpoint", 1
_MAX_BYTES = 1024 * MEGABYTE
_SHARED_WORD = "the cost of a shared word"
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
    def __init__(self, path: Path, request: Request, tree: SearchTree, aim: dict[str, Any]) -> None:
        """`aim` is what is done with the fills, which must stay the same too."""
        self._path, self._tree, self._alphabet = path, tree, tree.problem.alphabet
        self._decoder = Decoder(request, tree)
        self._search = json.loads(json.dumps(_identity(request) | aim))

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
        }
        content = {"format": FORMAT, "version": VERSION, "checksum": _checksum(content), **content}
        save_own(self._path, json.dumps(content, separators=(",", ":")) + "\n")

    def load(self) -> SearchState | None:
        """None if the search has not begun."""
        data = read_bytes(self._path, _MAX_BYTES) if self._path.exists() else b""
        if not data:
            return None
        try:
            return self._state_from(json.loads(data))
        except InputError as error:
            raise InputError(str(error), str(self._path)) from None
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            cause = "this is no checkpoint, or a damaged one; it was left as it is"
            raise InputError(cause, str(self._path)) from None

    def _state_from(self, content: dict[str, Any]) -> SearchState:
        if content.pop("format") != FORMAT:
            raise ValueError
        if content.pop("version") > VERSION:
            raise InputError("a later Gridwright made this checkpoint")
        if content.pop("checksum") != _checksum(content):
            raise ValueError
        stored, own = content["search"], self._search
        if changed := [x for x in own | stored if stored.get(x) != own.get(x)]:
            names = [
                _SETTINGS.get(x) or re.sub("^--(.*)", r"`\1`", x).replace("-", "_") for x in changed
            ]
            hint = " (the default list of earlier releases is named classic)"
            raise InputError(
                f"this checkpoint is of another search, which differs in {listed(names)}"
                f"{hint * ('the word list' in changed)}; name a new file to start afresh"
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


def as_begun(path: Path, request: Request) -> tuple[Request, list[str]]:
    """The request with the list and the style that the checkpoint's search had by default."""
    try:
        search = json.loads(read_bytes(path, _MAX_BYTES))["search"]
        stored_list, has_style = search["the word list"], search.get("--style")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, InputError):
        return request, []  # There is none, or `load` will say what is wrong with it.
    warnings = []
    is_other_list = stored_list != _fingerprint(request.words)
    for name, earlier in earlier_lists(request.words) if is_other_list else ():
        if stored_list == _fingerprint(earlier):
            request = replace(request, words=earlier)
            warnings.append(f"the search began with the {name} list, and goes on with it")
            break
    if request.options.style == Options.style and request.objective.taste and not has_style:
        request = request.with_options(style="plain")
        warnings.append("the search began in the plain style, and goes on in it")
    if has_style and _SHARED_WORD not in search:  # What it has pruned was judged by this cost.
        request = replace(request, terms=replace(request.terms, shared_word_spans=1))
    return request, warnings


def _fingerprint(words: WordList) -> list[str]:
    digest = hashlib.sha256()
    for shelf in index_behind(words).shelves:
        digest.update("".join(shelf.words()).encode())
        digest.update(shelf.scores.astype("<i4").tobytes())
    return [words.language, digest.hexdigest()]


def _identity(request: Request) -> dict[str, Any]:
    """All that decides the fills and their order. A key that an older file lacks counts as None."""
    grid, options, objective = request.grid, request.options, request.objective

    def spelled(words: Iterable[str]) -> list[str]:
        return sorted(spell_bans(words, request.words.language))

    identity = {
        "the grid": [grid.rows, sorted(grid.bars)],
        "the word list": _fingerprint(request.words),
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
        identity[_SHARED_WORD] = objective.shared_word_spans
    return identity
