"""The one error that bad input raises."""


class InputError(ValueError):
    """A file, a text or an option cannot be used. The message is one line that says why."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        place = [part for part in (source, line and f"line {line}") if part]
        super().__init__(f"{', '.join(place)}: {cause}" if place else cause)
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
        raise InputError(f"{what} must be a whole number from {least:,} to {most:,}, not {value}")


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
