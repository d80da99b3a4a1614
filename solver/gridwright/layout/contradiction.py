"""Naming the limits that no pattern can meet together."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any

from gridwright.layout.exact import PatternModel
from gridwright.layout.plan import Plan
from gridwright.model.symmetry import name_of
from gridwright.model.wording import listed
from gridwright.rules.presets import Rules

_EFFORT = 1.0

# Each limit, and the value that lifts it. The last ones are named only if nothing else is to blame.
_LIMITS: dict[str, Any] = {
    "max_blocks": None,
    "max_words": None,
    "min_blocks": None,
    "min_words": None,
    "max_threes": None,
    "max_cheaters": None,
    "longest": (),
    "max_word_len": None,
    "max_black_len": None,
    "symmetry": "none",
}
_BASICS: dict[str, Any] = {"connected": False, "min_length": 1, "checking": "any"}
_OF_RULES = {field.name for field in fields(Rules)}


def name_contradiction(plan: Plan, is_over: Callable[[], bool]) -> str:
    """The plan must be proved to have no pattern. Limits are lifted while the proof holds."""
    width, height = plan.template.width, plan.template.height
    pattern = f"{width}x{height} pattern" if plan.is_blank else "pattern with the cells given"
    needed = []
    for limits, kind in ((_LIMITS, "legal "), (_BASICS, "")):
        for name, lifted in limits.items():
            value = getattr(plan.rules if name in _OF_RULES else plan.shape, name)
            if value in (lifted, []):
                continue
            looser = _with_limit(plan, name, lifted)
            if not is_over() and PatternModel(looser).solve(0, _EFFORT, is_over) == "none":
                plan = looser
            else:
                needed.append(_in_words(name, value))
        if needed:
            return f"no {kind}{pattern} has {listed(needed, len(_LIMITS))}"
    return f"no {pattern} has an entry"


def _with_limit(plan: Plan, name: str, value: Any) -> Plan:
    if name in _OF_RULES:
        return replace(plan, rules=replace(plan.rules, **{name: value}))
    return replace(plan, shape=replace(plan.shape, **{name: value}))


def _in_words(name: str, value: Any) -> str:
    if name == "symmetry":
        return name_of(value)
    if name == "connected":
        return "all of its cells connected"
    written = ",".join(map(str, value)) if name == "longest" else value
    return f"--{name.replace('_', '-')} {written}"
