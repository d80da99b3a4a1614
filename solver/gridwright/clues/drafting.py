"""Choosing a clue for each entry that has none."""

import random
import threading
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice

from gridwright.clues.bank import Readers
from gridwright.clues.checking import fits_room, gist_of
from gridwright.clues.flaws import flaw
from gridwright.clues.giveaways import CLUE_TALK, words_in
from gridwright.clues.levels import Difficulty
from gridwright.clues.llm.chat import Chat
from gridwright.clues.llm.server import LanguageModel
from gridwright.clues.llm.writing import Writer, Written
from gridwright.clues.offers import Offer, Offers
from gridwright.clues.rows import Candidate, Kind
from gridwright.clues.store import ClueStore
from gridwright.model.arguments import checks_arguments
from gridwright.model.grid import Grid
from gridwright.model.messages import listed
from gridwright.model.puzzle import (
    CELL_CHARACTERS,
    Clue,
    Puzzle,
    as_puzzle,
    clue_rooms,
    split_enumeration,
)
from gridwright.model.spelling import check_language
from gridwright.words.audience import Audience
from gridwright.words.knowledge import Knowledge
from gridwright.words.reading import FUNCTION_WORDS, root_of
from gridwright.words.wordlist import WordList, is_british_list, knowledge_behind

_OPTIONS = 20  # For each entry; more than enough to get around clues that others have taken.
_SHUFFLED = 5  # A seed chooses among so many of the user's best clues.
_SIGNALS = frozenset(("BRIEFLY", "INFORMALLY", "MAYBE", "PERHAPS", "SLANGILY", "OFTEN", "LIKE"))
# These are added to a bank clue's cost, in which 2 is one step of difficulty.
_SHARED_WORD, _SMALL_ANSWER, _PER_CHARACTER_IN_A_CELL = 1.2, 2.5, 0.25


@dataclass(frozen=True)
class Draft:
    """A puzzle with drafted clues, and an account of them."""

    puzzle: Puzzle
    drafted: tuple[str, ...]  # The names of the entries that got a clue.
    left: Mapping[str, str]  # Those that did not, each with the reason.
    straight: tuple[str, ...] = ()  # Those that got a straight clue in place of a cryptic one.
    llm_warning: str | None = None  # Why the language model left some entries without a clue.

    @property
    def warnings(self) -> tuple[str, ...]:
        of_the_model = (self.llm_warning,) if self.llm_warning else ()
        if not self.straight:
            return of_the_model
        return (
            *of_the_model,
            f"straight clues were drafted for {listed(self.straight)}, as the store has no usable "
            "cryptic ones for them; `add_clues` reads those from cryptic puzzles",
        )

    def _repr_png_(self) -> bytes:
        return self.puzzle._repr_png_()


@checks_arguments
def draft_clues(
    puzzle: Puzzle | Grid,
    store: ClueStore | None = None,
    *,
    language: str = "en",
    cryptic: bool = False,
    seed: int | None = None,
    words: WordList | None = None,
    difficulty: Difficulty = "medium",
    audience: Audience | None = None,
    used: Iterable[str] = (),
    llm: LanguageModel | None = None,
    cancel: threading.Event | None = None,
) -> Draft:
    """Return the puzzle with a different clue for each filled entry that lacks one.

    The clues of `store`, which is the user's own by default, come before those of the bank. No clue
    of the bank gives away an answer of the grid. One that was `used` in an earlier puzzle is taken
    only if there is no other. `words` supplies spellings, the audience, and British clues.
    With `cryptic`, an entry that has no cryptic clue gets a straight one, and `warnings` says so.
    An arrowword gets clues that are short enough for their cells, or else the shortest.
    `llm` is asked for the clues that are still lacking. If it fails, or `cancel` is set, the other
    clues are kept and `warnings` gives the cause.
    """
    puzzle = as_puzzle(puzzle)
    offers = offers_in(puzzle, store, words, language, cryptic, difficulty, audience)
    chooser = _Chooser(puzzle, offers, set(map(gist_of, used)))
    fitting: dict[str, list[Candidate]] = {}
    all_options: dict[str, list[Candidate]] = {}
    reasons = {}
    for slot in puzzle.unclued:
        name, answer = slot.name, puzzle.answer(slot)
        if answer is None:
            reasons[name] = "not filled"
            continue
        chance = None if seed is None else random.Random(f"{seed} {name}")
        fitting[name], too_long, reasons[name] = chooser.options(name, answer, chance)
        all_options[name] = fitting[name] + too_long
    chosen, warning = _assign(fitting, all_options), None
    if llm and (lacking := [name for name in fitting if name not in chosen]):
        written, warning = _ask(Chat(llm, cancel), puzzle, offers, lacking, chosen.values())
        chosen |= {name: options[0] for name, options in written.items()}
    clues = {
        name: _as_clue(chosen[name], puzzle.clues.get(name)) for name in reasons if name in chosen
    }
    left = {name: reason for name, reason in reasons.items() if name not in chosen}
    straight = tuple(name for name in clues if cryptic and chosen[name].kind != Kind.CRYPTIC)
    puzzle = replace(puzzle, clues={**puzzle.clues, **clues})
    return Draft(puzzle, tuple(clues), left, straight, warning)


def _ask(
    chat: Chat, puzzle: Puzzle, offers: Offers, names: list[str], chosen: Iterable[Candidate]
) -> Written:
    taken = [clue.text for clue in puzzle.clues.values()] + [clue.text for clue in chosen]
    writer, rooms = Writer(chat, offers, taken), clue_rooms(puzzle)
    answers = {name: puzzle.answer(puzzle.grid.slot(name)) or "" for name in names}
    return writer.write({name: writer.wanted(x, rooms.get(name)) for name, x in answers.items()})


