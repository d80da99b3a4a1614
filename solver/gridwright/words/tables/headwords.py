"""Parting a word from what a dictionary prints beside it: articles, endings, other spellings."""

import re
from difflib import SequenceMatcher

_SURE = "der|das|die(?= [A-ZÄÖÜ])|eine?|el|l[aeo]s?|il|gli|un[aeo]?|het|the|an?|to"
ARTICLES = f"{_SURE}|die|de|een|en|ett?|[ao]s?|uma?|i"
ENDING = r"(?:[¨\"]?[-–~]|¨)[¨\w-]{0,6}"
_ENDING = re.compile(
    rf"(?<=\w)(?:(?:, *| +|/){ENDING}|/(?:[aeo]s?|s|in|[lnsv]e|ra|euse|trice)|, *(?:der|die|das)"
    r"|,? +(?:[mfnv]|adj|adv|pl)\.|, *[mfn]| +m/f)(?=\s*(?:[,(]|$)).*"
)


def article_of(text: str, *, is_usual: bool = True) -> str:
    """Return the article with its space, or nothing. An answer in capitals has none.

    Unless articles are usual in the list, "Los Angeles" and "die out" have none either.
    """
    names, rest = (f"(?i:{ARTICLES})", r"\w") if is_usual else (f"(?:{_SURE})", r"\w\S*$")
    found = re.match(rf"(?:{names}(?:/\w+)? |[lL]['’])(?={rest})", text)
    return found[0] if found and not text.isupper() else ""


def without_endings(text: str) -> str:
    """Cut off the ending of "alto, -a" or "alto/a", and the second spelling of "color/colour"."""
    text = _ENDING.sub("", text)
    if found := re.fullmatch(r"([^/,]{3,40}?) *[/,] *([^/,]{3,40})", text):
        first, second = (x.removeprefix(article_of(x)).lower() for x in found.groups())
        if first != second and SequenceMatcher(None, first, second).ratio() > 0.66:
            return found[1]
    return text
