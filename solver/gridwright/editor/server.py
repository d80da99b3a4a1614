"""The editor's routes, and serving them on the loopback address."""

import mimetypes
import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from gridwright.api.folder import MAX_PUZZLE_BYTES, Changed, revision_of
from gridwright.api.words import ALWAYS_PERSONAL, Lists
from gridwright.editor import lookups, patterns, solving, starting
from gridwright.editor.desk import SHIPPED_LISTS, Desk
from gridwright.editor.document import Document, Settings
from gridwright.editor.guard import LOOPBACK, SESSION, Guard, Keys, new_secret
from gridwright.editor.lanes import Event, Job, Lanes
from gridwright.editor.storing import Work, last_saved, open_upload, open_work, save_work
from gridwright.editor.wording import all_worded, worded
from gridwright.model.messages import InputError
from gridwright.model.spelling import LANGUAGES

Asked = TypeVar("Asked")

USUAL_PORT = 8151
"""A browser keeps the history and any unsaved changes by port, so the same one is tried first."""

_PAGE = Path(__file__).with_name("page")
_EXPORTS_KEPT = 8
_SHARED = _PAGE.parents[1] / "render" / "web" / "shared"  # The playable pages have these too.
_FRAMED = {"Content-Security-Policy": "frame-ancestors 'self'"}  # The page has a policy of its own.

# Windows takes these from its registry, where other programs leave wrong ones.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


class _Kind(NamedTuple):
    job: Job
    question: type
    lane: str


_JOBS = {
    "survey": _Kind(solving.survey, solving.Survey, "typing"),
    "verdicts": _Kind(solving.verdicts, solving.Verdicts, "trials"),
    "preview": _Kind(solving.fill, solving.Fill, "trials"),
    "outlook": _Kind(solving.outlook, Document, "filling"),
    "fill": _Kind(solving.fill, solving.Fill, "filling"),
    "build": _Kind(starting.build, starting.Brief, "filling"),
    "criss-cross": _Kind(starting.criss_cross, starting.Brief, "filling"),
    "pattern": _Kind(patterns.pattern, patterns.Placing, "filling"),
    "read-list": _Kind(starting.read_list, starting.Pasted, "lookups"),
    "long-clues": _Kind(lookups.long_clues, Document, "lookups"),
    "search": _Kind(lookups.search, lookups.Search, "lookups"),
    "word": _Kind(lookups.word, lookups.OwnWord, "lookups"),
    "clues": _Kind(lookups.clues, lookups.About, "lookups"),
    "review": _Kind(lookups.review, lookups.About, "lookups"),
    "export": _Kind(lookups.export, lookups.Export, "lookups"),
    "draft": _Kind(lookups.draft, lookups.Drafting, "drafts"),
    "more-clues": _Kind(lookups.more_clues, lookups.MoreClues, "model"),
    "wordnet": _Kind(lookups.add_wordnet, dict, "drafts"),
}


