"""The language model that the user names, and the address of its server."""

import math
import os
import re
from dataclasses import dataclass, field
from urllib.parse import SplitResult, urlsplit

from gridwright.model.arguments import check_fields
from gridwright.model.messages import InputError

KEY_VARIABLE = "GRIDWRIGHT_LLM_KEY"


@dataclass(frozen=True, repr=False)
class LanguageModel:
    """A model on a server that speaks OpenAI's chat protocol, such as Ollama or llama.cpp.

    `url` may end in `/v1` or not. Without a `name`, the first model that the server lists is used.
    `timeout` is the most seconds that one request may take. A key is read from $GRIDWRIGHT_LLM_KEY
    for each request, and is not kept here. Making one sends nothing, and raises `InputError` for a
    malformed URL or key.
    """

    url: str
    name: str | None = None
    timeout: float = field(default=120, kw_only=True)

    def __post_init__(self) -> None:
        check_fields(self)
        parts_of(self.url)
        key_from_the_environment()
        if not 0 < self.timeout < math.inf:
            raise InputError("the language model's time-out must be a number of seconds above 0")
        if self.name and not self.name.isprintable():
            raise InputError("`llm_model` has a character that cannot be printed")

    @property
    def address(self) -> str:
        """The base URL of the server's interface, without a user, a password or a query."""
        parts = parts_of(self.url)
        path = parts.path.rstrip("/").removesuffix("/chat/completions")
        version = "" if re.search(r"/v\d", path) else "/v1"
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}{version}"

    def __repr__(self) -> str:
        return f"LanguageModel({self.address!r}, {self.name!r})"


def parts_of(url: str) -> SplitResult:
    """Split a server's URL. The error does not quote it, because it may hold a password."""
    try:
        parts = urlsplit(url.strip())
        host = (parts.hostname or "").encode("idna").decode()
        is_sound = bool(re.fullmatch(r"[\w.:-]+", host)) and parts.port != 0
    except ValueError:
        is_sound = False
    # An @ after the host is the sign of a password with a slash, which would be shown as the path.
    if (
        not is_sound
        or parts.scheme not in ("http", "https")
        or "@" in parts.path + parts.query + parts.fragment
        or " " in url.strip()
        or not url.strip().isprintable()
    ):
        raise InputError("`llm` needs the address of a server, such as http://localhost:11434")
    return parts


def key_from_the_environment() -> str:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise InputError(f"${KEY_VARIABLE} has a space or a character that no key can have")
    return key
