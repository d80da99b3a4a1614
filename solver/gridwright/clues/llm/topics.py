"""A vocabulary list on a topic, with its words and its clues from a model."""

import re
import threading
from typing import NamedTuple

from gridwright.clues.bank import Readers
from gridwright.clues.giveaways import words_in
from gridwright.clues.levels import Difficulty
from gridwright.clues.llm import prompts
from gridwright.clues.llm.chat import Chat, NoAnswer
from gridwright.clues.llm.prompts import Style, Wanted
from gridwright.clues.llm.replies import words_in_reply
from gridwright.clues.llm.server import LanguageModel
from gridwright.clues.llm.writing import Writer
from gridwright.clues.offers import Offers
from gridwright.clues.store import ClueStore
from gridwright.model.messages import InputError, listed, tidied
from gridwright.model.spelling import check_language, length_of, spell
from gridwright.words.audience import Audience, shipped_marks
from gridwright.words.knowledge import Knowledge

_LONGEST_TOPIC, _SHORTEST_WORD, _LONGEST_WORD, _MOST_PARTS = 200, 3, 21, 3
_TRIES = 2
_PUNCTUATION = re.compile(r"""[.,;:!?/&()\[\]"“”_]|^\W""")


class Vocabulary(NamedTuple):
    clues: dict[str, str]  # By word, as it is written.
    credit: str
    warnings: list[str]


def vocabulary_on(
    topic: str,
    llm: LanguageModel,
    count: int,
    language: str,
    audience: Audience,
    difficulty: Difficulty,
    cancel: threading.Event | None = None,
) -> Vocabulary:
    """Return up to `count` words with clues. If the model fails, the warnings say how."""
    topic, language, chat = tidied(topic), check_language(language), Chat(llm, cancel)
    if not 0 < len(topic) <= _LONGEST_TOPIC:
        raise InputError(f"name a topic such as volcanoes, in at most {_LONGEST_TOPIC} characters")
    style = Style(language, difficulty, Readers(audience), topic)
    try:
        words = _words(chat, style, count)
    except NoAnswer as failure:
        return Vocabulary({}, "", [str(failure)])
    knowledge = Knowledge(language, (), has_shipped=True)
    offers = Offers(
        ClueStore().path, knowledge, words, difficulty=difficulty, readers=style.readers
    )
    offers.is_english = language == "en"  # The model was told the language, so nothing is guessed.
    wanted = {word: Wanted(answer, word) for answer, word in words.items()}
    found, warning = Writer(chat, offers, (), topic).write(wanted)
    clues = {word: found[word][0].text for word in wanted if word in found}
    if len(clues) >= count or not warning:
        return Vocabulary(dict(list(clues.items())[:count]), chat.credit, [])
    left = listed([word for word in wanted if word not in found], len(wanted))
    return Vocabulary(clues, chat.credit, [f"{warning}; left out: {left}" if clues else warning])


def _words(chat: Chat, style: Style, count: int) -> dict[str, str]:
    """Return fit words by their grid letters, with some to spare for those that get no clue."""
    words: dict[str, str] = {}
    enough = count + count // 4 + 1
    for _ in range(_TRIES):
        try:
            reply = chat.ask(prompts.for_words(style, enough - len(words), words.values()))
        except NoAnswer:
            if not words:
                raise
            break
        for word in words_in_reply(reply):
            if len(words) < enough and (answer := _answer_of(word, style)):
                words.setdefault(answer, word)
        if len(words) >= count:
            break
    if not words:
        raise chat.failure("replied with no word that suits the puzzle")
    return words


def _answer_of(word: str, style: Style) -> str | None:
    """Return the word's grid letters, or None if it suits no grid or not these solvers."""
    language, audience = style.language or "en", style.readers.audience
    answer = spell(word, language)
    if not answer or _PUNCTUATION.search(word) or len(word.split()) > _MOST_PARTS:
        return None
    if not _SHORTEST_WORD <= length_of(answer) <= _LONGEST_WORD:
        return None
    if language != "en" or audience == "any":  # Our marks are for English words.
        return answer
    subject = shipped_marks().subject(answer, words_in(word, language))
    return answer if subject == "clean" or (subject, audience) == ("mature", "general") else None
