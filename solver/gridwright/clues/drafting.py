"""Choosing a clue for each entry that has none."""

import random
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice, tee

from gridwright.clues.flaws import flaw
from gridwright.clues.offers import Offer, Offers
from gridwright.clues.rows import MAX_CLUE_LENGTH, Candidate, Kind
from gridwright.clues.store import ClueStore, require_clues
from gridwright.model.arguments import checks_arguments
from gridwright.model.grid import Grid
from gridwright.model.messages import listed
from gridwright.model.puzzle import Clue, Puzzle, as_puzzle, clue_rooms, split_enumeration
from gridwright.words.wordlist import WordList

_OPTIONS = 20  # For each entry; more than enough to get around clues that others have taken.
_SHUFFLED = 5  # A seed chooses among so many of the best,
_NEARLY = 1.5  # unless they cost so much more than the very best.


@dataclass(frozen=True)
class Draft:
    """A puzzle with drafted clues, and an account of them."""

    puzzle: Puzzle
    drafted: tuple[str, ...]  # The names of the entries that got a clue.
    left: Mapping[str, str]  # Those that did not, each with the reason.
    straight: tuple[str, ...] = ()  # Those that got a straight clue in place of a cryptic one.

    @property
    def warnings(self) -> tuple[str, ...]:
        if not self.straight:
            return ()
        return (
            f"straight clues were drafted for {listed(self.straight)}, as the store has no usable "
            "cryptic ones for them; `add_clues` reads those from cryptic puzzles",
        )

    def _repr_png_(self) -> bytes:
        return self.puzzle._repr_png_()


@checks_arguments
def draft_clues(
    puzzle: Puzzle | Grid,
    store: ClueStore,
    *,
    language: str = "en",
    cryptic: bool = False,
    seed: int | None = None,
    words: WordList | None = None,
) -> Draft:
    """The puzzle with a different clue for each filled entry that lacks one.

    Spellings in `words` count before those of the default list, and its phrases make blanks.
    With `cryptic`, an entry that has no cryptic clue gets a straight one, and `warnings` says so.
    An arrowword gets clues that are short enough for their cells, or else the shortest.
    """
    puzzle = as_puzzle(puzzle)
    require_clues(store.path)
    entries = [puzzle.answer(slot) or "" for slot in puzzle.grid.slots]
    offers = Offers(store.path, words, language, cryptic, entries)
    own = {_gist(clue.text) for clue in puzzle.clues.values()}
    answers = set(map(_gist, entries))
    fitting: dict[str, list[Candidate]] = {}
    all_options: dict[str, list[Candidate]] = {}
    reasons, rooms = {}, clue_rooms(puzzle)
    for slot in puzzle.unclued:
        name, answer = slot.name, puzzle.answer(slot)
        if answer is None:
            reasons[name] = "not filled"
            continue
        room = rooms.get(name, MAX_CLUE_LENGTH)
        short, long, reasons[name] = _options(answer, offers(answer, room), own, room)
        if seed is not None:
            _shuffle_best(short, random.Random(f"{seed} {name}"))
        # A clue that is another entry of the grid is a last resort.
        fitting[name] = sorted((x.clue for x in short), key=lambda x: _gist(x.text) in answers)
        all_options[name] = fitting[name] + [x.clue for x in long]
    chosen = _assign(fitting, all_options)
    clues = {
        name: _as_clue(chosen[name], puzzle.clues.get(name)) for name in reasons if name in chosen
    }
    left = {name: reason for name, reason in reasons.items() if name not in chosen}
    straight = tuple(name for name in clues if cryptic and chosen[name].kind != Kind.CRYPTIC)
    return Draft(replace(puzzle, clues={**puzzle.clues, **clues}), tuple(clues), left, straight)


def _options(
    answer: str, ranked: Iterator[Offer], taken: set[str], room: int
) -> tuple[list[Offer], list[Offer], str]:
    """The best clues that fit, the shortest that do not, and the reason to give if none serves."""
    reason = "no clue"

    def free(options: Iterable[Offer]) -> Iterator[Offer]:
        nonlocal reason
        for option in options:
            if not flaw(answer, option.clue.text, option.clue.kind):
                reason = "its clues are taken"
                if _gist(option.clue.text) not in taken:
                    yield option
            elif reason == "no clue":
                reason = "no usable clue"

    ranked, again = tee(ranked)
    short = list(islice(free(x for x in ranked if len(x.clue.text) <= room), _OPTIONS))
    if len(short) == _OPTIONS:
        return short, [], reason
    long = sorted((x for x in again if len(x.clue.text) > room), key=lambda x: len(x.clue.text))
    return short, list(islice(free(long), _OPTIONS)), reason


def _gist(text: str) -> str:
    """Clues that differ only in case, punctuation or enumeration are the same clue."""
    return "".join(filter(str.isalnum, split_enumeration(text)[0].casefold())) or text


def _shuffle_best(options: list[Offer], chance: random.Random) -> None:
    best = [
        x
        for x in options[:_SHUFFLED]
        if x.clue.kind == options[0].clue.kind and x.cost <= options[0].cost + _NEARLY
    ]
    options[: len(best)] = chance.sample(best, len(best))


def _assign(*rounds: Mapping[str, list[Candidate]]) -> dict[str, Candidate]:
    """A matching of entries to clues. Each round offers more to the entries still without one."""
    chosen: dict[str, Candidate] = {}
    holders: dict[str, str] = {}

    def claim(name: str, options: Mapping[str, list[Candidate]], asked: set[str]) -> bool:
        asked.add(name)
        for option in sorted(options[name], key=lambda option: _gist(option.text) in holders):
            holder = holders.get(_gist(option.text))
            if holder is None or (holder not in asked and claim(holder, options, asked)):
                chosen[name], holders[_gist(option.text)] = option, name
                return True
        return False

    for options in rounds:
        for name in options:
            if name not in chosen:
                claim(name, options, set())
    return chosen


def _as_clue(option: Candidate, blank: Clue | None) -> Clue:
    """A blank clue may already have an enumeration, or continue in other entries."""
    blank = blank or Clue("")
    text, enumeration = option.text, ""
    if option.kind == Kind.CRYPTIC:
        text, enumeration = split_enumeration(text)
    return Clue(text, option.credit, blank.enumeration or enumeration, blank.continued)
