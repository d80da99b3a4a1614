"""The one error that bad input raises."""

from gridwright.model.wording import one_line

_LONGEST_NAME = 400


class InputError(ValueError):
    """A file, a text or an option cannot be used. The message is one line that says why."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        name = source if len(source or "") <= _LONGEST_NAME else quoted(source or "")
        place = [part for part in (name, line and f"line {line}") if part]
        super().__init__(one_line(f"{', '.join(place)}: {cause}" if place else cause))
        self.source = source
        self.line = line


def quoted(text: str, limit: int = 40) -> str:
    """Users' text as a message shows it: short, on one line and free of control codes."""
    return repr(text if len(text) <= limit else text[: limit - 3] + "...")


def check_choice(what: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{what} must be one of {', '.join(choices)}, not {quoted(str(value))}")


def check_range(what: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not (least <= value <= most and value == int(value)):
        given = value if abs(value) < 10**20 else "so large a number"
        raise InputError(f"{what} must be a whole number from {least:,} to {most:,}, not {given}")


def check_lists(*values: object) -> None:
    """A string would pass for a list of its letters."""
    for value in values:
        if isinstance(value, str):
            raise InputError(f"expected a list, not the string {quoted(value)}")


def check_type(what: str, value: object, *kinds: type, advice: str = "") -> None:
    """For the library's arguments, which would otherwise fail somewhere deep inside."""
    if isinstance(value, kinds):
        return
    inner = [x for x in ("puzzle", "grid") if isinstance(getattr(value, x, None), kinds)]
    advice = f"pass its .{inner[0]}" if inner else advice
    wanted = " or a ".join(kind.__name__ for kind in kinds)
    cause = f"{what} must be a {wanted}, not {type(value).__name__}"
    raise InputError(f"{cause}; {advice}" if advice else cause)
