"""Checking what a program passes to the library against the annotations of its parameters.

A collection may be given as any iterable, and is copied, so that a generator is not used up and a
list that the caller changes later changes nothing here. NumPy's numbers become Python's.
"""

import inspect
import math
import os
import threading
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from functools import cache, wraps
from numbers import Real
from types import NoneType, UnionType
from typing import Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin, get_type_hints

from gridwright.model.messages import InputError, quoted

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")

_COLLECTIONS = (Iterable, Collection, Sequence, Container, tuple, frozenset)
_DESCRIPTIONS: dict[object, str] = dict.fromkeys(_COLLECTIONS, "a list") | {
    bool: "True or False",
    int: "a whole number",
    float: "a number",
    str: "a string",
    os.PathLike: "a path",
    Mapping: "a mapping",
    Callable: "a function",
    threading.Event: "a threading.Event",
}
_HOW_TO_GET = {
    "Clue": "write Clue(text)",
    "ClueStore": "write ClueStore(path)",
    "Grid": "parse_grid and read_grid make one",
    "LanguageModel": "write LanguageModel(url)",
    "Picture": "read_picture reads one",
    "PixPuzzle": "make_pix and read_pix make one",
    "Puzzle": "read_puzzle reads one",
    "WordList": "WordList and WordList.load make one",
}

_hints_of = cache(get_type_hints)


def checks_arguments(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """Make a public function raise `InputError` for an argument of the wrong type."""
    signature = inspect.signature(function)

    @wraps(function)
    def checked(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Returned:
        try:
            call = signature.bind(*args, **kwargs)
        except TypeError as error:
            raise TypeError(f"{function.__name__}(): {error}") from None
        for name, hint in _hints_of(function).items():
            if name in call.arguments:
                is_many = signature.parameters[name].kind is inspect.Parameter.VAR_POSITIONAL
                wanted = Sequence[hint] if is_many else hint  # type: ignore[valid-type]
                call.arguments[name] = converted(f"`{name}`", call.arguments[name], wanted)
        return function(*call.args, **call.kwargs)

    return checked


def check_fields(instance: object) -> None:
    """Check and convert the fields of a frozen dataclass. Call it from `__post_init__`."""
    kind: type = type(instance)
    for name, hint in _hints_of(kind).items():
        if type(value := getattr(instance, name)) is not hint:
            object.__setattr__(instance, name, converted(f"`{name}`", value, hint))


def converted(what: str, value: Any, hint: Any) -> Any:
    """Return the value as the type that the annotation names. Errors call the value `what`."""
    for kind, inner in _alternatives(hint):
        if _can_be(kind, value):
            return _as_kind(what, value, kind, inner)
    raise _refusal(what, value, hint)


@cache
def _alternatives(hint: Any) -> list[tuple[Any, tuple[Any, ...]]]:
    """Split an annotation into the classes that it allows, each with the types of its items."""
    kind, inner = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        return [alternative for member in inner for alternative in _alternatives(member)]
    if kind is Literal:  # The choice is checked where it is used, in that place's own words.
        return [(type(inner[0]), ())]
    if _is_named_tuple(kind):
        return [(kind, tuple(_hints_of(kind).values()))]
    return [(kind, inner)]


def _is_named_tuple(kind: Any) -> bool:
    return hasattr(kind, "_fields")


def _can_be(kind: Any, value: Any) -> bool:
    if kind is bool:
        is_numpy_bool = type(value).__name__ == "bool"
        return is_numpy_bool or (isinstance(value, Real) and value in (0, 1))
    if kind in (int, float):
        if isinstance(value, bool) or not isinstance(value, Real):
            return False
        return kind is float or (abs(value) != math.inf and value == value // 1)
    if kind in _COLLECTIONS or _is_named_tuple(kind):
        if isinstance(value, str | bytes):
            return False
        return isinstance(value, Iterable) or (kind is Container and isinstance(value, Container))
    if kind is threading.Event:  # That of multiprocessing serves too.
        return hasattr(value, "is_set")
    return isinstance(value, kind)


def _as_kind(what: str, value: Any, kind: Any, inner: tuple[Any, ...]) -> Any:
    if kind in (bool, int):
        return kind(value)
    if kind is float:
        return value if isinstance(value, int) else float(value)
    if kind is Mapping:
        keys = _each(f"a key of {what}", value, inner[0])
        return dict(zip(keys, _each(f"a value of {what}", value.values(), inner[1]), strict=True))
    if kind is Container and isinstance(value, Container):
        return value
    if _is_named_tuple(kind):
        return kind(*_fixed_items(what, value, inner))
    if kind is tuple and inner[-1] is not Ellipsis:
        return _fixed_items(what, value, inner)
    if kind in _COLLECTIONS:
        items = _each(f"an item of {what}", value, inner[0])
        return frozenset(items) if kind in (frozenset, Container) else items
    return value


def _each(what: str, values: Iterable[Any], hint: Any) -> tuple[Any, ...]:
    return tuple(x if type(x) is hint else converted(what, x, hint) for x in values)


def _fixed_items(what: str, values: Iterable[Any], hints: tuple[Any, ...]) -> tuple[Any, ...]:
    items = tuple(values)
    if tuple(map(type, items)) == hints:
        return items
    if len(items) != len(hints):
        raise InputError(f"expected {len(hints)} items in {what}, not {len(items)}")
    pairs = zip(items, hints, strict=True)
    return tuple(converted(f"an item of {what}", item, hint) for item, hint in pairs)


def _refusal(what: str, value: object, hint: Any) -> InputError:
    allowed = [(kind, inner) for kind, inner in _alternatives(hint) if kind is not NoneType]
    wanted = " or ".join(_described(kind, inner) for kind, inner in allowed)
    cause = f"expected {wanted} for {what}, not {_shown(value)}"
    advice = _advice(what, value, [kind for kind, _ in allowed])
    return InputError(f"{cause}; {advice}" if advice else cause)


def _described(kind: Any, inner: tuple[Any, ...]) -> str:
    if kind is tuple and inner == (int, int):
        return "a pair such as (7, 5)"
    article = "an" if kind.__name__[0] in "AEIOU" else "a"
    return _DESCRIPTIONS.get(kind) or f"{article} {kind.__name__}"


def _shown(value: object) -> str:
    if isinstance(value, str):
        return f"the string {quoted(value)}"
    if value is None or isinstance(value, bool | float):
        return str(value)
    return type(value).__name__


def _advice(what: str, value: object, kinds: list[Any]) -> str | None:
    names = [kind.__name__ for kind in kinds]
    for part in ("puzzle", "grid"):
        if type(getattr(value, part, None)).__name__ in names:
            return f"pass its .{part}"
    if type(value).__name__ == "Options" and "WordList" in names:
        return "the word list comes before the options, so write options=..."
    if isinstance(value, str) and any(kind in _COLLECTIONS for kind in kinds):
        return "put it in square brackets"
    if isinstance(value, list) and what == "`text`":
        return "join the rows with line breaks"
    return next((_HOW_TO_GET[name] for name in names if name in _HOW_TO_GET), None)
