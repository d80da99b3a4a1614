"""Finding the clues or the words in a model's reply, however it is wrapped."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from gridwright.model.messages import tidied
from gridwright.model.puzzle import split_enumeration

_MOST_CHARACTERS, _LONGEST_TEXT, _MOST_STARTS, _DEEPEST = 50_000, 300, 300, 5
_TAGS = "think|thinking|thought|reasoning"
_REASONING = re.compile(rf"(?is)\A.*[<\[]/(?:{_TAGS})[>\]]|[<\[](?:{_TAGS})[>\]].*")
_STRING = r'"(?:[^"\\\n]|\\.){1,300}"'
_JSON_PAIR = re.compile(rf"({_STRING})\s*:\s*({_STRING})")
_MARKER = r"(?:[-*•]|\d{1,3}[.)]) "
_LINE_PAIR = re.compile(rf"(?:{_MARKER})?([^:\"]+?)(?::| [-–—]) (.+)")
_ITEM = re.compile(rf"{_MARKER}(.+)")
_WORD_KEYS = ("answer", "word", "entry", "term")
_FULL_STOP = re.compile(r"(?<= )([^\W\d_]{4,})\.$")
_ABBREVIATIONS = "abbr abbrev assn corp dept govt inits inst lang meas prof subj univ"


def clues_in(reply: str) -> list[tuple[str, str]]:
    """Return each answer with a clue, as the model wrote them. A list of clues has no answers."""
    text = _without_reasoning(reply)
    pairs = [pair for value in _json_values(text) for pair in _pairs(value, "", _DEEPEST)]
    for found in _JSON_PAIR.finditer(text):  # The JSON may be cut off, or have a comma too many.
        with suppress(ValueError):
            pairs.append((json.loads(found[1]), json.loads(found[2])))
    if not pairs:
        matches = map(_LINE_PAIR.fullmatch, _lines(text))
        pairs = [(found[1], found[2]) for found in matches if found]
    return list(dict.fromkeys((_plain(word), _as_a_clue(clue)) for word, clue in pairs))


def words_in_reply(reply: str) -> list[str]:
    """Return the words of a JSON list, or of a list with bullets or numbers."""
    text = _without_reasoning(reply)
    words = [word for value in _json_values(text) for word in _words(value, _DEEPEST)]
    if not words:
        items = (found[1] for found in map(_ITEM.fullmatch, _lines(text)) if found)
        words = [re.split(r":| [-–—] ", item)[0] for item in items]
    return list(map(_plain, words))


def _without_reasoning(reply: str) -> str:
    return _REASONING.sub("", reply)[:_MOST_CHARACTERS]


def _lines(text: str) -> list[str]:
    return list(map(_plain, text.splitlines()))


def _json_values(text: str) -> Iterator[object]:
    """Yield the objects and lists that stand anywhere in the text, as within a code fence."""
    decoder, opening, at = json.JSONDecoder(strict=False), re.compile(r"[\[{]"), 0
    for _ in range(_MOST_STARTS):
        if not (found := opening.search(text, at)):
            return
        try:
            value, at = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError):
            at = found.end()
        else:
            yield value


def _named_word(record: dict[str, object]) -> str | None:
    named = (value for key, value in record.items() if key.lower() in _WORD_KEYS)
    return next((value for value in named if isinstance(value, str)), None)


def _pairs(value: object, word: str, depth: int) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield word, value
    elif depth and isinstance(value, list):
        for item in value:
            yield from _pairs(item, word, depth - 1)
    elif depth and isinstance(value, dict):
        # ANSWER and CLUE may be entries too, but are then in capitals.
        named = _named_word({key: x for key, x in value.items() if not key.isupper()})
        for key, item in value.items():
            is_field = key in ("clue", "clues", "Clue", "Clues")
            yield from _pairs(item, (named or word) if is_field else key, depth - 1)


def _words(value: object, depth: int) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict) and (word := _named_word(value)):
        yield word
    elif depth and isinstance(value, dict | list):
        lists = value if isinstance(value, list) else [x for x in value.values() if type(x) is list]
        for item in lists:
            yield from _words(item, depth - 1)


def _plain(text: str) -> str:
    return tidied(text[:_LONGEST_TEXT].replace("**", ""))


def _as_a_clue(text: str) -> str:
    """Mend the habits of chat: a small first letter, a full stop, the length, a long blank."""
    text = re.sub(r"_{2,}", "___", split_enumeration(_plain(text))[0])
    if (last := _FULL_STOP.search(text)) and last[1].lower() not in _ABBREVIATIONS.split():
        text = text[:-1]
    return text[0].upper() + text[1:] if text.partition(" ")[0].islower() else text
