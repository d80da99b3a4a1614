"""Cutting a definition down to a clue, and judging how much of its word it gives away."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gridwright.clues.wordnet.inflection import (
    AFTER_NOUN,
    HEDGES,
    PREPOSITIONS,
    RELATIVES,
    word_set,
)
from gridwright.clues.wordnet.lexicon import LIVING, Synset
from gridwright.clues.wordnet.phrases import Grammar
from gridwright.words.stems import stem

_LONGEST = 100
_COMFORTABLE = 64

_ASIDE = re.compile(r" ?\([^()]*\)(?![a-z])|\([^()]*\)")
# In "place (seeds) in the ground", the sentence needs what is in brackets.
_OBJECT = re.compile(
    r"(?<=\w )\((?!as |of |e\.g|esp|usu|or |and |in |with |for |to |\w+ly\b)"
    r"([\w']+(?: [\w']+){0,2})\)(?= \w)"
)
_LABEL = re.compile(r"^[a-z]+: ")
_TAXONOMY = re.compile(
    r",? (?:(?:especially|esp\.|chiefly|mostly) )?(?:of|in|belonging to|constituting|comprising)"
    r" (?:the |a )?(?:\w+ )?(?:genus|genera|(?:sub|super)?(?:family|families|order|class)|phylum)"
    r" [A-Z]\w+(?:,? (?:and |or )?(?:(?:the )?(?:genus|family) )?[A-Z][a-z]+)*"
    r"(?: (?:and|or) (?:closely )?(?:related|allied) \w+)?"
)
_SORT_OF = re.compile(r"^(?:kind|type|sort|variety|form|species) of (?:an? )?")
_ARTICLE = re.compile(r"^(?:an?|the) ")
_ANY_OF = re.compile(
    r"^(?:any|one|either) of (?:(?:a|the) (?:\w+ )?(?:group|class|number|family|variety|set) of "
    r"|(?:several|various|numerous|many|the|two|three|a few|certain|some|about|\d+) )*"
)
_COLLECTIVES = word_set("bacteria cattle down game livestock mast plankton pollen poultry roe")
_NOT_A_PLAIN_HEAD = word_set("any one either having bearing than fish")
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
        (r",? (?:etc|e\.g|i\.e)\.?$", ""),
        (r"^relating to (?=on |in |at )", ""),
        (r"^of or (?:being|in or belonging to) ", "relating to "),
        (r"^formerly the ", "former "),
        (r"^(?:the )?cardinal number that is (?:the )?", ""),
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
_UNFINISHED = word_set("present side living able capable responsible native common")
_PREFIXES = ("dis", "non", "mis", "pre", "anti")


def is_vague(noun: str) -> bool:
    return noun.rpartition(" ")[2].removesuffix("s") in _VAGUE or noun in _VAGUE


class Definition(NamedTuple):
    text: str
    cost: float  # Lower reads better.
    is_cut: bool


def definitions(synset: Synset, grammar: Grammar, group: str) -> Iterator[Definition]:
    """Phrases that could stand for the synset's words. `group` is the class that they are in."""
    for place, text in enumerate(_statements(synset, grammar, group)):
        phrase = _tidied(text, synset.part, grammar)
        if not phrase or phrase.isspace() or "(" in phrase or ")" in phrase:
            continue
        if _is_one_creature(synset):
            phrase = _singular_if_plural(phrase, grammar)
        # "Used to form the superlative" is about the word, and does not stand for it.
        aside = 0.5 * place + 4 * phrase.startswith("used ")
        cuts = [*_cuts(phrase.split(), synset, grammar), phrase]
        comfortable = sum(len(cut) <= _COMFORTABLE for cut in cuts)
        # The least that will do, the most that is comfortable, and more in case that is vague.
        for cut in dict.fromkeys([cuts[0], *cuts[max(comfortable - 2, 0) : comfortable + 1]]):
            if len(cut) <= _LONGEST:
                lost = 1 - len(cut) / min(len(phrase), _LONGEST)
                yield Definition(cut, aside + 1.6 * lost + max(0, len(cut) - 40) / 30, lost > 0)


def _is_one_creature(synset: Synset) -> bool:
    name = synset.words[0].rpartition(" ")[2]
    is_single = name.islower() and not name.endswith("s") and name not in _COLLECTIVES
    return synset.topic in LIVING and is_single and "collective" not in synset.gloss


def _singular_if_plural(phrase: str, grammar: Grammar) -> str:
    """WordNet defines many a plant or animal in the plural: aloe, "succulent plants"."""
    words = phrase.split()
    is_plain = _NOT_A_PLAIN_HEAD.isdisjoint(words[: grammar.head_length(words)])
    return (is_plain and grammar.singular(phrase)) or phrase


def _statements(synset: Synset, grammar: Grammar, group: str) -> list[str]:
    """The parts of a gloss that define, without examples, asides and Latin names."""
    gloss = re.split(r'[;:,]? *"', synset.gloss)[0]
    if synset.part == "v":
        gloss = _OBJECT.sub(r"\1", _LABEL.sub("", gloss))
    while (bare := _ASIDE.sub("", gloss)) != gloss:
        gloss = bare
    main, *others = (x.strip(" .,") for x in re.split("[;:]|--", _TAXONOMY.sub("", gloss)))
    if synset.part != "n":
        others = [x for x in others if not _REMARK.match(x) and not x.startswith("either ")]
        if others and main.startswith(("used ", "of ")) and not main.startswith("of or"):
            main = others.pop(0)  # It only said what the word is applied to.
        return [main, *others[:2]]
    if _describes(main, grammar):
        main = f"{group} {main}" if group else ""
    # After a noun's definition come facts about it, which a short definition needs.
    if not (main and others) or len(_tidied(main, "n", grammar) or "") > 32:
        return [main]
    if _describes(others[0], grammar):
        return [main, f"{_tidied(main, 'n', grammar)} {others[0]}"]
    if main.startswith("any of") and others[0].endswith(" " + main.rpartition(" ")[2]):
        return [main, f"any of {others[0]}"]
    return [main]


def _describes(text: str, grammar: Grammar) -> bool:
    """Whether it can follow a noun, as "of southern Europe" and "related to onions" can."""
    first, second, *_ = *text.removeprefix("usually ").removeprefix("often ").split(), "", ""
    return first in ("of", "having", "with") or (
        (first in AFTER_NOUN or first in grammar.pasts) and second in PREPOSITIONS
    )


def _tidied(text: str, part: str, grammar: Grammar) -> str | None:
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    if part == "v":
        return text.removeprefix("to ")
    if part != "n":
        return text
    if (several := _ANY_OF.match(text)) and (rest := text[several.end() :]):
        return (grammar.singular(rest) if text.startswith("any") else None) or text
    return _SORT_OF.sub("", _ARTICLE.sub("", text.removeprefix("any ")))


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
        if last in _UNFINISHED or (at > head and last in AFTER_NOUN):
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
