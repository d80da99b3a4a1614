"""What an editor asks of the fill: no weak entry, no word twice, and no unfair crossing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from gridwright.model.grid import Cell, Grid, Slot
from gridwright.model.messages import listed
from gridwright.model.puzzle import Puzzle
from gridwright.reviewing.answers import Answer, labels, places_of
from gridwright.reviewing.coverage import Coverage
from gridwright.reviewing.references import entries_named
from gridwright.reviewing.report import Finding, Note, places
from gridwright.words.audience import Audience

_NEW_LENGTH = 7
"""From this length, an entry that no list has is likelier to be fresh than wrong."""
_MOST_NAMED = 30
_LEAST_CONTAINED = 4


def unfilled_entries(grid: Grid) -> Iterator[Finding]:
    if unfilled := [slot for slot in grid.slots if not grid.word(slot)]:
        if len(unfilled) == len(grid.slots):
            message = "no entry is filled in, so the answers are not judged"
        else:
            message = (
                f"not yet filled, and not judged: {len(unfilled)} of {len(grid.slots)} entries"
            )
        yield Note("not judged", message, *places(unfilled))


def unsuitable_entries(answers: Sequence[Answer], audience: Audience) -> Iterator[Finding]:
    """Report the entries that the shipped lists would leave out for this audience."""
    if audience == "any":
        return
    if unfit := [x for x in answers if x.subject == "unfit"]:
        message = f"a family newspaper would not print {labels(unfit, _MOST_NAMED)}"
        yield Finding("unsuitable entry", message, *places_of(unfit))
    if audience == "children" and (mature := [x for x in answers if x.subject == "mature"]):
        message = f"the subject of {labels(mature, _MOST_NAMED)} does not suit children"
        yield Finding("unsuitable entry", message, *places_of(mature))


def weak_entries(answers: Sequence[Answer], good_score: int, named: set[Slot]) -> Iterator[Finding]:
    """The worst first. `named` is the theme as the user gave it."""
    judged = [x for x in answers if x.slots[0] not in named and not _is_excused(x)]
    scored = [(x.score, x) for x in judged if x.score is not None]
    weak = sorted((pair for pair in scored if pair[0] < good_score), key=lambda pair: pair[0])
    if weak:
        names = listed([f"{answer.label} ({score})" for score, answer in weak], _MOST_NAMED)
        message = f"{names} score{'s' * (len(weak) == 1)} under {good_score}"
        yield Finding("weak entry", message, *places_of(answer for _, answer in weak))


def _is_excused(answer: Answer) -> bool:
    """Our lists rate a pun or a quip low. No guess at the theme overrules the user's score."""
    return answer.is_theme and len(answer.word) >= _NEW_LENGTH and not answer.is_own


def unlisted_entries(
    answers: Sequence[Answer], coverage: Coverage, audience: Audience
) -> Iterator[Finding]:
    """A list that lacks most of the entries is the wrong list, which is said once."""
    reported = {"general": ["unfit"], "children": ["unfit", "mature"], "any": []}[audience]
    unlisted = [x for x in answers if x.score is None and not (x.is_theme or x.subject in reported)]
    if audience == "children" and (hard := [x for x in unlisted if x.is_shipped]):
        message = f"a ten-year-old may not know {labels(hard, _MOST_NAMED)}"
        yield Finding("unsuitable entry", message, *places_of(hard))
        unlisted = [x for x in unlisted if not x.is_shipped]
    if unlisted and not coverage.is_enough:
        if coverage.is_foreign:
            cause = "the entries do not look English, so this word list cannot judge them"
            advice = "name another with `words`, and its `language`"
        else:
            cause = f"the word list lacks {len(unlisted)} of the {len(answers)} entries"
            advice = "only those that it has are judged by their scores"
        yield Note("not judged", f"{cause}; {advice}", *places_of(unlisted))
        return
    if short := [x for x in unlisted if len(x.word) < _NEW_LENGTH]:
        message = f"the word list lacks {labels(short, _MOST_NAMED)}"
        yield Finding("unlisted entry", message, *places_of(short))
    if long := [x for x in unlisted if len(x.word) >= _NEW_LENGTH]:
        message = f"not in the word list, and so either fresh or wrong: {labels(long, _MOST_NAMED)}"
        yield Note("unlisted entry", message, *places_of(long))


