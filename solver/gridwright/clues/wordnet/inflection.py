"""The closed classes of English words, which WordNet leaves out, and the forms of the others."""

import re
from enum import StrEnum

from gridwright.clues.wordnet.lexicon import Lexicon

RELATIVES = frozenset(["that", "which", "who", "whom", "whose", "where", "when", "while"])
JOINS = ("or", "and")
PRONOUNS = ("someone", "somebody", "something", "anything", "anyone", "one")
SINGULAR_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do"}
MODALS = ("can", "cannot", "may", "must", "will", "could", "might", "should", "would", "had")
NEW_SUBJECT = ("a", "an", "the", "you", "one", "someone", "people", "they")
# The exception lists say neither which form is which, nor that a form equals the base.
_UNCHANGED_VERB = re.compile(
    "(?:broad|fore|re|mis|over|out|under|up|off|in|be|proof|tele|type)?"
    "(?:beat|bet|bid|burst|cast|cost|cut|hit|hurt|let|put|quit|read|rid|set|shed|shut|slit|split"
    "|spread|thrust)"
)
_UNCHANGED_NOUN = re.compile(
    r".*(?:sheep|deer|fish|craft|moose|swine|offspring|people|folk|cattle)"
)
_PARTICIPLE = re.compile(r".*(?:en|wn|rne?|ain|[gd]one)")
_ALSO_REGULAR = re.compile(
    "abide|bereave|bless|blend|burn|bus|chide|cleave|clothe|crow|curse|dare|dive|dream|dress|dwell"
    "|gild|gird|heave|lean|leap|learn|pass|pen|plead|quiz|smell|spell|spill|spoil|stave|thrive|work"
    "|bias|focus|.*[aeiou].*[^aeiou][aeio]l(?<!pel)(?<!trol)(?<!cel)|dial|fuel|duel"
)
_FOREIGN_PLURAL = re.compile(r".*(?:ae|[^i]i|ii|a|im|ices|ides|ines|eaux|ren)")
_ONLY_FOREIGN = re.compile(
    r"child|.*(?:is|[nr]on|datum|terium|stratum|ovum|ulus|alga|larva|fungus|nucleus|genus|umnus)"
)
_NOT_A_MAN = re.compile(r".*(?:human|german|roman|shaman|talisman|ottoman|caiman|cayman)")
_GRADABLE = re.compile(
    r"[^aeiouy]*[aeiouy]+[^aeiouy]*e?|(?:un)?[^aeiouy]*[aeiouy]+[^aeiouy]+e?(?:y|ly|le|ow)"
)


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


PREPOSITIONS = word_set("""
    about above across after against along among around as at before behind below beneath between
    beyond by during for from in inside into like near of off on onto out outside over through
    throughout to toward towards under up upon via with within without
""")
HEDGES = word_set("""
    especially usually often typically sometimes chiefly mostly formerly commonly widely such
    generally originally particularly primarily e.g. i.e. esp. but now
""")
AFTER_NOUN = word_set("""
    used having made found worn consisting containing resembling native capable able similar popular
    famous responsible suitable common held known given born grown written
""")
PARTICLES = PREPOSITIONS | {"down", "away", "back", "together", "apart", "forth"}
UNCOUNTED = word_set("""
    advice apparatus baggage clothing equipment evidence flesh foliage footwear furniture herbage
    information jewelry knowledge land luggage machinery merchandise money music news poetry rubbish
    scenery stuff trash vegetation weather one
""")


class Form(StrEnum):
    """The values tag a clue that could not be put into the form."""

    PLURAL = "pl."
    THIRD_PERSON = "he or she"
    PAST = "past tense"
    PARTICIPLE = "past participle"
    GERUND = "-ing form"
    COMPARATIVE = "comparative"
    SUPERLATIVE = "superlative"


FORMS = {
    "n": (Form.PLURAL,),
    "v": (Form.THIRD_PERSON, Form.PAST, Form.PARTICIPLE, Form.GERUND),
    "a": (Form.COMPARATIVE, Form.SUPERLATIVE),
    "r": (),
}
_PARTS = {form: part for part, forms in FORMS.items() for form in forms}

