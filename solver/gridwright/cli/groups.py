"""Lets commands share groups of options, so that an option means the same everywhere."""

import inspect
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from typing import Any, get_args


class Without:
    """Marks fields that a command has no use for, as in `Annotated[Group, Without("field")]`."""

    def __init__(self, *fields: str) -> None:
        self.fields = fields


def with_groups(command: Callable[..., int]) -> Callable[..., int]:
    """Typer sees the fields of each dataclass parameter, and the command gets the dataclass."""
    groups: dict[str, Any] = {}
    flat = []
    for name, parameter in inspect.signature(command).parameters.items():
        members = [parameter]
        kind, *marks = get_args(parameter.annotation) or [parameter.annotation]
        if isinstance(kind, type) and is_dataclass(kind):
            groups[name] = kind
            unused = {field for mark in marks if isinstance(mark, Without) for field in mark.fields}
            fields = inspect.signature(kind).parameters
            members = [member for field, member in fields.items() if field not in unused]
        flat += [member.replace(kind=member.KEYWORD_ONLY) for member in members]

    @wraps(command)
    def gathered(**values: Any) -> int:
        for name, group in groups.items():
            fields = inspect.signature(group).parameters
            values[name] = group(**{field: values.pop(field) for field in fields.keys() & values})
        return command(**values)

    gathered.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return gathered