def repeated_entries(answers: Sequence[Answer]) -> Iterator[Finding]:
    homes = defaultdict(list)
    for answer in answers:
        homes[answer.word].append(answer)
    if len(homes) > 1 and all(map(_is_mirrored, homes.values())):
        message = "this is a word square: each across entry is a down entry too"
        yield Note("repeated entry", message, *places_of(answers))
        return
    for word, same in homes.items():
        if len(same) > 1:
            # An arrowword's labels are cells, and hold the word already.
            names = listed([x.label.removesuffix(f" {word}") for x in same])
            level = Note if all(x.is_marked for x in same) else Finding
            yield level("repeated entry", f"{word} is the answer at {names}", *places_of(same))


def _is_mirrored(same: Sequence[Answer]) -> bool:
    cells = [answer.slots[0].cells for answer in same]
    return len(same) == 2 and cells[0] == tuple((y, x) for x, y in cells[1])


def shared_words(puzzle: Puzzle, answers: Sequence[Answer]) -> Iterator[Finding]:
    """One for each set of entries, however many words they share."""
    holders = defaultdict(list)
    for answer in answers:
        for root in answer.roots:
            holders[root].append(answer)
    shared = defaultdict(list)
    for root, group in holders.items():
        if len({answer.word for answer in group}) > 1:  # The same entry twice is reported as that.
            shared[tuple(group)].append(min((x.roots[root] for x in group), key=len))
    for sharing, words in shared.items():
        message = f"{labels(sharing)} share {listed(list(dict.fromkeys(words)))}"
        if _is_deliberate(puzzle, sharing):
            yield Note("shared word", f"{message}, perhaps on purpose", *places_of(sharing))
        else:
            yield Finding("shared word", message, *places_of(sharing))


def contained_entries(answers: Sequence[Answer]) -> Iterator[Finding]:
    """Note an entry that spells most of another word, as EARN does of RELEARN."""
    words = [x for x in answers if x.reading and len(x.reading.words) == 1]
    for short, long in permutations(words, 2):
        is_most = _LEAST_CONTAINED <= len(short.word) < len(long.word) < 2 * len(short.word)
        is_at_an_end = long.word.startswith(short.word) or long.word.endswith(short.word)
        if is_most and is_at_an_end and short.roots.keys().isdisjoint(long.roots):
            message = f"{long.label} has all of {short.label} in it"
            yield Note("shared word", message, *places_of([short, long]))


def _is_deliberate(puzzle: Puzzle, group: Sequence[Answer]) -> bool:
    """All are of the theme, or they are too many for a slip, or a clue ties them together."""
    if all(answer.is_theme for answer in group):
        return True
    if len(group) > 2 and all(x.is_theme or len(x.word) >= _NEW_LENGTH for x in group):
        return True
    names = {answer.slots[0].name for answer in group}
    clued = ((x.slots[0].name, puzzle.clue(x.slots[0]).text) for x in group)
    return any(names <= {name, *entries_named(text)} for name, text in clued)


def hard_crossings(puzzle: Puzzle, answers: Sequence[Answer], good_score: int) -> Iterator[Finding]:
    """Two obscure names or abbreviations, of which a solver may know neither."""
    meeting = defaultdict[Cell, list[Answer]](list)
    for answer in answers:
        if answer.reading and answer.reading.is_obscure:
            for cell in places_of([answer])[1]:
                meeting[cell].append(answer)
    for cell, obscure in meeting.items():
        if cell in puzzle.revealed:
            continue
        for pair in combinations(obscure, 2):
            # As in a fill, the user's score vouches for an entry.
            is_vouched = any(x.is_own and (x.score or 0) >= good_score for x in pair)
            level, verb = (Note, "may both be") if is_vouched else (Finding, "are both")
            message = f"{labels(pair)} {verb} obscure, and cross at the {puzzle.grid[cell]}"
            yield level("hard crossing", message, places_of(pair)[0], (cell,))
