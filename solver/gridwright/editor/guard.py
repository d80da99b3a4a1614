"""Who may use the server: a browser that has the token, on our own page, by our own address."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"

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


class Keys:
    def __init__(self, port: int) -> None:
        self.port, self.token = port, secrets.token_urlsafe(24)
        self._ticket: str | None = None

    def address(self, token: str) -> str:
        return f"http://{LOOPBACK}:{self.port}/?token={token}"

    def ticket(self) -> str:
        """It serves once. Other users of the machine can read a browser's command line."""
        self._ticket = secrets.token_urlsafe(24)
        return self._ticket

    def admit(self, offered: str) -> bool:
        if self._ticket and secrets.compare_digest(offered.encode(), self._ticket.encode()):
            self._ticket = None
            return True
        return secrets.compare_digest(offered.encode(), self.token.encode())


class Guard:
    def __init__(self, app: ASGIApp, keys: Keys) -> None:
        self._app, self._keys = app, keys
        self._cookie = f"gridwright-{keys.port}"  # Browsers share cookies among ports.
        self._hosts = {f"{name}:{keys.port}" for name in (LOOPBACK, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        refusal = self._refusal(request)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if not refusal and "token" in request.query_params:
                    cookie = f"{self._cookie}={self._keys.token}; Path=/; HttpOnly; SameSite=Strict"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        app = PlainTextResponse(refusal, 403, {"Connection": "close"}) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> str | None:
        host = request.headers.get("host")
        if host not in self._hosts:
            return "The editor answers only at its own address."
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return "The editor answers only its own page."
        if self._keys.admit(request.query_params.get("token", "")):
            return None
        # A page on another port counts as the same site, so the browser sends it the cookie too.
        is_own = request.headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        if is_own and self._keys.admit(request.cookies.get(self._cookie, "")):
            return None
        return "Open the whole address that gridwright edit printed, with its token."
