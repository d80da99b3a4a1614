"""What SCOWL and WordNet know, keyed by spelling as it stands in a grid."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

SCOWL_FOLDER = Path("/usr/share/dict/scowl")
WORDNET_FOLDER = Path("/usr/share/wordnet")

# SCOWL sizes run from 10 (the commonest words) to 95 (the most obscure).
UNLISTED = 100

# SCOWL and WordNet mix these with symbols and plurals of letters (CS, GS), hence a closed list.
TWO_LETTER_WORDS = frozenset(
    re.findall(
        r"\w+",
        """AD AH AM AN AS AT AW AX BE BY DO EH EM EN ER EX FA GO HA HE HI HO ID IF IN IS IT LA LO
        MA ME MI MU MY NO NU OF OH OK OM ON OR OW OX OY PA PI QI RE SO TA TI TO TV UH UM UP US WE
        XI YE YO""",
    )
)

_AMERICAN_SCOWL_FILE = re.compile(r"(english|american|variant_[12])-([a-z-]+)\.(\d+)")
_PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")


class Sizes(dict[str, int]):
    """The smallest SCOWL size that lists each spelling."""

    def __missing__(self, spelling: str) -> int:
        return UNLISTED


@dataclass(frozen=True)
class Lexicon:
    words: Sizes = field(default_factory=Sizes)
    names: Sizes = field(default_factory=Sizes)
    abbreviations: Sizes = field(default_factory=Sizes)
    british: Sizes = field(default_factory=Sizes)
    american: Sizes = field(default_factory=Sizes)
    """The spellings of one country alone."""
    glosses: dict[str, str] = field(default_factory=dict)
    """All that WordNet says of each headword."""
    irregular: dict[str, str] = field(default_factory=dict)
    """The base of each irregular form."""
    lemmas: set[str] = field(default_factory=set)
    """Every WordNet headword, phrases included."""
    phrases: set[str] = field(default_factory=set)
    """WordNet's phrases, with their plurals and verb forms."""
    verb_forms: dict[str, set[str]] = field(default_factory=dict)
    """Each one-word verb's spellings: EAT has EAT, EATS, EATING, ATE and EATEN."""


def read_lexicon() -> Lexicon:
    lexicon = Lexicon()
    _add_scowl(lexicon)
    _add_national_spellings(lexicon)
    _add_wordnet(lexicon)
    return lexicon


def grid_spelling(text: str) -> str:
    """Drop case, accents and punctuation, but keep digits so that "4-H" never attests H."""
    return re.sub(r"[^A-Z0-9]", "", unicodedata.normalize("NFKD", text).upper())


def with_suffix(stem: str, suffix: str) -> set[str]:
    """Ways English might join the two; the caller keeps those that exist."""
    if suffix == "S":
        if stem.endswith(("S", "X", "Z", "CH", "SH")):
            return {stem + "ES"}
        if stem.endswith("Y"):
            return {stem + "S", stem[:-1] + "IES"}
        return {stem + "S", stem + "ES"} if stem.endswith("O") else {stem + "S"}
    if stem.endswith("E"):
        return {stem + suffix, stem[:-1] + suffix}
    if stem.endswith("Y"):
        return {stem + suffix, stem[:-1] + "I" + suffix}
    return {stem + suffix, stem + stem[-1] + suffix}


def _add_scowl(lexicon: Lexicon) -> None:
    sizes_by_class = {
        "words": lexicon.words,
        "contractions": lexicon.words,
        "upper": lexicon.names,
        "proper-names": lexicon.names,
        "abbreviations": lexicon.abbreviations,
    }
    for path in SCOWL_FOLDER.iterdir():
        if not (match := _AMERICAN_SCOWL_FILE.fullmatch(path.name)):
            continue
        word_class, size = match[2], int(match[3])
        if match[1] == "variant_2":
            size = max(size, 50)  # A second spelling (TSAR) is less common than its word.
        sizes = sizes_by_class[word_class]
        for text in _plain(path.read_text(encoding="utf-8")).split():
            # Possessives would attest the plural of every name.
            if word_class == "contractions" or not text.endswith("'s"):
                spelling = grid_spelling(text)
                sizes[spelling] = min(size, sizes[spelling])


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()


def _add_national_spellings(lexicon: Lexicon) -> None:
    for path in SCOWL_FOLDER.iterdir():
        if match := re.fullmatch(r"(american|british|british_z)-words\.(\d+)", path.name):
            sizes = lexicon.american if match[1] == "american" else lexicon.british
            for spelling in map(str.upper, _plain(path.read_text(encoding="utf-8")).split()):
                if spelling.isalpha():
                    sizes[spelling] = min(int(match[2]), sizes[spelling])
    for spelling in lexicon.american.keys() & lexicon.british.keys():  # REALIZE is both.
        del lexicon.american[spelling], lexicon.british[spelling]
    for spelling, size in list(lexicon.british.items()):
        if lexicon.words[spelling] <= max(size, 50):  # THEATRE is at home in America too.
            del lexicon.british[spelling]
        else:
            lexicon.words[spelling] = size


def _add_wordnet(lexicon: Lexicon) -> None:
    for part in _PARTS_OF_SPEECH:
        for form, base, *_ in map(str.split, _wordnet_lines(f"{part}.exc")):
            lexicon.irregular[grid_spelling(form)] = grid_spelling(base)
        for line in _wordnet_lines(f"data.{part}"):
            fields, gloss = line.split(), line.partition("|")[2].partition('"')[0]
            for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]:
                text = word.partition("(")[0].replace("_", " ").replace(".", "")
                spelling = grid_spelling(text)
                lexicon.glosses[spelling] = lexicon.glosses.get(spelling, "") + gloss
    headwords = {part: list(_headwords(part)) for part in _PARTS_OF_SPEECH}
    _add_verb_forms(lexicon, [words[0] for words in headwords["verb"]])
    for part, entries in headwords.items():
        for words in entries:
            spelling = "".join(words)
            lexicon.lemmas.add(spelling)
            if len(words) == 1:
                continue
            lexicon.phrases.add(spelling)
            if part == "noun":
                lexicon.phrases.update(with_suffix(spelling, "S"))
            elif part == "verb":
                rest = "".join(words[1:])
                lexicon.phrases.update(form + rest for form in lexicon.verb_forms[words[0]])


def _add_verb_forms(lexicon: Lexicon, verbs: list[str]) -> None:
    for verb in verbs:
        regular = (form for suffix in ("S", "ED", "ING") for form in with_suffix(verb, suffix))
        lexicon.verb_forms[verb] = {verb, *(form for form in regular if lexicon.words[form] <= 60)}
    for line in _wordnet_lines("verb.exc"):
        irregular, verb, *_ = map(grid_spelling, line.split())
        if verb in lexicon.verb_forms:
            lexicon.verb_forms[verb].add(irregular)


def _headwords(part_of_speech: str) -> Iterator[list[str]]:
    for line in _wordnet_lines(f"index.{part_of_speech}"):
        yield [grid_spelling(word) for word in re.split(r"[_-]", line.split()[0])]


def _wordnet_lines(name: str) -> list[str]:
    lines = (WORDNET_FOLDER / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith(" ")]  # The licence is indented.
