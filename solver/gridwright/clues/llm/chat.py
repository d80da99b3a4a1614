"""Asking a model one question at a time, within limits of time and size."""

import base64
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import parse_qsl, unquote

import msgspec

from gridwright.clues.llm.server import (
    KEY_VARIABLE,
    LanguageModel,
    key_from_the_environment,
    parts_of,
)
from gridwright.model.messages import tidied

if TYPE_CHECKING:
    from openai import OpenAI

Reply = TypeVar("Reply")
_Request = Callable[["OpenAI"], AbstractContextManager[Any]]

MOST_BYTES = 1 << 20
_LONGEST_NAME = 80
_SHORTEST_SECRET = 8  # A shorter key is a placeholder such as "none", which a clue may well have.
_SECONDS_BETWEEN_LOOKS = 0.05
# The client reads the last of these back, to learn that it must leave the body to us.
_PLAIN_HEADERS = ("host", "content-length", "x-stainless-raw-response")
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_WRONG_KEY = f"did not accept the key; check ${KEY_VARIABLE}"
_STATUSES = {
    400: "did not accept the request; check `llm_model`",
    401: _WRONG_KEY,
    403: _WRONG_KEY,
    404: "was not found; check `llm` and `llm_model`",
    429: "has reached its rate limit or its quota; try again later",
}


class NoAnswer(Exception):
    """The model gave nothing that can be used. The message is one line, and holds no secret."""


class _Message(msgspec.Struct):
    content: str | list[dict[str, Any]] | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice]


class _Listed(msgspec.Struct):
    id: str


class _Listing(msgspec.Struct):
    data: list[_Listed] | None = None


class Chat:
    """One job's requests to a model. Setting `cancel` ends a wait at once."""

    def __init__(self, model: LanguageModel, cancel: threading.Event | None = None) -> None:
        self._model, self._cancel = model, cancel or threading.Event()
        self._parts, self._key = parts_of(model.url), key_from_the_environment()

    @cached_property
    def _name(self) -> str:
        if self._model.name:
            return self._model.name
        listing = self._fetch(lambda x: x.models.with_streaming_response.list(), _Listing)
        if not listing.data:
            raise self.failure("lists no model; name one with `llm_model`")
        return listing.data[0].id

    @property
    def credit(self) -> str:
        """The source of the model's clues. llama.cpp names a model by a path, which is left out."""
        name = tidied(self._without_secrets(self._name)).replace("\\", "/")
        name = name.rpartition("/")[2] if name.endswith(".gguf") else name
        return f"{name[:_LONGEST_NAME] or 'A language model'} (model-written)"

    def ask(self, question: str) -> str:
        """Return the model's reply, which is untrusted text, or raise `NoAnswer`."""
        name = self._name
        completion = self._fetch(
            lambda client: client.chat.completions.with_streaming_response.create(
                model=name, messages=[{"role": "user", "content": question}]
            ),
            _Completion,
        )
        if not completion.choices:
            return ""
        choice = completion.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise self.failure("refused to answer")
        content = choice.message.content or ""
        if isinstance(content, list):
            content = "".join(str(x.get("text", "")) for x in content if x.get("type") == "text")
        return self._without_secrets(content)

    def failure(self, cause: str) -> NoAnswer:
        return NoAnswer(f"the language model at {self._parts.netloc.rpartition('@')[2]} {cause}")

    def _without_secrets(self, text: str) -> str:
        """A server may echo what it was sent. No clue passes the checks with the mark in it."""
        values = (value for _, value in parse_qsl(self._parts.query))
        for secret in (self._key, unquote(self._parts.password or ""), *values):
            text = text.replace(secret, "<hidden>") if len(secret) >= _SHORTEST_SECRET else text
        return text

    def _fetch(self, request: _Request, kind: type[Reply]) -> Reply:
        try:
            return msgspec.json.decode(self._waited_for(request), type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise self.failure("did not answer in OpenAI's protocol; check `llm`") from None

    def _waited_for(self, request: _Request) -> bytes:
        """Send the request in a thread, since a blocked socket heeds no event and no deadline."""
        outcome, is_abandoned = Future[bytes](), threading.Event()

        def send(client: "OpenAI") -> None:
            try:
                outcome.set_result(self._body(client, request, is_abandoned))
            except Exception as error:
                outcome.set_exception(error)

        if not self._cancel.is_set():
            threading.Thread(target=send, args=[self._client()], daemon=True).start()
        deadline = time.monotonic() + self._model.timeout
        try:
            while not wait([outcome], _SECONDS_BETWEEN_LOOKS).done:
                if self._cancel.is_set():
                    raise NoAnswer("the wait for the language model was interrupted")
                if time.monotonic() > deadline:
                    raise self._too_slow()
        finally:
            is_abandoned.set()
        return outcome.result()

    def _too_slow(self) -> NoAnswer:
        return self.failure(f"did not answer within {self._model.timeout:g} s")

    def _body(self, client: "OpenAI", request: _Request, is_abandoned: threading.Event) -> bytes:
        """The client's errors are never quoted, because they may repeat the key or the URL."""
        import openai

        body = bytearray()
        try:
            with client, request(client) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > MOST_BYTES or is_abandoned.is_set():
                        break
        except openai.APIStatusError as error:
            status = error.status_code
            raise self.failure(_STATUSES.get(status, f"failed with HTTP status {status}")) from None
        except openai.APITimeoutError:
            raise self._too_slow() from None
        except openai.APIConnectionError:
            raise self.failure("cannot be reached; check that its server is running") from None
        except Exception:  # While a body is read, the client lets its transport's errors through.
            raise self.failure("broke off its reply") from None
        if len(body) > MOST_BYTES:
            raise self.failure("sent a reply that is far too long")
        return bytes(body)

    def _client(self) -> "OpenAI":
        import openai

        try:
            return openai.OpenAI(
                base_url=self._model.address,
                api_key="unused",  # `_set_headers` sends ours, if there is one.
                default_query=dict(parse_qsl(self._parts.query)),
                timeout=self._model.timeout + 1,  # Our own deadline comes first.
                max_retries=0,
                http_client=openai.DefaultHttpxClient(
                    follow_redirects=False,
                    trust_env=self._parts.hostname not in _THIS_MACHINE,  # It needs no proxy.
                    event_hooks={"request": [self._set_headers], "response": [_drop_error_body]},
                ),
            )
        except Exception:  # Each kind of proxy and certificate file has its own error.
            raise self.failure("cannot be reached; check the URL and any proxy settings") from None

    def _set_headers(self, request: Any) -> None:
        """Replace the client's headers, which carry the user's OPENAI_ variables, with our own."""
        own = {name: request.headers[name] for name in _PLAIN_HEADERS if name in request.headers}
        own |= {"accept": "application/json", "content-type": "application/json"}
        if self._key:
            own["authorization"] = f"Bearer {self._key}"
        elif self._parts.username or self._parts.password:
            pair = unquote(f"{self._parts.username}:{self._parts.password or ''}")
            own["authorization"] = f"Basic {base64.b64encode(pair.encode()).decode()}"
        request.headers.clear()
        request.headers.update(own | {"user-agent": "gridwright"})


def _drop_error_body(response: Any) -> None:
    """Or else the client would read all of it, however long it is."""
    if not response.is_success:
        response.close()
