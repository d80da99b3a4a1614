"""Web pages that need no other file and no network."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from html import escape
from pathlib import Path

from gridwright.model.messages import printable

_FOLDER = Path(__file__).with_name("web")
_MODULE_SYNTAX = re.compile(r"(?m)^import [^;]*;\n|^export ")


def web_page(name: str, texts: Mapping[str, str], markup: Mapping[str, str], data: object) -> str:
    """The folder `name` has the template. `texts` are escaped; `markup` must be safe already.

    The page's policy lets only its own script run, and lets it fetch nothing.
    """

    def joined(pattern: str) -> str:
        folders = _FOLDER / "shared", _FOLDER, _FOLDER / name
        texts = [x.read_text("utf-8") for folder in folders for x in sorted(folder.glob(pattern))]
        # A file on a disk can import nothing, so modules are joined too, ahead of the scripts.
        texts.sort(key=lambda text: not _MODULE_SYNTAX.search(text))
        return _MODULE_SYNTAX.sub("", "\n".join(texts))

    script = f'"use strict";\n{joined("*.js")}'
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src 'self' file: data:"
    )
    policy += f"; script-src 'sha256-{digest}'"
    content = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    parts = {key: escape(printable(text)) for key, text in texts.items()} | dict(markup)
    parts["head"] = (
        '<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f'<title>{parts["title"]}</title>\n<link rel="icon" href="data:,">\n'
        f"<style>{joined('*.css')}</style>"
    )
    parts["scripts"] = (
        f'<script id="data" type="application/json">{content}</script>\n<script>{script}</script>'
    )
    template = (_FOLDER / name / "page.html").read_text("utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda key: parts[key[1]], template)
