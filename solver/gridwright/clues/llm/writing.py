"""Getting clues from a model, and keeping only those that pass the checks."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from gridwright.clues.checking import fault_of, fits_room, gist_of
from gridwright.clues.llm import prompts
from gridwright.clues.llm.chat import Chat, NoAnswer
from gridwright.clues.llm.prompts import Style, Wanted
from gridwright.clues.llm.replies import clues_in
from gridwright.clues.offers import Offers
from gridwright.clues.rows import Candidate, Kind
from gridwright.model.messages import counted, listed
from gridwright.model.spelling import spell
from gridwright.words.reading import Reading

_BATCH = 12  # A small model on a laptop answers for so many well within the time-out.
_TRIES = 2
_MOST_CONSIDERED = 12  # Of the clues for one answer in one reply.
_NO_CLUE = re.compile(
    r"(?i)(?:your |the |a )?clue(?: here| \d)?$|n/a$|as an ai\b|(?:i['’]m |i am )?sorry, (?:but )?i"
    r"|i (?:cannot|can['’]t) (?:help|assist|provide|write)"
)


class Written(NamedTuple):
    clues: dict[str, list[Candidate]]  # By the entry's name, for those that got any.
    warning: str | None  # It says why the others got none.


class Writer:
    """Has a model write clues for the answers of one grid, which `offers` knows."""

    def __init__(self, chat: Chat, offers: Offers, taken: Iterable[str], topic: str = "") -> None:
        """No clue will repeat one of the texts that are `taken`."""
        self._chat, self._offers, self._taken = chat, offers, set(map(gist_of, taken))
        is_unnamed = offers.language == "en" and not (offers.is_english or topic)
        language = None if is_unnamed else offers.language
        self._style = Style(language, offers.difficulty, offers.readers, topic)

    def wanted(self, answer: str, room: int | None = None) -> Wanted:
        return Wanted(answer, self._reading(answer).spelling, room)

    def write(
        self, wanted: Mapping[str, Wanted], each: int = 1, unlike: Sequence[str] = ()
    ) -> Written:
        """Return up to `each` clues for every entry. A failure keeps those that came before it.

        The model is told that the clues of `unlike` are known already.
        """
        found: dict[str, list[Candidate]] = {}
        names = list(wanted)
        try:
            for start in range(0, len(names), _BATCH):
                batch = {name: wanted[name] for name in names[start : start + _BATCH]}
                self._write_batch(batch, each, unlike, found)
        except NoAnswer as failure:
            return Written(found, str(failure))
        if lacking := len(names) - len(found):
            cause = f"wrote no clue that passed the checks for {counted(lacking, 'entry')}"
            return Written(found, str(self._chat.failure(cause)))
        return Written(found, None)

    def _write_batch(
        self,
        batch: dict[str, Wanted],
        each: int,
        unlike: Sequence[str],
        found: dict[str, list[Candidate]],
    ) -> None:
        remarks = {one: [f'not "{text}"' for text in unlike] for one in batch.values()}
        is_understood = False
        for _ in range(_TRIES):
            question = prompts.for_clues(list(batch.values()), self._style, each, remarks)
            pairs = clues_in(self._chat.ask(question))
            for name, one in batch.items():
                texts = self._texts_for(one, pairs, is_alone=len(batch) == 1)
                is_understood |= bool(texts)
                if sound := self._sound(one, texts, each, remarks[one]):
                    found[name] = sound
            batch = {name: one for name, one in batch.items() if name not in found}
            if not batch:
                return
        if not is_understood:
            raise self._chat.failure("replied with something other than clues")

    def _texts_for(self, one: Wanted, pairs: list[tuple[str, str]], is_alone: bool) -> list[str]:
        """A model that is asked about one answer may not name it."""
        names = {one.answer, *(("", "ANSWER") if is_alone else ())}
        language = self._offers.language
        texts = [text for word, text in pairs if (spell(word, language) or word) in names]
        return texts[:_MOST_CONSIDERED]

    def _sound(
        self, one: Wanted, texts: list[str], most: int, remarks: list[str]
    ) -> list[Candidate]:
        """Return the clues that pass, and add a remark for each that does not."""
        sound: list[Candidate] = []
        for text in texts:
            if fault := self._fault(one, text):
                remarks.append(f'not "{text}", which {fault}')
            elif len(sound) < most:
                self._taken.add(gist_of(text))
                sound.append(Candidate(text, self._chat.credit, None, 1, Kind.ORDINARY))
        return sound

    def _fault(self, one: Wanted, text: str) -> str | None:
        if _NO_CLUE.match(text) or not any(map(str.isalnum, text)):
            return "says nothing"
        if fault := fault_of(self._reading(one.answer), text, self._style.readers.audience):
            return fault
        if shown := self._offers.given_away(one.answer, text):
            return f"gives away {listed(sorted(shown))}"
        if gist_of(text) in self._taken:
            return "is already in use"
        return None if fits_room(text, one.room) else "is too long for its cell"

    def _reading(self, answer: str) -> Reading:
        return self._offers.reading(answer) or Reading(answer, "word", (answer,))
