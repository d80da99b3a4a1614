"""Cutting a definition down to a clue, and judging how much of its word it gives away."""

import re
from collections.abc import Iterator
from functools import lru_cache

from gridwright.clues.wordnet.inflection import HEDGES, PREPOSITIONS, RELATIVES, word_set
from gridwright.clues.wordnet.lexicon import LIVING, Synset
from gridwright.clues.wordnet.phrases import Grammar
from gridwright.words.stems import stem

_LONGEST = 90
_COMFORTABLE = 48

_ASIDE = re.compile(r" ?\([^()]*\)")
_ARTICLE = re.compile(r"^(?:an?|the) ")
_ANY_OF = re.compile(
    r"^(?:any|one|either) of (?:(?:a|the) (?:\w+ )?(?:group|class|number|family|variety|set) of "
    r"|(?:several|various|numerous|many|the|two|three|a few|certain|some|about|\d+) )*"
)
_REMARK = re.compile(
    r"(?:used|also|as|of|in|not used|see|from|said|so|called|compare|esp|the term|it|this|an? term"
    r"|term|archaic|informal|slang|obsolete|no longer|originally|opposite|and|or|rare|\w+ly|often"
    r"|sometimes|for|e\.g|i\.e|now|but|can|may|has|is|with|applied|followed|frequent|not to)\b"
)
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (
            r"^of or (?:relating|pertaining|related) to"
            r"(?: or [\w ]+? (?:of|to|in|by|from|with)(?= ))?",
            "relating to",
        ),
        (r"^(relating to)(?: of)?(?: or \w+ing)+ ", r"\1 "),
        (r"\bUnited States(?= [a-z])(?! (?:and|or|of|in|to|that|with|having|\w+ed)\b)", "U.S."),
        (r"^(?:an? )?(?:\w+ (?:or \w+ )?)?(?:terms?|names?|words?) for ", ""),
        (r"`([^`']*)'", r'"\1"'),
        (r",? etc\.?$", ""),
    )
]
_VAGUE = word_set("""
    abstraction act action activity amount anything area artifact attribute being body condition
    creation entity event fact form genus group human individual instance instrumentality item kind
    matter member object one organism part people period person piece place point portion position
    process property quality quantity relation result series set somebody someone something state
    structure stuff substance thing time type unit way whole
""")
_CUT_BEFORE = HEDGES | RELATIVES | {"with", "having", "used", "in", "for", "by", "found"}
_SMALL_WORDS = PREPOSITIONS | {"a", "an", "the", "and", "or", "be", "one", "s"}
_PREFIXES = ("dis", "non", "mis", "pre", "anti")


def is_vague(noun: str) -> bool:
    return noun.rpartition(" ")[2].removesuffix("s") in _VAGUE or noun in _VAGUE


def definitions(synset: Synset, grammar: Grammar) -> Iterator[tuple[str, float]]:
    """Phrases that could stand for the synset's words, each with a cost: lower reads better."""
    gloss = re.split(r'[;:,]? *"', synset.gloss)[0]
    while (bare := _ASIDE.sub("", gloss)) != gloss:
        gloss = bare
    main, *others = (part.strip(" .,") for part in re.split("[;:]|--", gloss))
    # After a noun's definition come facts about it; after other words', other definitions.
    others = [] if synset.part == "n" else [x for x in others if not _REMARK.match(x)]
    if others and main.startswith(("used ", "of ")) and not main.startswith("of or"):
        main = others.pop(0)  # It only said what the word is applied to.
    for place, text in enumerate([main, *others[:1]]):
        phrase = _tidied(text, synset.part, grammar)
        if not phrase or phrase.isspace() or "(" in phrase or ")" in phrase:
            continue
        # "Used to form the superlative" is about the word, and does not stand for it.
        aside = 0.4 * place + 4 * phrase.startswith("used ")
        cuts = [*_cuts(phrase.split(), synset, grammar), phrase]
        comfortable = [cut for cut in cuts if len(cut) <= _COMFORTABLE] or cuts[:1]
        # The most that is comfortable to read, and the least that will do.
        for cut in dict.fromkeys([comfortable[-1], cuts[0]]):
            if len(cut) <= _LONGEST:
                lost = 1 - len(cut) / len(phrase)
                yield cut, aside + 1.2 * lost + max(0, len(cut) - 30) / 25


