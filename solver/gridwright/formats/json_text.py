"""JSON files: read with one-line errors, and written so that people can read them."""

import json
import re
from collections.abc import Container
from typing import Any

from gridwright.formats.unknown import unknown_format
from gridwright.model.messages import InputError

Json = dict[str, Any]


def load_json(text: str) -> Json:
    """The first version of ipuz wrapped the object in a call."""
    if not text.strip():
        raise InputError("the file is empty")
    wrapped = re.fullmatch(r"ipuz\s*\((.*)\)\s*;?", text.strip(), re.DOTALL)
    try:
        content = json.loads(wrapped[1] if wrapped else text, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(f"the JSON is damaged or cut short, at line {error.lineno}") from None
    except (ValueError, RecursionError):
        raise InputError("the JSON holds a number or a nesting that no puzzle has") from None
    if not isinstance(content, dict):
        raise unknown_format("JSON of another program")
    return content


def dump_json(content: Json, spread: Container[str] = ()) -> bytes:
    """Each item of a list of lists gets a line, and so does each of the objects in `spread`."""

    def laid_out(value: Any, is_spread: bool, indent: str) -> str:
        inner = indent + "  "
        if isinstance(value, dict) and is_spread:
            lines = [f"{json.dumps(x)}: {laid_out(value[x], x in spread, inner)}" for x in value]
            opening, closing = "{", "}"
        elif (
            isinstance(value, list | tuple) and value and isinstance(value[0], list | tuple | dict)
        ):
            lines = [json.dumps(item, ensure_ascii=False) for item in value]
            opening, closing = "[", "]"
        else:
            return json.dumps(value, ensure_ascii=False)
        return f"{opening}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{closing}"

    return f"{laid_out(content, True, '')}\n".encode(errors="replace")
