"""What is to be printed and on which paper, and saving a print over an earlier one."""

import hashlib
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from gridwright.model.messages import InputError, check_choice
from gridwright.system.saving import SOMETHING_ELSE, save
from gridwright.system.text import StrPath

Paper = Literal["letter", "a4"]
PAPERS: dict[Paper, tuple[float, float]] = {"letter": (612, 792), "a4": (595.28, 841.89)}
"""In points."""

PRINTED = ("png", "svg", "pdf")

_STAMP = re.compile(rb"(?s)(....tEXtComment\0|%|<!-- )Gridwright [0-9a-f]{16}(\n| -->\n|\.....)")


@dataclass(frozen=True)
class Printing:
    solution: bool = False
    manuscript: bool = False
    contact: Sequence[str] = ()
    paper: Paper = "letter"
    font: StrPath | None = None

    def check(self, kind: str) -> None:
        check_choice("the paper", self.paper, get_args(Paper))
        if self.manuscript and kind not in PRINTED:
            raise InputError("a manuscript is saved as .pdf, .png or .svg")
        if self.contact and not self.manuscript:
            raise InputError("contact details go in a manuscript; add `manuscript`")
        if self.solution and kind == "html":
            raise InputError("the page reveals its own solution; save a key as .pdf, .png or .txt")

    def hides_answers(self, kind: str) -> bool:
        return kind in PRINTED and not (self.solution or self.manuscript)


def save_print(path: StrPath, content: bytes, subject: str, *parts: str) -> list[str]:
    """It replaces an untouched print of the subject or of a part, which was only a view too."""

    def loss(old: bytes) -> str | None:
        bare = _STAMP.sub(b"", old)
        return None if any(_stamped(bare, x) == old for x in (subject, *parts)) else SOMETHING_ELSE

    return save(path, _stamped(content, subject), loss)


def _stamped(content: bytes, subject: str) -> bytes:
    """With a comment that holds a hash of both."""
    stamp = b"Gridwright " + hashlib.sha256(subject.encode() + content).hexdigest()[:16].encode()
    if content.startswith(b"\x89PNG"):
        chunk = b"tEXtComment\0" + stamp + b"."
        at, comment = -12, (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    elif content.startswith(b"%PDF"):
        at, comment = content.rfind(b"startxref"), b"%" + stamp + b"\n"
    else:
        at, comment = len(content), b"<!-- " + stamp + b" -->\n"
    return content[:at] + comment + content[at:]