def _tidied(text: str, part: str, grammar: Grammar) -> str | None:
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    if part == "v":
        return text.removeprefix("to ")
    if part != "n":
        return text
    if (several := _ANY_OF.match(text)) and (rest := text[several.end() :]):
        return (grammar.singular(rest) if text.startswith("any") else None) or text
    return _ARTICLE.sub("", text.removeprefix("any "))


def _cuts(words: list[str], synset: Synset, grammar: Grammar) -> Iterator[str]:
    """The beginnings of a definition that are complete phrases, shortest first."""
    head = grammar.head_length(words) if synset.part == "n" else 0
    if words[0] in ("any", "one", "either") and words[1:2] == ["of"]:
        head = 2 + grammar.head_length(words[2:])
    # All that "part of a flower that ..." says comes late, so it cannot be cut early.
    vague = bool(head) and any(
        map(is_vague, words[max(0, head - 3) : head : 2] + words[head - 1 : head])
    )
    for at in range(max(head, 1), len(words)):
        last, word = words[at - 1].rstrip(","), words[at]
        if last in PREPOSITIONS or last in HEDGES or last in ("or", "and", "not", "a", "the"):
            continue
        if at == head:
            living = synset.topic in LIVING
            needed = word in ("of", "to", "between", "from") and not living
            complete = at > 1 and not needed and not vague and last not in grammar.pasts
        elif word in HEDGES or words[at : at + 2] in (["as", "if"], ["as", "in"], ["as", "of"]):
            complete = word != "but" and (grammar.is_noun(last) or words[at - 1].endswith(","))
            complete |= word == "especially"
        else:
            complete = (
                synset.part == "n"
                and word in _CUT_BEFORE
                and (not vague or at > head + 5)
                and grammar.is_noun(last)
                and not is_vague(last)
                and words[at - 2] not in RELATIVES
            )
        # "Largest city" is not enough, and "document listing" is no noun.
        if complete and (at > head or not re.search(r"est |ing$", " ".join(words[:at]))):
            yield " ".join([*words[: at - 1], last])


def share_shown(word: str, phrase: str) -> float:
    """From 0 to 1, which is the whole word, its root, or every part of a compound."""
    all_parts, words = words_of(word), words_of(phrase)
    if not words or _is_respelling("".join(all_parts), "".join(words)):
        return 1
    parts = [part for part in all_parts if part not in _SMALL_WORDS] or all_parts
    shown = 0.0
    for part in parts:
        alike = [x for x in words if x[:2] == part[:2] or x in part or part in x]
        shown += max((_kinship(part, other) for other in alike), default=0)
    return shown / len(parts) if parts else 0


@lru_cache(maxsize=256)
def words_of(text: str) -> list[str]:
    return re.findall("[a-z]+", text.lower())


def _kinship(word: str, other: str) -> float:
    short, long = (word, other) if len(word) < len(other) else (other, word)
    if len(short) < 3 or short in _SMALL_WORDS:
        return short == long
    if len(short) >= 4 and long.endswith(short):
        start = long.removesuffix(short)
        # POTHOLE may be a kind of hole, but UNKIND is not to be "not kind".
        return 0.5 if long == word and len(start) >= 3 and start not in _PREFIXES else 1
    shared = _common_start(short, long)
    return (
        shared >= 6
        or (shared >= 4 and shared >= len(short) - 1 - (len(short) > 5))
        or (len(short) >= 4 and short in long)
        or long.removeprefix(short).removeprefix(short[-1]) in ("y", "er", "r")
        or stem(short.upper()) == stem(long.upper())
    )


def _is_respelling(word: str, other: str) -> bool:
    """GREY is no clue for GRAY."""
    if abs(len(word) - len(other)) > 2:
        return False
    same = _common_start(word, other) + _common_start(word[::-1], other[::-1])
    return same >= max(3, max(len(word), len(other)) - 2, min(len(word), len(other)) - 1)


def _common_start(word: str, other: str) -> int:
    differing = (at for at, (x, y) in enumerate(zip(word, other, strict=False)) if x != y)
    return next(differing, min(len(word), len(other)))
