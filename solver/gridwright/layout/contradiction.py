"""Naming the limits that no pattern can meet together."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gridwright.layout.exact import PatternModel
from gridwright.layout.plan import Plan
from gridwright.model.grid import UNDECIDED
from gridwright.model.symmetry import name_of
from gridwright.model.wording import counted, listed

_EFFORT = 1.0


def name_contradiction(plan: Plan, is_over: Callable[[], bool]) -> str:
    """The plan must be proved to have no pattern. Limits are left out while the proof holds."""
    needed = []
    for words, drop in _limits(plan).items():
        if not is_over() and PatternModel(drop(plan)).solve(0, _EFFORT, is_over)[0] == "none":
            plan = drop(plan)
        else:
            needed.append(words)
    width, height = plan.template.width, plan.template.height
    is_blank = len(plan.template.cells_with(UNDECIDED)) == width * height
    pattern = f"{width}x{height} pattern" if is_blank else "pattern with the cells given"
    return f"no {pattern} has {listed(needed, 16) or 'an entry'}"


def _limits(plan: Plan) -> dict[str, Callable[[Plan], Plan]]:
    """Each limit in words, and how to drop it. Those that the user chose are dropped last."""
    found: dict[str, Callable[[Plan], Plan]] = {}

    def add(field: str, off: Any, words: Callable[[Any], str]) -> None:
        owner = "rules" if hasattr(plan.rules, field) else "shape"
        if (value := getattr(getattr(plan, owner), field)) not in (off, []):
            found[words(value)] = lambda plan: replace(
                plan, **{owner: replace(getattr(plan, owner), **{field: off})}
            )

    add("connected", False, lambda _: "all cells connected")
    add("symmetry", "none", name_of)
    add("max_blocks", None, lambda n: f"at most {counted(n, 'block')}")
    add("max_words", None, lambda n: f"at most {counted(n, 'word')}")
    add("min_blocks", None, lambda n: f"at least {counted(n, 'block')}")
    add("min_words", None, lambda n: f"at least {counted(n, 'word')}")
    add("max_threes", None, lambda n: f"at most {counted(n, 'three-letter word')}")
    add("max_cheaters", None, lambda n: f"at most {counted(n, 'cheater square')}")
    add("longest", (), lambda lengths: f"longest entries of {listed(list(map(str, lengths)))}")
    add("max_word_len", None, lambda n: f"first-row words of at most {n} (--max-word-len)")
    add(
        "max_black_len",
        None,
        lambda n: f"at most {counted(n, 'first-row block')} (--max-black-len)",
    )
    add("min_length", 1, lambda n: f"words of {n} or more letters")
    add("checking", "any", lambda how: f"{'all' if how == 'all' else 'half of the'} cells checked")
    return found