def _json(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")


async def _asked(request: Request, kind: type[Asked]) -> Asked:
    try:
        return msgspec.json.decode(await request.body(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"the request is not understood: {error}") from None


def _tab_of(request: Request) -> str:
    return request.headers.get("Gridwright-Tab", "")


class Editor:
    """It holds no puzzle: each request brings its own, so tabs and restarts need no care here."""

    def __init__(self, desk: Desk, first: str | None, command: str) -> None:
        """`first` is the file that a new page opens, or that a new puzzle is to become.

        `command` starts this editor again, and is shown by a tab whose server has stopped.
        """
        self._desk, self._folder, self._first, self._command = desk, desk.folder, first, command
        self._exports: dict[str, Event] = {}
        self.lanes = Lanes(desk)

    def app(self, keys: Keys) -> Guard:
        folder_id = revision_of(os.fsencode(self._folder.path))[:12]
        routes = [
            Route(SESSION, lambda _: _json({"token": keys.token, "folder": folder_id})),
            Route("/api/desk", self._describe_desk),
            Route("/api/status", self._status),
            Route("/api/name", self._free_name),
            Route("/api/open", self._open, methods=["GET", "POST"]),
            Route("/api/last-saved", self._last_saved),
            Route("/api/save", self._save, methods=["POST"]),
            Route("/api/check", self._check, methods=["POST"]),
            Route("/api/stop", self._stop, methods=["POST"]),
            Route("/api/jobs/{job}", self._job, methods=["POST"]),
            Route("/exports/{key}", self._exported),
            Mount("/render/web/shared", StaticFiles(directory=_SHARED)),
            Mount("/", StaticFiles(directory=_PAGE, html=True)),
        ]
        refusals: dict[Any, Callable[[Request, Exception], Response]] = {
            InputError: lambda _, error: _json({"error": worded(str(error))}, 400),
            Changed: lambda *_: _json({"error": "the file has changed"}, 409),
            ClientDisconnect: lambda *_: Response(status_code=400),
        }
        app = Starlette(routes=routes, exception_handlers=refusals, max_body_size=MAX_PUZZLE_BYTES)
        return Guard(app, keys, folder_id)

    def _describe_desk(self, _: Request) -> Response:
        first = self._first
        return _json(
            {
                "folder": str(self._folder.path).encode(errors="replace").decode(),
                "command": self._command.encode(errors="replace").decode(),
                "has_model": self._desk.llm is not None,
                "first": first,
                "first_exists": bool(first and self._folder.file(first).exists()),
                **self._files(),
                "settings": Settings(language=self._desk.language),
                "languages": LANGUAGES,
            }
        )

    def _files(self) -> dict[str, object]:
        return {"puzzles": self._folder.puzzles(), "lists": [*SHIPPED_LISTS, *self._folder.lists()]}

    def _status(self, request: Request) -> Response:
        revision, name = None, request.query_params.get("name")
        with suppress(InputError):  # The next save tells why.
            revision = name and self._folder.revision(name)
        asked = request.query_params
        stamp = self._lists_stamp(asked.getlist("list"), asked.get("language", self._desk.language))
        status = {"engine": self.lanes.state, "revision": revision, "lists_stamp": stamp}
        return _json(status | self._files())

    def _lists_stamp(self, names: list[str], language: str) -> str:
        """Return a string that changes with the clue store and with any list that may be in use.

        `names` and `language` are the open puzzle's own.
        """
        desk = self._desk
        try:
            own = [str(self._folder.file(name)) for name in names if name not in SHIPPED_LISTS]
            lists = Lists((ALWAYS_PERSONAL, *desk.lists, *own), language, store=desk.store)
            stamp: object = lists.stamp
        except (InputError, OSError) as error:  # The next job reports it.
            stamp = error
        return revision_of(ascii(stamp).encode())

    def _free_name(self, request: Request) -> Response:
        _, name = self._folder.working_names(request.query_params.get("wish", ""))
        return _json({"name": name})

    async def _open(self, request: Request) -> Response:
        """A file of the folder or, with POST, the one in the request."""
        folder, name, language = (
            self._folder,
            request.query_params.get("name", ""),
            self._desk.language,
        )
        if request.method == "POST":
            work = await run_in_threadpool(
                open_upload, folder, name, await request.body(), language
            )
        else:
            work = await run_in_threadpool(open_work, folder, name, language)
        work.notes = all_worded(work.notes)
        return _json(work)

    def _last_saved(self, request: Request) -> Response:
        asked = request.query_params
        found = last_saved(self._folder, asked.get("name", ""), asked.getlist("known"))
        return _json({"work": found[0], "time": found[1]} if found else {})

    async def _save(self, request: Request) -> Response:
        work = await _asked(request, Work)
        revision, warnings = await run_in_threadpool(save_work, self._folder, work)
        return _json({"revision": revision, "warnings": warnings})

    async def _check(self, request: Request) -> Response:
        return _json(await run_in_threadpool(lookups.check, await _asked(request, Document)))

    async def _stop(self, request: Request) -> Response:
        self.lanes.filling.stop(_tab_of(request))
        return _json({})

    async def _job(self, request: Request) -> Response:
        """A line of JSON for each event."""
        if not (kind := _JOBS.get(request.path_params["job"])):
            raise HTTPException(404)
        question: object = await _asked(request, kind.question)

        async def lines() -> AsyncIterator[bytes]:
            lane = getattr(self.lanes, kind.lane)
            async for event in lane.events(kind.job, question, _tab_of(request)):
                yield (
                    msgspec.json.encode(self._kept(event) if "content" in event else event) + b"\n"
                )

        return StreamingResponse(lines(), media_type="application/x-ndjson")

    def _kept(self, export: Event) -> Event:
        """Keep an export at a secret address, since a link or a frame cannot send the token."""
        key = new_secret()
        self._exports = dict([*self._exports.items(), (key, export)][-_EXPORTS_KEPT:])
        return export | {"content": None, "address": f"/exports/{key}"}

    async def _exported(self, request: Request) -> Response:
        if not (export := self._exports.get(request.path_params["key"])):
            raise HTTPException(404)
        if "play" in request.query_params and export["name"].endswith(".html"):
            return Response(export["content"], headers=_FRAMED, media_type="text/html")
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(export['name'])}"}
        return Response(export["content"], headers=headers, media_type="application/octet-stream")


def listening(port: int | None) -> socket.socket:
    """Without a port, on the usual one if that is free."""
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listening(0)
        cause = os.strerror(error.errno) if error.errno else error
        raise InputError(f"cannot listen on port {port}: {cause}; 0 is any free one") from None


def serve(editor: Editor, listener: socket.socket, keys: Keys) -> None:
    """Until it is interrupted."""

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            editor.lanes.cancel_all()  # Or it would wait for their answers.
            await super().shutdown(sockets)

    # asyncio does this only for sockets that it made. Without it, each small answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        editor.app(keys),
        ws="none",
        lifespan="off",
        log_level="error",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    editor.lanes.start()
    try:
        Server(config).run([listener])
    finally:
        editor.lanes.close()
