"""A command is a function, and its annotated parameters are the arguments and options."""

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import click

from gridwright.cli.help_page import SectionedCommand


class Argument:
    def __init__(self, *, metavar: str, help: str | None = None) -> None:
        self.metavar, self.help = metavar, help


class Option:
    """Without `flags`, it is called after its parameter."""

    def __init__(
        self,
        *flags: str,
        help: str,
        metavar: str | None = None,
        min: int | None = None,
        max: int | None = None,
        case_sensitive: bool = True,
        envvar: str | None = None,
    ) -> None:
        self.flags, self.help, self.metavar, self.envvar = flags, help, metavar, envvar
        self.limits, self.case_sensitive = (min, max), case_sensitive


class Without:
    """Marks fields that a command has no use for, as in `Annotated[Group, Without("field")]`."""

    def __init__(self, *fields: str) -> None:
        self.fields = fields


class FunctionCommand(SectionedCommand):
    """A parameter that is a dataclass stands for its fields. The function gets the dataclass."""

    def __init__(self, name: str, function: Callable[..., int]) -> None:
        super().__init__(name, callback=self._call, help=function.__doc__)
        self._function = function
        del self.params  # A list of the commands needs none of them.

    @cached_property
    def params(self) -> list[click.Parameter]:  # type: ignore[override]
        return [_declared(x) for _, _, members in self._parameters() for x in members]

    def _parameters(self) -> Iterator[tuple[str, Any, list[inspect.Parameter]]]:
        """Each one's name, its dataclass or None, and what stands for it on the command line."""
        for name, parameter in inspect.signature(self._function).parameters.items():
            kind, *marks = get_args(parameter.annotation) or [parameter.annotation]
            if not (isinstance(kind, type) and is_dataclass(kind)):
                yield name, None, [parameter]
                continue
            unused = {field for mark in marks if isinstance(mark, Without) for field in mark.fields}
            fields = inspect.signature(kind).parameters.values()
            yield name, kind, [field for field in fields if field.name not in unused]

    def _call(self, **given: Any) -> int:
        values = {name: list(x) or None if isinstance(x, tuple) else x for name, x in given.items()}
        arguments = {
            name: kind(**{x.name: values[x.name] for x in members}) if kind else values[name]
            for name, kind, members in self._parameters()
        }
        return self._function(**arguments)


class _Integer(click.types.IntParamType):
    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        """A script that computes a number may write it as 5.0."""
        text: Any = re.sub(r"\.0+$", "", str(value))
        return super().convert(text, param, ctx)


class _IntegerWithin(_Integer, click.IntRange):
    pass


def _declared(parameter: inspect.Parameter) -> click.Parameter:
    assert get_origin(parameter.annotation) is Annotated
    kind, mark = get_args(parameter.annotation)
    if get_origin(kind) in (Union, UnionType):
        (kind,) = set(get_args(kind)) - {NoneType}
    name, default, is_list = parameter.name, parameter.default, get_origin(kind) is list
    if isinstance(mark, Argument):
        argument = click.Argument(
            [name],
            required=default is parameter.empty,
            nargs=-1 if is_list else 1,
            metavar=mark.metavar,
        )
        vars(argument)["help"] = mark.help
        return argument
    values: Any = float if kind is float else None
    if kind is int:
        values = _Integer() if mark.limits == (None, None) else _IntegerWithin(*mark.limits)
    elif get_origin(kind) is Literal:
        values = click.Choice(get_args(kind), mark.case_sensitive)
    return click.Option(
        [*(mark.flags or [f"--{name.replace('_', '-')}"]), name],
        type=values,
        is_flag=kind is bool,
        multiple=is_list,
        default=default,
        show_default=kind is not bool and default not in (None, ""),
        metavar=mark.metavar,
        envvar=mark.envvar,
        help=mark.help,
    )