_FIXED = {
    ("be", Form.THIRD_PERSON): ["is"],
    ("be", Form.PAST): ["was", "were"],
    ("be", Form.GERUND): ["being"],
    ("have", Form.THIRD_PERSON): ["has"],
    ("get", Form.PARTICIPLE): ["gotten"],
    ("lie", Form.PAST): ["lay", "lied"],
    ("lie", Form.PARTICIPLE): ["lain", "lied"],
    ("person", Form.PLURAL): ["people", "persons"],
    ("someone", Form.PLURAL): ["people"],
    ("somebody", Form.PLURAL): ["people"],
    ("something", Form.PLURAL): ["things"],
    ("anything", Form.PLURAL): ["things"],
    ("anyone", Form.PLURAL): ["those"],
}


def inflect(lexicon: Lexicon, word: str, form: Form) -> list[str]:
    """The ways to write a single word in that form, the most usual first; possibly none."""
    if fixed := _FIXED.get((word, form)):
        return fixed
    part = _PARTS[form]
    listed = lexicon.irregular.get((word.lower(), part), [])
    if form is Form.PLURAL:
        return _plurals(word, listed)
    if form is Form.THIRD_PERSON:
        usual = word + "es" if re.search("[^aeiouo]o$", word) else _with_s(word)
        return [x for x in listed if x.endswith("zes")] or [usual]
    if part == "a":
        return _degrees(word, listed, "er" if form is Form.COMPARATIVE else "est")
    if form is Form.GERUND:
        irregular, regular = [x for x in listed if x.endswith("ing")], _with_ending(word, "ing")
    else:
        irregular, regular = _pasts(word, listed, form), _with_ending(word, "ed")
    if not irregular or _ALSO_REGULAR.fullmatch(word):
        return [regular, *irregular]
    return irregular


def _plurals(word: str, listed: list[str]) -> list[str]:
    if _UNCHANGED_NOUN.fullmatch(word):
        return [word]
    if word.endswith("man") and not _NOT_A_MAN.fullmatch(word.lower()):
        return [word[:-2] + "en"]
    listed = [plural for plural in listed if plural != word.lower() and plural[-3:] != "ing"]
    if not listed and word.endswith("sis"):
        return [word[:-2] + "es"]
    if not listed and re.search("[^sua]s$", word):  # It is a plural already, or has none.
        return []
    if not listed or (_FOREIGN_PLURAL.fullmatch(listed[0]) and not _ONLY_FOREIGN.fullmatch(word)):
        return [_with_s(word), *listed]
    return [*listed, word + "s"] if word.endswith(("o", "f")) else listed


def _pasts(word: str, listed: list[str], form: Form) -> list[str]:
    listed = [x for x in listed if not x.endswith(("ing", "s")) and x not in ("am", "are")]
    sung = {x.replace("a", "u") for x in listed if "a" in x}  # As against sang.
    participles = [x for x in listed if _PARTICIPLE.fullmatch(x) or x in sung]
    pasts = [x for x in listed if x not in participles]
    if _UNCHANGED_VERB.fullmatch(word):
        pasts = [word]
    if form is Form.PAST:
        return pasts
    return [word] if word.endswith(("come", "run")) and pasts else participles or pasts


def _degrees(word: str, listed: list[str], ending: str) -> list[str]:
    irregular = [x for x in listed if x.endswith("st") == (ending == "est") and x != word]
    if irregular or not _GRADABLE.fullmatch(word) or word.endswith("ed"):
        return irregular
    return [_with_ending(word, ending)]


def _with_s(word: str) -> str:
    if word.endswith(("s", "x", "z", "sh", "ch")) and not word.endswith(
        ("stomach", "narch", "epoch")
    ):
        return word + "es"
    return word[:-1] + "ies" if re.search("[^aeiou]y$", word) else word + "s"


def _with_ending(word: str, ending: str) -> str:
    """Consonants are not doubled here: words that double one are on the lists of exceptions."""
    if ending == "ing":
        if word.endswith("ie"):
            return word[:-2] + "ying"
        return re.sub("(?<=[^eoy])e$", "", word) + ending
    return re.sub("(?<=[^aeiou])y$", "i", word).removesuffix("e") + ending
