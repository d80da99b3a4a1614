"""Decides who may use the server: our own page, at our own address, with the token.

The page sends the token as a header. A cookie would not do, because browsers send cookies to every
port of a host, and so to any other server on this machine.
"""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
SESSION = "/api/session"
"""The one request that need not name a folder: by it, a new tab learns which folder this is."""

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class Keys:
    def __init__(self, port: int) -> None:
        self.port, self.token = port, new_secret()
        self._ticket: str | None = None

    def address(self, token: str) -> str:
        return f"http://{LOOPBACK}:{self.port}/?token={token}"

    def ticket(self) -> str:
        """Return a token that serves once, since other users can read a browser's command line."""
        self._ticket = new_secret()
        return self._ticket

    def admit(self, offered: str) -> bool:
        if self._ticket and secrets.compare_digest(offered.encode(), self._ticket.encode()):
            self._ticket = None
            return True
        return secrets.compare_digest(offered.encode(), self.token.encode())


class Guard:
    """Lets a request under `/api` through only with the token and this folder's id.

    The page's own files are no secret, and the address of an export is a secret of its own.
    """

    def __init__(self, app: ASGIApp, keys: Keys, folder_id: str) -> None:
        self._app, self._keys, self._folder_id = app, keys, folder_id
        self._hosts = {f"{name}:{keys.port}" for name in (LOOPBACK, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._refusal(HTTPConnection(scope)) or self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> Response | None:
        headers, path = request.headers, request.scope["path"]
        host = headers.get("host")
        if host not in self._hosts:
            return _refused("The editor answers only at its own address.")
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return _refused("The editor answers only its own page.")
        if not path.startswith("/api"):
            return None
        if not self._keys.admit(headers.get("gridwright-token", "")):
            return _refused("Open the whole address that gridwright edit printed, with its token.")
        if path != SESSION and headers.get("gridwright-folder") != self._folder_id:
            return _refused("The editor at this address now serves another folder.", 410)
        return None


def _refused(reason: str, status: int = 403) -> Response:
    return PlainTextResponse(reason, status, {"Connection": "close"})
