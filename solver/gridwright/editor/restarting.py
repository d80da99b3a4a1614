"""Writes the command that starts the editor again, for a tab whose server has stopped."""

import os
import re
import shlex
import sys
from pathlib import Path

from gridwright.editor.desk import Desk


def restart_command(desk: Desk, first: str | None, port: int, opens_browser: bool) -> str:
    """Return a command that works from any folder, because all its paths are absolute."""
    words = ["gridwright", "edit", str(desk.path / (first or "")), "--port", str(port)]
    if not opens_browser:
        words.append("--no-browser")
    for name in desk.lists:
        words += ["-w", str(Path(name).absolute()) if os.path.isfile(name) else name]  # noqa: PTH113
    if desk.language != Desk.language:
        words += ["--language", desk.language]
    if desk.store:
        words += ["--store", str(Path(desk.store).absolute())]
    if desk.threads:
        words += ["--threads", str(desk.threads)]
    if desk.llm:
        # The address lacks any password, so it must not displace a variable that has one.
        words += ["--llm", desk.llm.address] * (desk.llm.url != os.getenv("GRIDWRIGHT_LLM"))
        words += ["--llm-model", desk.llm.name] if desk.llm.name else []
    return " ".join(map(quoted_for_windows if sys.platform == "win32" else shlex.quote, words))


def quoted_for_windows(word: str) -> str:
    """Quote a word so that both PowerShell and cmd read it, or else so that PowerShell does."""
    if re.fullmatch(r"[\w:\\./-]+", word):
        return word
    if re.search("[$`%“”„]", word):  # One shell or the other acts on these between double quotes.
        return "'{}'".format(re.sub("['‘’‚‛]", r"\g<0>\g<0>", word))
    return f'"{word}"'