def offers_in(
    puzzle: Puzzle | None,
    store: ClueStore | None,
    words: WordList | None,
    language: str = "en",
    cryptic: bool = False,
    difficulty: Difficulty = "medium",
    audience: Audience | None = None,
) -> Offers:
    language = check_language(language)
    if words is not None and language in ("en", words.language):
        knowledge = replace(knowledge_behind(words), has_shipped=True, _readings={})
    else:
        knowledge = Knowledge(language, (), has_shipped=True)
    audience = audience or ("general" if words is None else words.audience)
    readers = Readers(audience, words is not None and is_british_list(words))
    answers = [puzzle.answer(slot) or "" for slot in puzzle.grid.slots] if puzzle else []
    path = (store or ClueStore()).path
    return Offers(path, knowledge, answers, cryptic=cryptic, difficulty=difficulty, readers=readers)


class _Chooser:
    """Ranks each entry's clues in turn, in view of the first choices of the entries before it."""

    def __init__(self, puzzle: Puzzle, offers: Offers, used: Collection[str]) -> None:
        self._offers, self._used, self._rooms = offers, used, clue_rooms(puzzle)
        texts = [clue.text for clue in puzzle.clues.values() if clue.text]
        self._taken = set(map(gist_of, texts))
        self._key_words = [_key_words(text) for text in texts]

    def options(
        self, name: str, answer: str, chance: random.Random | None
    ) -> tuple[list[Candidate], list[Candidate], str]:
        """Return the clues that fit, those that do not, and the reason to give if none serves."""
        reason, shown = "no clue", set[str]()

        def usable(offers: Iterable[Offer]) -> Iterator[Offer]:
            nonlocal reason
            for offer in offers:
                text = offer.clue.text
                if flaw(answer, text, offer.clue.kind):
                    reason = "no usable clue" if reason == "no clue" else reason
                elif offer.level and (given_away := self._offers.given_away(answer, text)):
                    shown.update(given_away)
                else:
                    reason = "its clues are taken"
                    if gist_of(text) not in self._taken:
                        yield offer

        fitting, too_long, room = list[Offer](), list[Offer](), self._rooms.get(name)
        for offer in usable(self._offers(answer, chance)):
            (fitting if _fits(offer, room) else too_long).append(offer)
            if len(fitting) == _OPTIONS:
                break
        if chance:
            _shuffle_best(fitting, chance)
        ranked = self._ranked(answer, fitting, room)
        self._key_words += (_key_words(clue.text) for clue in ranked[:1])
        shortest = sorted((x.clue for x in too_long), key=lambda clue: len(clue.text))
        if shown and reason != "its clues are taken":
            reason = "its clues would give away other answers"
        return ranked, list(islice(shortest, _OPTIONS)), reason

    def _ranked(self, answer: str, offers: list[Offer], room: int | None) -> list[Candidate]:
        """The user's clues keep their order, unless they give away an answer or were used."""
        first_of_bank = next((at for at, x in enumerate(offers) if x.level), len(offers))

        def rank(numbered: tuple[int, Offer]) -> tuple[bool, bool, int, float]:
            at, (clue, cost, level) = numbered
            is_used = gist_of(clue.text) in self._used
            if level:
                return False, is_used, first_of_bank, cost + self._clashes(clue.text, level, room)
            is_straight = clue.kind != Kind.CRYPTIC
            return is_straight and bool(self._offers.given_away(answer, clue.text)), is_used, at, 0

        return [offer.clue for _, offer in sorted(enumerate(offers), key=rank)]

    def _clashes(self, text: str, level: str, room: int | None) -> float:
        """Return the cost of echoing the grid or its other clues, and of crowding a cell."""
        own = _key_words(text)
        cost = _SHARED_WORD * sum(len(own & other) ** 2 for other in self._key_words)
        cost += _SMALL_ANSWER * self._offers.shows_a_small_answer(text)
        if room is not None:
            cost += _PER_CHARACTER_IN_A_CELL * max(len(text) - CELL_CHARACTERS // 3, 0)
            cost -= 2 * (level == "short")
        return cost


def _fits(offer: Offer, room: int | None) -> bool:
    return offer.level == "short" or fits_room(offer.clue.text, room)


def _key_words(text: str) -> frozenset[str]:
    words = set(words_in(text, "en")) - FUNCTION_WORDS - CLUE_TALK - _SIGNALS
    return frozenset(root_of(word) for word in words if len(word) > 2)


def _shuffle_best(options: list[Offer], chance: random.Random) -> None:
    best = [x for x in options[:_SHUFFLED] if not x.level and x.clue.kind == options[0].clue.kind]
    options[: len(best)] = chance.sample(best, len(best))


def _assign(*rounds: Mapping[str, list[Candidate]]) -> dict[str, Candidate]:
    """A matching of entries to clues. Each round offers more to the entries still without one."""
    chosen: dict[str, Candidate] = {}
    holders: dict[str, str] = {}

    def claim(name: str, options: Mapping[str, list[Candidate]], asked: set[str]) -> bool:
        asked.add(name)
        for option in sorted(options[name], key=lambda option: gist_of(option.text) in holders):
            holder = holders.get(gist_of(option.text))
            if holder is None or (holder not in asked and claim(holder, options, asked)):
                chosen[name], holders[gist_of(option.text)] = option, name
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
