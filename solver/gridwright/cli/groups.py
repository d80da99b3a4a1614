"""Lets commands share groups of options, so that an option means the same everywhere."""

import inspect
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from typing import Any


def with_groups(command: Callable[..., int]) -> Callable[..., int]:
    """Typer sees the fields of each dataclass parameter, and the command gets the dataclass."""
    groups: dict[str, Any] = {}
    flat = []
    for name, parameter in inspect.signature(command).parameters.items():
        members = [parameter]
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            members = list(inspect.signature(groups[name]).parameters.values())
        flat += [member.replace(kind=member.KEYWORD_ONLY) for member in members]

    @wraps(command)
    def gathered(**values: Any) -> int:
        for name, group in groups.items():
            fields = inspect.signature(group).parameters
            values[name] = group(**{field: values.pop(field) for field in fields})
        return command(**values)

    gathered.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return gathered
