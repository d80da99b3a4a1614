"""Merging word-list files into one index, which is cached under a hash of their content."""

import hashlib
import json
import math
import os
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from gridwright.model.messages import InputError, blaming, counted
from gridwright.system.machine import cache_folder, shipped
from gridwright.system.saving import save_in_cache
from gridwright.system.text import MEGABYTE, StrPath, decode, read_bytes, source_name
from gridwright.words.index import Shelf, WordIndex, build_index
from gridwright.words.parse import MAX_BYTES, MAX_LINES, MAX_SCORE, MAX_WORD_LENGTH, parse_list

DEFAULT = "default"
USUAL_FLOOR = 30

ScoreRange = tuple[int, int]

FORMAT_VERSION = 2
"""Part of every key. Raise it when parsing, spelling, stems or the layout change."""

_FILES_KEPT = 24
_ARRAYS = "bitsets", "stems", "rows", "scores"  # In this order, each stays aligned.


class Report(TypedDict):
    """What reading one list found. It is cached with the index, so warnings do not vanish."""

    skipped: int
    first_skips: list[str]
    percentiles: list[int]


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes
    rescale: ScoreRange | None


def open_source(path: StrPath, rescale: ScoreRange | None) -> Source:
    if rescale and not -MAX_SCORE <= rescale[0] <= rescale[1] <= MAX_SCORE:
        raise InputError(f"cannot rescale to {rescale[0]}-{rescale[1]}", source_name(path))
    data = read_bytes(shipped("wordlists/default.dict.gz") if path == DEFAULT else path, MAX_BYTES)
    return Source(source_name(path), data, rescale)


def index_of(sources: Sequence[Source], language: str) -> tuple[WordIndex, list[Report]]:
    """The merged index, from the cache if this content was indexed before."""
    recipe = [(hashlib.sha256(source.data).hexdigest(), source.rescale) for source in sources]
    key = hashlib.sha256(repr((FORMAT_VERSION, language, recipe)).encode()).hexdigest()[:32]
    if cached := _load(key):
        return cached
    index, reports = _build(sources, language)
    _store(key, index, reports)
    return index, reports


def _build(sources: Sequence[Source], language: str) -> tuple[WordIndex, list[Report]]:
    merged: dict[str, int] = {}
    reports = []
    for source in sources:
        parsed = parse_list(decode(source.data, source.name, MAX_BYTES), source.name, language)
        scores = _whole_scores(parsed.scores, source.rescale)
        percentiles = np.percentile(list(scores.values()), range(101), method="lower").tolist()
        reports.append(
            Report(skipped=parsed.skipped, first_skips=parsed.first_skips, percentiles=percentiles)
        )
        del parsed
        scores.update(merged)  # The earlier list wins.
        merged = scores
        if len(merged) > MAX_LINES:
            raise InputError(f"the lists hold more than the limit of {MAX_LINES:,} words")
    with blaming(" and ".join(source.name for source in sources)):
        return build_index(merged), reports


def _whole_scores(scores: dict[str, float], rescale: ScoreRange | None) -> dict[str, int]:
    if rescale is None:  # Rounding down keeps 49.6 under a floor of 50.
        return {word: math.floor(score) for word, score in scores.items()}
    (low, high), least, most = rescale, min(scores.values()), max(scores.values())
    if least == most:
        return dict.fromkeys(scores, (low + high) // 2)
    factor = (high - low) / (most - least)
    return {word: round(low + (score - least) * factor) for word, score in scores.items()}


def describe(name: str, report: Report, min_score: int | None) -> list[str]:
    """The warnings that a list deserves, given the score floor in use."""
    warnings = []
    if report["skipped"]:
        more = ", ..." if report["skipped"] > len(report["first_skips"]) else ""
        shown = ", ".join(report["first_skips"])
        warnings.append(f"{name}: skipped {counted(report['skipped'], 'line')}: {shown}{more}")
    percentiles = report["percentiles"]
    # A high floor removes most of any list; a median under the usual floor means another scale.
    if min_score is not None and percentiles[50] < min(min_score, USUAL_FLOOR):
        share = min(100, sum(score < min_score for score in percentiles))
        warnings.append(
            f"{name}: the floor of {min_score} removes about {share}% of this list, whose scores "
            f"run from {percentiles[0]} to {percentiles[-1]}; use `rescale` or lower `min_score`"
        )
    return warnings


def _path(key: str) -> Path:
    return cache_folder() / "words" / f"{key}.npy"


def _checksum(record: NDArray[Any]) -> int:
    """Of all before it, since the kernel checks no bounds."""
    return zlib.crc32(record.view(np.uint8)[:-4].data, zlib.crc32(str(record.dtype).encode()))


def _load(key: str) -> tuple[WordIndex, Any] | None:
    """The index stored under the key and the notes stored with it, if they are intact."""
    try:
        record = np.asarray(np.load(_path(key), mmap_mode="r", max_header_size=MEGABYTE))
        if record["checksum"][0] != _checksum(record):
            return None
    except Exception:  # Parsing a damaged header can raise anything.
        return None
    with suppress(OSError):
        os.utime(_path(key))  # The files used least recently are the first to go.
    alphabet, notes = json.loads(record["notes"][0])
    shelves = (
        Shelf(alphabet, **{name: record[f"{name}{length}"][0] for name in _ARRAYS})
        for length in range(MAX_WORD_LENGTH + 1)
    )
    return WordIndex(alphabet, tuple(shelves)), notes


def _store(key: str, index: WordIndex, notes: Any) -> None:
    arrays = {f"{x}{shelf.length}": getattr(shelf, x) for x in _ARRAYS for shelf in index.shelves}
    arrays["notes"] = np.array(json.dumps([index.alphabet, notes]).encode())
    layout = [(name, array.dtype, array.shape) for name, array in arrays.items()]
    record, path = np.array([(*arrays.values(), 0)], [*layout, ("checksum", "u4")]), _path(key)
    record["checksum"] = _checksum(record)
    save_in_cache(path, lambda file: np.save(file, record))
    with suppress(OSError):  # Another process may be using or deleting them.
        by_age = sorted(path.parent.glob("[!.]*"), key=lambda file: file.stat().st_mtime)
        for stale in by_age[:-_FILES_KEPT]:
            stale.unlink()
