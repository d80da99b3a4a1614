"""Merging word-list files into one index."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

import numpy as np

from gridwright.model.errors import InputError
from gridwright.model.wording import counted
from gridwright.system.machine import shipped
from gridwright.system.text import StrPath, decode, read_bytes, source_name
from gridwright.words import cache
from gridwright.words.index import WordIndex, build_index
from gridwright.words.parse import MAX_BYTES, MAX_LINES, MAX_SCORE, parse_list

DEFAULT = "default"
USUAL_FLOOR = 30

ScoreRange = tuple[int, int]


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
    key = hashlib.sha256(repr((cache.FORMAT_VERSION, language, recipe)).encode()).hexdigest()[:32]
    if cached := cache.load(key):
        return cached
    index, reports = _build(sources, language)
    cache.store(key, index, reports)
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
    try:
        return build_index(merged), reports
    except InputError as error:
        raise InputError(str(error), " and ".join(source.name for source in sources)) from None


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
