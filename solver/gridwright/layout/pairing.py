"""Why a set of theme entries is not symmetric, and the nearest change that would make it so."""

from collections import defaultdict
from itertools import combinations

from gridwright.layout.aims import is_themeless
from gridwright.layout.plan import Plan
from gridwright.layout.spans import Word
from gridwright.layout.themes import Theme
from gridwright.model.geometry import name_of
from gridwright.model.messages import counted, listed


def asymmetry(plan: Plan, theme: Theme, pinned: list[Word]) -> str | None:
    """None if they pair up, or if nobody expects them to. A revealer may stand alone."""
    template, symmetry = plan.template, plan.rules.symmetry
    mirror = "top-bottom" if theme.runs_down else "left-right"
    entries = [*pinned, *theme.entries]
    is_expected = plan.rules.checking == "all" and not is_themeless(plan) and len(entries) > 1
    if not is_expected or symmetry not in ("180", mirror):
        return None
    room, lines = (template.width, template.height)[:: -1 if theme.runs_down else 1]
    by_length = defaultdict[int, list[Word]](list)
    for word in entries:
        by_length[len(word)].append(word)
    lone = [alike[-1] for _, alike in sorted(by_length.items()) if len(alike) % 2]
    lone = [word for word in lone if not (theme.has_revealer and word == entries[-1])]

    def is_central(word: Word) -> bool:
        return (room - len(word)) % 2 == 0

    if symmetry == mirror:  # Any number can lie across the axis.
        lone = [word for word in lone if not is_central(word)]
    if not lone or (symmetry == "180" and len(lone) == 1 and is_central(lone[0]) and lines % 2):
        return None
    remedies = []
    if symmetry == mirror:
        remedies.append(f"make {'its' if len(lone) == 1 else 'each'} length {_parity(room)}")
    elif all(map(is_central, entries)):
        remedies.append(f"`symmetry` {mirror} centres them all")
    if symmetry == "180" and len(lone) == 1:
        sides = room + (not is_central(lone[0])), lines | 1
        size = "{}x{}".format(*sides[:: -1 if theme.runs_down else 1])
        remedies.append(f"`size` {size} gives it the middle")
        remedies.append(f"add an entry of {len(lone[0])} letters")
    elif symmetry == "180":
        has_middle = len(lone) % 2 and lines % 2 and any(map(is_central, lone))
        remedies.append(
            _nearest_pairs(lone, next(filter(is_central, lone)) if has_middle else None)
        )
    names = listed([f"{''.join(word)} ({len(word)})" for word in lone])
    lack = "has no partner" if len(lone) == 1 else "have no partners"
    return (
        f"the theme is not symmetric: under {name_of(symmetry)}, {names} {lack} of the same "
        f"length, so ordinary entries must stand in; {', or '.join(remedies)}"
    )


def misfit(plan: Plan, theme: Theme) -> str | None:
    """Why an entry cannot run the way that a revealer or `down` demands, if that is proved."""
    way, mirror = ("down", "top-bottom") if theme.runs_down else ("across", "left-right")
    room = plan.template.height if theme.runs_down else plan.template.width
    for word in theme.entries if theme.runs_down or theme.has_revealer else ():
        needs = f"{''.join(word)} needs {len(word)} cells {way}"
        if len(word) > room:
            return f"{needs}; see `size`"
        # Off the centre, the image of the block at one end would fall inside it.
        is_cut = (room - len(word)) % 2 and 2 * len(word) >= room and not plan.is_barred
        if is_cut and plan.rules.symmetry == mirror:
            remedy = f"make its length {_parity(room)}, or the `size` one more or less"
            return (
                f"{needs}, which {name_of(plan.rules.symmetry)} cannot centre in {room}; {remedy}"
            )
    return None


def _parity(number: int) -> str:
    return "odd" if number % 2 else "even"


def _nearest_pairs(lone: list[Word], middle: Word | None) -> str:
    """The closest in length are matched first."""
    left, steps = [word for word in lone if word != middle], []
    while len(left) > 1:
        shorter, longer = min(combinations(left, 2), key=lambda pair: len(pair[1]) - len(pair[0]))
        gap = counted(len(longer) - len(shorter), "letter")
        steps.append(f"lengthen {''.join(shorter)} by {gap} to match {''.join(longer)}")
        left = [word for word in left if word not in (shorter, longer)]
    return listed([*steps, *(f"add an entry of {len(word)} letters" for word in left)])
