"""What an entry is to a reader: its spelling, its words and its kind."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from gridwright.model.spelling import length_of, spell
from gridwright.words.stems import stem

Kind = Literal["word", "inflection", "phrase", "name", "abbreviation", "partial"]

LONG = 7
"""Solvers remember a grid by its entries of this many letters or more."""

OBSCURE = 40
"""A name or an abbreviation that is less familiar than this must be got from its crossings."""

MAY_BE_OBSCURE = "name", "abbreviation"

BREAK = re.compile(r"[\s_/‐-―-]+")

_SPACE = re.compile(r"[\s_/—―]+")

_FUNCTION_WORDS = """A AN THE AND BUT NOR OR IF THAN THAT THEN THIS THESE THOSE AS SO NO NOT
    I ME MY YOU YOUR YOURS HE HIM HIS SHE HER HERS IT ITS WE US OUR OURS THEY THEM THEIR
    IM IVE YOURE YOULL YOUVE HES SHES THATS WHATS THERES WHO WHAT WHEN WHERE WHY HOW THERE
    AM ARE BE BEEN IS WAS WERE DO DID DOES HAD HAS HAVE CAN WILL
    ABOUT AT BY FOR FROM IN INTO OF OFF ON ONTO OUT TO UP UPON WITH ALL ANY ONES
    DE DEL DER DES EL LA LAS LE LES LOS VAN VON"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())
"""Editors let these appear in several entries."""

# Each base and then its irregular forms. Those that are mostly other words (LEFT, ROSE) are out.
_IRREGULAR = """BEGIN BEGAN BEGUN, BITE BITTEN, BLOW BLEW BLOWN, BREAK BROKE BROKEN, BRING BROUGHT,
    BUILD BUILT, BUY BOUGHT, CATCH CAUGHT, CHILD CHILDREN, CHOOSE CHOSE CHOSEN, COME CAME,
    DEAL DEALT, DIG DUG, DRAW DRAWN, DRINK DRANK DRUNK, DRIVE DROVE DRIVEN, EAT ATE EATEN,
    FALL FELL FALLEN, FEED FED, FIGHT FOUGHT, FLEE FLED, FLY FLEW FLOWN, FOOT FEET,
    FREEZE FROZE FROZEN, GET GOT GOTTEN, GIVE GAVE GIVEN, GO GOES GONE WENT, GOOSE GEESE,
    GROW GREW GROWN, HANG HUNG, HEAR HEARD, HIDE HID HIDDEN, HOLD HELD, KEEP KEPT,
    KNOW KNEW KNOWN, LAY LAID, LEAD LED, LIE LAIN LYING, LIGHT LIT, LOSE LOST, MAKE MADE, MAN MEN,
    MEET MET, MOUSE MICE, PAY PAID, RIDE RODE RIDDEN, RING RANG, RISE RISEN, RUN RAN, SAY SAID,
    SEE SEEN, SEEK SOUGHT, SELL SOLD, SEND SENT, SHAKE SHOOK SHAKEN, SHOOT SHOT, SING SANG SUNG,
    SINK SANK SUNK, SIT SAT, SLEEP SLEPT, SLIDE SLID, SPEAK SPOKE SPOKEN, SPEED SPED, SPEND SPENT,
    SPIN SPUN, STAND STOOD, STEAL STOLE STOLEN, STICK STUCK, STRIKE STRUCK, SWEAR SWORE SWORN,
    SWIM SWAM SWUM, TAKE TOOK TAKEN, TEACH TAUGHT, TEAR TORE TORN, TELL TOLD, THINK THOUGHT,
    THROW THREW THROWN, TIE TYING, TOOTH TEETH, USE USED USING, WAKE WOKE WOKEN, WEAR WORE WORN,
    WEEP WEPT, WIN WON, WOMAN WOMEN, WRITE WROTE WRITTEN"""
BASES = {form: base for base, *forms in map(str.split, _IRREGULAR.split(",")) for form in forms}


@dataclass(frozen=True)
class Reading:
    """How an entry is written outside a grid, and what it is."""

    spelling: str
    kind: Kind
    words: tuple[str, ...]  # In grid letters, split at the breaks.
    familiarity: int | None = None  # From 0 to 100, for an English entry that we know.
    parts: tuple[str, ...] = field(default=(), repr=False)
    """Its English words, with compounds taken apart: EYE and BALL."""

    @property
    def is_obscure(self) -> bool:
        """Whether it is a name or an abbreviation that many solvers will not know."""
        is_rare = self.familiarity is not None and self.familiarity < OBSCURE
        return is_rare and self.kind in MAY_BE_OBSCURE

    @property
    def roots(self) -> dict[str, str]:
        """What no other entry should have too, each with the word that shows it here."""
        return {root: part for part in self.parts if (root := content_root(part))}


def enumeration_of(spelling: str, cells_in: Callable[[str], int]) -> str:
    """`5-2,5` for "stand-up comic"."""
    hyphenated = (BREAK.split(text) for text in _SPACE.split(spelling))
    lengths = ("-".join(str(x) for x in map(cells_in, parts) if x) for parts in hyphenated)
    return ",".join(filter(None, lengths))


def enumeration_in_letters(spelling: str, language: str) -> str:
    return enumeration_of(spelling, lambda part: length_of(spell(part, language) or ""))


def root_of(word: str) -> str:
    """The same for EAT, EATS and ATE."""
    return stem(BASES.get(word, word))


@lru_cache(maxsize=1 << 17)
def content_root(word: str) -> str | None:
    return root_of(word) if len(word) > 2 and word not in FUNCTION_WORDS else None
